//! The numbers that users type, and their limits.

use crate::text;

/// The values that one kind of number may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limit {
    /// What the number is, as the start of a sentence.
    pub name: &'static str,
    pub least: u32,
    pub most: u32,
}

pub const MIN_SEATS: usize = 2;
pub const MAX_SEATS: usize = 99;

pub const SEATS: Limit = Limit::new("The number of seats", MIN_SEATS as u32, MAX_SEATS as u32);
pub const TARGET: Limit = Limit::new("The target", 1, 1000);
pub const FACES: Limit = Limit::new("The number of faces", 2, 100);
pub const WINS: Limit = Limit::new("The number of wins", 1, 99);

/// Why a number is refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("{} must be a whole number from {} to {}.", .0.name, .0.least, .0.most)]
    Outside(Limit),
    #[error("The seed must be a whole number that fits 64 bits.")]
    Seed,
}

impl Limit {
    pub const fn new(name: &'static str, least: u32, most: u32) -> Limit {
        Limit { name, least, most }
    }

    pub fn check(self, number: u32) -> Result<u32, NumberError> {
        if number < self.least || number > self.most {
            return Err(NumberError::Outside(self));
        }
        Ok(number)
    }

    pub fn parse_or(self, typed: &str, if_blank: u32) -> Result<u32, NumberError> {
        if typed.trim().is_empty() {
            Ok(if_blank)
        } else {
            self.parse(typed)
        }
    }

    pub fn parse(self, typed: &str) -> Result<u32, NumberError> {
        match digits(typed).parse() {
            Ok(number) => self.check(number),
            Err(_) => Err(NumberError::Outside(self)),
        }
    }
}

pub fn parse_seed(typed: &str) -> Result<i64, NumberError> {
    digits(typed).parse().map_err(|_| NumberError::Seed)
}

/// A number without the spaces around it, or the commas of "1,000".
fn digits(typed: &str) -> String {
    let typed = text::fold(typed.trim());
    let in_thousands = typed.split(',').skip(1).all(|group| group.len() == 3);
    if in_thousands {
        typed.replace(',', "")
    } else {
        typed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        for (typed, number) in [(" 50 ", 50), ("1,000", 1000), ("+7", 7), ("５０", 50)] {
            assert_eq!(TARGET.parse(typed), Ok(number));
        }
        for typed in ["", "0", "1001", "1,5", "2.5", "ten"] {
            assert!(TARGET.parse(typed).is_err(), "{typed}");
        }
    }
}
