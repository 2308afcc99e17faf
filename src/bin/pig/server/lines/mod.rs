//! Line mode for a visitor: the local game's narrator and question, among the server's own questions.

mod answers;
mod asides;
mod narrator;
mod questions;

use super::connection::Ending;
use super::host::{Guest, GuestView, News};
use crate::cli::AdviceOptions;
use crate::line::question;
use crate::lobby::{LobbyRequest, Refusal, RoomCommand};
use crate::play::{Command, Match, Moment, Record};
use crate::{text, wording};
use answers::{Answers, MAX_QUEUED};
use narrator::TableNarrator;
use questions::{Question, Step};

/// With this much output waiting to be sent, no more answers are taken.
const MAX_OUTPUT: usize = 16 << 10;

/// One visitor's conversation.
#[derive(Default)]
pub struct LineFront {
    answers: Answers,
    output: String,
    has_terminal: bool,
    narrator: TableNarrator,
    /// A question that comes before any other: for a name or a ticket.
    first_question: Option<Question>,
    /// The question that has been put, and is not answered yet.
    asked: Option<Question>,
    /// An optional question that has had a no.
    declined: Option<Question>,
    /// The output ends in a prompt, with no end to its line.
    is_mid_line: bool,
    /// Answers were left waiting because the output was full.
    pub was_cut_short: bool,
    is_muted: bool,
    advice: AdviceOptions,
    last_bell: Option<(u32, usize)>,
}

/// What to do after a look at the table.
enum Next {
    Wait,
    LookAgain,
    Run(LobbyRequest),
    End(Ending),
}

