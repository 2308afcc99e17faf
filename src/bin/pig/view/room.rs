//! What a visitor is told about the table that they are at. Other people's tickets and keys never get this far.

use std::sync::Arc;

use pig_dice::Bot;

use crate::play::{Seat, Settings};

/// A table as one of the visitors at it sees it.
#[derive(Debug, Clone)]
pub struct RoomView {
    pub code: String,
    /// The command that brings a friend here.
    pub invitation: String,
    pub options: TableOptions,
    pub players: Vec<Player>,
    pub watchers: usize,
    pub talk: Arc<Vec<Remark>>,
    /// The name of the visitor's own seat. A spectator has none.
    pub own_name: Option<String>,
    pub ticket: Option<String>,
    /// Whether the ticket is the visitor's only way back to the seat.
    pub needs_ticket: bool,
    /// The visitor has no key, and the server keeps games for those who have.
    pub would_keep_with_key: bool,
    pub is_maker: bool,
    pub can_start: bool,
    /// The visitor's seat is kept if they leave, although there is no game yet.
    pub is_invitation: bool,
    pub is_starting: bool,
    pub wants_rematch: bool,
    /// The others who have asked for one.
    pub ready: Vec<String>,
    pub allows_coach: bool,
    pub allows_talk: bool,
    /// Whom the table is waiting for, and for which of them this visitor may call a bot.
    pub awaited: Vec<String>,
    pub late: Vec<String>,
}

/// One seat of a [`RoomView`].
#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    pub name: String,
    pub is_bot: bool,
    pub is_away: bool,
}

impl RoomView {
    pub fn can_talk(&self) -> bool {
        self.allows_talk && self.own_name.is_some()
    }

    pub fn is_away(&self, name: &str) -> bool {
        self.players
            .iter()
            .any(|player| player.is_away && player.name == name)
    }
}

/// What the maker of a table chooses.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TableOptions {
    /// The seats are those filled so far. There is never a seed.
    pub settings: Settings,
    pub is_private: bool,
    pub allows_coach: bool,
    /// The game starts by itself when so many seats are filled.
    pub seats_wanted: Option<usize>,
}

impl TableOptions {
    /// A table for two that starts at once.
    pub fn against(bot: Bot) -> TableOptions {
        let mut options = TableOptions::default();
        options.settings.seats = vec![Seat::bot(bot)];
        options.seats_wanted = Some(2);
        options
    }
}

/// One line of table talk.
#[derive(Debug, Clone, PartialEq)]
pub struct Remark {
    /// Counts up through the room's life.
    pub number: u64,
    /// How many turns had been begun.
    pub turn: usize,
    pub name: String,
    pub words: String,
}
