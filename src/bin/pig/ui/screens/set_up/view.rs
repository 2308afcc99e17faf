//! Drawing the set-up screen.

use pig_dice::Bot;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::Form;
use super::rows::{Row, Sitter};
use crate::play::RuleSet;
use crate::ui::keymap::{KeyAction, Label};
use crate::ui::widgets::{Header, KeyBar, Picture};
use crate::ui::{Context, art, draw, theme};
use crate::{text, wording};

const LABEL_WIDTH: u16 = 12;
const SITTER_WIDTH: u16 = 12;
const MOTTO: &str = "Roll as often as you dare. Hold to bank it. A 1 loses the turn.";

impl Form {
    pub fn draw(&self, context: &Context, buffer: &mut Buffer) -> Position {
        let is_large = context.window.width >= 120 && context.window.height >= 40;
        let (columns, rows) = if is_large { (110, 40) } else { (80, 26) };
        let area = draw::centre(context.stage(), columns, rows);

        let (advice, style) = match &self.complaint {
            Some(complaint) => (complaint.clone(), theme::BAD),
            None => (self.advice(), theme::PLAIN),
        };
        let advice_rows = text::wrap(&advice, area.width.into()).len().clamp(2, 4) as u16;
        let [body, below, keys] =
            Layout::vertical([Fill(1), Length(advice_rows), Length(1)]).areas(area);
        draw::notice(buffer, below, &advice, style);
        KeyBar(self.keys()).render(keys, buffer);

        let cursor = if context.is_roomy() && !self.is_for_rules_only {
            self.draw_panels(body, is_large && context.look.has_half_blocks(), buffer)
        } else {
            let [header, list] = Layout::vertical([Length(1), Fill(1)]).areas(body);
            Header::titled(if self.is_for_rules_only {
                "Rules"
            } else {
                "Who is playing?"
            })
            .render(header, buffer);
            self.draw_rows(&self.rows(), list, buffer)
        };
        cursor.unwrap_or_default()
    }

    fn draw_panels(&self, area: Rect, is_large: bool, buffer: &mut Buffer) -> Option<Position> {
        let title_rows = if is_large {
            16
        } else if area.height >= 20 {
            7
        } else {
            0
        };
        let rows = [Length(title_rows), Length(2), Fill(1), Length(1)];
        let [title, above, panels, buttons] = Layout::vertical(rows).areas(area);
        draw_title(title, is_large, buffer);

        let mut cursor = None;
        if self.offer.is_some() {
            cursor = self.draw_rows(&[Row::Resume], above.inner(Margin::new(2, 0)), buffer);
        } else {
            draw::centred(buffer, above, MOTTO);
        }
        let [seats, rules] = Layout::horizontal([Fill(3), Fill(2)]).areas(panels);
        for (area, title, rows) in [
            (seats, "Players", self.seat_rows()),
            (rules, "Rules", self.rule_rows()),
        ] {
            let style = if rows.contains(&self.focus) {
                theme::ACCENT
            } else {
                theme::PLAIN
            };
            let panel = draw::panel(title).border_style(style);
            let mut inside = panel.inner(area);
            panel.render(area, buffer);
            if usize::from(inside.height) >= rows.len() + 2 {
                inside = inside.inner(Margin::new(0, 1));
            }
            cursor = cursor.or(self.draw_rows(&rows, inside, buffer));
        }
        let [start, menu] = Layout::horizontal([20, 12])
            .flex(Flex::Center)
            .areas(buttons);
        cursor = cursor.or(self.draw_rows(&[Row::Start], start, buffer));
        cursor.or(self.draw_rows(&[Row::Menu], menu, buffer))
    }

    /// Draws as many rows as fit. Returns the cursor's place if the focus is among them.
    fn draw_rows(&self, rows: &[Row], area: Rect, buffer: &mut Buffer) -> Option<Position> {
        let focus = rows.iter().position(|&row| row == self.focus);
        let shown = draw::around(focus.unwrap_or(0), rows.len(), area.height);
        let mut cursor = None;
        for (index, line) in shown.clone().zip(area.rows()) {
            draw::line(
                buffer,
                line,
                draw::marker(index, focus.unwrap_or(usize::MAX), &shown, rows.len()),
            );
            let in_text = self.draw_row(rows[index], draw::skip(line, 2), buffer);
            if focus == Some(index) {
                cursor = Some(in_text.unwrap_or(line.as_position()));
            }
        }
        cursor
    }

