//! What is said about the strategy map.

use pig_dice::{Holds, NoExactOdds};

use crate::text;

/// What best play does in a turn that starts with these scores.
pub fn advice(holds: Holds, score: u32, opponent: u32, target: u32) -> String {
    let at = holds.at;
    let advice = match holds.rolls_again_at {
        _ if score + at >= target => format!("roll for the win, at {at}"),
        Some(again) => format!("hold at {at}, but roll again at {again}"),
        None => format!("hold at {at}"),
    };
    format!("At {score} against {opponent}: {advice}.")
}

pub fn no_map(reason: NoExactOdds) -> String {
    match reason {
        NoExactOdds::NotTwoPlayers | NoExactOdds::EvenTurns => {
            "The map is for two players without even turns.".to_string()
        }
        reason => format!("There is no strategy map here. {}", text::sentence(reason)),
    }
}
