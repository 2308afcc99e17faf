//! The commands. All but `play` and `practice` print and end.

pub mod completions;

pub mod man;
pub mod odds;
pub mod play;
pub mod policy;
pub mod practice;
mod progress;
pub mod report;
pub mod simulate;
pub mod tournament;

use crate::error::Error;
use crate::options::DisplayOptions;
use crate::play::Computer;
use crate::view::Fatal;
use crate::view::print::Style;
use crate::{platform, strategy_file, ui};

/// How a page is printed on this terminal.
fn style(display: &DisplayOptions) -> Style {
    display.style(
        platform::terminal::size().0,
        display.local_look(),
        ui::chart_as_text,
    )
}

/// Reads the file of each that has one.
fn load_strategies<'a>(
    bots: impl Iterator<Item = &'a mut Computer>,
    target: u32,
) -> Result<(), Error> {
    for bot in bots {
        let warnings = strategy_file::load(bot, target).map_err(Fatal)?;
        warnings.into_iter().for_each(platform::warn);
    }
    Ok(())
}
