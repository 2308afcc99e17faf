//! One record for each person: a name that is corrected in set-up, and joining two names.

use super::LocalHost;
use crate::play::{NextPlayer, Settings, names};
use crate::practice::Progress;
use crate::saves::{self, Store, StoreError};
use crate::stats::{History, Summary};
use crate::text;
use crate::view::{Confirmation, LocalCommand, Menu, Offer, Reply, Request, Seating};

/// Two names fit on a line of a question.
const NAME_WIDTH: usize = 13;

impl LocalHost {
    /// Asks about the first name that has been typed over, unless nothing hangs on the answer.
    pub(super) fn ask_about_name(
        &self,
        settings: &Settings,
        seating: &Seating,
    ) -> Option<Confirmation> {
        let record = self.the_match()?.record();
        let is_in_doubt = |player: &NextPlayer| match (&player.formerly, &player.seat) {
            (Some(old), seat) if seat.bot.is_none() && !player.is_correction => {
                let has_wins = record
                    .seats()
                    .any(|seat| record.name(seat) == old && record.games_won(seat) > 0);
                let is_another =
                    !names::are_same(old, &seat.name) && !names::is_default(&seat.name);
                is_another && (!self.sitting.is_empty() || (has_wins && seating.keeps_wins))
            }
            _ => false,
        };
        let index = seating.players.iter().position(is_in_doubt)?;
        let player = &seating.players[index];
        let (old, new) = (player.formerly.as_ref()?, &player.seat.name);

        let (mut same, mut other) = (seating.clone(), seating.clone());
        same.players[index].is_correction = true;
        other.players[index].formerly = None;
        // The form has handed the old name's head start on, unless another was typed.
        let mut for_other = settings.clone();
        let was = record
            .start
            .settings
            .seats
            .iter()
            .find(|seat| seat.name == *old)?;
        if player.seat.head_start == was.head_start {
            for_other.seats[index].head_start = 0;
        }
        let what = match self.games_to_correct(old, new, &self.archive.games.history()) {
            Ok(games) if !games.is_empty() => "wins and games",
            _ => "wins so far",
        };
        let [old, new] = [old, new].map(|name| text::shorten(name, NAME_WIDTH));
        Some(Confirmation {
            title: "Is it the same person?",
            words: format!(
                "{old} is now {new}.\nWith a yes, {old}'s {what} become {new}'s for good."
            ),
            answers: ["the same", "another"],
            request: super::abandoning(Request::Submit(settings.clone(), same)),
            otherwise: Some(super::abandoning(Request::Submit(for_other, other))),
        })
    }

