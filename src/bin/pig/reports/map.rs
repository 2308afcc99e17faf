//! The strategy map: where best play holds, at any two scores.

use std::sync::Arc;

use pig_dice::{GameSolver, HoldTable, Rules, Solver};

use crate::play::numbers::Limit;
use crate::text;
use crate::view::{Block, Chart, NoReport, Page, Tone, wording};

pub fn page(solver: Arc<GameSolver>, rules: Rules) -> Page {
    let mut page = Page::default();
    let Some(for_two) = solver.as_solver() else {
        return page;
    };
    let about = wording::rules_in_brief(rules).join(", ");
    page.blocks.push(Block::PrintedOnly(format!(
        "The turn total at which best play holds; {about}."
    )));
    if wording::map::is_all_for_the_win(for_two, rules.target) {
        page.add(wording::map::ALL_FOR_THE_WIN, Tone::Strong);
        return page;
    }
    let [rule, _] = wording::habits::rule(&solver);
    page.blocks.push(Block::Chart {
        words: [vec![rule.clone()], in_words(for_two, rules.target)].concat(),
        caption: rule,
        chart: Chart::Map(solver, rules.target),
    });
    page
}

/// Where a strategy differs from best play.
pub fn differences(name: &str, table: &HoldTable, solver: &Solver) -> Block {
    let target = table.target();
    let mut by_score = Vec::new();
    for score in 0..target {
        let difference = |opponent| {
            let best = solver.holds(score, opponent).map_or(0, |holds| holds.at);
            table.hold_at(score, opponent).min(target - score) as i32 - best as i32
        };
        by_score.push((0..target).map(difference).collect::<Vec<i32>>());
    }
    let share = |sign: i32| {
        let count = by_score
            .iter()
            .flatten()
            .filter(|difference| difference.signum() == sign)
            .count();
        text::percent(count as f64 / f64::from(target * target))
    };
    let words = format!(
        "{name} holds sooner than best play at {} of the pairs of scores, and later at {}.",
        share(-1),
        share(1)
    );
    Block::Chart {
        caption: words.clone(),
        words: vec![words],
        chart: Chart::Differences(Arc::new(by_score)),
    }
}

/// What best play does at two scores, typed as "5 10", "5, 10" or "5 against 10".
pub fn position(solver: &GameSolver, rules: Rules, typed: &str) -> Result<Page, NoReport> {
    let limit = Limit::new("A score", 0, rules.target - 1);
    let mut scores = Vec::new();
    for word in typed.split([' ', '\t', ',']) {
        if !matches!(word, "" | "v" | "against") {
            scores.push(
                limit
                    .parse(word)
                    .map_err(|why| NoReport::Failed(why.to_string()))?,
            );
        }
    }
    let [score, opponent] = scores[..] else {
        return Err(NoReport::Failed(
            "Give your score and the other's, as in: map 5 10".to_string(),
        ));
    };

    let mut page = Page::default();
    if let Some(holds) = solver
        .as_solver()
        .and_then(|solver| solver.holds(score, opponent))
    {
        let [advice, _] = wording::map::advice(holds, score, opponent, rules.target);
        page.add(advice, Tone::Plain);
    }
    Ok(page)
}

/// Five scores against five, for a screen reader.
fn in_words(solver: &Solver, target: u32) -> Vec<String> {
    let scores = || (0..target).step_by(target.div_ceil(5) as usize);
    let mut lines = Vec::new();
    for score in scores() {
        for opponent in scores() {
            if let Some(holds) = solver.holds(score, opponent) {
                let [advice, _] = wording::map::advice(holds, score, opponent, target);
                lines.push(advice);
            }
        }
    }
    lines.push(
        "For any other position, use pig odds, or in a game type map and two scores.".to_string(),
    );
    lines
}
