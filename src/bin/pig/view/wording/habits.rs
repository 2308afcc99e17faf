//! What is taught: where somebody loses most, what to do instead, and the rule to remember.

use pig_dice::{Action, Habit, Habits, SimpleRule, Situation};

use crate::text::percent;

/// Whoever gives away less than this in a game plays well. Always holding at 20 gives away 4%.
const PLAYS_WELL: f64 = 0.035;

/// Less than this is not worth a lesson.
const TRIFLE: f64 = 0.0005;

/// "Hold near 21. Dare more when behind. Once anybody has 71, roll for the win."
pub fn rule(rule: SimpleRule) -> String {
    if rule.race_from == 0 {
        return "Roll for the win from the start.".to_string();
    }
    if rule.race_from <= rule.hold_near {
        return format!(
            "Hold near {} at first. Once anybody has {}, roll for the win.",
            rule.hold_near, rule.race_from
        );
    }
    format!(
        "Hold near {}. Dare more when behind. Once anybody has {}, roll for the win.",
        rule.hold_near, rule.race_from
    )
}

/// What is given away. Mistakes can cost more than one whole win, which is no percentage.
pub fn cost(cost: f64) -> String {
    if cost >= 1.0 {
        wins(cost)
    } else {
        percent(cost)
    }
}

fn wins(cost: f64) -> String {
    format!("{cost:.1} wins")
}

/// How well somebody plays, who gives this away in an average game, and where they lose most.
pub fn verdict(name: &str, held_early: f64, rolled_long: f64, worst: Option<Habit>) -> Vec<String> {
    let total = held_early + rolled_long;
    let Some(worst) = worst else {
        return vec![format!("{name} plays perfectly: nothing was given away.")];
    };
    if total < TRIFLE {
        return vec![format!(
            "{name} plays almost perfectly: under 0.1% a game was given away."
        )];
    }
    let praise = if total < PLAYS_WELL {
        "plays well, and "
    } else {
        ""
    };
    let (when, did) = (situation(worst.situation), did(worst));
    let best = match (worst.played, worst.situation == Situation::Race) {
        (Action::Hold, true) => "rolls for the win".to_string(),
        (Action::Hold, false) => format!("rolls on to {}", worst.hold_at),
        (_, true) => "holds once it has enough to win".to_string(),
        (_, false) => format!("holds at {}", worst.hold_at),
    };
    let costs = [held_early, rolled_long];
    let [early, long] = if costs.iter().any(|&cost| cost >= 1.0) {
        costs.map(wins)
    } else {
        costs.map(percent)
    };
    vec![
        format!("{name} {praise}loses most {when}, by {did}. There, best play {best}."),
        format!(
            "An average game gave away {} by holding too early, and {} by rolling too long.",
            early, long
        ),
    ]
}

/// What somebody should do differently, after one game.
pub fn advice(name: &str, habits: &Habits) -> String {
    let total = habits.total();
    let Some(worst) = habits.worst() else {
        return format!("{name} made no mistakes.");
    };
    if total < TRIFLE {
        return format!("{name} played almost perfectly.");
    }
    let better = match (worst.played, worst.situation == Situation::Race) {
        (Action::Hold, true) => "roll for the win".to_string(),
        (Action::Hold, false) => format!("roll on to {}", worst.hold_at),
        (_, true) => "hold once you have enough to win".to_string(),
        (_, false) => format!("hold at {}", worst.hold_at),
    };
    let praise = if total < PLAYS_WELL {
        " played well. Next time"
    } else {
        ""
    };
    let (when, did) = (situation(worst.situation), did(worst));
    format!("{name}{praise}: {when}, {better} instead of {did}.")
}

/// A habit in a few words, for a table.
pub fn in_brief(habits: &Habits) -> String {
    match habits.worst().filter(|_| habits.total() >= TRIFLE) {
        Some(worst) if worst.played == Action::Hold => {
            format!("{}, by holding", situation(worst.situation))
        }
        Some(worst) => format!("{}, by rolling", situation(worst.situation)),
        None => "-".to_string(),
    }
}

fn situation(situation: Situation) -> &'static str {
    match situation {
        Situation::Behind => "when behind",
        Situation::Level => "when level",
        Situation::Ahead => "when ahead",
        _ => "in the final race",
    }
}

fn did(habit: Habit) -> String {
    match habit.played {
        Action::Hold => format!("holding at about {}", habit.turn_total),
        _ if habit.turn_total <= habit.hold_at => "rolling once more".to_string(),
        _ => format!("rolling on at about {}", habit.turn_total),
    }
}

#[cfg(test)]
mod tests {
    use pig_dice::{GameSolver, Rules};

    use super::*;

    #[test]
    fn a_lesson_never_sets_a_number_against_itself_or_mixes_its_units() {
        let solver = GameSolver::new(Rules::classic(), 2).unwrap();
        let mut habits = Habits::default();
        habits.add(solver.habit(&[0, 0], 0, 21, Action::Roll).unwrap());
        let page = verdict("Ann", 2.2, 0.1, habits.worst()).join(" ");
        assert!(page.contains("by rolling once more. There, best play holds at 21."));
        assert!(page.contains("2.2 wins by holding too early, and 0.1 wins by"));
    }
}
