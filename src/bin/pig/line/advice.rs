//! The question "roll or hold?", and what is said to help with it.

use pig_dice::{Action, GameSolver};

use crate::play::{Lesson, Record, RuleSet};
use crate::view::Request;
use crate::view::wording::{self, coach};

pub fn roll_or_hold(record: &Record) -> String {
    let name = record.game().current_player().name();
    let (question, roll, hold) = words(record);
    format!("{question}, {name}? ({roll}/{hold}) ")
}

/// With real dice, for a person or a bot.
pub fn throw_or_hold(record: &Record) -> String {
    let game = record.game();
    let (name, range) = (
        game.current_player().name(),
        wording::face_range(game.rules()),
    );
    let faces = vec![range; game.rules().dice_count()].join(" ");
    if record.bot_to_move().is_some() {
        format!("{name} rolls. Throw for it. ({faces}) ")
    } else if game.can_hold() {
        format!("Throw or hold, {name}? ({faces}/H) ")
    } else {
        format!("Throw, {name}. ({faces}) ")
    }
}

/// What to answer with real dice.
pub fn how_to_throw(record: &Record) -> &'static str {
    match record.game().rules().dice_count() {
        1 => "Answer the face that was thrown, H to hold, or U to undo.",
        _ => "Answer both faces, as in 3 4, or H to hold, or U to undo.",
    }
}

/// At a terminal this takes the place of asking twice before a win is thrown away.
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

/// What a person at a terminal is told before the first move.
pub fn introduction(record: &Record) -> Vec<String> {
    let mut lines = rules(record);
    lines.push("\tAnswer ? for help.".to_string());
    lines
}

fn rules(record: &Record) -> Vec<String> {
    let mut lines = wording::how_to_play_in_lines(record.game().rules());
    lines.extend(record.start.settings.wins_needed.map(wording::match_rule));
    lines.iter().map(|line| format!("\t{line}")).collect()
}

pub fn help(record: &Record) -> Vec<String> {
    let (_, roll, hold) = words(record);
    let mut lines = rules(record);
    if record.is_over() {
        lines.push("\tAnswer score for the scores.".to_string());
        return lines;
    }
    lines.push(if record.has_real_dice() {
        format!("\t{}", how_to_throw(record))
    } else {
        format!("\tAnswer {roll} to roll, {hold} to hold, or Q to quit.")
    });
    lines.push("\tAnswer score for the scores, or odds for your chances.".to_string());
    lines
}

/// What the coach has to say before the question.
pub fn odds(record: &Record, solver: Option<&GameSolver>) -> Vec<String> {
    let game = record.game();
    let mut lines = Vec::new();
    let mut below = coach::stakes(game);
    if let Some(solver) = solver
        && let Some(outlook) = solver.outlook_in(game)
    {
        let chances = coach::chances(outlook.odds, game.turn_total());
        lines.push(format!("\t{}", chances.join(" ")));
        below = coach::risks(game);
        below.insert(0, coach::reason(game, outlook.odds, solver));
    }
    lines.push(format!("\t{}", below.join(" ")));
    lines
}

/// What the coach has to say about an answer, before it is played.
pub fn lesson(request: &Request, record: &Record, solver: &GameSolver) -> Vec<String> {
    let played = if *request == Request::Hold {
        Action::Hold
    } else {
        Action::Roll
    };
    let Some(lesson) = Lesson::of_move(record.game(), played, solver) else {
        return Vec::new();
    };
    let [words, ..] = coach::lesson(lesson, record);
    vec![format!("\t{words}")]
}

/// The question, and the letters that it offers for a roll and for a hold.
pub fn words(record: &Record) -> (&'static str, char, char) {
    match record.start.settings.choices.rule_set {
        RuleSet::Standard => ("Roll again", 'Y', 'N'),
        RuleSet::Quick | RuleSet::Classic => ("Roll or hold", 'R', 'H'),
    }
}
