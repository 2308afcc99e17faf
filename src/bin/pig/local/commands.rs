//! What this host offers, and its own commands.

use super::LocalHost;
use crate::play::{HeadStartError, Match, Moment, Pace, Record, Role, STAND_IN, WaitingFor, names};
use crate::saves::{Autosave, StoreError};

use crate::text;
use crate::view::offers::{self, Situation};
use crate::view::{
    Cell, Form, Key, Menu, Offer, Place, Question, QuestionKind, Reply, Request, Value, Warning,
    wording,
};

pub const NO_SAVING: &str = "With --no-save, no saved game is read.";

impl LocalHost {
    pub(super) fn list_offers(&self) -> Vec<Offer> {
        // While a form is open, the game under it is out of reach.
        let record = self
            .the_match()
            .map(Match::record)
            .filter(|_| self.needs.rules.is_none());
        let mut offers = record.map(in_game).unwrap_or_default();
        offers.extend(record.map(|record| self.even_offer(record)));
        offers.push(
            Offer::command("new", "New game")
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
                    place: Place::Nowhere,
                    ..offer
                }
                .unless(self.store.is_none(), NO_SAVING),
            );
        }
        offers.push(self.pace_offer(record));
        if record.is_some() {
            let away = Offer::command("away", "Let a bot play for...").takes("[NAME]");
            offers.push(
                away.help("A bot plays for somebody who leaves, until they are back.")
                    .in_menu(),
            );
        }
        offers
    }

    fn even_offer(&self, record: &Record) -> Offer {
        Offer::command("even", "After a game: even it up")
            .help("Play again, with a head start that evens it.")
            .key(Key::Char('e'))
            .shown(Place::KeyBarIfRoom, "head start")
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
            request: Request::Command("pace", pace.name().to_string()),
        };
        let mut offer = Offer::choice(
            "pace",
            "Bots' pace",
            Pace::ALL.map(value).to_vec(),
            self.pace as usize,
        );
        // The row stays, since a bot may yet stand in for somebody.
        if record.is_some_and(|record| record.seats().all(|seat| record.bot(seat).is_none())) {
            offer.why_not = Some("No bot is playing in this game.".to_string());
        } else if record.is_some_and(Record::has_real_dice) {
            offer.why_not = Some("With real dice, the bots keep your pace.".to_string());
        }
        offer.help(text::sentence(self.pace.about())).in_menu()
    }

    /// An error is the reason for a refusal.
    pub(super) fn run_command(
        &mut self,
        command: &str,
        argument: &str,
        is_confirmed: bool,
        now: Moment,
    ) -> Result<Reply, String> {
        let record = self.the_match().map(Match::record);
        match (command, record) {
            ("undo", _) => Ok(self.change_match(|game, _| game.take_back(now))),
            ("new" | "set-up", Some(record)) if self.needs.rules.is_none() => Ok(Reply::SetUp(
                Box::new(Form::after(record, command == "set-up")),
            )),
            // Set-up is open already.
            ("new", _) => Ok(Reply::Done),
            ("pace", _) => {
                let pace = Pace::ALL.into_iter().find(|pace| pace.name() == argument);
                self.set_pace(pace.unwrap_or_default(), now);
                Ok(Reply::Done)
            }
            ("away", Some(record)) if argument.is_empty() => Ok(Reply::Menu(stand_ins(record))),
            ("away", Some(_)) => self.change_stand_in(argument, now),
            ("join", _) => self.join(argument, is_confirmed),
            ("resume", _) => self.resume(argument, now).map_err(|why| why.to_string()),
            ("delete", _) if argument.is_empty() => Err("Say which game: delete ID".to_string()),
            ("delete", _) if is_confirmed => self.delete(argument).map_err(|why| why.to_string()),
            ("delete", _) => {
                let scores = self.archive.games.summary(argument)?.scores();
                Ok(Reply::Confirm(Warning {
                    title: "Delete this game?",
                    words: format!(
                        "{}\nIt cannot be brought back.",
                        Cell::Scores(scores).fit(32)
                    ),
                    answers: ["delete", "keep it"],
                    request: Request::Command("delete", argument.to_string()),
                    otherwise: None,
                }))
            }
            _ => Err("That cannot be done now.".to_string()),
        }
    }

    fn change_stand_in(&mut self, name: &str, now: Moment) -> Result<Reply, String> {
        let the_match = &mut self.current.as_mut().ok_or("There is no game.")?.the_match;
        let record = the_match.record();
        let is_named = |&seat: &usize| names::are_same(record.name(seat), name);
        let seat = record
            .seats()
            .find(is_named)
            .ok_or_else(|| wording::not_understood(name, "Give a player's name."))?;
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
        the_match
            .set_stand_in(seat, bot, now)
            .map_err(text::sentence)?;
        Ok(Reply::Say(news))
    }

    /// With no ID, it is the game played last.
    fn resume(&mut self, id: &str, now: Moment) -> Result<Reply, StoreError> {
        let store = self.store.as_ref().ok_or(StoreError::NoGames)?;
        let id = if id.is_empty() {
            store.last()?
        } else {
            id.to_string()
        };
        let (record, autosave) = Autosave::resume(store, &id)?;
        self.open(record, autosave, now);
        self.note_new_game(true);
        Ok(Reply::Done)
    }

    fn delete(&mut self, id: &str) -> Result<Reply, StoreError> {
        self.store.as_ref().ok_or(StoreError::NoGames)?.delete(id)?;
        self.archive.remove(id);
        self.form
            .last_game
            .take_if(|last| last.request == last.request.with(id));
        // The game in play would only be saved again, so it is closed.
        if let Some(closed) = self.current.take_if(|current| current.forget(id)) {
            self.form = Form::new(closed.the_match.record().start.settings.clone());
        }
        Ok(Reply::Done)
    }
}

fn in_game(record: &Record) -> Vec<Offer> {
    let (label, why_not) = if record.has_real_dice() {
        ("Take back the last entry", "There is nothing to take back.")
    } else {
        (
            "Take back a hold",
            "Undo is for a hold, until the next roll.",
        )
    };
    let undo = Offer::command("undo", label)
        .aliases(&["u"])
        .key(offers::UNDO_KEY)
        .shown(Place::KeyBar, "undo")
        .unless(record.move_to_take_back().is_none(), why_not);
    let set_up = Offer::command("set-up", "After a game: set-up")
        .aliases(&["setup", "set up"])
        .help("After a game: change the players, who keep their wins.")
        .key(Key::Char('s'))
        .shown(Place::KeyBarIfRoom, "set-up")
        .unless(!record.is_over(), "This game is not over yet.");
    [
        vec![undo],
        offers::after_game(record, &Role::HotSeat),
        vec![set_up],
    ]
    .concat()
}

/// The people whom a bot can play for.
fn stand_ins(record: &Record) -> Menu {
    let mut offers = Vec::new();
    for seat in record.seats().filter(|&seat| record.is_person(seat)) {
        let request = Request::Command("away", record.name(seat).to_string());
        let value = |name| Value {
            name,
            news: String::new(),
            request: request.clone(),
        };
        let offer = Offer::choice(
            "",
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
