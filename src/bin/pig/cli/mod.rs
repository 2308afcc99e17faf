//! The command line. `--help`, the completions and the manual page all come from here.

mod strategy;

use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::options::{
    AdviceOptions, DisplayOptions, GameOptions, PracticeOptions, ReportCommand, values,
};
use crate::play::Pace;
pub use strategy::{OddsOptions, PolicyOptions, SimulateOptions, TournamentOptions};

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

    /// Whether a report is about the games of `pig serve`.
    #[arg(skip)]
    pub is_about_server: bool,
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
    Serve(crate::server::ServeOptions),
    /// List the names that are owned on your server, or reset or remove one
    #[cfg(feature = "serve")]
    Players(crate::server::PlayersOptions),
    #[command(flatten)]
    Report(ReportCommand),

    /// Practise where to hold, on your own mistakes
    Practice {
        /// Whose games to take them from [default: whoever played last, if only one person did]
        name: Option<String>,

        /// Ask on standard error, and print the answers and their costs as JSON
        #[arg(long)]
        json: bool,

        #[command(flatten)]
        options: PracticeOptions,
    },
    /// Give the chance to win after rolling and after holding
    Odds(OddsOptions),
    /// Map where best play holds for two players, or where your strategy differs from it
    Policy(PolicyOptions),
    /// Play bots against each other, and report who won how often
    Simulate(SimulateOptions),
    /// Rate strategies exactly, against each other and against perfect play
    Tournament(TournamentOptions),
    /// Print a script that completes `pig` in your shell
    Completions {
        /// Your shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

impl Cli {
    /// The commands and their options, as the help shows them.
    pub fn described() -> clap::Command {
        crate::options::hide_idle_options(Cli::whole())
    }

    /// The same, with nothing hidden.
    pub fn whole() -> clap::Command {
        let server = Arg::new("server")
            .long("server")
            .action(ArgAction::SetTrue)
            .help("Use the games that `pig serve` has kept, and not your own");
        Cli::command().mut_subcommands(|command| {
            if cfg!(feature = "serve") && ReportCommand::has_subcommand(command.get_name()) {
                command.arg(&server)
            } else {
                command
            }
        })
    }

    pub fn read(args: impl IntoIterator<Item = std::ffi::OsString>) -> Result<Cli, clap::Error> {
        let matches = Cli::described().try_get_matches_from(args)?;
        let mut cli = Cli::from_arg_matches(&matches)?;
        cli.game.seats = cli.game.seats_in_order(&matches);
        if let Some((_, options)) = matches.subcommand() {
            cli.is_about_server = matches!(options.try_get_one("server"), Ok(Some(true)));
        }
        Ok(cli)
    }
}
