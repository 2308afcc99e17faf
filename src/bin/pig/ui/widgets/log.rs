//! The log: a line for each turn, which grows as the turn goes on.
//!
//! Only the lines in view are ever made, so a key takes no longer in a long game.

use pig_dice::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Widget};

use crate::play::Record;
use crate::text;
use crate::ui::keymap::{KeyAction, Scroll};
use crate::ui::{draw, theme};
use crate::view::{Remark, wording};

const OUTCOME_WIDTH: usize = 14;
const MAX_ROLLS_WIDTH: usize = 36;
const SCORE_WIDTH: usize = 22;

/// The greeting and the rules, then the turns with any remarks among them, then a warning if there is one.
#[derive(Clone, Copy)]
pub struct Log<'a> {
    pub record: &'a Record,
    pub warning: Option<&'a str>,
    pub remarks: &'a [Remark],
    pub announcement: Option<&'a str>,
    /// The first line in view, or `None` while the log follows the game.
    pub top: Option<usize>,
    pub is_roomy: bool,
}

impl Widget for Log<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let block = self.block(area);
        let inside = block.inner(area);
        block.render(area, buffer);
        for (row, line) in inside.rows().zip(self.lines(inside)) {
            draw::line(buffer, row, line);
        }
    }
}

impl Log<'_> {
    fn block(&self, area: Rect) -> Block<'static> {
        let title = match self.top {
            Some(_) => format!(
                "Log, scrolled back: {} returns",
                KeyAction::Scroll(Scroll::Bottom).key()
            ),
            None => "Log".to_string(),
        };
        if self.is_roomy && area.height >= 3 {
            draw::panel(&title)
        } else if area.height >= 4 {
            draw::rule(&title)
        } else {
            Block::new()
        }
    }

    /// How many lines are in view, and the first of them when the newest is in view too.
    pub fn extent(&self, area: Rect) -> (usize, usize) {
        let inside = self.block(area).inner(area);
        let count = self.opening(inside.width).concat().len()
            + self.record.turn_count()
            + self.asides(inside.width).len();
        let page = usize::from(inside.height);
        (page, count.saturating_sub(page))
    }

    fn lines(&self, area: Rect) -> Vec<Line<'static>> {
        let (page, turns) = (usize::from(area.height), self.record.turn_count());
        let asides = self.asides(area.width);
        let since = turns + asides.len();
        let opening = match self.top {
            Some(_) => self.opening(area.width).concat(),
            None if since >= page => Vec::new(),
            None => self.opening_within(page - since, since, area.width),
        };
        let count = opening.len() + since;
        let top = self
            .top
            .unwrap_or(usize::MAX)
            .min(count.saturating_sub(page));
        let mut lines = Vec::new();
        for index in top..count.min(top + page) {
            let Some(place) = index.checked_sub(opening.len()) else {
                lines.push(opening[index].clone());
                continue;
            };
            // Each aside comes after so many turns, and after the asides before it.
            let asides_before = (0..asides.len())
                .take_while(|&number| asides[number].0 + number < place)
                .count();
            lines.push(match asides.get(asides_before) {
                Some((turn, line)) if turn + asides_before == place => line.clone(),
                _ => self.turn(place - asides_before, area.width),
            });
        }
        lines
    }

    /// The lines of each paragraph that comes before the first turn.
    fn opening(&self, columns: u16) -> Vec<Vec<Line<'static>>> {
        let (record, start) = (self.record, &self.record.start);
        let mut sentences = wording::notes(record);
        sentences.extend(self.announcement.map(String::from));
        let greeting = if start.is_rematch() {
            format!("Game {}. {} starts.", start.game_number(), record.name(0))
        } else {
            sentences.extend(start.settings.wins_needed.map(wording::match_rule));
            sentences.extend(wording::how_to_play(record.game().rules()));
            format!("Hello {}, welcome to Pig!", text::list(&record.names()))
        };
        let mut paragraphs = vec![draw::wrapped(&greeting, columns, theme::STRONG)];
        for sentence in sentences {
            paragraphs.push(draw::wrapped(&sentence, columns, theme::PLAIN));
        }
        paragraphs
    }

    /// As many whole paragraphs of it as fit: the first ones, until there are lines `since`.
    fn opening_within(&self, rows: usize, since: usize, columns: u16) -> Vec<Line<'static>> {
        let mut paragraphs = self.opening(columns);
        while paragraphs.concat().len() > rows {
            let dropped = if since == 0 { paragraphs.len() - 1 } else { 0 };
            paragraphs.remove(dropped);
        }
        paragraphs.concat()
    }

    /// The lines that are no turns, each with the number of turns before it.
    fn asides(&self, columns: u16) -> Vec<(usize, Line<'static>)> {
        let turns = self.record.turn_count();
        let mut asides = Vec::new();
        for remark in self.remarks {
            for line in remark_lines(remark, columns) {
                asides.push((remark.turn.min(turns), line));
            }
        }
        if let Some(warning) = self.warning {
            asides.extend(
                draw::wrapped(warning, columns, theme::ERROR)
                    .into_iter()
                    .map(|line| (turns, line)),
            );
        }
        asides
    }

    /// "Ann  rolls 4 6 3  holds 13  score 41"
    pub fn turn(&self, index: usize, columns: u16) -> Line<'static> {
        let (record, columns) = (self.record, usize::from(columns));
        let events = record.turn(index);
        let seat = index % record.seats().len();
        let has_scores = columns >= 64;
        let reserved = if has_scores {
            OUTCOME_WIDTH + SCORE_WIDTH
        } else {
            OUTCOME_WIDTH - 2
        };

        let free = columns.saturating_sub(2 + reserved);
        let longest = record
            .seats()
            .map(|seat| text::width(record.name(seat)))
            .max();
        let name_width = longest.unwrap_or(0).min(free.saturating_sub(15).max(6));
        let rolls_width = free.saturating_sub(name_width).min(MAX_ROLLS_WIDTH);
        let rolls = rolls(events, rolls_width.saturating_sub(1));
        let name = text::pad(record.name(seat), name_width);
        let (outcome, style) = outcome(events);

        let mut line = Line::from(vec![
            draw::span(name, theme::STRONG.fg(theme::player(record, seat))),
            Span::raw(format!(" {rolls:rolls_width$} ")),
        ]);
        let room = columns
            .saturating_sub(2 + name_width + rolls_width)
            .min(OUTCOME_WIDTH);
        line.push_span(Span::styled(
            format!("{:room$}", text::clip(&outcome, room)),
            style,
        ));
        if has_scores && let Some(score) = record.score_after(index) {
            let words = format!(" score {score}{}", consequence(events));
            line.push_span(Span::styled(words, theme::QUIET));
        }
        line
    }
}