    /// Returns the cursor's place in the row's text field, if it has one.
    fn draw_row(&self, row: Row, mut area: Rect, buffer: &mut Buffer) -> Option<Position> {
        let is_focused = row == self.focus;
        let style = if is_focused { theme::KEY } else { theme::PLAIN };
        if let Some(choice) = self.choice(row) {
            let words = if is_focused {
                format!("‹ {choice} ›")
            } else {
                format!("  {choice}")
            };
            let indent = if matches!(row, Row::Seat(_)) {
                area.width.saturating_sub(SITTER_WIDTH - 1)
            } else {
                LABEL_WIDTH
            };
            draw::line(buffer, draw::skip(area, indent), Span::styled(words, style));
            area.width = area.width.min(indent.saturating_sub(1));
        }
        if let Row::Seat(seat) = row {
            let swatch = Span::styled("▌", theme::shape(theme::seat_color(seat)));
            draw::line(
                buffer,
                area,
                vec![swatch, Span::raw((seat + 1).to_string())],
            );
            area = draw::skip(area, 4);
        }
        let label = self.label(row, area.width);
        let end = draw::line(buffer, area, draw::span(label, style));

        let field = self.fields.text(row)?;
        let placeholder = match row {
            Row::Seat(seat) if self.fields.seats[seat].is_person() => self.placeholder(seat),
            Row::Match => "no".to_string(),
            Row::Seed => "any".to_string(),
            _ => String::new(),
        };
        let indent = if matches!(row, Row::Seat(_)) {
            end.x.saturating_sub(area.x)
        } else {
            LABEL_WIDTH + 2
        };
        let area = draw::skip(area, indent);
        let cursor = field.draw(&placeholder, is_focused, area, buffer);
        if row == Row::Match
            && let Ok(wins) = field.text().parse::<u8>()
        {
            draw::line(
                buffer,
                draw::skip(area, field.text().len() as u16 + 1),
                if wins == 1 { "win" } else { "wins" },
            );
        }
        Some(cursor)
    }

    fn label(&self, row: Row, columns: u16) -> String {
        let label = match row {
            Row::Resume => {
                let Some(offer) = &self.offer else {
                    return String::new();
                };
                let room = usize::from(columns).saturating_sub(offer.age.len() + 11);
                return format!(
                    "Resume: {} ({})",
                    text::clip(&offer.scores, room),
                    offer.age
                );
            }
            Row::Seat(seat) => match self.fields.seats[seat].sitter {
                Sitter::Person => "",
                Sitter::Bot(_) => "Bot",
                Sitter::HoldAt => "Bot, holds at ",
            },
            Row::Add => " +  Add a player",
            Row::Target => "Target",
            Row::Match => "Match",
            Row::More if self.shows_more_rules => "More rules:",
            Row::More => return self.more_rules(columns),
            Row::RuleSet => "Rule set",
            Row::Faces => "Faces",
            Row::Variant => "Variant",
            Row::EvenTurns => "Even turns",
            Row::FairStart => "Fair start",
            Row::Seed => "Seed",
            Row::Start => "[ Start game ]",
            Row::Menu => "[ Menu ]",
        };
        label.to_string()
    }

    /// The closed row, which names any unusual rule that it hides.
    fn more_rules(&self, columns: u16) -> String {
        let settings = self.fields.as_far_as_known();
        let mut unusual = wording::rules_in_brief(settings.choices.rules()).split_off(1);
        if settings.choices.rule_set != RuleSet::default() {
            unusual.insert(0, settings.choices.rule_set.name().to_string());
        }
        if settings.choices.fair_start {
            unusual.push("fair start".to_string());
        }
        if settings.seed.is_some() {
            unusual.push("a seed".to_string());
        }
        if unusual.is_empty() {
            return "More rules...".to_string();
        }
        let named = format!("More rules: {}", unusual.join(", "));
        draw::fitting(
            &[named, format!("More rules: {} in use", unusual.len())],
            columns,
        )
    }

