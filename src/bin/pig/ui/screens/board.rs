//! The game screen's widgets in their places, for a live game and a replay alike.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::play::Record;
use crate::ui::keymap::{KeyAction, Label};
use crate::ui::widgets::{
    Buttons, Coach, Die, Header, KeyBar, Log, Loss, Scene, Scoreboard, TurnPanel, TurnTotal,
};
use crate::ui::{Context, draw, theme};

/// A log with fewer rows than this takes over the screen while it is scrolled back.
const MIN_SCROLLING_ROWS: u16 = 4;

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

/// The parts of the game screen and of the result screen. A part with no room is empty.
#[derive(Debug, Default)]
pub struct Areas {
    pub header: Rect,
    pub scores: Rect,
    /// The turn during a game, and the celebration after it.
    pub stage: Rect,
    pub notice: Rect,
    pub question: Rect,
    pub buttons: Rect,
    pub coach: Rect,
    pub log: Rect,
    pub keys: Rect,
}

impl Board<'_> {
    pub fn draw(self, areas: &Areas, context: &Context, frame: &mut Frame) {
        let scene = self.scene;
        if !areas.stage.is_empty() {
            frame.render_widget(Scoreboard(scene), areas.scores);
            let (dice, total) = TurnPanel(scene).draw(areas.stage, frame.buffer_mut());
            for (index, place) in dice.into_iter().enumerate() {
                frame.render_widget(Die::of(scene, index), place);
            }
            match scene.pig {
                Some(_) => frame.render_widget(Loss(scene), total),
                None => frame.render_widget(TurnTotal(scene), total),
            }
        }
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

    /// Draws the parts that the result screen has too.
    pub fn draw_words(self, areas: &Areas, context: &Context, frame: &mut Frame) {
        let record = self.scene.record;
        frame.render_widget(Header::of_game(self.scene), areas.header);
        frame.render_widget(self.log, areas.log);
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
            Some(notice) => {
                draw::centred(buffer, areas.notice, notice);
            }
            // With no room for the log, its last line is still there to be read.
            None if areas.log.is_empty() && record.turn_count() > 0 => {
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

impl Areas {
    pub fn of_game(context: &Context, record: &Record) -> Areas {
        if context.is_roomy() {
            Areas::roomy_game(context, record)
        } else {
            Areas::small_game(context, record)
        }
    }

    fn roomy_game(context: &Context, record: &Record) -> Areas {
        let area = context.stage();
        // Rows for the question, and for the buttons.
        let tall = if area.height >= 36 { 3 } else { 1 };
        let shared = area.height - 4 - 2 * tall;
        let panels = (shared * 5 / 8).max(shared.saturating_sub(13)).min(22);
        let rows = [1, panels, 1, tall, 1, tall, shared - panels, 1];
        let [header, panels, notice, question, _, buttons, bottom, keys] =
            Layout::vertical(rows).areas(area);

        let has_two_dice = record.game().rules().dice_count() == 2;
        let turn_width = if has_two_dice {
            area.width * 5 / 8
        } else {
            area.width / 2
        };
        let [scores, stage] = Layout::horizontal([Fill(1), Length(turn_width)]).areas(panels);
        let coach_width = if context.view.preferences.coach {
            37
        } else {
            0
        };
        let [log, coach] = Layout::horizontal([Fill(1), Length(coach_width)]).areas(bottom);
        Areas {
            header,
            scores,
            stage,
            notice,
            question,
            buttons,
            coach,
            log,
            keys,
        }
    }

    fn small_game(context: &Context, record: &Record) -> Areas {
        let area = context.stage();
        let players = record.seats().len() as u16;
        // Two scores, the dice, the notice, the question and the keys always fit.
        let mut spare = Spare(area.height.saturating_sub(8));
        let mut coach = spare.grant(context.view.preferences.coach.into());
        let mut scores = 2 + spare.grant(players.min(5) - 2);
        let header = spare.grant(1);
        let mut turn = 3 + spare.grant(1);
        coach += spare.grant(context.view.preferences.coach.into());
        scores += spare.grant((players - scores).min(area.height / 4));
        let buttons = spare.grant(if spare.0 >= 6 { 2 } else { 0 });
        // A tall window has room for a larger die and larger scores, and a log below them.
        if spare.0 >= 5 + 3 {
            turn += spare.grant(5);
        }
        if spare.0 >= 3 * players + 4 {
            scores += spare.grant(3 * players);
        }

        let rows = [
            header,
            scores,
            turn,
            1,
            1,
            buttons / 2,
            buttons / 2,
            coach,
            spare.0,
            1,
        ];
        let [
            header,
            scores,
            stage,
            notice,
            question,
            _,
            buttons,
            coach,
            log,
            keys,
        ] = Layout::vertical(rows).areas(area);
        Areas {
            header,
            scores,
            stage,
            notice,
            question,
            buttons,
            coach,
            log,
            keys,
        }
    }

    pub fn of_result(context: &Context, record: &Record) -> Areas {
        let area = context.stage();
        let players = record.seats().len() as u16;
        let frame = if context.is_roomy() { 2 } else { 0 };
        // The winner's card, two players, the notice, the question and the keys always fit.
        let mut spare = Spare(area.height.saturating_sub(8 + frame));
        let mut table = 2 + frame + spare.grant(players.min(5) - 2);
        let header = spare.grant(1);
        table += spare.grant(1);
        let card = 3 + spare.grant((area.height / 2).saturating_sub(5).max(7) - 3);
        table += spare.grant(
            players
                .saturating_sub(5)
                .min(spare.0.saturating_sub(frame + 2)),
        );

        let buttons = spare.grant(if spare.0 > 2 + frame { 2 } else { 0 });

        let rows = [
            header,
            card,
            1,
            1,
            buttons / 2,
            buttons / 2,
            table,
            spare.0,
            1,
        ];
        let [
            header,
            stage,
            notice,
            question,
            _,
            buttons,
            scores,
            log,
            keys,
        ] = Layout::vertical(rows).areas(area);
        Areas {
            header,
            scores,
            stage,
            notice,
            question,
            buttons,
            coach: Rect::default(),
            log,
            keys,
        }
    }

    /// The same, for a log that is scrolled back and needs room to be read.
    pub fn for_scrolling(self, context: &Context) -> Areas {
        if self.log.height >= MIN_SCROLLING_ROWS {
            return self;
        }
        let rows = [Fill(1), Length(1), Length(1), Length(1)];
        let [log, notice, question, keys] = Layout::vertical(rows).areas(context.stage());
        Areas {
            log,
            notice,
            question,
            keys,
            ..Areas::default()
        }
    }
}

/// Rows that are handed out in order of need.
struct Spare(u16);

impl Spare {
    fn grant(&mut self, wanted: u16) -> u16 {
        let granted = wanted.min(self.0);
        self.0 -= granted;
        granted
    }
}
