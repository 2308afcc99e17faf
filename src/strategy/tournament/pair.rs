//! The chance that one strategy beats another.

use super::strategies::Strategy;
use super::turn::either_holds;

/// The chance that `ours` wins, when each starts half of the games.
pub fn chance(ours: Strategy, theirs: Strategy) -> f64 {
    chance_by_head_start(ours, theirs)[0]
}

/// The same for each score that `ours` can start with, against 0.
///
/// A hold raises a score, so going from the highest scores down, what follows a hold is known.
/// What follows a pig is the other player's turn at the same scores, so those two are solved together.
pub fn chance_by_head_start(ours: Strategy, theirs: Strategy) -> Vec<f64> {
    let target = ours.target;
    // At the start of their turn: their chance, by their score and then ours.
    let mut they_win = vec![0.0; target * target];
    // At the start of our turn: our chance by their score, for the score of ours that the loop is at.
    let mut we_win = vec![0.0; target];
    let mut chances = vec![0.0; target];

    for own in (0..target).rev() {
        for other in (0..target).rev() {
            let (our_turn, their_turn) = (ours.turn(own, other), theirs.turn(other, own));
            let replies = &mut they_win[other * target..][own..target];
            // The two ways for us to win that start with a hold at these scores.
            let we_hold_to_win = our_turn.held - our_turn.worth_of_holds(replies);
            let they_hold_to_lose = their_turn.worth_of_holds(&we_win[other..]);

            let in_one_round = we_hold_to_win + (1.0 - our_turn.held) * they_hold_to_lose;
            we_win[other] = in_one_round / either_holds(our_turn, their_turn);
            replies[0] = 1.0 - they_hold_to_lose - (1.0 - their_turn.held) * we_win[other];
        }
        chances[own] = ((we_win[0] + 1.0 - they_win[own]) / 2.0).clamp(0.0, 1.0);
    }
    chances
}
