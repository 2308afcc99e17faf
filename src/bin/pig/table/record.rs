//! A game together with how it began and all that has happened in it.

use std::ops::Range;

use jiff::Timestamp;
use pig_dice::{Action, Bot, Event, GameError, PigGame, Solver};

use super::{Start, random_seed};

/// A [`PigGame`], its [`Start`], and every event since.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub start: Start,
    game: PigGame,
    events: Vec<Event>,
}

impl Record {
    pub fn new(start: Start) -> Result<Record, GameError> {
        Ok(Record {
            game: start.game()?,
            start,
            events: Vec::new(),
        })
    }

    /// Makes the current player's move, and returns it.
    pub fn play(&mut self, action: Action) -> Result<Event, GameError> {
        let events = if action == Action::Roll {
            self.game.roll()?
        } else {
            self.game.hold()?
        };
        self.events.extend(&events);
        Ok(events[0])
    }

    pub fn game(&self) -> &PigGame {
        &self.game
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn seats(&self) -> Range<usize> {
        0..self.game.players().len()
    }

    pub fn is_person(&self, seat: usize) -> bool {
        self.seats().contains(&seat) && self.start.settings.seats[seat].bot.is_none()
    }

    pub fn name(&self, seat: usize) -> &str {
        self.game.players()[seat].name()
    }

    pub fn names(&self) -> Vec<String> {
        self.game
            .players()
            .iter()
            .map(|player| player.name().to_string())
            .collect()
    }

    pub fn bot(&self, seat: usize) -> Option<Bot> {
        self.start.settings.seats[seat].bot
    }

    /// The bot whose move it is, if it is a bot's.
    pub fn bot_to_move(&self) -> Option<Bot> {
        self.bot(self.game.current_seat())
            .filter(|_| !self.is_over())
    }

    pub fn has_perfect_bot(&self) -> bool {
        self.start
            .settings
            .seats
            .iter()
            .any(|seat| seat.bot == Some(Bot::Perfect))
    }

    pub fn is_over(&self) -> bool {
        self.game.winner().is_some()
    }

    pub fn exact_odds(&self) -> Result<(), pig_dice::NoExactOdds> {
        Solver::covers(self.game.rules(), self.game.players().len())
    }

    /// The games that a seat has won at this table, this one included.
    pub fn games_won(&self, seat: usize) -> u32 {
        let has_won = self.game.winner() == Some(seat);
        self.start.games_won[seat] + u32::from(has_won)
    }

    /// The start of the next game, in which everybody has moved up a seat.
    pub fn rematch(&self, time: Timestamp) -> Start {
        let settings = self.start.settings.rematch();
        let mut games_won: Vec<u32> = self.seats().map(|seat| self.games_won(seat)).collect();
        games_won.rotate_left(1);
        Start {
            seed: settings.seed.unwrap_or_else(random_seed),
            settings,
            games_won,
            time,
            ..self.start.clone()
        }
    }

    /// The seats from the highest score to the lowest.
    pub fn ranking(&self) -> Vec<usize> {
        let mut seats: Vec<usize> = (0..self.game.players().len()).collect();
        seats.sort_by_key(|&seat| std::cmp::Reverse(self.game.players()[seat].score()));
        seats
    }

    pub fn moves(&self) -> Vec<Action> {
        self.events
            .iter()
            .filter_map(Event::as_move)
            .map(|(_, action)| action)
            .collect()
    }

    /// The latest roll or hold.
    pub fn last_move(&self) -> Option<Event> {
        self.events
            .iter()
            .rev()
            .copied()
            .find(|event| event.as_move().is_some())
    }

    /// The rolls that made the turn total.
    pub fn turn_so_far(&self) -> &[Event] {
        let before = self
            .events
            .iter()
            .rposition(|event| !matches!(event, Event::Rolled { .. }));
        &self.events[before.map_or(0, |index| index + 1)..]
    }

    /// Whether the last move was a person's pig, which has to be seen before the game goes on.
    pub fn ends_in_a_persons_pig(&self) -> bool {
        let pig = self
            .last_move()
            .filter(Event::is_pig)
            .and_then(|pig| pig.as_move());
        pig.is_some_and(|(seat, _)| self.bot(seat).is_none()) && !self.is_over()
    }

    /// The points that a player who is still to finish the last round needs to take the lead.
    pub fn needs(&self, seat: usize) -> Option<u32> {
        let game = &self.game;
        let in_hand = if seat == game.current_seat() {
            game.turn_total()
        } else {
            0
        };
        let needed = game
            .goal(seat)
            .saturating_sub(game.players()[seat].score() + in_hand);
        (game.is_last_round() && seat >= game.current_seat() && needed > 0).then_some(needed)
    }
}
