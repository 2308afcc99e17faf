//! The commands that print a report on saved games, on this machine and for a server's visitors.

use clap::Subcommand;

use crate::view::Report;

/// Each has `--json`.
#[derive(Debug, Clone, Subcommand)]
pub enum ReportCommand {
    /// List the newest saved games
    History {
        /// List them all
        #[arg(long)]
        all: bool,
        /// Print every game as JSON
        #[arg(long)]
        json: bool,
    },
    /// Show each player's record over finished games
    Stats {
        /// Show this player's page, with what their mistakes have cost lately
        name: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show how much of a game was luck, and how much was choice
    Review {
        /// The game's ID, from the history [default: the newest finished game]
        id: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

impl ReportCommand {
    /// The report, and whether it is wanted as JSON.
    pub fn report(self) -> (Report, bool) {
        match self {
            ReportCommand::History { all, json } => (Report::History { is_whole: all }, json),
            ReportCommand::Stats { name, json } => {
                (name.map_or(Report::Standings, Report::Player), json)
            }
            ReportCommand::Review { id, json } => (Report::Review(id), json),
        }
    }
}
