//! The commands that a visitor can give to `ssh`, some of whose options line mode takes too.

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use pig_dice::Bot;

use crate::error::clap_message;
use crate::options::values::{BotParser, number};
use crate::options::{
    DisplayOptions, HeadStartOptions, PracticeOptions, ReportCommand, RuleOptions,
    hide_idle_options,
};
use crate::play::numbers::{SEATS, WINS};
use crate::play::{self, RuleChoices, Seat, Settings, SettingsError};
use crate::server::room::TableOptions;
use crate::text;

/// Room for a table of 98 bots.
const MAX_COMMAND_BYTES: usize = 2048;

const HEAD_START: &str = "Let a player start with N points";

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

/// What a visitor can ask for. With none, it is `play`.
#[derive(Debug, Subcommand)]
pub enum RemoteCommand {
    /// Go back to your unfinished game, or else to the lobby
    Play,
    /// Make a table
    New(NewOptions),
    /// Take a seat at a table, or take your own back
    Join {
        /// The table's code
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
    /// Set a password, which makes your name yours and opens it from any device
    Password,
    /// Change your name. Your games, keys, password and practice go with it
    Rename {
        /// The new name
        name: String,
    },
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
    /// Allow the coach, and have it speak after a mistake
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

/// Why the options of a table will not do.
#[derive(Debug, thiserror::Error)]
pub enum OptionsError {
    #[error("{}", clap_message(.0))]
    Usage(#[from] clap::Error),
    #[error(transparent)]
    Settings(#[from] SettingsError),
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
    let matches = hide_idle_options(RemoteCli::command()).try_get_matches_from(words(command)?)?;
    RemoteCli::from_arg_matches(&matches)
}

/// What follows `new` in line mode.
pub fn parse_new(options: &str) -> Result<NewOptions, OptionsError> {
    match parse_remote(&format!("new {options}"))?.command {
        Some(RemoteCommand::New(options)) => Ok(options),
        _ => Err(clap::Error::new(ErrorKind::InvalidSubcommand).into()),
    }
}

/// What follows `rules` in line mode, laid over a table's own.
pub fn parse_rules(options: &str, under: &Settings) -> Result<Settings, OptionsError> {
    let command = RulesCommand::try_parse_from(words(options)?)?;
    let head_starts = command
        .head_starts
        .read(&under.seats)
        .map_err(SettingsError::from)?;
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
