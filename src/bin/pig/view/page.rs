//! A page: paragraphs, tables whose rows can be chosen, and charts with their words.
//!
//! `ui/screens/page/` draws any page on the screen, and `print.rs` writes any as text.

use std::cmp::Reverse;
use std::sync::Arc;

use pig_dice::{Decision, GameSolver, Review};

use super::{Offer, Prompt, Request};
use crate::play::{Record, Settings};
use crate::practice::Round;
use crate::stats::Cost;
use crate::text;

/// A report, or a place where a host has no game to show.
#[derive(Debug, Clone, Default)]
pub struct Page {
    pub title: String,
    /// A few words beside the title, in wordings from long to short.
    pub aside: Vec<String>,
    pub layout: Layout,
    pub blocks: Vec<Block>,
    /// A sentence at the foot.
    pub footer: String,
    /// What can be done on a report. A host's own page has the offers of its view.
    pub offers: Vec<Offer>,
    /// The rules that the page is about, for the help.
    pub rules: Option<Settings>,
    /// What could not be read for it.
    pub warnings: Vec<String>,
    /// How to answer it in line mode. They are told once, and at `help`.
    pub instructions: Vec<String>,
    /// Free text can be typed on the page. It answers this prompt, and line mode asks in these words.
    pub typed: Option<(Prompt, &'static str)>,
}

/// How the screen arranges a page. A number is the most columns that it takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Layout {
    /// The blocks one below another, to scroll through.
    Sheet(u16),
    /// The first table alone.
    List(u16),
    /// The mascot and the list of keys, above the table.
    Welcome,
    /// The paragraphs, then the table beside the list of keys, and then any remarks.
    Sidebar,
}

/// One part of a page.
#[derive(Debug, Clone)]
pub enum Block {
    Paragraph(String, Tone),
    /// A blank line, unless the window is small.
    Gap,
    /// A sentence that the screen has no need of.
    PrintedOnly(String),
    /// A paragraph that only the screen has need of.
    ScreenOnly(String, Tone),
    /// In a sheet, each row is a sentence.
    Table(Table),
    /// With its caption, and the sentences that take its place for a screen reader.
    Chart {
        caption: String,
        chart: Chart,
        words: Vec<String>,
    },
    /// Terms and what each means, side by side if there is room.
    Glossary(Vec<(String, String)>),
    /// A round of practice to go through. It comes first, and has a screen of its own.
    Practice(Arc<Round>),
    /// The same for a game to step through, with its mistakes.
    Replay(Arc<Record>, Vec<Decision>),
}

/// How words stand out.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Quiet,
    Urgent,
    /// In the colour of whoever had this seat in the first game.
    Player(usize),
}

/// What a chart is drawn from.
#[derive(Debug, Clone)]
pub enum Chart {
    /// The chance to win, move by move.
    Chances(Arc<Record>, Arc<Review>),
    Scores(Arc<Record>),
    /// For each of some games, what mistakes cost and whether it was won.
    Costs(Vec<(Option<Cost>, bool)>),
    /// With the target.
    Map(Arc<GameSolver>, u32),
    /// How much later a strategy holds than best play, by its score and then the opponent's.
    Differences(Arc<Vec<Vec<i32>>>),
}

/// Rows to read, and to choose from.
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub title: &'static str,
    pub columns: Vec<Column>,
    pub rows: Vec<Arc<Row>>,
    /// What a row is, to say "Game 3 of 20". It may be blank.
    pub noun: &'static str,
    /// What the key bar of a host's own page says of the arrows, if anything.
    pub arrows: Option<&'static str>,
    /// What to say if there are no rows.
    pub if_empty: String,
    /// The ID of the row that is selected until another is picked.
    pub suggested: Option<String>,
    /// What else can be done with a row. Each request gets the row's ID.
    pub offers: Vec<Offer>,
    /// What line mode says in place of its usual sentence for each row.
    pub words: Option<Vec<String>>,
}

/// One column of a [`Table`].
#[derive(Debug, Clone)]
pub struct Column {
    /// For a wide window, and for a narrow one.
    pub headings: [&'static str; 2],
    pub width: Width,
    /// It is lined up on the right.
    pub is_number: bool,
}

/// The room that a column has on the screen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Width {
    /// In a wide window, and in a narrow one. With 0 it is left out.
    Fixed(u16, u16),
    /// All that the others leave.
    Rest,
}

