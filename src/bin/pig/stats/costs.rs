//! The chance to win that players gave away in their games.

use std::collections::HashMap;

use pig_dice::{Action, GameSolver};

use super::Standing;
use crate::play::{GameKind, Record};

/// What one player's own mistakes cost in one game.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cost {
    pub held_early: f64,
    pub rolled_long: f64,
}

/// Each seat's [`Cost`], by the game's ID. A game without odds is not here.
#[derive(Debug, Clone, Default)]
pub struct Costs(HashMap<String, Vec<Cost>>);

/// The IDs of games to review, by kind, so that each kind is solved once.
pub type ToReview = Vec<(GameKind, Vec<String>)>;

impl Cost {
    pub fn total(self) -> f64 {
        self.held_early + self.rolled_long
    }
}

impl Costs {
    /// The games that it takes to know these players' recent costs.
    pub fn to_review(players: &[&Standing]) -> ToReview {
        let mut kinds = ToReview::new();
        for game in players.iter().flat_map(|player| &player.recent) {
            match kinds.iter_mut().find(|(kind, _)| *kind == game.kind) {
                Some((_, ids)) => ids.push(game.id.clone()),
                None => kinds.push((game.kind, vec![game.id.clone()])),
            }
        }
        for (_, ids) in &mut kinds {
            ids.sort_unstable();
            ids.dedup();
        }
        kinds
    }

    /// The moves that a bot made for a person are not held against them.
    pub fn add(&mut self, id: &str, record: &Record, solver: &GameSolver) {
        let Some(review) = record.review(solver) else {
            return;
        };
        let mut costs = vec![Cost::default(); record.seats().len()];
        let mut decisions = review.moves.iter();
        for turn in 0..record.turn_count() {
            let moves = record
                .turn(turn)
                .iter()
                .filter(|event| event.as_move().is_some());
            for (place, decision) in decisions.by_ref().take(moves.count()).enumerate() {
                match decision.played {
                    _ if record.is_stand_ins_move(turn, place) => {}
                    Action::Roll => costs[decision.seat].rolled_long += decision.cost,
                    _ => costs[decision.seat].held_early += decision.cost,
                }
            }
        }
        self.0.insert(id.to_string(), costs);
    }

    /// A player's cost in each of their recent games, oldest first.
    pub fn recent(&self, player: &Standing) -> Vec<Option<Cost>> {
        let mut costs = Vec::new();
        for game in &player.recent {
            costs.push(
                self.0
                    .get(&game.id)
                    .and_then(|seats| seats.get(game.seat))
                    .copied(),
            );
        }
        costs
    }

    /// The mean over those of a player's recent games that have odds.
    pub fn mean(&self, player: &Standing) -> Option<Cost> {
        let costs: Vec<Cost> = self.recent(player).into_iter().flatten().collect();
        let mut mean = Cost::default();
        for cost in &costs {
            mean.held_early += cost.held_early / costs.len() as f64;
            mean.rolled_long += cost.rolled_long / costs.len() as f64;
        }
        (!costs.is_empty()).then_some(mean)
    }
}
