//! Where somebody usually holds, going by their choices and not by their luck.

use std::ops::RangeInclusive;

use pig_dice::Event;

use crate::play::Record;
use crate::play::numbers::TARGET;

/// About one classic game.
const ENOUGH_TURNS: usize = 8;

/// How somebody has played in some games.
#[derive(Debug, Clone, Default)]
pub struct Holding {
    pub games: usize,
    /// For each turn, the steady hold-ats that would have played it in just that way.
    turns: Vec<RangeInclusive<u32>>,
    /// The highest target of those games.
    target: u32,
}

impl Holding {
    pub fn add(&mut self, record: &Record, seat: usize) {
        self.games += 1;
        let target = record.game().rules().target;
        self.target = self.target.max(target);
        for turn in (seat..record.turn_count()).step_by(record.seats().len()) {
            if record.is_stand_ins_move(turn, 0) {
                continue;
            }
            let (mut in_hand, mut rolled_on, mut held) = (0, 0, TARGET.most);
            for &event in record.turn(turn) {
                match event {
                    Event::Rolled { turn_total, .. } => {
                        (rolled_on, in_hand) = (in_hand, turn_total)
                    }
                    // Anybody holds at the target, and a pass is no rule of play.
                    Event::Held { score, .. } if score < target && in_hand > 0 => held = in_hand,
                    _ if event.is_pig() => rolled_on = in_hand,
                    _ => {}
                }
            }
            self.turns.push(rolled_on + 1..=held.max(rolled_on + 1));
        }
    }

    /// The hold-at that is least far from explaining every turn. Of equals it is the middle one.
    /// Somebody who has only ever held to win may have had no need to stop, so for them it is at
    /// least `sensible`.
    pub fn usual(&self, sensible: u32) -> Option<u32> {
        let distance = |hold_at: u32| -> u64 {
            let from = |turn: &RangeInclusive<u32>| {
                hold_at.abs_diff(hold_at.clamp(*turn.start(), *turn.end()))
            };
            self.turns.iter().map(from).map(u64::from).sum()
        };
        // No turn total is 1.
        let possible = 2..=self.target.max(2);
        let least = possible.clone().map(distance).min()?;
        let best: Vec<u32> = possible
            .filter(|&hold_at| distance(hold_at) == least)
            .collect();
        let middle = best[(best.len() - 1) / 2];
        let usual = if self.has_held() {
            middle
        } else {
            middle.max(sensible)
        };
        (!self.turns.is_empty()).then_some(usual)
    }

    /// Whether they have ever held short of the target.
    pub fn has_held(&self) -> bool {
        self.turns.iter().any(|turn| *turn.end() < TARGET.most)
    }

    pub fn is_scanty(&self) -> bool {
        self.turns.len() < ENOUGH_TURNS
    }
}
