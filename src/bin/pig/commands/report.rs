//! `pig history`, `pig stats`, `pig review`: any report on saved games.

use std::io::Write;
use std::sync::Arc;

use super::progress;
use crate::error::Error;
use crate::jobs::{Client, Pool};

use crate::options::{DisplayOptions, ReportCommand};
use crate::platform;
use crate::reports::{self, Archive, SavedGames};
use crate::solvers::{SolverClient, Solvers};

use crate::view::{Fatal, NoReport};

pub fn run(
    command: ReportCommand,
    games: Arc<dyn SavedGames>,
    display: &DisplayOptions,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let pool = Pool::manual();
    let mut solvers = Solvers::new(pool.clone());
    solvers.solve = |kind| progress::solve(kind).ok();
    let solvers = SolverClient::new(solvers, Client::local(Arc::new(|| {})));
    let mut archive = Archive::new(games, solvers);

    let (report, options) = command.report();
    archive.since = options.since;
    let format = options.format(super::style(display));
    let text = loop {
        match reports::text(&report, &mut archive, format) {
            Ok(text) => break Ok(text),
            Err(NoReport::Failed(why)) => break Err(Fatal(why)),
            Err(NoReport::NotReady(_)) => pool.run_all(),
        };
    };
    archive.problems().iter().for_each(platform::warn);
    Ok(writeln!(out, "{}", text?)?)
}
