//! One person's line mode: tell what is new, ask what the game is waiting for, and take an answer.

use std::time::Instant;

use super::answers::{Answers, MAX_QUEUED, Source};
use super::lobby::LobbyList;
use super::outbox::Outbox;
use super::questions::{self, Question};
use super::reply::Reply;
use super::reporter::Reporter;
use super::set_up::SetUpQuestions;
use super::{advice, commands};
use crate::error::Error;
use crate::host::{Host, HostError, Location, Needs, Request, View};
use crate::play::{Moment, Preferences};
use crate::reports::{PendingReport, Style};
use crate::wording;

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

    fn next_question(&mut self, view: &View) -> Option<Question> {
        match (view.location, &self.asked) {
            (Location::SetUp, _) => {
                if self.set_up.is_none() {
                    let set_up = SetUpQuestions::new(view.set_up?.settings.clone());
                    self.say(set_up.opening());
                    self.set_up = Some(set_up);
                }
                self.set_up.as_ref()?.question().map(Question::SetUp)
            }
            (Location::Lobby, _) if self.first_question.is_some() => self.first_question.clone(),
            // The numbers keep their meaning until the list is asked for again.
            (Location::Lobby, Some(Question::Lobby(_))) => self.asked.clone(),
            (Location::Lobby, _) => Some(Question::Lobby(LobbyList::new(
                view.lobby?,
                self.is_for_person(),
            ))),
            _ => Question::at_table(view, self.is_for_person()),
        }
    }

    /// Nobody is asked what they have no choice about, and a script needs no time to read.
    fn without_asking(&self, question: Option<&Question>, view: &View) -> Option<Step> {
        let is_local_script = self.answers.source == Source::Pipe && !view.is_on_server();
        match question {
            None if view.location == Location::SetUp => Some(Step::Request(Request::Start(
                self.set_up.as_ref()?.settings.clone(),
            ))),
            Some(Question::RollOrHold) if !view.record()?.game().can_hold() => {
                Some(Step::Request(Request::Roll))
            }
            Some(Question::Again(_)) if is_local_script => Some(Step::End(End::Finished)),
            Some(question) if is_local_script => question.after_pause().map(Step::Request),
            _ => None,
        }
    }

    /// Puts a question, unless something else has to come first.
    fn ask(&mut self, question: Question, view: &View) -> Option<Step> {
        let next_line = self.answers.peek();
        match (&question, view.record()) {
            // Somebody whose answers are waiting is there, and needs no bot.
            (Question::ComeBack, _) if next_line.is_some() => {
                return Some(Step::Request(Request::ComeBack));
            }
            (Question::CallBot(_), _) if next_line.is_some() => return None,
            // Answers that were piped ahead go on through a match, and are dropped after it.
            (Question::Again(true), _) if next_line.is_some_and(questions::is_move) => {
                return Some(Step::Request(Request::Rematch));
            }
            (Question::Again(false), _) if next_line.is_some_and(questions::is_move) => {
                self.answers.pop();
                return Some(Step::LookAgain);
            }
            (Question::RollOrHold, Some(record)) if !self.has_advised => {
                if self.preferences.coach {
                    if self.must_wait_for_solver(view) {
                        return Some(Step::Wait);
                    }
                    let is_piped = self.answers.source == Source::Pipe;
                    self.say(advice::odds(record, view.solver, is_piped));
                }
                if self.is_for_person() {
                    self.say(advice::reminder(record));
                }
                // On a server talk and news cut in, so the advice comes again with the question.
                self.has_advised = !view.is_on_server();
            }
            _ => {}
        }
        self.output.end_line();
        self.output
            .write(&(question.prompt(view.record()) + &self.answers.typed));
        // For the same reason, only there does a question have its line to itself.
        self.output.is_mid_line = view.is_on_server();
        self.asked = Some(question);
        None
    }

    /// What a line means. There is `None` if it has to wait for its question.
    fn reply(&mut self, line: &str, view: &View) -> Option<Reply> {
        let is_typed = self.is_for_person();
        if (is_typed || view.is_on_server())
            && let Some(reply) = commands::reply(line, view, self.preferences)
        {
            return Some(reply);
        }
        match &self.asked {
            Some(Question::SetUp(_)) => Some(self.set_up.as_mut()?.answer(line)),
            Some(asked) => {
                self.declined =
                    (asked.is_optional() && questions::is_no(line)).then(|| asked.clone());
                Some(asked.reply(line, view.record()))
            }
            // What is typed out of turn is not kept for later, but what is piped waits.
            None if view.is_on_server() && (is_typed || !view.is_seated()) => {
                Some(Reply::say("\tThere is nothing for you to answer yet."))
            }
            None => None,
        }
    }

    fn take(&mut self, line: &str, view: &View) -> Step {
        let Some(reply) = self.reply(line, view) else {
            return self.without_answer(view);
        };
        let needs_solver = match &reply {
            Reply::Odds | Reply::Review => view.allows_coach(),
            Reply::Request(Request::Roll | Request::Hold) => self.preferences.tutor,
            _ => false,
        };
        if needs_solver && self.must_wait_for_solver(view) {
            return Step::Wait;
        }
        let mut request = None;
        let is_piped = self.answers.source == Source::Pipe;
        match (reply, view.record()) {
            (Reply::Quit, _) => return Step::End(End::Quit),
            (Reply::Request(asked_for), _) => request = Some(asked_for),
            (Reply::NewTable(options, preferences), _) => {
                self.preferences.coach |= preferences.coach;
                self.preferences.tutor |= preferences.tutor;
                request = Some(Request::NewTable(options));
            }
            (Reply::Say(lines), _) => self.say(lines),
            (Reply::Report(report), _) => {
                self.pending = Some(PendingReport::new(report, Style::IN_WORDS))
            }
            (Reply::Prefer(preferences, news), _) => {
                (self.preferences, self.has_advised) = (preferences, false);
                self.say(vec![news]);
            }
            (Reply::Odds, Some(record)) if view.allows_coach() => {
                self.say(advice::odds(record, view.solver, is_piped))
            }
            (Reply::Review, Some(record)) => {
                let review = view.solver.and_then(|solver| record.review(solver));
                self.say(wording::review::in_words(record, review.as_ref(), is_piped));
            }
            (Reply::Odds | Reply::Review, _) => {
                self.say(vec![format!("\t{}", wording::server::NO_COACH)])
            }
        }
        self.answers.pop();
        // What follows a piped answer goes on the line of its question.
        self.output.is_mid_line &= self.answers.source == Source::RawTerminal;
        (self.asked, self.first_question) = (None, None);
        let Some(request) = request else {
            return Step::LookAgain;
        };
        if let (true, Some(record), Some(solver)) = (needs_solver, view.record(), view.solver) {
            self.say(advice::lesson(&request, record, solver));
        }
        Step::Request(request)
    }

    fn must_wait_for_solver(&mut self, view: &View) -> bool {
        let has_odds = view
            .record()
            .is_some_and(|record| record.solvable().is_ok());
        self.wants_solver = has_odds && view.solver.is_none();
        self.wants_solver
    }

    /// The end of the input counts only when an answer is needed, or the game is over.
    fn without_answer(&self, view: &View) -> Step {
        let is_needed = self
            .asked
            .as_ref()
            .is_some_and(|asked| !asked.is_optional());
        let is_decided = view.record().is_some_and(|record| !record.is_undecided());
        let is_awaiting_rematch = view.room.is_some_and(|room| room.wants_rematch);
        let is_in_lobby = matches!(self.asked, Some(Question::Lobby(_)));
        if !self.answers.has_ended && !self.answers.has_overflowed {
            Step::Wait
        } else if (is_decided && !is_awaiting_rematch) || is_in_lobby {
            Step::End(End::Finished)
        } else if !is_needed {
            Step::Wait
        } else if self.answers.has_overflowed {
            let why =
                format!("Too many answers were sent ahead: up to {MAX_QUEUED} bytes are kept.");
            Step::End(End::Failed(Error::Refused(why)))
        } else {
            Step::End(End::InputEnded)
        }
    }

    /// News that cuts in on a question means putting the question again.
    fn say(&mut self, lines: Vec<String>) {
        for line in lines {
            self.output.write_line(&line);
            self.asked = None;
        }
    }
}
