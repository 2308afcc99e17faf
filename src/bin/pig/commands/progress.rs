//! A progress bar for work that turns out to take over a second.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pig_dice::{Rules, Solver};

use crate::failure::Failure;
use crate::platform;
use crate::text;

const PATIENCE: Duration = Duration::from_secs(1);
const STEPS: u64 = 1000;

/// A listener that draws a bar on standard error, if that is a terminal, until it is dropped.
pub fn bar(label: &'static str) -> impl FnMut(f64) {
    let start = Instant::now();
    let mut reached = 0;
    let mut shown: Option<ProgressBar> = None;
    move |fraction| {
        // Look at the clock only when the bar would move.
        let step = (fraction * STEPS as f64) as u64;
        if step > reached {
            reached = step;
            if start.elapsed() > PATIENCE {
                shown
                    .get_or_insert_with(|| new_bar(label))
                    .set_position(step);
            }
        }
    }
}

fn new_bar(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:20}] {percent}%");
    let style = style
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .progress_chars("#-");
    ProgressBar::new(STEPS)
        .with_style(style)
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}

/// Runs the solver behind a bar.
pub fn solve(rules: Rules) -> Result<Solver, Failure> {
    Solver::with_progress(rules, bar("Solving")).map_err(refusal)
}

/// Runs the solver with one line of notice instead of a bar, which takes escape codes.
pub fn solve_plainly(rules: Rules) -> Result<Solver, Failure> {
    let mut start = Some(Instant::now());
    let notice = |_| {
        if start
            .take_if(|start| start.elapsed() > PATIENCE / 4)
            .is_some()
        {
            platform::warn("Working out the odds; this takes a moment.");
        }
    };
    Solver::with_progress(rules, notice).map_err(refusal)
}

fn refusal(reason: pig_dice::NoExactOdds) -> Failure {
    Failure::WrongCall(text::sentence(reason))
}
