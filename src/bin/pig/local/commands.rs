//! What this host offers, and its own commands.

use super::error::CommandError;
use super::{LocalHost, SavedMatch};
use crate::play::{HeadStartError, Match, Moment, Pace, Record, Role, STAND_IN, WaitingFor, names};
use crate::saves::{Autosave, StoreError};
use crate::stats::History;
use crate::text;
use crate::view::offers::{self, Situation};
use crate::view::{
    Cell, Confirmation, Fatal, Form, Key, LocalCommand, Menu, Offer, Place, Question, QuestionKind,
    Reply, Request, Value,
};

pub const NO_SAVING: &str = "With --no-save, no saved game is read.";

impl LocalHost {
    pub(super) fn list_offers(&self) -> Vec<Offer> {
        // While a form is open, the game under it is out of reach.
        let record = self
            .the_match()
            .map(Match::record)
            .filter(|_| self.needs.rules.is_none());
        let mut offers = Vec::new();
        if let Some(record) = record {
            offers.push(self.undo_offer(record));
            offers.extend(after_game(record));
            offers.push(self.even_offer(record));
        }
        offers.push(
            Offer::new("new", "New game", Request::Local(LocalCommand::NewGame))
                .help("Choose players and rules.")
                .in_menu(),
        );
        offers.extend(offers::menu(Situation {
            preferences: self.preferences,
            game: record.map(|record| (record, &Role::HotSeat)),
            rules: self.needs.rules,
            no_saved_games: self.store.is_none().then_some(NO_SAVING),
            no_coach: None,
        }));
        let games = &self.archive.games;
        for offer in [games.offers(), games.name_offers()].concat() {
            offers.push(
                Offer {
                    key: None,
                    place: None,
                    ..offer
                }
                .unless(self.store.is_none(), NO_SAVING),
            );
        }
        offers.push(self.pace_offer(record));
        if record.is_some() {
            let away = Offer::new(
                "away",
                "Let a bot play for...",
                Request::Local(LocalCommand::PickStandIn),
            )
            .takes("[NAME]");
            offers.push(
                away.help("A bot plays for somebody who leaves, until they are back.")
                    .in_menu(),
            );
        }
        offers
    }

    fn undo_offer(&self, record: &Record) -> Offer {
        let (label, why_not) = if record.has_real_dice() {
            ("Take back the last entry", "There is nothing to take back.")
        } else {
            (
                "Take back a hold",
                "Undo is for a hold, until the next roll.",
            )
        };
        let can_go_back = self.current.as_ref().is_some_and(SavedMatch::can_go_back);
        Offer::new("undo", label, Request::Local(LocalCommand::Undo))
            .aliases(&["u"])
            .key(offers::UNDO_KEY)
            .shown(Place::KeyBar("undo"))
            .unless(
                record.move_to_take_back().is_none() && !can_go_back,
                why_not,
            )
    }

    fn even_offer(&self, record: &Record) -> Offer {
        Offer::new(
            "even",
            "After a game: even it up",
            Request::Local(LocalCommand::EvenRematch),
        )
        .help("Play again, with a head start that evens it.")
        .key(Key::Char('e'))
        .shown(Place::KeyBar("even it up"))
        .unless(!record.is_over(), "This game is not over yet.")
        .unless(self.store.is_none(), NO_SAVING)
        .unless(
            record.start.settings.choices.fair_start,
            HeadStartError::WithFairStart,
        )
    }

    fn pace_offer(&self, record: Option<&Record>) -> Offer {
        let value = |pace: Pace| Value {
            name: pace.name(),
            news: format!("The bots' pace is {}.", pace.name()),
            request: Request::Local(LocalCommand::SetPace(pace)),
        };
        let has_no_bot = |record: &Record| record.seats().all(|seat| record.bot(seat).is_none());
        Offer::choice(
            "Computer's speed",
            Pace::ALL.map(value).to_vec(),
            self.pace as usize,
        )
        .word("pace")
        .help(text::sentence(self.pace.about()))
        .in_menu()
        .unless(
            record.is_some_and(has_no_bot),
            "No bot is playing in this game.",
        )
        .unless(
            record.is_some_and(Record::has_real_dice),
            "With real dice, the bots keep your pace.",
        )
    }

    pub(super) fn run_command(
        &mut self,
        command: LocalCommand,
        history: &History,
        now: Moment,
    ) -> Result<Reply, Fatal> {
        // While a form is open, the game under it is out of reach.
        let record = self
            .the_match()
            .map(Match::record)
            .filter(|_| self.needs.rules.is_none());
        let open = |form| Reply::SetUp(Box::new(form));
        Ok(match command {
            LocalCommand::Undo => self.undo(now).unwrap_or_else(Reply::refused),
            LocalCommand::NewGame => record.map(Form::for_new_game).map_or(Reply::Done, open),
            LocalCommand::ChangePlayers => record.map(Form::for_rematch).map_or(Reply::Done, open),
            LocalCommand::EvenRematch => self.even_rematch(now),
            LocalCommand::SetPace(pace) => {
                self.set_pace(pace, now);
                Reply::Done
            }
            LocalCommand::PickStandIn => record.map(stand_ins).map_or(Reply::Done, Reply::Menu),
            LocalCommand::SwitchStandIn(name) => self
                .change_stand_in(&name, now)
                .unwrap_or_else(Reply::refused),
            LocalCommand::Resume(id) => self.resume(id, now).unwrap_or_else(Reply::refused),
            LocalCommand::AskToDelete(None) => Reply::refused("Say which game: delete ID"),
            LocalCommand::AskToDelete(Some(id)) => self.ask_to_delete(id),
            LocalCommand::Delete(id) => self.delete(&id).unwrap_or_else(Reply::refused),
            LocalCommand::AskToRename(typed) => {
                let reply = self.ask_to_rename(&typed, history);
                reply.unwrap_or_else(Reply::refused)
            }
            LocalCommand::ConfirmRename(old, new) => {
                let reply = self.confirm_rename(&old, &new, history);
                reply.unwrap_or_else(Reply::refused)
            }
            LocalCommand::Rename(old, new) => match self.plan_rename(&old, &new, history) {
                Ok(rename) => {
                    self.start_rename(rename);
                    Reply::Later
                }
                Err(why) => Reply::refused(why),
            },
            LocalCommand::Abandon(request) => self.carry_out(*request, now)?,
        })
    }

