//! Pig, the dice game, for any terminal. Options in, one command run.

mod cli;
mod commands;
mod failure;
mod line;
mod platform;
mod saves;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod ui;
mod wording;

use std::env;
use std::io::Write;
use std::process::ExitCode;

use cli::{Cli, Command, DisplayOptions, GameOptions};
use failure::Failure;
use platform::signals::Ended;
use platform::{Stdout, terminal};
use saves::{LiveGame, Saves};
use table::Settings;
use ui::{Look, Opening};

fn main() -> ExitCode {
    let had_terminal = terminal::is_input();
    let mut outcome = color_eyre::install()
        .map_err(Failure::Fault)
        .and_then(|()| run());
    // A read or a write can fail on a dead terminal before the signal has arrived.
    if outcome.is_err() && had_terminal && terminal::is_gone() {
        outcome = Err(Failure::Ended(Ended::HANG_UP));
    }
    ExitCode::from(outcome.map_or_else(Failure::report, |()| 0))
}

fn run() -> Result<(), Failure> {
    let Cli {
        command,
        game,
        display,
    } = match Cli::read(env::args_os()) {
        Ok(cli) => cli,
        Err(error) => return explain(&error),
    };
    let Some(command) = command else {
        return new_game(&game, &display);
    };
    if game != GameOptions::default() {
        let message = "Options for a new game do not go with a command, whose own come after it.";
        return Err(Failure::WrongCall(message.to_string()));
    }
    print(&match command {
        Command::Resume { id, coach } => return resume(id, coach, &display),
        Command::History { all, json } => commands::history::run(all, json)?,
        Command::Stats { json } => commands::stats::run(json)?,
        Command::Review { id, json } => {
            commands::review::run(id.as_deref(), json, display.ascii())?
        }
        Command::Odds(options) => commands::odds::run(&options)?,
        Command::Simulate(options) => commands::simulate::run(&options)?,
        Command::Completions { shell } => commands::manual::completions(shell),
        Command::Man => commands::manual::man()?,
    })
}

fn new_game(options: &GameOptions, display: &DisplayOptions) -> Result<(), Failure> {
    // Refuse a wrong call now, before a question is asked or the screen is taken.
    let settings = options.over(Settings::default());
    let ready = if settings.seats.len() >= 2 {
        Some(settings.clone().checked()?)
    } else {
        settings.choices.check(2)?;
        table::name_seats(&settings.seats)?;
        None
    };

    let saves = Saves::new(!options.no_save);
    if !has_screen(display) {
        return line::start(settings, &saves, options.coach);
    }
    let opening = ready.map(Opening::Game).unwrap_or_else(|| {
        let last = saves.last();
        let remembered = last
            .iter()
            .flatten()
            .next()
            .map(|saved| saved.record.start.settings.clone());
        Opening::SetUp(options.over(remembered.unwrap_or_default()), last)
    });
    ui::run(opening, saves, options.coach, look(display))
}

fn resume(id: Option<String>, coach: bool, display: &DisplayOptions) -> Result<(), Failure> {
    let store = commands::store()?;
    let id = id
        .map_or_else(|| store.last(), Ok)
        .map_err(Failure::Trouble)?;
    let live = LiveGame::resume(&store, &id).map_err(Failure::Trouble)?;
    if has_screen(display) {
        ui::run(
            Opening::Resumed(live),
            Saves::In(store),
            coach,
            look(display),
        )
    } else {
        line::resume(live, coach)
    }
}

fn has_screen(display: &DisplayOptions) -> bool {
    !display.plain && terminal::can_draw()
}

fn look(display: &DisplayOptions) -> Look {
    Look {
        ascii: display.ascii(),
        color: display.color(),
        animate: !display.no_animation,
    }
}

/// Prints the help or the version that was asked for, or fails with what is wrong.
fn explain(error: &clap::Error) -> Result<(), Failure> {
    // clap quotes what was typed, control characters and all.
    let lines: Vec<_> = error
        .render()
        .to_string()
        .lines()
        .map(text::escape)
        .collect();
    let message = lines.join("\n");
    if error.use_stderr() {
        return Err(Failure::WrongCall(
            message.trim_start_matches("error: ").to_string(),
        ));
    }
    print(&message)
}

fn print(text: &str) -> Result<(), Failure> {
    Ok(writeln!(Stdout, "{text}")?)
}
