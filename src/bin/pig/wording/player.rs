//! What is said about one player's record.

use crate::stats::{Costs, Standing, Standings};
use crate::text::{self, percent};

pub const GIVEN_AWAY: &str = "Given away: the chance to win that mistakes cost, per game.";

/// The figure for the standings. Games without odds have none.
pub fn given_away(player: &Standing, costs: &Costs) -> String {
    costs
        .mean(player)
        .map_or("-".to_string(), |mean| percent(mean.total()))
}

pub fn record(player: &Standing) -> String {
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
pub fn opponents(player: &Standing, standings: &Standings) -> Option<String> {
    let mut records = Vec::new();
    for (name, won, lost) in standings.opponents(player) {
        records.push(format!("{won}-{lost} against {name}"));
    }
    (!records.is_empty()).then(|| format!("Won and lost: {}.", records.join(", ")))
}

/// Which kind of mistake costs a player more.
pub fn verdict(player: &Standing, costs: &Costs) -> String {
    let Some(mean) = costs.mean(player) else {
        return "None of these games has odds, so no mistakes are known.".to_string();
    };
    if mean.total() == 0.0 {
        return "No mistakes: nothing was given away.".to_string();
    }
    let (early, long) = (percent(mean.held_early), percent(mean.rolled_long));
    let advice = if mean.held_early > mean.rolled_long {
        "Dare more."
    } else {
        "Hold sooner."
    };
    format!(
        "An average game gave away {early} by holding too early, and {long} by rolling too long. {advice}"
    )
}

/// The whole page in sentences, for a screen reader.
pub fn in_words(player: &Standing, standings: &Standings, costs: &Costs) -> Vec<String> {
    let mut lines = vec![record(player)];
    lines.extend(opponents(player, standings));
    lines.push(verdict(player, costs));
    for (game, cost) in player.recent.iter().zip(costs.recent(player)) {
        let result = if game.has_won { "won" } else { "lost" };
        let mistakes = match cost {
            Some(cost) => format!(
                "{} by holding too early, {} by rolling too long",
                percent(cost.held_early),
                percent(cost.rolled_long)
            ),
            None => "no odds".to_string(),
        };
        lines.push(format!("Game {}, {result}: {mistakes}.", game.id));
    }
    lines
}
