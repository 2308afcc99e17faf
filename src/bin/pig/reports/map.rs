//! The strategy map: where best play holds, at any two scores.

use std::sync::Arc;

use pig_dice::{GameSolver, Rules, Solver};

use crate::play::numbers::Limit;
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
    page.blocks.push(Block::Chart {
        caption: wording::habits::rule(for_two.simple_rule()),
        words: in_words(for_two, rules.target),
        chart: Chart::Map(solver, rules.target),
    });
    page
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
    let mut lines = vec![wording::habits::rule(solver.simple_rule())];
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