    fn undo(&mut self, now: Moment) -> Result<Reply, CommandError> {
        let current = self.current.as_mut().ok_or(CommandError::NoGame)?;
        if !current.can_go_back() {
            current.the_match.take_back(now)?;
            return Ok(Reply::Done);
        }
        current.go_back(now)?;
        self.note_resumed_game();
        Ok(Reply::Say("The last game's win is taken back.".to_string()))
    }

    fn ask_to_delete(&self, id: String) -> Reply {
        let scores = match self.archive.games.summary(&id) {
            Ok(game) => Cell::Scores(game.scores()).fit(32),
            Err(why) => return Reply::refused(why),
        };
        Reply::Confirm(Confirmation {
            title: "Delete this game?",
            words: format!("{scores}\nIt cannot be brought back."),
            answers: ["delete", "keep it"],
            request: Request::Local(LocalCommand::Delete(id)),
            otherwise: None,
        })
    }

    fn change_stand_in(&mut self, name: &str, now: Moment) -> Result<Reply, CommandError> {
        let the_match = &mut self.current.as_mut().ok_or(CommandError::NoGame)?.the_match;
        let record = the_match.record();
        let is_named = |&seat: &usize| names::are_same(record.name(seat), name);
        let seat = record
            .seats()
            .find(is_named)
            .ok_or_else(|| CommandError::NoSuchPlayer(name.to_string()))?;
        let bot = record.stand_in(seat).is_none().then_some(STAND_IN);
        let news = format!(
            "{} {}",
            record.name(seat),
            if bot.is_some() {
                "lets a bot play."
            } else {
                "is back."
            }
        );
        the_match.set_stand_in(seat, bot, now)?;
        Ok(Reply::Say(news))
    }

    /// With no ID, it is the game played last.
    fn resume(&mut self, id: Option<String>, now: Moment) -> Result<Reply, StoreError> {
        let store = self.store.as_ref().ok_or(StoreError::NoGames)?;
        let id = match id {
            Some(id) => id,
            None => store.last()?,
        };
        let (record, autosave) = Autosave::resume(store, &id)?;
        self.open(record, autosave, now);
        self.note_resumed_game();
        Ok(Reply::Done)
    }

    fn delete(&mut self, id: &str) -> Result<Reply, StoreError> {
        self.store.as_ref().ok_or(StoreError::NoGames)?.delete(id)?;
        self.archive.remove(id);
        self.form.last_game.take_if(|last| {
            last.request == Request::Local(LocalCommand::Resume(Some(id.to_string())))
        });
        // The game in play would only be saved again, so it is closed.
        if let Some(closed) = self.current.take_if(|current| current.forget(id)) {
            self.form = Form::new(closed.the_match.record().start.settings.clone());
        }
        Ok(Reply::Done)
    }
}

fn after_game(record: &Record) -> Vec<Offer> {
    let set_up = Offer::new(
        "set-up",
        "After a game: set-up",
        Request::Local(LocalCommand::ChangePlayers),
    )
    .aliases(&["setup", "set up"])
    .help("After a game: change the players, who keep their wins.")
    .key(Key::Char('s'))
    .shown(Place::KeyBar("set-up"))
    .unless(!record.is_over(), "This game is not over yet.");
    [offers::after_game(record, &Role::HotSeat), vec![set_up]].concat()
}

/// The people whom a bot can play for.
fn stand_ins(record: &Record) -> Menu {
    let mut offers = Vec::new();
    for seat in record.seats().filter(|&seat| record.is_person(seat)) {
        let request = Request::Local(LocalCommand::SwitchStandIn(record.name(seat).to_string()));
        let value = |name| Value {
            name,
            news: String::new(),
            request: request.clone(),
        };
        let offer = Offer::choice(
            record.name(seat),
            vec![value("is here"), value("a bot plays")],
            record.stand_in(seat).is_some().into(),
        );
        offers.push(offer.help("Enter hands the seat to a bot, or takes it back."));
    }
    Menu::new("Let a bot play for", offers)
}

/// What line mode asks when it is no person's move.
pub fn question(the_match: &Match) -> Option<Question> {
    let record = the_match.record();
    Some(match the_match.waiting_for() {
        WaitingFor::PigToBeSeen => Question::pause("(enter to continue)", Request::GoOn),
        WaitingFor::Bot => Question::pause("", Request::GoOn),
        // Even a script may yet take the win back.
        WaitingFor::Rematch if record.has_real_dice() => {
            let words = if record.is_undecided() {
                "Play the next game?"
            } else {
                "Play again?"
            };
            Question::new(QuestionKind::Again, words, Request::Rematch)
        }
        WaitingFor::Rematch if record.is_undecided() => {
            Question::pause("(enter for the next game)", Request::Rematch)
        }
        WaitingFor::Rematch => Question {
            is_for_terminal: true,
            ..Question::new(QuestionKind::Again, "Play again?", Request::Rematch)
        },
        WaitingFor::Person(_) | WaitingFor::Throw | WaitingFor::Solver => return None,
    })
}
