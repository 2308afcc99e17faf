//! The chance to win that players gave away in their games.

use std::collections::HashMap;

use pig_dice::{Event, GameSolver, Habit, Habits, Review, SimpleRule};

use super::standings::{PlayerStats, RecentGame};
use crate::play::{GameKind, Record};

/// What one player's own mistakes cost in one game.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cost {
    pub held_early: f64,
    pub rolled_long: f64,
}

/// The games that have been reviewed, by ID. A game without odds is not here.
#[derive(Debug, Clone, Default)]
pub struct Costs(HashMap<String, Reviewed>);

/// What is kept of one game's review.
#[derive(Debug, Clone)]
struct Reviewed {
    seats: Vec<Habits>,
    rule: SimpleRule,
}

/// What a player has to learn in one kind of game.
#[derive(Debug, Clone, Copy)]
pub struct Weakness {
    pub kind: GameKind,
    pub rule: SimpleRule,
    /// There is none if they made no mistake.
    pub worst: Option<Habit>,
}

impl Cost {
    pub fn total(self) -> f64 {
        self.held_early + self.rolled_long
    }
}

impl Costs {
    pub fn extend(&mut self, other: &Costs) {
        self.0.extend(other.0.clone());
    }

    pub fn add(&mut self, id: &str, record: &Record, solver: &GameSolver) {
        if let Some(review) = record.review(solver) {
            let (seats, rule) = (habits_by_seat(record, &review), solver.simple_rule());
            self.0.insert(id.to_string(), Reviewed { seats, rule });
        }
    }

    fn habits(&self, game: &RecentGame) -> Option<&Habits> {
        self.0.get(&game.id)?.seats.get(game.seat)
    }

    /// A player's cost in each of their recent games, oldest first.
    pub fn recent(&self, player: &PlayerStats) -> Vec<Option<Cost>> {
        let mut costs = Vec::new();
        for game in &player.recent {
            costs.push(self.habits(game).map(|habits| Cost {
                held_early: habits.held_too_early(),
                rolled_long: habits.rolled_too_long(),
            }));
        }
        costs
    }

    /// Turn totals under different rules do not compare, so this is for the kind of game that the
    /// player has lately played most. Of equals, it is the one played last.
    pub fn weakness(&self, player: &PlayerStats) -> Option<Weakness> {
        let alike = |kind| player.recent.iter().filter(move |game| game.kind == kind);
        let reviewed = player
            .recent
            .iter()
            .filter(|game| self.0.contains_key(&game.id));
        let usual = reviewed.max_by_key(|game| alike(game.kind).count())?;
        let mut all = Habits::default();
        for habits in alike(usual.kind).filter_map(|game| self.habits(game)) {
            all.add_all(habits);
        }
        Some(Weakness {
            kind: usual.kind,
            rule: self.0.get(&usual.id)?.rule,
            worst: all.worst(),
        })
    }

    /// The mean over those of a player's recent games that have odds.
    pub fn mean(&self, player: &PlayerStats) -> Option<Cost> {
        let costs: Vec<Cost> = self.recent(player).into_iter().flatten().collect();
        let mut mean = Cost::default();
        for cost in &costs {
            mean.held_early += cost.held_early / costs.len() as f64;
            mean.rolled_long += cost.rolled_long / costs.len() as f64;
        }
        (!costs.is_empty()).then_some(mean)
    }
}

/// Each seat's mistakes in a game. The moves that a bot made for a person are not held against them.
pub fn habits_by_seat(record: &Record, review: &Review) -> Vec<Habits> {
    let mut seats = vec![Habits::default(); record.seats().len()];
    let mut decisions = review.moves.iter();
    for turn in 0..record.turn_count() {
        let moves = record.turn(turn).iter().filter_map(Event::as_move).count();
        for (place, decision) in decisions.by_ref().take(moves).enumerate() {
            if let Some(habit) = decision.habit
                && !record.is_stand_ins_move(turn, place)
            {
                seats[decision.seat].add(habit);
            }
        }
    }
    seats
}
