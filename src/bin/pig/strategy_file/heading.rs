//! A strategy file's heading, which gives its separator and its form.

use csv::{Reader, ReaderBuilder, StringRecord};
use pig_dice::Advice;

use super::{FileError, RowError, cells, is_blank, line_number};
use crate::text;

pub const COLUMNS: [&str; 3] = ["score", "opponent", "hold_at"];

/// Spreadsheets write semicolons or tabs too, and Python's `print` writes spaces.
const DELIMITERS: [u8; 5] = *b",;\t| ";

/// How many rows, such as a title, may come before the heading.
const MAX_ROWS_ABOVE: usize = 20;

/// What a file's heading says about the rows below it.
#[derive(Debug)]
pub struct Heading {
    pub(super) delimiter: u8,
    pub(super) cells: StringRecord,
    pub(super) form: Form,
}

/// How the rows are laid out.
#[derive(Debug)]
pub enum Form {
    /// With the place of each of [`COLUMNS`], and how many cells a row has.
    Columns { places: [usize; 3], width: usize },
    /// With the score that each column after the first is for.
    Grid {
        rows_are_opponents: bool,
        columns: Vec<u32>,
    },
}

impl Heading {
    /// The first row that is a heading, and a reader for the rows after it. Where spaces part the
    /// cells, it reads the text that is [`single_spaced`].
    pub(super) fn find<'a>(
        text: &'a str,
        single_spaced: &'a str,
    ) -> Result<(Heading, Reader<&'a [u8]>), FileError> {
        // Of the rows that come near to being one, this is about the first.
        let mut fault = None;
        for delimiter in DELIMITERS {
            let text = if delimiter == b' ' {
                single_spaced
            } else {
                text
            };
            let mut reader = reader(text, delimiter);
            let mut cells = StringRecord::new();
            for _ in 0..=MAX_ROWS_ABOVE {
                reader.read_record(&mut cells)?;
                let below = text
                    .get(reader.position().byte() as usize..)
                    .unwrap_or_default();
                match form(&cells, delimiter, below) {
                    Ok(Some(form)) => {
                        return Ok((
                            Heading {
                                delimiter,
                                cells,
                                form,
                            },
                            reader,
                        ));
                    }
                    Ok(None) => {}
                    Err(why) => {
                        fault = fault.or(Some(FileError::Line(line_number(&cells, text), why)))
                    }
                }
            }
        }
        Err(fault.unwrap_or(FileError::NoHeading))
    }

    /// Where a rule has each of [`COLUMNS`].
    pub(super) fn places(&self) -> [usize; 3] {
        match self.form {
            Form::Columns { places, .. } => places,
            Form::Grid { .. } => [0, 1, 2],
        }
    }

    pub(super) fn width(&self) -> usize {
        match &self.form {
            Form::Columns { width, .. } => *width,
            Form::Grid { columns, .. } => 1 + columns.len(),
        }
    }

    /// The advice as a row that can be pasted under this heading.
    pub fn row(&self, advice: &Advice, target: u32) -> String {
        let places = self.places();
        // R numbers its rows, and any other column can take a 1 too.
        let width = match self.form {
            Form::Columns { width, .. } if self.delimiter == b' ' => width,
            _ => 1 + places[0].max(places[1]).max(places[2]),
        };
        let mut row = vec!["1".to_string(); width];
        row[places[0]] = cells::write_range(&advice.scores, target);
        row[places[1]] = cells::write_range(&advice.opponents, target);
        row[places[2]] = cells::write_hold_at(advice.hold_at, target);
        row.join(&char::from(self.delimiter).to_string())
    }
}

/// The same lines, without the spaces that line up their columns.
pub fn single_spaced(text: &str) -> String {
    let mut spaced = String::new();
    for line in text.split_inclusive(['\n', '\r']) {
        spaced += &Vec::from_iter(line.split_whitespace()).join(" ");
        spaced.extend(line.matches(['\n', '\r']));
    }
    spaced
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// There is none if the row is nothing like a heading. `below` is the rest of the file.
fn form(row: &StringRecord, delimiter: u8, below: &str) -> Result<Option<Form>, RowError> {
    // Only the letters of a name count, so `Hold at` is `hold_at`.
    let letters = |name: &str| {
        name.replace(|c: char| !c.is_alphanumeric(), "")
            .to_lowercase()
    };
    let mut names: Vec<String> = row.iter().map(letters).collect();
    // numpy starts its heading with "# ".
    if delimiter == b' ' && row.get(0) == Some("#") {
        names.remove(0);
    }
    if has_unnamed_first_column(names.len(), delimiter, below) {
        names.insert(0, String::new());
    }

    let found = COLUMNS.map(|column| {
        Vec::from_iter((0..names.len()).filter(|&place| names[place] == letters(column)))
    });
    let lacking: Vec<usize> = (0..COLUMNS.len())
        .filter(|&column| found[column].is_empty())
        .collect();
    match (
        &lacking[..],
        found.iter().position(|places| places.len() > 1),
    ) {
        ([], None) => Ok(Some(Form::Columns {
            places: found.map(|places| places[0]),
            width: names.len(),
        })),
        ([], Some(twice)) => Err(RowError::ColumnTwice(COLUMNS[twice])),
        ([column], _) => Err(RowError::NoColumn(COLUMNS[*column])),
        // pandas names the columns in the corner, and the rows in a line of their own.
        _ => match below.trim_start().split(['\n', '\r']).next() {
            Some(name) if COLUMNS.contains(&name) => grid(row, name),
            _ => grid(row, names.first().map_or("", String::as_str)),
        },
    }
}

/// R and pandas number the rows, in a column that has no heading. With commas, only R's
/// quotes tell that from a decimal comma.
fn has_unnamed_first_column(named: usize, delimiter: u8, below: &str) -> bool {
    let below = below.trim_start();
    let Some(Ok(first)) = reader(below, delimiter).into_records().next() else {
        return false;
    };
    let is_longer = first.len() == named + 1 && !is_blank(&first[named]);
    let is_numbered = delimiter != b',' && first[0].parse::<f64>().is_ok();
    is_longer && (is_numbered || below.starts_with('"'))
}

/// A grid's heading is a corner, and then scores.
fn grid(row: &StringRecord, corner: &str) -> Result<Option<Form>, RowError> {
    let mut cells: Vec<&str> = row.iter().map(str::trim).collect();
    // A spreadsheet may add empty columns.
    while cells.last() == Some(&"") {
        cells.pop();
    }
    let columns: Vec<u32> = cells.iter().filter_map(|cell| whole_number(cell)).collect();
    let odd_one = cells
        .iter()
        .skip(1)
        .find(|cell| whole_number(cell).is_none());
    let is_named = COLUMNS[..2].contains(&corner);
    let is_like_a_grid = columns.len() > COLUMNS.len();
    let counts_from_zero = is_like_a_grid && columns.starts_with(&[0, 1, 2]);

    match odd_one {
        None if is_named && !columns.is_empty() => Ok(Some(Form::Grid {
            rows_are_opponents: corner == COLUMNS[1],
            columns,
        })),
        Some(cell) if is_named && is_like_a_grid => Err(RowError::GridHeading(cell.to_string())),
        None if counts_from_zero && columns.len() == cells.len() => Err(RowError::NoCorner),
        None if counts_from_zero => Err(RowError::Corner(cells[0].to_string())),
        _ => Ok(None),
    }
}

/// R puts an X before a name that is a number.
fn whole_number(cell: &str) -> Option<u32> {
    let number: f64 = text::fold(cell).trim_start_matches('x').parse().ok()?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u32)
}
