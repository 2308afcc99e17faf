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

use crate::options::DisplayOptions;

use crate::view::print::Style;
use crate::{platform, ui};

/// How a page is printed on this terminal.
fn style(display: &DisplayOptions) -> Style {
    display.style(
        platform::terminal::size().0,
        display.local_look(),
        ui::chart_as_text,
    )
}
