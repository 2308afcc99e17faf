//! The options of the commands that ask the solver.

use std::path::PathBuf;

use clap::Args;

use crate::options::RuleOptions;
use crate::options::values::{BotParser, GAMES, POINTS, SEAT, number};
use crate::play::{Computer, numbers};

/// The options of `pig odds`.
#[derive(Debug, Args)]
#[command(allow_negative_numbers = true)]
pub struct OddsOptions {
    /// The score of the player whose turn it is
    #[arg(long, value_name = "N", default_value = "0", value_parser = number(POINTS))]
    pub score: u32,
    /// The other player's score; for three players give it twice, in the order of play [default: 0, or the head start with --fair-start]
    #[arg(long, value_name = "N", value_parser = number(POINTS))]
    pub opponent: Vec<u32>,
    /// With even turns, whose turn it is: 1 moves first in each round, and 2 last [default: 1]
    #[arg(long, value_name = "1|2", requires = "even_turns", value_parser = number(SEAT))]
    pub seat: Option<u32>,
    /// The points rolled so far in this turn
    #[arg(long, value_name = "N", default_value = "0", value_parser = number(POINTS))]
    pub turn_total: u32,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleOptions,
}

/// The options of `pig policy`.
#[derive(Debug, Args)]
pub struct PolicyOptions {
    /// Show where this strategy file differs from best play, and how to improve it
    pub file: Option<PathBuf>,

    /// Print the whole table, as CSV
    #[arg(long)]
    pub csv: bool,
    #[command(flatten)]
    pub rules: RuleOptions,
}

/// The options of `pig simulate`.
#[derive(Debug, Args)]
#[command(allow_negative_numbers = true)]
pub struct SimulateOptions {
    /// Two bots or more: easy, medium, hard, perfect, hold-at-N, or a strategy file
    #[arg(value_name = "BOT", required = true, value_parser = BotParser(Computer::parse), hide_possible_values = true)]
    pub bots: Vec<Computer>,
    /// How many games to play, up to 100 million
    #[arg(long, value_name = "N", default_value = "100000", value_parser = number(GAMES))]
    pub games: u32,
    /// The same seed gives the same result [default: any]
    #[arg(long, value_name = "N", value_parser = numbers::parse_seed)]
    pub seed: Option<i64>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleOptions,
}

/// The options of `pig tournament`.
#[derive(Debug, Args)]
// These two are still taken, so that the refusal can say what to use instead.
#[command(mut_arg("even_turns", |option| option.hide(true)))]
#[command(mut_arg("fair_start", |option| option.hide(true)))]
#[command(after_help = "\
A tournament is for two players, with one die or Big Pig, up to target 200.

To start, save these lines as mine.csv, and run `pig tournament mine.csv`. Each row says where to
hold at some scores, and the first that fits counts.

score,opponent,hold_at
71+,*,win
*,71+,win
0-70,0-70,21")]
pub struct TournamentOptions {
    /// A bot (easy, medium, hard, perfect or hold-at-N), a strategy file, a folder of .csv files, or - for standard input
    #[arg(value_name = "ENTRY", required = true)]
    pub entries: Vec<PathBuf>,

    /// Print a row of marks for each entry, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleOptions,
}
