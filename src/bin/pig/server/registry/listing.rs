//! A table as the lobby lists it.

use std::sync::{Arc, OnceLock};

use crate::play::Settings;
use crate::server::room::Room;
use crate::view::{Cell, Row, wording};

/// A table as the lobby lists it.
#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    pub code: String,
    pub progress: Progress,
    pub players: Vec<String>,
    /// In the order of `players`. There are none before the game.
    pub scores: Vec<u32>,
    pub to_move: Option<String>,
    pub winner: Option<String>,
    pub away: Vec<String>,
    pub guests: Vec<String>,
    /// At least one of its players is there.
    pub is_attended: bool,
    /// So is the first of them.
    pub has_maker: bool,
    pub seats_wanted: Option<usize>,
    /// The rules, without the seats.
    pub settings: Settings,
    pub row: SharedRow,
}

/// A table's row, which is made once for all who have no seat there.
#[derive(Debug, Clone, Default)]
pub struct SharedRow(pub OnceLock<Arc<Row>>);

/// How far a table has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Waiting,
    Playing,
    Over,
}

impl PartialEq for SharedRow {
    /// It follows from the rest of its listing.
    fn eq(&self, _: &SharedRow) -> bool {
        true
    }
}

impl Progress {
    pub fn name(self) -> &'static str {
        match self {
            Progress::Waiting => "waiting",
            Progress::Playing => "playing",
            Progress::Over => "over",
        }
    }
}

impl Listing {
    pub fn of(room: &Room) -> Listing {
        let progress = match room.record() {
            None => Progress::Waiting,
            Some(record) if record.is_undecided() => Progress::Playing,
            Some(_) => Progress::Over,
        };
        let players: Vec<String> = room
            .named_seats
            .iter()
            .map(|seat| seat.name.clone())
            .collect();
        let (mut scores, mut to_move, mut winner) = (Vec::new(), None, None);
        if let Some(record) = room.record() {
            // A rematch moves the seats round, and the list keeps them as they were.
            scores.extend(
                players
                    .iter()
                    .map(|name| record.seat_of(name).map_or(0, |seat| record.score(seat))),
            );
            match record.game().winner() {
                Some(seat) => winner = Some(record.name(seat).to_string()),
                None => to_move = Some(record.game().current_player().name().to_string()),
            }
        }

        Listing {
            code: room.code.clone(),
            progress,
            players,
            scores,
            to_move,
            winner,
            guests: room.guests(),
            away: room.absent(),
            is_attended: room.members.iter().any(|member| member.visitor.is_some()),
            has_maker: room.maker().is_some(),
            seats_wanted: room.options.seats_wanted,
            row: Default::default(),
            settings: Settings {
                seats: Vec::new(),
                ..room.options.settings.clone()
            },
        }
    }

    /// Whether a newcomer who picks no table may be seated here. A head start is for those who mean it.
    pub fn welcomes_newcomers(&self) -> bool {
        self.progress == Progress::Waiting && self.has_maker && self.settings.head_starts.is_none()
    }

    /// "Ann 102, Bob 49"
    pub fn scores_in_words(&self) -> String {
        let scores = self.players.iter().cloned().zip(self.scores.clone());
        Cell::Scores(scores.collect()).fit(200)
    }

    /// "Ann wins. Scores: Ann 102, Bob 49."
    pub fn result(&self) -> Option<String> {
        let scores = self.scores_in_words();
        let mut sentences = vec![format!("{} wins. Scores: {scores}.", self.winner.as_ref()?)];
        sentences.extend(wording::guests(&self.guests));
        Some(sentences.join(" "))
    }
}
