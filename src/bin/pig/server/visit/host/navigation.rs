//! How a visitor's requests take them from room to room.

use std::time::Instant;

use super::showing::Shown;
use super::stage::{Destination, Seating, Stage};
use super::{ServerHost, identity};
use crate::jobs::lock;
use crate::play::Moment;
use crate::server::refusal::Refusal;
use crate::server::registry::guesses::Guesser;
use crate::server::registry::listing::{Listing, Progress};
use crate::server::room::{Leaving, Member};
use crate::text;
use crate::view::{Fatal, Reply};

impl ServerHost {
    /// Goes where the command line asks.
    pub fn begin(&mut self, destination: Destination, now: Moment) {
        self.is_running_command = true;
        let outcome = self.go(destination, now);
        self.note_news(outcome);
    }

    fn go_back(&mut self, now: Moment) -> Result<(), Refusal> {
        let own_seat = self
            .registry
            .index()
            .seat(|seat, table| self.can_go_back_to(seat, table));
        if let Some((room, seat)) = own_seat {
            return self.reclaim(room, seat, now);
        }
        if let Some(why) = &self.no_name {
            return Err(why.clone());
        }
        self.is_running_command = false;
        self.take_notice().map_or(Ok(()), Err)
    }

    /// After wrong guesses, a code has to wait its turn.
    pub(super) fn go(&mut self, destination: Destination, now: Moment) -> Result<Reply, Fatal> {
        if matches!(destination, Destination::Join(_) | Destination::Watch(_)) {
            let wait = lock(&self.registry.guesses)
                .wait(Guesser::Address(self.visitor.address), now.instant);
            if !wait.is_zero() {
                self.leave(Leaving::OnPurpose, now);
                self.stage = Stage::Delayed(now.instant + wait, destination);
                return Ok(Reply::Done);
            }
        }
        self.go_now(destination, now)
    }

    /// Goes on, if what the visitor was kept waiting for has come.
    pub(super) fn try_again(&mut self, now: Moment) {
        if let Stage::Delayed(_, destination) | Stage::Probing(_, destination) = &self.stage
            && self.stage.next_try().is_some_and(|due| due <= now.instant)
        {
            let outcome = self.go_now(destination.clone(), now);
            self.note_news(outcome);
        } else if let Err(refusal) = self.decide_again(now) {
            let outcome = self.refuse(refusal, Destination::Back, now);
            self.note_news(outcome);
        }
    }

    pub(super) fn go_now(&mut self, destination: Destination, now: Moment) -> Result<Reply, Fatal> {
        if !matches!(self.stage, Stage::Probing(..)) {
            self.leave(Leaving::OnPurpose, now);
        }
        // The seat is looked for before the name is checked, and before a ban on newcomers.
        let outcome = match (self.find_guests_seat(&destination), &self.ban) {
            (Ok(Some(found)), _) => self.ask_for_seat(found, destination.clone(), now),
            (Ok(None), Some(ban)) => {
                if let Destination::Join(_) = destination {
                    self.note_wrong_guess(now.instant);
                }
                return Err(Fatal::new(ban));
            }
            (Ok(None), None) => {
                self.stage = Stage::InLobby;
                self.arrive(destination.clone(), now)
            }
            (Err(why), _) => Err(why),
        };
        match outcome {
            Ok(()) => Ok(Reply::Done),
            Err(refusal) => self.refuse(refusal, destination, now),
        }
    }

    /// Leaves the visitor in the lobby with a way on, or else ends their visit.
    pub(super) fn refuse(
        &mut self,
        refusal: Refusal,
        destination: Destination,
        now: Moment,
    ) -> Result<Reply, Fatal> {
        self.stage = Stage::InLobby;
        if refusal == Refusal::NoSuchCode {
            self.note_wrong_guess(now.instant);
        }
        let is_news =
            matches!(refusal, Refusal::CannotSave(_)) || matches!(destination, Destination::Back);
        let is_fatal = match self.visitor.is_script {
            // A script's moves must not be taken for its name, or for codes.
            true => self.is_running_command || refusal.is_about_name(),
            false => self.is_running_command && !refusal.is_about_name() && !is_news,
        };
        if is_fatal || self.ban.is_some() {
            Err(Fatal::new(refusal))
        } else if refusal.is_about_name() {
            self.is_running_command &= !matches!(destination, Destination::Back);
            self.stage = Stage::Naming(destination);
            Ok(identity::ask_for_name(Some(&refusal)))
        } else {
            self.is_running_command = false;
            Ok(Reply::refused(refusal))
        }
    }

    pub(super) fn can_go_back_to(&self, seat: &Member, table: &Listing) -> bool {
        seat.belongs_to(&self.visitor) && is_unfinished_or_unseen(seat, table)
    }

    pub(super) fn note_wrong_guess(&self, now: Instant) {
        let address = self.visitor.address;
        let count = lock(&self.registry.guesses).note_wrong(Guesser::Address(address), now);
        if count == 10 || count.is_multiple_of(100) {
            let words = format!("{count} wrong codes from {address}");
            self.registry.log.write_about("wrong guesses", &words);
        }
    }

    pub(super) fn arrive(&mut self, destination: Destination, now: Moment) -> Result<(), Refusal> {
        match destination {
            Destination::Back => self.go_back(now),
            Destination::Lobby => Ok(()),
            Destination::AnySeat => self.take_any_seat(now),
            Destination::NewTable(options) => {
                self.check_for_new_seat(now)?;
                let room = self.registry.create(options, &self.visitor, now)?;
                self.take_new_seat(room, now)
            }
            Destination::Join(code) => self.join(&as_code(&code), now),
            Destination::Watch(code) => {
                let room = self.registry.index().room(&as_code(&code))?;
                self.registry
                    .change(&room, Some(&self.visitor), now, |room| {
                        room.watchers += 1;

                        Ok(())
                    })?;
                self.enter(room, Seating::Watching, now);
                Ok(())
            }
        }
    }

    /// Goes to the lobby. Once the server is stopping nobody leaves, so that every room is there after it.
    pub fn leave(&mut self, how: Leaving, now: Moment) {
        if self.registry.is_closed() {
            return;
        }
        self.registry.index().stop_watching(&self.visitor);
        self.shown = Shown::default();
        let visitor = &self.visitor;
        match std::mem::replace(&mut self.stage, Stage::InLobby) {
            Stage::AtTable(table) => {
                self.registry
                    .leave(&table.shared, visitor, |room| match table.seat {
                        Seating::Seated(_) => room.leave(visitor.id, how, now),
                        Seating::Watching => room.watchers -= 1,
                    })
            }
            Stage::Returning(returning) => {
                self.registry.leave(&returning.shared, visitor, |room| {
                    room.stop_waiting(visitor.id)
                })
            }
            Stage::InLobby | Stage::Naming(_) | Stage::Delayed(..) | Stage::Probing(..) => {}
        }
    }
}

/// A code as people type it: in any case, and perhaps with the words before it. In the
/// lobby the J of `join` is the key that asks for the rest.
pub(super) fn as_code(typed: &str) -> String {
    let folded = text::fold(typed);
    let words: Vec<&str> = folded.split_whitespace().collect();
    let is_verb = |word: &&str| matches!(*word, "join" | "oin" | "watch" | "atch");
    let start = words.iter().rposition(is_verb).map_or(0, |verb| verb + 1);
    words[start..].concat().to_uppercase()
}

/// Whether a seat has a game to play, or a result that its owner has not seen.
pub(super) fn is_unfinished_or_unseen(seat: &Member, table: &Listing) -> bool {
    table.progress != Progress::Over || !seat.has_seen_result
}
