//! Pig, the dice game, for any terminal. This file reads the options and runs one command.
//!
//! The event loop is in `app.rs`: read that first. `docs/architecture.md` maps the other modules.

mod app;

mod cli;
mod clock;
mod commands;
mod decoder;
mod error;

mod jobs;
mod line;
mod local;
mod options;
mod platform;
mod play;
mod practice;
mod reports;
mod saves;
#[cfg(feature = "serve")]
mod server;
mod solvers;
mod stats;
mod strategy_file;
#[cfg(test)]
mod tests;
mod text;
mod ui;
mod view;

use std::env;
use std::io::{BufWriter, Write};
use std::process::ExitCode;
use std::sync::Arc;

use cli::{Cli, Command};
use error::Error;
use local::GamesInFolder;
use options::GameOptions;
use platform::signals::Ended;
use platform::{Stdout, terminal};
use reports::SavedGames;

fn main() -> ExitCode {
    let had_terminal = terminal::is_input();
    let status = match run() {
        Ok(()) => 0,
        // A read or a write can fail on a dead terminal with no signal to say why.
        Err(_) if had_terminal && terminal::is_gone() => Ended::HANG_UP.exit(),
        Err(error) => error.report(),
    };
    ExitCode::from(status)
}

fn run() -> Result<(), Error> {
    color_eyre::install().map_err(Error::Bug)?;
    let cli = match Cli::read(env::args_os()) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return Err(Error::Arguments(error)),
        // clap hands over the help and the version as errors too.
        Err(help) => return Ok(writeln!(Stdout, "{}", error::clap_message(&help))?),
    };
    let Some(command) = &cli.command else {
        return commands::play::new_game(&cli);
    };
    if cli.game != GameOptions::default() {
        return Err(Error::OptionsBeforeCommand);
    }

    let out = &mut BufWriter::new(Stdout);
    match *command {
        Command::Resume { ref id, advice } => commands::play::resume(id.clone(), advice, &cli)?,
        #[cfg(feature = "serve")]
        Command::Serve(ref options) => server::run(options, options.usual_table()?, cli.pace)?,
        #[cfg(feature = "serve")]
        Command::Players(ref options) => writeln!(out, "{}", server::players(options)?)?,
        Command::Report(ref report) => {
            commands::report::run(report.clone(), saved_games(&cli)?, &cli.display, out)?
        }
        Command::Practice {
            ref name,
            json,
            ref options,
        } => commands::practice::run(name.as_deref(), json, options, &cli)?,
        Command::Odds(ref options) => commands::odds::run(options, out)?,
        Command::Policy(ref options) => commands::policy::run(options, &cli.display, out)?,
        Command::Simulate(ref options) => commands::simulate::run(options, out)?,
        Command::Tournament(ref options) => commands::tournament::run(options, out)?,
        Command::Completions { shell } => commands::completions::run(shell, out)?,
        Command::Man => commands::man::run(out)?,
    }
    Ok(out.flush()?)
}

/// The games that a report is about.
fn saved_games(cli: &Cli) -> Result<Arc<dyn SavedGames>, Error> {
    match cli.is_about_server {
        #[cfg(feature = "serve")]
        true => Ok(Arc::new(server::GamesInDatabase::for_host()?)),
        _ => Ok(Arc::new(GamesInFolder {
            store: Some(saves::Store::of_user()),
        })),
    }
}
