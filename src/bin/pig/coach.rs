//! The coach's words. It says only what is exact.

use pig_dice::{Odds, PigGame, Risk};

use crate::text::{count, percent};
use crate::words;

/// The chance to win after each move, and which move is better.
pub fn chances(odds: Odds, turn_total: u32) -> [String; 2] {
    let roll = percent(odds.roll);
    if turn_total == 0 {
        return [format!("Chance to win: {roll}."), "Best: roll, to start the turn.".to_string()];
    }
    let chances = format!("To win: roll {roll}, hold {}.", percent(odds.hold));
    let close = if (odds.roll - odds.hold).abs() < 0.002 { ", by a hair" } else { "" };
    let best = words::action(odds.best);
    [chances, format!("Best: {best}{close}.")]
}

/// The same in 40 columns.
pub fn in_one_line(odds: Odds, turn_total: u32) -> String {
    let (roll, best) = (percent(odds.roll), words::action(odds.best));
    let hold =
        if turn_total > 0 { format!(", hold {}", percent(odds.hold)) } else { String::new() };
    format!("Win: roll {roll}{hold}. So {best}.")
}

/// What a roll puts at stake, and what it brings on average.
pub fn stakes(game: &PigGame) -> [String; 2] {
    let risk = Risk::of(game.rules());
    let (score, turn_total) = (game.current_player().score(), game.turn_total());
    let mut danger =
        format!("A pig ({}) loses {}", percent(risk.pig()), count(turn_total.into(), "point"));
    if risk.wipeout() > 0.0 {
        danger += &format!(", two 1s ({}) all {}", percent(risk.wipeout()), game.score_if_held());
    }
    let gain = risk.expected_gain(score, turn_total);
    let verb = if gain < 0.0 { "loses" } else { "gains" };
    [danger + ".", format!("A roll {verb} {:.1} on average.", gain.abs())]
}
