//! The questions before a game on this machine.

use super::reply::{Reply, is_quit};
use crate::play::{self, Seat, Settings, numbers};

/// The settings, as far as the command line and the answers have given them.
pub struct SetUpQuestions {
    pub settings: Settings,
    needs_seed: bool,
}

const TITLE: &str = "Pig Dice";

impl SetUpQuestions {
    pub fn new(settings: Settings) -> SetUpQuestions {
        let needs_seed = settings.seats.is_empty() && settings.seed.is_none();
        SetUpQuestions {
            settings,
            needs_seed,
        }
    }

    pub fn opening(&self) -> Vec<String> {
        if self.needs_seed {
            Vec::new()
        } else {
            vec![TITLE.to_string()]
        }
    }

    /// There is none once the game can start.
    pub fn question(&self) -> Option<String> {
        let seats = self.settings.seats.len();
        if self.needs_seed {
            Some("Enter seed value: ".to_string())
        } else {
            (seats < 2).then(|| format!("Enter name for player {}: ", seats + 1))
        }
    }

    pub fn answer(&mut self, answer: &str) -> Reply {
        if self.needs_seed {
            return self.take_seed(answer);
        }
        self.settings.seats.push(Seat::person(answer));
        if let Err(error) = play::name_new_seats(&self.settings.seats) {
            self.settings.seats.pop();
            return Reply::say(error);
        }
        Reply::Say(Vec::new())
    }

    fn take_seed(&mut self, answer: &str) -> Reply {
        match numbers::parse_seed(answer) {
            Ok(seed) => self.settings.seed = Some(seed),
            Err(_) if answer.is_empty() => {}
            Err(_) if is_quit(answer) => return Reply::Quit,
            Err(error) => {
                return Reply::not_understood(answer, &format!("{error} Leave it blank for any."));
            }
        }
        self.needs_seed = false;
        Reply::say(format!("\n\n{TITLE}"))
    }
}
