//! What is said about one player's record.

use super::habits;
use crate::stats::{Costs, PlayerStats, Standings};
use crate::text::{self, percent};

pub const GIVEN_AWAY: &str = "Given away: the chance to win that mistakes cost, per game.";

/// The figure for the standings. Games without odds have none.
pub fn given_away(player: &PlayerStats, costs: &Costs) -> String {
    costs
        .mean(player)
        .map_or("-".to_string(), |mean| habits::cost(mean.total()))
}

pub fn record(player: &PlayerStats) -> String {
    let (games, rate) = (
        text::count(player.games, "game"),
        percent(player.win_rate()),
    );
    format!(
        "{} has won {} of {games} ({rate}). Best turn: {}.",
        player.name, player.wins, player.best_turn
    )
}

/// The record against each opponent, if any of them had a name.
pub fn opponents(player: &PlayerStats, standings: &Standings) -> Option<String> {
    let mut records = Vec::new();
    for (name, won, lost) in standings.opponents(player) {
        records.push(format!("{won}-{lost} against {name}"));
    }
    (!records.is_empty()).then(|| format!("Won and lost: {}.", records.join(", ")))
}

/// Where a player loses most, the rule to remember, and what their mistakes cost.
pub fn lessons(player: &PlayerStats, costs: &Costs) -> Vec<String> {
    let (Some(mean), Some(weakness)) = (costs.mean(player), costs.weakness(player)) else {
        return vec!["None of these games has odds, so no mistakes are known.".to_string()];
    };
    let mut about = super::rules_in_brief(weakness.kind.rules);
    if weakness.kind.players > 2 {
        about.push(format!("{} players", weakness.kind.players));
    }
    let rule = format!(
        "To remember ({}): {}",
        about.join(", "),
        habits::rule(weakness.rule)
    );
    let mut lines = habits::verdict(
        &player.name,
        mean.held_early,
        mean.rolled_long,
        weakness.worst,
    );
    lines.insert(1, rule);
    lines
}

/// The whole page in sentences, for a screen reader.
pub fn in_words(player: &PlayerStats, standings: &Standings, costs: &Costs) -> Vec<String> {
    let mut lines = vec![record(player)];
    lines.extend(opponents(player, standings));
    lines.extend(lessons(player, costs));
    for (game, cost) in player.recent.iter().zip(costs.recent(player)) {
        let result = if game.has_won { "won" } else { "lost" };
        let mistakes = match cost {
            Some(cost) => format!(
                "{} by holding too early, {} by rolling too long",
                habits::cost(cost.held_early),
                habits::cost(cost.rolled_long)
            ),
            None => "no odds".to_string(),
        };
        lines.push(format!("Game {}, {result}: {mistakes}.", game.id));
    }
    lines
}
