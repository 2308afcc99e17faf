//! Logging in: which keys and passwords a client has to show, and what it has proved.
//!
//! Anybody gets in who is not kept out by `--keys` or `--password-file`. Somebody who cannot open
//! their name is told so inside, where they can give another.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use russh::server::Auth;
use russh::{MethodKind, MethodSet};
use tokio::sync::Notify;
use tokio::task::block_in_place;

use super::Server;
use crate::jobs::{Client, Queue, lock};
use crate::play::names;
use crate::server::database::players;
use crate::server::database::players::Lookup;
use crate::server::log;
use crate::server::people::access::Access;
use crate::server::people::access::AccessLevel;
use crate::server::people::visitor::Credentials;
use crate::server::people::{Player, address, passwords};
use crate::server::registry::guesses::Guesser;

/// A client's `none` is refused, or it would never show its keys. Keyboard-interactive comes after
/// them, and has no question unless a password is wanted.
const METHODS: [MethodKind; 3] = [
    MethodKind::PublicKey,
    MethodKind::KeyboardInteractive,
    MethodKind::Password,
];

/// Under `--keys`, only a key will do until one has been proved.
pub fn first_methods(access: &Access) -> &'static [MethodKind] {
    if access.needs_key() {
        &METHODS[..1]
    } else {
        &METHODS
    }
}

/// One client that is logging in.
pub struct LoggingIn {
    server: Arc<Server>,
    address: IpAddr,
    pub credentials: Credentials,
    /// A client that has not asked has only one thing to try. paramiko, for one, gets no second try from russh.
    has_asked_for_methods: bool,
    has_given_wrong_password: bool,
    has_given_server_password: bool,
    /// The client goes on to its other keys after a partial success, and has not had one yet.
    may_have_moderators_key: bool,
    /// Dropbear prints a question straight after its instruction, where other clients start a line.
    needs_line_end: bool,
}

/// What stands between a client and its name.
struct Demands {
    /// The name is a player's, and the client has nothing that opens it.
    is_taken: bool,
    /// That player, if they have a password.
    opens_by_password: Option<Player>,
    /// The server has a password, and the client is no player or moderator.
    needs_server_password: bool,
}

impl Demands {
    fn has_question(&self) -> bool {
        self.opens_by_password.is_some() || self.needs_server_password
    }
}

impl LoggingIn {
    /// `software` is the client's first line, if that has come.
    pub fn new(server: Arc<Server>, address: IpAddr, software: &str) -> LoggingIn {
        let is_known = ["OpenSSH", "dropbear", "PuTTY"]
            .iter()
            .any(|name| software.contains(name));
        LoggingIn {
            may_have_moderators_key: is_known && server.registry.options.access.has_moderators(),
            needs_line_end: software.contains("dropbear"),
            has_given_server_password: false,
            server,
            address,
            credentials: Credentials::default(),
            has_asked_for_methods: false,
            has_given_wrong_password: false,
        }
    }

    /// The answer to the method `none`.
    pub fn list_methods(&mut self) -> Auth {
        self.has_asked_for_methods = true;
        self.reject()
    }

    /// Whether a key is worth its signature, which may cost its holder a passphrase.
    pub fn offer_key(&self, user: &str, key: &str) -> Auth {
        let is_wanted = match self.level(user, key) {
            AccessLevel::Refused => false,
            AccessLevel::Moderator => true,
            AccessLevel::Visitor => match &self.credentials.key {
                None => true,
                Some(proved) => {
                    self.is_enough(user, key) && (proved == key || !self.is_enough(user, proved))
                }
            },
        };
        if is_wanted {
            Auth::Accept
        } else {
            self.reject()
        }
    }

    /// After a refusal OpenSSH would not offer the same key again, and a script has nothing else to try.
    fn ask_for_other_keys(&self) -> Auth {
        Auth::Reject {
            proceed_with_methods: Some(MethodSet::from(&METHODS[..])),
            partial_success: true,
        }
    }

