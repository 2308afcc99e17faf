//! How a game in line mode opens and closes: the questions, the greeting and the last word.

use super::LineGame;
use super::console::{self, Console, Stop};
use crate::commands::progress;
use crate::failure::Failure;
use crate::platform;
use crate::platform::signals::Ended;
use crate::saves::{LiveGame, Saves};
use crate::table::Seat;
use crate::table::Settings;
use crate::table::{self, numbers};
use crate::table::{Record, Start};
use crate::text;
use crate::wording;

/// Asks for what the settings lack, and plays a new game.
pub fn start(mut settings: Settings, saves: &Saves, coach: bool) -> Result<(), Failure> {
    let mut console = Console::open()?;
    if let Err(stop) = ask_for_the_rest(&mut console, &mut settings) {
        return close(stop, &console, None);
    }
    let settings = settings.checked()?;
    let choices = settings.choices;
    let solver = choices
        .fair_start
        .then(|| progress::solve_plainly(choices.rules()))
        .transpose()?;
    let record = Record::new(Start::new(settings, solver.as_ref()))?;
    run(
        LineGame {
            live: LiveGame::new(record, saves),
            console,
            solver,
            coach,
        },
        "welcome",
    )
}

pub fn resume(live: LiveGame, coach: bool) -> Result<(), Failure> {
    run(
        LineGame {
            live,
            console: Console::open()?,
            solver: None,
            coach,
        },
        "welcome back",
    )
}

fn ask_for_the_rest(console: &mut Console, settings: &mut Settings) -> Result<(), Stop> {
    if settings.seats.is_empty() && settings.seed.is_none() {
        settings.seed = ask_for_seed(console)?;
        console.say("\n")?;
    }
    console.say("Pig Dice")?;
    while settings.seats.len() < 2 {
        let name = console.ask(&format!(
            "Enter name for player {}: ",
            settings.seats.len() + 1
        ))?;
        let mut seats = settings.seats.clone();
        seats.push(Seat::person(&name));
        match table::name_seats(&seats) {
            Ok(_) => settings.seats = seats,
            Err(error) => console.say(&error.to_string())?,
        }
    }
    Ok(())
}

fn ask_for_seed(console: &mut Console) -> Result<Option<i64>, Stop> {
    loop {
        let answer = console.ask("Enter seed value: ")?;
        console::quit_on_q(&answer)?;
        match numbers::parse_seed(&answer) {
            Ok(seed) => return Ok(Some(seed)),
            Err(_) if answer.is_empty() => return Ok(None),
            Err(message) => {
                let answer = text::quote(&answer);
                console.say(&format!(
                    "I don't understand: {answer} {message} Leave it blank for any."
                ))?;
            }
        }
    }
}

fn run(mut game: LineGame, welcome: &str) -> Result<(), Failure> {
    match greet(&mut game, welcome).and_then(|()| game.play()) {
        Ok(()) => Ok(()),
        Err(stop) => close(stop, &game.console, game.live.resume_command()),
    }
}

fn greet(game: &mut LineGame, welcome: &str) -> Result<(), Stop> {
    if let Some(warning) = game.live.take_warning() {
        platform::warn(&warning);
    }
    let record = game.live.record();
    game.console.say(&format!(
        "\tHello {}, {welcome} to Pig Dice!",
        text::list(&record.names())
    ))?;
    for note in wording::notes(record) {
        game.console.say(&format!("\t{note}"))?;
    }
    if game.solver.is_none() && record.wants_solver(game.coach) {
        game.solver = Some(progress::solve_plainly(record.game().rules())?);
    }
    // If the last move ended a turn, nobody may have seen it.
    if let Some(last) = record
        .last_move()
        .filter(|_| record.turn_so_far().is_empty())
    {
        game.console
            .say(&format!("\t{}", wording::event(last, record, usize::MAX).1))?;
        game.pause_after_a_pig()?;
    }
    Ok(())
}

fn close(stop: Stop, console: &Console, resume: Option<String>) -> Result<(), Failure> {
    match stop {
        Stop::Failed(failure) => {
            if let (Failure::Ended(Ended::INTERRUPT), Some(command)) = (&failure, resume) {
                platform::warn(format!("Stopped. To go on: {command}"));
            }
            Err(failure)
        }
        Stop::Quit => {
            let _ = console.say(&resume.map_or("Goodbye.".to_string(), wording::how_to_resume));
            Ok(())
        }
        Stop::InputEnded => {
            // The question is still waiting for the end of its line.
            let _ = console.say("");
            let then = resume
                .map(|command| format!("; go on with `{command}`"))
                .unwrap_or_default();
            Err(Failure::Trouble(format!(
                "The input ended before the game did{then}."
            )))
        }
    }
}
