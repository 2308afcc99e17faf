//! One turn, worked out backwards, given what a hold is worth at each turn total.

use std::ops::Range;

use crate::strategy::odds::ROUNDING;
use crate::strategy::throws::Throws;

/// The chances to win of the player whose turn it is, and of the next. A third player has the rest.
#[derive(Debug, Clone, Copy, Default)]
pub struct Worth {
    pub own: f64,
    pub next: f64,
}

/// All that a table knows about one turn.
pub struct Stakes<'a> {
    /// What a hold is worth at any turn total. A pig is worth the same as a hold at 0.
    pub hold: Box<dyn Fn(usize) -> Worth + 'a>,
    /// From this turn total up, holding is best.
    pub always_hold: usize,
    /// The chance after a pig that the mover plays for.
    pub after_pig: f64,
}

/// What lies ahead in a turn. The pig is kept apart, since its worth is the last thing to be known.
#[derive(Debug, Clone, Copy, Default)]
pub struct Prospect {
    /// What the holds that the turn may end in are worth, each weighted by its chance.
    pub holds: Worth,
    /// The chance that it ends in a pig instead.
    pub pig: f64,
}

/// Room to work out a turn in.
pub struct Turn<'a> {
    throws: &'a Throws,
    /// The prospect at each turn total, from the lowest that was asked about.
    rows: Vec<Prospect>,
    lowest: usize,
}

impl Worth {
    pub const WON: Worth = Worth {
        own: 1.0,
        next: 0.0,
    };

    pub fn of_two(own: f64) -> Worth {
        Worth {
            own,
            next: 1.0 - own,
        }
    }
}

impl Prospect {
    pub fn of_hold(holds: Worth) -> Prospect {
        Prospect { holds, pig: 0.0 }
    }

    /// The mover's chance to win, if a pig leaves them `after_pig`.
    pub fn chance(&self, after_pig: f64) -> f64 {
        self.holds.own + self.pig * after_pig
    }

    pub fn worth(&self, after_pig: Worth) -> Worth {
        Worth {
            own: self.chance(after_pig.own),
            next: self.holds.next + self.pig * after_pig.next,
        }
    }

    fn add(&mut self, weight: f64, other: &Prospect) {
        self.holds.own += weight * other.holds.own;
        self.holds.next += weight * other.holds.next;
        self.pig += weight * other.pig;
    }
}

impl<'a> Turn<'a> {
    pub fn new(throws: &'a Throws) -> Turn<'a> {
        Turn {
            throws,
            rows: Vec::new(),
            lowest: 0,
        }
    }

    /// Picks the mover's best move at each of `totals`. `stop` gives the prospect of holding at one
    /// of them, and of the best move above them.
    ///
    /// Returns the closest call: `after_pig` could be off by that much, and no move would change.
    pub fn play_backwards(
        &mut self,
        totals: Range<usize>,
        stop: impl Fn(usize) -> Prospect,
        after_pig: f64,
    ) -> f64 {
        let length = totals.len() + self.throws.gains.len();
        if self.rows.len() < length {
            self.rows.resize(length, Prospect::default());
        }
        self.lowest = totals.start;
        for row in totals.len()..length {
            self.rows[row] = stop(totals.start + row);
        }

        let mut roll = self.after_roll(totals.start + totals.len());
        let mut closest_call = 1.0;
        for row in (1..totals.len()).rev() {
            // A roll is a weighted sum of the rows above. From one total to the next below, the
            // sum slides down a row, so only the rows at the edges change their weight.
            let mut slide = Prospect::default();
            for &(points, change) in &self.throws.edges {
                slide.add(change, &self.rows[row + points]);
            }
            roll.add(1.0, &slide);

            let hold = stop(totals.start + row);
            let advantage = roll.chance(after_pig) - hold.holds.own - ROUNDING;
            if advantage > 0.0 {
                self.rows[row] = roll;
            } else {
                // The same move comes many times in a row. This hint makes the compiler keep a
                // branch, which the processor predicts, instead of waiting for each comparison.
                std::hint::cold_path();
                self.rows[row] = hold;
            }
            if advantage.abs() < closest_call {
                closest_call = advantage.abs();
            }
        }
        closest_call
    }

    /// The prospect of rolling at one of the totals that were played backwards, or just above them.
    pub fn after_roll(&self, total: usize) -> Prospect {
        let mut prospect = Prospect {
            holds: Worth::default(),
            pig: self.throws.pig,
        };
        let above = &self.rows[total - self.lowest..];
        for (&chance, row) in self.throws.gains.iter().zip(above).skip(1) {
            prospect.add(chance, row);
        }
        prospect
    }
}
