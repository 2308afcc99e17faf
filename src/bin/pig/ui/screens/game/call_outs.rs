//! A few words for the holds that change a game.

use pig_dice::{Event, Risk};

use crate::play::Record;
use crate::ui::draw;

/// What the latest move deserves, if it is a hold that stands out.
pub fn call_out(record: &Record, columns: u16) -> Option<String> {
    let Some(&Event::Held {
        seat,
        banked,
        score,
        ..
    }) = record.events().last()
    else {
        return None;
    };
    let (rules, before) = (record.game().rules(), score - banked);
    // A good turn goes on while a roll gains on average: to 20, in the classic game.
    let is_within_a_good_turn =
        |points: u32| Risk::of(rules).expected_gain(0, points.saturating_sub(1)) > 1e-9;
    let is_near_win = |score| is_within_a_good_turn(rules.target.saturating_sub(score));
    let others = record.seats().filter(|&other| other != seat);
    let leader = others.map(|other| record.score(other)).max()?;
    let is_first_round = record.turn_count() <= record.seats().len();

    let endings: &[&str] = if is_near_win(score) && !is_near_win(before) {
        &[" is one good turn from the win!", " is nearly there!"]
    } else if before < leader && leader < score && !is_first_round {
        &[" takes the lead!"]
    } else if !is_within_a_good_turn(banked * 2 / 3 + 1) {
        &[" banks a huge turn!", ": a huge turn!"]
    } else {
        return None;
    };
    let words = draw::after_name(record.name(seat), endings, columns.saturating_sub(6));
    Some(format!(" ★ {words} ★ "))
}
