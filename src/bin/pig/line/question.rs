//! The question "roll or hold?", and what its answers mean.

use pig_dice::{Action, GameSolver};

use crate::play::{Command, Lesson, Record, RuleSet};
use crate::text;
use crate::wording::{self, coach};

/// What to do about an answer.
pub enum Reply {
    Play(Command),
    Quit,
    /// Give the coach's [`advice`], and ask again.
    Odds,
    /// Say these lines, if there are any, and ask again.
    AskAgain(Vec<String>),
}

pub fn prompt(record: &Record) -> String {
    let name = record.game().current_player().name();
    let (question, roll, hold) = words(record);
    format!("{question}, {name}? ({roll}/{hold}) ")
}

/// What a person at a terminal is told before the question. Scripts are not, since they compare lines.
pub fn reminder(record: &Record) -> Vec<String> {
    let game = record.game();
    if !game.holding_wins() {
        return Vec::new();
    }
    vec![format!(
        "\tHold now, and you win with {}!",
        game.score_if_held()
    )]
}

pub fn reply(answer: &str, record: &Record) -> Reply {
    match text::fold(answer).as_str() {
        "r" | "roll" | "y" | "yes" => Reply::Play(Command::Roll),
        "h" | "hold" | "n" | "no" => Reply::Play(Command::Hold),
        "?" | "help" => Reply::AskAgain(help(record)),
        "score" | "scores" => Reply::AskAgain(vec![format!("\t{}", wording::standing(record))]),
        "odds" => Reply::Odds,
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

/// What a person at a terminal is told before the first move.
pub fn introduction(record: &Record) -> Vec<String> {
    let mut lines = rules(record);
    lines.push("\tAnswer ? for help.".to_string());
    lines
}

fn rules(record: &Record) -> Vec<String> {
    let mut lines = wording::how_to_play(record.game().rules());
    lines.extend(record.start.settings.wins_needed.map(wording::match_rule));
    lines.iter().map(|line| format!("\t{line}")).collect()
}

pub fn help(record: &Record) -> Vec<String> {
    let (_, roll, hold) = words(record);
    let mut lines = rules(record);
    lines.push(format!(
        "\tAnswer {roll} to roll, {hold} to hold, or Q to quit."
    ));
    lines.push("\tAnswer score for the scores, or odds for your chances.".to_string());
    lines
}

/// What the coach has to say before the question.
pub fn advice(record: &Record, solver: Option<&GameSolver>) -> Vec<String> {
    let game = record.game();
    let mut lines = Vec::new();
    if let Some(outlook) = solver.and_then(|solver| solver.outlook_in(game)) {
        let chances = coach::chances(outlook.odds, game.turn_total());
        lines.push(format!("\t{}", chances.join(" ")));
    }
    lines.push(format!("\t{}", coach::stakes(game).join(" ")));
    lines
}

/// What the tutor has to say about an answer, before it is played.
pub fn lesson(command: Command, record: &Record, solver: &GameSolver) -> Vec<String> {
    let played = if command == Command::Roll {
        Action::Roll
    } else {
        Action::Hold
    };
    let Some(lesson) = Lesson::of_move(record.game(), played, solver) else {
        return Vec::new();
    };
    let [words, ..] = coach::lesson(lesson, record);
    vec![format!("\t{words}")]
}

/// The question, and the letters that it offers for a roll and for a hold.
fn words(record: &Record) -> (&'static str, char, char) {
    match record.start.settings.choices.rule_set {
        RuleSet::Standard => ("Roll again", 'Y', 'N'),
        RuleSet::Quick | RuleSet::Classic => ("Roll or hold", 'R', 'H'),
    }
}
