//! The list of games.

use std::io::{self, Write};

use serde::Serializer;
use serde_json::{Value, json};

use super::style::Style;
use crate::cli::HistoryOptions;
use crate::stats::{History, Summary};
use crate::text;
use crate::view::wording;

/// How many games are listed without `--all`.
const NEWEST: usize = 20;

/// The most columns that one game's scores take.
const SCORES_WIDTH: usize = 76;

pub fn write(
    history: &History,
    options: &HistoryOptions,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let History { games, zone, .. } = history;
    if options.json {
        // One game at a time, since a whole document takes many times the memory of its summaries.
        let mut serializer = serde_json::Serializer::pretty(&mut *out);
        let written = serializer.collect_seq(games.iter().map(as_json));
        written.map_err(io::Error::from)?;
        return writeln!(out);
    }
    if games.is_empty() {
        return writeln!(out, "No saved games yet.");
    }

    let shown = if options.all {
        games.len()
    } else {
        games.len().min(NEWEST)
    };
    let left_out = games.len() - shown;
    let mut rows = vec![text::headings(&["ID", "Started", "Scores", "Result"])];
    for game in &games[..shown] {
        rows.push(vec![
            game.id.clone(),
            wording::date(game.started, zone),
            wording::scores_within(game, SCORES_WIDTH),
            wording::result(game),
        ]);
    }
    let mut lines = text::table(&rows, 0..0);
    if let Some(columns) = style.too_narrow_for(&lines) {
        lines.clear();
        for (game, row) in games.iter().zip(&rows[1..]) {
            lines.extend(text::wrap(&format!("{}  {}", row[0], row[1]), columns));
            let scores = wording::scores_within(game, columns.saturating_sub(2));
            lines.push(format!("  {scores}"));
            lines.push(format!(
                "  {}",
                text::shorten(&row[3], columns.saturating_sub(2))
            ));
        }
    }
    for line in lines {
        writeln!(out, "{line}")?;
    }
    if left_out > 0 {
        writeln!(out, "And {left_out} older: {} --all", style.history_command)?;
    }
    Ok(())
}

fn as_json(game: &Summary) -> Value {
    let mut players = Vec::new();
    for player in &game.players {
        players.push(
            json!({"name": player.name, "score": player.score, "games_won": player.games_won}),
        );
    }
    json!({
        "id": game.id,
        "started": game.started,
        "winner": game.winner_name(),
        "turn_total": game.turn_total,
        "wins_needed": game.wins_needed,
        "players": players,
    })
}
