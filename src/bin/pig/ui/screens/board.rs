//! The game screen's widgets in their places, for a live game and a replay alike.

use pig_dice::Event;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Rect, Size};
use ratatui::style::Color;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Clear, Widget};

use super::areas::Areas;
use crate::ui::animation::Motion;
use crate::ui::keymap::{KeyAction, Label};
use crate::ui::widgets::{
    Buttons, Coach, Die, Header, KeyBar, Log, Loss, Scene, Scoreboard, TurnTotal,
};
use crate::ui::{Context, draw, theme, wide_text};

/// A larger die would take too long to tumble over a slow link.
const MAX_DIE_ROWS: u16 = 13;

/// All that one frame of a game shows.
pub struct Board<'a> {
    pub scene: Scene<'a>,
    pub log: Log<'a>,
    /// Whether the coach, if it is on, has a decision to speak about.
    pub wants_advice: bool,
    /// What has just happened, if nothing else shows it.
    pub notice: Option<Span<'static>>,
    pub question: Line<'static>,
    /// With no room of their own, they lead the key bar.
    pub buttons: Vec<Label>,
    pub keys: Vec<Label>,
}

impl Board<'_> {
    pub fn draw(self, areas: &Areas, context: &Context, frame: &mut Frame) {
        let scene = self.scene;
        if !areas.stage.is_empty() {
            frame.render_widget(Scoreboard(scene), areas.scores);
            let inside = draw_turn_frame(scene, areas.stage, frame.buffer_mut());
            let (dice, total) = place_dice_and_total(scene, inside);
            for (index, place) in dice.into_iter().enumerate() {
                frame.render_widget(Die::of(scene, index), place);
            }
            match scene.pig {
                Some(_) => frame.render_widget(Loss(scene), total),
                None => frame.render_widget(TurnTotal(scene), total),
            }
        }
        frame.render_widget(self.log, areas.log);
        if !areas.coach.is_empty() {
            let (solver, is_wanted) = (context.view.solver, self.wants_advice);
            frame.render_widget(
                Coach {
                    scene,
                    solver,
                    is_wanted,
                },
                areas.coach,
            );
        }
        self.draw_words(areas, context, frame);
    }

    /// Draws the header, the notice, the question and the keys, which the result screen has too.
    pub fn draw_words(self, areas: &Areas, context: &Context, frame: &mut Frame) {
        let record = self.scene.record;
        frame.render_widget(Header::of_game(self.scene), areas.header);
        if areas.buttons.is_empty() {
            KeyBar([self.buttons, self.keys].concat()).draw(areas.keys, context, frame);
        } else {
            let color = match record.game().winner() {
                Some(winner) => theme::player(record, winner),
                None if self.scene.has_win_in_hand() => theme::GOLD,
                None => theme::player(record, record.game().current_seat()),
            };
            let is_likely = |label: &Label| match label.actions[..] {
                [KeyAction::Hold] => self.scene.has_win_in_hand(),
                [action] => action == KeyAction::Next,
                _ => false,
            };
            let is_roll = |label: &Label| {
                matches!(label.actions[..], [KeyAction::Roll | KeyAction::Digit(_)])
            };
            let likely = self
                .buttons
                .iter()
                .position(is_likely)
                .or(self.buttons.iter().position(is_roll))
                .unwrap_or(0);
            Buttons {
                labels: self.buttons,
                likely,
                color,
            }
            .draw(areas.buttons, context, frame);
            KeyBar(self.keys).draw(areas.keys, context, frame);
        }
        let buffer = frame.buffer_mut();
        match self.notice {
            Some(notice) => draw_notice(notice, areas.notice, buffer),
            // With no room for the log, its last line is still there to be read.
            None if areas.log.is_empty() && record.turn_count() > 0 && !record.is_over() => {
                draw::line(
                    buffer,
                    areas.notice,
                    self.log.turn(record.turn_count() - 1, areas.notice.width),
                );
            }
            None => {}
        }
        let question = self.question;
        // In a large window the question is on a banner, so that it holds its own beside the die.
        if areas.question.height >= 3 {
            let banner = draw::centre(areas.question, draw::width(&question) + 12, 3);
            let color = if self.scene.pig.is_some() {
                theme::PINK
            } else {
                self.scene.color()
            };
            draw::panel("")
                .border_style(theme::shape(color))
                .render(banner, buffer);
        }
        let mut end = draw::centred(
            buffer,
            draw::centre(areas.question, areas.question.width, 1),
            question,
        );
        end.x = (end.x + 1).min(areas.question.right() - 1);
        frame.set_cursor_position(end);
    }
}

