//! The one change that does most for a strategy.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::mistakes::turns_played;
use super::strategies::pairs;
use super::{Tournament, pair};
use crate::strategy::HoldTable;

/// Ranges start and end at so many round scores, which keeps the search short and the advice plain.
const BLOCKS: u32 = 20;

/// Less than this is not worth a row.
const LEAST_GAIN: f64 = 0.00005;

/// A change to a strategy: one turn total to hold at, for a range of each score.
///
/// ```
/// use pig_dice::{HoldTable, Rules, Tournament};
///
/// let tournament = Tournament::new(Rules::classic())?;
/// let advice = tournament.advise(&HoldTable::new(100, |_, _| 20)).ok_or("no advice")?;
/// assert!(advice.gain > 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The player's own scores.
    pub scores: RangeInclusive<u32>,
    /// The opponent's.
    pub opponents: RangeInclusive<u32>,
    /// Where to hold there. The target means to roll for the win.
    pub hold_at: u32,
    /// Exactly how much this adds to the chance against perfect play.
    pub gain: f64,
}

impl Tournament {
    /// The change of this kind that gains most of those tried, if any gains 0.005% or more.
    pub fn advise(&self, table: &HoldTable) -> Option<Advice> {
        let perfect = self.turns.plan(&self.perfect);
        let places = self
            .turns
            .places(|score, opponent| table.hold_at(score, opponent));
        let before = pair::chance(self.turns.plan(&places), perfect);
        let times = turns_played(self.turns.plan(&places), perfect);
        let block = self.target.div_ceil(BLOCKS);
        let costs_now = self.costs_by_block(&times, block, |score, opponent| {
            table.hold_at(score, opponent)
        });

        let mut best: Option<Advice> = None;
        for hold_at in self.holds_worth_trying() {
            // What each block would save is only a guide, since a change also moves the game elsewhere.
            let costs = self.costs_by_block(&times, block, |_, _| hold_at);
            let (scores, opponents) = best_rectangle(&costs_now, &costs);
            let as_scores = |blocks: RangeInclusive<u32>| {
                block * blocks.start()..=(block * (blocks.end() + 1)).min(self.target) - 1
            };
            let (scores, opponents) = (as_scores(scores), as_scores(opponents));

            let changed = self.turns.places(|score, opponent| {
                if scores.contains(&score) && opponents.contains(&opponent) {
                    hold_at
                } else {
                    table.hold_at(score, opponent)
                }
            });
            let gain = pair::chance(self.turns.plan(&changed), perfect) - before;
            if gain > best.as_ref().map_or(LEAST_GAIN, |best| best.gain) {
                best = Some(Advice {
                    scores,
                    opponents,
                    hold_at,
                    gain,
                });
            }
        }
        best
    }

    /// Those at which best play holds anywhere, with the win first, so that it takes any tie.
    fn holds_worth_trying(&self) -> impl Iterator<Item = u32> {
        let mut holds = BTreeSet::from([self.target]);
        for (score, opponent) in pairs(self.target) {
            let first = self
                .best_play
                .first_hold(score as usize, opponent as usize, 0);
            holds.extend(first.map(|total| total as u32));
        }
        holds.into_iter().rev()
    }

    /// What a way of holding gives away in each block of scores, if turns come there so many `times`.
    fn costs_by_block(
        &self,
        times: &[f64],
        block: u32,
        hold_at: impl Fn(u32, u32) -> u32,
    ) -> Vec<Vec<f64>> {
        let count = self.target.div_ceil(block) as usize;
        let mut costs = vec![vec![0.0; count]; count];
        for ((score, opponent), times) in pairs(self.target).zip(times) {
            let turn = self
                .turns
                .holding_at(hold_at(score, opponent).min(self.target - score));
            for (.., cost) in self
                .best_play
                .mistakes(turn, score as usize, opponent as usize)
            {
                costs[(score / block) as usize][(opponent / block) as usize] += times * cost;
            }
        }
        costs
    }
}

/// The rows and the columns over which `before` less `after` adds up to most. Of equals it is the
/// largest, which reads best.
fn best_rectangle(
    before: &[Vec<f64>],
    after: &[Vec<f64>],
) -> (RangeInclusive<u32>, RangeInclusive<u32>) {
    let count = before.len();
    let (mut most, mut best) = (f64::MIN, (0..=0, 0..=0));
    for top in 0..count {
        let mut columns = vec![0.0; count];
        for bottom in top..count {
            for (column, sum) in columns.iter_mut().enumerate() {
                *sum += before[bottom][column] - after[bottom][column];
            }
            for left in 0..count {
                for right in left..count {
                    let size = (bottom - top + 1) * (right - left + 1);
                    let sum = columns[left..=right].iter().sum::<f64>() + 1e-9 * size as f64;
                    if sum > most {
                        (most, best) = (
                            sum,
                            (top as u32..=bottom as u32, left as u32..=right as u32),
                        );
                    }
                }
            }
        }
    }
    best
}
