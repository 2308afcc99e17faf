//! The review of one game.

use std::io::{self, Write};

use pig_dice::{Event, GameSolver, Review};
use serde_json::{Value, json};

use super::style::{Style, chart_columns};
use crate::cli::ReviewOptions;
use crate::error::Error;
use crate::play::Record;
use crate::stats::History;
use crate::ui;
use crate::view::wording;

/// The ID of the game that was finished last.
pub fn newest(history: &History) -> Result<String, Error> {
    let finished = history.games.iter().filter(|game| game.winner.is_some());
    let newest = finished.max_by_key(|game| game.finished);
    Ok(newest.ok_or(Error::NothingToReview)?.id.clone())
}

/// A game without odds has no solver.
pub fn write(
    id: &str,
    record: &Record,
    solver: Option<&GameSolver>,
    options: &ReviewOptions,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let review = solver.and_then(|solver| record.review(solver));
    if options.json {
        return writeln!(out, "{:#}", as_json(id, record, review.as_ref()));
    }
    let lines = if style.is_plain {
        wording::review::in_words(record, review.as_ref(), false)
    } else {
        ui::screens::review_as_text(
            record,
            review.as_ref(),
            chart_columns(style.columns),
            style.look,
        )
    };
    writeln!(out, "Game {id}: {}", wording::summary(record))?;
    writeln!(out, "{}", lines.join("\n"))
}

/// Without odds, each figure is null.
fn as_json(id: &str, record: &Record, review: Option<&Review>) -> Value {
    let mut players = Vec::new();
    for seat in record.seats() {
        let account = review.map(|review| &review.players[seat]);
        players.push(json!({
            "name": record.name(seat),
            "start": account.map(|account| account.start),
            "mistakes": account.map(|account| account.mistakes.len()),
            "cost": account.map(|account| account.cost),
            "luck": account.map(|account| account.luck),
            "gain_from_others": account.map(|account| account.gain_from_others),
        }));
    }
    let moves = moves_as_json(record, review);
    json!({"id": id, "players": players, "moves": moves})
}

fn moves_as_json(record: &Record, review: Option<&Review>) -> Vec<Value> {
    let (mut moves, mut turn_total) = (Vec::new(), 0);
    for &event in record.events() {
        let Some((seat, action)) = event.as_move() else {
            continue;
        };
        let decision = review.map(|review| review.moves[moves.len()]);
        moves.push(json!({
            "seat": seat + 1,
            "move": wording::action(action),
            "turn_total": turn_total,
            "best": decision.map(|decision| wording::action(decision.odds.best)),
            "cost": decision.map(|decision| decision.cost),
        }));
        turn_total = match event {
            Event::Rolled { turn_total, .. } => turn_total,
            _ => 0,
        };
    }
    moves
}
