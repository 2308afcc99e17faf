//! Reading a strategy from a table with the columns `score`, `opponent` and `hold_at`.

use std::io::{self, Read};
use std::path::Path;

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::platform::files;
use crate::text;

const MAX_MEBIBYTES: u64 = 4;
const COLUMNS: [&str; 3] = ["score", "opponent", "hold_at"];
/// Spreadsheets write semicolons or tabs too, and Python's `print` writes spaces.
const DELIMITERS: [u8; 5] = *b",;\t| ";
/// How many rows, such as a title, may come before the heading.
const MAX_ROWS_ABOVE: usize = 20;

/// Where a strategy holds, for each pair of scores below the target.
#[derive(Debug, PartialEq)]
pub struct HoldTable {
    /// By score and then by opponent. While the file is read, 0 is a pair that has had no row.
    rows: Vec<Vec<u32>>,
}

/// What is wrong with a file. Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read it: {}.", text::cause(.0))]
    Io(#[from] io::Error),
    #[error("it is over {MAX_MEBIBYTES} MiB, the most for a strategy.")]
    TooLarge,
    #[error("it is empty.")]
    Empty,
    #[error(
        "it has no heading with all three columns. It must be CSV text that starts: score,opponent,hold_at"
    )]
    NoHeading,
    #[error("line {0}: {1}.")]
    Line(usize, String),
    #[error(
        "no row for score {score}, opponent {opponent}. It needs one for each pair of scores below {target}, and lacks {count}."
    )]
    Missing {
        score: usize,
        opponent: usize,
        target: usize,
        count: usize,
    },
    #[error("{}.", text::escape(&.0.to_string()))]
    Csv(#[from] csv::Error),
}

/// What a file's heading says about the rows below it.
struct Heading {
    delimiter: u8,
    cells: StringRecord,
    /// The place of each of [`COLUMNS`] in a row.
    places: [usize; 3],
}

pub fn read(path: &Path, target: u32) -> Result<HoldTable, FileError> {
    let (mut bytes, most) = (Vec::new(), MAX_MEBIBYTES << 20);
    files::open_to_read(path)?
        .take(most + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(FileError::TooLarge);
    }
    // This goes by a byte-order mark, so it reads the UTF-16 of PowerShell's `>` too.
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(&bytes);
    parse(&text, target as usize)
}

fn parse(text: &str, target: usize) -> Result<HoldTable, FileError> {
    if text.trim().is_empty() {
        return Err(FileError::Empty);
    }
    let (heading, mut reader) = find_heading(text)?;
    let mut table = HoldTable {
        rows: vec![vec![0; target]; target],
    };
    let mut row = StringRecord::new();
    while reader.read_record(&mut row)? {
        // Output that was added to a file with `>>` has the heading again.
        if row.iter().all(is_blank) || row == heading.cells {
            continue;
        }
        if let Err(why) = table.add(&row, &heading) {
            return Err(FileError::Line(line_number(&row, text), why));
        }
    }
    table.check_is_whole()?;
    Ok(table)
}

/// The first row that names all the columns, and a reader for the rows after it.
fn find_heading(text: &str) -> Result<(Heading, Reader<&[u8]>), FileError> {
    for delimiter in DELIMITERS {
        let mut reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut cells = StringRecord::new();
        for _ in 0..=MAX_ROWS_ABOVE {
            reader.read_record(&mut cells)?;
            let found = COLUMNS.map(|column| places_of(column, &cells));
            if found.iter().any(Vec::is_empty) {
                continue;
            }
            if let Some(twice) = found.iter().position(|places| places.len() > 1) {
                let why = format!("two columns are called {}", COLUMNS[twice]);
                return Err(FileError::Line(line_number(&cells, text), why));
            }
            let places = found.map(|places| places[0]);
            return Ok((
                Heading {
                    delimiter,
                    cells,
                    places,
                },
                reader,
            ));
        }
    }
    Err(FileError::NoHeading)
}

/// Only the letters of a name count, so `Hold at` is `hold_at`.
fn places_of(column: &str, cells: &StringRecord) -> Vec<usize> {
    let letters = |name: &str| {
        name.replace(|c: char| !c.is_alphanumeric(), "")
            .to_lowercase()
    };
    (0..cells.len())
        .filter(|&place| letters(&cells[place]) == letters(column))
        .collect()
}

impl HoldTable {
    pub fn hold_at(&self, score: u32, opponent: u32) -> u32 {
        self.rows[score as usize][opponent as usize]
    }

    fn add(&mut self, row: &StringRecord, heading: &Heading) -> Result<(), String> {
        let score = heading.number(row, 0, 0)? as usize;
        let opponent = heading.number(row, 1, 0)? as usize;
        if score.max(opponent) >= self.rows.len() {
            return Ok(());
        }
        // Otherwise 20,5 with a decimal comma would be read as 20.
        if !row.iter().skip(heading.cells.len()).all(is_blank) {
            return Err("it has more cells than the heading".to_string());
        }
        let hold_at = heading.number(row, 2, 1)?;
        let earlier = std::mem::replace(&mut self.rows[score][opponent], hold_at);
        if earlier != 0 && earlier != hold_at {
            return Err(format!(
                "score {score}, opponent {opponent} has hold_at {hold_at} here, and {earlier} in an earlier row"
            ));
        }
        Ok(())
    }

