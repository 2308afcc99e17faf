//! The command line. `--help`, the completions and the manual page all come from here.

mod remote;
mod values;

use std::collections::BTreeMap;
use std::env;

use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use pig_dice::Bot;

use crate::platform;
use crate::table::numbers::{self, FACES, TARGET, WINS};
use crate::table::{Pace, RuleChoices, RuleSet, Seat, Settings, VariantName};
use crate::ui::Look;
pub use remote::{NewOptions, RemoteCli, RemoteCommand, ServeOptions};
use values::{BotParser, GAMES, POINTS, SEAT, number};

/// Command lines and what they do, for the help and the manual page.
pub const EXAMPLES: [(&str, &str); 5] = [
    ("pig", "Choose players and rules on screen"),
    ("pig -p Ziggy -p Elmer", "Go straight into a game"),
    ("pig -p Ann -b perfect", "Play against the computer"),
    ("pig serve", "Let friends join with ssh"),
    ("pig resume", "Go back to the game played last"),
];

fn examples() -> String {
    let mut text = "Examples:".to_string();
    for (command, meaning) in EXAMPLES {
        text += &format!("\n  {command:24} {meaning}");
    }
    text
}

/// Pig, the dice game: roll as often as you dare, and hold before you roll a 1
///
/// Each roll adds to your turn total. Hold (H), and the turn total is added to your score. Roll
/// (R) a 1, a pig, and the turn total is lost. The first to hold at the target or more wins.
#[derive(Debug, Parser)]
#[command(name = "pig", version, after_help = examples(), max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    pub display: DisplayOptions,
    /// How fast bots move
    #[arg(long, global = true, default_value = "normal", ignore_case = true, value_parser = values::pace())]
    pub pace: Pace,
}

/// The commands. With none, a game starts.
#[derive(Debug, Subcommand)]
pub enum Command {
    /// Go back to a saved game
    Resume {
        /// The game's ID, from `pig history` [default: the game played last]
        id: Option<String>,
        #[command(flatten)]
        advice: AdviceOptions,
    },
    /// Let friends play here from their own terminals, with ssh
    #[cfg(feature = "serve")]
    Serve(ServeOptions),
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
        /// The game's ID, from `pig history` [default: the newest finished game]
        id: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Give the chance to win after rolling and after holding
    Odds(OddsOptions),
    /// Map the turn total at which best play holds, for two players
    Policy(PolicyOptions),
    /// Play bots against each other, and report who won how often
    Simulate(SimulateOptions),
    /// Print a script that completes `pig` in your shell
    Completions {
        /// Your shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

/// The options of a new game.
#[derive(Debug, Default, PartialEq, Args)]
pub struct GameOptions {
    /// Seat a person. Seats play in the order given; with two or more, the game starts at once
    #[arg(short, long, value_name = "NAME")]
    player: Vec<String>,
    /// Seat a bot: easy, medium, hard, perfect or hold-at-N
    #[arg(short, long, value_parser = BotParser, hide_possible_values = true)]
    bot: Vec<Bot>,
    // The two lists above, in the order given.
    #[arg(skip)]
    pub seats: Vec<Seat>,
    /// Play a match: the first to win N games, from 1 to 99, is the champion
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(WINS))]
    wins: Option<u32>,
    /// Roll the dice that Python rolls after random.seed(N)
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = numbers::parse_seed)]
    pub seed: Option<i64>,
    #[command(flatten)]
    pub advice: AdviceOptions,
    /// Neither write nor read saved games
    #[arg(long)]
    pub no_save: bool,
    #[command(flatten)]
    rules: RuleOptions,
}

/// The options that turn on help with playing well.
#[derive(Debug, Clone, Copy, Default, PartialEq, Args)]
pub struct AdviceOptions {
    /// Show the odds before each move
    #[arg(long)]
    pub coach: bool,
    /// After a mistake, say what was better
    #[arg(long)]
    pub tutor: bool,
}

