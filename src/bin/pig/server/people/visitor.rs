//! Who is at the other end of a connection.

use std::net::{IpAddr, SocketAddr};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use jiff::tz::TimeZone;

use super::{Player, PlayerId};
use crate::jobs::Wake;
use crate::server::refusal::Refusal;
use crate::text;
use crate::view::TerminalInfo;

/// Tells one connection from every other.
pub type VisitorId = u64;

/// A client that has logged in.
#[derive(Clone)]
pub struct Login {
    pub credentials: Credentials,
    pub address: IpAddr,
    /// The address and port at which they reached the server.
    pub server: SocketAddr,
    pub client: ClientSettings,
}

/// What a client has shown in logging in. Keys are fingerprints.
#[derive(Clone, Default)]
pub struct Credentials {
    pub user: String,
    pub key: Option<String>,
    /// One that is in the file of `--moderators`.
    pub moderator_key: Option<String>,
    /// The player whose password they gave.
    pub by_password: Option<Player>,
}

/// What a client has said about its terminal, for one channel.
#[derive(Debug, Clone, Default)]
pub struct ClientSettings {
    /// `TERM`, if they have a terminal.
    pub term: Option<String>,
    pub size: (u32, u32),
    /// `LC_ALL`, `LC_CTYPE` and `LANG`, which decide in that order.
    pub locale: [String; 3],
    pub no_color: bool,
    /// `TZ`.
    pub zone: String,
}

/// A login as the rooms know it.
#[derive(Clone)]
pub struct Visitor {
    pub id: VisitorId,
    /// The SSH user name, as [`names::identity`](crate::play::names::identity) gives it.
    pub user: String,
    /// The name that they go by.
    pub name: String,
    /// There is none for a guest.
    pub player: Option<Player>,
    pub key: Option<String>,
    /// The player whose password they gave.
    pub by_password: Option<Player>,
    /// As [`network`](super::address::network) gives it.
    pub address: IpAddr,
    pub moderator_key: Option<String>,
    pub zone: Option<TimeZone>,
    /// They have no terminal, so nobody may be there to answer a question that was not foreseen.
    pub is_script: bool,
    /// Tells their connection that there is something new to show.
    pub wake: Wake,
    pub link: Arc<Link>,
}

impl Visitor {
    pub fn is_moderator(&self) -> bool {
        self.moderator_key.is_some()
    }

    /// Their name is not theirs, and no key of theirs is going to take it.
    pub fn is_guest(&self) -> bool {
        self.player.is_none() && self.key.is_none()
    }

    /// Has their connection ended, with this reason.
    pub fn dismiss(&self, why: Refusal) {
        let _ = self.link.dismissal.set(why);
        (self.wake)();
    }

    /// Has their client pinged, after all that there is to show now. Returns the ping's number.
    pub fn ping(&self) -> u64 {
        let ping = self.link.last_wanted.fetch_add(1, Ordering::SeqCst) + 1;
        (self.wake)();
        ping
    }

    pub fn player_id(&self) -> Option<PlayerId> {
        self.player.as_ref().map(|player| player.id)
    }
}

impl ClientSettings {
    /// A 0 is ignored (RFC 4254, section 6.2).
    pub fn resize(&mut self, columns: u32, rows: u32) {
        if columns > 0 {
            self.size.0 = columns;
        }
        if rows > 0 {
            self.size.1 = rows;
        }
    }

    /// By its name or its POSIX rule. A path would be one on the server, so none is followed.
    pub fn time_zone(&self) -> Option<TimeZone> {
        let zone = self.zone.trim_start_matches(':');
        TimeZone::get(zone).or_else(|_| TimeZone::posix(zone)).ok()
    }

    /// The visitor's terminal decides how things look, and never the server's.
    pub fn terminal(&self) -> TerminalInfo {
        let locale = self.locale.iter().find(|value| !value.is_empty());
        let mut terminal = TerminalInfo {
            term: self.term.clone().unwrap_or_default(),
            locale: locale.cloned().unwrap_or_default(),
            no_color: self.no_color,
            ..TerminalInfo::default()
        };
        let is_old = terminal.is_vt() || terminal.term == "ansi";
        terminal.is_utf8 = text::names_utf8(&terminal.locale).unwrap_or(!is_old);
        terminal
    }
}

/// What others can do with a visitor's connection: end it, or find out whether it still answers.
#[derive(Default)]
pub struct Link {
    pub dismissal: OnceLock<Refusal>,
    /// Pings are numbered from 1.
    last_wanted: AtomicU64,
    last_answered: AtomicU64,
}

impl Link {
    pub fn last_ping_wanted(&self) -> u64 {
        self.last_wanted.load(Ordering::SeqCst)
    }

    pub fn has_answered(&self, ping: u64) -> bool {
        self.last_answered.load(Ordering::SeqCst) >= ping
    }

    pub fn note_answer(&self, ping: u64) {
        self.last_answered.fetch_max(ping, Ordering::SeqCst);
    }
}
