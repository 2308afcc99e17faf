//! The reports, a file each. A report is worked out once, as a [`Page`] that either front end or a
//! command can show, or as JSON.

mod archive;
mod history;
pub mod map;
mod player;
mod replay;
mod review;
mod standings;

use std::io::Write;

use crate::play::Record;
use crate::view::print::{self, Style};
use crate::view::{NoReport, Offer, Page, Report};

pub use archive::{Archive, Games, SavedGames};

/// The game at the table, and what can be done there.
pub type AtTable<'a> = Option<(&'a Record, &'a [Offer])>;

fn page(report: &Report, archive: &mut Archive, at_table: AtTable) -> Result<Page, NoReport> {
    let page = match report {
        Report::History { is_whole } => history::page(*is_whole, archive)?,
        Report::Standings => standings::page(archive)?,
        Report::Player(name) => player::page(name, archive)?,
        Report::Review(id) => review::page(id.as_deref(), archive, at_table)?,
        Report::Replay { id, mistake } => {
            replay::page(id.as_deref(), mistake.is_some(), archive, at_table)?
        }
        Report::Map { kind, .. } => map::page(archive.solver(*kind)?, kind.rules),
        Report::Position(kind, scores) => {
            map::position(&*archive.solver(*kind)?, kind.rules, scores)?
        }
    };
    Ok(Page {
        title: report.title().to_string(),
        warnings: archive.problems(),
        ..page
    })
}

fn json(report: &Report, archive: &mut Archive, out: &mut Vec<u8>) -> Result<(), NoReport> {
    let document = match report {
        Report::History { .. } => return history::json(archive, out),
        Report::Standings => standings::json(archive)?,
        Report::Player(name) => player::json(name, archive)?,
        Report::Review(id) => review::json(id.as_deref(), archive)?,
        _ => return Err(NoReport::Failed("This report has no JSON.".to_string())),
    };
    let _ = write!(out, "{document:#}");
    Ok(())
}

/// What a command prints, without its last line end. With no style, that is JSON.
pub fn text(
    report: &Report,
    archive: &mut Archive,
    style: Option<Style>,
) -> Result<String, NoReport> {
    archive.solvers.release_unused();
    let Some(style) = style else {
        let mut out = Vec::new();
        json(report, archive, &mut out)?;
        return Ok(String::from_utf8(out).unwrap_or_default());
    };
    Ok(print::lines(&page(report, archive, None)?, style).join("\n"))
}
