//! What the coach has to say after a mistake.

use pig_dice::{Action, Event, GameSolver, Habit, PigGame};

use super::{Record, Role};

/// A move that gives away less of the chance to win than this is let pass.
const LEAST_COST: f64 = 0.001;

/// A mistake, and what would have been better.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lesson {
    pub seat: usize,
    pub habit: Habit,
}

impl Lesson {
    /// For a move that is about to be made.
    pub fn of_move(game: &PigGame, played: Action, solver: &GameSolver) -> Option<Lesson> {
        let scores: Vec<u32> = game.players().iter().map(|player| player.score()).collect();
        Lesson::new(
            &scores,
            game.current_seat(),
            game.turn_total(),
            played,
            solver,
        )
    }

    /// The latest mistake in a seat that this role plays. It stays until that seat's next turn has
    /// begun, so that there is time to read it.
    pub fn latest(record: &Record, role: &Role, solver: &GameSolver) -> Option<Lesson> {
        let mut scores: Vec<u32> = record.seats().map(|seat| record.score(seat)).collect();
        let last_round = (0..record.turn_count()).rev().take(scores.len());
        for turn in last_round {
            let events = record.turn(turn);
            for (place, &event) in events.iter().enumerate().rev() {
                let Some((seat, played)) = event.as_move() else {
                    continue;
                };
                // Going backwards, each move is undone before it is judged.
                let turn_total = match event {
                    Event::Rolled {
                        turn_total, points, ..
                    } => turn_total - points,
                    Event::Pig { lost, .. } => lost,
                    Event::Wipeout {
                        lost, score_lost, ..
                    } => {
                        scores[seat] = score_lost;
                        lost
                    }
                    Event::Held { banked, .. } => {
                        scores[seat] -= banked;
                        banked
                    }
                    _ => 0,
                };
                if role.plays(seat, record)
                    && !record.is_stand_ins_move(turn, place)
                    && let Some(lesson) = Lesson::new(&scores, seat, turn_total, played, solver)
                {
                    return Some(lesson);
                }
            }
        }
        None
    }

    fn new(
        scores: &[u32],
        seat: usize,
        turn_total: u32,
        played: Action,
        solver: &GameSolver,
    ) -> Option<Lesson> {
        let habit = solver.habit(scores, seat, turn_total, played)?;
        (habit.cost >= LEAST_COST).then_some(Lesson { seat, habit })
    }
}
