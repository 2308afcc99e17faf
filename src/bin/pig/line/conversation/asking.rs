//! Telling the news, and putting the next question.

use super::{Asked, Conversation, End, Step};
use crate::line::advice;
use crate::line::questions::{self, Asking};
use crate::view::{Content, QuestionKind, Request, View};

impl Conversation {
    pub(super) fn converse(&mut self, view: &View) -> Step {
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
        let is_same = match (&self.asked, &asking) {
            (Asked::Open(_, old) | Asked::Declined(old), Some((_, words))) => old == words,
            _ => false,
        };
        if !is_same {
            self.asked = Asked::Nothing;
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
            (self.set_up, self.listed) = (None, Vec::new());
            self.close_question();
        }
        if let (Content::SetUp(form), None) = (view.content, &self.set_up) {
            self.open_form(form.clone());
        }
        let news = self.news.find(view, self.answers.source);
        // After news that cuts in, the advice comes again with the question.
        self.has_advised &= news.is_empty();
        self.say(news);
        if self.is_terminal() && self.news.is_time_to_ring(view) {
            self.output.push('\x07');
        }
    }

    fn next_question(&self, view: &View) -> Option<Asking> {
        match (&self.first_question, &self.set_up, self.open_question()) {
            (Some(first), ..) => Some(first.clone()),
            (_, Some(set_up), _) => set_up.question().map(Asking::Words),
            (.., Some(page @ Asking::Page(..))) => Some(page.clone()),
            _ => {
                let mut asking = Asking::of_view(view, self.answers.source);
                if let (Some(Asking::Page(page, _)), true) = (&mut asking, self.has_instructed) {
                    page.instructions.clear();
                }
                asking
            }
        }
    }

    /// Nobody is asked what they have no choice about, and a script needs no time to read or to think again.
    fn without_asking(&mut self, asking: Option<&Asking>, view: &View) -> Option<Step> {
        let request = match asking {
            None => self.set_up.as_mut()?.submit(),
            Some(Asking::RollOrHold) if !view.record()?.game().can_hold() && !self.is_stuck => {
                Request::Roll
            }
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

    pub(super) fn put(&mut self, asking: Asking, words: String) {
        self.end_line();
        let prompt = format!("{words}{}", self.answers.typed());
        self.output += &prompt;
        self.is_mid_line = !prompt.is_empty();
        self.has_instructed |= matches!(asking, Asking::Page(..));
        self.asked = Asked::Open(Box::new(asking), words);
    }
}
