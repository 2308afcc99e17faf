//! Where somebody usually holds, going by their choices and not by their luck.

use std::ops::RangeInclusive;

use pig_dice::Event;

use crate::play::Record;
use crate::play::numbers::TARGET;

/// How somebody has played in some games.
#[derive(Debug, Clone, Default)]
pub struct Holding {
    pub games: usize,
    /// For each turn, the steady hold-ats that would have played it in just that way.
    turns: Vec<RangeInclusive<u32>>,
}

impl Holding {
    pub fn add(&mut self, record: &Record, seat: usize) {
        self.games += 1;
        let target = record.game().rules().target;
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
    pub fn usual(&self, target: u32) -> Option<u32> {
        let distance = |hold_at: u32| -> u64 {
            let from = |turn: &RangeInclusive<u32>| {
                hold_at.abs_diff(hold_at.clamp(*turn.start(), *turn.end()))
            };
            self.turns.iter().map(from).map(u64::from).sum()
        };
        let least = (1..=target).map(distance).min()?;
        let best: Vec<u32> = (1..=target)
            .filter(|&hold_at| distance(hold_at) == least)
            .collect();
        (!self.turns.is_empty()).then(|| best[(best.len() - 1) / 2])
    }
}
