//! What can be wrong with a strategy file.

use std::io;
use std::path::PathBuf;

use super::{MAX_MEBIBYTES, MAX_RULES, cells};
use crate::text::{self, quote};

/// A file that cannot be played.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", text::escape_path(.path))]
pub struct BadFile {
    pub path: PathBuf,
    pub cause: FileError,
}

/// What is wrong with a file. Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read it: {}.", text::cause(.0))]
    Io(#[from] io::Error),
    #[error("Pig runs no code. Give what it prints, as in: python3 strategy.py > mine.csv")]
    Program,
    #[error("this is a workbook. Save its sheet as CSV, and give that.")]
    Workbook,
    #[error("it is over {MAX_MEBIBYTES} MiB, the most for a strategy.")]
    TooLarge,
    #[error("it is empty.")]
    Empty,
    #[error(
        "it has no heading. It must be CSV text that starts with score,opponent,hold_at or, for a grid, score,0,1,2 and so on."
    )]
    NoHeading,
    #[error("line {0}: {1}.")]
    Line(usize, RowError),
    #[error("no row covers score {score}, opponent {opponent}. Every pair of scores below {target} needs one, and {count} {} none.", if *count == 1 { "has" } else { "have" })]
    Missing {
        score: usize,
        opponent: usize,
        target: usize,
        count: usize,
    },
    #[error("{}.", text::escape(&.0.to_string()))]
    Csv(#[from] csv::Error),
}

/// What is wrong with one row, or with the heading. A `column` is its name, and a `cell` its text.
#[derive(Debug, thiserror::Error)]
pub enum RowError {
    #[error("two columns are called {0}")]
    ColumnTwice(&'static str),
    #[error("the heading has no column {0}. It needs: score,opponent,hold_at")]
    NoColumn(&'static str),
    #[error("this grid's heading has {}, which is no score", quote(.0))]
    GridHeading(String),
    #[error(
        "this grid has no corner, so it could be either way round. Put score or opponent before its heading, and start each row with that score"
    )]
    NoCorner,
    #[error("this grid's corner is {}, so it could be either way round. Put score there if each row is for your own score, or else opponent", quote(.0))]
    Corner(String),
    #[error("{column} is {}, and must be a score such as 5, a range such as 0-70 or 71+, or *", quote(.cell))]
    Score { column: &'static str, cell: String },
    #[error("{column} is {}, which looks like a date. A spreadsheet makes one of a range such as 1-10: format the column as text, and type the range again", quote(.cell))]
    Date { column: &'static str, cell: String },
    #[error("hold_at is {}, and must be a number from 0, or win", quote(.0))]
    HoldAt(String),
    #[error("{column} is {}, which may or may not be thousands. Write it in digits alone", quote(.cell))]
    Thousands { column: &'static str, cell: String },
    /// In a grid, with the score that the column is for.
    #[error("in column {0}, {1}")]
    InColumn(u32, Box<RowError>),
    #[error("it has more cells than the heading")]
    TooWide,
    #[error("it has fewer cells than the heading, and spaces cannot show which is empty")]
    TooNarrow,
    #[error("a file can have up to {MAX_RULES} rules with ranges")]
    TooManyRules,
    #[error(
        "score {score}, opponent {opponent} has hold_at {} here, and {} in an earlier row",
        cells::write_hold_at(*.here, u32::MAX),
        cells::write_hold_at(*.earlier, u32::MAX)
    )]
    Conflict {
        score: usize,
        opponent: usize,
        here: u32,
        earlier: u32,
    },
}
