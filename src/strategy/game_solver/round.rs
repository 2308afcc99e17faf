//! One set of scores. If everybody throws a pig the same position comes round again, so the turns of
//! all `N` players are solved together.
//!
//! Say that player n's turn ends in a pig with chance `pn`, and that its holds add `Hn` to everybody's chances.
//! For three, those are `(H1 + p1 H2 + p1 p2 H3) / (1 - p1 p2 p3)` at the start of the first player's turn. Each
//! player then picks their best turn given that, until nobody changes. A turn is worked out again only if the
//! chances have moved by more than its closest decision. Where the best replies go round in a circle, 12 steps
//! are tried, and the moves are kept from which anybody could gain least by changing.

use std::array;

use super::turn::{Prospect, Worth};
use crate::strategy::odds::ROUNDING;

/// Best replies settle in two or three steps, unless they go round in a circle.
const MAX_STEPS: usize = 12;

/// How each of `N` seats plays at one set of scores.
#[derive(Clone, Copy)]
pub struct Round<const N: usize> {
    /// What a pig in each seat's turn is worth.
    pub after_pig: [Worth; N],
    /// If best replies go round in a circle: the chance after a pig that each seat plays for.
    pub circle: Option<[f64; N]>,
}

/// `play` gets a seat and the chance that a pig would leave it. It returns the prospect of that
/// seat's best turn, and its closest call.
pub fn solve<const N: usize>(
    mut guesses: [f64; N],
    mut play: impl FnMut(usize, f64) -> (Prospect, f64),
) -> Round<N> {
    let mut turns: [(Prospect, f64); N] = array::from_fn(|seat| play(seat, guesses[seat]));
    let mut best = Round {
        after_pig: [Worth::default(); N],
        circle: None,
    };
    let mut least_regret = f64::INFINITY;

    for _ in 0..MAX_STEPS {
        let after_pig = after_pigs(turns.map(|(prospect, _)| prospect));
        let circle = Some(guesses);

        // The regret is the most that anybody would gain by playing their turn differently.
        let mut regret: f64 = 0.0;
        for seat in 0..N {
            let (prospect, closest_call) = turns[seat];
            let chance = after_pig[seat].own;
            if (chance - guesses[seat]).abs() >= closest_call {
                guesses[seat] = chance;
                turns[seat] = play(seat, chance);
                regret = regret.max(turns[seat].0.chance(chance) - prospect.chance(chance));
            }
        }

        if regret <= ROUNDING {
            return Round {
                after_pig,
                circle: None,
            };
        }
        if regret < least_regret {
            least_regret = regret;
            best = Round { after_pig, circle };
        }
    }
    best
}

/// What each seat's pig is worth, if everybody plays the same turn every time that it comes round.
fn after_pigs<const N: usize>(turns: [Prospect; N]) -> [Worth; N] {
    // Everybody's chances, from the start of seat 0's turn. Sooner or later somebody holds.
    let mut chances = [0.0; N];
    for seat in (0..N).rev() {
        chances = before_turn(seat, turns[seat], chances);
    }
    let all_pigs: f64 = turns.iter().map(|turn| turn.pig).product();
    let somebody_holds = (1.0 - all_pigs).max(f64::EPSILON);
    chances = chances.map(|chance| (chance / somebody_holds).clamp(0.0, 1.0));

    let mut worths = [Worth::default(); N];
    for seat in (0..N).rev() {
        worths[seat] = Worth {
            own: chances[seat],
            next: chances[(seat + 1) % N],
        };
        chances = before_turn(seat, turns[seat], chances);
    }
    worths
}

/// Everybody's chances at the start of a seat's turn, from their chances after its pig.
fn before_turn<const N: usize>(seat: usize, turn: Prospect, after_pig: [f64; N]) -> [f64; N] {
    let Worth { own, next } = turn.holds;
    let from_holds = [own, next, 1.0 - turn.pig - own - next];
    array::from_fn(|other| from_holds[(other + N - seat) % N] + turn.pig * after_pig[other])
}
