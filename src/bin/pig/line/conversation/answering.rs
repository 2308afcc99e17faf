//! What to do with a line, or with the lack of one.

use super::{Conversation, End, Step};
use crate::error::Error;
use crate::line::answers::{MAX_QUEUED, Source};
use crate::line::questions::{self, Question};
use crate::line::reply::Reply;
use crate::line::{advice, commands};
use crate::reports::{PendingReport, Style};
use crate::view::wording;
use crate::view::{Request, View};

impl Conversation {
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

    pub(super) fn take(&mut self, line: &str, view: &View) -> Step {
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

    /// The end of the input counts only when an answer is needed, or the game is over.
    pub(super) fn without_answer(&self, view: &View) -> Step {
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
}
