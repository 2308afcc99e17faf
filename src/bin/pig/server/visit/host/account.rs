//! What a visitor can do about their name: keep it with a password, change that, or add a key.

use std::sync::Arc;

use super::ServerHost;
use super::stage::{Seating, Stage};
use crate::jobs::Queue;
use crate::play::Moment;
use crate::server::log;
use crate::server::people::{Player, keys, passwords};
use crate::server::refusal::Refusal;
use crate::server::room::Owner;
use crate::view::{AccountCommand, Offer, Prompt, Reply, Request};

impl ServerHost {
    /// They are in the menu, unless the caller gives them another place.
    pub(super) fn account_offers(&self) -> Vec<Offer> {
        let Some(player) = &self.visitor.player else {
            let keep = Offer::new(
                "keep",
                "Keep your name...",
                Request::Account(AccountCommand::AskForPassword),
            )
            .aliases(&["password"])
            .help("Choose a password, and your name and games are yours.")
            .in_menu();
            return vec![keep];
        };
        let verb = if player.password.is_some() {
            "Change your"
        } else {
            "Set a"
        };
        vec![
            Offer::new(
                "password",
                format!("{verb} password..."),
                Request::Account(AccountCommand::AskForPassword),
            )
            .help("It opens your name from any device.")
            .in_menu(),
            Offer::new(
                "add-key",
                "Add a key...",
                Request::Account(AccountCommand::AddKeys(None)),
            )
            .takes("[KEY]")
            .help("Lets another device's SSH key open your name.")
            .in_menu(),
        ]
    }

    pub(super) fn account_command(
        &mut self,
        command: AccountCommand,
        now: Moment,
    ) -> Result<Reply, Refusal> {
        self.confirm_name(now)?;
        match command {
            AccountCommand::AskForPassword => Ok(self.ask_for_password(None)),
            AccountCommand::NewPassword(typed) => Ok(self.ask_for_password_again(typed)),
            AccountCommand::SetPassword { first, again } => Ok(self.start_hashing(&first, &again)),
            AccountCommand::AddKeys(None) => self.ask_for_key(),
            AccountCommand::AddKeys(Some(text)) => self.add_keys(&text, now),
        }
    }

    fn ask_for_password(&self, error: Option<Refusal>) -> Reply {
        let for_guest = format!("With a password, the name {} is yours.", self.visitor.name);
        Reply::Ask(Prompt {
            error: error.map(|why| why.to_string()),
            preface: self.visitor.player.is_none().then_some(for_guest),
            is_secret: true,
            ..Prompt::new(
                "New password:",
                Request::Account(AccountCommand::AskForPassword),
            )
        })
    }

    fn ask_for_password_again(&self, typed: String) -> Reply {
        if let Err(why) = passwords::check(&typed) {
            return self.ask_for_password(Some(why));
        }
        Reply::Ask(Prompt {
            is_secret: true,
            ..Prompt::new(
                "The same again:",
                Request::Account(AccountCommand::NewPassword(typed)),
            )
        })
    }

    fn start_hashing(&mut self, first: &str, again: &str) -> Reply {
        let password = passwords::normalised(first);
        if password != passwords::normalised(again) {
            return self.ask_for_password(Some(Refusal::PasswordsDiffer));
        }
        self.hashing = Some(
            self.archive
                .solvers
                .start(Queue::Hashing, move || Some(passwords::hash(&password))),
        );
        Reply::Done
    }

    /// Stores a new password once its hash is ready.
    pub(super) fn finish_hashing(&mut self, now: Moment) {
        let Some(hash) = self.hashing.as_ref().and_then(|job| job.result().cloned()) else {
            return;
        };
        self.hashing = None;
        let hash = hash.ok_or(Refusal::CannotSave("it is out of memory".to_string()));
        let outcome = hash.and_then(|hash| self.set_password(&hash, now));
        self.note_news(Ok(outcome.map_or_else(Reply::refused, Reply::Say)));
    }

    /// Returns what to say.
    fn set_password(&mut self, hash: &str, now: Moment) -> Result<String, Refusal> {
        let was_guest = self.visitor.player.is_none();
        let player =
            self.registry
                .set_password(&self.visitor, hash, &self.guest_seats, now.timestamp)?;
        self.log_account(&player, "set a password");
        self.become_player(player.clone());
        if !was_guest {
            return Ok("Your password is set.".to_string());
        }
        self.take_over_guest_seats(&player, now);
        Ok(format!(
            "The name {} is yours. Next time, ssh asks for your password.",
            player.name
        ))
    }

    /// A seat that cannot be changed now stays a guest's, with its ticket.
    fn take_over_guest_seats(&mut self, player: &Player, now: Moment) {
        let registry = Arc::clone(&self.registry);
        for guest in &self.guest_seats {
            let found = registry.index().seat(|seat, _| seat.owner == *guest);
            let Some((room, _)) = found else { continue };
            let changed = registry.change(&room, None, now, |room| {
                room.give_to_player(guest, player, self.visitor.id)
            });
            if let (Ok(()), Stage::AtTable(table)) = (changed, &mut self.stage)
                && table.seat == Seating::Seated(guest.clone())
            {
                table.seat = Seating::Seated(Owner::Player(player.id));
            }
        }
        // A game may have ended meanwhile.
        let _ = registry.give_games(player, &self.guest_seats);
    }

    fn ask_for_key(&self) -> Result<Reply, Refusal> {
        if self.visitor.is_guest() {
            return Err(Refusal::NotAPlayer);
        }
        Ok(Reply::Ask(Prompt::new(
            "Paste the line from the other device's .pub file:",
            Request::Account(AccountCommand::AddKeys(None)),
        )))
    }

    fn add_keys(&mut self, text: &str, now: Moment) -> Result<Reply, Refusal> {
        let keys = keys::parse(text).map_err(|(line, why)| Refusal::KeyLine(line, why))?;
        if keys.is_empty() {
            return Err(Refusal::NoKeyGiven);
        }
        let player = self.claim_name(now)?.ok_or(Refusal::NotAPlayer)?;
        self.registry.add_keys(&player, &keys)?;
        self.log_account(&player, &format!("added {}", keys.join(", ")));
        let those = if keys.len() == 1 {
            "That key opens"
        } else {
            "Those keys open"
        };
        Ok(Reply::Say(format!("{those} the name {} now.", player.name)))
    }

    fn log_account(&self, player: &Player, deed: &str) {
        let words = format!(
            "{} from {} {deed}.",
            log::quoted(&player.name),
            self.visitor.address
        );
        self.registry.log.write_about("changes to names", &words);
    }
}
