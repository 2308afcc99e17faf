//! The people at a table, and whose each seat is.

use std::net::IpAddr;
use std::time::Instant;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::returning::Returning;
use crate::server::people::visitor::{Visitor, VisitorId};
use crate::server::people::{PlayerId, names};

/// How long new guests are kept out at the address of a guest who was banned or turned out.
pub const GUEST_BAN: SignedDuration = SignedDuration::from_hours(24);

/// Who can open a seat.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    Player(PlayerId),
    /// Whoever comes by the seat's name, as `room/returning.rs` says.
    Guest,
}

/// A person with a seat. What is not skipped is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// The name that is shown, and that the seat has in the game.
    pub name: String,
    pub owner: Owner,
    /// Where they last came from, if that is known.
    pub address: Option<IpAddr>,

    /// They have given the seat to a bot for good.
    pub has_given_up: bool,
    /// They know how the table's game has ended.
    pub has_seen_result: bool,
    /// The result of an earlier game, which ended while they were away.
    pub missed: Option<String>,
    /// The one connection that may move the seat, unless they are away.
    #[serde(skip)]
    pub visitor: Option<VisitorId>,
    /// The connection that had it last, which may have gone on to the lobby.
    #[serde(skip)]
    pub last_visitor: Option<VisitorId>,
    /// The guest who is waiting to get it back.
    #[serde(skip)]
    pub returning: Option<Returning>,
    #[serde(skip)]
    pub away_since: Option<Instant>,
    #[serde(skip)]
    pub wants_rematch: bool,
    /// Rate limit for talk: the time at which the allowance is full again.
    #[serde(skip)]
    pub talk_limit: Option<Instant>,
    /// The number of the last remark from before they sat down.
    #[serde(skip)]
    pub last_remark_before: u64,
    /// Their connection has no terminal.
    #[serde(skip)]
    pub is_script: bool,
}

/// Somebody whom the maker has sent away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TurnedOut {
    pub name: String,
    pub player: Option<PlayerId>,
    /// For a guest: their address, and until when no guest from there gets a seat.
    pub guests_from: Option<(IpAddr, Timestamp)>,
}

impl Owner {
    pub fn player(&self) -> Option<PlayerId> {
        match self {
            Owner::Player(player) => Some(*player),
            Owner::Guest => None,
        }
    }
}

impl Member {
    pub fn new(name: String, owner: Owner) -> Member {
        Member {
            name,
            owner,
            address: None,

            has_given_up: false,
            has_seen_result: false,
            missed: None,
            visitor: None,
            last_visitor: None,
            returning: None,
            away_since: None,
            wants_rematch: false,
            talk_limit: None,
            last_remark_before: 0,
            is_script: false,
        }
    }

    pub fn is_guest(&self) -> bool {
        self.owner.player().is_none()
    }

    /// Whether the seat is this player's, or one that this guest has had on this visit.
    pub fn belongs_to(&self, visitor: &Visitor) -> bool {
        match self.owner {
            Owner::Player(player) => visitor.player_id() == Some(player),
            Owner::Guest => self.last_visitor == Some(visitor.id),
        }
    }

    /// Whether it is a guest's seat under the visitor's name. A player is never given one.
    pub fn may_belong_to(&self, visitor: &Visitor) -> bool {
        self.is_guest() && visitor.player.is_none() && names::are_alike(&self.name, &visitor.name)
    }

    pub(super) fn sit_down(&mut self, visitor: &Visitor) {
        (self.visitor, self.last_visitor) = (Some(visitor.id), Some(visitor.id));
        self.address = Some(visitor.address);
        self.is_script = visitor.is_script;
        self.returning = None;
    }

    /// The member without what changes from one connection to the next.
    pub fn as_saved(&self) -> Member {
        Member {
            visitor: None,
            last_visitor: None,
            returning: None,
            away_since: None,
            wants_rematch: false,
            talk_limit: None,
            last_remark_before: 0,
            is_script: false,
            ..self.clone()
        }
    }
}

impl TurnedOut {
    /// `players` has the one that the newcomer is, and any other whose key they came with.
    pub fn keeps_out(&self, newcomer: &Visitor, players: &[PlayerId], now: Timestamp) -> bool {
        match (self.player, self.guests_from) {
            (Some(player), _) => players.contains(&player),
            _ if names::are_alike(&self.name, &newcomer.name) => true,
            (_, Some((address, until))) => {
                newcomer.is_guest() && address == newcomer.address && now < until
            }
            _ => false,
        }
    }
}
