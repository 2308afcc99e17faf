//! The people at a table, and whose each seat is.

use std::net::IpAddr;
use std::time::Instant;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::server::people::visitor::VisitorId;
use crate::server::people::{PlayerId, names};

/// How long new guests are kept out at the address of a guest who was banned or turned out.
pub const GUEST_BAN: SignedDuration = SignedDuration::from_hours(24);

/// Who can open a seat.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    Player(PlayerId),
    /// It takes both the SSH user name and the ticket.
    Guest {
        user: String,
        ticket: String,
    },
}

/// A person with a seat. What is not skipped is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// The name that is shown, and that the seat has in the game.
    pub name: String,
    pub owner: Owner,
    /// Where they last came from, if that is known.
    pub address: Option<IpAddr>,
    pub has_moved: bool,
    /// They have given the seat to a bot for good.
    pub has_given_up: bool,
    /// They know how the table's game has ended.
    pub has_seen_result: bool,
    /// The result of an earlier game, which ended while they were away.
    pub missed: Option<String>,
    /// The one connection that may move the seat, unless they are away.
    #[serde(skip)]
    pub visitor: Option<VisitorId>,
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
}

/// Somebody who asks for a new seat.
pub struct Newcomer {
    pub visitor: VisitorId,
    pub name: String,
    pub address: IpAddr,
    pub is_guest: bool,
    /// The player that they are, and any other whose key they came with.
    pub players: Vec<PlayerId>,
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
            Owner::Guest { .. } => None,
        }
    }

    pub fn ticket(&self) -> Option<&str> {
        match self {
            Owner::Player(_) => None,
            Owner::Guest { ticket, .. } => Some(ticket),
        }
    }

    pub fn is_guest_called(&self, name: &str) -> bool {
        matches!(self, Owner::Guest { user, .. } if user == name)
    }
}

impl Member {
    pub fn new(name: String, owner: Owner, address: Option<IpAddr>) -> Member {
        Member {
            name,
            owner,
            address,
            has_moved: false,
            has_given_up: false,
            has_seen_result: false,
            missed: None,
            visitor: None,
            away_since: None,
            wants_rematch: false,
            talk_limit: None,
            last_remark_before: 0,
        }
    }

    pub fn is_guest(&self) -> bool {
        self.owner.player().is_none()
    }

    /// The member without what changes from one connection to the next.
    pub fn as_saved(&self) -> Member {
        Member {
            visitor: None,
            away_since: None,
            wants_rematch: false,
            talk_limit: None,
            last_remark_before: 0,
            ..self.clone()
        }
    }
}

impl TurnedOut {
    pub fn keeps_out(&self, newcomer: &Newcomer, now: Timestamp) -> bool {
        match (self.player, self.guests_from) {
            (Some(player), _) => newcomer.players.contains(&player),
            _ if names::are_alike(&self.name, &newcomer.name) => true,
            (_, Some((address, until))) => {
                newcomer.is_guest && address == newcomer.address && now < until
            }
            _ => false,
        }
    }
}
