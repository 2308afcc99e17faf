//! What happens at a table by itself: a game starts, and the bots move.

use std::sync::Arc;
use std::time::Instant;

use pig_dice::GameSolver;

use super::{PATIENCE, Room};
use crate::play::{DiceSource, GameKind, Match, Moment, Record, WaitingFor};
use crate::server::refusal::MAX_MOVES;

impl Room {
    /// What to solve, if the room needs a solver and has none.
    pub fn solver_wanted(&self) -> Option<GameKind> {
        match &self.the_match {
            Some(the_match) => the_match.solver_wanted(),
            None => self
                .options
                .settings
                .choices
                .solver_wanted()
                .filter(|_| self.is_starting),
        }
    }

    /// Lets go of the game, its solver and the talk, while nobody is here.
    pub fn unload_game(&mut self) {
        self.the_match = None;
        self.talk = Arc::default();
    }

    /// Goes on with a game that was saved.
    pub fn resume(&mut self, record: Record, now: Moment) {
        self.the_match = Some(open_match(record, now));
        self.is_starting = false;
        self.restart_timers(now);
    }

    /// Whether [`advance`](Room::advance) may have something to do.
    pub fn is_due(&self, now: Instant) -> bool {
        let Some(the_match) = &self.the_match else {
            return self.is_starting || self.seat_kept_until().is_some_and(|end| end <= now);
        };
        let is_bots_time = the_match.deadline().is_some_and(|deadline| deadline <= now);
        let can_move = is_bots_time || the_match.waiting_for() == WaitingFor::Solver;
        (can_move && !self.is_at_limit()) || self.is_ready_for_rematch()
    }

    /// When something next changes by itself.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let end_of_patience = Some(self.last_move + PATIENCE).filter(|&end| end > now);
        let Some(the_match) = &self.the_match else {
            return [end_of_patience, self.seat_kept_until()]
                .into_iter()
                .flatten()
                .min();
        };
        let bots_time = the_match.deadline().filter(|_| !self.is_at_limit());
        bots_time.or(end_of_patience)
    }

    /// Starts a game that is ready, and lets the bots move.
    pub fn advance(
        &mut self,
        solver: Option<Arc<GameSolver>>,
        next_dice: impl Fn() -> DiceSource,
        now: Moment,
    ) {
        self.free_old_seats(now.instant);
        // The settings were checked when the game was asked for.
        if let Some(mut start) = self.first_start(solver.as_deref(), now) {
            start.settings.dice = next_dice();
            if let Ok(record) = Record::new(start) {
                self.the_match = Some(open_match(record, now));
                self.begin_game(now);
            }
        } else if self.is_ready_for_rematch() {
            self.rematch(next_dice(), now);
            self.begin_game(now);
        }

        let Some(the_match) = &mut self.the_match else {
            return;
        };
        let was_waiting_for = the_match.waiting_for();
        if solver.is_some() {
            the_match.set_solver(solver);
            self.revision += 1;
        }
        while the_match.record().entries().len() < MAX_MOVES && the_match.tick(now) {
            self.last_move = now.instant;
            self.revision += 1;
        }
        self.revision += u64::from(the_match.waiting_for() != was_waiting_for);
    }

    fn begin_game(&mut self, now: Moment) {
        self.games += 1;
        self.is_starting = false;
        self.revision += 1;
        self.restart_timers(now);
        for member in &mut self.members {
            member.wants_rematch = false;
        }
        for remark in Arc::make_mut(&mut self.talk) {
            remark.turn = 0;
        }
    }

    /// Gives whoever is to move their full time again.
    pub fn restart_timers(&mut self, now: Moment) {
        self.last_move = now.instant;
        if let Some(the_match) = &mut self.the_match {
            the_match.set_pace(self.pace.delay(), now);
        }
    }
}

fn open_match(record: Record, now: Moment) -> Match {
    Match::new(record, now).never_waiting_at_a_pig()
}
