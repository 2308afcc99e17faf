//! The options of `pig serve`, and the commands that its visitors can give to `ssh`.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};
use pig_dice::Bot;

use super::address::PublicAddress;
use super::room::TableOptions;
use crate::error::clap_message;
use crate::options::values::{BotParser, number};
use crate::options::{
    DisplayOptions, HeadStartOptions, PracticeOptions, ReportCommand, RuleOptions,
    hide_idle_options,
};
use crate::play::numbers::{self, Limit, SEATS, WINS};
use crate::play::{self, RuleChoices, Seat, Settings, SettingsError};
use crate::text;

/// Room for a table of 98 bots.
const MAX_COMMAND_BYTES: usize = 2048;

const HEAD_START: &str = "Let a player start with N points";

const KEPT_GAMES: Limit = Limit::new("The number of games to keep", 0, 500_000);
const CONNECTIONS: Limit = Limit::new("The number of connections", 1, 100_000);

/// The options of `pig serve`.
#[derive(Debug, Args)]
#[command(allow_negative_numbers = true)]
pub struct ServeOptions {
    /// The address to listen on: 0.0.0.0 or :: lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub listen: IpAddr,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value = "2222")]
    pub port: u16,
    /// What invitations say, behind a router or in a container [default: where the visitor came in]
    #[arg(long, value_name = "HOST[:PORT]", value_parser = PublicAddress::parse)]
    pub address: Option<PublicAddress>,
    /// Let in only the keys in this file, which is like authorized_keys [default: anybody]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub keys: Option<PathBuf>,
    /// Always let in the keys in this file, and let their holders end tables and ban visitors
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub moderators: Option<PathBuf>,
    /// Make whoever is not yet a player give the password in this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub password_file: Option<PathBuf>,
    /// The most visitors at once
    #[arg(long, value_name = "N", default_value = "1000", value_parser = number(CONNECTIONS))]
    pub max_connections: u32,
    /// The most visitors from one address
    #[arg(long, value_name = "N", default_value = "100", value_parser = number(CONNECTIONS))]
    pub max_per_address: u32,
    /// Keep N finished games, and delete the oldest; 0 keeps no more [default: delete none]
    #[arg(long, value_name = "N", value_parser = number(KEPT_GAMES))]
    pub keep_games: Option<u32>,
    /// Start a table that Enter has made when N seats are filled [default: its maker starts it]
    #[arg(long, value_name = "N", value_parser = number(SEATS))]
    pub seats: Option<u32>,
    /// Let nobody talk at the tables
    #[arg(long)]
    pub no_talk: bool,
    /// Give the first game this seed and the next N + 1, for teaching and tests
    #[arg(long, value_name = "N", value_parser = numbers::parse_seed)]
    pub seed: Option<i64>,
    /// Copy the database to this new file and end, whether a server is running or not
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub backup: Option<PathBuf>,
    #[command(flatten, next_help_heading = "For a table that Enter has made")]
    pub rules: RuleOptions,
}

/// Pig, the dice game. Give a command after the host's name, as in: ssh -t HOST join CODE
#[derive(Debug, Parser)]
#[command(
    name = "ssh -t HOST",
    bin_name = "ssh -t HOST",
    no_binary_name = true,
    override_usage = "ssh -t HOST COMMAND [OPTIONS]",
    term_width = 80
)]
pub struct RemoteCli {
    #[command(subcommand)]
    pub command: Option<RemoteCommand>,
    #[command(flatten)]
    pub display: DisplayOptions,
}

impl RemoteCli {
    pub fn read(words: Vec<String>) -> Result<RemoteCli, clap::Error> {
        let matches = hide_idle_options(RemoteCli::command()).try_get_matches_from(words)?;
        RemoteCli::from_arg_matches(&matches)
    }
}

