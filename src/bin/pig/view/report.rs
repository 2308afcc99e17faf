//! Which reports there are. `reports/` has a file that works out each.

use std::sync::Arc;

use super::Page;
use crate::play::GameKind;
use crate::practice::RoundOptions;

/// A report to ask for. Without an ID, a game is the one at the table, or else the one finished last.
#[derive(Debug, Clone, PartialEq)]
pub enum Report {
    /// Every saved game, or else only the newest.
    History {
        is_whole: bool,
    },
    Standings,
    /// By name.
    Player(String),
    /// Those that all of a server's players share. With a name, that player's head-to-head records.
    SharedStandings(Option<String>),
    Review(Option<String>),
    /// With the index of a move that was a mistake, to open it there.
    Replay {
        id: Option<String>,
        mistake: Option<usize>,
    },
    Practice(RoundOptions),
    /// With the position to start at.
    Map {
        kind: GameKind,
        score: u32,
        opponent: u32,
    },
    /// One position of that map, with its two scores as they were typed.
    Position(GameKind, String),
}

/// A report that was asked for, and how far it has come.
#[derive(Debug)]
pub struct ReportView {
    pub report: Report,
    pub page: Result<Arc<Page>, NoReport>,
}

/// Why a report cannot be shown.
#[derive(Debug, Clone, PartialEq)]
pub enum NoReport {
    /// Slow work has been started. With what to say meanwhile.
    NotReady(&'static str),
    Failed(String),
}

impl NoReport {
    pub fn failed(why: impl ToString) -> NoReport {
        NoReport::Failed(why.to_string())
    }
}

impl Report {
    pub fn title(&self) -> &str {
        match self {
            Report::History { .. } => "Past games",
            Report::Standings => "Standings",
            Report::SharedStandings(None) => "Everybody's standings",
            Report::Player(name) | Report::SharedStandings(Some(name)) => name,
            Report::Review(_) => "Review",
            Report::Practice(_) => "Practice",
            Report::Replay { .. } => "Replay",
            Report::Map { .. } | Report::Position(..) => "Strategy map",
        }
    }

    /// The report that its word means with this after it.
    pub fn with(&self, argument: &str) -> Report {
        let argument = argument.to_string();
        match self {
            Report::History { .. } => Report::History {
                is_whole: crate::text::fold(&argument).trim_start_matches('-') == "all",
            },
            Report::Standings => Report::Player(argument),
            Report::SharedStandings(_) => Report::SharedStandings(Some(argument)),
            Report::Review(_) => Report::Review(Some(argument)),
            Report::Replay { .. } => Report::Replay {
                id: Some(argument),
                mistake: None,
            },
            Report::Map { kind, .. } => Report::Position(*kind, argument),
            other => other.clone(),
        }
    }
}
