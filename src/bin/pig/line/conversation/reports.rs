//! Printing a report or a menu, and going through a round of practice.

use super::{Conversation, End, Step};
use crate::line::questions::Asking;
use crate::line::{Source, words};
use crate::practice::Round;
use crate::view::print::{self, Style};
use crate::view::wording::{self, practice::HOW_TO_ANSWER};
use crate::view::{Fatal, NoReport, Page, Report, Request, View};

/// A report that has been asked for, and is not yet printed to its end.
pub struct OpenReport {
    pub report: Report,
    afterwards: Afterwards,
    /// In a round of practice, how many answers there were when it was last printed.
    answers_told: Option<usize>,
}

/// What the conversation does after a report.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    GoOn,
    End,
}

impl OpenReport {
    pub fn new(report: Report, afterwards: Afterwards) -> OpenReport {
        OpenReport {
            report,
            afterwards,
            answers_told: None,
        }
    }
}

impl Conversation {
    /// The report is kept open unless it has been printed to its end.
    pub(super) fn print_report(&mut self, mut open: OpenReport, view: &View) -> Step {
        let unfinished = match view.page_of(&open.report) {
            Some(Ok(page)) => {
                let answers = page.round().map_or(0, |round| round.answers.len());
                if open.answers_told.replace(answers) != Some(answers) {
                    self.print_page(page, view);
                }
                page.round().and_then(|round| self.practise(round))
            }
            Some(Err(NoReport::Failed(why))) if open.afterwards == Afterwards::End => {
                return Step::End(End::Failed(Fatal::new(why)));
            }
            Some(Err(NoReport::Failed(why))) => {
                self.say(vec![why.clone()]);
                None
            }
            Some(Err(NoReport::NotReady(_))) | None => Some(Step::Wait),
        };
        match (unfinished, open.afterwards) {
            (Some(step), _) => {
                self.report = Some(open);
                step
            }
            (None, Afterwards::GoOn) => Step::LookAgain,
            (None, Afterwards::End) => Step::End(End::Finished),
        }
    }

    /// Puts a round's next question, and takes its answer. There is no step once the round is over, or left.
    fn practise(&mut self, round: &Round) -> Option<Step> {
        let question = wording::practice::question(round.question()?);
        if self.open_question().is_none() {
            let [heading, _] = wording::practice::heading(round, round.answers.len());
            let words = format!("{heading}. {question} ");
            self.put(Asking::Words(words.clone()), words);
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
        self.close_question();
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

    pub(super) fn print_page(&mut self, page: &Page, view: &View) {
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
            match &mut self.set_up {
                Some(set_up) => set_up.list_verb = Some(verb),
                None => self.say(vec![format!("\tType a number to {verb} one.")]),
            }
            self.listed = rows;
        }
    }
}
