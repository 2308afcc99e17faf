//! The commands behind the offers of the lobby and of a table.

use pig_dice::Bot;

use super::moving::Destination;
use super::{ServerHost, identity};
use crate::play::{self, Moment, STAND_IN, Seat, Settings};
use crate::server::lobby;
use crate::server::options::{self, NewOptions};
use crate::server::room::{
    Leaving, Preparation, Refusal, Room, RoomView, TableOptions, TableRequest,
};
use crate::text;
use crate::view::{Fatal, Form, Prompt, Reply, Request, Warning, wording};

/// What any command comes to.
type Outcome = Result<Reply, Fatal>;

impl ServerHost {
    pub(super) fn run_command(
        &mut self,
        command: &'static str,
        argument: &str,
        is_confirmed: bool,
        now: Moment,
    ) -> Outcome {
        let reply = self.account_command(command, argument, now);
        if let Some(reply) =
            reply.or_else(|| self.moderator_command(command, argument, is_confirmed, now))
        {
            return Ok(reply);
        }
        match self.seen.room.as_ref().map(|(_, room)| room.clone()) {
            _ if command == "lobby" => self.go(Destination::Lobby, now),
            Some(room) => self.table_command(command, argument, is_confirmed, &room, now),
            None => self.lobby_command(command, argument, now),
        }
    }

    fn lobby_command(&mut self, command: &'static str, argument: &str, now: Moment) -> Outcome {
        match (command, argument) {
            ("sit", _) => self.go(Destination::AnySeat, now),
            ("new", options) => {
                match options::parse_new(options).and_then(|new| self.new_table(&new)) {
                    Ok(destination) => self.go(destination, now),
                    Err(why) => Ok(Reply::Refused(why)),
                }
            }
            ("play against", "") => Ok(Reply::Menu(lobby::bot_menu("Play the computer", command))),
            ("play against", kind) => with_bot(kind, |bot| {
                let mut options = TableOptions {
                    seats_wanted: Some(2),
                    ..TableOptions::default()
                };
                options.settings.seats = vec![Seat::bot(bot)];
                self.go(Destination::NewTable(options), now)
            }),
            ("join", "") => Ok(Reply::Ask(lobby::code_prompt())),
            ("reclaim", "") => self.go(Destination::Lobby, now),
            ("join" | "reclaim", code) => self.go(Destination::Join(code.to_string()), now),
            ("watch", "") => Ok(Reply::Ask(Prompt {
                question: "The code of the table to watch:",
                command,
                ..Prompt::default()
            })),
            ("watch", code) => self.go(Destination::Watch(code.to_string()), now),
            ("name", name) => match self.take_name(name, now) {
                Ok(()) => {
                    let destination = self.needs_name.take();
                    self.go_now(destination.unwrap_or(Destination::Lobby), now)
                }
                // A blank line goes on without a name, as Esc does.
                Err(_) if name.is_empty() && !self.is_running_command => Ok(Reply::Done),
                Err(why) => Ok(identity::ask_for_name(&why)),
            },

            _ => Ok(Refusal::NoSeat.reply()),
        }
    }

    /// Turns on what the options ask for, and returns the table to make.
    pub fn new_table(&mut self, options: &NewOptions) -> Result<Destination, String> {
        let table = options.table().map_err(|why| why.to_string())?;
        // With nobody else to come, a head start for another name would wait for ever.
        if table.seats_wanted == Some(1 + table.settings.seats.len()) && self.no_name.is_none() {
            let mut settings = table.settings.clone();
            settings.seats.insert(0, Seat::person(&self.visitor.name));
            settings.checked().map_err(|why| why.to_string())?;
        }
        self.preferences.coach |= options.coach;
        self.preferences.tutor |= options.tutor;
        Ok(Destination::NewTable(table))
    }

