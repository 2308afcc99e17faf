//! Reading a strategy from a CSV file: a few rules with ranges, a row for each pair of scores, or a grid.

mod cells;
mod error;
mod heading;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use csv::StringRecord;
use pig_dice::HoldTable;

use crate::play::Computer;
use crate::text;
use cells::{Cells, Scores};
use error::{FileError, RowError};
use heading::{COLUMNS, Form};

pub use error::BadFile;
pub use heading::Heading;

const MAX_MEBIBYTES: u64 = 4;

/// Each of these is tried at every score.
const MAX_RULES: usize = 10_000;

/// A file that has been read.
#[derive(Debug)]
pub struct StrategyFile {
    pub table: HoldTable,
    pub heading: Heading,
    /// A sentence about each rule that the rows above it leave nothing to.
    pub warnings: Vec<String>,
}

/// The table as far as the rows have filled it in.
struct Draft {
    /// By score and then by opponent.
    holds: Vec<Vec<Option<Given>>>,
    /// By score, the opponents that no row has covered yet, in order.
    open: Vec<Vec<usize>>,
    rules: usize,
}

/// What the first row to cover a pair says.
#[derive(Clone, Copy)]
struct Given {
    hold_at: u32,
    is_by_rule: bool,
}

/// Reads a file or a pipe, or for `-` standard input.
pub fn read(path: &Path, target: u32) -> Result<StrategyFile, BadFile> {
    let name = text::escape_path(path);
    let file = read_text(path).and_then(|text| parse(&text, target));
    let mut file = file.map_err(|cause| BadFile {
        path: path.into(),
        cause,
    })?;
    for warning in &mut file.warnings {
        *warning = format!("{name}: {warning}");
    }
    Ok(file)
}

/// Reads the file of a seat, if it has one. What it has read before serves if the file has gone, or was a pipe.
pub fn load(computer: &mut Computer, target: u32) -> Result<Vec<String>, BadFile> {
    let Computer::File(path, table) = computer else {
        return Ok(Vec::new());
    };
    let path = Path::new(path);
    if table.as_ref().is_some_and(|table| table.target() == target) && !path.is_file() {
        if path.exists() || path == "-" {
            return Ok(Vec::new());
        }
        let name = text::escape_path(path);
        return Ok(vec![format!("{name} is gone, so its saved copy plays.")]);
    }
    let file = read(path, target)?;
    *table = Some(Arc::new(file.table));
    Ok(file.warnings)
}

fn read_text(path: &Path) -> Result<String, FileError> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let source: Box<dyn Read> = match extension.to_str() {
        Some("py") => return Err(FileError::Program),
        Some("xlsx" | "xlsm" | "xls" | "ods" | "numbers") => return Err(FileError::Workbook),
        _ if path == "-" => Box::new(io::stdin()),
        _ => Box::new(File::open(path)?),
    };
    let (mut bytes, most) = (Vec::new(), MAX_MEBIBYTES << 20);
    source.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(FileError::TooLarge);
    }
    // This goes by a byte-order mark, so it reads the UTF-16 of PowerShell's `>` too.
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}

fn parse(text: &str, target: u32) -> Result<StrategyFile, FileError> {
    if text.trim().is_empty() {
        return Err(FileError::Empty);
    }
    let spaced = heading::single_spaced(text);
    let (heading, mut reader) = Heading::find(text, &spaced)?;
    let is_spaced = heading.delimiter == b' ';
    let text = if is_spaced { &spaced } else { text };
    let cells = Cells {
        text,
        delimiter: heading.delimiter,
        has_decimal_zero: Default::default(),
    };
    let mut draft = Draft {
        holds: vec![vec![None; target as usize]; target as usize],
        open: vec![Vec::from_iter(0..target as usize); target as usize],
        rules: 0,
    };
    let (mut row, mut warnings) = (StringRecord::new(), Vec::new());
    while reader.read_record(&mut row)? {
        let is_remark = row[0].starts_with("# ") || (is_spaced && &row[0] == "#");
        // Output that was added to a file with `>>` has the heading again.
        let is_heading = row == heading.cells || (row.len() == 1 && COLUMNS.contains(&&row[0]));
        if row.iter().all(is_blank) || is_remark || is_heading {
            continue;
        }
        match draft.add_row(&row, &heading, &cells) {
            Ok(true) => {}
            Ok(false) if warnings.is_empty() => warnings.push(format!(
                "line {} is never used, since the first row that fits counts.",
                line_number(&row, text)
            )),
            Ok(false) => {}
            Err(why) => return Err(FileError::Line(line_number(&row, text), why)),
        }
    }
    Ok(StrategyFile {
        table: draft.finish()?,
        heading,
        warnings,
    })
}

