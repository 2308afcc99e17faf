//! The server's SQLite database, which `schema.sql` describes.
//!
//! This file runs transactions, and `file.rs` opens and closes it. Most others have queries, as plain functions.

pub mod bans;
mod file;
pub mod folder;
pub mod games;
pub mod notes;
pub mod players;
pub mod practice;
pub mod reports;
mod standings;
pub mod tables;
pub mod upgrade;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::ErrorCode;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as NO_CHECKPOINT_ON_CLOSE;

pub use super::error::DatabaseError;
use super::error::ServeError;
use crate::jobs::lock;

/// It is set in the schema too.
const VERSION: i64 = 2;

/// How long a write waits for another program to let go of the database.
const PATIENCE: Duration = Duration::from_secs(1);

/// A connection to the database, or a transaction on one.
pub type Sql = rusqlite::Connection;

/// What any query returns.
pub type Stored<T> = Result<T, DatabaseError>;

/// What a transaction has to survive.
#[derive(Clone, Copy, PartialEq)]
pub enum Survives {
    Kill,
    /// This waits for the disk.
    PowerCut,
}

/// The open database.
pub struct Database {
    pub path: PathBuf,
    main: Mutex<Sql>,
    /// Reports have a connection of their own, so that no move waits for one.
    for_reports: Mutex<Sql>,
    damage: OnceLock<String>,
    /// When a write first found another program writing, unless one has gone through since.
    locked_since: Mutex<Option<Instant>>,
}

impl Database {
    /// For a query that is over at once.
    pub fn read<T>(&self, query: impl FnOnce(&Sql) -> Stored<T>) -> Stored<T> {
        let outcome = query(&lock(&self.main));
        self.note_damage(outcome)
    }

    /// For queries that may take a while. They all see the database as it was at one moment.
    pub fn report<T>(&self, query: impl FnOnce(&Sql) -> Stored<T>) -> Stored<T> {
        let run = || query(&*lock(&self.for_reports).transaction()?);
        self.note_damage(run())
    }

    /// Makes all of a change, or after an error none of it.
    pub fn write<T>(
        &self,
        survives: Survives,
        change: impl FnOnce(&Sql) -> Stored<T>,
    ) -> Stored<T> {
        if let Some(damage) = self.damage.get() {
            return Err(DatabaseError::Damaged(damage.clone()));
        }
        let run = || {
            let sql = self.begin(survives)?;
            let outcome = change(&sql).and_then(|result| {
                sql.execute_batch("COMMIT")?;
                Ok(result)
            });
            if !sql.is_autocommit() {
                let _ = sql.execute_batch("ROLLBACK");
            }
            outcome
        };
        self.note_damage(run())
    }

    /// SQLite would wait for another program with the connection held, and so hold up every visitor.
    fn begin(&self, survives: Survives) -> Stored<MutexGuard<'_, Sql>> {
        loop {
            let sql = lock(&self.main);
            // A change that has panicked has left its transaction open.
            if !sql.is_autocommit() {
                sql.execute_batch("ROLLBACK")?;
            }
            sql.busy_timeout(Duration::ZERO)?;
            let begun = sql.execute_batch(match survives {
                Survives::Kill => "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE",
                Survives::PowerCut => "PRAGMA synchronous = FULL; BEGIN IMMEDIATE",
            });
            sql.busy_timeout(PATIENCE)?;
            let mut locked_since = lock(&self.locked_since);
            match begun {
                Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                    if locked_since.get_or_insert_with(Instant::now).elapsed() >= PATIENCE {
                        return Err(DatabaseError::Locked);
                    }
                }
                begun => {
                    *locked_since = None;
                    return Ok(begun.map(|()| sql)?);
                }
            }
            drop((sql, locked_since));
            thread::sleep(PATIENCE / 100);
        }
    }

    fn note_damage<T>(&self, outcome: Stored<T>) -> Stored<T> {
        if let Err(DatabaseError::Sql(error)) = &outcome
            && let Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) =
                error.sqlite_error_code()
        {
            let _ = self.damage.set(error.to_string());
            let _ = lock(&self.main).set_db_config(NO_CHECKPOINT_ON_CLOSE, true);
        }
        outcome
    }

    /// An error once any query has met damage. Nothing is written after that.
    pub fn health(&self) -> Result<(), ServeError> {
        match self.damage.get() {
            Some(damage) => Err(self.error(DatabaseError::Damaged(damage.clone()))),
            None => Ok(()),
        }
    }

    pub fn error(&self, error: DatabaseError) -> ServeError {
        ServeError::Database(self.path.clone(), error)
    }
}

fn version(sql: &Sql) -> Stored<i64> {
    Ok(sql.pragma_query_value(None, "user_version", |row| row.get(0))?)
}

pub fn bytes_used(sql: &Sql) -> Stored<u64> {
    let query = "SELECT (page_count - freelist_count) * page_size
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    Ok(sql.prepare_cached(query)?.query_row([], |row| row.get(0))?)
}

/// Runs a statement, and returns how many rows it has changed.
fn execute(sql: &Sql, statement: &str, values: impl rusqlite::Params) -> Stored<usize> {
    Ok(sql.prepare_cached(statement)?.execute(values)?)
}

/// Runs a query, and has `read` make something of each row.
fn select<T>(
    sql: &Sql,
    query: &str,
    values: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row) -> Stored<T>,
) -> Stored<Vec<T>> {
    sql.prepare_cached(query)?
        .query_and_then(values, read)?
        .collect()
}

/// Runs a query for one number.
fn count(sql: &Sql, query: &str, values: impl rusqlite::Params) -> Stored<u64> {
    Ok(sql
        .prepare_cached(query)?
        .query_row(values, |row| row.get(0))?)
}

fn invalid(why: impl ToString) -> DatabaseError {
    DatabaseError::Invalid(why.to_string())
}
