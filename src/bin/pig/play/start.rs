//! How a game begins.

use jiff::Timestamp;
use pig_dice::{Bot, GameError, GameSolver, PigGame, Rolls, Solver};

use super::{Seat, Settings};

/// All that is fixed before the first move.
#[derive(Debug, Clone, PartialEq)]
pub struct Start {
    pub settings: Settings,

    pub fair_start: Option<FairStart>,
    /// How the head starts were worked out, in wordings from long to short. This is not saved.
    pub explanation: Vec<String>,
    /// Each seat's wins in the games that led up to this one.
    pub games_won: Vec<u32>,
    /// How many times the seats have moved round since the first game.
    pub rotations: u32,
    /// The bots that play for people who have left.
    pub stand_ins: Vec<Option<Bot>>,
    pub time: Timestamp,
}

/// The points of whoever has the second seat, and the chance that they leave the first player.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FairStart {
    pub points: u32,
    pub first_chance: f64,
}

/// A player of the next game, and the name that they had in the last, unless they are new.
#[derive(Debug, Clone, PartialEq)]
pub struct NextPlayer {
    pub seat: Seat,
    pub formerly: Option<String>,
    /// Their name is another, and they have said that it is the same person's.
    pub is_renamed: bool,
}

impl Start {
    /// The first game at a table. A seed is drawn unless one was given. A fair start needs the solver.
    pub fn new(mut settings: Settings, solver: Option<&GameSolver>, time: Timestamp) -> Start {
        settings.dice = settings.dice.redrawn();
        let fair_start = solver
            .and_then(GameSolver::as_solver)
            .map(Solver::fair_start);
        Start {
            fair_start: fair_start.map(|found| FairStart {
                points: found.head_start,
                first_chance: found.first_chance,
            }),
            explanation: Vec::new(),
            games_won: vec![0; settings.seats.len()],
            rotations: 0,
            stand_ins: vec![None; settings.seats.len()],
            time,
            settings,
        }
    }

    /// Seats these players instead. Those who stay keep their wins, and whichever of them would have
    /// moved first still does. Each person plays for themselves, as set-up shows.
    pub fn set_players(&mut self, players: &[NextPlayer]) {
        let old_seat = |player: &NextPlayer| {
            let mut seats = self.settings.seats.iter();
            seats.position(|seat| Some(&seat.name) == player.formerly.as_ref())
        };
        let old_seats: Vec<Option<usize>> = players.iter().map(old_seat).collect();
        let first = (0..players.len()).min_by_key(|&index| old_seats[index].unwrap_or(usize::MAX));
        let first = first.unwrap_or(0);

        let before = self.clone();
        (self.settings.seats, self.games_won) = Default::default();
        for index in (first..players.len()).chain(0..first) {
            let old = old_seats[index];
            self.settings.seats.push(players[index].seat.clone());
            self.games_won
                .push(old.map_or(0, |old| before.games_won[old]));
        }
        self.stand_ins = vec![None; players.len()];

        // Colours go by the order before any seats moved round, which is that of `players`.
        self.rotations = first as u32;
    }

    /// A fair start is not counted as one.
    pub fn head_start(&self, seat: usize) -> u32 {
        self.settings.seats[seat].head_start
    }

    /// What each seat starts with.
    pub fn scores(&self) -> Vec<u32> {
        let mut scores = Vec::from_iter(self.settings.seats.iter().map(|seat| seat.head_start));
        if let (Some(fair_start), Some(second)) = (self.fair_start, scores.get_mut(1)) {
            *second = fair_start.points;
        }
        scores
    }

    /// The seat that the player in this one had before any seats moved round.
    pub fn first_seat(&self, seat: usize) -> usize {
        (seat + self.rotations as usize) % self.settings.seats.len()
    }

    /// Whether these players have had a game before this one.
    pub fn is_rematch(&self) -> bool {
        self.rotations > 0 || self.game_number() > 1
    }

    /// The settings, with the players back in the order of the first game, so that each keeps their colour.
    pub fn settings_as_at_first(&self) -> Settings {
        let mut settings = self.settings.clone();
        settings.seats.rotate_right(self.first_seat(0));
        settings
    }

    /// The seats in the order that their players had in the first game.
    pub fn seats_as_at_first(&self) -> Vec<usize> {
        let mut seats = Vec::from_iter(0..self.settings.seats.len());
        seats.rotate_right(self.first_seat(0));
        seats
    }

    /// Which game of the match or run of rematches this is, from 1.
    pub fn game_number(&self) -> u64 {
        let earlier: u64 = self.games_won.iter().map(|&wins| u64::from(wins)).sum();
        earlier + 1
    }

    /// The game before its first move.
    pub fn game(&self, rolls: Rolls) -> Result<PigGame, GameError> {
        let mut players = Vec::new();
        for (seat, score) in self.settings.seats.iter().zip(self.scores()) {
            players.push((seat.name.as_str(), score));
        }
        let rules = self.settings.choices.rules();
        PigGame::with_scores(rules, &players, rolls)
    }
}
