//! How a visitor's requests take them from room to room.

use std::time::Instant;

use super::seating::Holder;
use super::showing::Shown;
use super::stage::{Destination, Seating, Stage};
use super::{ServerHost, identity};
use crate::jobs::lock;
use crate::play::Moment;
use crate::server::refusal::Refusal;
use crate::server::registry::guesses::Guesser;
use crate::server::registry::listing::{Listing, Progress};
use crate::server::room::{Leaving, Member, Owner};
use crate::text;
use crate::view::{Fatal, LobbyCommand, Prompt, Reply, Request};

impl ServerHost {
    /// Goes where the command line asks, or else back to the visitor's unfinished game.
    pub fn begin(&mut self, destination: Option<Destination>, now: Moment) {
        self.is_running_command = destination.is_some();
        let outcome = match destination {
            Some(destination) => self.go(destination, now),
            None if let Some(ban) = &self.ban
                && !self.has_seat_waiting() =>
            {
                Err(Fatal::new(ban))
            }
            None => Ok(self.go_back(now)),
        };
        self.note_news(outcome);
    }

    fn go_back(&mut self, now: Moment) -> Reply {
        let own_seat = self
            .registry
            .index()
            .seat(|seat, table| self.can_go_back_to(seat, table));
        if let Some((room, owner)) = own_seat {
            return self
                .reclaim(room, owner, now)
                .map_or_else(Reply::refused, |()| Reply::Done);
        }
        if self.has_seat_waiting() {
            return Reply::Ask(ticket_prompt(None));
        }
        if let Some(why) = &self.no_name {
            return identity::ask_for_name(why);
        }
        let is_theirs = |owner: &Owner| match self.visitor.player {
            Some(_) => self.can_open(owner),
            None => owner.is_guest_called(&self.visitor.user),
        };
        self.registry
            .index()
            .take_notice(is_theirs)
            .map_or(Reply::Done, Reply::refused)
    }

    /// After wrong guesses, a code has to wait its turn.
    pub(super) fn go(&mut self, destination: Destination, now: Moment) -> Result<Reply, Fatal> {
        if matches!(destination, Destination::Join(_) | Destination::Watch(_)) {
            let wait = lock(&self.registry.guesses)
                .wait(Guesser::Address(self.visitor.address), now.instant);
            if !wait.is_zero() {
                self.stage = Stage::Delayed(now.instant + wait, destination);
                return Ok(Reply::Done);
            }
        }
        self.go_now(destination, now)
    }

    /// Goes on, once a visitor who was kept waiting has waited long enough.
    pub(super) fn try_again(&mut self, now: Moment) {
        if let Stage::Delayed(_, destination) | Stage::Probing(_, destination) = &self.stage
            && self.stage.next_try().is_some_and(|due| due <= now.instant)
        {
            let outcome = self.go_now(destination.clone(), now);
            self.note_news(outcome);
        }
    }

    pub(super) fn go_now(&mut self, destination: Destination, now: Moment) -> Result<Reply, Fatal> {
        if let Some(ban) = &self.ban {
            match &destination {
                Destination::Join(code) if self.own_seat(&as_code(code)).is_some() => {}
                Destination::Join(_) => {
                    self.note_wrong_guess(now.instant);
                    return Err(Fatal::new(ban));
                }
                _ => return Err(Fatal::new(ban)),
            }
        }
        let outcome = match self.probe_holder(&destination, now.instant) {
            Holder::NotKnownYet(probe) => {
                self.stage = Stage::Probing(probe, destination);
                return Ok(Reply::Done);
            }
            Holder::Answers => {
                self.stage = Stage::InLobby;
                Err(Refusal::SeatInUse)
            }
            Holder::Gone => {
                self.leave(Leaving::OnPurpose, now);
                self.arrive(destination.clone(), now)
            }
        };

        let Err(refusal) = outcome else {
            return Ok(Reply::Done);
        };
        if refusal == Refusal::NoSuchCode {
            self.note_wrong_guess(now.instant);
        }

        let may_be_a_typo =
            refusal == Refusal::NoSuchCode && matches!(destination, Destination::Join(_));
        // A script's moves must not be taken for its name.
        let is_too_late = self.visitor.is_script
            && self.is_running_command
            && matches!(refusal, Refusal::NameTaken(_));
        if refusal.is_about_name() && !is_too_late {
            self.stage = Stage::Naming(destination);
            Ok(identity::ask_for_name(&refusal))
        } else if self.is_running_command {
            Err(Fatal::new(refusal))
        } else if may_be_a_typo && self.has_seat_waiting() {
            Ok(Reply::Ask(ticket_prompt(Some(refusal.to_string()))))
        } else {
            Ok(refusal.reply())
        }
    }

    pub(super) fn can_go_back_to(&self, seat: &Member, table: &Listing) -> bool {
        self.can_open(&seat.owner) && is_unfinished_or_unseen(seat, table)
    }

    pub(super) fn note_wrong_guess(&self, now: Instant) {
        let address = self.visitor.address;
        let count = lock(&self.registry.guesses).note_wrong(Guesser::Address(address), now);
        if count == 10 || count.is_multiple_of(100) {
            let words = format!("{count} wrong codes or tickets from {address}");
            self.registry.log.write_about("wrong guesses", &words);
        }
    }

    /// Whether a guest who came under this user name has a seat. A player's seat never shows.
    fn has_seat_waiting(&self) -> bool {
        let is_waiting = |seat: &Member, table: &Listing| {
            seat.owner.is_guest_called(&self.visitor.user) && is_unfinished_or_unseen(seat, table)
        };
        self.visitor.player.is_none() && self.registry.index().seat(is_waiting).is_some()
    }

    pub(super) fn arrive(&mut self, destination: Destination, now: Moment) -> Result<(), Refusal> {
        match destination {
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
        let Stage::AtTable(table) = std::mem::replace(&mut self.stage, Stage::InLobby) else {
            return;
        };
        self.registry
            .leave(&table.shared, &self.visitor, |room| match table.seat {
                Seating::Seated(_) => room.leave(self.visitor.id, how, now),
                Seating::Watching => room.watchers -= 1,
            });
    }
}

/// A code or a ticket as people type it: in any case, and perhaps with the words before it. In the
/// lobby the J of `join` is the key that asks for the rest.
pub(super) fn as_code(typed: &str) -> String {
    let folded = text::fold(typed);
    let words: Vec<&str> = folded.split_whitespace().collect();
    let is_verb = |word: &&str| matches!(*word, "join" | "oin" | "watch" | "atch" | "ticket");
    let start = words.iter().rposition(is_verb).map_or(0, |verb| verb + 1);
    words[start..].concat().to_uppercase()
}

/// Whether a seat has a game to play, or a result that its owner has not seen.
fn is_unfinished_or_unseen(seat: &Member, table: &Listing) -> bool {
    table.progress != Progress::Over || !seat.has_seen_result
}

fn ticket_prompt(error: Option<String>) -> Prompt {
    let preface = "If you have lost a ticket, the server's host can look it up.";
    Prompt {
        error,
        preface: Some(preface.to_string()),
        ..Prompt::new(
            "A seat is waiting under your name. Its ticket, or Enter for the lobby:",
            Request::Lobby(LobbyCommand::Join(None)),
        )
    }
}
