//! A progress bar for work that turns out to take over a second.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pig_dice::{GameSolver, NoExactOdds};

use crate::play::GameKind;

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
                let bar = shown.get_or_insert_with(|| new_bar(label));
                bar.set_position(step);
            }
        }
    }
}

fn new_bar(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:20}] {percent}%");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(STEPS)
        .with_style(style.progress_chars("#-"))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}

/// Runs the solver behind a bar.
pub fn solve(kind: GameKind) -> Result<GameSolver, NoExactOdds> {
    GameSolver::with_progress(kind.rules, kind.players, bar("Solving"))
}
