//! One player's page: their record, and what their mistakes have cost lately.

use pig_dice::{GameSolver, Rules};
use serde_json::{Value, json};

use super::{Archive, with_mark};
use crate::play::names;
use crate::stats::{Costs, Grade, PlayerStats, Standings};
use crate::text::{self, percent};
use crate::view::wording::{self, habits};
use crate::view::{Block, Chart, Layout, NoReport, Page, Tone, offers};

/// A game that cost less than this has no bar to speak of.
const LEAST_CHARTED: f64 = 0.0005;

pub fn page(name: &str, archive: &mut Archive) -> Result<Page, NoReport> {
    let standings = &archive.history()?.standings;
    let practice = archive
        .games
        .progress(name)
        .ok()
        .and_then(|progress| wording::practice::progress(&progress));
    let player = match (find(name, standings), &practice) {
        (Err(_), Some(practice)) => {
            let mut page = Page::default();
            page.add(
                format!(
                    "{} has finished no game yet. {practice}",
                    text::escape(name)
                ),
                Tone::Plain,
            );
            return Ok(page);
        }
        (player, _) => player?,
    };
    let is_learner =
        !player.is_bot && archive.games.learners(&[player.label()]) == Ok(vec![player.label()]);
    let weakness = archive.costs(player)?.weakness(player);
    let solver = weakness
        .map(|weakness| archive.solver(weakness.kind))
        .transpose()?;
    let costs = archive.costs(player)?;

    let mut page = Page::new(Layout::Sheet(126));
    page.add(record(player), Tone::Plain);
    for (index, lesson) in lessons(player, costs, solver.as_deref())
        .into_iter()
        .enumerate()
    {
        if index % 2 == 0 {
            page.blocks.push(Block::Gap);
        }
        page.add(
            lesson,
            if index == 0 {
                Tone::Strong
            } else {
                Tone::Plain
            },
        );
    }
    for trend in [game_trend(player, costs), practice].into_iter().flatten() {
        page.add(trend, Tone::Plain);
    }
    if is_learner {
        page.offers.push(offers::practice_key(
            vec![player.label()],
            weakness.map_or(Rules::classic(), |weakness| weakness.kind.rules),
        ));
    }
    if costs
        .recent(player)
        .iter()
        .flatten()
        .any(|cost| cost.total() >= LEAST_CHARTED)
    {
        page.blocks.extend([Block::Gap, chart(player, costs)]);
    }
    if let Some(opponents) = opponents(player, standings) {
        page.blocks.push(Block::Gap);
        page.add(opponents, Tone::Plain);
    }
    Ok(page)
}

pub fn find<'a>(name: &str, standings: &'a Standings) -> Result<&'a PlayerStats, NoReport> {
    let player = names::check(name)
        .ok()
        .and_then(|name| standings.player(&name))
        // With its mark, a name can be longer than any that is typed.
        .or_else(|| standings.player(name));
    player.ok_or_else(|| {
        NoReport::Failed(format!(
            "Nobody called {} has finished a game. ",
            text::quote(name)
        ))
    })
}

fn record(player: &PlayerStats) -> String {
    let (games, rate) = (
        text::count(player.games, "game"),
        percent(player.win_rate()),
    );
    format!(
        "{} has won {} of {games} ({rate}). Best turn: {}.",
        player.label(),
        player.wins,
        player.best_turn
    )
}

/// The record against each opponent, if any of them had a name.
fn opponents(player: &PlayerStats, standings: &Standings) -> Option<String> {
    let mut records = Vec::new();
    for (opponent, won, lost) in standings.opponents(player) {
        records.push(format!("{won}-{lost} against {}", opponent.label()));
    }
    (!records.is_empty()).then(|| format!("Won and lost: {}.", records.join(", ")))
}

/// Where a player loses most, the rule to remember, and what their mistakes cost.
fn lessons(player: &PlayerStats, costs: &Costs, solver: Option<&GameSolver>) -> Vec<String> {
    let (Some(mean), Some(weakness), Some(solver)) =
        (costs.mean(player), costs.weakness(player), solver)
    else {
        return vec!["None of these games has odds, so no mistakes are known.".to_string()];
    };
    let mut about = wording::rules_in_brief(weakness.kind.rules);
    if weakness.kind.players > 2 {
        about.push(format!("{} players", weakness.kind.players));
    }
    let rule = format!(
        "To remember ({}): {}",
        about.join(", "),
        habits::rule(solver)[0]
    );
    let mut lines = habits::verdict(
        &player.name,
        mean.held_early,
        mean.rolled_long,
        weakness.worst,
    );
    lines.insert(1, rule);
    lines.insert(
        2,
        habits::grade(&player.name, &costs.turn_costs(&costs.usual_games(player))),
    );
    lines
}

/// The later half of their usual games beside the earlier, if each is enough for a grade.
fn game_trend(player: &PlayerStats, costs: &Costs) -> Option<String> {
    let games = costs.usual_games(player);
    let (earlier, later) = games.split_at(games.len() / 2);
    let [earlier, later] = [earlier, later].map(|games| costs.turn_costs(games));
    // Within one grade, the cost hangs on which positions came up. The lowest grade has no bottom.
    let (before, now) = (earlier.grade()?, later.grade()?);
    let evidence = match (before, now) {
        (_, Grade::BelowEasy) => habits::Evidence::Enough,
        (Grade::MediumOrHard, _) | (_, Grade::MediumOrHard) => habits::Evidence::TooLittle,
        _ if before == now => habits::Evidence::TooLittle,
        _ => habits::Evidence::Enough,
    };
    Some(habits::trend(
        "a turn",
        earlier.per_turn(earlier.own),
        later.per_turn(later.own),
        evidence,
    ))
}

fn chart(player: &PlayerStats, costs: &Costs) -> Block {
    let (mut bars, mut words) = (Vec::new(), Vec::new());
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
        words.push(format!("Game {}, {result}: {mistakes}.", game.id));
        bars.push((cost, game.has_won));
    }
    let caption = match bars.len() {
        1 => "Chance given away in that game".to_string(),
        count => format!("Chance given away in the last {count} games, oldest first"),
    };
    Block::Chart {
        caption,
        chart: Chart::Costs(bars),
        words,
    }
}

pub fn json(name: &str, archive: &mut Archive) -> Result<Value, NoReport> {
    let history = archive.history()?;
    let player = find(name, &history.standings)?;
    let mut recent = Vec::new();
    for (game, cost) in player
        .recent
        .iter()
        .zip(archive.costs(player)?.recent(player))
    {
        recent.push(
            json!({"id": game.id, "won": game.has_won, "cost": cost.map(|cost| cost.total())}),
        );
    }
    let fields =
        json!({"name": player.name, "games": player.games, "wins": player.wins, "recent": recent});
    Ok(with_mark(fields, player.mark))
}
