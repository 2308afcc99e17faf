use super::Situation;
use crate::game::Action;

/// One kind of mistake in one situation. Where it stands for many, its turn totals are their
/// means, in which the costly ones count most.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Habit {
    /// How the player stood.
    pub situation: Situation,
    /// What they did: held too early, or rolled too long.
    pub played: Action,
    /// The chance to win that this gave away.
    pub cost: f64,
    /// The turn total that they had in hand.
    pub turn_total: u32,
    /// The turn total at which best play holds instead.
    pub hold_at: u32,
}

/// Mistakes, added up by kind and situation.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Habits {
    sums: Vec<Sum>,
}

/// The mistakes of one kind in one situation. Each figure is a sum, weighted by cost.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Sum {
    situation: Situation,
    played: Action,
    cost: f64,
    turn_total: f64,
    hold_at: f64,
}

impl Habits {
    /// Counts a mistake, such as the `habit` of a [`Decision`](crate::Decision).
    pub fn add(&mut self, habit: Habit) {
        self.add_sum(Sum {
            situation: habit.situation,
            played: habit.played,
            cost: habit.cost,
            turn_total: habit.cost * f64::from(habit.turn_total),
            hold_at: habit.cost * f64::from(habit.hold_at),
        });
    }

    /// Counts all the mistakes of another game.
    pub fn add_all(&mut self, other: &Habits) {
        for &sum in &other.sums {
            self.add_sum(sum);
        }
    }

    /// All that was given away.
    pub fn total(&self) -> f64 {
        self.cost(|_| true)
    }

    /// All that was given away by holding too early.
    pub fn held_too_early(&self) -> f64 {
        self.cost(|sum| sum.played == Action::Hold)
    }

    /// All that was given away by rolling too long.
    pub fn rolled_too_long(&self) -> f64 {
        self.cost(|sum| sum.played == Action::Roll)
    }

    /// The costlier kind of mistake, in the situation where most was given away.
    pub fn worst(&self) -> Option<Habit> {
        let rank = |one: &Sum| (self.cost(|sum| sum.situation == one.situation), one.cost);
        let mut worst = self.sums.first()?;
        for sum in &self.sums {
            if rank(sum) > rank(worst) {
                worst = sum;
            }
        }
        Some(Habit {
            situation: worst.situation,
            played: worst.played,
            cost: worst.cost,
            turn_total: (worst.turn_total / worst.cost).round() as u32,
            hold_at: (worst.hold_at / worst.cost).round() as u32,
        })
    }

    fn add_sum(&mut self, more: Sum) {
        for sum in &mut self.sums {
            if (sum.situation, sum.played) == (more.situation, more.played) {
                sum.cost += more.cost;
                sum.turn_total += more.turn_total;
                sum.hold_at += more.hold_at;

                return;
            }
        }
        self.sums.push(more);
    }

    fn cost(&self, counts: impl Fn(&Sum) -> bool) -> f64 {
        let counted = self.sums.iter().filter(|sum| counts(sum));
        // `sum` would make -0 of nothing.
        counted.fold(0.0, |total, sum| total + sum.cost)
    }
}
