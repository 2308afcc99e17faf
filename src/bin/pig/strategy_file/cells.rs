//! One cell of a strategy file: a score, a range of them, or where to hold.

use std::cell::OnceCell;
use std::ops::{Range, RangeInclusive};

use super::RowError;
use crate::text;

/// A spreadsheet keeps a date as a count of days. These are the years that a range can turn into.
const DAYS: Range<u32> = 10_000..60_000;

/// How the names of months begin, in some languages.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec \
    mär mrz mai okt dez fév avr jui aoû déc ene abr ago dic gen mag giu lug set ott fev out 月 월";

/// What a cell in the column `score` or `opponent` covers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scores {
    One(u32),
    /// Both ends are in it.
    Between(u32, u32),
}

/// What is needed to tell the numbers of one file.
pub struct Cells<'a> {
    pub text: &'a str,
    pub delimiter: u8,
    /// Whether it has a 0 written as `0.000` or `0,000`, which shows that no such ending is thousands.
    pub has_decimal_zero: OnceCell<bool>,
}

impl Scores {
    pub fn below(self, target: usize) -> Range<usize> {
        let (first, last) = match self {
            Scores::One(score) => (score, score),
            Scores::Between(first, last) => (first, last),
        };
        first as usize..(last as usize).saturating_add(1).min(target)
    }
}

impl Cells<'_> {
    pub fn scores(&self, column: &'static str, cell: &str) -> Result<Scores, RowError> {
        let scores = match self.number(column, cell)? {
            // `as` makes a number that is too large into the largest, which plays the same.
            Some(number) => (number.fract() == 0.0).then_some(Scores::One(number as u32)),
            None => range(cell),
        };
        let is_days = matches!(scores, Some(Scores::One(days)) if DAYS.contains(&days));
        match scores {
            Some(scores) if !is_days => Ok(scores),
            _ if is_days || is_date(cell) => Err(RowError::Date {
                column,
                cell: cell.to_string(),
            }),
            _ => Err(RowError::Score {
                column,
                cell: cell.to_string(),
            }),
        }
    }

    /// A turn total is whole, so 24.75 holds from 25.
    pub fn hold_at(&self, cell: &str) -> Result<u32, RowError> {
        match self.number("hold_at", cell)? {
            Some(number) => Ok((number.ceil() as u32).max(1)),
            None if text::fold(cell) == "win" => Ok(u32::MAX),
            None => Err(RowError::HoldAt(cell.to_string())),
        }
    }

    /// A number from 0. pandas writes 21 as `21.0`, and a spreadsheet may as `21,00`.
    fn number(&self, column: &'static str, cell: &str) -> Result<Option<f64>, RowError> {
        if let Ok(number) = cell.parse::<u32>() {
            return Ok(Some(number.into()));
        }
        // Where commas part the cells, a point is always a decimal point.
        let may_be_thousands =
            cell.ends_with(",000") || (cell.ends_with(".000") && self.delimiter != b',');
        if may_be_thousands && !self.has_decimal_zero() {
            let cell = cell.to_string();
            return Err(RowError::Thousands { column, cell });
        }
        Ok(text::fold(cell)
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|&number| number >= 0.0))
    }

    fn has_decimal_zero(&self) -> bool {
        *self.has_decimal_zero.get_or_init(|| {
            let mut cells = self.text.split([self.delimiter.into(), '\n', '\r', '"']);
            cells.any(|cell| matches!(cell.trim(), "0.000" | "0,000"))
        })
    }
}

/// Reads `*`, `71+` or `0-70`.
fn range(cell: &str) -> Option<Scores> {
    let cell = text::fold(cell);
    let end = |digits: &str| digits.trim().parse::<u32>().ok();
    let (first, last) = match (cell.strip_suffix('+'), cell.split_once('-')) {
        _ if cell == "*" => (0, u32::MAX),
        (Some(first), _) => (end(first)?, u32::MAX),
        (_, Some((first, last))) => (end(first)?, end(last)?),
        _ => return None,
    };
    (first <= last).then_some(Scores::Between(first, last))
}

/// Such as `10-Jan`, `1/10` or `2026-01-10`.
fn is_date(cell: &str) -> bool {
    let cell = text::fold(cell);
    let numbers = cell.split(|c: char| !c.is_ascii_digit());
    let numbers = numbers.filter(|digits| !digits.is_empty()).count();
    let has_month = MONTHS.split(' ').any(|month| cell.contains(month));
    numbers >= 3 || (numbers > 0 && (has_month || cell.contains('/')))
}

pub fn is_range(cell: &str) -> bool {
    range(cell).is_some()
}

/// In a form that [`is_range`].
pub fn write_range(scores: &RangeInclusive<u32>, target: u32) -> String {
    match (*scores.start(), scores.end() + 1 >= target) {
        (0, true) => "*".to_string(),
        (first, true) => format!("{first}+"),
        (first, false) => format!("{first}-{}", scores.end()),
    }
}

pub fn write_hold_at(hold_at: u32, target: u32) -> String {
    if hold_at >= target {
        "win".to_string()
    } else {
        hold_at.to_string()
    }
}
