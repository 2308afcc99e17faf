//! One person's line mode: tell what is new, ask what the host is waiting for, and take an answer.
//!
//! [`Conversation::step`] does one round of that. The three files beside this have its parts.

mod answering;
mod asking;
mod reports;

use std::sync::Arc;
use std::time::Instant;

use super::answers::{Answers, Source};
use super::news::News;
use super::questions::Asking;
use super::set_up::SetUpQuestions;
use super::words;
use crate::play::{Moment, SettingsError};
use crate::view::{Fatal, Form, Host, Location, Needs, Reply, Report, Request, Row, View};
use reports::{Afterwards, OpenReport};

/// With this much output waiting, no more answers are taken.
const MAX_WAITING: usize = 16 << 10;

/// Bytes go in, and text comes out. It touches no terminal, socket or clock.
#[derive(Default)]
pub struct Conversation {
    answers: Answers,
    output: String,
    /// The next line has to end this one first.
    is_mid_line: bool,
    /// On a pipe, what is said about a word starts a line, and does not follow its question.
    pub puts_asides_on_own_line: bool,
    news: News,
    location: Option<Location>,
    set_up: Option<SetUpQuestions>,
    /// A question from a reply, which comes before any other.
    first_question: Option<Asking>,
    asked: Asked,
    /// The coach has spoken about the move that is being asked for.
    has_advised: bool,
    /// A page's instructions have been told.
    has_instructed: bool,
    /// The last request could not be carried out, so a roll is not made unasked: it would be tried for ever.
    is_stuck: bool,
    wants_solver: bool,
    /// Nothing else is said or asked until this has been printed.
    report: Option<OpenReport>,
    /// The rows that were last given numbers.
    listed: Vec<Arc<Row>>,
}

/// What has become of the latest question.
#[derive(Default)]
enum Asked {
    #[default]
    Nothing,
    /// It has been put in these words, and is not answered yet.
    Open(Box<Asking>, String),
    /// It was optional and has had a no, so it is not put again in these words.
    Declined(String),
}

/// Why a conversation is over.
pub enum End {
    Quit,
    /// There is nothing more to play, and nobody to ask.
    Finished,
    InputEnded,
    /// The options do not go with the names that were given.
    WrongOptions(SettingsError),
    Failed(Fatal),
}

/// What to do after a look at the view.
enum Step {
    Wait,
    LookAgain,
    Request(Request),
    /// The same, after a yes to a confirmation.
    Confirmed(Request),
    End(End),
}

impl Conversation {
    pub fn new(source: Source) -> Conversation {
        Conversation {
            answers: Answers::new(source),
            ..Conversation::default()
        }
    }