/// What a visitor can ask for. With none, it is `play`.
#[derive(Debug, Subcommand)]
pub enum RemoteCommand {
    /// Go back to your unfinished game, or else to the lobby
    Play,
    /// Make a table
    New(NewOptions),
    /// Take a seat at a table, or take your own back
    Join {
        /// The table's code, or your ticket
        code: String,
    },
    /// Watch a table
    Watch {
        /// The table's code
        code: String,
    },
    /// List the open tables
    Tables {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show everybody's games and wins against each other
    Standings {
        /// Show this player's head-to-head records
        name: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Practise where to hold, on your own mistakes
    Practice(PracticeOptions),
    /// Set your password, which keeps your name and opens it from any device
    Password,
    /// Let another device's key open your name: give its .pub file as standard input
    AddKey,
    /// End a table, if you are a moderator
    Close {
        /// The table's code
        code: String,
    },
    /// End somebody's visit and keep them out, if you are a moderator
    Ban {
        /// A player's name, or a guest's
        name: String,
        /// Mean the guest of that name at this table
        #[arg(long, value_name = "CODE")]
        table: Option<String>,
    },
    /// Let somebody come back, if you are a moderator
    Unban {
        /// The name that was banned
        name: String,
    },
    #[command(flatten)]
    Report(ReportCommand),
}

/// The options of a visitor's `new`.
#[derive(Debug, Args)]
#[command(allow_negative_numbers = true)]
#[command(mut_arg("head_start", |option| option.help(HEAD_START)))]
pub struct NewOptions {
    /// Start when so many seats are filled, bots included
    #[arg(long, value_name = "N", value_parser = number(SEATS))]
    pub seats: Option<u32>,
    /// Keep the table out of the lobby
    #[arg(long)]
    pub private: bool,
    /// Allow the coach, and turn it on
    #[arg(long)]
    pub coach: bool,
    /// Allow the coach, and turn on the tutor
    #[arg(long)]
    pub tutor: bool,
    /// Play a match: the first to win N games, from 1 to 99, is the champion
    #[arg(long, value_name = "N", value_parser = number(WINS))]
    pub wins: Option<u32>,
    /// Seat a bot: easy, medium, hard, perfect or hold-at-N
    #[arg(short, long, value_parser = BotParser(bot), hide_possible_values = true)]
    pub bot: Vec<Bot>,

    #[command(flatten)]
    head_starts: HeadStartOptions,
    #[command(flatten)]
    pub rules: RuleOptions,
}

/// Change the rules of a table that is waiting
#[derive(Debug, Parser)]
#[command(
    name = "rules",
    bin_name = "rules",
    no_binary_name = true,
    allow_negative_numbers = true,
    term_width = 80
)]
#[command(mut_arg("head_start", |option| option.help(HEAD_START)))]
struct RulesCommand {
    /// Play a match: the first to win N games, from 1 to 99, is the champion
    #[arg(long, value_name = "N", value_parser = number(WINS))]
    wins: Option<u32>,

    #[command(flatten)]
    head_starts: HeadStartOptions,

    #[command(flatten)]
    rules: RuleOptions,
}

impl ServeOptions {
    /// The table that Enter makes in the lobby.
    pub fn usual_table(&self) -> Result<TableOptions, SettingsError> {
        let mut table = TableOptions {
            seats_wanted: self.seats.map(|seats| seats as usize),
            ..TableOptions::default()
        };
        table.settings.choices = self.rules.over(RuleChoices::default());
        table.check()?;
        Ok(table)
    }
}

impl NewOptions {
    pub fn table(&self) -> Result<TableOptions, SettingsError> {
        let choices = self.rules.over(RuleChoices::default());
        let seats: Vec<Seat> = self.bot.iter().copied().map(Seat::bot).collect();
        let seats_wanted = self.seats.map(|seats| seats as usize);
        if let Some(wanted) = seats_wanted.filter(|&wanted| wanted <= seats.len()) {
            return Err(SettingsError::TooManyBots(wanted));
        }
        choices.check(seats_wanted.unwrap_or(2).max(1 + seats.len()))?;
        let table = TableOptions {
            settings: Settings {
                choices,
                seats,
                wins_needed: self.wins,
                head_starts: self.head_starts.read(&[])?.unwrap_or_default(),
                ..Settings::default()
            },
            is_private: self.private,
            allows_coach: self.coach || self.tutor,
            seats_wanted,
        };
        table.check()?;
        Ok(table)
    }
}

/// Never a strategy file: a server reads no file that a visitor names.
fn bot(kind: &str) -> Result<Bot, String> {
    play::parse_bot(kind).map_err(text::sentence)
}

/// What a visitor typed after the host's name.
pub fn parse_remote(command: &str) -> Result<RemoteCli, clap::Error> {
    RemoteCli::read(words(command)?)
}

/// What follows `new` in line mode.
pub fn parse_new(options: &str) -> Result<NewOptions, String> {
    let cli = parse_remote(&format!("new {options}")).map_err(|error| clap_message(&error))?;
    match cli.command {
        Some(RemoteCommand::New(options)) => Ok(options),
        _ => Err("These are not the options of a table.".to_string()),
    }
}

/// What follows `rules` in line mode, laid over a table's own.
pub fn parse_rules(options: &str, under: &Settings) -> Result<Settings, String> {
    let parsed = words(options).and_then(RulesCommand::try_parse_from);
    let command = parsed.map_err(|error| clap_message(&error))?;
    let head_starts = command
        .head_starts
        .read(&under.seats)
        .map_err(|why| why.to_string())?;
    Ok(Settings {
        choices: command.rules.over(under.choices),
        wins_needed: command.wins.or(under.wins_needed),
        head_starts: head_starts.unwrap_or(under.head_starts.clone()),
        ..Settings::default()
    })
}

/// A command is only ever split into words and matched with ours. No shell sees it.
fn words(command: &str) -> Result<Vec<String>, clap::Error> {
    let usage_error = |message: &str| RemoteCli::command().error(ErrorKind::InvalidValue, message);
    if command.len() > MAX_COMMAND_BYTES {
        return Err(usage_error(&format!(
            "a command is {MAX_COMMAND_BYTES} bytes at most"
        )));
    }
    shlex::split(command).ok_or_else(|| usage_error("a quote is not closed"))
}
