//! What is taught: where somebody loses most, what to do instead, and the rule to remember.

use pig_dice::{Action, GameSolver, Habit, Habits, Rating, SimpleRule, Situation};

use crate::stats::{GAMES_TO_GRADE, Grade, TurnCosts};
use crate::text::{fine_percent, percent};

/// Less than this is not worth a lesson.
const TRIFLE: f64 = 0.0005;

/// The rule to remember and what it is worth, in a long wording and a short one.
pub fn rule(solver: &GameSolver) -> [String; 2] {
    let SimpleRule {
        hold_near,
        gap_per_point,
        race_from,
        ..
    } = solver.simple_rule();
    let race = format!("Once anybody has {race_from}, roll for the win.");
    let [long, short] = match gap_per_point {
        _ if race_from == 0 => ["Roll for the win from the start."; 2].map(String::from),
        None => [(); 2].map(|()| format!("Hold at {hold_near}. {race}")),
        Some(gap) => [
            format!(
                "Hold at {hold_near}. Add 1 for every {gap} that you are behind, and take 1 off for every {gap} ahead. {race}"
            ),
            format!("Hold at {hold_near}, +1 per {gap} behind, -1 per {gap} ahead. {race}"),
        ],
    };
    match solver.simple_rule_chance().map(percent) {
        Some(chance) => [
            format!("{long} That wins {chance} against perfect play."),
            format!("{short} Wins {chance}."),
        ],
        None => [
            format!("{long} Its exact worth is not known for this game."),
            short,
        ],
    }
}

/// How a strategy does against perfect play, and where it loses most.
pub fn rating(name: &str, rating: &Rating, about: &str) -> Vec<String> {
    let (chance, habits) = (fine_percent(rating.against_perfect), &rating.habits);
    let mut lines = vec![format!(
        "{name} wins {chance} of its games against perfect play; {about}."
    )];
    lines.extend(verdict(
        name,
        habits.held_too_early(),
        habits.rolled_too_long(),
        habits.worst(),
    ));
    lines
}

/// What goes above the row that would gain so much, or that there is none.
pub fn row_to_add(name: &str, chance: f64, gain: Option<f64>) -> String {
    match gain {
        Some(gain) => format!(
            "To gain {} and win {} against perfect play, paste this row just under the heading of {name}:",
            fine_percent(gain),
            fine_percent(chance + gain)
        ),
        None => format!("Pig finds no row that would gain {name} as much as 0.01%."),
    }
}

/// How somebody's cost for each turn compares with the bots' in their place.
pub fn grade(name: &str, costs: &TurnCosts) -> String {
    let plays = match costs.grade() {
        None => {
            return format!(
                "{name} has too few games to be graded: it takes {GAMES_TO_GRADE} by the same rules."
            );
        }
        Some(Grade::BelowEasy) => "does not yet play as well as the easy bot",
        Some(Grade::Easy) => "plays about as well as the easy bot",
        Some(Grade::AboveEasy) => {
            "plays better than the easy bot, but not as well as the medium one"
        }
        Some(Grade::Medium) => "plays about as well as the medium bot",
        Some(Grade::MediumOrHard) => {
            "keeps up with the medium bot, but these games cannot tell it from the hard one"
        }
        Some(Grade::AboveMedium) => {
            "plays better than the medium bot, but not as well as the hard one"
        }
        Some(Grade::Hard) => "plays well: at least about as well as the hard bot",
    };
    let [own, easy, medium, hard] = [costs.own, costs.easy, costs.medium, costs.hard]
        .map(|cost| fine_percent(costs.per_turn(cost)));
    format!(
        "{name} {plays}. A turn gave away {own}. With the same dice: easy {easy}, medium {medium}, hard {hard}."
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

/// Where somebody loses most, who gives this away in an average game.
pub fn verdict(name: &str, held_early: f64, rolled_long: f64, worst: Option<Habit>) -> Vec<String> {
    let total = held_early + rolled_long;
    let Some(worst) = worst else {
        return vec![format!("{name} gave nothing away.")];
    };
    if total < TRIFLE {
        return vec![format!("{name} gave away under 0.1% a game.")];
    }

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
        format!("{name} loses most {when}, by {did}. There, best play {best}."),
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

    let (when, did) = (situation(worst.situation), did(worst));
    format!("{name}: {when}, {better} instead of {did}.")
}

/// Whether there is enough to go on, to speak of a change.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    Enough,
    TooLittle,
}

/// Whether the cost of something, such as "a turn", is falling. Luck moves it too, so a change has
/// to be large.
pub fn trend(what: &str, earlier: f64, lately: f64, evidence: Evidence) -> String {
    let is_well_below =
        |one: f64, other: f64| evidence == Evidence::Enough && 1.5 * one + TRIFLE < other;
    let way = if is_well_below(lately, earlier) {
        "Improving"
    } else if is_well_below(earlier, lately) {
        "Slipping"
    } else {
        "No clear change"
    };
    format!(
        "{way}: {what} cost {} earlier, and {} lately.",
        fine_percent(earlier),
        fine_percent(lately)
    )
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

pub fn situation(situation: Situation) -> &'static str {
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
