//! `pig history`, `pig stats` and `pig review`: reading the games that their reports are about.

use std::io::Write;

use super::progress;
use crate::cli::{DisplayOptions, HistoryOptions, ReviewOptions, StatsOptions, Whose};
use crate::error::Error;
use crate::platform;
use crate::reports::{self, Style};
use crate::saves::{self, Store, StoreError};
use crate::stats::History;

pub fn history(
    options: &HistoryOptions,
    whose: Whose,
    display: &DisplayOptions,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let history = read_history(&store(whose)?)?;
    Ok(reports::history::write(
        &history,
        options,
        style(whose, display),
        out,
    )?)
}

pub fn stats(
    options: &StatsOptions,
    whose: Whose,
    display: &DisplayOptions,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let store = store(whose)?;
    let standings = read_history(&store)?.standings;
    let costs = saves::read_costs(&store, &reports::stats::to_review(&standings, options)?);
    reports::stats::write(&standings, &costs, options, style(whose, display), out)
}

pub fn review(
    options: &ReviewOptions,
    whose: Whose,
    display: &DisplayOptions,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let store = store(whose)?;
    let id = match &options.id {
        Some(id) => id.clone(),
        None => reports::review::newest(&read_history(&store)?)?,
    };
    let record = store.load(&id)?.record;
    if !record.is_over() {
        return Err(Error::Unfinished(id));
    }
    let solver = record.solvable().ok().map(progress::solve).transpose()?;
    Ok(reports::review::write(
        &id,
        &record,
        solver.as_ref(),
        options,
        style(whose, display),
        out,
    )?)
}

fn store(whose: Whose) -> Result<Store, StoreError> {
    if whose.server {
        Ok(Store::of_kept_games(&saves::server_folder()?))
    } else {
        Ok(Store::of_user())
    }
}

/// Every game that can be read. The others are named on standard error.
fn read_history(store: &Store) -> Result<History, StoreError> {
    let history = saves::read_history(store)?;
    history.problems.iter().for_each(platform::warn);
    Ok(history)
}

fn style(whose: Whose, display: &DisplayOptions) -> Style {
    Style {
        columns: platform::terminal::size().0,
        is_plain: display.plain,
        look: display.local_look(),
        history_command: if whose.server {
            "pig history --server"
        } else {
            "pig history"
        },
    }
}
