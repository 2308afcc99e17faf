//! A report that is waiting for a host to fetch what it needs.

use super::style::Style;
use super::{history, review, stats};
use crate::cli::Report;
use crate::error::Error;
use crate::play::Record;
use crate::view::{Host, HostError, Needs};

/// What has been asked for.
pub struct PendingReport {
    report: Report,
    style: Style,
    /// The game to review and its ID, once it has been found.
    game: Option<(String, Record)>,
}

impl PendingReport {
    pub fn new(report: Report, style: Style) -> PendingReport {
        PendingReport {
            report,
            style,
            game: None,
        }
    }

    pub fn needs(&self) -> Needs {
        Needs {
            solver: self
                .game
                .as_ref()
                .and_then(|(_, record)| record.solvable().ok()),
            history: true,
            costs: matches!(self.report, Report::Stats(_)),
            ..Needs::default()
        }
    }

    /// The report, unless something is not ready yet. Its needs may have changed by then.
    pub fn text(&mut self, host: &dyn Host) -> Result<Option<String>, Error> {
        let view = host.view();
        let Some(history) = view.history else {
            return Ok(None);
        };
        let mut out = Vec::new();
        match (&self.report, view.costs) {
            (Report::History(options), _) => {
                history::write(history, options, self.style, &mut out)?
            }
            (Report::Stats(options), Some(costs)) => {
                stats::write(&history.standings, costs, options, self.style, &mut out)?
            }
            (Report::Stats(_), None) => return Ok(None),
            (Report::Review(options), _) => {
                let (id, record) = match (&self.game, &options.id) {
                    (Some(game), _) => game,
                    (None, Some(id)) => self.game.insert(load(id.clone(), host)?),
                    (None, None) => self.game.insert(load(review::newest(history)?, host)?),
                };
                let solver = view.solver.filter(|solver| record.review(solver).is_some());
                if solver.is_none() && record.solvable().is_ok() {
                    return Ok(None);
                }
                review::write(id, record, solver, options, self.style, &mut out)?;
            }
        }
        Ok(Some(String::from_utf8_lossy(&out).trim_end().to_string()))
    }
}

fn load(id: String, host: &dyn Host) -> Result<(String, Record), Error> {
    match host.load(&id) {
        Ok(record) => Ok((id, record)),
        Err(HostError::Refused(why)) => Err(Error::Refused(why)),
        Err(_) => Err(Error::NothingToReview),
    }
}
