//! What a person is asked in line mode, and what their answers mean.

use super::words::Answer;
use super::{End, Source, advice};
use crate::play::{Dice, Record, RuleSet};
use crate::text;
use crate::view::print::{self, Style};
use crate::view::{
    Confirmation, GameView, Key, LocalCommand, Page, Prompt, Question, QuestionKind, Request, View,
};

/// The one thing that is being asked.
#[derive(Clone)]
pub enum Asking {
    RollOrHold,
    /// What real dice showed.
    Throw,
    /// In set-up or in practice, which take their own answers.
    Words(String),
    Host(Question),
    Prompt(Prompt),
    Confirm(Confirmation),
    /// A page as it was printed, so that its numbers keep their meaning, and what a blank line asks for.
    Page(Box<Page>, Option<Request>),
}

impl Asking {
    /// What the view itself has to ask, if anything.
    pub fn of_view(view: &View, source: Source) -> Option<Asking> {
        if let Some(page) = view.page().filter(|page| page.typed.is_some()) {
            let enter = view
                .offers
                .iter()
                .find(|offer| offer.key == Some(Key::Enter));
            return Some(Asking::Page(
                Box::new(page.clone()),
                enter.map(|offer| offer.request.clone()),
            ));
        }
        if view.game().is_some_and(|game| game.wants_throw()) {
            return Some(Asking::Throw);
        }
        match view.game().filter(GameView::is_our_move) {
            Some(game) if source.is_terminal() && roll_would_end_undo(game.record(), view) => {
                Some(Asking::Host(Question::pause(
                    "(enter to roll, or type undo) ",
                    Request::Roll,
                )))
            }
            Some(_) => Some(Asking::RollOrHold),
            None => view.question.cloned().map(Asking::Host),
        }
    }

    pub fn kind(&self) -> Option<QuestionKind> {
        match self {
            Asking::Host(question) => Some(question.kind),
            _ => None,
        }
    }

    /// Whether the game can go on without an answer.
    pub fn is_optional(&self) -> bool {
        matches!(
            self.kind(),
            Some(QuestionKind::Optional | QuestionKind::Present)
        )
    }

    /// Whether a blank line is no answer, since a no does something too.
    pub fn needs_yes_or_no(&self) -> bool {
        matches!(self, Asking::Confirm(confirmation) if confirmation.otherwise.is_some())
    }

    pub fn words(&self, record: Option<&Record>) -> String {
        match self {
            Asking::RollOrHold => record.map(advice::roll_or_hold).unwrap_or_default(),
            Asking::Throw => record.map(advice::throw_or_hold).unwrap_or_default(),
            Asking::Words(words) => words.clone(),
            Asking::Host(question) if question.kind == QuestionKind::Pause => {
                question.words.clone()
            }
            Asking::Host(question) => format!("{} (Y/N) ", question.words),
            Asking::Prompt(prompt) => format!("{} ", prompt.question),
            Asking::Confirm(confirmation) => {
                let words = confirmation
                    .words
                    .replace(",\n", ", ")
                    .replace(".\n", ". ")
                    .replace('\n', ". ");
                format!("\t{words}\n{} (Y/N) ", confirmation.title)
            }
            Asking::Page(page, _) => {
                let aside = page
                    .aside
                    .first()
                    .map_or(String::new(), |aside| format!(" {aside}."));
                let mut lines = vec![format!("{}.{aside}", page.title)];
                lines.extend(print::lines(page, Style::Spoken { has_numbers: true }));
                lines.extend_from_slice(&page.instructions);
                lines.extend(
                    page.typed
                        .as_ref()
                        .map(|(_, question)| format!("{question} ")),
                );
                lines.join("\n")
            }
        }
    }

