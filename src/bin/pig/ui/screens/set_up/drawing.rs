//! Drawing the set-up screen.

use pig_dice::Bot;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::seat_row::SeatKind;
use super::{Field, SetUpScreen};
use crate::play::names;
use crate::play::settings_table::Kind;
use crate::text;
use crate::ui::keymap::{KeyAction, Label};
use crate::ui::screens::frame;
use crate::ui::widgets::{Header, KeyBar, List, ListState, Picture, Pig};
use crate::ui::{Context, art, draw, theme};
use crate::view::{Location, Look};

const LABEL_WIDTH: u16 = 12;
const KIND_WIDTH: u16 = 12;
const MOTTO: &str = "Roll as often as you dare. Hold to bank it. A 1 loses the turn.";

impl SetUpScreen {
    pub(super) fn draw_form(&mut self, context: &Context, frame: &mut Frame) {
        let is_large = context.window.width >= 120 && context.window.height >= 40;
        let (columns, rows) = if is_large { (110, 40) } else { (80, 26) };
        let area = draw::centre(context.stage(), columns, rows);
        let [body, keys] = Layout::vertical([Fill(1), Length(1)]).areas(area);
        KeyBar(self.key_bar(context)).draw(keys, context, frame);
        let body = frame::draw_footer(&self.advice(), 2, body, context, frame);
        let body = self.draw_tally(body, frame);

        if context.is_roomy() && self.form.has_seats {
            return self.draw_panels(body, is_large, context, frame);
        }
        let [header, list] = Layout::vertical([Length(1), Fill(1)]).areas(body);
        let title = if !self.form.has_seats {
            "Rules"
        } else {
            "Who is playing?"
        };
        frame.render_widget(Header::new(title, Vec::new()), header);
        self.draw_rows(&self.rows(), list, context, frame);
    }

    /// Says what becomes of the wins so far, in the last row. Returns the rest.
    fn draw_tally(&self, area: Rect, frame: &mut Frame) -> Rect {
        let settings = self.read_all().unwrap_or_else(|_| self.as_far_as_known());
        let Some(note) = self.form.note(&settings, &self.originals()) else {
            return area;
        };
        let [rest, row] = Layout::vertical([Fill(1), Length(1)]).areas(area);
        let words = draw::span(draw::fitting(&note, row.width), theme::STRONG);
        draw::centred(frame.buffer_mut(), row, words);
        rest
    }

    fn draw_panels(&mut self, area: Rect, is_large: bool, context: &Context, frame: &mut Frame) {
        let title_rows = match area.height {
            _ if is_large => 16,
            20.. => 9,
            18.. => 7,
            _ => 0,
        };
        let rows = [Length(title_rows), Length(2), Fill(1), Length(1)];
        let [title, above, panels, buttons] = Layout::vertical(rows).areas(area);
        draw_title(title, context.look, frame.buffer_mut());

        if self.form.last_game.is_some() {
            self.draw_rows(
                &[Field::Resume],
                above.inner(Margin::new(2, 0)),
                context,
                frame,
            );
        } else {
            draw::centred(frame.buffer_mut(), above, Span::styled(MOTTO, theme::QUIET));
        }
        let [seats, rules] = Layout::horizontal([Fill(3), Fill(2)]).areas(panels);
        for (area, title, rows) in [
            (seats, "Players", self.seat_rows()),
            (rules, "Rules", self.rule_rows()),
        ] {
            let style = if rows.contains(&self.focus) {
                theme::shape(theme::PLAYERS[0])
            } else {
                theme::QUIET
            };
            let panel = draw::panel(title).border_style(style);
            let mut inside = panel.inner(area);
            frame.render_widget(panel, area);
            if usize::from(inside.height) >= rows.len() + 2 {
                inside = inside.inner(Margin::new(0, 1));
            }
            self.draw_rows(&rows, inside, context, frame);
        }
        let [start, menu] = Layout::horizontal([20, 12])
            .flex(Flex::Center)
            .areas(buttons);
        self.draw_rows(&[Field::Start], start, context, frame);
        self.draw_rows(&[Field::Menu], menu, context, frame);
    }

    /// The list scrolls and marks the focus, and the fields are then drawn into its rows.
    fn draw_rows(&mut self, fields: &[Field], area: Rect, context: &Context, frame: &mut Frame) {
        let selected = fields.iter().position(|&field| field == self.focus);
        let mut without_focus = ListState::default();
        let state = if selected.is_some() {
            &mut self.list
        } else {
            &mut without_focus
        };
        let list = List {
            highlight: theme::STRONG,
            ..List::new(fields.len(), selected, &|_| Line::default())
        };
        frame.render_stateful_widget(list, area, state);

        for (index, row) in state.shown.clone() {
            frame.render_widget(Clear, draw::skip(row, 1));
            let in_text = self.draw_row(fields[index], draw::skip(row, 2), frame.buffer_mut());
            self.add_targets(fields[index], row, context);
            if fields[index] == self.focus {
                frame.set_cursor_position(in_text.unwrap_or(row.as_position()));
            }
        }
    }