impl Draft {
    /// Returns false for a rule that the rows above it leave nothing to.
    fn add_row(
        &mut self,
        row: &StringRecord,
        heading: &Heading,
        cells: &Cells,
    ) -> Result<bool, RowError> {
        let cell = |place: usize| row.get(place).unwrap_or_default().trim();
        if let Form::Grid { rows_are_opponents, columns } = &heading.form
            // A rule can be pasted into a grid too.
            && !cells::is_range(cell(1))
        {
            let own = cells.scores(COLUMNS[usize::from(*rows_are_opponents)], cell(0))?;
            check_width(row, heading)?;
            for (place, &column) in (1..).zip(columns) {
                let other = Scores::One(column);
                let (scores, opponents) = if *rows_are_opponents {
                    (other, own)
                } else {
                    (own, other)
                };
                if self.is_in_game(scores, opponents) {
                    let hold_at = cells
                        .hold_at(cell(place))
                        .map_err(|why| RowError::InColumn(column, Box::new(why)))?;
                    self.add(scores, opponents, hold_at)?;
                }
            }
            return Ok(true);
        }

        if let Form::Columns { width, .. } = heading.form
            && heading.delimiter == b' '
            && row.len() < width
        {
            return Err(RowError::TooNarrow);
        }
        let [score, opponent, hold_at] = heading.places().map(cell);
        let (scores, opponents) = (
            cells.scores(COLUMNS[0], score)?,
            cells.scores(COLUMNS[1], opponent)?,
        );
        if !self.is_in_game(scores, opponents) {
            return Ok(true);
        }
        check_width(row, heading)?;
        self.add(scores, opponents, cells.hold_at(hold_at)?)
    }

    /// Rows for higher scores are passed over, so that one file serves a shorter game.
    fn is_in_game(&self, scores: Scores, opponents: Scores) -> bool {
        let target = self.holds.len();
        !scores.below(target).is_empty() && !opponents.below(target).is_empty()
    }

    fn add(&mut self, scores: Scores, opponents: Scores, hold_at: u32) -> Result<bool, RowError> {
        let target = self.holds.len();
        let is_by_rule = !matches!((scores, opponents), (Scores::One(_), Scores::One(_)));
        self.rules += usize::from(is_by_rule);
        if self.rules > MAX_RULES {
            return Err(RowError::TooManyRules);
        }
        let (scores, opponents) = (scores.below(target), opponents.below(target));
        if let Some(earlier) = self.holds[scores.start][opponents.start]
            && !is_by_rule
            && !earlier.is_by_rule
            && earlier.hold_at != hold_at
        {
            return Err(RowError::Conflict {
                score: scores.start,
                opponent: opponents.start,
                here: hold_at,
                earlier: earlier.hold_at,
            });
        }
        let mut is_used = !is_by_rule;
        for score in scores {
            let open = &mut self.open[score];
            let first = open.partition_point(|&opponent| opponent < opponents.start);
            let covered = open[first..]
                .iter()
                .take_while(|&&opponent| opponent < opponents.end);
            let end = first + covered.count();
            for opponent in open.drain(first..end) {
                self.holds[score][opponent] = Some(Given {
                    hold_at,
                    is_by_rule,
                });
                is_used = true;
            }
        }
        Ok(is_used)
    }

    fn finish(self) -> Result<HoldTable, FileError> {
        let target = self.holds.len();
        if let Some(score) = self.open.iter().position(|open| !open.is_empty()) {
            return Err(FileError::Missing {
                score,
                opponent: self.open[score][0],
                target,
                count: self.open.iter().map(Vec::len).sum(),
            });
        }
        Ok(HoldTable::new(target as u32, |score, opponent| {
            self.holds[score as usize][opponent as usize].map_or(1, |given| given.hold_at)
        }))
    }
}

/// Otherwise 20,5 with a decimal comma would be read as 20.
fn check_width(row: &StringRecord, heading: &Heading) -> Result<(), RowError> {
    if row
        .iter()
        .skip(heading.width().max(COLUMNS.len()))
        .all(is_blank)
    {
        Ok(())
    } else {
        Err(RowError::TooWide)
    }
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}

/// csv's own count is short after a blank line or a Windows line end: it takes those as the start of the next row.
fn line_number(row: &StringRecord, text: &str) -> usize {
    let start = row
        .position()
        .map_or(0, |position| position.byte() as usize);
    let from_row = text
        .get(start..)
        .unwrap_or_default()
        .trim_start_matches(['\r', '\n']);
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    1 + text[..text.len() - from_row.len()]
        .matches(line_end)
        .count()
}
