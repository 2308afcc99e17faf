//! The chance that one strategy beats another.

use super::strategies::Plan;
use super::turn::either_changes_score;
use crate::strategy::odds::ROUNDING;

/// Chances at the start of a turn.
struct Chances {
    /// On their turn: theirs, by their score and then ours.
    they_win: Vec<f64>,
    /// On our turn, when they have 0: ours, by our score.
    we_win_against_0: Vec<f64>,
}

/// The chance that `ours` wins, when each starts half of the games.
pub fn chance(ours: Plan, theirs: Plan) -> f64 {
    chance_by_head_start(ours, theirs)[0]
}

/// The same for each score that `ours` can start with, against 0.
pub fn chance_by_head_start(ours: Plan, theirs: Plan) -> Vec<f64> {
    let target = ours.target;
    let mut chances = Chances {
        they_win: vec![0.0; target * target],
        we_win_against_0: vec![0.0; target],
    };
    // A wipeout leads back to 0, whose chances are known only from the sweep before.
    let has_wipeouts = ours.turn(0, 0).wiped_out > 0.0;
    while sweep(ours, theirs, &mut chances) > ROUNDING && has_wipeouts {}

    let mean =
        |own: usize| f64::midpoint(chances.we_win_against_0[own], 1.0 - chances.they_win[own]);
    (0..target).map(|own| mean(own).clamp(0.0, 1.0)).collect()
}

/// A hold raises a score, so going from the highest scores down, what follows a hold is known.
/// What follows a pig is the other player's turn at the same scores, so those two are solved together.
/// Returns how far the chances against 0 have moved.
fn sweep(ours: Plan, theirs: Plan, chances: &mut Chances) -> f64 {
    let (target, mut moved) = (ours.target, 0.0_f64);
    // Our chance on our turn by their score, for the score of ours that the loop is at.
    let mut we_win = vec![0.0; target];

    for own in (0..target).rev() {
        let against_0 = chances.we_win_against_0[own];
        for other in (0..target).rev() {
            let (our_turn, their_turn) = (ours.turn(own, other), theirs.turn(other, own));
            let replies = &mut chances.they_win[other * target..][..target];

            // Our chance to win by way of each turn's changing the scores.
            let by_ours = our_turn.changes_score()
                - our_turn.worth_of_holds(&replies[own..])
                - our_turn.wiped_out * replies[0];
            let by_theirs =
                their_turn.worth_of_holds(&we_win[other..]) + their_turn.wiped_out * against_0;

            let in_one_round = by_ours + (1.0 - our_turn.changes_score()) * by_theirs;
            we_win[other] = in_one_round / either_changes_score(our_turn, their_turn);
            replies[own] = 1.0 - by_theirs - (1.0 - their_turn.changes_score()) * we_win[other];
        }
        moved = moved.max((we_win[0] - against_0).abs());
        chances.we_win_against_0[own] = we_win[0];
    }
    moved
}