    /// A click goes to a text, and presses a button or changes a choice.
    fn add_targets(&self, field: Field, row: Rect, context: &Context) {
        let index = self.rows().iter().position(|&other| other == field);
        let go = KeyAction::Row(index.unwrap_or(0));
        match field {
            Field::Seat(_) => {
                context.targets.add(row, &[go]);
                let kind = draw::skip(row, row.width.saturating_sub(KIND_WIDTH));
                context.targets.add(kind, &[go, KeyAction::Next]);
            }
            _ if self.text(field).is_some() => context.targets.add(row, &[go]),
            _ => context.targets.add(row, &[go, KeyAction::Toggle]),
        }
    }

    /// Returns the cursor's place in the row's text field, if it has one and the focus.
    fn draw_row(&self, row: Field, mut area: Rect, buffer: &mut Buffer) -> Option<Position> {
        let is_focused = row == self.focus;
        let style = match row {
            Field::Start | Field::Menu if is_focused => theme::SELECTED,
            Field::Start => theme::label(theme::SLATE),
            _ if is_focused => theme::STRONG.fg(theme::PLAYERS[0]),
            _ => theme::PLAIN,
        };
        if let Some(choice) = self.choice(row) {
            let words = if is_focused {
                format!("‹ {choice} ›")
            } else {
                format!("  {choice}")
            };
            let indent = if matches!(row, Field::Seat(_)) {
                area.width.saturating_sub(KIND_WIDTH - 1)
            } else {
                LABEL_WIDTH
            };
            draw::line(buffer, draw::skip(area, indent), Span::styled(words, style));
            area.width = area.width.min(indent.saturating_sub(1));
        }
        let mut cursor = None;
        if let Field::Seat(seat) = row {
            let swatch = Span::styled("▌", theme::shape(theme::seat_color(seat)));
            draw::line(
                buffer,
                area,
                vec![swatch, Span::raw((seat + 1).to_string())],
            );
            area = draw::skip(area, 4);
            cursor = self.draw_head_start(seat, &mut area, buffer);
        }
        let label = self.label(row, area.width);
        let end = draw::line(buffer, area, draw::span(label, style));

        let field = match row {
            Field::Seat(seat) => self.seats[seat].own_text(),
            _ => self.text(row),
        };
        let Some(field) = field else { return cursor };
        let placeholder = match row {
            Field::Seat(seat) if self.has_spare_seat && seat + 1 == self.seats.len() => {
                String::new()
            }
            Field::Seat(seat) if self.seats[seat].is_person() => names::default_name(seat),
            Field::Setting(index) => self.form.rows[index].blank().to_string(),
            _ => String::new(),
        };
        let indent = if matches!(row, Field::Seat(_)) {
            end.x.saturating_sub(area.x)
        } else {
            LABEL_WIDTH + 2
        };
        let area = draw::skip(area, indent);
        if is_focused && cursor.is_none() {
            cursor = Some(field.draw_focused(&placeholder, area, buffer));
        } else {
            field.draw(&placeholder, area, buffer);
        }
        if let (Some(Kind::Count(noun)), Ok(count)) = (self.kind(row), field.text().parse::<u8>()) {
            let plural = if count == 1 { "" } else { "s" };
            draw::line(
                buffer,
                draw::skip(area, field.text().len() as u16 + 1),
                format!("{noun}{plural}"),
            );
        }
        cursor
    }

    /// Takes the room for it from the right of `area`. Returns the cursor's place, if it is there.
    fn draw_head_start(
        &self,
        seat: usize,
        area: &mut Rect,
        buffer: &mut Buffer,
    ) -> Option<Position> {
        let row = &self.seats[seat];
        let typing = row.head_start.as_ref().filter(|_| row.is_in_head_start);
        let shown = self.head_starts_shown().swap_remove(seat);
        if typing.is_none() && matches!(shown.as_str(), "" | "0") {
            return None;
        }
        let is_crowded =
            !row.is_person() || text::width(row.name.text()).max(8) + 18 > area.width.into();
        let words = if is_crowded { "start" } else { "head start" };
        let widths = [Fill(1), Length(words.len() as u16), Length(5)];
        let [rest, label, value] = Layout::horizontal(widths).spacing(1).areas(*area);
        *area = rest;
        draw::line(buffer, label, Span::styled(words, theme::QUIET));
        if let Some(field) = typing {
            return Some(field.draw_focused("0", value, buffer));
        }
        draw::line(buffer, value, draw::span(shown, theme::STRONG));
        None
    }

    fn label(&self, row: Field, columns: u16) -> String {
        let label = match row {
            Field::Resume => {
                let Some(offer) = &self.form.last_game else {
                    return String::new();
                };
                let room = usize::from(columns).saturating_sub(offer.age.len() + 11);
                return format!(
                    "Resume: {} ({})",
                    text::clip(&offer.scores, room),
                    offer.age
                );
            }
            Field::Seat(seat) => match self.seats[seat].kind {
                SeatKind::Person => "",
                SeatKind::Bot(_) => "Computer",
                SeatKind::HoldAt => "Holds at ",
                SeatKind::File => "File: ",
            },
            Field::Add => "    Add a player...",
            Field::Setting(index) => self.form.rows[index].label,
            Field::More if self.shows_more_rules => "More rules:",
            Field::More => return self.more_rules(columns),
            Field::Start => "  Start game  ",
            Field::Menu => "Menu...",
        };
        label.to_string()
    }

