//! The options of `history`, `stats` and `review`, on this machine and for a server's visitors.

use clap::{Args, Subcommand};

/// A report on saved games.
#[derive(Debug, Clone, Subcommand)]
pub enum Report {
    /// List your newest games
    History(HistoryOptions),
    /// Show each player's record over your games
    Stats(StatsOptions),
    /// Show how much of a game was luck, and how much was choice
    Review(ReviewOptions),
}

/// The options of `history`.
#[derive(Debug, Clone, Args)]
pub struct HistoryOptions {
    /// List them all
    #[arg(long)]
    pub all: bool,
    /// Print every game as JSON
    #[arg(long)]
    pub json: bool,
}

/// The options of `stats`.
#[derive(Debug, Clone, Args)]
pub struct StatsOptions {
    /// Show this player's page, with what their mistakes have cost lately
    pub name: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

/// The options of `review`.
#[derive(Debug, Clone, Args)]
pub struct ReviewOptions {
    /// The game's ID, from the history [default: the newest finished game]
    pub id: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

/// Which of this machine's games a report is about.
#[derive(Debug, Clone, Copy, Args)]
pub struct Whose {
    /// Use the games that `pig serve` has kept, and not your own
    #[arg(long)]
    pub server: bool,
}
