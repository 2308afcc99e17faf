//! What is said about the strategy map.

use pig_dice::{Holds, NoExactOdds, SimpleRule};

use crate::text;

/// The rule to remember, which stands above the map.
pub fn heading(rule: SimpleRule, is_one_color: bool) -> String {
    if is_one_color {
        "Always roll for the win. That is why this map is all one colour.".to_string()
    } else {
        super::habits::rule(rule)
    }
}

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
