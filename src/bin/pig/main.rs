//! Pig, the dice game, for any terminal. This file reads the options and runs one command.
//!
//! `docs/architecture.md` maps the modules, and follows a key from the keyboard to the screen.

mod cache;
mod cli;
mod commands;
mod error;
mod line;
mod local;
mod platform;
mod saves;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod ui;
mod wording;

use std::env;
use std::io::{BufWriter, Write};
use std::process::ExitCode;

use cli::{Cli, Command, DisplayOptions, GameOptions};
use error::Error;
use platform::signals::Ended;
use platform::{Stdout, terminal};
use saves::{Autosave, Store};
use table::{Role, Settings};
use ui::{Context, Look, Offer, Viewer};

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
    let Some(command) = cli.command else {
        return new_game(&cli.game, &cli.display);
    };
    if cli.game != GameOptions::default() {
        return Err(Error::OptionsBeforeCommand);
    }

    let out = &mut BufWriter::new(Stdout);
    match command {
        Command::Resume { id, coach } => resume(id, coach, &cli.display)?,
        Command::History { all, json } => commands::history::run(all, json, out)?,
        Command::Stats { json } => commands::stats::run(json, out)?,
        Command::Review { id, json } => {
            commands::review::run(id.as_deref(), json, &cli.display, out)?
        }
        Command::Odds(options) => commands::odds::run(&options, out)?,
        Command::Simulate(options) => commands::simulate::run(&options, out)?,
        Command::Completions { shell } => commands::completions::run(shell, out)?,
        Command::Man => commands::man::run(out)?,
    }
    Ok(out.flush()?)
}

fn new_game(options: &GameOptions, display: &DisplayOptions) -> Result<(), Error> {
    // Refuse a usage error now, before a question is asked or the screen is taken.
    let mut settings = options.over(Settings::default());
    let is_complete = settings.seats.len() >= 2;
    if is_complete {
        settings = settings.checked()?;
    } else {
        settings.choices.check(2)?;
        table::name_seats(&settings.seats)?;
    }

    let store = if options.no_save {
        None
    } else {
        Some(Store::of_user())
    };
    let outcome = if !has_screen(display) {
        line::run(
            line::Opening::New(settings),
            store.clone(),
            options.coach,
            display.pace,
        )
    } else if is_complete {
        local::run(
            local::Opening::Game(settings),
            store.clone(),
            viewer(display, options.coach),
        )
    } else {
        let opening = set_up(options, store.as_ref());
        local::run(opening, store.clone(), viewer(display, options.coach))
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

fn resume(id: Option<String>, coach: bool, display: &DisplayOptions) -> Result<(), Error> {
    let store = Store::of_user();
    let id = match id {
        Some(id) => id,
        None => store.last()?,
    };
    let resumed = Box::new(Autosave::resume(&store, &id)?);
    let outcome = if has_screen(display) {
        local::run(
            local::Opening::Resumed(resumed),
            Some(store.clone()),
            viewer(display, coach),
        )
    } else {
        line::run(
            line::Opening::Resumed(resumed),
            Some(store.clone()),
            coach,
            display.pace,
        )
    };
    store.clear_old_drafts();
    outcome
}

fn has_screen(display: &DisplayOptions) -> bool {
    !display.plain && terminal::can_draw()
}

fn viewer(display: &DisplayOptions, coach: bool) -> Viewer {
    let look = Look {
        ascii: display.ascii(),
        color: display.color(),
        animate: !display.no_animation,
    };
    let mut context = Context::new(Role::HotSeat, look);
    context.coach = coach;
    context.pace = display.pace;
    Viewer::new(context)
}
