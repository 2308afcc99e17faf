//! The server's SQLite database, which `schema.sql` describes.
//!
//! This file opens it and runs transactions. The others have the queries, as plain functions.

pub mod bans;
pub mod folder;
pub mod games;
pub mod players;
pub mod practice;
pub mod reports;
pub mod standings;
pub mod tables;
mod upgrade;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as NO_CHECKPOINT_ON_CLOSE;
use rusqlite::{ErrorCode, OpenFlags, TransactionBehavior};

pub use super::error::DatabaseError;
use super::error::ServeError;
use crate::jobs::lock;
use crate::platform::files;
use crate::saves::StoreError;

const SCHEMA: &str = include_str!("schema.sql");
/// These two are set in the schema.
const APPLICATION_ID: i64 = 0x5069_6721;
const VERSION: i64 = 1;

/// A larger database takes too long to check whole. Its damage is found when it is read.
const MAX_BYTES_CHECKED: u64 = 16 << 20;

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
}

impl Database {
    /// It is made if it is not there. One that is damaged is left as it is.
    pub fn open(path: &Path) -> Result<Database, ServeError> {
        if !path.exists() {
            // Without their database these are of no use, and SQLite would apply them to the new one.
            for ending in ["db-wal", "db-shm"] {
                let _ = fs::remove_file(path.with_extension(ending));
            }
            Database::empty()?.copy_to(path)?;
        }
        let open = || {
            let main = connect(path)?;
            check(&main)?;
            main.pragma_update(None, "journal_mode", "WAL")?;
            main.pragma_update(None, "journal_size_limit", 16 << 20)?;
            main.set_db_config(NO_CHECKPOINT_ON_CLOSE, false)?;
            // Its first query opens its files, which have to stay within reach if they are deleted.
            let for_reports = connect(path)?;
            bytes_used(&for_reports)?;
            Ok(Database::new(path, main, for_reports))
        };
        open().map_err(|error| ServeError::Database(path.into(), error))
    }

    /// One in memory, with nothing in it.
    pub fn empty() -> Result<Database, ServeError> {
        let new = || {
            let sql = Sql::open_in_memory()?;
            sql.execute_batch(SCHEMA).map(|()| sql)
        };
        let path = Path::new(":memory:");
        let failed = |error: rusqlite::Error| ServeError::Database(path.into(), error.into());
        Ok(Database::new(
            path,
            new().map_err(failed)?,
            new().map_err(failed)?,
        ))
    }

    fn new(path: &Path, main: Sql, for_reports: Sql) -> Database {
        Database {
            path: path.into(),
            main: Mutex::new(main),
            for_reports: Mutex::new(for_reports),
            damage: OnceLock::new(),
        }
    }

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
            let mut sql = lock(&self.main);
            sql.execute_batch(match survives {
                Survives::Kill => "PRAGMA synchronous = NORMAL",
                Survives::PowerCut => "PRAGMA synchronous = FULL",
            })?;
            let transaction = sql.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let result = change(&transaction)?;
            transaction.commit()?;
            Ok(result)
        };
        self.note_damage(run())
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

    /// Writes a private copy of one moment, which gets its name only once it is whole.
    pub fn copy_to(&self, path: &Path) -> Result<(), ServeError> {
        let mut draft = path.as_os_str().to_owned();
        draft.push(format!(".{}.tmp", std::process::id()));
        let draft = PathBuf::from(draft);
        let cannot_write = |error| ServeError::from(StoreError::Write(path.into(), error));
        let copy = || {
            let file = files::open_private(&draft).map_err(cannot_write)?;
            // SQLite takes a name that starts with "file:" for a URI.
            let absolute = std::path::absolute(&draft).map_err(cannot_write)?;
            let name = absolute.as_os_str().as_encoded_bytes();
            let copied = lock(&self.for_reports).execute("VACUUM INTO CAST(?1 AS TEXT)", [name]);
            copied.map_err(|error| ServeError::Copy(path.into(), error.into()))?;
            files::publish(&file, &draft, path).map_err(cannot_write)
        };
        copy().inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    /// Leaves all of the data in the one file, which is written again if it has been deleted.
    pub fn finish(&self) -> Result<(), ServeError> {
        self.health()?;
        if self.path.exists() {
            let done = self.read(|sql| Ok(sql.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?));
            return done.map_err(|error| self.error(error));
        }
        if let Some(folder) = self.path.parent() {
            files::create_private_folder(folder)
                .map_err(|error| StoreError::Write(folder.into(), error))?;
        }
        self.copy_to(&self.path)
    }
}

fn connect(path: &Path) -> Stored<Sql> {
    let sql = Sql::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    sql.set_db_config(NO_CHECKPOINT_ON_CLOSE, true)?;
    sql.set_prepared_statement_cache_capacity(64);
    sql.pragma_update(None, "foreign_keys", true)?;
    // Without this, a sync on macOS does not reach the disk.
    sql.pragma_update(None, "fullfsync", true)?;
    Ok(sql)
}

fn check(sql: &Sql) -> Stored<()> {
    let number = |pragma| sql.pragma_query_value(None, pragma, |row| row.get::<_, i64>(0));
    if number("application_id")? != APPLICATION_ID {
        return Err(DatabaseError::NotOurs);
    }
    match number("user_version")? {
        VERSION => {}
        version if version > VERSION => return Err(DatabaseError::Newer(version)),
        _ => return Err(DatabaseError::NotOurs),
    }
    if bytes_used(sql)? <= MAX_BYTES_CHECKED {
        let verdict: String = sql.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            let last_line = verdict.lines().last().unwrap_or_default();
            return Err(DatabaseError::Damaged(last_line.to_string()));
        }
    }
    Ok(())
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
