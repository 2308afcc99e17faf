//! What is said about head starts that were worked out.

use pig_dice::Bot;

use super::who_starts_ahead;
use crate::play::{Computer, Settings};
use crate::stats::Fit;
use crate::text;

/// What was chosen and why, in wordings from long to short. `known` has names and how each
/// plays, and `unknown` the people who have no games.
pub fn explanation(
    settings: &Settings,
    known: &[(String, String)],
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

    let why = text::list(&Vec::from_iter(
        known.iter().map(|(name, way)| format!("{name} {way}")),
    ));
    let Some(who) = who_starts_ahead(settings) else {
        let rest = if unknown.is_empty() {
            String::new()
        } else {
            format!(", and {no_games} yet")
        };
        return vec![
            format!("Nobody needs a head start, since no player is clearly better{rest}."),
            "No head start: you seem well matched.".to_string(),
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
    if let ([(name, points)], [_, _]) = (settings.all_head_starts().given(), known)
        && let Some((_, way)) = known.iter().find(|(known, _)| known == name)
    {
        wordings.push(format!(
            "{name} {}, so starts with {points}.",
            way.replace("about ", "")
        ));
    }
    wordings.push(format!("{who}, going by past games."));
    wordings
}

pub fn way_of_person(fit: &Fit) -> String {
    let style = fit.style;
    let habits = [
        (style.wavering > 0.1, "varies a lot"),
        (style.when_behind > 0.0, "is bolder when behind"),
        (style.when_behind < 0.0, "is bolder when ahead"),
        (style.when_early > 0.0, "is bolder early on"),
        (style.when_early < 0.0, "is bolder later on"),
        (style.own_race + style.rival_race > 0, "races at the end"),
    ];
    let habits = habits
        .iter()
        .filter(|habit| habit.0)
        .map(|habit| habit.1.to_string());
    let habits = Vec::from_iter(habits);
    let way = if fit.lowest_hold.is_none() {
        "has held only to win".to_string()
    } else if style.is_best_play {
        "plays much like the perfect bot".to_string()
    } else {
        format!("holds at about {}", style.hold_at)
    };
    if habits.is_empty() {
        way
    } else {
        format!("{way} (but {})", text::list(&habits))
    }
}

pub fn way_of_bot(computer: &Computer) -> String {
    let Computer::Bot(bot) = computer else {
        return "plays as its file says".to_string();
    };
    match bot {
        Bot::HoldAt(total) => format!("holds at {total}"),
        Bot::Easy => "holds early".to_string(),
        Bot::Medium => "plays for points".to_string(),
        Bot::Hard => "plays well".to_string(),
        _ => "makes no mistakes".to_string(),
    }
}
