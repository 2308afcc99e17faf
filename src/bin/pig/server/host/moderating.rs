//! A moderator's commands: closing a table, and bans.

use super::ServerHost;
use super::moving::as_code;
use crate::play::Moment;
use crate::server::registry::Target;
use crate::server::room::Refusal;
use crate::stats::{self, Mark};
use crate::text;
use crate::view::{Menu, Offer, Prompt, Reply, Request, Warning};

impl ServerHost {
    pub(super) fn moderator_offers(&self) -> Vec<Offer> {
        let [ban, unban] = ["ban", "unban"].map(|word| Offer::command(word, "").takes("NAME"));
        // Anybody else who types one is told whose it is.
        if !self.visitor.is_moderator() {
            return vec![ban, unban];
        }
        let shown = |offer: Offer, label: &str| Offer {
            label: label.to_string(),
            ..offer.in_menu()
        };
        vec![
            shown(ban, "Ban somebody...").help("Ends their visit, and keeps them out."),
            shown(unban, "Lift a ban...").help("Lets somebody come back."),
        ]
    }

    /// Returns nothing for any other command.
    pub(super) fn moderator_command(
        &mut self,
        command: &'static str,
        argument: &str,
        is_confirmed: bool,
        now: Moment,
    ) -> Option<Reply> {
        let outcome = match (command, argument.trim()) {
            ("close", code) => return Some(self.close_table(&as_code(code), is_confirmed, now)),
            ("ban" | "unban" | "ban at", _) if !self.visitor.is_moderator() => {
                Err(Refusal::NotAModerator)
            }
            ("ban" | "ban at", "") if !is_confirmed => Ok(ask("The name to ban:", "name to ban")),
            ("unban", "") if !is_confirmed => Ok(ask("The name to let back in:", "name to unban")),
            ("name to ban" | "name to unban", "") => Ok(Reply::Done),
            ("ban at", code) => Ok(self.people_to_ban(code)),
            ("ban" | "name to ban", name) if !is_confirmed => self.ask_before_ban(name),
            ("ban", name) => self.registry.ban(name, &self.visitor, now).map(Reply::Say),
            ("unban" | "name to unban", name) => {
                self.registry.unban(name, &self.visitor).map(Reply::Say)
            }
            _ => return None,
        };
        Some(outcome.unwrap_or_else(Reply::refused))
    }

    fn people_to_ban(&self, code: &str) -> Reply {
        let mut offers = Vec::new();
        for (_, seat) in self
            .registry
            .index()
            .all_seats(|_, table| table.code == code)
        {
            let name = stats::marked(&seat.name, seat.is_guest().then_some(Mark::Guest));
            let target = if seat.is_guest() {
                format!("{} (guest at {code})", seat.name)
            } else {
                seat.name
            };
            offers.push(
                Offer::new("", name, Request::Command("ban", target))
                    .help("You will be asked first."),
            );
        }
        if offers.is_empty() {
            return Refusal::JustClosed.reply();
        }
        Reply::Menu(Menu::new("Ban whom?", offers))
    }

    fn ask_before_ban(&self, typed: &str) -> Result<Reply, Refusal> {
        let (name, effect) = match self.registry.whom_to_ban(typed, &self.visitor)? {
            Target::Player(player) => (player.name, "Their name and keys are refused."),
            Target::Guest { name, .. } => (
                text::escape(name),
                "Their address is then closed,\nfor a day, to new guests.",
            ),
        };
        Ok(Reply::Confirm(Warning {
            title: "Ban this visitor?",
            words: format!("{}\n{effect}", text::clip(&name, 32)),
            answers: ["ban them", "let them be"],
            request: Request::Command("ban", typed.to_string()),
            otherwise: None,
        }))
    }

    fn close_table(&mut self, code: &str, is_confirmed: bool, now: Moment) -> Reply {
        let listed = self
            .seen
            .lobby
            .as_ref()
            .and_then(|lobby| lobby.tables().find(|(table, _)| table.code == code));
        let players = listed.map_or(code.to_string(), |(table, _)| table.players.join(", "));
        if self.visitor.is_moderator() && !is_confirmed && !code.is_empty() {
            return Reply::Confirm(Warning {
                title: "Close this table?",
                words: format!(
                    "{}\nIts game is not kept.",
                    text::clip(&text::escape(&players), 32)
                ),
                answers: ["close it", "leave it"],
                request: Request::Command("close", code.to_string()),
                otherwise: None,
            });
        }
        self.seen.lobby_copied = None;
        let Err(refusal) = self.registry.close_table(code, &self.visitor) else {
            return Reply::Done;
        };
        if refusal == Refusal::NoSuchCode {
            self.note_wrong_guess(now.instant);
        }
        refusal.reply()
    }
}

fn ask(question: &'static str, command: &'static str) -> Reply {
    Reply::Ask(Prompt {
        question,
        command,
        ..Prompt::default()
    })
}
