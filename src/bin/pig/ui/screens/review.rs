//! The review of a finished game: what to do differently, the costliest decisions, a chart and the accounts.

use std::ops::Range;
use std::time::Instant;

use pig_dice::Review;
use ratatui::Frame;
use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::page::{self, Page};
use super::replay::Replay;
use super::screen::{Response, Screen, usual_response};
use crate::play::{GameKind, Record};
use crate::ui::keymap::{
    self, AFTER_GAME, ARROWS, Binding, CHOOSE, CLOSE, HELP, JUMPS, KeyAction, QUIT, Scroll,
};
use crate::ui::widgets::chart;
use crate::ui::{Context, draw, theme};
use crate::view::Needs;
use crate::view::wording::{self, review};
use crate::view::{Colors, Look};

const COLUMNS: u16 = 180;

/// A game under review, and the reader's place in it.
pub struct ReviewPage {
    record: Record,
    /// There is none until the solver is ready, and none for a game without odds.
    review: Option<Review>,
    /// Whether this is the game that has just been played, so that the result's keys work.
    is_of_result: bool,
    /// Which of the costliest decisions is selected.
    selected: usize,
    top: usize,
}

/// The whole page, and the lines that each listed decision has.
struct Sheet {
    lines: Vec<Line<'static>>,
    decisions: Vec<Range<usize>>,
}

impl ReviewPage {
    pub fn new(record: Record) -> ReviewPage {
        ReviewPage {
            record,
            review: None,
            is_of_result: false,
            selected: 0,
            top: 0,
        }
    }

    pub fn of_result(record: &Record) -> ReviewPage {
        ReviewPage {
            is_of_result: true,
            ..ReviewPage::new(record.clone())
        }
    }

    fn solver_wanted(&self) -> Option<GameKind> {
        self.record
            .solvable()
            .ok()
            .filter(|_| self.review.is_none())
    }

    /// The replay at the selected mistake, or from the start if there is none.
    fn replay(&self) -> Replay {
        let mistakes = self
            .review
            .as_ref()
            .map(review::costliest)
            .unwrap_or_default();
        let index = mistakes
            .get(self.selected)
            .map_or(0, |(_, made)| made.index);
        let mistakes = mistakes.into_iter().map(|(_, made)| made).collect();
        Replay::new(self.record.clone(), index, mistakes)
    }

    /// The arrows go through the decisions, and scroll what is above and below them.
    fn scroll(&mut self, scroll: Scroll, context: &Context) {
        let room = page::room(context, COLUMNS);
        let sheet = self.sheet(room, context.look);
        let page = usize::from(room.height);
        let last_top = sheet.lines.len().saturating_sub(page);
        let last = sheet.decisions.len().saturating_sub(1);
        let in_view = self.top..self.top + page;
        let is_in_view = sheet
            .decisions
            .get(self.selected)
            .is_some_and(|lines| in_view.contains(&lines.start));

        let selected = scroll.apply(self.selected, 0, last);
        if matches!(scroll, Scroll::Up | Scroll::Down) && is_in_view && selected != self.selected {
            let lines = &sheet.decisions[selected];
            self.top = self
                .top
                .max(lines.end.saturating_sub(page))
                .min(lines.start);
            self.selected = selected;
            return;
        }
        self.top = scroll.apply(self.top, page, last_top);
        // After a jump, select a decision that can be seen.
        let is_shown = |lines: &Range<usize>| (self.top..self.top + page).contains(&lines.start);
        if !sheet.decisions.get(selected).is_some_and(is_shown)
            || !matches!(scroll, Scroll::Up | Scroll::Down)
        {
            self.selected = sheet
                .decisions
                .iter()
                .position(is_shown)
                .unwrap_or(self.selected);
        }
    }

    fn sheet(&self, room: Size, look: Look) -> Sheet {
        if self.solver_wanted().is_some() {
            let lines = vec![Line::raw("Thinking about every move...")];
            return Sheet {
                lines,
                decisions: Vec::new(),
            };
        }
        sheet(
            &self.record,
            self.review.as_ref(),
            Some(self.selected),
            room,
            look,
        )
    }
}

impl Screen for ReviewPage {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        let after_game = if self.is_of_result { AFTER_GAME } else { &[] };
        [CHOOSE, ARROWS, JUMPS, after_game, HELP, CLOSE, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        match action {
            KeyAction::Scroll(scroll) => self.scroll(scroll, context),
            KeyAction::Choose => return Response::Open(Box::new(self.replay())),
            KeyAction::Row(index) => self.selected = index,
            KeyAction::Review => return Response::Close,
            KeyAction::Help => return Response::OpenHelp(Some(self.record.start.settings.clone())),
            _ => {}
        }
        usual_response(action, context)
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs {
            solver: self.solver_wanted(),
            ..Needs::default()
        }
    }

