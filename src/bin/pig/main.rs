//! Pig, the dice game, for any terminal. This file reads the options and runs one command.
//!
//! `docs/architecture.md` maps the modules, and follows a key from the keyboard to the screen.

// The screens of the lobby are there without the server too, but nothing then opens them.
#![cfg_attr(not(feature = "serve"), allow(dead_code, unused_imports))]

mod cache;
mod cli;
mod commands;
mod decoder;
mod error;
mod line;
mod lobby;
mod local;
mod platform;
mod play;
mod saves;
#[cfg(feature = "serve")]
mod server;
mod stats;
#[cfg(test)]
mod tests;
mod text;
mod ui;
mod wording;

use std::env;
use std::io::{BufWriter, Write};
use std::process::ExitCode;

use cli::{AdviceOptions, Cli, Command, GameOptions};
use error::Error;
use platform::signals::Ended;
use platform::{Stdout, terminal};
use play::{Role, Settings};
use saves::{Autosave, Store};
use ui::{Context, Offer, Viewer};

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
        return new_game(&cli);
    };
    if cli.game != GameOptions::default() {
        return Err(Error::OptionsBeforeCommand);
    }

    let out = &mut BufWriter::new(Stdout);
    match *command {
        Command::Resume { ref id, advice } => resume(id.clone(), advice, &cli)?,
        #[cfg(feature = "serve")]
        Command::Serve(ref options) => {
            server::run(options, cli.pace).map_err(|error| Error::Serve(error.into()))?
        }
        Command::History { all, json } => commands::history::run(all, json, out)?,
        Command::Stats { ref name, json } => {
            commands::stats::run(name.as_deref(), json, &cli.display, out)?
        }
        Command::Review { ref id, json } => {
            commands::review::run(id.as_deref(), json, &cli.display, out)?
        }
        Command::Odds(ref options) => commands::odds::run(options, out)?,
        Command::Policy(ref options) => commands::policy::run(options, &cli.display, out)?,
        Command::Simulate(ref options) => commands::simulate::run(options, out)?,
        Command::Completions { shell } => commands::completions::run(shell, out)?,
        Command::Man => commands::man::run(out)?,
    }
    Ok(out.flush()?)
}

fn new_game(cli: &Cli) -> Result<(), Error> {
    let options = &cli.game;
    // Refuse a usage error now, before a question is asked or the screen is taken.
    let mut settings = options.over(Settings::default());
    let is_complete = settings.seats.len() >= 2;
    if is_complete {
        settings = settings.checked()?;
    } else {
        settings.choices.check(2)?;
        play::name_seats(&settings.seats)?;
    }

    let store = if options.no_save {
        None
    } else {
        Some(Store::of_user())
    };
    let outcome = if !has_screen(cli) {
        line::run(
            line::Opening::New(settings),
            store.clone(),
            options.advice,
            cli.pace,
        )
    } else if is_complete {
        local::run(
            local::Opening::Game(settings),
            store.clone(),
            viewer(cli, options.advice),
        )
    } else {
        let opening = set_up(options, store.as_ref());
        local::run(opening, store.clone(), viewer(cli, options.advice))
    };
    // This lists the whole folder, so it waits until nobody is playing.
    if let Some(store) = store {
        store.clear_old_drafts();
    }
    outcome
}

/// The set-up screen, which remembers the game played last.
fn set_up(options: &GameOptions, store: Option<&Store>) -> local::Opening {
    let blank = options.over(Settings::default());
    match store.and_then(Store::load_noted_last) {
        None => local::Opening::SetUp(blank, None, None),
        Some(Err(error)) => local::Opening::SetUp(blank, None, Some(error.to_string())),
        Some(Ok(last)) => {
            let age = last.modified.elapsed().unwrap_or_default();
            let offer = Offer::new(&last.id, &last.record, age);
            local::Opening::SetUp(options.over(last.record.start.settings), offer, None)
        }
    }
}

fn resume(id: Option<String>, advice: AdviceOptions, cli: &Cli) -> Result<(), Error> {
    let store = Store::of_user();
    let id = match id {
        Some(id) => id,
        None => store.last()?,
    };
    let resumed = Box::new(Autosave::resume(&store, &id)?);
    let outcome = if has_screen(cli) {
        local::run(
            local::Opening::Resumed(resumed),
            Some(store.clone()),
            viewer(cli, advice),
        )
    } else {
        line::run(
            line::Opening::Resumed(resumed),
            Some(store.clone()),
            advice,
            cli.pace,
        )
    };
    store.clear_old_drafts();
    outcome
}

fn has_screen(cli: &Cli) -> bool {
    !cli.display.plain && terminal::can_draw()
}

fn viewer(cli: &Cli, advice: AdviceOptions) -> Viewer {
    let mut context = Context::new(Role::HotSeat, cli.display.local_look());
    context.coach = advice.coach;
    context.tutor = advice.tutor;
    context.pace = cli.pace;
    Viewer::new(context)
}
