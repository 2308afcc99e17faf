//! What is said in practice.

use pig_dice::Situation;

use super::{habits, rules_in_brief};
use crate::practice::{Answer, Progress, Question, Round, RoundResult};
use crate::text::{self, fine_percent};

pub const HOW_TO_ANSWER: &str = "Answer with a turn total, or win to roll for the win.";

pub fn introduction(round: &Round) -> Vec<String> {
    let about = rules_in_brief(round.options.rules).join(", ");
    let count = text::count(round.questions.len() as u64, "question");
    let own = round
        .questions
        .iter()
        .filter(|question| question.game.is_some())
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
    let source = match (question.was_missed, &question.game) {
        (true, _) => ", which you missed before",
        (_, Some(_)) => ", from one of your games",
        _ => "",
    };
    [format!("{number}{source}"), number]
}

/// Whether it was right, the best answer and what theirs costs; and then why.
pub fn feedback(round: &Round, question: &Question, answer: &Answer) -> [String; 2] {
    let verdict = if answer.is_right() {
        "Right."
    } else {
        "Not quite."
    };
    let (best, own) = (
        round.best(question),
        effective(round, question, answer.hold_at),
    );
    let cost = fine_percent(answer.cost);
    let again = match round.rolls_again_at(question) {
        Some(total) => format!(", but roll again at {total}"),
        None => String::new(),
    };
    let by_rule = round
        .solver
        .simple_rule()
        .hold_at(question.score, question.opponent);
    let exception = if !answer.is_right() && own == effective(round, question, by_rule) {
        "An exception to the rule. "
    } else {
        ""
    };
    let theirs = if own == best && again.is_empty() {
        "That".to_string()
    } else {
        doing(round, question, own)
    };
    [
        format!(
            "{verdict} Best is to {}{again}. {theirs} costs {cost}.",
            to_do(round, question, best)
        ),
        format!("{exception}{}", reason(round, question)),
    ]
}

/// The turn total that an answer comes to.
fn effective(round: &Round, question: &Question, hold_at: Option<u32>) -> u32 {
    hold_at.unwrap_or(u32::MAX).clamp(1, round.to_win(question))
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

fn reason(round: &Round, question: &Question) -> String {
    let (rule, best, to_win) = (
        round.solver.simple_rule(),
        round.best(question),
        round.to_win(question),
    );
    let (score, opponent, usual) = (question.score, question.opponent, rule.hold_near);
    let gap = score.abs_diff(opponent);
    if best >= to_win && opponent > score {
        format!(
            "They need only {}, so you cannot wait.",
            round.options.rules.target - opponent
        )
    } else if best >= to_win {
        format!("You need only {to_win}, which is worth one try.")
    } else if best.abs_diff(usual) <= 1 {
        format!("Nothing here calls for much more or less than the usual {usual}.")
    } else if best > usual && opponent > score + usual / 2 {
        format!("You are {gap} behind, so dare more than the usual {usual}.")
    } else if best < usual && score > opponent + usual / 2 {
        format!("You are {gap} ahead, so risk less than the usual {usual}.")
    } else {
        format!(
            "That leaves {} to go, which is a good step to the win.",
            to_win - best
        )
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

    let situation =
        |question: &Question| question.situation(round.options.rules.target, &round.solver);
    let missed: Vec<_> = round
        .answered()
        .filter(|(_, answer)| !answer.is_right())
        .collect();
    let learned = round
        .answered()
        .filter(|(question, answer)| question.was_missed && answer.is_right())
        .count();
    if learned > 0 {
        lines.push(format!("You now know {learned} that you missed before."));
    }
    let cost_in = |wanted: Situation| -> f64 {
        let alike = missed
            .iter()
            .filter(|(question, _)| situation(question) == wanted);
        alike.map(|(_, answer)| answer.cost).sum()
    };
    let rank =
        |(question, answer): &(&Question, &Answer)| (cost_in(situation(question)), answer.cost);
    let worst = missed.iter().reduce(|worst, next| {
        if rank(next) > rank(worst) {
            next
        } else {
            worst
        }
    });
    if let Some((question, answer)) = worst {
        let best = round.best(question);
        let fault = if effective(round, question, answer.hold_at) < best {
            "holding too early"
        } else {
            "rolling too long"
        };
        lines.push(format!(
            "You lost most {}, by {fault}: at {} against {}, {}.",
            habits::situation(situation(question)),
            question.score,
            question.opponent,
            to_do(round, question, best)
        ));
        if round.warning.is_none() {
            lines.push("What you missed comes back in the next round.".to_string());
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
