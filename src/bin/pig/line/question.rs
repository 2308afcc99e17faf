//! The question "roll or hold?", and what its answers mean.

use pig_dice::Solver;

use crate::table::{Command, Record, RuleSet};
use crate::text;
use crate::wording::coach;

/// What to do about an answer.
pub enum Reply {
    Play(Command),
    Quit,
    /// Say these lines, if there are any, and ask again.
    AskAgain(Vec<String>),
}

pub fn prompt(record: &Record) -> String {
    let name = record.game().current_player().name();
    let (question, roll, hold) = words(record);
    format!("{question}, {name}? ({roll}/{hold}) ")
}

pub fn reply(answer: &str, record: &Record) -> Reply {
    match text::fold(answer).as_str() {
        "r" | "roll" | "y" | "yes" => Reply::Play(Command::Roll),
        "h" | "hold" | "n" | "no" => Reply::Play(Command::Hold),
        "" => Reply::AskAgain(Vec::new()),
        _ if is_quit(answer) => Reply::Quit,
        _ => {
            let (_, roll, hold) = words(record);
            let answer = text::quote(answer);
            Reply::AskAgain(vec![format!(
                "I don't understand: {answer} Please enter either \"{roll}\" or \"{hold}\"."
            )])
        }
    }
}

pub fn is_quit(answer: &str) -> bool {
    matches!(text::fold(answer).as_str(), "q" | "quit")
}

/// What the coach has to say before the question.
pub fn advice(record: &Record, solver: Option<&Solver>) -> Vec<String> {
    let game = record.game();
    let mut lines = Vec::new();
    if let Some(odds) = solver.and_then(|solver| solver.odds_in(game)) {
        let chances = coach::chances(odds, game.turn_total());
        lines.push(format!("\t{}", chances.join(" ")));
    }
    lines.push(format!("\t{}", coach::stakes(game).join(" ")));
    lines
}

/// The question, and the letters that it offers for a roll and for a hold.
fn words(record: &Record) -> (&'static str, char, char) {
    match record.start.settings.choices.rule_set {
        RuleSet::Standard => ("Roll again", 'Y', 'N'),
        RuleSet::Quick | RuleSet::Classic => ("Roll or hold", 'R', 'H'),
    }
}
