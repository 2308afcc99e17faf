//! What a visitor is asked in line mode, and what their answers mean.

use std::sync::Arc;

use super::super::command;
use super::super::host::GuestView;
use crate::cli::RemoteCommand;
use crate::line::question::{self, Reply};
use crate::lobby::{Listing, LobbyRequest, RoomCommand, RoomView, Stage, TableOptions};
use crate::play::{Command, Match, Record, Settings, WaitingFor};
use crate::text;
use crate::wording::server;

/// What can be typed at a table at any time.
pub const HELP: &str =
    "\tAt any time: say WORDS, mute, score, ticket, coach, tutor, review, lobby, give up, or quit.";
pub const MAKERS_HELP: &str = "\tYou can type: bot KIND, remove N, rules OPTIONS (such as --target 50), allow coach, or start.";

/// The one thing that a visitor is being asked.
#[derive(Clone, PartialEq)]
pub enum Question {
    Name,
    Ticket,
    /// With the tables that the numbers stand for.
    Lobby(Arc<Vec<Listing>>),
    Start,
    RollOrHold,
    /// With the players who are late.
    CallBot(Vec<String>),
    ComeBack,
    /// With whether a match is still to be decided.
    Again(bool),
}

/// What to do about a line.
pub enum Step {
    Run(LobbyRequest),
    Say(Vec<String>),
    Odds,
    Quit,
}

impl Question {
    /// What there is to ask at a table, if anything.
    pub fn at_table(room: &RoomView, table: Option<&Match>) -> Option<Question> {
        let Some(table) = table else {
            let can_start = room.is_maker && room.players.len() >= 2 && !room.is_starting;
            return (can_start && room.options.seats_wanted.is_none()).then_some(Question::Start);
        };
        let record = table.record();
        let seat = record.seat_of(room.own_name.as_ref()?)?;
        match table.waiting_for() {
            WaitingFor::Rematch if !room.wants_rematch => {
                Some(Question::Again(record.is_undecided()))
            }
            _ if record.stand_in(seat).is_some() => Some(Question::ComeBack),
            WaitingFor::Person(mover) if mover == seat => Some(Question::RollOrHold),
            _ => (!room.late.is_empty()).then(|| Question::CallBot(room.late.clone())),
        }
    }

    /// Whether the game can go on without an answer. Such a question takes none that was piped ahead.
    pub fn is_optional(&self) -> bool {
        matches!(self, Question::CallBot(_) | Question::ComeBack)
    }

    pub fn prompt(&self, record: Option<&Record>) -> String {
        match self {
            Question::Name => format!("{} ", server::ASK_FOR_NAME),
            Question::Ticket => format!("{} ", server::ASK_FOR_TICKET),
            Question::Lobby(tables) => lobby(tables),
            Question::Start => "Start the game? (Y/N) ".to_string(),
            Question::RollOrHold => record.map(question::prompt).unwrap_or_default(),
            Question::CallBot(late) => format!(
                "Let the medium bot play for {} until they are back? (Y/N) ",
                text::list(late)
            ),
            Question::ComeBack => {
                "A bot is playing for you. Take your seat back? (Y/N) ".to_string()
            }
            Question::Again(true) => "Go on to the next game? (Y/N) ".to_string(),
            Question::Again(false) => "Play again? (Y/N) ".to_string(),
        }
    }

    pub fn reply(&self, answer: &str, record: Option<&Record>) -> Step {
        let at_table = |command| Step::Run(LobbyRequest::AtTable(command));
        let command_for_yes = match (self, record) {
            (Question::Name, _) => return Step::Run(LobbyRequest::Name(answer.to_string())),
            (Question::Ticket, _) if answer.is_empty() => return Step::Run(LobbyRequest::Lobby),
            (Question::Ticket | Question::Lobby(_), _) if question::is_quit(answer) => {
                return Step::Quit;
            }
            (Question::Ticket, _) => return Step::Run(LobbyRequest::Join(answer.to_string())),
            (Question::Lobby(tables), _) => return in_lobby(answer, tables),
            (Question::RollOrHold, Some(record)) => {
                return match question::reply(answer, record) {
                    Reply::Play(command) => at_table(RoomCommand::Play(command)),
                    Reply::Quit => Step::Quit,
                    Reply::Odds => Step::Odds,
                    Reply::AskAgain(lines) => Step::Say(lines),
                };
            }
            (Question::CallBot(_), _) => RoomCommand::CallBot,
            (Question::ComeBack, _) => RoomCommand::ComeBack,
            (Question::Again(_), _) => RoomCommand::Play(Command::Rematch),
            (Question::Start | Question::RollOrHold, _) => RoomCommand::Start,
        };
        match text::fold(answer).as_str() {
            "y" | "yes" => at_table(command_for_yes),
            "" if *self == Question::Start => at_table(command_for_yes),
            "n" | "no" if matches!(self, Question::Again(_)) => Step::Quit,
            _ if is_no(answer) => Step::Say(Vec::new()),
            _ => not_understood(answer, "Please enter either \"Y\" or \"N\"."),
        }
    }
}

pub fn is_no(answer: &str) -> bool {
    matches!(text::fold(answer).as_str(), "n" | "no" | "")
}