    fn update(&mut self, context: &Context, _: Instant) {
        if let (None, Some(solver)) = (&self.review, context.view.solver) {
            self.review = self.record.review(solver);
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let size = page::room(context, COLUMNS);
        let sheet = self.sheet(size, context.look);
        let last_top = sheet.lines.len().saturating_sub(size.height.into());
        let top = self.top.min(last_top);

        let mut keys = vec![
            keymap::scroll_label(if top < last_top { "more" } else { "move" }),
            KeyAction::Choose.label("replay"),
            KeyAction::Close.label("close"),
        ];
        if self.is_of_result {
            keys.push(KeyAction::Again.label("again").optional());
        }
        keys.push(KeyAction::Quit.label("quit").optional());

        let page = Page {
            title: "Review",
            size,
            footer: "",
            keys,
        };
        let area = page.draw_text(sheet.lines, top, context, frame);
        for (row, line) in area.rows().zip(top..) {
            let Some(index) = sheet
                .decisions
                .iter()
                .position(|lines| lines.contains(&line))
            else {
                continue;
            };
            context
                .targets
                .add(row, &[KeyAction::Row(index), KeyAction::Choose]);
            if index == self.selected && line == sheet.decisions[index].start {
                frame.set_cursor_position(row.as_position());
            }
        }
    }
}

/// The review as `pig review` prints it.
pub fn review_as_text(
    record: &Record,
    review: Option<&Review>,
    columns: u16,
    look: Look,
) -> Vec<String> {
    let look = Look {
        colors: Colors::None,
        ..look
    };
    let sheet = sheet(record, review, None, Size::new(columns, 21), look);
    draw::as_text(&sheet.lines, look)
}

fn sheet(
    record: &Record,
    review: Option<&Review>,
    selected: Option<usize>,
    room: Size,
    look: Look,
) -> Sheet {
    let heading = |words: &str| Line::styled(words.to_string(), theme::STRONG);
    let mut sheet = Sheet {
        lines: Vec::new(),
        decisions: Vec::new(),
    };
    let Some(review) = review else {
        if selected.is_some() {
            let verdict = format!("{}.", wording::state(record));
            sheet.lines = draw::wrapped(&verdict, room.width, theme::STRONG);
        }
        sheet.lines.push(heading("Scores, turn by turn"));
        sheet.lines.extend(chart::scores(
            record,
            Size::new(room.width, room.height.saturating_sub(7).max(6)),
            look,
        ));
        sheet.lines.push(Line::default());
        sheet.lines.extend(draw::wrapped(
            &review::no_odds(record).unwrap_or_default(),
            room.width,
            theme::PLAIN,
        ));
        return sheet;
    };

    for (seat, lesson) in review::lessons(record, review) {
        let style = theme::STRONG.fg(theme::player(record, seat));
        sheet
            .lines
            .extend(draw::wrapped(&lesson, room.width, style));
    }
    // A small window needs every row for the words.
    let is_tall = room.height > 14;
    if is_tall {
        sheet.lines.push(Line::default());
    }

    let mut mistakes = review::costliest(review);
    mistakes.truncate(usize::from(room.height / 5).max(4));
    let marked = selected
        .and_then(|selected| mistakes.get(selected))
        .map(|(_, made)| made.index);
    sheet.lines.push(heading(if mistakes.is_empty() {
        "Nobody made a mistake."
    } else {
        "Costliest decisions"
    }));
    for (index, (seat, made)) in mistakes.iter().enumerate() {
        let start = sheet.lines.len();
        let is_selected = selected == Some(index);
        let style = if is_selected {
            theme::STRONG
        } else {
            theme::PLAIN
        };
        let words = review::mistake(record.name(*seat), made);
        for (row, mut line) in draw::wrapped(&words, room.width.saturating_sub(2), style)
            .into_iter()
            .enumerate()
        {
            let marker = if is_selected && row == 0 { "> " } else { "  " };
            line.spans.insert(0, Span::styled(marker, style));
            sheet.lines.push(line);
        }
        sheet.decisions.push(start..sheet.lines.len());
    }

    sheet.lines.push(Line::default());
    let verdict = review::verdict(record, review);
    sheet
        .lines
        .extend(draw::wrapped(&verdict, room.width, theme::STRONG));
    sheet.lines.push(Line::raw("Chance to win, move by move"));
    let accounts = review::accounts(record, review, room.width.into());
    // The chart takes what is left of the page, but a window would rather scroll than flatten it.
    let taken = sheet.lines.len() + accounts.len() + 4;
    let least = if selected.is_some() && is_tall { 9 } else { 5 };
    let rows = room.height.saturating_sub(taken as u16).clamp(least, 21);
    // An odd number of rows has one in the middle.
    let size = Size::new(room.width, rows | 1);
    sheet
        .lines
        .extend(chart::chances(record, review, marked, size, look));

    sheet.lines.push(Line::default());
    sheet.lines.push(heading(review::ACCOUNTS));
    for line in accounts {
        sheet.lines.push(draw::span(line, theme::PLAIN).into());
    }
    sheet
}
