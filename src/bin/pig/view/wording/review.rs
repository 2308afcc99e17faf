//! What is said in the review of a finished game.

use pig_dice::{Decision, Event, Review};

use super::habits;
use crate::play::Record;
use crate::stats;
use crate::text::{self, percent};

/// The most rounds that a review in words goes through one by one.
const MAX_ROUNDS_TOLD: usize = 15;

/// Luck or choices that are worth less than this had no part in a win.
const LEAST_CAUSE: f64 = 0.02;

pub const ACCOUNTS: &str = "The accounts, counting a win as 1";

/// What each person should do differently, with their seat. Whoever gave away most comes first.
pub fn lessons(record: &Record, review: &Review) -> Vec<(usize, String)> {
    let by_seat = stats::habits_by_seat(record, review);
    let mut people: Vec<usize> = record
        .seats()
        .filter(|&seat| record.is_person(seat))
        .collect();
    people.sort_by(|&one, &other| by_seat[other].total().total_cmp(&by_seat[one].total()));
    let advice = |seat: usize| (seat, habits::advice(record.name(seat), &by_seat[seat]));
    people.into_iter().map(advice).collect()
}

/// Who won, and whether that was luck.
pub fn verdict(record: &Record, review: &Review) -> String {
    let (name, luck, choice) = causes(record, review);
    let cause = if choice < -LEAST_CAUSE {
        "luck, against better play"
    } else if luck < -LEAST_CAUSE {
        "better play, against the dice"
    } else if luck.min(choice) > LEAST_CAUSE {
        "both luck and better play"
    } else if luck > choice {
        "luck"
    } else {
        "better play"
    };
    format!("{name} won by {cause}.")
}

/// The verdict in the words that scripts rely on.
fn verdict_for_scripts(record: &Record, review: &Review) -> String {
    let (name, luck, choice) = causes(record, review);
    let both_helped = luck.min(choice) > 0.0005;
    let mostly = if both_helped { "mostly " } else { "" };
    let cause = if luck > choice { "luck" } else { "better play" };
    let (luck, choice) = (signed_percent(luck), signed_percent(choice));
    format!("{name} won {mostly}by {cause}: dice {luck}, choices {choice}.")
}

/// The winner's name, and what they gained by the dice and by everybody's choices.
fn causes<'a>(record: &'a Record, review: &Review) -> (&'a str, f64, f64) {
    let winner = record.game().winner().unwrap_or_default();
    let account = &review.players[winner];
    (
        record.name(winner),
        account.luck,
        account.gain_from_others - account.cost,
    )
}

/// Everybody's mistakes, each with its seat, the costliest first.
pub fn costliest(review: &Review) -> Vec<(usize, Decision)> {
    let mut mistakes = Vec::new();
    for (seat, player) in review.players.iter().enumerate() {
        mistakes.extend(player.mistakes.iter().map(|&mistake| (seat, mistake)));
    }
    mistakes.sort_by(|(_, one), (_, other)| other.cost.total_cmp(&one.cost));
    mistakes
}

pub fn mistake(name: &str, made: &Decision) -> String {
    let Decision {
        round,
        score,
        opponent,
        turn_total,
        ..
    } = made;
    let (did, better) = (
        super::did(made.played),
        super::better_move(made.played, made.cost),
    );
    format!("{name} {did} {turn_total} with {score} against {opponent} (round {round}). {better}")
}

pub fn no_odds(record: &Record) -> Option<String> {
    let reason = record.solvable().err()?;
    Some(format!("No luck or choice is shown: {reason}."))
}

