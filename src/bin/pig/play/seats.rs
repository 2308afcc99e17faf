//! Who sits at the table: how many, whether person or bot, and under what name.

use pig_dice::{Bot, UnknownBot};

use super::names::NameError;
use super::numbers::{MAX_SEATS, MIN_SEATS};
use super::{Computer, SettingsError, names};
use crate::text;

/// A place in the order of play, and the person or bot who has it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Seat {
    pub name: String,
    pub bot: Option<Computer>,
    /// The points that they start each game with.
    pub head_start: u32,
}

impl Seat {
    pub fn person(name: &str) -> Seat {
        Seat {
            name: name.to_string(),
            ..Seat::default()
        }
    }

    pub fn bot(bot: Bot) -> Seat {
        Seat::computer(Computer::Bot(bot))
    }

    pub fn computer(computer: Computer) -> Seat {
        Seat {
            bot: Some(computer),
            ..Seat::default()
        }
    }
}

pub fn check_seat_count(count: usize) -> Result<(), SettingsError> {
    if (MIN_SEATS..=MAX_SEATS).contains(&count) {
        Ok(())
    } else {
        Err(SettingsError::SeatCount(count))
    }
}

/// The seats with each name checked, and the blank ones filled in.
pub fn name_seats(seats: &[Seat]) -> Result<Vec<Seat>, SettingsError> {
    let mut seats = seats.to_vec();
    let mut taken = Vec::new();
    for (index, seat) in seats.iter_mut().enumerate() {
        seat.name = names::check(&seat.name).map_err(|error| SettingsError::Name(index, error))?;
        if seat.name.is_empty() && seat.bot.is_none() {
            seat.name = names::default_name(index);
        }
        let identity = names::identity(&seat.name);
        if !identity.is_empty() && taken.contains(&identity) {
            return Err(SettingsError::SameName(index, seat.name.clone()));
        }
        taken.push(identity);
    }
    // Bots are named last, so that people get the names that they ask for.
    for seat in &mut seats {
        if let Some(bot) = &seat.bot
            && seat.name.is_empty()
        {
            seat.name = free_name(bot, &taken);
            taken.push(names::identity(&seat.name));
        }
    }
    Ok(seats)
}

/// Like [`name_seats`], for seats that are being typed in now. Names that are already stored are not
/// held to these rules, so that their games still open.
pub fn name_new_seats(seats: &[Seat]) -> Result<Vec<Seat>, SettingsError> {
    let named = name_seats(seats)?;
    for (index, seat) in named.iter().enumerate() {
        check_new_name(index, &seat.name, &named[..index])?;
    }
    Ok(named)
}

/// Whether the seat with this index can have a name that is new, beside the `others`.
fn check_new_name(index: usize, name: &str, others: &[Seat]) -> Result<(), SettingsError> {
    let appearance = names::appearance(name);
    if text::has_too_many_marks(name) {
        Err(SettingsError::Name(index, NameError::TooManyMarks))
    } else if appearance.is_empty() {
        Err(SettingsError::Name(index, NameError::Invisible))
    } else if others
        .iter()
        .any(|other| names::appearance(&other.name) == appearance)
    {
        Err(SettingsError::SameName(index, name.to_string()))
    } else {
        Ok(())
    }
}

/// "Easy bot", or if that is taken "Easy bot 2", and so on.
fn free_name(bot: &Computer, taken: &[String]) -> String {
    let kind = bot.seat_name();
    let mut name = kind.clone();
    let mut number = 1;
    while taken.contains(&names::identity(&name)) {
        number += 1;
        name = format!("{kind} {number}");
    }
    name
}

/// A bot's kind as people type it. With none, it is the usual one.
pub fn parse_bot(typed: &str) -> Result<Bot, UnknownBot> {
    if typed.is_empty() {
        Ok(Bot::Medium)
    } else {
        text::fold(typed).parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_seen_does_not_tell_new_names_apart() {
        let alike = [
            "Ann\u{200d} Lee",
            "A\u{200c}nn Lee",
            "Ann\u{fe0f} Lee",
            "Ann\u{a0}Lee",
            "Ann  Lee",
            "Ann Lee\u{3164}",
            "Ann Lee\u{ffff}",
            "Ann Lee\u{fdd0}",
            "Ann Lee\u{10fffe}",
            "Ann Lee\u{2065}",
            "Ann Lee\u{fff0}",
            "Ann Lee\u{e0080}",
            "Ann Lee\u{e0fff}",
            "Ann Lee\u{378}",
            "Ann Lee\u{fffc}",
            "Ann Lee\u{1d159}",
        ];
        for name in alike {
            let seats = ["Ann Lee", name].map(Seat::person);
            assert!(
                matches!(name_new_seats(&seats), Err(SettingsError::SameName(1, _))),
                "{name:?}"
            );
            assert!(name_seats(&seats).is_ok(), "a stored game still opens");
        }
    }

    #[test]
    fn a_new_name_has_up_to_ten_marks_on_a_letter() {
        let marked = |mark: &str, count| [Seat::person(&format!("Zoe{}", mark.repeat(count)))];
        assert!(name_new_seats(&marked("\u{301}", 10)).is_ok());
        assert!(name_new_seats(&marked("\u{301}", 11)).is_err());
        assert!(name_new_seats(&marked("\u{301}\u{200c}", 11)).is_err());
        assert!(name_seats(&marked("\u{301}", 300)).is_ok());
    }

    #[test]
    fn every_seat_gets_a_name_of_its_own() {
        let easy = Seat::bot(Bot::Easy);
        let seats = [
            easy.clone(),
            Seat::person(" "),
            Seat::person("easy BOT"),
            easy,
        ];
        let named = name_seats(&seats).unwrap();
        let names: Vec<_> = named.iter().map(|seat| &seat.name).collect();
        assert_eq!(names, ["Easy bot 2", "Player 2", "easy BOT", "Easy bot 3"]);
    }
}
