//! The commands behind the offers of the lobby and of a table.

use super::stage::{Destination, Stage};
use super::{ServerHost, identity};
use crate::play::{Moment, STAND_IN, Seat, Settings, SettingsError};
use crate::server::pages::lobby;
use crate::server::refusal::Refusal;
use crate::server::registry::RETRY;
use crate::server::room::{Leaving, Preparation, Room, RoomView, TableOptions, TableRequest};
use crate::server::visit::command_line::{self, NewOptions};
use crate::view::Menu;

use crate::view::{
    Confirmation, Fatal, Form, LobbyCommand, Prompt, Reply, Request, TableCommand, wording,
};

/// What any command comes to.
type Outcome = Result<Reply, Fatal>;

impl ServerHost {
    pub(super) fn lobby_command(&mut self, command: LobbyCommand, now: Moment) -> Outcome {
        if self.stage.at_table().is_some() && command != LobbyCommand::Open {
            return Ok(Refusal::NotNow.reply());
        }
        // Anything but a name takes the place of what the command line asked for.
        self.is_running_command &= matches!(command, LobbyCommand::GiveName(_));
        let destination = match command {
            LobbyCommand::Open => Destination::Lobby,
            LobbyCommand::TakeAnySeat => Destination::AnySeat,
            LobbyCommand::NewTable(options) => {
                match command_line::parse_new(&options).and_then(|new| Ok(self.new_table(&new)?)) {
                    Ok(destination) => destination,
                    Err(why) => return Ok(Reply::refused(why)),
                }
            }
            LobbyCommand::NewPrivateTable => Destination::NewTable(TableOptions {
                is_private: true,
                ..TableOptions::default()
            }),
            LobbyCommand::PickBot => {
                let request = |bot| Request::Lobby(LobbyCommand::PlayAgainst(bot));
                return Ok(Reply::Menu(lobby::bot_menu("Play the computer", request)));
            }
            LobbyCommand::PlayAgainst(bot) => {
                let mut options = TableOptions {
                    seats_wanted: Some(2),
                    ..TableOptions::default()
                };
                options.settings.seats = vec![Seat::bot(bot)];
                Destination::NewTable(options)
            }
            LobbyCommand::Join(None) => return Ok(Reply::Ask(lobby::code_prompt())),
            LobbyCommand::Join(Some(code)) => Destination::Join(code),
            LobbyCommand::Watch(None) => {
                let question = "The code of the table to watch:";
                return Ok(Reply::Ask(Prompt::new(question, Request::Lobby(command))));
            }
            LobbyCommand::Watch(Some(code)) => Destination::Watch(code),
            LobbyCommand::GiveName(None) => return Ok(identity::ask_for_name(None)),
            LobbyCommand::GiveName(Some(name)) => {
                // Whether it will do is known once any seat under it has been looked for.
                let _ = self.take_name(&name, now);
                self.has_given_name = true;
                match &self.stage {
                    Stage::Naming(destination) => destination.clone(),
                    _ => Destination::Back,
                }
            }
        };
        self.go(destination, now)
    }

    /// Turns on what the options ask for, and returns the table to make.
    pub fn new_table(&mut self, options: &NewOptions) -> Result<Destination, SettingsError> {
        let table = options.table()?;
        // With nobody else to come, a head start for another name would wait for ever.
        if table.seats_wanted == Some(1 + table.settings.seats.len()) && self.no_name.is_none() {
            let mut settings = table.settings.clone();
            settings.seats.insert(0, Seat::person(&self.visitor.name));
            settings.checked()?;
        }
        self.preferences.coach |= options.coach;
        self.preferences.tutor |= options.tutor;
        Ok(Destination::NewTable(table))
    }

