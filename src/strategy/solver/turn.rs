//! One turn, worked out backwards from the target, given the chances at the start of later turns.
//!
//! Pairs of scores with the same sum do not need each other, so eight turns run side by side, which lets the
//! processor use its vector instructions. The sum over the faces slides down one place at each step. So a step
//! adds one term and drops one, and a die of 100 faces costs no more than one of six.

use std::array;

use super::table::Table;
use crate::strategy::throws::Throws;

/// How many turns are worked out side by side. Each step of one turn has to wait for the step
/// before it, but the processor can take the same step in several turns at once.
pub const LANES: usize = 8;

/// What lies ahead of a player who plays the rest of a turn as well as possible.
#[derive(Debug, Clone, Copy)]
pub struct Prospect {
    /// The chance to win the game.
    pub win: f64,
    /// The chance that the turn ends in a pig, and so how far `win` leans on what follows one.
    pub pig: f64,
}

/// A [`Prospect`] for each lane.
#[derive(Clone, Copy)]
struct Row {
    win: [f64; LANES],
    pig: [f64; LANES],
}

/// Up to [`LANES`] turns, each with a row for every total (score plus turn total).
pub struct Turns<'a> {
    target: usize,
    throws: &'a Throws,
    rows: Vec<Row>,
    /// What the throws that end the turn add to each lane's chance to win.
    after_loss: [f64; LANES],
}

impl<'a> Turns<'a> {
    pub fn new(target: usize, throws: &'a Throws) -> Turns<'a> {
        // The rows from the target up stay as they are: hold, and win.
        let won = Row {
            win: [1.0; LANES],
            pig: [0.0; LANES],
        };
        let rows = vec![won; target + throws.gains.len()];
        Turns {
            target,
            throws,
            rows,
            after_loss: [0.0; LANES],
        }
    }

    /// Works out one turn for each `(score, opponent)`, of which there are 1 to [`LANES`].
    pub fn play_backwards(&mut self, table: &Table, starts: &[(usize, usize)]) {
        let Throws {
            pig,
            wipeout,
            ref edges,
            ..
        } = *self.throws;
        let starts: [_; LANES] = array::from_fn(|lane| starts[lane % starts.len()]);
        let lowest = starts
            .iter()
            .fold(self.target, |lowest, &(score, _)| lowest.min(score));
        let replies = starts.map(|(_, opponent)| &table.row(opponent)[..self.target]);
        self.after_loss = array::from_fn(|lane| {
            let (score, _) = starts[lane];
            pig * (1.0 - replies[lane][score]) + wipeout * (1.0 - replies[lane][0])
        });

        let win = self.after_loss.map(|chance| chance + (1.0 - pig - wipeout));
        let mut roll = Row {
            win,
            pig: [pig; LANES],
        };
        for total in (lowest + 1..self.target).rev() {
            // A roll is a weighted sum of the rows above. From one total to the next below, the
            // sum slides down a row, so only the rows at the edges change their weight.
            for &(points, change) in edges {
                let above = &self.rows[total + points];
                for lane in 0..LANES {
                    roll.win[lane] += change * above.win[lane];
                    roll.pig[lane] += change * above.pig[lane];
                }
            }
            let hold: [f64; LANES] = array::from_fn(|lane| 1.0 - replies[lane][total]);
            let rolls = |lane: usize| roll.win[lane] > hold[lane];
            self.rows[total] = Row {
                win: array::from_fn(|lane| {
                    if rolls(lane) {
                        roll.win[lane]
                    } else {
                        hold[lane]
                    }
                }),
                pig: array::from_fn(|lane| if rolls(lane) { roll.pig[lane] } else { 0.0 }),
            };
        }
    }

    /// The prospect of rolling at `total`, in a turn that was played backwards in `lane`.
    pub fn after_roll(&self, lane: usize, total: usize) -> Prospect {
        let mut prospect = Prospect {
            win: self.after_loss[lane],
            pig: self.throws.pig,
        };
        for (chance, row) in self
            .throws
            .gains
            .iter()
            .zip(&self.rows[total.min(self.target)..])
        {
            prospect.win += chance * row.win[lane];
            prospect.pig += chance * row.pig[lane];
        }
        prospect
    }
}