    fn check_is_whole(&self) -> Result<(), FileError> {
        let count = self
            .rows
            .iter()
            .flatten()
            .filter(|&&hold_at| hold_at == 0)
            .count();
        for (score, row) in self.rows.iter().enumerate() {
            if let Some(opponent) = row.iter().position(|&hold_at| hold_at == 0) {
                let target = self.rows.len();
                return Err(FileError::Missing {
                    score,
                    opponent,
                    target,
                    count,
                });
            }
        }
        Ok(())
    }
}

impl Heading {
    /// A row's whole number for one of [`COLUMNS`]. pandas writes 21 as `21.0`, and a spreadsheet may as `21,00`.
    fn number(&self, row: &StringRecord, column: usize, least: u32) -> Result<u32, String> {
        let cell = row.get(self.places[column]).unwrap_or_default().trim();
        if let Ok(number) = cell.parse::<u32>()
            && number >= least
        {
            return Ok(number);
        }
        let (name, quoted) = (COLUMNS[column], || text::quote(cell));
        // Where commas part the cells, a point is always a decimal point.
        if cell.ends_with(",000") || (cell.ends_with(".000") && self.delimiter != b',') {
            return Err(format!(
                "{name} is {}, which may or may not be thousands. Write it in digits alone",
                quoted()
            ));
        }
        match cell.replace(',', ".").parse::<f64>() {
            // `as` makes a number that is too large into the largest, which plays the same.
            Ok(number) if number.fract() == 0.0 && number >= f64::from(least) => Ok(number as u32),
            _ => Err(format!(
                "{name} is {}, and must be a whole number from {least}",
                quoted()
            )),
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "score,opponent,hold_at\n0,0,21\n0,1,22\n1,0,3\n1,1,4\n";

    #[test]
    fn a_table_is_read_however_it_was_written() {
        for text in [
            PLAIN.to_string(),
            PLAIN.replace(',', " "),
            PLAIN.replace(',', " , "),
            PLAIN.replace(',', "\t").replace('\n', "\r"),
            PLAIN.replace('\n', "\r\r\n"),
            PLAIN.replace('\n', ",\n,,,\n"),
            PLAIN.replace(',', ";").replace("21", "21,00"),
            PLAIN.replace("21", "21.000").replace("22", "2.2e+01"),
            PLAIN.replace(
                "score,opponent,hold_at",
                "My strategy\n\n\"Score\",Opponent,Hold at",
            ),
            PLAIN.repeat(2),
            format!("{PLAIN}2,0,none\n0,99999999999,0\n"),
            ",hold_at,opponent,score\n0,4.0,1,1\n1,3.0,0,1\n2,22.0,1,0\n3,21.0,0,0".to_string(),
        ] {
            assert_eq!(parse(&text, 2).unwrap().rows, [[21, 22], [3, 4]], "{text}");
        }
        let huge = PLAIN.replace("21", &"9".repeat(30));
        assert_eq!(parse(&huge, 2).unwrap().hold_at(0, 0), u32::MAX);
    }

    #[test]
    fn a_fault_is_named_with_its_line_or_its_pair() {
        for (old, new, words) in [
            (
                "22",
                "0",
                "line 3: hold_at is \"0\", and must be a whole number from 1.",
            ),
            ("22", "22.5", "line 3: hold_at is \"22.5\""),
            ("22", "-22", "line 3: hold_at is \"-22\""),
            ("22", "inf", "line 3: hold_at is \"inf\""),
            ("22", "\x1b[2J", "line 3: hold_at is \"\\u{1b}[2J\""),
            (",22", "", "line 3: hold_at is \"\""),
            ("22", "22,5", "line 3: it has more cells"),
            ("22", "\"1,000\"", "line 3: hold_at is \"1,000\", which may"),
            ("1,0,3", "\n\n-1,0,3", "line 6: score is \"-1\""),
            (
                "1,0,3",
                "0,1,3",
                "line 4: score 0, opponent 1 has hold_at 3 here, and 22",
            ),
            ("1,0,3", "", "no row for score 1, opponent 0."),
            (
                "hold_at",
                "hold_at,score",
                "line 1: two columns are called score",
            ),
            ("hold_at", "total", "no heading"),
            (PLAIN, "\n", "it is empty"),
        ] {
            for line_end in ["\n", "\r\n", "\r"] {
                let text = PLAIN.replace(old, new).replace('\n', line_end);
                let message = parse(&text, 2).unwrap_err().to_string();
                assert!(message.contains(words), "{text:?}: {message}");
            }
        }
    }
}
