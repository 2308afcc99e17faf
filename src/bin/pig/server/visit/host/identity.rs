//! Who a visitor is: a player, a guest, or somebody who has yet to give a name that will do.

use std::sync::Arc;

use super::ServerHost;
use crate::play::Moment;
use crate::server::database::reports::{GamesInDatabase, Reader};
use crate::server::database::{Survives, players};
use crate::server::people::visitor::Visitor;
use crate::server::people::{Player, names};
use crate::server::refusal::Refusal;
use crate::server::registry::Registry;
use crate::server::room::Owner;
use crate::view::{LobbyCommand, Prompt, Reply, Request};

const GUESTS_HAVE_NO_HISTORY: &str =
    "A guest has no past games. To have them, choose a password with: password";

impl ServerHost {
    /// Goes by this name from now on, as its owner if the visitor can open it. `no_name` has any refusal.
    pub(super) fn take_name(&mut self, typed: &str, now: Moment) -> Result<(), Refusal> {
        self.visitor.name = typed.to_string();
        let outcome = self.check_name(typed, now);
        self.no_name = outcome.clone().err();
        self.registry.note_visitor(&self.visitor);
        self.shown.lobby_copied = None;
        outcome
    }

    fn check_name(&mut self, typed: &str, now: Moment) -> Result<(), Refusal> {
        let key = self.visitor.key.as_deref();
        let found = self
            .registry
            .read(|sql| players::look_up(sql, typed, key))?;
        let is_proved = |owner: &Player| {
            self.visitor
                .by_password
                .as_ref()
                .is_some_and(|given| (given.id, &given.password) == (owner.id, &owner.password))
        };
        let Some(player) = found.owner.clone().filter(is_proved).or(found.opened) else {
            let name = names::check(typed)?;
            if found.owner.is_some() {
                return Err(Refusal::NameTaken(name));
            }
            self.visitor.name = name;
            return Ok(());
        };

        match found.owner {
            Some(owner) if owner.id == player.id => {}
            Some(owner) => self.tell(format!(
                "You are {} here, with all your games. {} is another player's name.",
                player.name, owner.name
            )),
            None => self.tell(format!("You are {} here.", player.name)),
        }
        // A full disk keeps nobody out.
        let _ = self.registry.write(Survives::Kill, |sql| {
            players::note_visit(sql, player.id, self.visitor.key.as_deref(), now.timestamp)
        });
        self.become_player(player);
        Ok(())
    }

    pub(super) fn become_player(&mut self, player: Player) {
        self.visitor.name = player.name.clone();
        self.visitor.player = Some(player);
        self.archive.games = games_of(&self.registry, &self.visitor);
        self.archive.forget();
        self.registry.note_visitor(&self.visitor);
        self.shown.refresh();
    }

    /// Since they came, a guest's name may have been taken, and a player's changed from another connection.
    pub fn confirm_name(&mut self, now: Moment) -> Result<(), Refusal> {
        if let Some(ban) = &self.ban {
            return Err(ban.clone());
        }
        let Some(id) = self.visitor.player_id() else {
            return self.take_name(&self.visitor.name.clone(), now);
        };
        if let Some(player) = self.registry.read(|sql| players::get(sql, id))?
            && let Some(own) = self
                .visitor
                .player
                .clone()
                .filter(|own| own.name != player.name)
        {
            self.become_player(Player {
                name: player.name,
                ..own
            });
        }
        Ok(())
    }

    /// Gives a free name to the visitor's key, if they have one. Returns the player that they are.
    pub(super) fn claim_name(&mut self, now: Moment) -> Result<Option<Player>, Refusal> {
        if let (None, Some(key)) = (&self.visitor.player, &self.visitor.key) {
            let player = self
                .registry
                .claim_by_key(&self.visitor, key, now.timestamp)?;
            let words = format!(
                "The name {} is yours now. To change it, use rename, in the menu.",
                player.name
            );
            self.become_player(player);
            // A script compares its output, so it is told on leaving.
            if self.visitor.is_script {
                self.last_words = Some(words.replace("in the menu", "as a command"));
            } else {
                self.tell(words);
            }
        }
        Ok(self.visitor.player.clone())
    }

    /// Practice is kept under a name, so a key takes one for it as for a seat.
    pub fn claim_name_to_practise(&mut self, now: Moment) -> Result<(), Refusal> {
        self.confirm_name(now)?;
        self.claim_name(now).map(drop)
    }

    /// Whose a new seat is to be. Past a limit on names it is a guest's.
    pub(super) fn owner_for_new_seat(&mut self, now: Moment) -> Result<Owner, Refusal> {
        match self.claim_name(now) {
            Ok(Some(player)) => return Ok(Owner::Player(player.id)),
            Ok(None) => {}
            Err(
                limit @ (Refusal::TooManyNamesForKey
                | Refusal::TooManyNames
                | Refusal::TooManyNewNames),
            ) => {
                self.registry.check_guest_ban(&self.visitor, now)?;
                self.tell(format!("You play as a guest. {limit}"));
            }
            Err(refusal) => return Err(refusal),
        }
        Ok(Owner::Guest)
    }
}

pub(super) fn games_of(registry: &Registry, visitor: &Visitor) -> Arc<GamesInDatabase> {
    let reader = visitor.player_id().map_or(Reader::Guest, Reader::Player);
    // Somebody with a key becomes a player at their first seat.
    let for_guest = visitor.is_guest().then_some(GUESTS_HAVE_NO_HISTORY);
    Arc::new(GamesInDatabase {
        database: Arc::clone(&registry.database),
        reader,
        name: visitor.name.clone(),
        warning: registry.why_not_keeping().or(for_guest),
        zone: visitor.zone.clone(),
    })
}

pub(super) fn ask_for_name(why: Option<&Refusal>) -> Reply {
    let question = match why {
        // That sentence speaks of a password, which must not be typed here.
        Some(Refusal::NameTaken(_)) => "Or type another name, for all to see:",
        _ => "What is your name?",
    };
    Reply::Ask(Prompt {
        preface: why.map(Refusal::to_string),
        ..Prompt::new(question, Request::Lobby(LobbyCommand::GiveName(None)))
    })
}