    /// A key that does not open the name is remembered and refused, so that the client tries its others.
    pub fn prove_key(&mut self, user: &str, key: &str) -> Auth {
        match self.level(user, key) {
            AccessLevel::Refused => return self.reject(),
            AccessLevel::Moderator => self.credentials.moderator_key = Some(key.to_string()),
            AccessLevel::Visitor => {}
        }
        // A moderator's key that comes second does not take the place of one that has opened a name.
        if self
            .credentials
            .key
            .as_deref()
            .is_some_and(|proved| self.opens(user, proved))
            && !self.may_have_moderators_key
        {
            return self.accept(user);
        }
        if self.is_enough(user, key) {
            self.credentials.key = Some(key.to_string());
            if std::mem::take(&mut self.may_have_moderators_key)
                && self.credentials.moderator_key.is_none()
            {
                return self.ask_for_other_keys();
            }
            return self.accept(user);
        }
        self.credentials.key.get_or_insert(key.to_string());
        self.reject()
    }

    /// The start of keyboard-interactive.
    pub fn ask(&mut self, user: &str) -> Auth {
        let Some(demands) = self.demands_after_keys(user) else {
            return self.reject();
        };
        let advice = match (&demands.opens_by_password, demands.needs_server_password) {
            (None, false) => return self.accept(user),
            _ if self.has_given_wrong_password => "That password is wrong.",
            _ if self.has_given_server_password => {
                "That was the server's. If this name is yours, give your own password. To play under another, just press Enter."
            }
            (Some(_), false) => {
                "That name has a password. To play under another, just press Enter."
            }
            (Some(_), true) => "Give your own password, or if you are new here the server's.",
            (None, true) => "Give the server's password.",
        };
        let line_end = if self.needs_line_end { "\n" } else { "" };
        Auth::Partial {
            name: "".into(),
            instructions: format!("{advice}{line_end}").into(),
            prompts: vec![("Password: ".into(), false)].into(),
        }
    }

    /// The answer to that question. Whoever owns the name is asked for their own password here,
    /// since inside they would be asked for a name, and might type it there for all to see.
    pub async fn answer(&mut self, user: &str, typed: &str) -> Auth {
        let had_given_server_password = self.has_given_server_password;
        match self.take_password(user, typed).await {
            Auth::Accept if self.has_given_server_password && !had_given_server_password => {
                self.ask(user)
            }
            outcome => outcome,
        }
    }

    /// The same for a password that comes without a question.
    pub async fn take_password(&mut self, user: &str, typed: &str) -> Auth {
        let Some(demands) = self.demands_after_keys(user) else {
            return self.reject();
        };
        if !demands.has_question() || (typed.trim().is_empty() && !demands.needs_server_password) {
            return self.accept(user);
        }
        let mut guessers = vec![Guesser::Address(address::network(self.address))];
        guessers.extend(
            demands
                .opens_by_password
                .as_ref()
                .map(|player| Guesser::Name(player.id)),
        );
        // One queue follows the other, so that no single address can fill that of a name.
        for &guesser in &guessers {
            let turn = lock(&self.server.password_guesses).take_turn(guesser, Instant::now());
            let Some(turn) = turn else {
                return self.reject();
            };
            tokio::time::sleep_until(turn.into()).await;
        }

        if let Some(player) = demands.opens_by_password
            && self.is_password_of(&player, typed).await
        {
            self.credentials.by_password = Some(player);
            return self.accept(user);
        }
        if self.access().is_server_password(typed) {
            (
                self.has_given_server_password,
                self.has_given_wrong_password,
            ) = (true, false);
            return self.accept(user);
        }
        self.note_wrong_password(user, &guessers);
        self.reject()
    }

