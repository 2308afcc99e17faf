//! `pig review`

use std::io::Write;

use pig_dice::Review;
use serde_json::{Value, json};

use crate::commands::progress;
use crate::error::Error;
use crate::platform::terminal;
use crate::saves::{SavedGame, Store};
use crate::wording;
use crate::wording::review::{self, Room};

pub fn run(id: Option<&str>, json: bool, ascii: bool, out: &mut dyn Write) -> Result<(), Error> {
    let saved = find(id)?;
    let record = &saved.record;
    let solver = record
        .exact_odds()
        .is_ok()
        .then(|| progress::solve(record.game().rules()));
    let review = solver
        .transpose()?
        .and_then(|solver| review::work_out(record, &solver));
    if json {
        return Ok(writeln!(out, "{:#}", as_json(&saved, review.as_ref()))?);
    }
    let columns = match terminal::size() {
        (0, _) => 80,
        (columns, _) => columns.clamp(40, 80).into(),
    };
    let mut lines = vec![format!("Game {}: {}", saved.id, wording::summary(record))];
    let body = review::lines(
        record,
        review.as_ref(),
        Room {
            columns,
            rows: 22,
            ascii,
        },
    );
    lines.extend(body.into_iter().map(|(_, line)| line));
    Ok(writeln!(out, "{}", lines.join("\n"))?)
}

fn find(id: Option<&str>) -> Result<SavedGame, Error> {
    let store = Store::of_user();
    let Some(id) = id else {
        let finished = super::readable_games(&store)?.filter(|saved| saved.record.is_over());
        // Copying changes a file's time, so a game that does not say when it ended goes by its start.
        let newest =
            finished.max_by_key(|saved| saved.record.ended.unwrap_or(saved.record.start.time));
        return newest.ok_or(Error::NothingToReview);
    };
    let saved = store.load(id)?;
    if !saved.record.is_over() {
        return Err(Error::Unfinished(saved.id));
    }
    Ok(saved)
}

/// Without exact odds, each figure is null.
fn as_json(saved: &SavedGame, review: Option<&Review>) -> Value {
    let player = |(seat, name): (usize, String)| {
        let account = review.map(|review| &review.players[seat]);
        json!({
            "name": name,
            "start": account.map(|account| account.start),
            "mistakes": account.map(|account| account.mistakes.len()),
            "cost": account.map(|account| account.cost),
            "luck": account.map(|account| account.luck),
        })
    };
    let players = Value::from_iter(saved.record.names().into_iter().enumerate().map(player));
    json!({"id": saved.id, "players": players})
}
