//! `pig review`

use std::io::Write;

use pig_dice::Review;
use serde_json::{Value, json};

use super::progress;
use crate::cli::DisplayOptions;
use crate::error::Error;
use crate::platform::terminal;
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
    if record.exact_odds().is_ok() {
        review = record.review(&progress::solve(record.game().rules())?);
    }
    if json {
        return Ok(writeln!(out, "{:#}", as_json(&saved, review.as_ref()))?);
    }

    let columns = match terminal::size() {
        (0, _) => 80,
        (columns, _) => columns.clamp(40, 80),
    };
    let lines = if display.plain {
        wording::review::in_words(record, review.as_ref())
    } else {
        ui::review_as_text(record, review.as_ref(), columns, display.local_look().ascii)
    };
    writeln!(out, "Game {}: {}", saved.id, wording::summary(record))?;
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
    let mut players = Vec::new();
    for seat in saved.record.seats() {
        let account = review.map(|review| &review.players[seat]);
        players.push(json!({
            "name": saved.record.name(seat),
            "start": account.map(|account| account.start),
            "mistakes": account.map(|account| account.mistakes.len()),
            "cost": account.map(|account| account.cost),
            "luck": account.map(|account| account.luck),
        }));
    }
    json!({"id": saved.id, "players": players})
}