    /// What a line means that is none of the words for any time.
    pub fn answer(&self, line: &str, record: Option<&Record>) -> Answer {
        let kind = self.kind();
        let is_pause = kind == Some(QuestionKind::Pause);
        let for_yes = match (self, record) {
            (Asking::RollOrHold, Some(record)) => return roll_or_hold(line, record),
            (Asking::Throw, Some(record)) => return throw_or_hold(line, record),
            (Asking::Prompt(_), _) if line.is_empty() => return Answer::Say(Vec::new()),
            (Asking::Prompt(prompt), _) => return Answer::request_with(&prompt.request, line),
            (Asking::Page(_, Some(request)), _) if line.is_empty() => {
                return Answer::Request(request.clone());
            }
            (Asking::Page(page, _), _) if let Some((prompt, _)) = &page.typed => {
                return Answer::request_with(&prompt.request, line);
            }
            (Asking::Host(question), _) => Answer::Request(question.request.clone()),
            (Asking::Confirm(choice), _) if self.needs_yes_or_no() => {
                Answer::Request(choice.request.clone())
            }
            (Asking::Confirm(confirmation), _) => Answer::Confirmed(confirmation.request.clone()),
            _ => return Answer::Say(Vec::new()),
        };
        match text::fold(line).as_str() {
            "y" | "yes" => for_yes,
            // A move that was typed ahead goes on too, but a word that was mistyped must not.
            _ if is_pause && (is_move(line) || is_no(line)) => for_yes,
            _ if is_pause => Answer::not_understood(line, "Press Enter to go on."),
            "" if kind == Some(QuestionKind::Ready) => for_yes,
            "n" | "no" if kind == Some(QuestionKind::Again) => Answer::End(End::Quit),
            "n" | "no"
                if let Asking::Confirm(Confirmation {
                    otherwise: Some(other),
                    ..
                }) = self =>
            {
                Answer::Request(other.clone())
            }
            _ if is_no(line) && !self.needs_yes_or_no() => Answer::Say(Vec::new()),
            _ => Answer::not_understood(line, "Please enter either \"Y\" or \"N\"."),
        }
    }
}

/// The first roll of a turn is made without asking, and after it no hold can be taken back. The
/// standard game is the one that the manual shows line by line, and has no such pause.
fn roll_would_end_undo(record: &Record, view: &View) -> bool {
    view.can_do(&Request::Local(LocalCommand::Undo))
        && !record.game().can_hold()
        && record.start.settings.choices.rule_set != RuleSet::Standard
}

pub fn is_no(answer: &str) -> bool {
    matches!(text::fold(answer).as_str(), "n" | "no" | "")
}

pub fn is_move_in(answer: &str, record: &Record) -> bool {
    is_move(answer)
        || (record.has_real_dice() && Dice::parse(answer, record.game().rules()).is_some())
}

fn is_move(answer: &str) -> bool {
    matches!(text::fold(answer).as_str(), "r" | "roll" | "h" | "hold")
}

fn roll_or_hold(line: &str, record: &Record) -> Answer {
    match text::fold(line).as_str() {
        "r" | "roll" | "y" | "yes" => Answer::Request(Request::Roll),
        "h" | "hold" | "n" | "no" => Answer::Request(Request::Hold),
        "" => Answer::Say(Vec::new()),
        _ => {
            let (_, roll, hold) = advice::words(record);
            Answer::not_understood(
                line,
                &format!("Please enter either \"{roll}\" or \"{hold}\"."),
            )
        }
    }
}

fn throw_or_hold(line: &str, record: &Record) -> Answer {
    if let Some(dice) = Dice::parse(line, record.game().rules()) {
        // It is tried on a copy, so that the coach does not speak of a throw that is refused.
        return match record.game().clone().roll_given(&dice.faces()) {
            Ok(_) => Answer::Request(Request::Throw(dice)),
            Err(why) => Answer::say(text::sentence(why)),
        };
    }
    match text::fold(line).as_str() {
        "h" | "hold" | "n" | "no" => {
            if record.bot_to_move().is_some() {
                Answer::say("The bot wants to roll.")
            } else if !record.game().can_hold() {
                Answer::say("A turn starts with a throw.")
            } else {
                Answer::Request(Request::Hold)
            }
        }
        "" => Answer::Say(Vec::new()),
        _ => Answer::not_understood(line, advice::how_to_throw(record)),
    }
}