    /// This sitting's games go with a corrected name, unless the old one is also somebody's from before.
    fn games_to_correct<'a>(
        &self,
        old: &'a str,
        new: &str,
        history: &'a History,
    ) -> Result<Vec<&'a Summary>, String> {
        let (of_sitting, earlier): (Vec<_>, Vec<_>) =
            games_of(old, history).partition(|game| self.sitting.contains(&game.id));
        if !earlier.is_empty() && !names::is_default(old) {
            return Err(format!(
                "{old}'s games stay {old}'s. The standings can join two names."
            ));
        }
        check_never_met(old, new, &of_sitting)?;
        Ok(of_sitting)
    }

    pub(super) fn correct_name(&mut self, old: &str, new: &str) -> Result<(), String> {
        let history = self.archive.games.history();
        let games = self.games_to_correct(old, new, &history)?;
        self.rename(old, new, &games)
    }

    /// `typed` is a name, to choose another for, or both with an equals sign between.
    pub(super) fn join(&mut self, typed: &str, is_confirmed: bool) -> Result<Reply, String> {
        let history = self.archive.games.history();
        let Some((old, new)) = two_people(typed, &history) else {
            let advice =
                "Only two people's names from the standings can be joined, as in: join Rbo=Rob";
            return names_to_join(&person(typed, &history).ok_or(advice)?, &history);
        };
        let games: Vec<&Summary> = games_of(&old, &history).collect();
        check_never_met(&old, &new, &games)?;
        let count = text::count(games.len() as u64, "game");
        if !is_confirmed {
            let [old, new] = [old, new].map(|name| text::shorten(&name, NAME_WIDTH));
            return Ok(Reply::Confirm(Confirmation {
                title: "Join these names?",
                words: format!("{count} of {old}'s will be {new}'s.\nThat cannot be undone."),
                answers: ["join them", "leave them"],
                request: Request::Local(LocalCommand::Join(typed.to_string())),
                otherwise: None,
            }));
        }
        let names_in_play = self.the_match().map(|it| it.record().names());
        self.rename(&old, &new, &games)?;
        if names_in_play != self.the_match().map(|it| it.record().names()) {
            self.note_resumed_game();
        }
        Ok(Reply::Say(format!("{new} now has {old}'s {count}.")))
    }

    fn rename(&mut self, old: &str, new: &str, games: &[&Summary]) -> Result<(), String> {
        self.archive.forget();
        let ids: Vec<&str> = games.iter().map(|game| game.id.as_str()).collect();
        let only_in_part = |why: StoreError| {
            format!("{why} Some games may still be {old}'s: join the names again.")
        };
        let mut open = Vec::new();
        if let Some(current) = &mut self.current {
            open = current.rename(old, new, &ids).map_err(only_in_part)?;
        }
        if let Some(store) = &self.store {
            for id in ids
                .into_iter()
                .filter(|id| !open.iter().any(|done| done == id))
            {
                saves::rename(store, id, old, new).map_err(only_in_part)?;
            }
        }

        // Practice goes with the games, unless the other name has its own.
        let (saved, none) = (&self.archive.games, Progress::default());
        if let (Ok(progress), Ok(other)) = (saved.progress(old), saved.progress(new))
            && progress != none
            && other == none
        {
            let keep = |name, progress| {
                let _lock = self.store.as_ref().and_then(Store::lock_practice);
                saved.keep_progress(name, progress)
            };
            let _ = keep(new, &progress).and_then(|()| keep(old, &none));
        }
        Ok(())
    }
}

/// The name as the standings spell it, if it is a person's.
fn person(typed: &str, history: &History) -> Option<String> {
    let player = history.standings.player(typed.trim())?;
    (!player.is_bot).then(|| player.name.clone())
}

/// A name can have an equals sign in it, so each is tried.
fn two_people(typed: &str, history: &History) -> Option<(String, String)> {
    for (place, _) in typed.match_indices('=') {
        if let Some(old) = person(&typed[..place], history)
            && let Some(new) = person(&typed[place + 1..], history)
            && old != new
        {
            return Some((old, new));
        }
    }
    None
}

fn games_of<'a>(name: &'a str, history: &'a History) -> impl Iterator<Item = &'a Summary> {
    history
        .games
        .iter()
        .filter(move |game| game.seat_of(name).is_some())
}

fn check_never_met(old: &str, new: &str, games: &[&Summary]) -> Result<(), String> {
    let mut players = games.iter().flat_map(|game| &game.players);
    if players.any(|player| names::are_same(&player.name, new)) {
        return Err(format!(
            "{old} and {new} have played each other, so each keeps their games."
        ));
    }
    Ok(())
}

/// The people whom `old` may be.
fn names_to_join(old: &str, history: &History) -> Result<Reply, String> {
    let games: Vec<&Summary> = games_of(old, history).collect();
    let mut offers = Vec::new();
    for player in history.standings.ranked() {
        let new = &player.name;
        if !player.is_bot && check_never_met(old, new, &games).is_ok() {
            let offer = Offer::on_screen(
                new,
                Request::Local(LocalCommand::AskToJoin(format!("{old}={new}"))),
            );
            offers.push(offer.help(format!(
                "{old}'s games go to {new}. You will be asked first."
            )));
        }
    }
    if offers.is_empty() {
        return Err(format!(
            "Everybody else has played against {old}, so no name can be joined."
        ));
    }
    Ok(Reply::Menu(Menu::new(format!("{old} is really"), offers)))
}