    fn table_command(
        &mut self,
        command: &'static str,
        argument: &str,
        is_confirmed: bool,
        room: &RoomView,
        now: Moment,
    ) -> Outcome {
        let is_alone = room.is_maker && room.players.len() == 1;
        match (command, argument) {
            ("say", words) => self.say(words, now),
            ("ticket", _) => Ok(Reply::Say(format!(
                "Your ticket {}",
                room.ticket.as_deref().unwrap_or_default()
            ))),
            ("back", _) => self.at_table(TableRequest::ComeBack, now),
            ("call bot", kind) if play::parse_bot(kind).is_ok_and(|bot| bot != STAND_IN) => {
                Ok(Reply::Say(format!(
                    "Only the {STAND_IN} bot plays for a person. Type: bot"
                )))
            }
            ("call bot", _) => self.at_table(TableRequest::CallBot, now),
            ("give up", _) if is_confirmed => self.at_table(TableRequest::GiveUp, now),
            ("give up", _) => Ok(Reply::Confirm(Warning {
                title: "Give up your seat?",
                words: "A bot will play it,\nand you cannot take it back.".to_string(),
                answers: ["give it up", "keep it"],
                request: Request::command(command),
                otherwise: None,
            })),

            ("start or pick bot", _) if is_alone => Ok(Reply::Menu(lobby::bot_menu(
                "Play the computer instead?",
                "start against",
            ))),
            ("start" | "start or pick bot", _) => self.at_table(TableRequest::Start, now),
            ("start against", kind) => with_bot(kind, |bot| {
                self.at_table(TableRequest::StartAgainst(bot), now)
            }),
            ("add", "") => Ok(Reply::Menu(lobby::bot_menu("Add a bot", command))),
            ("add", kind) => with_bot(kind, |bot| self.prepare(Preparation::AddBot(bot), now)),
            ("remove", name) if room.own_name.as_deref() == Some(name) => Ok(Reply::Say(
                "That seat is yours. To leave it, go back to the lobby.".to_string(),
            )),
            ("remove", name) if room.players.iter().any(|player| player.name == name) => {
                self.prepare(Preparation::FreeSeat(name.to_string()), now)
            }
            ("remove", typed) => Ok(Reply::Refused(wording::not_understood(
                typed,
                "Give the number of a seat.",
            ))),
            ("rules", "") if room.is_maker => Ok(Reply::SetUp(Box::new(rules_form(room)))),
            ("rules", options) => match options::parse_rules(options, &room.options.settings) {
                Ok(rules) => self.set_rules(rules, now),
                Err(why) => Ok(Reply::Refused(why)),
            },
            ("allow" | "forbid", what) => match text::fold(what).trim_start_matches("the ") {
                "" | "coach" | "tutor" => {
                    self.prepare(Preparation::AllowCoach(command == "allow"), now)
                }
                _ => Ok(Reply::Refused(wording::not_understood(
                    what,
                    &format!("To {command} the coach, type: {command} coach"),
                ))),
            },
            _ => Ok(Refusal::NotNow.reply()),
        }
    }

    /// Words that are refused are offered again, to be corrected.
    fn say(&mut self, words: &str, now: Moment) -> Outcome {
        let prompt = Prompt {
            question: "Say to the table (Esc cancels):",
            command: "say",
            ..Prompt::default()
        };
        if !self.registry.options.allows_talk {
            return Ok(Refusal::NoTalk.reply());
        }
        if words.is_empty() {
            return Ok(Reply::Ask(prompt));
        }
        Ok(
            match self.at_table(TableRequest::Say(words.to_string()), now)? {
                Reply::Refused(why) => Reply::Ask(Prompt {
                    error: Some(why),
                    text: words.to_string(),
                    ..prompt
                }),
                reply => reply,
            },
        )
    }

    pub(super) fn set_rules(&mut self, rules: Settings, now: Moment) -> Outcome {
        self.prepare(Preparation::SetRules(rules), now)
    }

    fn prepare(&mut self, change: Preparation, now: Moment) -> Outcome {
        self.at_table(TableRequest::Prepare(change), now)
    }

    pub(super) fn at_table(&mut self, request: TableRequest, now: Moment) -> Outcome {
        let Some(room) = &self.room else {
            return Ok(Refusal::NoSeat.reply());
        };
        let gives_up = request == TableRequest::GiveUp;
        let apply = |room: &mut Room| room.apply(self.visitor.id, request, now);
        if let Err(refusal) = self.registry.change(room, None, now, apply) {
            return Ok(refusal.reply());
        }
        if gives_up {
            self.leave(Leaving::OnPurpose, now);
        }
        Ok(Reply::Done)
    }
}

fn with_bot(kind: &str, command: impl FnOnce(Bot) -> Outcome) -> Outcome {
    match play::parse_bot(kind) {
        Ok(bot) => command(bot),
        Err(why) => Ok(Reply::Refused(text::sentence(why))),
    }
}

/// The seats are filled by visitors, and the server rolls the dice.
fn rules_form(room: &RoomView) -> Form {
    let mut form = Form::new(room.options.settings.clone());
    form.settings.seats.clear();
    form.has_seats = false;
    form.rows
        .retain(|setting| !["seed", "dice"].contains(&setting.word));
    form
}
