//! The chance to win that players gave away in their games.

use std::collections::HashMap;

use pig_dice::{Action, Decision, Event, GameSolver, Habit, Habits, Review};

use super::TurnCosts;
use super::standings::{PlayerStats, RecentGame};
use crate::play::{Entry, GameKind, Record};

/// What one player's own mistakes cost in one game.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cost {
    pub held_early: f64,
    pub rolled_long: f64,
}

/// The games that have been reviewed, by ID. A game without odds is not here.
#[derive(Debug, Clone, Default)]
pub struct Costs(HashMap<String, Vec<Reviewed>>);

/// What is kept of one seat's part in a game's review.
#[derive(Debug, Clone, Default)]
struct Reviewed {
    habits: Habits,
    costs: TurnCosts,
    slips: Vec<Slip>,
}

/// A turn in which something was given away.
#[derive(Debug, Clone, PartialEq)]
pub struct Slip {
    pub game: String,
    /// Its costliest move.
    pub made: Decision,
}

/// What a player has to learn in one kind of game.
#[derive(Debug, Clone, Copy)]
pub struct Weakness {
    pub kind: GameKind,
    /// There is none if they made no mistake.
    pub worst: Option<Habit>,
}

impl Cost {
    pub fn total(self) -> f64 {
        self.held_early + self.rolled_long
    }
}

impl Slip {
    /// The answer in practice that would do the same again.
    pub fn hold_at(&self) -> u32 {
        match self.made.played {
            Action::Hold => self.made.turn_total,
            _ => self.made.turn_total + 1,
        }
    }
}

impl Costs {
    pub fn extend(&mut self, other: &Costs) {
        self.0.extend(other.0.clone());
    }

    pub fn add(&mut self, id: &str, record: &Record, solver: &GameSolver) {
        let Some(review) = record.review(solver) else {
            return;
        };
        let mut seats = vec![Reviewed::default(); record.seats().len()];
        for (seat, habits) in seats.iter_mut().zip(habits_by_seat(record, &review)) {
            seat.habits = habits;
        }
        let (mut replay, mut decisions) = (record.at_start(), &review.moves[..]);
        for turn in 0..record.turn_count() {
            let moves: Vec<Entry> = record
                .turn(turn)
                .iter()
                .filter_map(Entry::of_move)
                .collect();
            let (made, later) = decisions.split_at(moves.len());
            if !(0..moves.len()).any(|place| record.is_stand_ins_move(turn, place)) {
                let seat = &mut seats[replay.game().current_seat()];
                seat.costs.add_turn(replay.game(), made, solver);
                seat.slips.extend(slip(id, made));
            }
            decisions = later;
            for entry in moves {
                // It was done once, so it can be again.
                let _ = replay.apply(entry);
            }
        }
        self.0.insert(id.to_string(), seats);
    }

    fn reviewed(&self, game: &RecentGame) -> Option<&Reviewed> {
        self.0.get(&game.id)?.get(game.seat)
    }

    /// Over those of these games that have odds.
    pub fn turn_costs(&self, games: &[RecentGame]) -> TurnCosts {
        let mut all = TurnCosts::default();
        for game in games.iter().filter_map(|game| self.reviewed(game)) {
            all.add_game(&game.costs);
        }
        all
    }

    /// From a player's recent games.
    pub fn slips(&self, player: &PlayerStats) -> Vec<Slip> {
        let reviewed = player.recent.iter().filter_map(|game| self.reviewed(game));
        reviewed.flat_map(|game| game.slips.clone()).collect()
    }

    fn habits(&self, game: &RecentGame) -> Option<&Habits> {
        Some(&self.reviewed(game)?.habits)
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

    /// Turns under different rules do not compare, so lessons and grades are from the kind of game
    /// that the player has lately played most. Of equals, it is the one played last.
    pub fn usual_games(&self, player: &PlayerStats) -> Vec<RecentGame> {
        let alike = |kind| player.recent.iter().filter(move |game| game.kind == kind);
        let reviewed = player
            .recent
            .iter()
            .filter(|game| self.0.contains_key(&game.id));
        match reviewed.max_by_key(|game| alike(game.kind).count()) {
            Some(usual) => alike(usual.kind).cloned().collect(),
            None => Vec::new(),
        }
    }

    pub fn weakness(&self, player: &PlayerStats) -> Option<Weakness> {
        let games = self.usual_games(player);
        let mut all = Habits::default();
        for habits in games.iter().filter_map(|game| self.habits(game)) {
            all.add_all(habits);
        }
        Some(Weakness {
            kind: games.first()?.kind,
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

fn slip(id: &str, turn: &[Decision]) -> Option<Slip> {
    let mistakes = turn.iter().filter(|made| made.habit.is_some());
    Some(Slip {
        game: id.to_string(),
        made: *mistakes.max_by(|one, other| one.cost.total_cmp(&other.cost))?,
    })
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
