//! What the screens know of the world, and what they can ask of it.

use std::sync::Arc;

use jiff::tz::TimeZone;
use pig_dice::GameSolver;
use ratatui::layout::Rect;

use super::Look;
use crate::lobby::{Listing, LobbyRequest, RoomView};
use crate::play::{Command, Pace, Record, Role, Settings};
use crate::stats::{Costs, History};

/// The smallest window that can be played in.
pub const SMALLEST: (u16, u16) = (40, 10);

/// What all of one viewer's screens share.
pub struct Context {
    pub window: Rect,
    pub look: Look,
    pub role: Role,
    pub coach: bool,
    pub tutor: bool,
    pub pace: Pace,
    /// The solver that the viewer has asked for, once it is ready.
    pub solver: Option<Arc<GameSolver>>,
    /// The saved games, once they have been read.
    pub archive: Option<Arc<History>>,
    /// What was given away in them, once the recent ones have been reviewed.
    pub costs: Option<Arc<Costs>>,
    /// The zone to give their dates in.
    pub zone: TimeZone,
    /// On a server: the open tables while in the lobby, or else the table that the visitor is at.
    pub lobby: Option<Arc<Vec<Listing>>>,
    pub room: Option<RoomView>,
    pub is_muted: bool,
    /// The server's host has chosen the seeds, and players are told so.
    pub are_dice_seeded: bool,
}

/// What a viewer asks of whoever runs it. A `String` is the ID of a saved game.
#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    /// A command for the table, from a seat.
    Play(usize, Command),
    SetPace(Pace),
    Start(Settings),
    Resume(String),
    Review(String),
    Replay(String),
    Delete(String),
    Quit,
    /// Do this even if an unsaved game is lost by it.
    Confirmed(Box<Request>),
    Suspend,
    Repaint,
    Server(LobbyRequest),
}

impl Context {
    /// For a window of 80x24, until it is told otherwise.
    pub fn new(role: Role, look: Look) -> Context {
        Context {
            window: Rect::new(0, 0, 80, 24),
            look,
            role,
            coach: false,
            tutor: false,
            pace: Pace::default(),
            solver: None,
            archive: None,
            costs: None,
            zone: TimeZone::UTC,
            lobby: None,
            room: None,
            is_muted: false,
            are_dice_seeded: false,
        }
    }

    /// Takes the size that a terminal reports, which may be 0, or more than any real window.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        // Every cell costs memory.
        let columns = if columns == 0 { 80 } else { columns.min(1000) };
        let rows = if rows == 0 { 24 } else { rows.min(300) };
        self.window = Rect::new(0, 0, columns, rows);
    }

    pub fn is_too_small(&self) -> bool {
        self.window.width < SMALLEST.0 || self.window.height < SMALLEST.1
    }

    /// Whether there is room for boxes around things.
    pub fn is_roomy(&self) -> bool {
        self.window.width >= 70 && self.window.height >= 20
    }

    /// The part of the window that is used: lines much longer would be hard to follow.
    pub fn stage(&self) -> Rect {
        let mut stage = super::draw::centre(self.window, 240, 70);
        // At a table on a server, the top row says who is there.
        if self.room.is_some() && stage.height > 1 {
            stage.y += 1;
            stage.height -= 1;
        }
        stage
    }

    /// One seed that a host chose would give away the next.
    pub fn may_show_seed(&self, record: &Record) -> bool {
        !self.is_on_server() || record.start.settings.seed.is_none()
    }

    pub fn is_on_server(&self) -> bool {
        self.lobby.is_some() || self.room.is_some()
    }
}
