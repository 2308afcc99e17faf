//! Filling in the table, from the end of the game back to its start.
//!
//! A hold leads to a higher sum of scores, so the highest sums are solved first. A pair of scores then has
//! two unknowns: the mover's chance `x`, and the other's `y` after a pig. While the best moves stay the same,
//! `x` is a straight line in `y`, whose slope is minus the chance that the turn ends in a pig. Each step goes to
//! where the two lines cross, until both agree to 1e-13. From a guess made of its neighbours no pair takes more
//! than five steps, with any one die or Big Pig up to target 1,000.

use super::table::Table;
use super::turn::{LANES, Turns};
use crate::strategy::throws::Throws;

/// A chance has settled when a step moves it by less than this.
const SETTLED: f64 = 1e-13;

/// A pair settles in two or three steps. The limit makes sure that the loop ends whatever happens.
const MAX_STEPS: usize = 100;

pub fn solve(target: usize, throws: &Throws, progress: &mut dyn FnMut(f64)) -> Table {
    let mut table = Table::new(target);
    let mut turns = Turns::new(target, throws);
    let scores_can_fall = throws.wipeout > 0.0;

    // A hold raises the sum of the scores, so solve the highest sums first.
    let (mut work, all_work) = (0, target * target * (target + 1) / 2);
    for sum in (0..2 * target - 1).rev() {
        let pairs = table.pairs(sum);
        work += pairs
            .iter()
            .map(|&(score, _)| target - score)
            .sum::<usize>();
        guess(&mut table, &pairs);
        settle(&mut table, pairs, &mut turns);
        if !scores_can_fall {
            progress(work as f64 / all_work as f64);
        }
    }

    // A wipeout leads back to a low sum, which was unsolved when it was needed. Go round
    // again until nothing moves.
    let mut change = if scores_can_fall { 1.0 } else { 0.0 };
    while change > SETTLED {
        change = 0.0;
        for sum in (0..2 * target - 1).rev() {
            let pairs = table.pairs(sum);
            let moved = step(&mut table, &pairs, &mut turns);
            change = moved.into_iter().fold(change, f64::max);
        }
        progress((change.ln() / SETTLED.ln()).clamp(0.0, 1.0));
    }
    table
}

/// Starts each pair from its solved neighbours, which usually gives the best moves at once.
fn guess(table: &mut Table, pairs: &[(usize, usize)]) {
    for &(score, opponent) in pairs {
        let up = |score: usize| (score + 1).min(table.target - 1);
        let guess = table.get(up(score), opponent) + table.get(score, up(opponent))
            - table.get(up(score), up(opponent));
        table.set(score, opponent, guess);
    }
}

fn settle(table: &mut Table, mut pairs: Vec<(usize, usize)>, turns: &mut Turns) {
    for _ in 0..MAX_STEPS {
        let moved = step(table, &pairs, turns);
        let mut unsettled = Vec::new();
        for (pair, distance) in pairs.into_iter().zip(moved) {
            if distance > SETTLED {
                unsettled.push(pair);
            }
        }
        pairs = unsettled;
        if pairs.is_empty() {
            return;
        }
    }
}

/// Improves each pair and returns how far it was from agreeing with its other side.
///
/// After a pig at `(i, j)` the other player starts at `(j, i)`, so these two chances depend on
/// each other. While the best moves stay the same each is a straight line in the other, and
/// the step goes to where the lines cross.
fn step(table: &mut Table, pairs: &[(usize, usize)], turns: &mut Turns) -> Vec<f64> {
    let mut lines = Vec::with_capacity(pairs.len());
    for group in pairs.chunks(LANES) {
        turns.play_backwards(table, group);
        for (lane, &(score, opponent)) in group.iter().enumerate() {
            let prospect = turns.after_roll(lane, score);
            lines.push((prospect.win - table.get(score, opponent), prospect.pig));
        }
    }
    let mut moved = Vec::with_capacity(pairs.len());
    for (index, &(score, opponent)) in pairs.iter().enumerate() {
        let (error, slope) = lines[index];
        let (other_error, other_slope) = lines[pairs.len() - 1 - index];
        // After a wild guess the lines can be parallel, as far as rounding can tell.
        let angle = (1.0 - slope * other_slope).max(f64::EPSILON);
        let shift = (error - slope * other_error) / angle;
        table.set(score, opponent, table.get(score, opponent) + shift);
        moved.push(error.abs().max(other_error.abs()));
    }
    moved
}
