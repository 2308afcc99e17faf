//! How a visit ends: its status, and what the visitor is told of how to come back.

use jiff::Timestamp;

use super::kept::NO_KEY;
use super::registry::TABLE_LIFE;
use super::room::{Leaving, RoomView};
use crate::play::{Moment, Record};

const REFUSED: u32 = 1;
const USAGE_ERROR: u32 = 2;

/// The last thing that a visitor is sent.
#[derive(Debug, Default, PartialEq)]
pub struct Ending {
    pub output: String,
    /// For standard error, if there is any.
    pub error: String,
    pub status: u32,
}

impl Ending {
    pub fn saying(output: String) -> Ending {
        Ending {
            output,
            ..Ending::default()
        }
    }

    pub fn refusal(why: impl ToString) -> Ending {
        Ending {
            error: why.to_string(),
            status: REFUSED,
            ..Ending::default()
        }
    }

    pub fn usage_error(why: impl ToString) -> Ending {
        Ending {
            status: USAGE_ERROR,
            ..Ending::refusal(why)
        }
    }
}

/// The last words about a seat.
#[derive(Default)]
pub struct Farewell {
    /// That the seat in a game is kept. Scripts read the ticket from this line.
    seat: Option<String>,
    details: Vec<String>,
}

impl Farewell {
    pub fn new(
        room: &RoomView,
        record: Option<&Record>,
        leaving: Leaving,
        now: Moment,
    ) -> Farewell {
        let mut farewell = Farewell::default();
        let Some(ticket) = &room.ticket else {
            return farewell;
        };
        let with = if room.needs_ticket {
            format!("your ticket {ticket}")
        } else {
            "the same key.".to_string()
        };
        let come_back = format!("Come back under the same name, with {with}");
        match record {
            Some(record) if record.is_undecided() => {
                farewell.seat = Some(format!("Your seat is kept. {come_back}"));
                farewell.details.push(kept_until(now.timestamp));
            }
            None if room.is_invitation => {
                farewell
                    .details
                    .push(format!("Your table is kept for a day. {come_back}"));
            }
            None if leaving != Leaving::OnPurpose => {
                farewell
                    .details
                    .push(format!("Your seat is kept for 10 minutes. {come_back}"));
            }
            None => {}
            Some(_) => {
                if room.players.iter().any(|player| {
                    !player.is_bot
                        && !player.is_away
                        && Some(&player.name) != room.own_name.as_ref()
                }) {
                    farewell.details.push(format!(
                        "If the others play again, your seat waits for you. {come_back}"
                    ));
                }
                farewell
                    .details
                    .extend(room.would_keep_with_key.then(|| NO_KEY.to_string()));
            }
        }
        // An agent may offer another key next time.
        if !farewell.details.is_empty()
            && record.is_none_or(Record::is_undecided)
            && !room.needs_ticket
        {
            farewell
                .details
                .push(format!("Without that key, use your ticket {ticket}"));
        }
        farewell
    }

    pub fn for_person(self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.seat);
        lines.extend(self.details);

        lines
    }

    /// A script compares its output, so the details go to standard error.
    pub fn for_script(mut self, ending: &mut Ending) {
        ending.output = self.seat.unwrap_or_default();
        if !ending.error.is_empty() {
            self.details.insert(0, ending.error.clone());
        }
        ending.error = self.details.join("\npig: ");
    }
}

fn kept_until(now: Timestamp) -> String {
    let end = now.checked_add(TABLE_LIFE).unwrap_or(now);
    format!(
        "If nobody comes back, the game is kept until {}.",
        end.strftime("%Y-%m-%d %H:%M UTC")
    )
}
