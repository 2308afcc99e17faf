//! The questions before a game.

use super::{Console, Stop, question};
use crate::play::{self, Seat, Settings, numbers};
use crate::text;

/// Asks for what the command line left out.
pub fn complete(settings: &mut Settings, console: &mut Console) -> Result<(), Stop> {
    if settings.seats.is_empty() && settings.seed.is_none() {
        settings.seed = ask_for_seed(console)?;
        console.say("\n")?;
    }
    console.say("Pig Dice")?;
    while settings.seats.len() < 2 {
        let prompt = format!("Enter name for player {}: ", settings.seats.len() + 1);
        let name = console.ask(&prompt)?.ok_or(Stop::InputEnded)?;
        settings.seats.push(Seat::person(&name));
        if let Err(error) = play::name_seats(&settings.seats) {
            settings.seats.pop();
            console.say(&error.to_string())?;
        }
    }
    Ok(())
}

fn ask_for_seed(console: &mut Console) -> Result<Option<i64>, Stop> {
    loop {
        let answer = console.ask("Enter seed value: ")?.ok_or(Stop::InputEnded)?;
        match numbers::parse_seed(&answer) {
            Ok(seed) => return Ok(Some(seed)),
            Err(_) if answer.is_empty() => return Ok(None),
            Err(_) if question::is_quit(&answer) => return Err(Stop::Quit),
            Err(error) => {
                let answer = text::quote(&answer);
                let advice = "Leave it blank for any.";
                console.say(&format!("I don't understand: {answer} {error} {advice}"))?;
            }
        }
    }
}
