//! One person's line mode: tell what is new, ask what the game is waiting for, and take an answer.

mod answering;
mod asking;

use std::time::Instant;

use super::answers::{Answers, Source};
use super::outbox::Outbox;
use super::questions::Question;
use super::reporter::Reporter;
use super::set_up::SetUpQuestions;
use crate::error::Error;
use crate::play::{Moment, Preferences};
use crate::reports::PendingReport;
use crate::view::wording;
use crate::view::{Host, HostError, Needs, Request, View};

/// Bytes go in, and text comes out. It touches no terminal, socket or clock.
pub struct Conversation {
    answers: Answers,
    output: Outbox,
    reporter: Reporter,
    preferences: Preferences,
    set_up: Option<SetUpQuestions>,
    /// A question that comes before any other: for a name or a ticket.
    first_question: Option<Question>,
    /// The question that has been put, and is not answered yet.
    asked: Option<Question>,
    /// An optional question that has had a no.
    declined: Option<Question>,
    /// The coach has spoken about the move that is being asked for.
    has_advised: bool,
    wants_solver: bool,
    /// Nothing else is said or asked until this has been printed.
    pending: Option<PendingReport>,
}

/// Why a conversation is over.
pub enum End {
    Quit,
    /// There is nothing more to play, and nobody to ask.
    Finished,
    InputEnded,
    Failed(Error),
}

/// What to do after a look at the view.
enum Step {
    Wait,
    LookAgain,
    Request(Request),
    End(End),
}

impl Conversation {
    pub fn new(source: Source, preferences: Preferences) -> Conversation {
        Conversation {
            answers: Answers::new(source),
            output: Outbox::default(),
            reporter: Reporter::new(source != Source::Pipe),
            preferences,
            set_up: None,
            first_question: None,
            asked: None,
            declined: None,
            has_advised: false,
            wants_solver: false,
            pending: None,
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Instant) {
        let echo = self.answers.receive(bytes, now);
        if !echo.is_empty() && !self.output.is_full() {
            self.output.write(&echo);
            self.output.is_mid_line = !echo.ends_with('\n');
        }
    }

    pub fn end_of_input(&mut self) {
        self.answers.end();
    }

    /// Whether only an answer or the time can move things on.
    pub fn is_waiting_for_answer(&self) -> bool {
        self.asked.is_some() && self.answers.peek().is_none()
    }

    pub fn is_for_person(&self) -> bool {
        self.answers.source != Source::Pipe
    }

    /// Whether it has stopped until its output is taken.
    pub fn is_output_full(&self) -> bool {
        self.output.is_full()
    }

    /// What has been said since the last call. The last of all also ends its line.
    pub fn output(&mut self, is_last: bool) -> String {
        if is_last {
            self.output.end_line();
        }
        match self.answers.source {
            Source::RawTerminal => self.output.take().replace('\n', "\r\n"),
            _ => self.output.take(),
        }
    }

    /// Tells what is new, and takes one answer. Returns whether there may be more to do at once.
    pub fn step(&mut self, host: &mut dyn Host, now: Moment) -> Result<bool, End> {
        if self.answers.is_interrupted {
            return Err(End::Quit);
        }
        let needs = self.needs(&host.view());
        if let Err(error) = host.update(needs, now) {
            self.pending = None;
            self.report(error)?;
        }
        let view = host.view();
        if view.is_busy || self.output.is_full() {
            return Ok(false);
        }
        let step = if self.pending.is_some() {
            self.print_report(host)
        } else {
            self.converse(&view)
        };
        match step {
            Step::Wait => return Ok(self.needs(&view) != needs),
            Step::LookAgain => {}
            Step::Request(request) => {
                self.has_advised = false;
                if let Err(error) = host.request(request, now) {
                    self.report(error)?;
                }
            }
            Step::End(end) => return Err(end),
        }
        Ok(true)
    }

    fn print_report(&mut self, host: &dyn Host) -> Step {
        let text = match self.pending.as_mut().map(|report| report.text(host)) {
            Some(Ok(Some(text))) => text,
            Some(Err(error)) => error.to_string(),
            _ => return Step::Wait,
        };
        self.pending = None;
        self.say(vec![text]);
        self.say(
            host.view()
                .history
                .map_or(Vec::new(), |history| history.problems.clone()),
        );
        Step::LookAgain
    }

    fn needs(&self, view: &View) -> Needs {
        if let Some(report) = &self.pending {
            return report.needs();
        }
        let record = view.record().filter(|_| self.wants_solver);
        Needs {
            solver: record.and_then(|record| record.solvable().ok()),
            is_following: self.reporter.has_greeted(view),
            ..Needs::default()
        }
    }

    fn report(&mut self, error: HostError) -> Result<(), End> {
        let why = match error {
            HostError::Refused(why) => Some(why),
            HostError::NeedsName(why) => {
                self.first_question = Some(Question::Name);
                Some(why)
            }
            HostError::NeedsTicket(why) => {
                self.first_question = Some(Question::Ticket);
                let advice = format!(
                    "A seat without its key takes its ticket. {}",
                    wording::server::LOST_TICKET
                );
                self.say(Vec::from_iter(why));
                self.is_for_person().then_some(advice)
            }
            // A roll that nobody asked for would be tried for ever.
            HostError::Stuck(why) => return Err(End::Failed(Error::Refused(why))),
            HostError::Fatal(error) => return Err(End::Failed(error)),
            HostError::WouldLoseGame(_) => return Err(End::Quit),
        };
        self.say(Vec::from_iter(why));
        Ok(())
    }

    fn converse(&mut self, view: &View) -> Step {
        self.preferences.limit_to(view.allows_coach());
        let news = self.reporter.news(view, self.preferences);
        self.say(news);
        if self.reporter.is_time_to_ring(view) {
            self.output.write("\x07");
        }
        let question = self.next_question(view);
        if let Some(next) = self.without_asking(question.as_ref(), view) {
            return next;
        }
        self.declined
            .take_if(|declined| Some(&*declined) != question.as_ref());
        let question = question.filter(|question| Some(question) != self.declined.as_ref());
        if question != self.asked {
            self.asked = None;
            if let Some(next) = question.and_then(|question| self.ask(question, view)) {
                return next;
            }
        }
        match self.answers.peek().map(String::from) {
            Some(line) => self.take(&line, view),
            None => self.without_answer(view),
        }
    }

    fn must_wait_for_solver(&mut self, view: &View) -> bool {
        let has_odds = view
            .record()
            .is_some_and(|record| record.solvable().is_ok());
        self.wants_solver = has_odds && view.solver.is_none();
        self.wants_solver
    }

    /// News that cuts in on a question means putting the question again.
    fn say(&mut self, lines: Vec<String>) {
        for line in lines {
            self.output.write_line(&line);
            self.asked = None;
        }
    }
}
