//! What somebody's turns show of where they hold, going by their choices and not by their luck.

use pig_dice::Event;

use crate::play::Record;

/// About one classic game.
const ENOUGH_TURNS: usize = 8;

/// How somebody has played in some games.
#[derive(Debug, Clone, Default)]
pub struct Holding {
    pub games: usize,
    pub turns: Vec<Turn>,
}

/// One turn. Its scores are counted back from the target, so that games of any length compare.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    pub needs: u32,
    /// What the best of the others needed.
    pub rival_needs: u32,
    /// The highest turn total at which they rolled.
    pub rolled_on: u32,
    /// Where they held, if that was short of the target.
    pub held: Option<u32>,
}

impl Holding {
    pub fn add(&mut self, record: &Record, seat: usize) {
        self.games += 1;
        let mut scores = record.start.scores();
        for index in 0..record.turn_count() {
            let mover = index % scores.len();
            if mover == seat && !record.is_stand_ins_move(index, 0) {
                let target = record.game().rules().target;
                let turn = Turn::new(record.turn(index), &scores, seat, target);
                self.turns.push(turn);
            }
            if let Some(score) = record.score_after(index) {
                scores[mover] = score;
            }
        }
    }

    pub fn is_scanty(&self) -> bool {
        self.turns.len() < ENOUGH_TURNS
    }
}

impl Turn {
    fn new(events: &[Event], scores: &[u32], seat: usize, target: u32) -> Turn {
        let (mut in_hand, mut rolled_on, mut held) = (0, 0, None);
        for &event in events {
            match event {
                Event::Rolled { turn_total, .. } => (rolled_on, in_hand) = (in_hand, turn_total),
                // Anybody holds at the target, and a pass is no rule of play.
                Event::Held { score, .. } if score < target && in_hand > 0 => held = Some(in_hand),
                _ if event.is_pig() => rolled_on = in_hand,
                _ => {}
            }
        }
        let mut others = scores.to_vec();
        let own = others.remove(seat);
        Turn {
            needs: target.saturating_sub(own),
            rival_needs: target.saturating_sub(others.into_iter().max().unwrap_or(0)),
            rolled_on,
            held,
        }
    }
}