    /// One that is about nothing but this report.
    pub fn only_for(report: Report, source: Source) -> Conversation {
        Conversation {
            report: Some(OpenReport::new(report, Afterwards::End)),
            ..Conversation::new(source)
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Instant) {
        let echo = self.answers.receive(bytes, now);
        if !echo.is_empty() && !self.is_output_full() {
            self.output += &echo;
            self.is_mid_line = !echo.ends_with('\n');
        }
    }

    pub fn end_of_input(&mut self) {
        self.answers.end();
    }

    /// Whether only an answer or the time can move things on.
    pub fn is_waiting_for_answer(&self) -> bool {
        self.open_question().is_some() && self.answers.peek().is_none()
    }

    pub fn is_terminal(&self) -> bool {
        self.answers.source.is_terminal()
    }

    /// Whether it has stopped until its output is taken.
    pub fn is_output_full(&self) -> bool {
        self.output.len() >= MAX_WAITING
    }

    /// The rest of the output, with its line ended.
    pub fn last_output(&mut self) -> String {
        self.end_line();
        self.output()
    }

    /// What has been said since the last call.
    pub fn output(&mut self) -> String {
        let output = std::mem::take(&mut self.output);
        match self.answers.source {
            Source::RawTerminal => output.replace('\n', "\r\n"),
            _ => output,
        }
    }

    /// Tells what is new, and takes one answer. Returns whether there may be more to do at once.
    pub fn step(&mut self, host: &mut dyn Host, now: Moment) -> Result<bool, End> {
        if self.answers.is_interrupted {
            return Err(End::Quit);
        }
        if self.first_question.is_none() {
            self.set_up.take_if(|set_up| set_up.is_submitted());
        }
        let needs = self.needs(&host.view());
        let news = host.update(&needs, now).map_err(End::Failed)?;
        self.take_reply(news, &host.view())?;
        if self.is_output_full() {
            return Ok(false);
        }

        let view = host.view();
        let step = match self.report.take() {
            Some(open) => self.print_report(open, &view),
            None => self.converse(&view),
        };
        match step {
            Step::Wait => return Ok(self.needs(&view) != needs),
            Step::LookAgain => {}
            Step::Request(request) => {
                self.send(request, host, now)?;
            }
            Step::Confirmed(request) => {
                if self.send(request, host, now)? == Reply::Done && self.is_terminal() {
                    self.say(vec!["\tDone.".to_string()]);
                }
            }
            Step::End(end) => return Err(end),
        }
        self.answers.is_secret =
            matches!(&self.first_question, Some(Asking::Prompt(prompt)) if prompt.is_secret);
        Ok(true)
    }

    /// Makes a request, and acts on its reply.
    fn send(&mut self, request: Request, host: &mut dyn Host, now: Moment) -> Result<Reply, End> {
        self.has_advised = false;
        let reply = host.request(request, now).map_err(End::Failed)?;
        self.is_stuck = matches!(reply, Reply::Stuck(_));
        if !matches!(reply, Reply::Say(_) | Reply::Show(_)) && self.report.is_none() {
            self.go_on_after_answer();
        }
        if let Some(set_up) = self.set_up.as_mut().filter(|it| it.is_submitted()) {
            match reply {
                Reply::Refused(_) => set_up.reopen(None),
                Reply::SeatRefused(seat, _) => set_up.reopen(Some(seat)),
                _ => {}
            }
        }
        self.take_reply(reply.clone(), &host.view())?;
        Ok(reply)
    }

    fn needs(&self, view: &View) -> Needs {
        let record = view.record().filter(|_| self.wants_solver);
        let is_aside =
            self.report.is_some() || self.set_up.is_some() || self.first_question.is_some();
        Needs {
            solver: record.and_then(|record| record.solvable().ok()),
            report: self.report.as_ref().map(|open| open.report.clone()),
            standings: false,
            rules: self
                .set_up
                .as_ref()
                .map(|set_up| set_up.settings.choices.rules()),
            is_following: self.news.has_greeted(view) && !is_aside,
        }
    }

    fn take_reply(&mut self, reply: Reply, view: &View) -> Result<(), End> {
        match reply {
            Reply::Done | Reply::Later => {}
            Reply::Say(news) => self.say(vec![format!("\t{news}")]),
            Reply::Refused(why) | Reply::SeatRefused(_, why) => self.say(vec![why]),
            Reply::Show(report) => {
                self.report = Some(OpenReport::new(report, Afterwards::GoOn));
                self.close_question();
            }
            Reply::MainMenu => self.say(words::help(view)),
            Reply::Menu(menu) => self.print_page(&words::menu_page(menu), view),
            Reply::SetUp(form) => self.open_form(*form),
            Reply::Confirm(confirmation) => {
                self.first_question = Some(Asking::Confirm(confirmation))
            }
            Reply::Ask(prompt) => {
                self.say(Vec::from_iter(prompt.error.clone()));
                self.say(Vec::from_iter(prompt.preface.clone()));
                // A line cannot be offered again for correcting.
                self.first_question = prompt.text.is_none().then_some(Asking::Prompt(prompt));
            }
            Reply::Stuck(why) if self.is_terminal() => self.say(vec![why]),
            Reply::Stuck(why) => return Err(End::Failed(Fatal(why))),
            Reply::Quit => return Err(End::Quit),
        }
        Ok(())
    }

    fn open_form(&mut self, form: Form) {
        let set_up = SetUpQuestions::new(form, self.answers.source);
        self.say(set_up.opening());
        self.set_up = Some(set_up);
    }

    fn must_wait_for_solver(&mut self, view: &View) -> bool {
        let has_odds = view
            .record()
            .is_some_and(|record| record.solvable().is_ok());
        self.wants_solver = has_odds && view.solver.is_none();
        self.wants_solver
    }

    fn open_question(&self) -> Option<&Asking> {
        match &self.asked {
            Asked::Open(asking, _) => Some(asking),
            Asked::Nothing | Asked::Declined(_) => None,
        }
    }

    fn close_question(&mut self) {
        if self.open_question().is_some() {
            self.asked = Asked::Nothing;
        }
    }

    /// News that cuts in on a question means putting the question again.
    fn say(&mut self, lines: Vec<String>) {
        for line in lines {
            self.end_line();
            self.output += &line;
            self.output.push('\n');
            self.close_question();
        }
    }

    /// A terminal has ended the line itself, and on a pipe what follows goes on the line of the question.
    fn go_on_after_answer(&mut self) {
        self.is_mid_line &= self.answers.source == Source::RawTerminal;
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.is_mid_line) {
            self.output.push('\n');
        }
    }
}
