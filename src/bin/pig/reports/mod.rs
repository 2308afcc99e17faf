//! The reports, a file each. A report is worked out once, as a [`Page`] that either front end or a
//! command can show, or as JSON or CSV.

mod archive;
mod history;
pub mod map;
mod player;
pub mod practice;
mod replay;
mod review;
pub mod shared_standings;
mod standings;

use std::io::Write;

use serde_json::Value;

use crate::play::Record;
use crate::stats::Mark;
use crate::view::print::{self, Format};
use crate::view::{NoReport, Offer, Page, Report};

pub use archive::{Archive, Games, ReadError, SavedGames};

/// The game at the table, and what can be done there.
pub type AtTable<'a> = Option<(&'a Record, &'a [Offer])>;

fn page(report: &Report, archive: &mut Archive, at_table: AtTable) -> Result<Page, NoReport> {
    let page = match report {
        Report::History { is_whole } => history::page(*is_whole, archive)?,
        Report::Standings => standings::page(archive)?,
        Report::Player(name) => player::page(name, archive)?,
        // It has its own title, and no game is read for it.
        Report::SharedStandings(name) => return Ok(archive.shared_standings(name)?.page()),
        Report::Review(id) => review::page(id.as_deref(), archive, at_table)?,
        Report::Replay { id, mistake } => replay::page(id.as_deref(), *mistake, archive, at_table)?,
        Report::Practice(options) => practice::page(options, archive)?,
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
        Report::SharedStandings(name) => archive.shared_standings(name)?.json(),
        Report::Review(id) => review::json(id.as_deref(), archive)?,
        _ => return Err(NoReport::Failed("This report has no JSON.".to_string())),
    };
    let _ = write!(out, "{document:#}");
    Ok(())
}

/// JSON keeps a name as it is, and has a field for any mark.
fn with_mark(mut person: Value, mark: Option<Mark>) -> Value {
    match mark {
        Some(Mark::Guest) => person["guest"] = true.into(),
        Some(Mark::Removed) => person["removed"] = true.into(),
        None => {}
    }
    person
}

fn csv(report: &Report, archive: &mut Archive) -> Result<String, NoReport> {
    match report {
        Report::History { .. } => history::csv(archive),
        Report::Standings => Ok(standings::csv(&archive.history()?.standings.ranked())),
        Report::Player(name) => {
            let history = archive.history()?;
            let player = player::find(name, &history.standings)?;
            Ok(standings::csv(&[player]))
        }
        _ => Err(NoReport::Failed("This report has no CSV.".to_string())),
    }
}

/// What a command prints, without its last line end.
pub fn text(report: &Report, archive: &mut Archive, format: Format) -> Result<String, NoReport> {
    archive.solvers.release_unused();
    match format {
        Format::Text(style) => Ok(print::lines(&page(report, archive, None)?, style).join("\n")),
        Format::Csv => csv(report, archive),
        Format::Json => {
            let mut out = Vec::new();
            json(report, archive, &mut out)?;
            Ok(String::from_utf8(out).unwrap_or_default())
        }
    }
}
