//! What a record says of the moves so far, one by one and turn by turn.

use pig_dice::{Action, Event, GameSolver, Review, Rolls};

use super::Record;

impl Record {
    pub fn moves(&self) -> Vec<Action> {
        let moves = self.events.iter().filter_map(Event::as_move);
        moves.map(|(_seat, action)| action).collect()
    }

    /// The latest roll or hold.
    pub fn last_move(&self) -> Option<Event> {
        self.events
            .iter()
            .copied()
            .rfind(|event| event.as_move().is_some())
    }

    /// Whether the latest move is a hold that a bot made, for itself or for a person.
    pub fn ends_in_a_bots_hold(&self) -> bool {
        let Some(Event::Held { seat, .. }) = self.last_move() else {
            return false;
        };
        let is_move = |event: &Event| event.as_move().is_some();
        let place = self.events.iter().rposition(is_move);
        !self.is_person(seat) || self.stand_ins_moves.last().copied() == place
    }

    /// How many turns have been begun.
    pub fn turn_count(&self) -> usize {
        self.turn_starts.len()
    }

    /// The moves of one turn, and what followed from them.
    pub fn turn(&self, index: usize) -> &[Event] {
        match self.turn_starts.get(index + 1) {
            Some(&next) => &self.events[self.turn_starts[index]..next],
            None => &self.events[self.turn_starts[index]..],
        }
    }

    /// Whether the move at this place in a turn was made by a bot, for a person.
    pub fn is_stand_ins_move(&self, turn: usize, place: usize) -> bool {
        self.stand_ins_moves
            .binary_search(&(self.turn_starts[turn] + place))
            .is_ok()
    }

    /// The score that a turn left its player with, if it set one.
    pub fn score_after(&self, turn: usize) -> Option<u32> {
        match self
            .turn(turn)
            .iter()
            .rfind(|event| event.as_move().is_some())?
        {
            Event::Held { score, .. } => Some(*score),
            Event::Wipeout { .. } => Some(0),
            _ => None,
        }
    }

    /// The rolls that made the turn total.
    pub fn turn_so_far(&self) -> &[Event] {
        if self.game.turn_total() == 0 {
            &[]
        } else {
            self.turn(self.turn_count() - 1)
        }
    }

    /// There is none if the solver is for another game.
    pub fn review(&self, solver: &GameSolver) -> Option<Review> {
        let mut faces = Vec::new();
        for throw in self.events.iter().filter_map(Event::throw) {
            faces.extend(throw.dice());
        }
        let game = self.start.game(Rolls::given(&faces)).ok()?;
        Review::new(game, &self.moves(), solver).ok()
    }
}
