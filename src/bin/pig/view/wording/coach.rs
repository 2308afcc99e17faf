//! The words of the coach.

use pig_dice::{Action, GameSolver, Habit, Odds, PigGame, Risk, Situation};

use crate::play::{Lesson, Record};
use crate::text::{self, percent};
use crate::view::wording;

/// The chance to win after each move, and which move is better.
pub fn chances(odds: Odds, turn_total: u32) -> [String; 2] {
    let roll = percent(odds.roll);
    if turn_total == 0 {
        return [
            format!("Chance to win: {roll}."),
            "Best: roll, to start the turn.".to_string(),
        ];
    }
    let chances = format!("To win: roll {roll}, hold {}.", percent(odds.hold));
    let close = if (odds.roll - odds.hold).abs() < 0.002 {
        ", by a hair"
    } else {
        ""
    };
    let best = wording::action(odds.best);
    [chances, format!("Best: {best}{close}.")]
}

/// The same in one line of 40 columns.
pub fn in_one_line(odds: Odds, turn_total: u32) -> String {
    let [chances, _] = chances(odds, turn_total);
    format!(
        "{chances} {}!",
        text::capitalise(wording::action(odds.best))
    )
}

/// Why the best move is best, in up to 33 columns.
pub fn reason(game: &PigGame, odds: Odds, solver: &GameSolver) -> String {
    let (seat, total) = (game.current_seat(), game.turn_total());
    let scores: Vec<u32> = game.players().iter().map(|player| player.score()).collect();
    let mut others = scores.clone();
    let score = others.remove(seat);
    let opponent = others.into_iter().max().unwrap_or_default();
    let roll_pays = Risk::of(game.rules()).expected_gain(score, total) > 0.0;
    if odds.best == Action::Hold {
        return if game.holding_wins() {
            "Holding wins the game.".to_string()
        } else if !roll_pays {
            format!("{total} is too much to risk.")
        } else if score > opponent {
            "You are ahead, so play safe.".to_string()
        } else if game.score_if_held() > opponent {
            "Holding takes the lead.".to_string()
        } else {
            "This is a good step to the win.".to_string()
        };
    }

    let hold_at = solver.hold_at(&scores, seat, total).unwrap_or(total);
    let target = game.rules().target;
    let is_for_the_win = !game.rules().even_turns && score + hold_at >= target;
    if game.rules().even_turns && opponent >= target && game.score_if_held() < opponent {
        "Holding now would lose.".to_string()
    } else if is_for_the_win && opponent > score && 2 * opponent >= target {
        "They are close: go for the win.".to_string()
    } else if is_for_the_win && 2 * game.score_if_held() >= target {
        "The win is in reach: go for it.".to_string()
    } else if is_for_the_win {
        "Go for the win in one turn.".to_string()
    } else if roll_pays {
        format!("Worth the risk, up to {hold_at}.")
    } else if opponent > score {
        format!("You are behind: dare up to {hold_at}.")
    } else {
        format!("Aim for {hold_at}, to finish sooner.")
    }
}

/// What a roll can lose.
pub fn risks(game: &PigGame) -> Vec<String> {
    let risk = Risk::of(game.rules());
    let loss = match game.turn_total() {
        0 => "only ends the turn".to_string(),
        turn_total => format!("loses {turn_total} points"),
    };
    let mut risks = vec![format!("A pig ({}) {loss}.", percent(risk.pig()))];
    if risk.wipeout() > 0.0 && game.score_if_held() > 0 {
        risks.push(format!(
            "Two 1s ({}) lose all {}.",
            percent(risk.wipeout()),
            game.score_if_held()
        ));
    }
    risks
}

/// The risks, and the points that a roll brings on average. Those can point the other way from the
/// odds, so they stand in for a [`reason`] only where there is none.
pub fn stakes(game: &PigGame) -> Vec<String> {
    let score = game.current_player().score();
    let gain = Risk::of(game.rules()).expected_gain(score, game.turn_total());
    let verb = if gain < 0.0 { "loses" } else { "gains" };
    let mut stakes = risks(game);
    if game.holding_wins() {
        stakes.insert(1, "Holding wins the game.".to_string());
    } else {
        stakes.insert(1, format!("A roll {verb} {:.1} on average.", gain.abs()));
    }
    stakes
}

/// What the coach says after a mistake, from the most words to the fewest.
pub fn lesson(lesson: Lesson, record: &Record) -> [String; 4] {
    let Habit {
        played,
        turn_total,
        cost,
        hold_at,
        ..
    } = lesson.habit;
    let name = record.name(lesson.seat);
    let (did, better) = (wording::did(played), wording::better_move(played, cost));
    let instead = if played == Action::Roll {
        "hold at"
    } else {
        "roll on to"
    };
    let is_for_the_win =
        lesson.habit.situation == Situation::Race && !record.game().rules().even_turns;
    let best = if is_for_the_win && played == Action::Hold {
        "rolls for the win".to_string()
    } else {
        format!("holds at {hold_at}")
    };
    let brief = format!("{} better to {instead} {hold_at}.", percent(cost));
    [
        format!("Coach: {name} {did} {turn_total}. {better} Best play {best}."),
        format!("{name} {did} {turn_total}. {better} Hold at {hold_at}."),
        format!("{name}: {brief}"),
        format!("{}: {brief}", text::shorten(name, 8)),
    ]
}

/// Why the coach cannot tell a mistake, if it cannot.
pub fn no_lessons(record: &Record) -> Option<String> {
    let reason = record.solvable().err()?;
    Some(format!(
        "The coach cannot mark moves here. {}",
        text::sentence(reason)
    ))
}
