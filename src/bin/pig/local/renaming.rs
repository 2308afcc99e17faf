//! Giving a person another name, in all their games and their practice.

use super::LocalHost;
use super::confirmations::abandoning;
use crate::jobs::Queue;
use crate::play::names::{self, NameError};
use crate::play::{NextPlayer, Settings};
use crate::saves::{self, Store, StoreError};
use crate::stats::{History, Summary};
use crate::text;
use crate::view::{Confirmation, LocalCommand, Prompt, Reply, Request, Seating};

/// Two names fit on a line of a question.
const NAME_WIDTH: usize = 12;

/// Why somebody is not renamed, or only in part.
#[derive(Debug, thiserror::Error)]
pub enum RenameError {
    #[error("Say whom to rename, as in: rename Rbo=Rob")]
    NoName,
    #[error("No person called {} has a game to move. Type it as: rename OLD=NEW", text::quote(.0))]
    NoGames(String),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("The new name must be a person's own, and not the one that they have.")]
    NotNew,
    #[error("{0} and {1} have played each other, so each keeps their games.")]
    HaveMet(String, String),
    #[error("{0} Some games may still have the old name. To finish, rename again.")]
    InPart(#[from] StoreError),
}

/// What a rename will do.
pub struct Rename {
    old: String,
    new: String,
    /// The IDs of the games that move.
    games: Vec<String>,
    /// How many games the new name has already.
    others: usize,
}

impl Rename {
    /// What to know before saying yes.
    fn warning(&self) -> String {
        let new = text::shorten(&self.new, NAME_WIDTH);
        let moving = text::count(self.games.len() as u64, "game");
        if self.others == 0 {
            return format!("{moving} will move to {new}.");
        }
        let others = text::count(self.others as u64, "game");
        format!("{moving} will move to {new}, who has {others}. This cannot be undone.")
    }

    /// Each game is whole under one name or the other, so this can be run again after a kill.
    fn run(&self, store: &Store) -> Result<String, RenameError> {
        // Practice goes first: once no game has the old name, nobody could ask for it.
        if !names::is_default(&self.old) {
            store.rename_practice(&self.old, &self.new)?;
        }
        for id in &self.games {
            match saves::rename(store, id, &self.old, &self.new) {
                Ok(()) | Err(StoreError::NoSuchGame(_)) => {}
                Err(why) => return Err(why.into()),
            }
        }
        let moved = text::count(self.games.len() as u64, "game");
        Ok(format!("{} now has {}'s {moved}.", self.new, self.old))
    }
}

impl LocalHost {
    /// `typed` is a name, or the old and the new with an equals sign between.
    pub(super) fn ask_to_rename(
        &self,
        typed: &str,
        history: &History,
    ) -> Result<Reply, RenameError> {
        if typed.trim().is_empty() {
            return Err(RenameError::NoName);
        }
        if let Some(old) = self.person(typed, history) {
            return Ok(Reply::Ask(Prompt {
                error: None,
                preface: Some(format!("Renaming {old}.")),
                question: "What is the new name?",
                text: None,
                is_secret: false,
                request: Request::Local(LocalCommand::ConfirmRename(old, String::new())),
            }));
        }
        // A name can have an equals sign in it, so each is tried.
        for (place, _) in typed.rmatch_indices('=') {
            if let Some(old) = self.person(&typed[..place], history) {
                return self.confirm_rename(&old, &typed[place + 1..], history);
            }
        }
        let old = typed.split('=').next().unwrap_or(typed);
        Err(RenameError::NoGames(old.trim().to_string()))
    }

    pub(super) fn confirm_rename(
        &self,
        old: &str,
        new: &str,
        history: &History,
    ) -> Result<Reply, RenameError> {
        let rename = self.plan_rename(old, new, history)?;
        let [from, to] = [old, &rename.new].map(|name| text::shorten(name, NAME_WIDTH));
        Ok(Reply::Confirm(Confirmation {
            title: "Rename?",
            words: format!("{from} becomes {to}.\n{}", rename.warning()),
            answers: ["rename", "leave it"],
            request: Request::Local(LocalCommand::Rename(rename.old, rename.new)),
            otherwise: None,
        }))
    }

