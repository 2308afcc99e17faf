//! One person's line mode: tell what is new, ask what the host is waiting for, and take an answer.

use std::sync::Arc;
use std::time::Instant;

use super::advice;
use super::answers::{Answers, MAX_QUEUED, Source};
use super::questions::{self, Asking};
use super::reporter::Reporter;
use super::set_up::SetUpQuestions;
use super::words::{self, Answer};
use crate::play::{Moment, SettingsError};
use crate::practice::Round;
use crate::view::print::{self, Style};
use crate::view::wording::{self, practice::HOW_TO_ANSWER};
use crate::view::{
    Content, Fatal, Host, Location, Needs, NoReport, Page, QuestionKind, Reply, Report, Request,
    Row, View,
};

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
    reporter: Reporter,
    location: Option<Location>,
    set_up: Option<SetUpQuestions>,
    /// A question from a reply, which comes before any other.
    first_question: Option<Asking>,
    /// The question that has been put and is not answered yet, with its words.
    asked: Option<(Asking, String)>,
    /// The words of an optional question that has had a no.
    declined: Option<String>,
    /// The coach has spoken about the move that is being asked for.
    has_advised: bool,
    /// The last answer was a yes to something that had to be confirmed.
    has_confirmed: bool,
    wants_solver: bool,
    /// Nothing else is said or asked until this has been printed.
    report: Option<Report>,
    /// The conversation is over once it has been.
    ends_after_report: bool,
    /// In a round of practice, how many answers there were when it was last printed.
    answers_told: Option<usize>,
    /// The rows that were last given numbers.
    listed: Vec<Arc<Row>>,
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
            report: Some(report),
            ends_after_report: true,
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
        self.asked.is_some() && self.answers.peek().is_none()
    }

    pub fn is_terminal(&self) -> bool {
        self.answers.source != Source::Pipe
    }

    /// Whether it has stopped until its output is taken.
    pub fn is_output_full(&self) -> bool {
        self.output.len() >= MAX_WAITING
    }

    /// What has been said since the last call. The last of all also ends its line.
    pub fn output(&mut self, is_last: bool) -> String {
        if is_last {
            self.end_line();
        }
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
        let needs = self.needs(&host.view());
        let news = host.update(&needs, now).map_err(End::Failed)?;
        self.take_reply(news, &host.view())?;
        if self.is_output_full() {
            return Ok(false);
        }

        let view = host.view();
        let step = if self.report.is_some() {
            self.print_report(&view)
        } else {
            self.converse(&view)
        };
        match step {
            Step::Wait => return Ok(self.needs(&view) != needs),
            Step::LookAgain => {}
            Step::Request(request) => {
                self.has_advised = false;
                let was_asked_twice = std::mem::take(&mut self.has_confirmed);
                let reply = host.request(request, now).map_err(End::Failed)?;
                if !matches!(reply, Reply::Say(_) | Reply::Show(_)) && self.report.is_none() {
                    self.go_on_after_answer();
                }
                if was_asked_twice && reply == Reply::Done && self.is_terminal() {
                    self.say(vec!["\tDone.".to_string()]);
                }
                self.take_reply(reply, &host.view())?;
            }
            Step::End(end) => return Err(end),
        }
        self.answers.is_secret =
            matches!(&self.first_question, Some(Asking::Prompt(prompt)) if prompt.is_secret);
        Ok(true)
    }

    fn needs(&self, view: &View) -> Needs {
        let record = view.record().filter(|_| self.wants_solver);
        let is_aside =
            self.report.is_some() || self.set_up.is_some() || self.first_question.is_some();
        Needs {
            solver: record.and_then(|record| record.solvable().ok()),
            report: self.report.clone(),
            standings: false,
            rules: self
                .set_up
                .as_ref()
                .map(|set_up| set_up.settings.choices.rules()),
            is_following: self.reporter.has_greeted(view) && !is_aside,
        }
    }

    fn take_reply(&mut self, reply: Reply, view: &View) -> Result<(), End> {
        match reply {
            Reply::Done => {}
            Reply::Say(news) => self.say(vec![format!("\t{news}")]),
            Reply::Refused(why) => self.say(vec![why]),
            Reply::Show(report) => (self.report, self.asked) = (Some(report), None),
            Reply::MainMenu => self.say(words::help(view)),
            Reply::Menu(menu) => self.print_page(&words::menu_page(menu), view),
            Reply::SetUp(form) => self.open_form(SetUpQuestions::new(*form, self.is_terminal())),
            Reply::Confirm(confirmation) => {
                self.first_question = Some(Asking::Confirm(confirmation))
            }
            Reply::Ask(prompt) => {
                self.say(Vec::from_iter(prompt.error.clone()));
                self.say(Vec::from_iter(prompt.preface.clone()));
                // A line cannot be offered again for correcting.
                self.first_question = prompt.text.is_none().then_some(Asking::Prompt(prompt));
            }
            // A roll that nobody asked for would be tried for ever.
            Reply::Stuck(why) => return Err(End::Failed(Fatal(why))),
            Reply::Quit => return Err(End::Quit),
        }
        Ok(())
    }

    fn open_form(&mut self, set_up: SetUpQuestions) {
        self.say(set_up.opening());
        self.set_up = Some(set_up);
    }

    fn print_report(&mut self, view: &View) -> Step {
        let latest = view
            .report
            .filter(|latest| Some(&latest.report) == self.report.as_ref());
        match latest.map(|latest| &latest.page) {
            Some(Ok(page)) if let Some(round) = page.round() => {
                if self.answers_told.replace(round.answers.len()) != Some(round.answers.len()) {
                    self.print_page(page, view);
                }
                if let Some(step) = self.practise(round) {
                    return step;
                }
            }
            Some(Ok(page)) => self.print_page(page, view),
            Some(Err(NoReport::Failed(why))) if self.ends_after_report => {
                return Step::End(End::Failed(Fatal::new(why)));
            }
            Some(Err(NoReport::Failed(why))) => self.say(vec![why.clone()]),
            Some(Err(NoReport::NotReady(_))) | None => return Step::Wait,
        }
        (self.report, self.answers_told) = (None, None);
        if self.ends_after_report {
            Step::End(End::Finished)
        } else {
            Step::LookAgain
        }
    }

    /// Puts a round's next question, and takes its answer. There is no step once the round is over, or left.
    fn practise(&mut self, round: &Round) -> Option<Step> {
        let question = wording::practice::question(round.question()?);
        if self.asked.is_none() {
            let [heading, _] = wording::practice::heading(round, round.answers.len());
            self.put(Asking::Practice, format!("{heading}. {question} "));
        }
        let Some(line) = self.answers.peek().map(String::from) else {
            let has_ended = self.answers.has_ended || self.answers.has_overflowed;
            let too_soon = End::Failed(Fatal::new("The input ended before the round did."));
            return Some(if has_ended {
                Step::End(too_soon)
            } else {
                Step::Wait
            });
        };
        self.answers.pop();
        self.asked = None;
        self.is_mid_line &= self.answers.source != Source::Terminal;
        Some(match words::after("back", &line) {
            Some("") => return None,
            _ if words::is_quit(&line) => Step::End(End::Quit),
            _ if line.is_empty() || words::is_help(&line) => {
                self.say(vec![format!("{HOW_TO_ANSWER} To stop, type back.")]);
                Step::LookAgain
            }
            _ => Step::Request(Request::Answer(line)),
        })
    }

    fn print_page(&mut self, page: &Page, view: &View) {
        // Where the host's own page has rows, or the dice are real, numbers are for those.
        let has_numbers =
            view.page().is_none() && !view.game().is_some_and(|game| game.wants_throw());
        self.say(print::lines(page, Style::Spoken { has_numbers }));
        self.say(page.warnings.clone());

        let rows = page
            .table()
            .filter(|_| has_numbers)
            .map(|table| table.rows.clone());
        if let Some(rows) = rows
            && let Some((_, verb)) = rows.first().and_then(|row| row.choice.as_ref())
        {
            self.say(vec![format!("\tType a number to {verb} one.")]);
            self.listed = rows;
        }
    }

    fn converse(&mut self, view: &View) -> Step {
        self.tell_news(view);
        if view.is_busy {
            return Step::Wait;
        }

        let asking = self.next_question(view);
        if let Some(step) = self.without_asking(asking.as_ref(), view) {
            return step;
        }
        // A script is not asked what is only for a terminal.
        let asking = asking.filter(|asking| {
            self.is_terminal()
                || !matches!(asking, Asking::Host(question) if question.is_for_terminal)
        });
        let asking = asking.map(|asking| {
            let words = asking.words(view.record());
            (asking, words)
        });
        let words = asking.as_ref().map(|(_, words)| words);
        self.declined.take_if(|declined| Some(&*declined) != words);

        if self.declined.is_some() {
            self.asked = None;
        } else if words != self.asked.as_ref().map(|(_, words)| words) {
            self.asked = None;
            if let Some(step) = asking.and_then(|(asking, words)| self.ask(asking, words, view)) {
                return step;
            }
        }
        match self.answers.peek().map(String::from) {
            Some(line) => self.take(&line, view),
            None => self.without_answer(view),
        }
    }

    fn tell_news(&mut self, view: &View) {
        if self.location != Some(view.location()) {
            self.location = Some(view.location());
            (self.set_up, self.asked, self.listed) = (None, None, Vec::new());
        }
        if let (Content::SetUp(form), None) = (view.content, &self.set_up) {
            self.open_form(SetUpQuestions::new(form.clone(), self.is_terminal()));
        }
        let news = self.reporter.news(view, self.is_terminal());
        // After news that cuts in, the advice comes again with the question.
        self.has_advised &= news.is_empty();
        self.say(news);
        if self.is_terminal() && self.reporter.is_time_to_ring(view) {
            self.output.push('\x07');
        }
    }

    fn next_question(&self, view: &View) -> Option<Asking> {
        match (&self.first_question, &self.set_up, &self.asked) {
            (Some(first), ..) => Some(first.clone()),
            (_, Some(set_up), _) => set_up.question().map(Asking::SetUp),
            (.., Some((page @ Asking::Page(..), _))) => Some(page.clone()),
            _ => Asking::of_view(view, self.is_terminal()),
        }
    }

    /// Nobody is asked what they have no choice about, and a script needs no time to read or to think again.
    fn without_asking(&mut self, asking: Option<&Asking>, view: &View) -> Option<Step> {
        let request = match asking {
            None => self.set_up.take()?.request(),
            Some(Asking::RollOrHold) if !view.record()?.game().can_hold() => Request::Roll,
            _ if self.is_terminal() => return None,
            Some(Asking::Confirm(confirmation)) if confirmation.otherwise.is_none() => {
                self.first_question = None;
                confirmation.request.clone()
            }
            Some(Asking::Host(question)) if question.is_for_terminal => match question.kind {
                QuestionKind::Pause => question.request.clone(),
                QuestionKind::Again => return Some(Step::End(End::Finished)),
                _ => return None,
            },
            _ => return None,
        };
        Some(Step::Request(request))
    }

    /// Puts a question, unless something else has to come first.
    fn ask(&mut self, asking: Asking, words: String, view: &View) -> Option<Step> {
        let next_line = self.answers.peek();
        let is_our_move = view.game().is_some_and(|game| game.is_our_move());
        match (&asking, view.record()) {
            (Asking::Host(question), Some(record)) if next_line.is_some() => match question.kind {
                QuestionKind::Present => return Some(Step::Request(question.request.clone())),
                QuestionKind::Optional => return None,
                // Moves that were sent ahead go on through a match, and are dropped after it.
                QuestionKind::Again
                    if next_line.is_some_and(|line| questions::is_move_in(line, record)) =>
                {
                    if record.is_undecided() {
                        return Some(Step::Request(question.request.clone()));
                    }
                    self.answers.pop();
                    return Some(Step::LookAgain);
                }
                _ => {}
            },
            (Asking::RollOrHold | Asking::Throw, Some(record))
                if is_our_move && !self.has_advised =>
            {
                if view.preferences.coach {
                    if self.must_wait_for_solver(view) {
                        return Some(Step::Wait);
                    }
                    self.say(advice::odds(record, view.solver));
                }
                if self.is_terminal() {
                    self.say(advice::reminder(record));
                }
                self.has_advised = true;
            }
            _ => {}
        }

        self.put(asking, words);
        None
    }

    fn put(&mut self, asking: Asking, words: String) {
        self.end_line();
        let prompt = format!("{words}{}", self.answers.typed());
        self.output += &prompt;
        self.is_mid_line = !prompt.is_empty();
        self.asked = Some((asking, words));
    }

    /// What a line means. There is `None` if it has to wait for its question.
    fn meaning(&mut self, line: &str, view: &View) -> Option<Answer> {
        let asking = self.asked.as_ref().map(|(asking, _)| asking);
        let table = match asking {
            Some(Asking::Page(page, _)) => page.table(),
            _ => view.page().and_then(Page::table),
        };
        let listed = match asking {
            Some(Asking::Throw) => &[][..],
            _ => &self.listed,
        };
        let as_word = || words::answer(line, view, table, listed);
        let can_go_back = !matches!(view.content, Content::SetUp(_));

        match (asking, &mut self.set_up) {
            (Some(Asking::Prompt(_) | Asking::Confirm(_)), _) if words::is_quit(line) => {
                Some(Answer::Quit)
            }
            (Some(asking @ (Asking::Prompt(_) | Asking::Confirm(_))), _) => {
                let answer = asking.answer(line, None);
                self.has_confirmed =
                    matches!((asking, &answer), (Asking::Confirm(_), Answer::Request(_)))
                        && !asking.needs_yes_or_no();
                if matches!(answer, Answer::Request(_))
                    || (questions::is_no(line) && !asking.needs_yes_or_no())
                {
                    self.first_question = None;
                }
                Some(answer)
            }
            (_, Some(set_up)) if !set_up.is_terminal => Some(set_up.answer(line)),
            (_, Some(set_up)) if words::is_help(line) => {
                Some(Answer::Say([set_up.help(), words::offers(view)].concat()))
            }
            (_, Some(_)) if can_go_back && words::after("back", line) == Some("") => {
                self.set_up = None;
                Some(Answer::say("\tEverything is as it was."))
            }
            (_, Some(set_up)) => set_up
                .change(line)
                .or_else(as_word)
                .or_else(|| Some(set_up.answer(line))),
            _ if let Some(answer) = as_word() => Some(answer),
            (Some(asking), _) => {
                if asking.is_optional() && questions::is_no(line) {
                    self.declined = Some(asking.words(None));
                }
                Some(asking.answer(line, view.record()))
            }
            // What is typed out of turn is not kept for later, but what is piped waits.
            (None, _)
                if self.answers.source != Source::Pipe
                    || view.game().is_some_and(|game| !game.is_seated()) =>
            {
                Some(Answer::say("\tThere is nothing for you to answer yet."))
            }
            (None, _) => None,
        }
    }

    fn take(&mut self, line: &str, view: &View) -> Step {
        let Some(answer) = self.meaning(line, view) else {
            return self.without_answer(view);
        };
        let is_move = matches!(
            answer,
            Answer::Request(Request::Roll | Request::Hold | Request::Throw(_))
        );
        let is_tutored =
            view.preferences.tutor && view.game().is_some_and(|game| game.is_our_move());
        let needs_solver = matches!(answer, Answer::Odds) || (is_move && is_tutored);
        if needs_solver && self.must_wait_for_solver(view) {
            return Step::Wait;
        }

        self.answers.pop();
        self.asked = None;
        if !self.puts_asides_on_own_line {
            self.go_on_after_answer();
        }
        match (answer, view.record()) {
            (Answer::Quit, _) => return Step::End(End::Quit),
            (Answer::GiveUp(why), _) => return Step::End(End::WrongOptions(why)),
            (Answer::Request(request), record) => {
                if is_move {
                    self.go_on_after_answer();
                }
                if let (true, Some(record), Some(solver)) = (needs_solver, record, view.solver) {
                    self.say(advice::lesson(&request, record, solver));
                }
                return Step::Request(request);
            }
            (Answer::Change(request, news), _) => {
                self.say(vec![news]);
                return Step::Request(request);
            }
            (Answer::Say(lines), _) => self.say(lines),
            (Answer::Odds, Some(record)) => self.say(advice::odds(record, view.solver)),
            (Answer::Odds, None) => {}
        }
        self.go_on_after_answer();
        Step::LookAgain
    }

    /// The end of the input counts only when an answer is needed, or the game is over.
    fn without_answer(&self, view: &View) -> Step {
        let asking = self.asked.as_ref().map(|(asking, _)| asking);
        let is_needed = asking.is_some_and(|asking| !asking.is_optional());
        // Somebody who has agreed to a rematch is waiting for it.
        let is_over = view
            .game()
            .is_some_and(|game| !game.record().is_undecided() && (is_needed || !game.is_seated()));

        if !self.answers.has_ended && !self.answers.has_overflowed {
            Step::Wait
        } else if is_over || matches!(asking, Some(Asking::Page(..))) {
            Step::End(End::Finished)
        } else if !is_needed {
            Step::Wait
        } else if self.answers.has_overflowed {
            let why =
                format!("Too many answers were sent ahead: up to {MAX_QUEUED} bytes are kept.");
            Step::End(End::Failed(Fatal(why)))
        } else {
            Step::End(End::InputEnded)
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
            self.end_line();
            self.output += &line;
            self.output.push('\n');
            self.asked = None;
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
