//! `pig review`

use std::io::Write;

use pig_dice::{Event, Review};
use serde_json::{Value, json};

use super::progress;
use crate::cli::DisplayOptions;
use crate::error::Error;
use crate::play::Record;
use crate::saves::{SavedGame, Store};
use crate::{ui, wording};

pub fn run(
    id: Option<&str>,
    json: bool,
    display: &DisplayOptions,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let saved = find(id)?;
    let record = &saved.record;
    let mut review = None;
    if let Ok(kind) = record.solvable() {
        review = record.review(&progress::solve(kind)?);
    }
    if json {
        return Ok(writeln!(out, "{:#}", as_json(&saved, review.as_ref()))?);
    }

    let columns = super::columns();
    let lines = if display.plain {
        wording::review::in_words(record, review.as_ref())
    } else {
        ui::screens::review_as_text(record, review.as_ref(), columns, display.local_look())
    };
    writeln!(out, "Game {}: {}", saved.id, wording::summary(record))?;
    Ok(writeln!(out, "{}", lines.join("\n"))?)
}

fn find(id: Option<&str>) -> Result<SavedGame, Error> {
    let store = Store::of_user();
    let saved = match id {
        Some(id) => store.load(id)?,
        None => {
            let games = super::read_history(&store)?.games.into_iter();
            let newest = games
                .filter(|game| game.winner.is_some())
                .max_by_key(|game| game.finished);
            store.load(&newest.ok_or(Error::NothingToReview)?.id)?
        }
    };
    if !saved.record.is_over() {
        return Err(Error::Unfinished(saved.id));
    }
    Ok(saved)
}

/// Without odds, each figure is null.
fn as_json(saved: &SavedGame, review: Option<&Review>) -> Value {
    let mut players = Vec::new();
    for seat in saved.record.seats() {
        let account = review.map(|review| &review.players[seat]);
        players.push(json!({
            "name": saved.record.name(seat),
            "start": account.map(|account| account.start),
            "mistakes": account.map(|account| account.mistakes.len()),
            "cost": account.map(|account| account.cost),
            "luck": account.map(|account| account.luck),
            "gain_from_others": account.map(|account| account.gain_from_others),
        }));
    }
    let moves = moves_as_json(&saved.record, review);
    json!({"id": saved.id, "players": players, "moves": moves})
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