    /// The first player of a form whose name has been typed over, unless nothing hangs on who they are.
    pub(super) fn name_in_doubt(&self, seating: &Seating) -> Option<usize> {
        let current = self.current.as_ref()?;
        let record = current.the_match.record();
        let is_in_doubt = |player: &NextPlayer| match (&player.formerly, &player.seat) {
            (Some(old), seat) if seat.bot.is_none() && !player.is_renamed => {
                let has_wins = record
                    .seats()
                    .any(|seat| record.name(seat) == old && record.games_won(seat) > 0);
                let is_another =
                    !names::are_same(old, &seat.name) && !names::is_default(&seat.name);
                is_another && (!current.ids().is_empty() || (has_wins && seating.keeps_wins))
            }
            _ => false,
        };
        seating.players.iter().position(is_in_doubt)
    }

    /// Asks whether this player of a form is the same person.
    pub(super) fn ask_if_same(
        &self,
        settings: &Settings,
        seating: &Seating,
        index: usize,
        history: &History,
    ) -> Result<Confirmation, RenameError> {
        let player = &seating.players[index];
        let old = player.formerly.as_deref().unwrap_or_default();
        let rename = self.plan_rename(old, &player.seat.name, history)?;
        let with_yes = if rename.games.is_empty() {
            "the wins so far stay theirs.".to_string()
        } else {
            rename.warning()
        };
        let [old, new] = [old, &rename.new].map(|name| text::shorten(name, NAME_WIDTH));
        let mut same = seating.clone();
        same.players[index].is_renamed = true;
        Ok(Confirmation {
            title: "Is it the same person?",
            words: format!("{old} is now {new}.\nWith a yes, {with_yes}"),
            answers: ["same person", "someone else"],
            request: abandoning(Request::Submit(settings.clone(), same)),
            otherwise: Some(as_another(settings, seating, index)),
        })
    }

    pub(super) fn plan_rename(
        &self,
        old: &str,
        new: &str,
        history: &History,
    ) -> Result<Rename, RenameError> {
        let new = names::check(new)?;
        if new.is_empty() || new == old || names::is_default(&new) {
            return Err(RenameError::NotNew);
        }
        let games = self.games_of(old, history);
        let mut others = 0;
        // A change of case makes no other person.
        if !names::are_same(old, &new) {
            let mut players = games.iter().flat_map(|game| &game.players);
            if players.any(|player| names::are_same(&player.name, &new)) {
                return Err(RenameError::HaveMet(old.to_string(), new));
            }
            others = self.games_of(&new, history).len();
        }
        Ok(Rename {
            old: old.to_string(),
            new,
            games: games.iter().map(|game| game.id.clone()).collect(),
            others,
        })
    }

    /// The games in play have the new name at once. The files follow, on another thread.
    pub(super) fn start_rename(&mut self, rename: Rename) {
        if let Some(current) = &mut self.current {
            current.rename(&rename.old, &rename.new);
        }
        if let Some(store) = self.store.clone().filter(|_| !rename.games.is_empty()) {
            // As one step in this queue, it is over before any game is read again.
            let job = self.archive.solvers.start(Queue::Reading, move || {
                Some(rename.run(&store).map_or_else(Reply::refused, Reply::Say))
            });
            self.renames.push(job);
            self.archive.forget();
        }
    }

    /// The name as it was last spelt, if it is that of a person with games.
    fn person(&self, typed: &str, history: &History) -> Option<String> {
        let name = names::check(typed).ok()?;
        let game = *self.games_of(&name, history).first()?;
        Some(game.players[game.seat_of(&name)?].name.clone())
    }

    /// A default name has been anybody's, so it has only the games of this run of rematches.
    fn games_of<'a>(&self, name: &str, history: &'a History) -> Vec<&'a Summary> {
        let mut games = Vec::from_iter(&history.games);
        games.retain(|game| game.seat_of(name).is_some());
        if names::is_default(name) {
            let run = self.current.as_ref().map(|it| it.ids()).unwrap_or_default();
            games.retain(|game| run.contains(&game.id));
        }
        games
    }
}

/// The form again, with a new person in this row.
pub fn as_another(settings: &Settings, seating: &Seating, index: usize) -> Request {
    let mut seating = seating.clone();
    seating.players[index].formerly = None;
    abandoning(Request::Submit(settings.clone(), seating))
}
