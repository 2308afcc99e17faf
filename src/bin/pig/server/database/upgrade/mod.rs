//! Bringing what an earlier release has stored up to date. No other code knows the older formats.

mod from_files;
mod old_files;
mod owners;

use std::path::Path;

use super::{Database, Sql, Stored, Survives, VERSION, notes, players, version};
use crate::server::error::ServeError;
use crate::server::people::names::Likeness;

pub use from_files::is_needed as has_old_files;

pub const FROM_1: &str = include_str!("from_1.sql");

pub fn is_needed(folder: &Path, database: &Database) -> Result<bool, ServeError> {
    let is_old = database
        .read(is_old)
        .map_err(|error| database.error(error))?;
    Ok(is_old || has_old_files(folder))
}

fn is_old(sql: &Sql) -> Stored<bool> {
    Ok(version(sql)? < VERSION || notes::get(sql, notes::LIKENESS)? != Some(Likeness::version()))
}

pub fn run(folder: &Path, database: &Database) -> Result<(), ServeError> {
    migrate(database, FROM_1).map_err(|error| database.error(error))?;
    if has_old_files(folder) {
        from_files::run(folder, database)?;
    }
    Ok(())
}

/// It is one transaction, so after a kill at any point the database is as it was.
pub fn migrate(database: &Database, from_1: &str) -> Stored<()> {
    if !database.read(is_old)? {
        return Ok(());
    }
    // Making a table again must not delete the rows that refer to it.
    database.read(|sql| Ok(sql.pragma_update(None, "foreign_keys", false)?))?;
    let outcome = database.write(Survives::PowerCut, |sql| {
        if version(sql)? == 1 {
            sql.execute_batch(from_1)?;
        }
        players::make_forms_again(sql)?;
        notes::set(sql, notes::LIKENESS, &Likeness::version())
    });
    database.read(|sql| Ok(sql.pragma_update(None, "foreign_keys", true)?))?;
    outcome
}
