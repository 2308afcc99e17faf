//! What a person is asked in line mode, and what their answers mean.

use super::advice;
use super::lobby::LobbyList;
use super::reply::{Reply, is_quit};
use crate::play::{Record, WaitingFor};
use crate::text;
use crate::view::wording;
use crate::view::wording::server;
use crate::view::{Request, View};

/// The one thing that is being asked.
#[derive(Clone, PartialEq)]
pub enum Question {
    RollOrHold,
    /// With whether a match is still to be decided.
    Again(bool),

    // On this machine.
    /// With its words.
    SetUp(String),
    /// After a pig.
    GoOn,
    /// While a bot keeps its pace.
    Hurry,
    NextGame,

    // On a server.
    Name,
    Ticket,
    Lobby(LobbyList),
    Start,
    /// With the players who are late.
    CallBot(Vec<String>),
    ComeBack,
}

impl Question {
    /// What there is to ask in a game or at a table, if anything.
    pub fn at_table(view: &View, is_for_person: bool) -> Option<Question> {
        let Some(the_match) = view.the_match else {
            let room = view.room?;
            let here = room.players.iter().filter(|player| !player.is_away);
            // A script's answers must not go to a question that it cannot foresee.
            let can_start = if is_for_person {
                room.can_start && room.players.len() >= 2
            } else {
                room.is_maker && here.count() >= 2
            };
            return (can_start && !room.is_starting && room.options.seats_wanted.is_none())
                .then_some(Question::Start);
        };
        let is_undecided = the_match.record().is_undecided();
        match (the_match.waiting_for(), view.room) {
            _ if !view.is_seated() => None,
            _ if view.is_our_move() => Some(Question::RollOrHold),
            (WaitingFor::PigToBeSeen, None) => Some(Question::GoOn),
            (WaitingFor::Bot, None) => Some(Question::Hurry),
            (WaitingFor::Rematch, None) if is_undecided => Some(Question::NextGame),
            (WaitingFor::Rematch, room) if room.is_none_or(|room| !room.wants_rematch) => {
                Some(Question::Again(is_undecided))
            }
            _ if view.has_stand_in() => Some(Question::ComeBack),
            (_, Some(room)) if !room.late.is_empty() => Some(Question::CallBot(room.late.clone())),
            _ => None,
        }
    }

    /// Whether the game can go on without an answer. Such a question takes none that was piped ahead.
    pub fn is_optional(&self) -> bool {
        matches!(self, Question::CallBot(_) | Question::ComeBack)
    }

    /// What Enter does, if the question only gives a person time to read.
    pub fn after_pause(&self) -> Option<Request> {
        match self {
            Question::GoOn | Question::Hurry => Some(Request::GoOn),
            Question::NextGame => Some(Request::Rematch),
            _ => None,
        }
    }

    pub fn prompt(&self, record: Option<&Record>) -> String {
        match self {
            Question::RollOrHold => record.map(advice::roll_or_hold).unwrap_or_default(),
            Question::Again(true) => "Go on to the next game? (Y/N) ".to_string(),
            Question::Again(false) => "Play again? (Y/N) ".to_string(),
            Question::SetUp(words) => words.clone(),
            Question::GoOn => "(enter to continue)".to_string(),
            Question::Hurry => String::new(),
            Question::NextGame => "(enter for the next game)".to_string(),
            Question::Name => format!("{} ", server::ASK_FOR_NAME),
            Question::Ticket => format!("{} ", server::ASK_FOR_TICKET),
            Question::Lobby(list) => list.prompt.clone(),
            Question::Start => "Start the game? (Y/N) ".to_string(),
            Question::CallBot(late) => {
                let late = text::list(late);
                format!("Let the medium bot play for {late} until they are back? (Y/N) ")
            }
            Question::ComeBack => {
                "A bot is playing for you. Take your seat back? (Y/N) ".to_string()
            }
        }
    }

    pub fn reply(&self, answer: &str, record: Option<&Record>) -> Reply {
        let for_yes = match (self, record) {
            (Question::Name, _) => return Reply::Request(Request::Name(answer.to_string())),
            _ if is_quit(answer) => return Reply::Quit,
            _ if let Some(request) = self.after_pause() => return Reply::Request(request),
            (Question::Ticket, _) if answer.is_empty() => return Reply::Request(Request::Lobby),
            (Question::Ticket, _) => return Reply::Request(Request::Join(answer.to_string())),
            (Question::Lobby(list), _) => return list.reply(answer),
            (Question::RollOrHold, Some(record)) => return roll_or_hold(answer, record),
            (Question::CallBot(_), _) => Request::CallBot,
            (Question::ComeBack, _) => Request::ComeBack,
            (Question::Again(_), _) => Request::Rematch,
            _ => Request::StartTable,
        };
        match text::fold(answer).as_str() {
            "y" | "yes" => Reply::Request(for_yes),
            "" if *self == Question::Start => Reply::Request(for_yes),
            "n" | "no" if matches!(self, Question::Again(_)) => Reply::Quit,
            _ if is_no(answer) => Reply::Say(Vec::new()),
            _ => Reply::not_understood(answer, "Please enter either \"Y\" or \"N\"."),
        }
    }
}

pub fn is_no(answer: &str) -> bool {
    matches!(text::fold(answer).as_str(), "n" | "no" | "")
}

pub fn is_move(answer: &str) -> bool {
    matches!(text::fold(answer).as_str(), "r" | "roll" | "h" | "hold")
}

fn roll_or_hold(answer: &str, record: &Record) -> Reply {
    match text::fold(answer).as_str() {
        "r" | "roll" | "y" | "yes" => Reply::Request(Request::Roll),
        "h" | "hold" | "n" | "no" => Reply::Request(Request::Hold),
        "?" | "help" => Reply::Say(advice::help(record)),
        "score" | "scores" => Reply::say(format!("\t{}", wording::standing(record))),
        "odds" => Reply::Odds,
        "" => Reply::Say(Vec::new()),
        _ => {
            let (_, roll, hold) = advice::words(record);
            Reply::not_understood(
                answer,
                &format!("Please enter either \"{roll}\" or \"{hold}\"."),
            )
        }
    }
}
