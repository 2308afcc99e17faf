//! Which question comes next, and putting it.

use super::{Conversation, End, Step};
use crate::line::advice;
use crate::line::answers::Source;
use crate::line::lobby::LobbyList;
use crate::line::questions::{self, Question};
use crate::line::set_up::SetUpQuestions;
use crate::view::{Location, Request, View};

impl Conversation {
    pub(super) fn next_question(&mut self, view: &View) -> Option<Question> {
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
    pub(super) fn without_asking(&self, question: Option<&Question>, view: &View) -> Option<Step> {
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
    pub(super) fn ask(&mut self, question: Question, view: &View) -> Option<Step> {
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
}
