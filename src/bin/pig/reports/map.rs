//! The strategy map: where best play holds, at any two scores.

use std::sync::Arc;

use pig_dice::{GameSolver, Rules, Solver};

use crate::view::{Block, Chart, Page, Tone, wording};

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
    lines.push("For any other position, use pig odds or pig policy --csv.".to_string());
    lines
}
