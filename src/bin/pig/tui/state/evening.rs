//! The games finished since the program started.

use std::collections::HashMap;

use crate::record::Record;
use crate::saves::LiveGame;
use crate::{names, words};

#[derive(Default)]
pub struct Evening {
    /// By [`names::identity`].
    wins: HashMap<String, u32>,
    last_result: Option<String>,
}

impl Evening {
    pub fn add(&mut self, record: &Record) {
        if let Some(winner) = record.game().winner() {
            *self.wins.entry(names::identity(record.name(winner))).or_default() += 1;
            self.last_result = Some(words::summary(record));
        }
    }

    /// "Ann 2, Bob 1", for the players of this game, once a game has been finished.
    pub fn tally(&self, record: &Record) -> Option<String> {
        let wins = |name: &str| self.wins.get(&names::identity(name)).copied().unwrap_or(0);
        let mut names = record.names();
        names.sort_by_cached_key(|name| std::cmp::Reverse(wins(name)));
        let entries: Vec<_> = names.iter().map(|name| format!("{name} {}", wins(name))).collect();
        self.last_result.as_ref().map(|_| entries.join(", "))
    }

    /// The scores to leave on the normal screen, and how to get back to an unfinished game.
    pub fn farewell(&self, live: Option<&LiveGame>) -> Option<String> {
        let Some(live) = live else { return self.last_result.clone() };
        let mut lines = vec![words::summary(live.record())];
        if self.wins.values().sum::<u32>() > 1 {
            lines.extend(
                self.tally(live.record()).map(|tally| format!("Games won tonight: {tally}.")),
            );
        }
        lines.extend(live.resume_command().map(words::how_to_resume));
        Some(lines.join("\n"))
    }
}