/// The sum that leads from each player's starting chance to the result, as a table.
/// Luck can be worth more than a whole win, so these figures are no percentages.
pub fn accounts(record: &Record, review: &Review, columns: usize) -> Vec<String> {
    let others = if review.players.len() == 2 {
        "Opponent's"
    } else {
        "Opponents'"
    };
    let headings = [
        "",
        "Mistakes",
        "Start",
        "Luck",
        "Own choices",
        others,
        "Result",
    ];
    let has_room = columns >= 72;
    let name_width = if has_room {
        columns - 60
    } else {
        columns.saturating_sub(11) / review.players.len() - 2
    };

    let mut rows = vec![headings.map(String::from).to_vec()];
    for (seat, account) in review.players.iter().enumerate() {
        let has_won = record.game().winner() == Some(seat);
        rows.push(vec![
            text::shorten(record.name(seat), name_width),
            account.mistakes.len().to_string(),
            format!("{:.3}", account.start),
            signed(account.luck),
            signed(-account.cost),
            signed(account.gain_from_others),
            u8::from(has_won).to_string(),
        ]);
    }
    if !has_room {
        rows = turn_on_side(&rows);
    }
    text::table(&rows, 1..headings.len())
}

fn turn_on_side(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let mut turned = vec![Vec::new(); rows[0].len()];
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            turned[column].push(cell.clone());
        }
    }
    turned
}

/// The whole review in sentences, with no chart or table, for a screen reader. Piped line mode
/// has no lessons, since scripts compare its lines.
pub fn in_words(record: &Record, review: Option<&Review>, is_for_script: bool) -> Vec<String> {
    let mut lines = Vec::new();
    let Some(review) = review else {
        lines.extend(round_by_round(record, |seat, _, scores| {
            scores[seat].to_string()
        }));
        lines.extend(no_odds(record));
        return lines;
    };
    if is_for_script {
        lines.push(verdict_for_scripts(record, review));
    } else {
        lines.extend(lessons(record, review).into_iter().map(|(_, words)| words));
        lines.push(verdict(record, review));
    }
    lines.push("The chance to win:".to_string());
    lines.extend(round_by_round(record, |seat, moves, _| {
        percent(review.players[seat].chances[moves])
    }));

    let mistakes = costliest(review);
    lines.push(
        if mistakes.is_empty() {
            "Nobody made a mistake."
        } else {
            "Costliest decisions:"
        }
        .to_string(),
    );
    for (seat, made) in mistakes.iter().take(5) {
        lines.push(mistake(record.name(*seat), made));
    }
    if !is_for_script {
        lines.push(format!("{ACCOUNTS}:"));
    }
    for (seat, account) in review.players.iter().enumerate() {
        let name = record.name(seat);
        let mistakes = text::count(account.mistakes.len() as u64, "mistake");
        let changes = [account.luck, -account.cost, account.gain_from_others];
        let (start, [luck, own, others]) = if is_for_script {
            (percent(account.start), changes.map(signed_percent))
        } else {
            (format!("{:.3}", account.start), changes.map(signed))
        };
        lines.push(format!("{name} started at {start} and made {mistakes}. Luck {luck}, own choices {own}, other players' choices {others}."));
    }
    lines
}

/// A line for each round, or for some in a long game. `figure` gets a seat, the number of moves
/// made so far and the scores.
fn round_by_round(record: &Record, figure: impl Fn(usize, usize, &[u32]) -> String) -> Vec<String> {
    let seats = record.seats().len();
    let rounds = record.turn_count().div_ceil(seats);
    let step = rounds.div_ceil(MAX_ROUNDS_TOLD).max(1);
    let (mut lines, mut moves, mut scores) = (Vec::new(), 0, record.start.scores.clone());
    for turn in 0..record.turn_count() {
        moves += record.turn(turn).iter().filter_map(Event::as_move).count();
        scores[turn % seats] = record.score_after(turn).unwrap_or(scores[turn % seats]);
        let round = turn / seats + 1;
        let ends_told_round = (turn + 1) % seats == 0 && round.is_multiple_of(step);
        if ends_told_round || turn + 1 == record.turn_count() {
            let entry = |seat| format!("{} {}", record.name(seat), figure(seat, moves, &scores));
            let entries: Vec<String> = record.seats().map(entry).collect();
            lines.push(format!("After round {round}: {}.", entries.join(", ")));
        }
    }
    lines
}

fn signed(wins: f64) -> String {
    if wins.abs() < 0.0005 {
        "0".to_string()
    } else {
        format!("{wins:+.3}")
    }
}

fn signed_percent(chance: f64) -> String {
    if chance.abs() < 0.0005 {
        "0.0%".to_string()
    } else {
        format!("{:+.1}%", 100.0 * chance)
    }
}
