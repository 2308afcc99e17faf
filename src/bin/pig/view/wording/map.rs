//! What is said about the strategy map.

use pig_dice::{Holds, NoExactOdds, Solver};

use crate::text;

/// What best play does in a turn that starts with these scores: in full, and for a narrow window.
pub fn advice(holds: Holds, score: u32, opponent: u32, target: u32) -> [String; 2] {
    let at = holds.at;
    let advice = match holds.rolls_again_at {
        _ if score + at >= target => format!("roll for the win, at {at}"),
        Some(again) => format!("hold at {at}, but roll again at {again}"),
        None => format!("hold at {at}"),
    };
    [
        format!("At {score} against {opponent}: {advice}."),
        format!("{score} v {opponent}: {}.", advice.replace("but ", "")),
    ]
}

pub fn no_map(reason: NoExactOdds) -> String {
    match reason {
        NoExactOdds::NotTwoPlayers | NoExactOdds::EvenTurns => {
            "The map is for two players without even turns.".to_string()
        }
        reason => format!("There is no strategy map here. {}", text::sentence(reason)),
    }
}

pub const ALL_FOR_THE_WIN: &str = "Always roll for the win. Best play never holds sooner.";

/// Whether a map would have nothing in it, as in a short game.
pub fn is_all_for_the_win(solver: &Solver, target: u32) -> bool {
    let is_for_the_win = |score, opponent| {
        solver
            .holds(score, opponent)
            .is_none_or(|holds| score + holds.at >= target)
    };
    (0..target).all(|score| (0..target).all(|opponent| is_for_the_win(score, opponent)))
}