impl LineFront {
    pub fn new(has_terminal: bool, advice: AdviceOptions) -> LineFront {
        LineFront {
            has_terminal,
            advice,
            ..LineFront::default()
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Moment) {
        if !self.has_terminal {
            return self.answers.receive_piped(bytes);
        }
        let echo = self.answers.receive_typed(bytes, now);
        if self.output.len() < MAX_OUTPUT && !echo.is_empty() {
            self.is_mid_line = !echo.ends_with('\n');
            self.output += &echo;
        }
    }

    pub fn end_of_input(&mut self) {
        self.answers.end();
    }

    pub fn tell(&mut self, news: News) {
        match news {
            News::Refused(refusal) => {
                if matches!(refusal, Refusal::Name(_)) {
                    self.first_question = Some(Question::Name);
                }
                self.say(vec![refusal.to_string()]);
            }
            News::SeatIsWaiting => self.first_question = Some(Question::Ticket),
            News::TurnedOut(why) => self.say(vec![why.to_string()]),
            News::Replaced => {}
        }
    }

    /// Tells what is new, and takes one answer. Returns whether there may be more to do.
    pub fn step(&mut self, guest: &mut Guest, now: Moment) -> Result<bool, Ending> {
        self.was_cut_short = self.output.len() >= MAX_OUTPUT;
        if self.was_cut_short || guest.is_busy() {
            return Ok(false);
        }
        match guest.look(now, |guest, view| self.converse(guest, &view)) {
            Next::Wait => Ok(false),
            Next::LookAgain => Ok(true),
            Next::Run(request) => {
                guest.run(request, now);
                // A roll that nobody asked for would be tried for ever if the table refused it.
                match guest.news.last() {
                    Some(News::Refused(why @ (Refusal::CannotSave | Refusal::TooManyMoves))) => {
                        Err(Ending::refusal(why))
                    }
                    _ => Ok(true),
                }
            }
            Next::End(ending) => Err(ending),
        }
    }

    fn converse(&mut self, guest: &Guest, view: &GuestView) -> Next {
        let (question, record) = match view {
            GuestView::Lobby(tables) => {
                self.narrator = TableNarrator::default();
                // The numbers keep their meaning until the list is asked for again.
                let listed = self
                    .asked
                    .clone()
                    .filter(|asked| matches!(asked, Question::Lobby(_)));
                (
                    self.first_question
                        .clone()
                        .or(listed)
                        .or(Some(Question::Lobby(tables.clone()))),
                    None,
                )
            }
            GuestView::Table(room, table) => {
                let news = self
                    .narrator
                    .news(room, *table, self.is_muted, guest.are_dice_seeded());
                self.say(news);
                self.advice.coach &= room.allows_coach;
                self.advice.tutor &= room.allows_coach;
                self.ring(table.and_then(|table| room.role().turn_to_ring_for(table)));
                (Question::at_table(room, *table), table.map(Match::record))
            }
        };
        if question == Some(Question::RollOrHold)
            && record.is_some_and(|record| !record.game().can_hold())
        {
            return Next::Run(LobbyRequest::AtTable(RoomCommand::Play(Command::Roll)));
        }
        self.declined
            .take_if(|declined| Some(&*declined) != question.as_ref());
        let question = question.filter(|question| Some(question) != self.declined.as_ref());

        if question != self.asked {
            self.asked = None;
            if let Some(next) = self.ask(question, record, guest) {
                return next;
            }
        }
        match self.answers.peek().map(String::from) {
            Some(line) => self.take(&line, guest, view, record),
            None => self.without_answer(view, record),
        }
    }

    /// Puts a question, unless something else has to come first.
    fn ask(
        &mut self,
        question: Option<Question>,
        record: Option<&Record>,
        guest: &Guest,
    ) -> Option<Next> {
        let question = question?;
        let is_game_answer =
            |line| matches!(text::fold(line).as_str(), "r" | "roll" | "h" | "hold");
        let next_line = self.answers.peek();
        match (&question, record) {
            _ if question.is_optional() && next_line.is_some() => {
                // Somebody whose answers are waiting is there, and needs no bot.
                let comes_back = question == Question::ComeBack;
                return comes_back
                    .then_some(Next::Run(LobbyRequest::AtTable(RoomCommand::ComeBack)));
            }
            // Answers that were piped ahead go on through a match, and are dropped after it.
            (Question::Again(true), _) if next_line.is_some_and(is_game_answer) => {
                return Some(Next::Run(LobbyRequest::AtTable(RoomCommand::Play(
                    Command::Rematch,
                ))));
            }
            (Question::Again(false), _) if next_line.is_some_and(is_game_answer) => {
                self.answers.pop();
                return Some(Next::LookAgain);
            }
            (Question::RollOrHold, Some(record))
                if self.advice.coach && !self.advise(record, guest) =>
            {
                return Some(Next::Wait);
            }
            _ => {}
        }
        if let (Question::RollOrHold, Some(record), true) = (&question, record, self.has_terminal) {
            self.say(question::reminder(record));
        }
        self.end_line();
        self.output += &question.prompt(record);
        self.output += &self.answers.typed;
        self.is_mid_line = true;
        self.asked = Some(question);
        None
    }

    fn take(
        &mut self,
        line: &str,
        guest: &Guest,
        view: &GuestView,
        record: Option<&Record>,
    ) -> Next {
        let allows_coach = matches!(view, GuestView::Table(room, _) if room.allows_coach);
        let is_spectator = matches!(view, GuestView::Table(room, _) if room.own_name.is_none());
        let step = match (self.own_command(line, guest, view, record), &self.asked) {
            (Some(Next::Wait), _) => return Next::Wait,
            (Some(_), _) => Step::Say(Vec::new()),
            (None, asked) => match (questions::at_any_time(line, view), asked) {
                (Some(step), _) => step,
                (None, Some(asked)) => {
                    self.declined =
                        (asked.is_optional() && questions::is_no(line)).then(|| asked.clone());
                    asked.reply(line, record)
                }
                // What is typed out of turn is not kept for later, but what is piped waits.
                (None, None) if self.has_terminal || is_spectator => Step::Say(vec![
                    "\tThere is nothing for you to answer yet.".to_string(),
                ]),
                (None, None) => return self.without_answer(view, record),
            },
        };
        match (step, record) {
            (Step::Odds, Some(record)) if allows_coach => {
                if !self.advise(record, guest) {
                    return Next::Wait;
                }
            }
            (Step::Odds, _) => self.say(vec![format!("\t{}", wording::server::NO_COACH)]),
            (Step::Say(lines), _) => self.say(lines),
            (Step::Quit, _) => return Next::End(Ending::default()),
            (Step::Run(request), _) => {
                let Some(lesson) = self.lesson(&request, record, guest) else {
                    return Next::Wait;
                };
                self.answered();
                self.say(lesson);
                return Next::Run(request);
            }
        }
        self.answered();
        Next::LookAgain
    }

    fn answered(&mut self) {
        self.answers.pop();
        // As in the local game, what follows a piped answer goes on the line of its question.
        self.is_mid_line &= self.has_terminal;
        self.asked = None;
        self.first_question = None;
    }

    /// The end of the input counts only when an answer is needed, or the game is over.
    fn without_answer(&self, view: &GuestView, record: Option<&Record>) -> Next {
        let is_needed = self
            .asked
            .as_ref()
            .is_some_and(|asked| !asked.is_optional());
        let is_decided = record.is_some_and(|record| !record.is_undecided());
        let is_awaiting_rematch = matches!(view, GuestView::Table(room, _) if room.wants_rematch);
        let is_in_lobby = matches!(self.asked, Some(Question::Lobby(_)));
        if !self.answers.has_ended && !self.answers.has_overflowed {
            Next::Wait
        } else if (is_decided && !is_awaiting_rematch) || is_in_lobby {
            Next::End(Ending::default())
        } else if !is_needed {
            Next::Wait
        } else if self.answers.has_overflowed {
            Next::End(Ending::refusal(format!(
                "Too many answers were sent ahead: up to {MAX_QUEUED} bytes are kept."
            )))
        } else {
            Next::End(Ending::refusal(crate::error::Error::InputEnded))
        }
    }

    fn ring(&mut self, turn: Option<(u32, usize)>) {
        if self.has_terminal && turn.is_some() && turn != self.last_bell {
            self.last_bell = turn;
            self.output.push('\x07');
        }
    }

    /// News that cuts in on a question means putting the question again.
    fn say(&mut self, lines: Vec<String>) {
        for line in lines {
            self.end_line();
            self.output += &line;
            self.output.push('\n');
            self.asked = None;
        }
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.is_mid_line) {
            self.output.push('\n');
        }
    }

    pub fn take_output(&mut self) -> Vec<u8> {
        let output = std::mem::take(&mut self.output);
        if self.has_terminal {
            output.replace('\n', "\r\n").into_bytes()
        } else {
            output.into_bytes()
        }
    }

    pub fn finish(&mut self) -> Vec<u8> {
        self.end_line();
        self.take_output()
    }
}
