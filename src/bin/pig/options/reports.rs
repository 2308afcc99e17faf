//! The commands that print a report on saved games, on this machine and for a server's visitors.

use clap::{Args, Subcommand};
use jiff::civil::Date;

use crate::text;
use crate::view::Report;
use crate::view::print::{Format, Style};

/// Each has `--json`.
#[derive(Debug, Clone, Subcommand)]
pub enum ReportCommand {
    /// List the newest saved games
    History {
        /// List them all
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        options: ListOptions,
    },
    /// Show each player's record over finished games
    Stats {
        /// Show this player's page, with what their mistakes have cost lately
        name: Option<String>,
        #[command(flatten)]
        options: ListOptions,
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

/// The options of a report on many games.
#[derive(Debug, Clone, Default, Args)]
pub struct ListOptions {
    /// Take only the games that started on this day or later, such as 2026-09-01
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    pub since: Option<Date>,
    /// Print all of it as JSON
    #[arg(long)]
    json: bool,
    /// Print all of it as CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl ReportCommand {
    pub fn report(self) -> (Report, ListOptions) {
        match self {
            ReportCommand::History { all, options } => (Report::History { is_whole: all }, options),
            ReportCommand::Stats { name, options } => {
                (name.map_or(Report::Standings, Report::Player), options)
            }
            ReportCommand::Review { id, json } => (
                Report::Review(id),
                ListOptions {
                    json,
                    ..ListOptions::default()
                },
            ),
        }
    }
}

impl ListOptions {
    /// `style` is for text, which is the default.
    pub fn format(&self, style: Style) -> Format {
        if self.json {
            Format::Json
        } else if self.csv {
            Format::Csv
        } else {
            Format::Text(style)
        }
    }
}

/// The year has to come first, since 01/09/2026 is a different day in different countries.
fn parse_date(typed: &str) -> Result<Date, &'static str> {
    let date = text::fold(typed.trim()).replace(['/', '.'], "-");
    match Date::strptime("%Y-%m-%d", date) {
        Ok(date) if date.year() >= 1000 => Ok(date),
        _ => Err("give a year, a month and a day, such as 2026-09-01"),
    }
}
