//! A game together with how it began and all that has happened in it.

use jiff::Timestamp;
use pig_dice::{Action, Bot, Event, GameError, PigGame, Rolls, Solver};

use crate::table::Settings;

/// All that is fixed before the first move.
#[derive(Debug, Clone, PartialEq)]
pub struct Start {
    pub settings: Settings,
    /// The seed in use, whether given or drawn.
    pub seed: i64,
    pub scores: Vec<u32>,
    /// With a fair start, the chance that it leaves the first player.
    pub first_chance: Option<f64>,
    pub time: Timestamp,
}

impl Start {
    /// Draws a seed unless one was given. A fair start needs the solver.
    pub fn new(settings: Settings, solver: Option<&Solver>) -> Start {
        let fair = solver
            .filter(|_| settings.choices.fair_start)
            .map(Solver::fair_start);
        let score = |seat| fair.filter(|_| seat == 1).map_or(0, |fair| fair.head_start);
        Start {
            seed: settings.seed.unwrap_or_else(random_seed),
            scores: (0..settings.seats.len()).map(score).collect(),
            first_chance: fair.map(|fair| fair.first_chance),
            time: Timestamp::now(),
            settings,
        }
    }

    /// The game before its first move.
    pub fn game(&self) -> Result<PigGame, GameError> {
        let names = self.settings.seats.iter().map(|seat| seat.name.as_str());
        let seats: Vec<_> = names.zip(self.scores.iter().copied()).collect();
        PigGame::with_scores(
            self.settings.choices.rules(),
            &seats,
            Rolls::seeded(self.seed),
        )
    }
}

/// A seed that is short enough to type again, and that any reader of JSON keeps exact.
pub fn random_seed() -> i64 {
    rand::random_range(0..1_000_000_000_000)
}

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

    pub fn play(&mut self, action: Action) -> Result<Vec<Event>, GameError> {
        let events = self.game.play(action)?;
        self.events.extend(&events);
        Ok(events)
    }

    pub fn game(&self) -> &PigGame {
        &self.game
    }

    pub fn events(&self) -> &[Event] {
        &self.events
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

    /// Whether the next moves have a use for the solver.
    pub fn wants_solver(&self, coach: bool) -> bool {
        (coach || self.has_perfect_bot()) && !self.is_over() && self.exact_odds().is_ok()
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