/// The options that choose the rules.
#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// The rule set [default: classic]
    #[arg(long, ignore_case = true, value_parser = values::rule_set())]
    rules: Option<RuleSet>,
    /// The score that wins, from 1 to 1000 [default: the rule set's]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(TARGET))]
    target: Option<u32>,
    /// The faces of the die, from 2 to 100 [default: 6]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(FACES))]
    faces: Option<u32>,
    /// How many dice, and how they score [default: one-die]
    #[arg(long, ignore_case = true, value_parser = values::variant())]
    variant: Option<VariantName>,
    /// End the game only at the end of a round, with one player alone in the lead. This favours the second of two players: at target 100 the first wins 45.6%
    #[arg(long)]
    even_turns: bool,
    /// Give the second of two players the head start that evens the odds
    #[arg(long)]
    fair_start: bool,
}

/// The options that choose how a game is shown.
#[derive(Debug, Args)]
#[command(next_help_heading = "Display")]
pub struct DisplayOptions {
    /// Play in plain lines of text, without taking over the screen
    #[arg(long, global = true)]
    pub plain: bool,
    /// Draw in ASCII only
    #[arg(long, global = true)]
    ascii: bool,
    /// When to use colour; auto follows NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        ignore_case = true
    )]
    color: When,
    /// Keep the dice and the confetti still
    #[arg(long, global = true)]
    no_animation: bool,
}

/// The values of `--color`.
#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum When {
    Auto,
    Always,
    Never,
}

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
    /// Two bots or more: easy, medium, hard, perfect or hold-at-N
    #[arg(value_name = "BOT", required = true, value_parser = BotParser, hide_possible_values = true)]
    pub bots: Vec<Bot>,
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

impl Cli {
    pub fn read(args: impl IntoIterator<Item = std::ffi::OsString>) -> Result<Cli, clap::Error> {
        let matches = Cli::command().try_get_matches_from(args)?;
        let mut cli = Cli::from_arg_matches(&matches)?;
        cli.game.seats = cli.game.seats_in_order(&matches);
        Ok(cli)
    }
}

impl GameOptions {
    fn seats_in_order(&self, matches: &ArgMatches) -> Vec<Seat> {
        // clap keeps the two options apart, so sort them by their place on the command line.
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let mut seats = BTreeMap::new();
        for (place, name) in places("player").zip(&self.player) {
            seats.insert(place, Seat::person(name));
        }
        for (place, &bot) in places("bot").zip(&self.bot) {
            seats.insert(place, Seat::bot(bot));
        }
        seats.into_values().collect()
    }

    /// The options, laid over what is `remembered` of the last game.
    pub fn over(&self, remembered: Settings) -> Settings {
        Settings {
            choices: self.rules.over(remembered.choices),
            seats: if self.seats.is_empty() {
                remembered.seats
            } else {
                self.seats.clone()
            },
            seed: self.seed,
            wins_needed: self.wins.or(remembered.wins_needed),
        }
    }
}

impl RuleOptions {
    /// The options, laid over other choices. A choice that an option rules out gives way too.
    pub fn over(&self, mut under: RuleChoices) -> RuleChoices {
        let usual = RuleChoices::default();
        if self.variant.is_some_and(|variant| variant != usual.variant) {
            under.faces = usual.faces;
        }
        if self.faces.is_some_and(|faces| faces != usual.faces) {
            under.variant = usual.variant;
        }
        RuleChoices {
            rule_set: self.rules.unwrap_or(under.rule_set),
            target: self
                .target
                .or(self.rules.map(|set| set.rules().target))
                .unwrap_or(under.target),
            faces: self.faces.unwrap_or(under.faces),
            variant: self.variant.unwrap_or(under.variant),
            even_turns: self.even_turns || (under.even_turns && !self.fair_start),
            fair_start: self.fair_start || (under.fair_start && !self.even_turns),
        }
    }
}

impl DisplayOptions {
    /// The options, laid over what a terminal says of itself.
    pub fn look(&self, is_utf8: bool, no_color: bool) -> Look {
        Look {
            ascii: self.ascii || !is_utf8,
            color: self.color == When::Always || (self.color == When::Auto && !no_color),
            animate: !self.no_animation,
        }
    }

    pub fn local_look(&self) -> Look {
        let no_color = !env::var_os("NO_COLOR").unwrap_or_default().is_empty();
        self.look(self.ascii || platform::is_utf8(), no_color)
    }
}
