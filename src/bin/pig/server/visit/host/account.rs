//! What a visitor can do about their name: set a password, add a key, or rename it.

use super::ServerHost;
use crate::jobs::Queue;
use crate::play::Moment;
use crate::server::log;
use crate::server::people::access::AccessLevel;
use crate::server::people::names;
use crate::server::people::{Player, keys, passwords};
use crate::server::refusal::Refusal;
use crate::server::room::Leaving;
use crate::view::{AccountCommand, LobbyCommand, Offer, Prompt, Reply, Request};

const PASSWORD_IS_SHOWN: &str =
    "pig: A password that is typed here is shown. To hide it, connect with: ssh -t\n";

impl ServerHost {
    /// They are in the menu, unless the caller gives them another place.
    pub(super) fn account_offers(&self) -> Vec<Offer> {
        let Some(player) = &self.visitor.player else {
            let request = Request::Account(AccountCommand::AskForPassword);
            let password = Offer::new("password", "Choose a password...", request)
                .help("With one, your name, seats and games are yours alone.");
            return vec![password.in_menu(), self.rename_offer()];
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
            self.rename_offer(),
        ]
    }

    fn rename_offer(&self) -> Offer {
        let rename = |request| {
            Offer::new("rename", "Rename...", request)
                .takes("[NAME]")
                .in_menu()
        };
        if self.visitor.player.is_some() {
            let request = Request::Account(AccountCommand::Rename(None));
            return rename(request).help("Change your name. Your games go with it.");
        }
        let offer =
            rename(Request::Lobby(LobbyCommand::GiveName(None))).help("Go by another name.");
        offer.unless(
            self.stage.at_table().is_some(),
            "Go back to the lobby first.",
        )
    }

    pub(super) fn account_command(
        &mut self,
        command: AccountCommand,
        now: Moment,
    ) -> Result<Reply, Refusal> {
        self.confirm_name(now)?;
        match command {
            AccountCommand::AskForPassword => {
                self.warning = self.visitor.is_script.then_some(PASSWORD_IS_SHOWN);
                Ok(self.ask_for_password(None))
            }
            AccountCommand::NewPassword(typed) => Ok(self.ask_for_password_again(typed)),
            AccountCommand::SetPassword { first, again } => Ok(self.start_hashing(&first, &again)),
            AccountCommand::Rename(None) => Ok(Reply::Ask(Prompt::new(
                "Your new name:",
                Request::Account(command),
            ))),
            AccountCommand::Rename(Some(name)) => self.rename(&name, now),
            AccountCommand::AddKeys(None) => self.ask_for_key(),
            AccountCommand::AddKeys(Some(text)) => self.add_keys(&text, now),
        }
    }

    fn rename(&mut self, typed: &str, now: Moment) -> Result<Reply, Refusal> {
        let new = names::check(typed)?;
        let old = self.claim_name(now)?.ok_or(Refusal::RenameAsGuest)?;
        let player = self
            .registry
            .rename(&self.visitor, &old, &new, now.timestamp)?;
        self.log_account(&old, &format!("is now {}", log::quoted(&new)));
        // A seat at a finished game has the old name.
        self.leave(Leaving::OnPurpose, now);
        self.become_player(player);
        (self.news, self.last_words) = (None, None);
        let command = self.view_options.address.command(Some(&new));
        Ok(Reply::Say(format!(
            "You are {new} now. To come back: {command}"
        )))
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
        let player = self
            .registry
            .set_password(&self.visitor, hash, now.timestamp)?;
        self.log_account(&player, "set a password");
        self.registry
            .end_visits_by_password(player.id, &self.visitor);
        self.become_player(player.clone());
        if !was_guest {
            return Ok("Your password is set.".to_string());
        }
        self.registry.give_seats(&self.visitor, player.id, now);
        Ok(format!(
            "The name {} is yours. Next time, ssh asks for your password.",
            player.name
        ))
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
        (self.news, self.last_words) = (None, None);
        let (those, verb) = if keys.len() == 1 {
            ("That key", "opens")
        } else {
            ("Those keys", "open")
        };
        let access = &self.registry.options.access;
        Ok(Reply::Say(
            if keys
                .iter()
                .any(|key| access.level(key) == AccessLevel::Refused)
            {
                format!(
                    "{those} will open the name {}, but first the host must add it too: this server lets in only the keys on their list.",
                    player.name
                )
            } else {
                format!("{those} {verb} the name {} now.", player.name)
            },
        ))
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
