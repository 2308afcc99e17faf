//! One record for each person: a name that is corrected in set-up, and joining two names.

use super::LocalHost;
use crate::play::{NextPlayer, Settings, names};
use crate::practice::Progress;
use crate::stats::{History, Summary};
use crate::view::{Menu, Offer, Reply, Request, Seating, Warning};
use crate::{saves, text};

/// Two names fit on a line of a question.
const NAME_WIDTH: usize = 13;

impl LocalHost {
    /// Asks about the first name that has been typed over, unless nothing hangs on the answer.
    pub(super) fn ask_about_name(&self, settings: &Settings, seating: &Seating) -> Option<Warning> {
        let record = self.the_match()?.record();
        let is_in_doubt = |player: &NextPlayer| match (&player.formerly, &player.seat) {
            (Some(old), seat) if seat.bot.is_none() && !player.is_correction => {
                let has_wins = record
                    .seats()
                    .any(|seat| record.name(seat) == old && record.games_won(seat) > 0);
                let is_another = !old.is_empty()
                    && !names::are_same(old, &seat.name)
                    && !names::is_default(&seat.name);
                is_another && (!self.sitting.is_empty() || (has_wins && seating.keeps_wins))
            }
            _ => false,
        };
        let index = seating.players.iter().position(is_in_doubt)?;
        let player = &seating.players[index];
        let old = text::shorten(player.formerly.as_ref()?, NAME_WIDTH);
        let new = text::shorten(&player.seat.name, NAME_WIDTH);

        let (mut same, mut other) = (seating.clone(), seating.clone());
        same.players[index].is_correction = true;
        let mut for_other = settings.clone();
        let former = other.players[index].formerly.take()?;
        if record
            .start
            .settings
            .head_starts
            .given()
            .iter()
            .any(|(name, _)| *name == former)
        {
            for_other.head_starts.hand_over(&player.seat.name, None);
        }
        Some(Warning {
            title: "Is it the same person?",
            words: format!(
                "{old} is now {new}.\nWith a yes, {old}'s wins and games become {new}'s for good."
            ),
            answers: ["the same", "another"],
            request: Request::Submit(settings.clone(), same),
            otherwise: Some(Request::Submit(for_other, other)),
        })
    }

    /// Moves this sitting's games to a corrected name, unless the old one is also somebody's from before.
    pub(super) fn correct_name(&mut self, old: &str, new: &str) -> Result<(), String> {
        let history = self.archive.games.history();
        let (of_sitting, earlier): (Vec<_>, Vec<_>) =
            games_of(old, &history).partition(|game| self.sitting.contains(&game.id));
        if !earlier.is_empty() && !names::is_default(old) {
            return Err(format!(
                "{old}'s games stay {old}'s. The standings can join two names."
            ));
        }
        check_never_met(old, new, &of_sitting)?;
        self.rename(old, new, &of_sitting)
    }

    /// `typed` is a name, to choose another for, or both with an equals sign between.
    pub(super) fn join(&mut self, typed: &str, is_confirmed: bool) -> Result<Reply, String> {
        let history = self.archive.games.history();
        let person = |name: &str| {
            let player = history.standings.player(name.trim())?;
            games_of(&player.name, &history)
                .next()
                .map(|_| player.name.clone())
        };
        let two = |(place, _)| Some((person(&typed[..place])?, person(&typed[place + 1..])?));
        let (old, new) =
            match (typed.match_indices('=').find_map(two), person(typed)) {
                (Some((old, new)), _) if old != new => (old, new),
                (_, Some(old)) => return names_to_join(&old, &history),
                _ => return Err(
                    "Only two people's names from the standings can be joined, as in: join Rbo=Rob"
                        .to_string(),
                ),
            };
        let games: Vec<&Summary> = games_of(&old, &history).collect();
        check_never_met(&old, &new, &games)?;
        let count = text::count(games.len() as u64, "game");
        if !is_confirmed {
            let [old, new] = [old, new].map(|name| text::shorten(&name, NAME_WIDTH));
            return Ok(Reply::Confirm(Warning {
                title: "Join these names?",
                words: format!("{count} of {old}'s will be {new}'s.\nThat cannot be undone."),
                answers: ["join them", "leave them"],
                request: Request::Command("join", typed.to_string()),
                otherwise: None,
            }));
        }
        let names_in_play = self.the_match().map(|it| it.record().names());
        self.rename(&old, &new, &games)?;
        if names_in_play != self.the_match().map(|it| it.record().names()) {
            self.note_new_game(true);
        }
        Ok(Reply::Say(format!("{new} now has {old}'s {count}.")))
    }

    fn rename(&mut self, old: &str, new: &str, games: &[&Summary]) -> Result<(), String> {
        self.archive.forget();
        let mut ids: Vec<String> = games.iter().map(|game| game.id.clone()).collect();
        // Practice goes with the games, unless the other name has its own.
        let saved = &self.archive.games;
        if let (Ok(progress), Ok(other)) = (saved.progress(old), saved.progress(new))
            && other == Progress::default()
            && progress != other
        {
            let _ = saved
                .keep_progress(new, &progress)
                .and_then(|()| saved.keep_progress(old, &other));
        }
        if let Some(current) = &mut self.current {
            current.rename(old, new, &mut ids)?;
        }
        if let Some(store) = &self.store {
            for id in ids {
                saves::rename(store, &id, old, new).map_err(|why| why.to_string())?;
            }
        }
        Ok(())
    }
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
        if games_of(new, history).next().is_some() && check_never_met(old, new, &games).is_ok() {
            let offer = Offer::new("", new, Request::Command("join", format!("{old}={new}")));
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
