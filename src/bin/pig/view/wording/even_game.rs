//! What is said about head starts that were worked out.

use pig_dice::Bot;

use super::who_starts_ahead;
use crate::play::{HeadStarts, Seat};
use crate::text;

/// What was chosen and why, in wordings from long to short. `known` has how each player is taken to
/// play, and `unknown` the people who have no games.
pub fn explanation(
    head_starts: &HeadStarts,
    known: &[(Seat, Bot)],
    unknown: &[String],
    is_exact: bool,
) -> Vec<String> {
    let have = if unknown.len() == 1 { "has" } else { "have" };
    let no_games = format!("{} {have} no games", text::list(unknown));
    if known.len() < 2 {
        return vec![
            format!("Nobody gets a head start, since {no_games} with these dice yet."),
            format!("No head start: {no_games} yet."),
            "No head start: too few games yet.".to_string(),
        ];
    }

    let why = text::list(&Vec::from_iter(known.iter().map(way_of_playing)));
    let Some(who) = who_starts_ahead(head_starts) else {
        let rest = if unknown.is_empty() {
            String::new()
        } else {
            format!(", and {no_games} yet")
        };
        return vec![
            format!("Nobody needs a head start, since {why}{rest}."),
            "No head start: you play equally well.".to_string(),
        ];
    };
    let aim = if is_exact {
        "for an even game"
    } else {
        "as an estimate of an even game"
    };
    let rest = if unknown.is_empty() {
        String::new()
    } else {
        format!("; {no_games} yet, and so no head start")
    };
    let mut wordings = vec![
        format!("{who} {aim}, since {why}{rest}."),
        format!("{who}, since {why}."),
    ];
    if let ([(name, points)], [_, _]) = (head_starts.given(), known)
        && let Some((_, Bot::HoldAt(total))) = known.iter().find(|(seat, _)| seat.name == *name)
    {
        wordings.push(format!("{name} holds at {total}, so starts with {points}."));
    }
    wordings
}

fn way_of_playing((seat, bot): &(Seat, Bot)) -> String {
    let way = match bot {
        Bot::HoldAt(total) if seat.bot.is_none() => format!("holds at about {total}"),
        Bot::HoldAt(total) => format!("holds at {total}"),
        Bot::Easy => "holds early".to_string(),
        Bot::Medium => "plays for points".to_string(),
        Bot::Hard => "plays well".to_string(),
        _ => "makes no mistakes".to_string(),
    };
    format!("{} {way}", seat.name)
}
