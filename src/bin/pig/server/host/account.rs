//! What a visitor can do about their name: keep it with a password, change that, or add a key.

use std::sync::Arc;

use super::ServerHost;
use crate::jobs::Queue;
use crate::play::Moment;
use crate::server::database::players::Player;
use crate::server::room::{Owner, Refusal};
use crate::server::{keys, log, passwords};
use crate::view::{Offer, Prompt, Reply, Request};

pub const KEEP_NAME_HINT: &str = "To keep your name and your games, type: keep";

impl ServerHost {
    /// They are in the menu, unless the caller gives them another place.
    pub(super) fn account_offers(&self) -> Vec<Offer> {
        let Some(player) = &self.visitor.player else {
            let keep = Offer::new("keep", "Keep your name...", Request::command("password"))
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
            Offer::command("password", format!("{verb} password..."))
                .help("It opens your name from any device.")
                .in_menu(),
            Offer::command("add-key", "Add a key...")
                .takes("[KEY]")
                .help("Lets another device's SSH key open your name.")
                .in_menu(),
        ]
    }

    /// Returns nothing for any other command.
    pub(super) fn account_command(
        &mut self,
        command: &str,
        argument: &str,
        now: Moment,
    ) -> Option<Reply> {
        let outcome = match (command, argument.trim()) {
            ("password", _) => self.confirm_name(now).map(|()| self.ask_for_password(None)),
            ("new password" | "password again", "") => Ok(Reply::Done),
            ("new password", typed) => Ok(self.take_new_password(typed)),
            ("password again", typed) => Ok(self.take_password_again(typed)),
            ("add-key", "") => self.confirm_name(now).and_then(|()| self.ask_for_key()),
            ("add-key" | "new key", text) => self.add_keys(text, now),
            _ => return None,
        };
        Some(outcome.unwrap_or_else(Reply::refused))
    }

    fn ask_for_password(&self, error: Option<Refusal>) -> Reply {
        let preface = match self.visitor.player {
            Some(_) => String::new(),
            None => format!("With a password, the name {} is yours.", self.visitor.name),
        };
        Reply::Ask(Prompt {
            error: error.map(|why| why.to_string()),
            preface,
            question: "New password:",
            command: "new password",
            is_secret: true,
            ..Prompt::default()
        })
    }

    fn take_new_password(&mut self, typed: &str) -> Reply {
        if let Err(why) = passwords::check(typed) {
            return self.ask_for_password(Some(why));
        }
        self.new_password = Some(passwords::normalised(typed));
        Reply::Ask(Prompt {
            question: "The same again:",
            command: "password again",
            is_secret: true,
            ..Prompt::default()
        })
    }

    fn take_password_again(&mut self, typed: &str) -> Reply {
        let password = passwords::normalised(typed);
        if self.new_password.take().as_ref() != Some(&password) {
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
            if changed.is_ok() && self.seat.as_ref() == Some(guest) {
                self.seat = Some(Owner::Player(player.id));
            }
        }
        // A game may have ended meanwhile.
        let _ = registry.give_games(player, &self.guest_seats);
    }

    fn ask_for_key(&self) -> Result<Reply, Refusal> {
        if self.visitor.player.is_none() && self.visitor.key.is_none() {
            return Err(Refusal::NotAPlayer);
        }
        Ok(Reply::Ask(Prompt {
            question: "Paste the line from the other device's .pub file:",
            command: "new key",
            ..Prompt::default()
        }))
    }

    fn add_keys(&mut self, text: &str, now: Moment) -> Result<Reply, Refusal> {
        if text.is_empty() {
            return Ok(Reply::Done);
        }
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