fn lobby(tables: &[Listing]) -> String {
    let mut text = if tables.is_empty() {
        "No open tables.\n".to_string()
    } else {
        "Open tables:\n".to_string()
    };
    for (index, table) in tables.iter().enumerate().take(50) {
        let (players, rules) = (
            text::clip(&text::list(&table.players), 200),
            server::table_rules(&table.settings),
        );
        text += &format!(
            "\t{}. {}, {}: {players}; {rules}\n",
            index + 1,
            table.code,
            table.stage.name()
        );
    }
    if tables.len() > 50 {
        text += &format!("\tand {} more\n", tables.len() - 50);
    }
    let blank = match tables.first() {
        Some(table) if table.stage == Stage::Waiting => "joins the first table",
        _ => "makes a table",
    };
    text + &format!(
        "A blank line {blank}.\nEnter a number, a code or a ticket; new, or watch N; list; or quit: "
    )
}

/// A blank line does what Enter does on the full screen.
fn in_lobby(answer: &str, tables: &[Listing]) -> Step {
    let folded = text::fold(answer);
    let (verb, rest) = folded.split_once(' ').unwrap_or((&folded, ""));
    let numbered = |typed: &str| {
        let number: usize = typed.trim().parse().ok().filter(|&number| number <= 50)?;
        tables.get(number.checked_sub(1)?)
    };
    let chosen = if verb.is_empty() {
        tables.first().filter(|table| table.stage == Stage::Waiting)
    } else {
        numbered(verb)
    };
    let code = numbered(rest).map_or(rest, |table| &table.code).to_string();
    Step::Run(match (verb, chosen) {
        (_, Some(table)) if table.stage == Stage::Waiting => LobbyRequest::Join(table.code.clone()),
        (_, Some(table)) => LobbyRequest::Watch(table.code.clone()),
        ("" | "n" | "new", _) => match table_options(rest, &Settings::default()) {
            Ok(options) => LobbyRequest::New(options),
            Err(why) => return why,
        },
        ("w" | "watch", _) => LobbyRequest::Watch(code),
        ("j" | "join", _) => LobbyRequest::Join(code),
        ("l" | "list" | "?" | "help", _) => LobbyRequest::Lobby,
        _ => LobbyRequest::Join(answer.to_string()),
    })
}

/// Reads the options of `new`, or says what is wrong with them.
fn table_options(typed: &str, under: &Settings) -> Result<TableOptions, Step> {
    let complain = |why: String| Step::Say(vec![why]);
    let cli = command::parse(format!("new {typed}").as_bytes());
    match cli
        .map_err(|error| complain(crate::error::clap_message(&error)))?
        .command
    {
        Some(RemoteCommand::New(options)) => {
            command::table_options(&options, under).map_err(|why| complain(why.to_string()))
        }
        _ => Ok(TableOptions::default()),
    }
}

/// The commands that need no question. A line that is none of them is an answer.
pub fn at_any_time(line: &str, view: &GuestView) -> Option<Step> {
    let GuestView::Table(room, table) = view else {
        return None;
    };
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    let rest = rest.trim();
    let command = match (text::fold(verb).as_str(), table) {
        ("q" | "quit", _) => return Some(Step::Quit),
        ("lobby", _) => return Some(Step::Run(LobbyRequest::Lobby)),
        ("ticket", _) => {
            return Some(Step::Say(
                room.ticket
                    .iter()
                    .map(|own| format!("\tYour ticket {own}"))
                    .collect(),
            ));
        }
        ("score" | "scores", Some(table)) => {
            return Some(Step::Say(vec![format!(
                "\t{}",
                crate::wording::standing(table.record())
            )]));
        }
        ("say", _) if !rest.is_empty() => RoomCommand::Say(rest.to_string()),
        ("give", Some(_)) if text::fold(rest) == "up" => RoomCommand::GiveUp,
        ("bot", Some(_)) => RoomCommand::CallBot,
        ("back", Some(_)) => RoomCommand::ComeBack,
        ("start", None) => RoomCommand::Start,
        ("allow", None) => RoomCommand::AllowCoach(true),
        ("bot", None) => match text::fold(if rest.is_empty() { "medium" } else { rest }).parse() {
            Ok(bot) => RoomCommand::AddBot(bot),
            Err(why) => return Some(Step::Say(vec![text::sentence(why)])),
        },
        ("remove", None) => match rest
            .parse::<usize>()
            .ok()
            .and_then(|number| room.players.get(number.checked_sub(1)?))
        {
            Some(player) if room.own_name.as_ref() == Some(&player.name) => {
                return Some(Step::Say(vec![
                    "\tThat seat is yours. To leave it, type: lobby".to_string(),
                ]));
            }
            Some(player) => RoomCommand::Remove(player.name.clone()),
            None => return Some(not_understood(rest, "Give the number of a seat.")),
        },
        ("rules", None) => match table_options(rest, &room.options.settings) {
            Ok(options) => {
                RoomCommand::SetRules(options.settings.choices, options.settings.wins_needed)
            }
            Err(why) => return Some(why),
        },
        _ => return None,
    };
    Some(Step::Run(LobbyRequest::AtTable(command)))
}

fn not_understood(answer: &str, advice: &str) -> Step {
    Step::Say(vec![format!(
        "I don't understand: {} {advice}",
        text::quote(answer)
    )])
}
