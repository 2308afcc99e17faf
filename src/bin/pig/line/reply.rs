//! What to do about a line.

use crate::cli::Report;
use crate::play::Preferences;
use crate::text;
use crate::view::{Request, TableOptions};

/// After any of these but a request, the question is asked again.
pub enum Reply {
    Request(Request),
    /// Make a table, and turn on what its options ask for.
    NewTable(TableOptions, Preferences),
    Say(Vec<String>),
    /// Change what this person is told, and say so.
    Prefer(Preferences, String),
    /// Print a report on the kept games.
    Report(Report),
    /// These two need the solver.
    Odds,
    Review,
    Quit,
}

impl Reply {
    pub fn say(line: impl ToString) -> Reply {
        Reply::Say(vec![line.to_string()])
    }

    pub fn not_understood(answer: &str, advice: &str) -> Reply {
        Reply::say(format!(
            "I don't understand: {} {advice}",
            text::quote(answer)
        ))
    }
}

pub fn is_quit(answer: &str) -> bool {
    matches!(text::fold(answer).as_str(), "q" | "quit")
}
