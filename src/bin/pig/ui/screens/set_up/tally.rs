//! What becomes of the games won so far, when set-up is opened over a game.

use super::rows::Values;
use crate::play::{NextPlayer, Record, Seat, Settings, names};

/// The game that the form lies over, and whether the next one goes on from it.
pub struct WinsSoFar {
    settings: Settings,
    keeps_wins: bool,
    /// Each name that has any. There are none once there is a champion.
    wins: Vec<(String, u32)>,
    is_in_match: bool,
}

impl WinsSoFar {
    pub fn new(record: &Record, keeps_wins: bool) -> WinsSoFar {
        let mut wins = Vec::new();
        for seat in record.seats().filter(|_| record.champion().is_none()) {
            if record.games_won(seat) > 0 {
                wins.push((record.name(seat).to_string(), record.games_won(seat)));
            }
        }
        WinsSoFar {
            settings: record.start.settings.clone(),
            keeps_wins,
            wins,
            is_in_match: record.start.settings.wins_needed.is_some() && record.is_undecided(),
        }
    }

    /// Wins count only under the rules that they were won by.
    pub fn goes_on_with(&self, next: &Settings) -> bool {
        self.keeps_wins
            && next.choices == self.settings.choices
            && next.wins_needed == self.settings.wins_needed
    }

    /// What to say for as long as the form is open, in a long wording and a short one.
    pub fn note(&self, values: &Values) -> Option<[String; 2]> {
        let what = if self.keeps_wins {
            "Changing the rules"
        } else {
            "A new game"
        };
        let has_wins = !self.wins.is_empty();
        if has_wins && self.goes_on_with(&values.as_far_as_known()) {
            let short = "Those who stay keep their wins";
            let long = match self.wins_kept(values) {
                Some(wins) => format!("{short}: {wins}."),
                None => format!("{short}."),
            };
            Some([long, format!("{short}.")])
        } else if self.is_in_match {
            Some([
                format!("{what} ends this match. Esc goes back to it."),
                format!("{what} ends this match."),
            ])
        } else if has_wins {
            Some([
                format!("{what} clears the wins so far. Esc goes back."),
                format!("{what} clears the wins."),
            ])
        } else {
            None
        }
    }

    /// Such as "Ann 2, Bob 0", for the players as the form has them now.
    fn wins_kept(&self, values: &Values) -> Option<String> {
        let mut kept = Vec::new();
        for player in self.players(&values.settings().ok()?.seats, values) {
            let old = self
                .wins
                .iter()
                .find(|(name, _)| Some(name) == player.formerly.as_ref());
            kept.push(format!(
                "{} {}",
                player.seat.name,
                old.map_or(0, |(_, wins)| *wins)
            ));
        }
        Some(kept.join(", "))
    }

    /// Who each of these seats was before. A person goes by their name, or else by their row, so a
    /// name can be corrected and two can change places.
    pub fn players(&self, seats: &[Seat], values: &Values) -> Vec<NextPlayer> {
        let is_same_person = |one: &Seat, other: &Seat| {
            let has_own_name =
                one.bot.is_none() && other.bot.is_none() && !names::is_default(&one.name);
            has_own_name && names::identity(&one.name) == names::identity(&other.name)
        };
        let mut players = Vec::new();
        for (seat, row) in seats.iter().zip(&values.seats) {
            let by_name = self
                .settings
                .seats
                .iter()
                .find(|old| is_same_person(old, seat));
            let has_moved = seats
                .iter()
                .any(|other| is_same_person(&row.original, other));
            let by_row = Some(&row.original)
                .filter(|old| old.bot.is_some() == seat.bot.is_some() && !has_moved);
            players.push(NextPlayer {
                seat: seat.clone(),
                formerly: by_name.or(by_row).map(|old| old.name.clone()),
            });
        }
        players
    }
}
