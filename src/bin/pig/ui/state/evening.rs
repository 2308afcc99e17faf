//! The games finished since the program started.

use std::collections::HashMap;

use crate::saves::LiveGame;
use crate::table::Record;
use crate::table::names;
use crate::text;
use crate::wording;

#[derive(Default)]
pub struct Evening {
    /// By [`names::identity`].
    wins: HashMap<String, u32>,
    last_result: Option<String>,
}

impl Evening {
    pub fn add(&mut self, record: &Record) {
        if let Some(winner) = record.game().winner() {
            *self
                .wins
                .entry(names::identity(record.name(winner)))
                .or_default() += 1;
            self.last_result = Some(wording::summary(record));
        }
    }

    /// "Ann 2" for each player of this game, the most wins first, once a game has been finished.
    pub fn tally(&self, record: &Record, name_width: usize) -> Vec<String> {
        let wins = |name: &str| self.wins.get(&names::identity(name)).copied().unwrap_or(0);
        let mut names = if self.wins.is_empty() {
            Vec::new()
        } else {
            record.names()
        };
        names.sort_by_cached_key(|name| std::cmp::Reverse(wins(name)));
        names
            .iter()
            .map(|name| format!("{} {}", text::shorten(name, name_width), wins(name)))
            .collect()
    }

    /// The scores to leave on the normal screen, and how to get back to an unfinished game.
    pub fn farewell(&self, live: Option<&LiveGame>) -> Option<String> {
        let Some(live) = live else {
            return self.last_result.clone();
        };
        let record = live.record();
        // A rematch that was never begun has nothing to show.
        let earlier = self
            .last_result
            .clone()
            .filter(|_| record.events().is_empty());
        let mut lines = vec![earlier.unwrap_or_else(|| wording::summary(record))];
        if self.wins.values().sum::<u32>() > u32::from(record.is_over()) {
            lines.push(format!(
                "Games tonight: {}.",
                self.tally(record, usize::MAX).join(", ")
            ));
        }
        lines.extend(live.resume_command().map(wording::how_to_resume));
        Some(lines.join("\n"))
    }
}
