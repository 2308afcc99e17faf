//! What is filled in before a game, and what becomes of the games won so far.

use super::Request;
use crate::play::settings_table::{SETTINGS, Setting};
use crate::play::{HeadStarts, NextPlayer, Record, Seat, Settings, names};

/// What set-up opens with. Both front ends draw any form.
#[derive(Debug, Clone, PartialEq)]
pub struct Form {
    pub settings: Settings,
    /// Those that can be changed here.
    pub rows: Vec<&'static Setting>,
    /// Whether the players are chosen here too.
    pub has_seats: bool,
    /// How many of the seats the command line has filled. Line mode does not ask for those.
    pub seats_given: usize,
    /// A game to go back to instead.
    pub last_game: Option<LastGame>,
    wins: Option<WinsSoFar>,
    /// Its head starts are those of an earlier game.
    remembers_head_starts: bool,
}

/// Who the players of a form were in the game under it. With no such game there are none.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Seating {
    pub players: Vec<NextPlayer>,
    pub keeps_wins: bool,
}

/// The game played last, if there is more of it to play.
#[derive(Debug, Clone, PartialEq)]
pub struct LastGame {
    /// What goes back to it.
    pub request: Request,
    pub scores: String,
    pub age: String,
}

/// The game that a form lies over, and whether the next one goes on from it.
#[derive(Debug, Clone, PartialEq)]
struct WinsSoFar {
    keeps_wins: bool,
    /// Each name that has any. There are none once there is a champion.
    by_name: Vec<(String, u32)>,
    is_in_match: bool,
}

impl Form {
    pub fn new(mut settings: Settings) -> Form {
        let remembers_head_starts = settings.seats.iter().any(|seat| seat.head_start > 0);
        // Nobody has sat down in a form, so head starts wait by name.
        settings.set_head_starts(settings.all_head_starts());
        Form {
            settings,
            rows: SETTINGS.iter().collect(),
            has_seats: true,
            seats_given: 0,
            last_game: None,
            wins: None,
            remembers_head_starts,
        }
    }

    /// The same as for a new game, but those who stay keep their wins, and a seed goes on to the next.
    pub fn for_rematch(record: &Record) -> Form {
        let mut form = Form::for_new_game(record);
        form.settings.dice = record.dice().next();
        if let Some(wins) = &mut form.wins {
            wins.keeps_wins = true;
        }
        form
    }

    /// The form over a game, with all that was chosen for it but the seed.
    pub fn for_new_game(record: &Record) -> Form {
        let mut settings = record.start.settings_as_at_first();
        settings.dice = settings.dice.unseeded();

        let mut by_name = Vec::new();
        for seat in record.seats() {
            if record.games_won(seat) > 0 && record.champion().is_none() {
                by_name.push((record.name(seat).to_string(), record.games_won(seat)));
            }
        }
        let is_in_match = settings.wins_needed.is_some() && record.is_undecided();
        Form {
            wins: Some(WinsSoFar {
                keeps_wins: false,
                by_name,
                is_in_match,
            }),
            ..Form::new(settings)
        }
    }

    /// Wins count only under the rules that they were won by.
    fn keeps_wins(&self, next: &Settings) -> bool {
        self.wins.as_ref().is_some_and(|wins| wins.keeps_wins)
            && next.choices == self.settings.choices
            && next.wins_needed == self.settings.wins_needed
    }

    /// What will become of the wins so far, in a long wording and a short one. `originals` has what
    /// each of the next seats was when the form opened.
    pub fn note(&self, next: &Settings, originals: &[Seat]) -> Option<[String; 2]> {
        let wins = self.wins.as_ref()?;
        let what = if wins.keeps_wins {
            "Changing the rules"
        } else {
            "A new game"
        };
        let has_wins = !wins.by_name.is_empty();
        let seating = self.seating(next, originals);
        if has_wins && seating.keeps_wins {
            let mut kept = Vec::new();
            for player in seating.players {
                let Some(formerly) = player.formerly else {
                    continue;
                };
                let old = wins.by_name.iter().find(|(name, _)| *name == formerly);
                kept.push(format!(
                    "{} {}",
                    player.seat.name,
                    old.map_or(0, |(_, won)| *won)
                ));
            }
            let short = "Those who stay keep their wins";
            let long = if kept.is_empty() {
                format!("{short}.")
            } else {
                format!("{short}: {}.", kept.join(", "))
            };
            Some([long, format!("{short}.")])
        } else if wins.is_in_match {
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

    /// The head starts that it opened with, unless they were for other players or rules than these.
    pub fn head_starts_for(&self, next: &Settings) -> HeadStarts {
        let is_playing = |old: &Seat| {
            next.seats
                .iter()
                .any(|seat| names::are_same(&seat.name, &old.name))
        };
        let is_same_game = next.choices == self.settings.choices
            && next.seats.len() == self.settings.seats.len()
            && self.settings.seats.iter().all(is_playing);
        if self.remembers_head_starts && !is_same_game {
            return HeadStarts::default();
        }
        self.settings.head_starts.clone()
    }

    /// A person goes by their name, or else by their row, so a name can be corrected and two can
    /// change places.
    pub fn seating(&self, next: &Settings, originals: &[Seat]) -> Seating {
        if self.wins.is_none() {
            return Seating::default();
        }
        let mut players = Vec::new();
        for (seat, original) in next.seats.iter().zip(originals) {
            let by_name = self
                .settings
                .seats
                .iter()
                .find(|old| is_same_person(old, seat));
            let has_moved = next
                .seats
                .iter()
                .any(|other| is_same_person(original, other));
            // A row that has just been added was nobody's.
            let by_row = Some(original)
                .filter(|old| !old.name.is_empty())
                .filter(|old| old.bot.is_some() == seat.bot.is_some() && !has_moved);
            players.push(NextPlayer {
                seat: seat.clone(),
                formerly: by_name.or(by_row).map(|old| old.name.clone()),
                is_renamed: false,
            });
        }
        Seating {
            players,
            keeps_wins: self.keeps_wins(next),
        }
    }
}

fn is_same_person(one: &Seat, other: &Seat) -> bool {
    let has_own_name = one.bot.is_none() && other.bot.is_none() && !names::is_default(&one.name);
    has_own_name && names::are_same(&one.name, &other.name)
}
