//! What a record says of each seat: who has it, their points, and whether a bot plays it.

use std::ops::Range;

use pig_dice::{Bot, Event};

use super::Record;

impl Record {
    pub fn seats(&self) -> Range<usize> {
        0..self.game.players().len()
    }

    pub fn name(&self, seat: usize) -> &str {
        self.game.players()[seat].name()
    }

    pub fn names(&self) -> Vec<String> {
        self.seats()
            .map(|seat| self.name(seat).to_string())
            .collect()
    }

    pub fn seat_of(&self, name: &str) -> Option<usize> {
        self.seats().find(|&seat| self.name(seat) == name)
    }

    pub fn score(&self, seat: usize) -> u32 {
        self.game.players()[seat].score()
    }

    /// The turn total, if it is this seat's.
    pub fn in_hand(&self, seat: usize) -> u32 {
        if seat == self.game.current_seat() {
            self.game.turn_total()
        } else {
            0
        }
    }

    /// The points that a player who is still to finish the last round needs to take the lead.
    pub fn needs(&self, seat: usize) -> Option<u32> {
        if !self.game.is_last_round() || seat < self.game.current_seat() {
            return None;
        }
        let points = self.score(seat) + self.in_hand(seat);
        let needed = self.game.goal(seat).saturating_sub(points);
        (needed > 0).then_some(needed)
    }

    /// Whether the seat belongs to a person, even if a bot is playing for them.
    pub fn is_person(&self, seat: usize) -> bool {
        self.seats().contains(&seat) && self.start.settings.seats[seat].bot.is_none()
    }

    pub fn stand_in(&self, seat: usize) -> Option<Bot> {
        self.stand_ins[seat]
    }

    /// The bot that makes this seat's moves, if one does. For a file, it is right only in its own turn.
    pub fn bot(&self, seat: usize) -> Option<Bot> {
        match &self.start.settings.seats[seat].bot {
            Some(computer) => Some(computer.bot_for(&self.game)),
            None => self.stand_in(seat),
        }
    }

    /// The bot whose move it is, if it is a bot's.
    pub fn bot_to_move(&self) -> Option<Bot> {
        if self.is_over() {
            None
        } else {
            self.bot(self.game.current_seat())
        }
    }

    pub fn has_perfect_bot(&self) -> bool {
        self.seats()
            .any(|seat| self.bot(seat) == Some(Bot::Perfect))
    }

    /// Whether a bot made any of this person's moves.
    pub fn was_played_by_bot(&self, seat: usize) -> bool {
        let mut moves = self
            .stand_ins_moves
            .iter()
            .filter_map(|&index| self.events[index].as_move());
        moves.any(|(mover, _)| mover == seat)
    }

    /// Whether a bot made most of this person's moves, or was to make them and had none to make.
    pub fn was_mostly_stand_in(&self, seat: usize) -> bool {
        let is_own = |event: &Event| event.as_move().is_some_and(|(mover, _)| mover == seat);
        let by_bots = self
            .stand_ins_moves
            .iter()
            .map(|&index| &self.events[index]);
        let by_bot = by_bots.filter(|event| is_own(event)).count();
        match self.events.iter().filter(|event| is_own(event)).count() {
            0 => self.start.stand_ins[seat].is_some(),
            all => 2 * by_bot > all,
        }
    }
}
