//! A moderator's commands: closing a table, and bans.

use super::ServerHost;
use super::navigation::as_code;
use crate::play::Moment;
use crate::server::refusal::Refusal;
use crate::stats::{self, Mark};
use crate::text;
use crate::view::{Confirmation, Menu, ModeratorCommand, Offer, Person, Prompt, Reply, Request};

impl ServerHost {
    pub(super) fn moderator_offers(&self) -> Vec<Offer> {
        let ban = Request::Moderator(ModeratorCommand::AskToBan(None));
        let unban = Request::Moderator(ModeratorCommand::Unban(None));
        let offers = [
            Offer::new("ban", "Ban somebody...", ban).help("Ends their visit, and keeps them out."),
            Offer::new("unban", "Lift a ban...", unban).help("Lets somebody come back."),
        ];
        let show = if self.visitor.is_moderator() {
            Offer::in_menu
        } else {
            Offer::unlisted
        };
        offers.map(|offer| show(offer.takes("NAME"))).to_vec()
    }

    pub(super) fn moderator_command(
        &mut self,
        command: ModeratorCommand,
        now: Moment,
    ) -> Result<Reply, Refusal> {
        if !self.visitor.is_moderator() {
            return Err(Refusal::NotAModerator);
        }
        let ask = |question, command| {
            Ok(Reply::Ask(Prompt::new(
                question,
                Request::Moderator(command),
            )))
        };
        match command {
            ModeratorCommand::AskToClose(code) => self.ask_to_close(as_code(&code)),
            ModeratorCommand::Close(code) => self.close_table(&as_code(&code), now),
            ModeratorCommand::PickWhomToBan(code) if !code.is_empty() => self.people_to_ban(&code),
            ModeratorCommand::PickWhomToBan(_) | ModeratorCommand::AskToBan(None) => {
                ask("The name to ban:", ModeratorCommand::AskToBan(None))
            }
            ModeratorCommand::AskToBan(Some(person)) => self.ask_to_ban(person),
            ModeratorCommand::Ban(person) => self
                .registry
                .ban(&person, &self.visitor, now)
                .map(Reply::Say),
            ModeratorCommand::Unban(None) => ask("The name to let back in:", command),
            ModeratorCommand::Unban(Some(person)) => {
                self.registry.unban(&person, &self.visitor).map(Reply::Say)
            }
        }
    }

    fn people_to_ban(&self, code: &str) -> Result<Reply, Refusal> {
        let mut offers = Vec::new();
        let seats = self
            .registry
            .index()
            .all_seats(|_, table| table.code == code);
        for (_, seat) in seats {
            let name = stats::marked(&seat.name, seat.is_guest().then_some(Mark::Guest));
            let person = if seat.is_guest() {
                Person::Guest(seat.name, Some(code.to_string()))
            } else {
                Person::Named(seat.name)
            };
            let request = Request::Moderator(ModeratorCommand::AskToBan(Some(person)));
            offers.push(Offer::on_screen(name, request).help("You will be asked first."));
        }
        if offers.is_empty() {
            return Err(Refusal::JustClosed);
        }
        Ok(Reply::Menu(Menu::new("Ban whom?", offers)))
    }

    fn ask_to_ban(&self, person: Person) -> Result<Reply, Refusal> {
        let (name, effect) = match self.registry.player_meant(&person)? {
            Some(player) => (player.name, "Their name and keys are refused."),
            None => (
                text::escape(person.name()),
                "Their address is then closed,\nfor a day, to new guests.",
            ),
        };
        Ok(Reply::Confirm(Confirmation {
            title: "Ban this visitor?",
            words: format!("{}\n{effect}", text::clip(&name, 32)),
            answers: ["ban them", "let them be"],
            request: Request::Moderator(ModeratorCommand::Ban(person)),
            otherwise: None,
        }))
    }

    fn ask_to_close(&self, code: String) -> Result<Reply, Refusal> {
        if code.is_empty() {
            return Err(Refusal::NoSuchCode);
        }
        let listed = self
            .shown
            .lobby
            .as_ref()
            .and_then(|lobby| lobby.tables().find(|(table, _)| table.code == code));
        let players = listed.map_or(code.clone(), |(table, _)| table.players.join(", "));
        Ok(Reply::Confirm(Confirmation {
            title: "Close this table?",
            words: format!(
                "{}\nIts game is not kept.",
                text::clip(&text::escape(&players), 32)
            ),
            answers: ["close it", "leave it"],
            request: Request::Moderator(ModeratorCommand::Close(code)),
            otherwise: None,
        }))
    }

    fn close_table(&mut self, code: &str, now: Moment) -> Result<Reply, Refusal> {
        self.shown.lobby_copied = None;
        let outcome = self.registry.close_table(code, &self.visitor);
        if outcome == Err(Refusal::NoSuchCode) {
            self.note_wrong_guess(now.instant);
        }
        outcome.map(|()| Reply::Done)
    }
}
