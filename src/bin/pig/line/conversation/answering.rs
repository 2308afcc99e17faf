//! Taking a line as the answer to the question that is open.

use super::{Asked, Conversation, End, Step};
use crate::line::advice;
use crate::line::answers::MAX_QUEUED;
use crate::line::questions::{self, Asking};
use crate::line::words::{self, Answer};
use crate::view::{Content, Fatal, Page, Request, View};

impl Conversation {
    /// What a line means. There is `None` if it has to wait for its question.
    fn meaning(&mut self, line: &str, view: &View) -> Option<Answer> {
        let asking = match &self.asked {
            Asked::Open(asking, _) => Some(asking.as_ref()),
            _ => None,
        };
        let table = match asking {
            Some(Asking::Page(page, _)) => page.table(),
            _ => view.page().and_then(Page::table),
        };
        let listed = match asking {
            Some(Asking::Throw) => &[][..],
            _ => &self.listed,
        };
        let as_word = || words::answer(line, view, table, listed);
        let is_back = words::after("back", line) == Some("");
        let can_go_back = !matches!(view.content, Content::SetUp(_));

        match (asking, &mut self.set_up) {
            (Some(Asking::Prompt(_) | Asking::Confirm(_)), _) if words::is_quit(line) => {
                Some(Answer::End(End::Quit))
            }
            (Some(asking @ (Asking::Prompt(_) | Asking::Confirm(_))), _) => {
                let answer = asking.answer(line, None);
                if matches!(answer, Answer::Request(_) | Answer::Confirmed(_))
                    || (questions::is_no(line) && !asking.needs_yes_or_no())
                {
                    self.first_question = None;
                }
                Some(answer)
            }
            (_, Some(set_up)) if !self.answers.source.is_terminal() => Some(set_up.answer(line)),
            (_, Some(set_up)) if set_up.list_verb.is_some() => {
                let answer = match as_word() {
                    _ if line.is_empty() || is_back => Answer::Say(Vec::new()),
                    Some(answer @ Answer::Request(_)) => answer,
                    Some(answer) => return Some(answer),
                    None => return Some(Answer::not_understood(line, "It is not in the list.")),
                };
                set_up.list_verb = None;
                Some(answer)
            }
            (_, Some(set_up)) if words::is_help(line) => {
                Some(Answer::Say([set_up.help(), words::offers(view)].concat()))
            }
            (_, Some(_)) if can_go_back && is_back => {
                self.set_up = None;
                Some(Answer::say("\tEverything is as it was."))
            }
            (_, Some(set_up)) => set_up
                .change(line)
                // No list is being asked about, so a number is not one of its rows.
                .or_else(|| as_word().filter(|_| words::number(line).is_none()))
                .or_else(|| Some(set_up.answer(line))),
            _ if let Some(answer) = as_word() => Some(answer),
            (Some(asking), _) => {
                let answer = asking.answer(line, view.record());
                if asking.is_optional() && questions::is_no(line) {
                    self.asked = Asked::Declined(asking.words(None));
                }
                Some(answer)
            }
            // What is typed out of turn is not kept for later, but what is piped waits.
            (None, _)
                if self.answers.source.is_terminal()
                    || view.game().is_some_and(|game| !game.is_seated()) =>
            {
                Some(Answer::say("\tThere is nothing for you to answer yet."))
            }
            (None, _) => None,
        }
    }

    pub(super) fn take(&mut self, line: &str, view: &View) -> Step {
        let Some(answer) = self.meaning(line, view) else {
            return self.without_answer(view);
        };
        let is_move = matches!(
            answer,
            Answer::Request(Request::Roll | Request::Hold | Request::Throw(_))
        );
        let wants_lessons =
            view.preferences.tutor && view.game().is_some_and(|game| game.is_our_move());
        let needs_solver = matches!(answer, Answer::Odds) || (is_move && wants_lessons);
        if needs_solver && self.must_wait_for_solver(view) {
            return Step::Wait;
        }

        self.answers.pop();
        self.close_question();
        if !self.puts_asides_on_own_line {
            self.go_on_after_answer();
        }
        match (answer, view.record()) {
            (Answer::End(end), _) => return Step::End(end),
            (Answer::Request(request), record) => {
                if is_move {
                    self.go_on_after_answer();
                }
                if let (true, Some(record), Some(solver)) = (needs_solver, record, view.solver) {
                    self.say(advice::lesson(&request, record, solver));
                }
                return Step::Request(request);
            }
            (Answer::Confirmed(request), _) => return Step::Confirmed(request),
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
    pub(super) fn without_answer(&self, view: &View) -> Step {
        let asking = self.open_question();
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
}
