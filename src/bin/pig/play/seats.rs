//! Who sits at the table: how many, whether person or bot, and under what name.

use pig_dice::Bot;

use super::numbers::{MAX_SEATS, MIN_SEATS};
use super::{SettingsError, names};
use crate::text;

/// A place in the order of play, and the person or bot who has it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Seat {
    pub name: String,
    pub bot: Option<Bot>,
}

impl Seat {
    pub fn person(name: &str) -> Seat {
        Seat {
            name: name.to_string(),
            ..Seat::default()
        }
    }

    pub fn bot(bot: Bot) -> Seat {
        Seat {
            bot: Some(bot),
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
        if let Some(bot) = seat.bot
            && seat.name.is_empty()
        {
            seat.name = free_name(bot, &taken);
            taken.push(names::identity(&seat.name));
        }
    }
    Ok(seats)
}

/// "Easy bot", or if that is taken "Easy bot 2", and so on.
fn free_name(bot: Bot, taken: &[String]) -> String {
    let kind = text::capitalise(&format!("{bot} bot"));
    let mut name = kind.clone();
    let mut number = 1;
    while taken.contains(&names::identity(&name)) {
        number += 1;
        name = format!("{kind} {number}");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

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