/// One that is too long for its row covers the rows above, so that all of it can be read.
fn draw_notice(notice: Span, row: Rect, buffer: &mut Buffer) {
    if notice.width() <= row.width.into() {
        draw::centred(buffer, row, notice);
        return;
    }
    let words = wide_text::without_filler(&notice.content);
    let lines = draw::wrapped(&words, row.width, notice.style);
    let height = (lines.len() as u16).min(row.bottom());
    let area = Rect {
        y: row.bottom() - height,
        height,
        ..row
    };
    Clear.render(area, buffer);
    draw::notice(buffer, area, &words, notice.style);
}

fn place_dice_and_total(scene: Scene, inside: Rect) -> (Vec<Rect>, Rect) {
    let count = scene.record.game().rules().dice_count() as u16;
    let for_total = match inside.height {
        ..6 => 19,
        _ if count == 1 => (inside.width / 2).max(20) - 1,
        _ => (inside.width / (count + 1)).max(17) - 1,
    };
    let for_dice = inside.width.saturating_sub(for_total + count) / count;
    let rows = inside.height - inside.height / 9;
    let die = Die::size(Size::new(for_dice, rows.min(MAX_DIE_ROWS)), scene.look);
    let widths = [Length((die.width + 1) * count - 1), Length(for_total)];
    let [dice, total] = Layout::horizontal(widths)
        .flex(Flex::SpaceAround)
        .areas(inside);
    let dice = Layout::horizontal(vec![Fill(1); count.into()])
        .spacing(1)
        .split(draw::centre(dice, dice.width, die.height));
    let height = if scene.pig.is_some() {
        die.height + 3
    } else {
        die.height
    };
    (dice.to_vec(), draw::centre(total, total.width, height))
}

/// Draws as much of a frame around the turn as there is room for, and returns the room inside it.
fn draw_turn_frame(scene: Scene, area: Rect, buffer: &mut Buffer) -> Rect {
    let block = match area.height {
        _ if scene.is_roomy => draw::panel(""),
        4.. => Block::new().borders(Borders::TOP),
        _ => return area,
    };
    let place = area.inner(Margin::new(2, 0));
    let (title, color) = turn_title(scene, place.width.saturating_sub(2));
    let block = block.border_style(theme::shape(color));
    let inside = block.inner(area);
    block.render(area, buffer);
    if scene.has_win_in_hand() {
        sprinkle_stars(area, buffer);
    }

    let title = draw::span(format!(" {title} "), theme::label(color));
    if scene.is_roomy {
        draw::line(buffer, place, title);
    } else {
        draw::centred(buffer, place, title);
    }
    inside
}

fn turn_title(scene: Scene, columns: u16) -> (String, Color) {
    let record = scene.record;
    let about = |seat, ending| draw::after_name(record.name(seat), &[ending], columns);
    match (scene.pig, record.game().winner()) {
        (Some(Event::Wipeout { .. }), _) => ("Wipeout!".to_string(), theme::PINK),
        (Some(_), _) => ("Pig!".to_string(), theme::PINK),
        (None, Some(winner)) => (about(winner, " wins"), theme::player(record, winner)),
        _ if scene.frame_of(Motion::Bank).is_some() => {
            (about(scene.seat(), " holds"), scene.color())
        }
        _ if scene.has_win_in_hand() => (about(scene.seat(), " can win!"), theme::GOLD),
        _ => (about(scene.seat(), "'s turn"), scene.color()),
    }
}

/// Puts stars along the lines of a frame.
fn sprinkle_stars(area: Rect, buffer: &mut Buffer) {
    for position in area.positions() {
        if buffer[position].symbol() == "─" && (position.x - area.x) % 3 == 1 {
            buffer[position].set_char('★');
        }
    }
}
