//! A room as it is stored: all but its game, and what lasts only as long as a connection.

use std::net::IpAddr;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Member, Room, TableOptions, TurnedOut};
use crate::play::{self, Computer, HeadStarts, Moment, Pace, RuleChoices, Seat, Settings};

/// The JSON in a row of `tables`.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredTable {
    pub id: String,
    pub games: u32,
    pub address: IpAddr,
    /// To the hour, so that it need not be written at every move.
    pub visited: Timestamp,
    pub private: bool,
    pub coach: bool,
    pub seats_wanted: Option<usize>,
    pub rules: RuleChoices,
    pub wins_needed: Option<u32>,
    /// Names and points.
    pub head_starts: Vec<(String, u32)>,
    /// Each is a person's name, or else a bot's kind.
    pub seats: Vec<(String, Option<String>)>,
    pub members: Vec<Member>,
    pub turned_out: Vec<TurnedOut>,
}

impl Room {
    pub fn stored(&self) -> StoredTable {
        let settings = &self.options.settings;
        let as_pair = |seat: &Seat| {
            (
                seat.name.clone(),
                seat.bot.as_ref().map(Computer::to_string),
            )
        };
        let hour = Timestamp::from_second(self.visited.as_second() / 3600 * 3600);
        StoredTable {
            id: self.id.clone(),
            games: self.games,
            address: self.address,
            visited: hour.unwrap_or(self.visited),
            private: self.options.is_private,
            coach: self.options.allows_coach,
            seats_wanted: self.options.seats_wanted,
            rules: settings.choices,
            wins_needed: settings.wins_needed,
            head_starts: settings.head_starts.given().to_vec(),
            seats: settings.seats.iter().map(as_pair).collect(),
            members: self.members.iter().map(Member::as_saved).collect(),
            turned_out: self.turned_out.clone(),
        }
    }

    /// A room with everybody away. There is none if no table could have those seats and rules.
    pub fn from_stored(code: &str, table: &StoredTable, pace: Pace, now: Moment) -> Option<Room> {
        let mut seats = Vec::new();
        for (name, bot) in &table.seats {
            let bot = bot.as_deref().map(str::parse).transpose().ok()?;
            seats.push(Seat {
                name: name.clone(),
                bot: bot.map(Computer::Bot),
                head_start: 0,
            });
        }
        play::name_seats(&seats).ok()?;
        table.rules.check(seats.len().max(2)).ok()?;
        let options = TableOptions {
            settings: Settings {
                choices: table.rules,
                seats,
                wins_needed: table.wins_needed,
                head_starts: HeadStarts::Given(table.head_starts.clone()),
                ..Settings::default()
            },
            is_private: table.private,
            allows_coach: table.coach,
            seats_wanted: table.seats_wanted,
        };

        let mut room = Room::new(code.to_string(), options, table.address, pace, now);
        room.id = table.id.clone();
        room.games = table.games;
        room.visited = table.visited;
        room.turned_out = table.turned_out.clone();
        room.members = table.members.clone();
        for member in &mut room.members {
            member.away_since = Some(now.instant);
        }
        room.note_seats();
        Some(room)
    }
}
