//! How a visit ends: its status, and what the visitor is told of how to come back.

use jiff::ZonedDateTime;

use crate::play::Record;
use crate::server::registry::TABLE_LIFE;
use crate::server::room::{Leaving, RoomView};
use crate::view::wording;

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

    /// Adds a line for standard error.
    pub fn warn(&mut self, words: &str) {
        if !self.error.is_empty() {
            self.error += "\npig: ";
        }
        self.error += words;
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
    /// That the seat in a game is kept.
    seat: Option<String>,
    details: Vec<String>,
}

impl Farewell {
    pub fn new(
        room: &RoomView,
        record: Option<&Record>,
        command: &str,
        leaving: Leaving,
        now: &ZonedDateTime,
    ) -> Farewell {
        let mut farewell = Farewell::default();
        if record.is_some_and(Record::is_over) {
            farewell.details.extend(wording::guests(&room.guests));
        }
        if room.own_name.is_none() {
            return farewell;
        }
        let come_back = format!("To come back: {command}");
        match record {
            Some(record) if record.is_undecided() => {
                farewell.seat = Some(format!("Your seat is kept. {come_back}"));
                farewell.details.push(kept_until(now));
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
            _ => {}
        }
        farewell
    }

    pub fn for_person(self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.seat);
        lines.extend(self.details);

        lines
    }

    /// A script compares its output, so the details go to standard error.
    pub fn for_script(self, ending: &mut Ending) {
        ending.output = self.seat.unwrap_or_default();
        for words in self.details {
            ending.warn(&words);
        }
    }
}

fn kept_until(now: &ZonedDateTime) -> String {
    let end = now.checked_add(TABLE_LIFE).unwrap_or(now.clone());
    format!(
        "If nobody comes back, the game is kept until {}.",
        end.strftime("%Y-%m-%d %H:%M %Z")
    )
}
