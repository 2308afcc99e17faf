//! `pig history`

use std::cmp::Reverse;

use jiff::tz::TimeZone;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::saves::Saved;
use crate::text;
use crate::wording;

const NEWEST: usize = 20;

pub fn run(all: bool, json: bool) -> Result<String, Failure> {
    if json {
        return Ok(format!("{:#}", Value::from(newest_first(as_json)?)));
    }
    let zone = TimeZone::system();
    let games = newest_first(|saved| as_row(saved, &zone))?;
    if games.is_empty() {
        return Ok("No saved games yet.".to_string());
    }
    let left_out = if all {
        0
    } else {
        games.len().saturating_sub(NEWEST)
    };
    let mut rows = super::headings(&["ID", "Started", "Scores", "Result"]);
    rows.extend_from_slice(&games[..games.len() - left_out]);
    let mut lines = text::table(&rows, 0..0);
    if left_out > 0 {
        lines.push(format!("And {left_out} older: pig history --all"));
    }
    Ok(lines.join("\n"))
}

/// Keeps only the `summary` of each game, so that the games are never in memory all at once.
fn newest_first<T>(summary: impl Fn(&Saved) -> T) -> Result<Vec<T>, Failure> {
    let store = super::store()?;
    let dated = |saved: Saved| (summary(&saved), (saved.record.start.time, saved.id));
    let mut games: Vec<_> = super::readable_games(&store)?.map(dated).collect();
    games.sort_by_cached_key(|(_, date)| Reverse(date.clone()));
    Ok(games.into_iter().map(|(summary, _)| summary).collect())
}

fn as_row(Saved { id, record, .. }: &Saved, zone: &TimeZone) -> Vec<String> {
    let started = zone
        .to_datetime(record.start.time)
        .strftime("%Y-%m-%d %H:%M")
        .to_string();
    let result = if record.is_over() {
        wording::state(record)
    } else {
        "unfinished".to_string()
    };
    vec![
        id.clone(),
        started,
        text::clip(&wording::scores(record), 76),
        result,
    ]
}

fn as_json(Saved { id, record, .. }: &Saved) -> Value {
    let game = record.game();
    let players = game.players().iter();
    json!({
        "id": id,
        "started": record.start.time,
        "winner": game.winner().map(|seat| record.name(seat)),
        "turn_total": game.turn_total(),
        "players": Value::from_iter(players.map(|p| json!({"name": p.name(), "score": p.score()}))),
    })
}
