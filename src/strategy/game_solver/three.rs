//! Three players, each of whom makes the move that is best for their own chance.

use std::collections::HashMap;

use super::round;
use super::turn::{Prospect, Stakes, Turn, Worth};
use crate::strategy::odds::ROUNDING;
use crate::strategy::throws::Throws;

/// A score for each player: the mover's first, then in the order of play.
type Scores = [usize; 3];

/// What ending a turn is worth, for every set of scores.
#[derive(Debug, Clone)]
pub struct Three {
    target: usize,
    /// By the next player's score, the third's and then the mover's, so that a turn reads one row.
    worths: Vec<Worth>,
    /// Where no moves are best for all three: the chance after a pig that the mover plays for.
    circles: HashMap<Scores, f64>,
}

impl Three {
    pub fn solve(target: usize, throws: &Throws, progress: &mut dyn FnMut(f64)) -> Three {
        let mut table = Three {
            target,
            worths: vec![Worth::default(); target.pow(3)],
            circles: HashMap::new(),
        };
        let mut turn = Turn::new(throws);
        let races = races(target, throws);

        // A hold raises a score, so solve the highest first. Each set is met once, turned round
        // so that it starts with its lowest score.
        for lowest in (0..target).rev() {
            for next in (lowest..target).rev() {
                for third in (lowest + 1..target).rev() {
                    table.solve_round([lowest, next, third], &races, &mut turn);
                }
            }
            table.solve_round([lowest; 3], &races, &mut turn);
            progress((1.0 - lowest as f64 / target as f64).powi(4));
        }
        table
    }

    fn solve_round(&mut self, [a, b, c]: Scores, races: &[Prospect], turn: &mut Turn) {
        let seats = [[a, b, c], [b, c, a], [c, a, b]];
        let holds = seats.map(|scores| self.holds(scores));

        // A pig is a hold at 0, so the holds at 1 and 2 point to its worth.
        let guesses =
            holds.map(|holds| (2.0 * hold(holds, 1).own - hold(holds, 2).own).clamp(0.0, 1.0));
        let round = round::solve(guesses, |seat, after_pig| {
            play(holds[seat], after_pig, races, turn)
        });

        for (seat, scores) in seats.into_iter().enumerate() {
            let index = self.index(scores);
            self.worths[index] = round.after_pig[seat];
            if let Some(circle) = round.circle {
                self.circles.insert(scores, circle[seat]);
            }
        }
    }

    fn index(&self, [score, next, third]: Scores) -> usize {
        (next * self.target + third) * self.target + score
    }

    /// What a hold is worth at each turn total that does not win.
    fn holds(&self, scores: Scores) -> &[Worth] {
        &self.worths[self.index(scores)..][..self.target - scores[0]]
    }

    /// There are none once a score has reached the target.
    pub fn stakes(&self, scores: Scores) -> Option<Stakes<'_>> {
        if scores.iter().any(|&score| score >= self.target) {
            return None;
        }
        let holds = self.holds(scores);
        Some(Stakes {
            hold: Box::new(|total| hold(holds, total)),
            always_hold: holds.len(),
            after_pig: self.circles.get(&scores).copied().unwrap_or(holds[0].own),
        })
    }
}

/// The prospect of a player's best turn, and its closest call.
fn play(holds: &[Worth], after_pig: f64, races: &[Prospect], turn: &mut Turn) -> (Prospect, f64) {
    // Most turn totals are near enough to the target to race for it, which is quick to check.
    let mut closest_call = 1.0;
    let mut races_from = holds.len();
    for (hold, race) in holds[1..].iter().rev().zip(&races[1..]) {
        let advantage = race.chance(after_pig) - hold.own - ROUNDING;
        if advantage <= 0.0 {
            break;
        }
        if advantage < closest_call {
            closest_call = advantage;
        }
        races_from -= 1;
    }
    if races_from == 1 {
        return (races[holds.len()], closest_call);
    }

    let stop = |total| match total < races_from {
        true => Prospect::of_hold(holds[total]),
        false => races[holds.len().saturating_sub(total)],
    };
    let closest_below = turn.play_backwards(0..races_from, stop, after_pig);
    (turn.after_roll(0), closest_call.min(closest_below))
}

/// The prospect of rolling until the game is won, by the points still needed.
fn races(target: usize, throws: &Throws) -> Vec<Prospect> {
    let mut races = vec![Prospect::of_hold(Worth::WON)];
    for needed in 1..=target {
        let mut own = 0.0;
        for (points, gain) in throws.gains.iter().enumerate().skip(1) {
            own += gain * races[needed.saturating_sub(points)].holds.own;
        }
        races.push(Prospect {
            holds: Worth { own, next: 0.0 },
            pig: 1.0 - own,
        });
    }
    races
}

fn hold(holds: &[Worth], turn_total: usize) -> Worth {
    holds.get(turn_total).copied().unwrap_or(Worth::WON)
}
