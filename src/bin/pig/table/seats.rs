//! Who sits at the table: how many, whether person or bot, and under what name.

use std::ops::RangeInclusive;

use pig_dice::Bot;

use crate::table::names;
use crate::text;

const SEATS: RangeInclusive<usize> = 2..=99;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Seat {
    pub name: String,
    pub bot: Option<Bot>,
}

impl Seat {
    pub fn person(name: &str) -> Seat {
        Seat {
            name: name.to_string(),
            bot: None,
        }
    }

    pub fn bot(bot: Bot) -> Seat {
        Seat {
            name: String::new(),
            bot: Some(bot),
        }
    }
}

/// Checks each name and fills in the blank ones, or says which seat is at fault and why.
pub fn name_seats(seats: &mut [Seat]) -> Result<(), (usize, String)> {
    let mut taken = Vec::new();
    for (index, seat) in seats.iter_mut().enumerate() {
        seat.name = names::check(&seat.name).map_err(|message| (index, message))?;
        if seat.name.is_empty() && seat.bot.is_none() {
            seat.name = names::stand_in(index);
        }
        let identity = names::identity(&seat.name);
        if !identity.is_empty() && taken.contains(&identity) {
            return Err((
                index,
                format!("Two players are called {}: names must differ.", seat.name),
            ));
        }
        taken.push(identity);
    }
    // Bots are named last, so that people get the names that they ask for.
    for seat in seats.iter_mut().filter(|seat| seat.name.is_empty()) {
        let kind = seat
            .bot
            .map(|bot| text::capitalise(&format!("{bot} bot")))
            .unwrap_or_default();
        let mut candidates = (1..).map(|n| {
            if n == 1 {
                kind.clone()
            } else {
                format!("{kind} {n}")
            }
        });
        seat.name = candidates
            .find(|name| !taken.contains(&names::identity(name)))
            .unwrap_or(kind);
        taken.push(names::identity(&seat.name));
    }
    Ok(())
}

pub fn check_seats(count: usize) -> Result<(), String> {
    let (least, most) = SEATS.into_inner();
    let refusal = || format!("A game has {least} to {most} seats, not {count}.");
    SEATS.contains(&count).then_some(()).ok_or_else(refusal)
}

pub fn parse_bot(typed: &str) -> Result<Bot, String> {
    typed.parse::<Bot>().map_err(text::sentence)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seat_gets_a_name_of_its_own() {
        let easy = Seat::bot(Bot::Easy);
        let mut seats = [
            easy.clone(),
            Seat::person(" "),
            Seat::person("easy BOT"),
            easy,
        ];
        assert_eq!(name_seats(&mut seats), Ok(()));
        assert_eq!(
            seats.map(|seat| seat.name),
            ["Easy bot 2", "Player 2", "easy BOT", "Easy bot 3"]
        );
    }
}