/// Every line of it is marked and has its speaker, so that none can pass for a move or another's words.
pub fn remark_lines(remark: &Remark, columns: u16) -> Vec<Line<'static>> {
    let columns = usize::from(columns);
    let speaker = format!("{} says: ", text::shorten(&remark.name, columns / 4));
    let room = columns.saturating_sub(2 + text::width(&speaker));
    let mut lines = Vec::new();
    for words in text::wrap(&remark.words, room.max(2)) {
        let mark = Span::styled("» ", theme::STRONG);
        lines.push(Line::from(vec![
            mark,
            draw::span(format!("{speaker}{words}"), theme::PLAIN),
        ]));
    }
    lines
}

/// "rolls 4 6 3", with as many of the latest rolls as fit.
fn rolls(events: &[Event], columns: usize) -> String {
    let mut throws = events.iter().rev().filter_map(Event::throw).peekable();
    if throws.peek().is_none() {
        return String::new();
    }
    let mut latest = String::new();
    while let Some(throw) = throws.next() {
        let faces: Vec<String> = throw.dice().iter().map(u32::to_string).collect();
        let longer = format!(" {}{latest}", faces.join("+"));
        let lead = if throws.peek().is_none() {
            "rolls"
        } else {
            "rolls .."
        };
        if lead.len() + longer.len() > columns && !latest.is_empty() {
            return format!("rolls ..{latest}");
        }
        latest = longer;
    }
    text::clip(&format!("rolls{latest}"), columns)
}

/// How the turn ended, if it has.
fn outcome(events: &[Event]) -> (String, Style) {
    let last_move = events.iter().rfind(|event| event.as_move().is_some());
    match last_move {
        Some(Event::Held { banked: 0, .. }) => ("passes".to_string(), theme::PLAIN),
        Some(Event::Held { banked, .. }) => (format!("holds {banked}"), theme::STRONG),
        Some(Event::Pig { lost: 0, .. }) => ("pig".to_string(), theme::PIG),
        Some(Event::Pig { lost, .. }) => (format!("pig, {lost} lost"), theme::PIG),
        Some(Event::Wipeout { .. }) => ("wipeout".to_string(), theme::PIG),
        _ => (String::new(), theme::PLAIN),
    }
}

/// What the end of the turn did to the game.
fn consequence(events: &[Event]) -> &'static str {
    match events.last() {
        Some(Event::LastRound) => ", last round",
        Some(Event::Tied) => ", a tie",
        _ => "",
    }
}