    /// The closed row, which names any unusual rule that it hides.
    fn more_rules(&self, columns: u16) -> String {
        let settings = self.as_far_as_known();
        let hidden = self.form.rows.iter().filter(|row| row.is_advanced);
        let unusual: Vec<String> = hidden.filter_map(|row| row.unusual(&settings)).collect();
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
    fn choice(&self, row: Field) -> Option<String> {
        match row {
            Field::Seat(seat) => Some(match self.seats[seat].kind {
                SeatKind::Person => "person".to_string(),
                SeatKind::Bot(bot) => bot.to_string(),
                SeatKind::HoldAt => "hold-at".to_string(),
                SeatKind::File => "file".to_string(),
            }),
            Field::Setting(index) if self.text(row).is_none() => {
                Some(self.values[index].text().to_string())
            }
            _ => None,
        }
    }

    fn advice(&self) -> String {
        let is_typing = self
            .text(self.focus)
            .is_some_and(|field| field.is_being_typed());
        let advice = match self.focus {
            Field::Resume => "Enter goes back to this game, just where it stopped.",
            Field::Seat(seat) if self.seats[seat].is_in_head_start => {
                "Type the points to start with. Or type auto, for an even game."
            }
            Field::Seat(seat) => match self.seats[seat].kind {
                SeatKind::Person if is_typing => "Press Enter when the name is done.",
                SeatKind::Person if self.has_spare_seat => {
                    "Press Enter to start, or type another player's name."
                }
                SeatKind::Person if seat == 0 && self.form.last_game.is_some() => {
                    "Type a name for a new game, or press the up arrow to resume the last one."
                }
                SeatKind::Person => {
                    "Type a name, or press the right arrow to let the computer play."
                }
                SeatKind::Bot(Bot::Easy) => "The computer is timid, and holds early.",
                SeatKind::Bot(Bot::Medium) => {
                    "The computer is sensible, but never looks at the scores."
                }
                SeatKind::Bot(Bot::Hard) => {
                    "The computer dares more when behind, and races at the end."
                }
                SeatKind::Bot(_) => "The computer makes no mistakes against one opponent or two.",
                SeatKind::HoldAt => "The computer holds at the turn total that you type.",
                SeatKind::File => {
                    "The computer plays by a strategy file. Type its name, such as mine.csv."
                }
            },
            Field::Add => "Enter adds a seat. Up to 99 can play.",
            Field::Setting(index) => return (self.form.rows[index].help)(&self.as_far_as_known()),
            Field::More => "Enter shows or hides the rest: real dice, a shorter game, and more.",
            Field::Start => "Enter starts the game.",
            Field::Menu => "Past games, the standings, the coach, practice and more.",
        };
        advice.to_string()
    }

    fn key_bar(&self, context: &Context) -> Vec<Label> {
        let enter = match self.focus {
            Field::Resume => "resume",
            Field::Add => "add",
            Field::More if self.shows_more_rules => "hide",
            Field::More | Field::Menu => "open",
            _ if self.next_name().is_some() => "next",
            _ if !self.form.has_seats => "done",
            _ => "start",
        };
        let mut keys = vec![
            KeyAction::Choose.label(enter),
            KeyAction::PreviousRow.label_with(KeyAction::NextRow, "move"),
        ];
        let seats = self.seats.len();
        if matches!(self.focus, Field::Seat(_)) && seats > 2 && !self.has_spare_seat {
            keys.push(KeyAction::Remove.label("remove"));
        }
        let leave = match context.view.location() {
            Location::SetUp => KeyAction::QuitAtOnce.label("quit"),
            _ => KeyAction::Close.label("back"),
        };
        let change = KeyAction::Previous.label_with(KeyAction::Next, "change");
        keys.extend([leave, change].map(Label::optional));
        if self
            .focused_seat()
            .is_some_and(|seat| !seat.is_in_head_start)
        {
            keys.push(KeyAction::HeadStart.label("head start").optional());
        }
        keys.push(KeyAction::Help.label("help").optional());
        keys
    }
}

fn draw_title(area: Rect, look: Look, buffer: &mut Buffer) {
    let mascot = Pig::mascot(look);
    let title = art::enlarge(art::TITLE, if area.height >= 14 { 2 } else { 1 });
    let widths = [mascot.size(area.as_size()).width, art::size(&title).width];
    let [left, right] = Layout::horizontal(widths)
        .flex(Flex::Center)
        .spacing(4)
        .areas(area);
    mascot.render(left, buffer);
    Picture(&title, theme::shape(theme::PINK)).render(right, buffer);
}
