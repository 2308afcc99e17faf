//! The standings, and one player's page.

use std::io::Write;
use std::ops::Range;

use serde_json::{Value, json};

use super::style::{Style, chart_columns};
use crate::cli::StatsOptions;
use crate::error::Error;
use crate::play::names;
use crate::stats::{Costs, PlayerStats, Standings, ToReview};
use crate::view::wording;
use crate::{text, ui};

/// The games whose costs the report shows.
pub fn to_review(standings: &Standings, options: &StatsOptions) -> Result<ToReview, Error> {
    Ok(match &options.name {
        Some(name) => Costs::to_review(&[find(name, standings)?]),
        None if options.json => ToReview::new(),
        None => Costs::to_review(&standings.ranked()),
    })
}

pub fn write(
    standings: &Standings,
    costs: &Costs,
    options: &StatsOptions,
    style: Style,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let player = options
        .name
        .as_ref()
        .map(|name| find(name, standings))
        .transpose()?;
    let lines = match player {
        None if options.json => vec![format!("{:#}", everybody_as_json(standings))],
        None => everybody(standings, costs, style),
        Some(player) if options.json => vec![format!("{:#}", player_as_json(player, costs))],
        Some(player) if style.is_plain => wording::player::in_words(player, standings, costs),
        Some(player) => ui::screens::player_as_text(
            player,
            standings,
            costs,
            chart_columns(style.columns),
            style.look,
        ),
    };
    Ok(writeln!(out, "{}", lines.join("\n"))?)
}

fn find<'a>(name: &str, standings: &'a Standings) -> Result<&'a PlayerStats, Error> {
    let player = names::check(name)
        .ok()
        .and_then(|name| standings.player(&name));
    player.ok_or_else(|| Error::NoSuchPlayer(name.to_string()))
}

fn everybody(standings: &Standings, costs: &Costs, style: Style) -> Vec<String> {
    let ranked = standings.ranked();
    if ranked.is_empty() {
        return vec!["No finished games with named players yet.".to_string()];
    }

    let mut players = vec![text::headings(&[
        "Player",
        "Games",
        "Wins",
        "Best turn",
        "Given away",
    ])];
    let mut records = vec![text::headings(&["Player", "Against", "Won", "Lost"])];
    for player in ranked {
        let name = &player.name;
        players.push(vec![
            name.clone(),
            player.games.to_string(),
            player.wins.to_string(),
            player.best_turn.to_string(),
            wording::player::given_away(player, costs),
        ]);
        for (opponent, won, lost) in standings.opponents(player) {
            records.push(vec![
                name.clone(),
                opponent.to_string(),
                won.to_string(),
                lost.to_string(),
            ]);
        }
    }

    let mut lines = fitted(
        players,
        1..5,
        &["Player", "Games", "Wins", "Best", "Given"],
        style,
    );
    let note = [wording::player::GIVEN_AWAY.to_string()];
    lines.extend(text::wrap(
        &note[0],
        style.too_narrow_for(&note).unwrap_or(usize::MAX),
    ));
    if records.len() > 1 {
        lines.push(String::new());
        lines.extend(fitted(
            records,
            2..4,
            &["Player", "Against", "Won", "Lost"],
            style,
        ));
    }
    lines
}

/// A table whose first columns are names. In a narrow terminal they and the headings are shortened.
fn fitted(
    mut rows: Vec<Vec<String>>,
    numeric: Range<usize>,
    short_headings: &[&str],
    style: Style,
) -> Vec<String> {
    if let Some(columns) = style.too_narrow_for(&text::table(&rows, numeric.clone())) {
        rows[0] = text::headings(short_headings);
        let for_name = columns.saturating_sub(7 * numeric.len()) / numeric.start;
        for row in &mut rows {
            for name in &mut row[..numeric.start] {
                *name = text::shorten(name, for_name.saturating_sub(2).max(4));
            }
        }
    }
    text::table(&rows, numeric)
}

fn everybody_as_json(standings: &Standings) -> Value {
    let record = |(name, won, lost)| json!({"name": name, "wins": won, "losses": lost});
    let mut players = Vec::new();
    for player in standings.ranked() {
        players.push(json!({
            "name": player.name,
            "games": player.games,
            "wins": player.wins,
            "best_turn": player.best_turn,
            "pig_rate": player.pig_rate(),
            "against": Value::from_iter(standings.opponents(player).into_iter().map(record)),
        }));
    }
    players.into()
}

fn player_as_json(player: &PlayerStats, costs: &Costs) -> Value {
    let mut recent = Vec::new();
    for (game, cost) in player.recent.iter().zip(costs.recent(player)) {
        recent.push(
            json!({"id": game.id, "won": game.has_won, "cost": cost.map(|cost| cost.total())}),
        );
    }
    json!({"name": player.name, "games": player.games, "wins": player.wins, "recent": recent})
}