    async fn is_password_of(&self, player: &Player, typed: &str) -> bool {
        let done = Arc::new(Notify::new());
        let waker = Arc::clone(&done);
        let client = Client {
            address: address::network(self.address),
            wake: Arc::new(move || waker.notify_one()),
        };
        let (typed, hash) = (
            typed.to_string(),
            player.password.clone().unwrap_or_default(),
        );
        let pool = &self.server.registry.options.pool;
        let job = pool.start(Queue::Hashing, &client, move || {
            Some(passwords::matches(&typed, &hash))
        });
        done.notified().await;
        job.result() == Some(&true)
    }

    fn note_wrong_password(&mut self, user: &str, guessers: &[Guesser]) {
        self.has_given_wrong_password = true;
        for &guesser in guessers {
            lock(&self.server.password_guesses).note_wrong(guesser, Instant::now());
        }
        let words = format!("{} gave a wrong password.", self.who(user));
        self.server
            .registry
            .log
            .write_about("wrong passwords", &words);
    }

    fn opens(&self, user: &str, key: &str) -> bool {
        self.look_up(user, Some(key))
            .is_some_and(|found| found.opened.is_some())
    }

    fn look_up(&self, user: &str, key: Option<&str>) -> Option<Lookup> {
        let registry = &self.server.registry;
        block_in_place(|| registry.read(|sql| players::look_up(sql, &shortened(user), key))).ok()
    }

    fn access(&self) -> &Access {
        &self.server.registry.options.access
    }

    fn is_enough(&self, user: &str, key: &str) -> bool {
        let demands = self.demands(user, Some(key));
        demands.is_some_and(|demands| {
            let may_have_better = demands.is_taken && self.has_asked_for_methods;
            !may_have_better && !demands.has_question()
        })
    }

    /// There are none to meet for a client that `--keys` keeps out.
    fn demands_after_keys(&self, user: &str) -> Option<Demands> {
        if self.is_kept_out() {
            return None;
        }
        self.demands(user, self.credentials.key.as_deref())
    }

    /// There are none to meet if the database cannot be read.
    fn demands(&self, user: &str, key: Option<&str>) -> Option<Demands> {
        let found = self.look_up(user, key)?;
        let is_known = found.opened.is_some()
            || self.credentials.moderator_key.is_some()
            || self.has_given_server_password;
        // A key that comes in by an old name is not asked for the password of its new owner.
        let owner = found.owner.filter(|_| found.opened.is_none());
        Some(Demands {
            is_taken: owner.is_some(),
            opens_by_password: owner.filter(|owner| owner.password.is_some()),
            needs_server_password: self.access().has_password() && !is_known,
        })
    }

    fn is_kept_out(&self) -> bool {
        self.access().needs_key() && self.credentials.key.is_none()
    }

    /// Looks a key up, and logs it if it is refused.
    fn level(&self, user: &str, key: &str) -> AccessLevel {
        let (access, log) = (self.access(), &self.server.registry.log);
        block_in_place(|| access.read_again(log));
        let level = access.level(key);
        if level == AccessLevel::Refused {
            let words = format!("{} offered a key that is not listed: {key}", self.who(user));
            log.write_about("refused keys", &words);
        }
        level
    }

    fn who(&self, user: &str) -> String {
        log::client(&shortened(user), self.address)
    }

    fn accept(&mut self, user: &str) -> Auth {
        self.credentials.user = shortened(user);
        Auth::Accept
    }

    /// Unless it is told which methods are left, russh drops the one that has just failed.
    fn reject(&self) -> Auth {
        let methods = if self.is_kept_out() {
            &METHODS[..1]
        } else {
            &METHODS[..]
        };
        Auth::Reject {
            proceed_with_methods: Some(MethodSet::from(methods)),
            partial_success: false,
        }
    }
}

/// What is kept is still too long for a name, if the whole was.
fn shortened(user: &str) -> String {
    user.chars().take(names::MAX_BYTES + 1).collect()
}