    pub(super) fn table_command(&mut self, command: TableCommand, now: Moment) -> Outcome {
        let Some(room) = self.stage.at_table().map(|table| table.view.clone()) else {
            return Ok(Refusal::NoSeat.reply());
        };

        match command {
            TableCommand::Say(words) => self.say(words, now),
            TableCommand::LetIn(Some(name)) => self.at_table(TableRequest::LetIn(name), now),
            TableCommand::LetIn(None) => Ok(Refusal::NobodyIsWaiting.reply()),
            TableCommand::ComeBack => self.at_table(TableRequest::ComeBack, now),
            TableCommand::CallBot(STAND_IN) => self.at_table(TableRequest::CallBot, now),
            TableCommand::CallBot(_) => Ok(Reply::Say(format!(
                "Only the {STAND_IN} bot plays for a person. Type: bot"
            ))),
            TableCommand::Undo => Ok(Refusal::NoTakingBack.reply()),
            TableCommand::AskToGiveUp => Ok(Reply::Confirm(Confirmation {
                title: "Give up your seat?",
                words: "You lose this game. A bot plays on,\nand you cannot come back.".to_string(),
                answers: ["give it up", "keep it"],
                request: Request::Table(TableCommand::GiveUp),
                otherwise: None,
            })),
            TableCommand::GiveUp => self.at_table(TableRequest::GiveUp, now),
            TableCommand::PickOpponent => {
                let request = |bot| Request::Table(TableCommand::StartAgainst(bot));
                Ok(Reply::Menu(Menu {
                    needs: Some(Request::Table(command)),
                    ..lobby::bot_menu("Play the computer instead?", request)
                }))
            }
            TableCommand::Start => self.at_table(TableRequest::Start, now),
            TableCommand::StartAgainst(bot) => self.at_table(TableRequest::StartAgainst(bot), now),
            TableCommand::PickBot => {
                let request = |bot| Request::Table(TableCommand::AddBot(bot));
                Ok(Reply::Menu(lobby::bot_menu("Add a bot", request)))
            }
            TableCommand::AddBot(bot) => self.prepare(Preparation::AddBot(bot), now),
            TableCommand::Remove(name) => self.remove(name, &room, now),
            TableCommand::SetRules(None) if room.is_maker => {
                Ok(Reply::SetUp(Box::new(rules_form(&room))))
            }
            TableCommand::SetRules(None) => Ok(Refusal::NotTheMaker.reply()),
            TableCommand::SetRules(Some(options)) => {
                match command_line::parse_rules(&options, &room.options.settings) {
                    Ok(rules) => self.set_rules(rules, now),
                    Err(why) => Ok(Reply::refused(why)),
                }
            }
            TableCommand::AllowCoach => self.prepare(Preparation::AllowCoach(true), now),
            TableCommand::ForbidCoach => self.prepare(Preparation::AllowCoach(false), now),
        }
    }

    fn remove(&mut self, name: String, room: &RoomView, now: Moment) -> Outcome {
        if room.own_name.as_ref() == Some(&name) {
            let words = "That seat is yours. To leave it, go back to the lobby.";
            Ok(Reply::Say(words.to_string()))
        } else if room.players.iter().any(|player| player.name == name) {
            self.prepare(Preparation::FreeSeat(name), now)
        } else {
            let why = wording::not_understood(&name, "Give the number of a seat.");
            Ok(Reply::Refused(why))
        }
    }

    /// Words that are refused are offered again, to be corrected.
    fn say(&mut self, words: Option<String>, now: Moment) -> Outcome {
        let prompt = Prompt::new(
            "Say to the table (Esc cancels):",
            Request::Table(TableCommand::Say(None)),
        );
        if !self.registry.options.allows_talk {
            return Ok(Refusal::NoTalk.reply());
        }
        let Some(words) = words else {
            return Ok(Reply::Ask(prompt));
        };
        Ok(
            match self.at_table(TableRequest::Say(words.clone()), now)? {
                Reply::Refused(why) => Reply::Ask(Prompt {
                    error: Some(why),
                    text: Some(words),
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
        let Some(table) = self.stage.at_table() else {
            return Ok(Refusal::NoSeat.reply());
        };
        let apply = |room: &mut Room| room.apply(self.visitor.id, request.clone(), now);
        match self.registry.change(&table.shared, None, now, apply) {
            Ok(()) if request == TableRequest::GiveUp => self.leave(Leaving::OnPurpose, now),
            Ok(()) => {}
            // The table says why it is waiting.
            Err(Refusal::CannotSave(_)) if self.visitor.is_script => {
                self.unsaved = Some((now.instant + RETRY, request))
            }
            Err(refusal) => return Ok(refusal.reply()),
        }
        Ok(Reply::Done)
    }

    pub(super) fn try_unsaved_again(&mut self, now: Moment) {
        if let Some((_, request)) = self.unsaved.take_if(|(due, _)| *due <= now.instant) {
            let outcome = self.at_table(request, now);
            self.note_news(outcome);
        }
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
