//! What is said in practice.

use pig_dice::Situation;

use super::{did, habits, rules_in_brief};
use crate::practice::{Answer, Progress, Question, Round, RoundResult};
use crate::text::{self, fine_percent};

pub const HOW_TO_ANSWER: &str = "Answer with a turn total, or win to roll for the win.";

pub fn introduction(round: &Round) -> Vec<String> {
    let about = rules_in_brief(round.options.rules).join(", ");
    let count = text::count(round.questions.len() as u64, "question");
    let own = round
        .questions
        .iter()
        .filter(|question| question.slip.is_some())
        .count();
    let opening = match &round.options.name {
        Some(name) if own > 0 => {
            format!("Practice for {name}, {about}: {count}, {own} from your own games.")
        }
        Some(name) => format!(
            "Practice for {name}, {about}: {count}, none from your own games by these rules."
        ),
        None => format!("Practice, {about}: {count}. For your own mistakes, give your name."),
    };
    vec![opening, HOW_TO_ANSWER.to_string()]
}

pub fn question(question: &Question) -> String {
    format!(
        "You have {}, and they have {}. Where do you hold?",
        question.score, question.opponent
    )
}

/// "Question 3 of 10, from one of your games", in wordings from long to short. `index` is from 0.
pub fn heading(round: &Round, index: usize) -> [String; 2] {
    let number = format!("Question {} of {}", index + 1, round.questions.len());
    let question = &round.questions[index];
    let source = match (question.was_missed, &question.slip) {
        (true, _) => ", which you missed before",
        (_, Some(_)) => ", from one of your games",
        _ => "",
    };
    [format!("{number}{source}"), number]
}

/// Whether it was right, the best answer and what theirs costs; and then whatever else there is to say.
pub fn feedback(round: &Round, question: &Question, answer: &Answer) -> Vec<String> {
    let (best, own) = (round.best(question), round.total(question, answer.hold_at));
    let (advice, cost) = (to_do(round, question, best), fine_percent(answer.cost));
    let theirs = doing(round, question, own);
    let mut lines = vec![if answer.is_right() && own == best {
        format!("Right. Best is to {advice}.")
    } else if answer.is_right() {
        format!("Right. Best is to {advice}. {theirs} costs {cost}.")
    } else if own == round.by_rule(question) {
        format!("That follows the rule to remember. Best is to {advice}, which gains {cost}.")
    } else {
        format!("Not quite. Best is to {advice}. {theirs} costs {cost}.")
    }];
    if let Some(slip) = &question.slip {
        let (did, total) = (did(slip.made.played), slip.made.turn_total);
        lines.push(format!("In your game you {did} {total}."));
    }
    lines.extend(reason(round, question));
    lines
}

fn to_do(round: &Round, question: &Question, total: u32) -> String {
    if total >= round.to_win(question) {
        "roll for the win".to_string()
    } else {
        format!("hold at {total}")
    }
}

fn doing(round: &Round, question: &Question, total: u32) -> String {
    if total >= round.to_win(question) {
        "Rolling for the win".to_string()
    } else {
        format!("Holding at {total}")
    }
}

/// There is none unless something in the scores explains the best answer.
fn reason(round: &Round, question: &Question) -> Option<String> {
    let (best, usual) = (round.best(question), round.solver.simple_rule().hold_near);
    let (gap, to_win) = (
        question.score.abs_diff(question.opponent),
        round.to_win(question),
    );
    let they_need = round.options.rules.target - question.opponent;
    match round.situation(question) {
        Situation::Race if they_need.min(to_win) > 2 * usual => None,
        Situation::Race if they_need < to_win => {
            Some(format!("They need only {they_need}, so you cannot wait."))
        }
        Situation::Race => Some(format!("You need only {to_win}, which is worth one try.")),
        Situation::Behind if best > usual + 1 => Some(format!(
            "You are {gap} behind, so dare more than the usual {usual}."
        )),
        Situation::Ahead if best + 1 < usual => Some(format!(
            "You are {gap} ahead, so risk less than the usual {usual}."
        )),
        _ => None,
    }
}

/// "Anything from 24 to 29 is right."
pub fn right_answers(round: &Round, question: &Question, answer: &Answer) -> String {
    match answer.right {
        (least, most) if most == least => "No other answer comes near it.".to_string(),
        (least, most) if most == round.to_win(question) => {
            format!("Anything from {least} up is right.")
        }
        (least, most) => format!("Anything from {least} to {most} is right."),
    }
}

/// How the round went, what to learn from it, and the rule to remember.
pub fn summary(round: &Round) -> Vec<String> {
    let RoundResult { asked, right, cost } = round.result();
    let mean = fine_percent(cost / f64::from(asked.max(1)));
    let mut lines = vec![format!(
        "{right} of {asked} right. An answer cost {mean} on average."
    )];

    let learned = round
        .answered()
        .filter(|(question, answer)| question.was_missed && answer.is_right())
        .count();
    if learned > 0 {
        lines.push(format!("You now know {learned} that you missed before."));
    }
    let missed = round.answered().filter(|(_, answer)| !answer.is_right());
    let worst = missed.max_by(|(_, one), (_, other)| one.cost.total_cmp(&other.cost));
    if let Some((question, answer)) = worst {
        let best = round.best(question);
        let fault = if round.total(question, answer.hold_at) < best {
            "holding too early"
        } else {
            "rolling too long"
        };
        lines.push(format!(
            "You lost most {}, by {fault}: at {} against {}, {}.",
            habits::situation(round.situation(question)),
            question.score,
            question.opponent,
            to_do(round, question, best)
        ));
        if round.warning.is_none() {
            lines.push("What you missed comes back until you get it right.".to_string());
        }
    }
    lines.push(format!("To remember: {}", habits::rule(&round.solver)[0]));
    lines
}

/// For a player's page, if they have finished a round.
pub fn progress(progress: &Progress) -> Option<String> {
    let results = &progress.results;
    let scores = Vec::from_iter(
        results
            .iter()
            .map(|result| format!("{}/{}", result.right, result.asked)),
    );
    let scores = format!("Right in practice, oldest first: {}.", scores.join(", "));
    let mean = |rounds: &[RoundResult]| {
        let asked: f64 = rounds.iter().map(|round| f64::from(round.asked)).sum();
        rounds.iter().map(|round| round.cost).sum::<f64>() / asked.max(1.0)
    };
    match results.split_at(results.len() / 2) {
        ([], []) => None,
        ([], _) => Some(format!("{scores} It takes another round to show a trend.")),
        (earlier, later) => Some(format!(
            "{scores} {}",
            habits::trend(
                "an answer",
                mean(earlier),
                mean(later),
                habits::Evidence::Enough
            )
        )),
    }
}
