//! The words of the coach and the tutor.

use pig_dice::{Action, Odds, PigGame, Risk};

use crate::play::{Lesson, Record};
use crate::text::{self, percent};
use crate::wording;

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

/// What a roll puts at stake, and what it brings on average.
pub fn stakes(game: &PigGame) -> Vec<String> {
    let risk = Risk::of(game.rules());
    let (score, turn_total) = (game.current_player().score(), game.turn_total());
    let loss = if turn_total == 0 {
        "only ends the turn".to_string()
    } else {
        format!("loses {turn_total} points")
    };
    let gain = risk.expected_gain(score, turn_total);
    let verb = if gain < 0.0 { "loses" } else { "gains" };

    let mut stakes = vec![format!("A pig ({}) {loss}.", percent(risk.pig()))];
    if game.holding_wins() {
        stakes.push("Holding wins the game.".to_string());
    } else {
        stakes.push(format!("A roll {verb} {:.1} on average.", gain.abs()));
    }
    if risk.wipeout() > 0.0 && game.score_if_held() > 0 {
        stakes.push(format!(
            "Two 1s ({}) lose all {}.",
            percent(risk.wipeout()),
            game.score_if_held()
        ));
    }
    stakes
}

/// What the tutor says, from the most words to the fewest.
pub fn lesson(lesson: Lesson, record: &Record) -> [String; 4] {
    let Lesson {
        played,
        turn_total,
        cost,
        hold_at,
        ..
    } = lesson;
    let name = record.name(lesson.seat);
    let (did, better) = (wording::did(played), wording::better_move(played, cost));
    let instead = if played == Action::Roll {
        "hold at"
    } else {
        "roll on to"
    };
    let rules = record.game().rules();
    let best =
        if lesson.score + hold_at >= rules.target && !rules.even_turns && played == Action::Hold {
            "rolls for the win".to_string()
        } else {
            format!("holds at {hold_at}")
        };
    let brief = format!("{} better to {instead} {hold_at}.", percent(cost));
    [
        format!("Tutor: {name} {did} {turn_total}. {better} Best play {best}."),
        format!("{name} {did} {turn_total}. {better} Hold at {hold_at}."),
        format!("{name}: {brief}"),
        format!("{}: {brief}", text::shorten(name, 8)),
    ]
}

/// Why the tutor will have nothing to say, if it will not.
pub fn no_tutor(record: &Record) -> Option<String> {
    let reason = record.solvable().err()?;
    Some(format!("No tutor in this game. {}", text::sentence(reason)))
}