/// One row of a [`Table`].
#[derive(Debug, Clone, Default)]
pub struct Row {
    /// It stays the same while other rows come and go. Beside a chart of moves, it is a move's index.
    pub id: String,
    pub cells: Vec<(Cell, Tone)>,
    /// What choosing it asks for, and the words for that in the key bar.
    pub choice: Option<(Request, &'static str)>,
    /// A sentence for when it is selected.
    pub note: String,
    /// The key bar does not name the table's offers for it.
    pub hides_offers: bool,
}

/// What is in one column of a row, in a form that can be made to fit.
#[derive(Debug, Clone)]
pub enum Cell {
    /// In wordings from long to short.
    Words(Vec<String>),
    Name(String),
    /// Names and their scores.
    Scores(Vec<(String, u32)>),
    /// Players in their colours. If they have scores, a bar for each shows how near it is to the target.
    Race {
        names: Vec<String>,
        scores: Vec<u32>,
        target: u32,
    },
}

impl Default for Layout {
    fn default() -> Layout {
        Layout::Sheet(76)
    }
}

impl Page {
    pub fn new(layout: Layout) -> Page {
        Page {
            layout,
            ..Page::default()
        }
    }

    pub fn add(&mut self, words: impl ToString, tone: Tone) {
        self.blocks.push(Block::Paragraph(words.to_string(), tone));
    }

    /// The round, if this is a page of practice.
    pub fn round(&self) -> Option<&Arc<Round>> {
        match self.blocks.first()? {
            Block::Practice(round) => Some(round),
            _ => None,
        }
    }

    /// The table whose rows can be chosen.
    pub fn table(&self) -> Option<&Table> {
        self.blocks.iter().find_map(|block| match block {
            Block::Table(table) => Some(table),
            _ => None,
        })
    }
}

impl Table {
    /// A row with no need of the headings above it: "Ann; games 3; wins 2".
    pub fn sentence(&self, row: &Row) -> String {
        let mut parts = Vec::new();
        for (index, (cell, _)) in row.cells.iter().enumerate() {
            let words = cell.fit(usize::MAX);
            match self.columns.get(index) {
                Some(column) if column.is_number => {
                    parts.push(format!("{} {words}", column.headings[0].to_lowercase()))
                }
                _ => parts.push(words),
            }
        }
        parts.join("; ")
    }
}

impl Column {
    pub fn words(headings: [&'static str; 2], width: Width) -> Column {
        Column {
            headings,
            width,
            is_number: false,
        }
    }

    pub fn number(headings: [&'static str; 2], width: Width) -> Column {
        Column {
            headings,
            width,
            is_number: true,
        }
    }
}

impl Row {
    pub fn new(id: impl ToString, cells: Vec<Cell>) -> Row {
        Row {
            id: id.to_string(),
            cells: cells.into_iter().map(|cell| (cell, Tone::Plain)).collect(),
            ..Row::default()
        }
    }

    pub fn choose(self, request: Request, verb: &'static str) -> Row {
        Row {
            choice: Some((request, verb)),
            ..self
        }
    }
}

impl Cell {
    pub fn new(words: impl ToString) -> Cell {
        Cell::Words(vec![words.to_string()])
    }

    /// The cell as text, in so many columns at most.
    pub fn fit(&self, columns: usize) -> String {
        match self {
            Cell::Words(wordings) => text::fitting(wordings, columns),
            Cell::Name(name) => text::shorten(name, columns),
            Cell::Scores(scores) => scores_within(scores, columns),
            Cell::Race { names, .. } => text::clip(&names.join(", "), columns),
        }
    }
}

/// "Ann 41, Bob 49". If that does not fit, the leaders come first and names are shortened.
fn scores_within(scores: &[(String, u32)], columns: usize) -> String {
    let list = |scores: &[(String, u32)], name_width| {
        let entry =
            |(name, score): &(String, u32)| format!("{} {score}", text::shorten(name, name_width));
        scores.iter().map(entry).collect::<Vec<_>>().join(", ")
    };
    let whole = list(scores, usize::MAX);
    if text::width(&whole) <= columns {
        return whole;
    }
    let mut ranked = scores.to_vec();
    ranked.sort_by_key(|&(_, score)| Reverse(score));
    text::clip(
        &list(&ranked, (columns / 2).saturating_sub(5).max(6)),
        columns,
    )
}