    /// What the sideways arrows change, in a row that shows it as a word.
    fn choice(&self, row: Row) -> Option<String> {
        let choices = self.fields.choices;
        let on_or_off = |is_on| if is_on { "on" } else { "off" };
        let choice = match row {
            Row::Seat(seat) => match self.fields.seats[seat].sitter {
                Sitter::Person => "person",
                Sitter::Bot(bot) => return Some(bot.to_string()),
                Sitter::HoldAt => "hold-at",
            },
            Row::RuleSet => choices.rule_set.name(),
            Row::Variant => choices.variant.name(),
            Row::EvenTurns => on_or_off(choices.even_turns),
            Row::FairStart => on_or_off(choices.fair_start),
            _ => return None,
        };
        Some(choice.to_string())
    }

    fn advice(&self) -> String {
        let is_typing = self
            .fields
            .text(self.focus)
            .is_some_and(|field| field.is_being_typed());
        let advice = match self.focus {
            Row::Resume => "Enter goes back to this game, just where it stopped.",
            Row::Seat(seat) => match self.fields.seats[seat].sitter {
                Sitter::Person if is_typing => "Press Enter when the name is done.",
                Sitter::Person if self.has_spare_seat => {
                    "Press Enter to start, or type another player's name."
                }
                Sitter::Person if seat == 0 && self.offer.is_some() => {
                    "Type a name for a new game, or press the up arrow to resume the last one."
                }
                Sitter::Person => "Type a name, or press the right arrow to seat a bot.",
                Sitter::Bot(Bot::Easy) => "A timid bot, which holds early.",
                Sitter::Bot(Bot::Medium) => "A sensible bot, which never looks at the scores.",
                Sitter::Bot(Bot::Hard) => {
                    "A bot that dares more when behind, and races at the end."
                }
                Sitter::Bot(_) => "A bot that makes no mistakes against one opponent or two.",
                Sitter::HoldAt => "A bot that holds at the turn total that you type.",
            },
            Row::Add => "Enter adds a seat. Up to 99 can play.",
            Row::Target => "The score that wins, from 1 to 1000.",
            Row::Match => "For a match, type how many games it takes to win, from 1 to 99.",
            Row::More => "Enter shows or hides the other rules: dice, even turns and more.",
            Row::RuleSet => return text::sentence(wording::rule_set(self.fields.choices.rule_set)),
            Row::Faces => "The faces of the die, from 2 to 100.",
            Row::Variant => return text::sentence(wording::variant(self.fields.choices.variant)),
            Row::EvenTurns => {
                return format!("{} {}", wording::EVEN_TURNS, wording::EVEN_TURNS_BIAS);
            }
            Row::FairStart => wording::FAIR_START,
            Row::Seed => "The same seed gives the same dice. Leave it blank for any.",
            Row::Start => "Enter starts the game.",
            Row::Menu => "Past games, the standings, help with playing well, and the bots' pace.",
        };
        advice.to_string()
    }

    fn keys(&self) -> Vec<Label> {
        let enter = match self.focus {
            Row::Resume => "resume",
            Row::Add => "add",
            Row::More if self.shows_more_rules => "hide",
            Row::More | Row::Menu => "open",
            _ if self.next_name().is_some() => "next",
            _ if self.is_for_rules_only => "done",
            _ => "start",
        };
        let mut keys = vec![
            KeyAction::Choose.label_saying(enter),
            KeyAction::PreviousRow.label_with(KeyAction::NextRow, "move"),
        ];
        let seats = self.fields.seats.len();
        if matches!(self.focus, Row::Seat(_)) && seats > 2 && !self.has_spare_seat {
            keys.push(KeyAction::Remove.label());
        }
        let leave = if self.can_close {
            KeyAction::Close.label_saying("back")
        } else {
            KeyAction::QuitAtOnce.label()
        };
        let change = KeyAction::Previous.label_with(KeyAction::Next, "change");
        keys.extend([leave, change, KeyAction::Help.label()].map(Label::optional));
        keys
    }
}

fn draw_title(area: Rect, is_large: bool, buffer: &mut Buffer) {
    let (mascot, title) = match is_large {
        true => (
            art::enlarge(art::LARGE_MASCOT, 2),
            art::enlarge(art::TITLE, 2),
        ),
        false => (art::MASCOT.to_string(), art::TITLE.to_string()),
    };
    let widths = [art::size(&mascot).width, art::size(&title).width];
    let [left, right] = Layout::horizontal(widths)
        .flex(Flex::Center)
        .spacing(4)
        .areas(area);
    Picture(&mascot, theme::ACCENT).render(left, buffer);
    Picture(&title, theme::ACCENT).render(right, buffer);
}
