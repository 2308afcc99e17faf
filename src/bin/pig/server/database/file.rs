//! The database as a file: opening it, copying it, and leaving it whole.
//!
//! It is in WAL mode only while a server has it. So `pig.db` is whole by itself after a clean stop,
//! and one that is not in that mode cannot belong with a log that lies beside it.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use rusqlite::OpenFlags;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as NO_CHECKPOINT_ON_CLOSE;

use super::{
    Database, DatabaseError, PATIENCE, Sql, Stored, Survives, VERSION, bytes_used, notes, version,
};
use crate::jobs::lock;
use crate::platform::files;
use crate::saves::StoreError;
use crate::server::error::{ServeError, check_link};
use crate::server::people::names::Likeness;

const SCHEMA: &str = include_str!("schema.sql");
/// It is set in the schema too.
const APPLICATION_ID: i64 = 0x5069_6721;

/// A larger database takes too long to check whole. Its damage is found when it is read.
const MAX_BYTES_CHECKED: u64 = 16 << 20;

impl Database {
    /// It is made if it is not there. One that is damaged or old is left as it is.
    pub fn open(path: &Path) -> Result<Database, ServeError> {
        check_link(path)?;
        check_log(path)?;
        if !path.exists() {
            Database::empty()?.copy_to(path)?;
            files::give_to_owner_of_folder(path);
        }
        let open = || {
            let main = connect(path)?;
            check(&main)?;
            main.set_db_config(NO_CHECKPOINT_ON_CLOSE, false)?;
            Ok(Database::new(path, main, connect(path)?))
        };
        open().map_err(|error| ServeError::Database(path.into(), error))
    }

    /// Gets ready for many writes. This fails if none could be made.
    pub fn start_log(&self) -> Result<(), ServeError> {
        let start = || {
            self.read(|sql| {
                if sql.is_readonly("main")? {
                    return Err(DatabaseError::ReadOnly);
                }
                sql.pragma_update(None, "journal_mode", "WAL")?;
                Ok(sql.pragma_update(None, "journal_size_limit", 16 << 20)?)
            })?;
            self.write(Survives::Kill, |_| Ok(()))?;
            // Its first query opens its files, which have to stay within reach if they are deleted.
            self.report(bytes_used).map(drop)
        };
        start().map_err(|error| self.error(error))
    }

    /// One in memory, with nothing in it.
    pub fn empty() -> Result<Database, ServeError> {
        let new = || {
            let sql = Sql::open_in_memory()?;
            sql.execute_batch(SCHEMA)?;
            notes::set(&sql, notes::LIKENESS, &Likeness::version())?;
            Ok(sql)
        };
        let path = Path::new(":memory:");
        let failed = |error| ServeError::Database(path.into(), error);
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
            locked_since: Mutex::default(),
        }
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
        if !self.path.exists() {
            if let Some(folder) = self.path.parent() {
                files::create_private_folder(folder)
                    .map_err(|error| StoreError::Write(folder.into(), error))?;
            }
            // The log of the deleted file must not pass for the new one's.
            let _ = fs::remove_file(log_path(&self.path));
            return self.copy_to(&self.path);
        }
        if let Err(replaced) = check_log(&self.path) {
            let _ = lock(&self.main).set_db_config(NO_CHECKPOINT_ON_CLOSE, true);
            return Err(replaced);
        }
        self.end_log().map_err(|error| self.error(error))
    }

    fn end_log(&self) -> Stored<()> {
        // Only the last connection can leave WAL mode, and a new one counts from its first query.
        *lock(&self.for_reports) = connect(&self.path)?;
        let sql = lock(&self.main);
        sql.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
        // If another program has it open, the file is whole all the same.
        let _ = sql.pragma_update(None, "journal_mode", "DELETE");
        Ok(())
    }
}

/// SQLite keeps it beside the file itself, and not beside a link to that.
fn log_path(path: &Path) -> PathBuf {
    let mut log = path.canonicalize().unwrap_or(path.into()).into_os_string();
    log.push("-wal");
    log.into()
}

/// SQLite would apply any log that it finds, and so undo or damage a backup that has been restored.
fn check_log(path: &Path) -> Result<(), ServeError> {
    let log = log_path(path);
    if !log.metadata().is_ok_and(|log| log.len() > 0) {
        return Ok(());
    }
    // The last byte of these is 2 in WAL mode.
    let mut header = [0; 20];
    match files::open_to_read(path).map(|mut file| file.read_exact(&mut header)) {
        Err(error) if path.exists() => Err(StoreError::Read(path.into(), error).into()),
        _ if header[19] == 2 => Ok(()),
        _ => Err(ServeError::StrayLog(log)),
    }
}

fn connect(path: &Path) -> Stored<Sql> {
    let sql = Sql::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    sql.set_db_config(NO_CHECKPOINT_ON_CLOSE, true)?;
    sql.busy_timeout(PATIENCE)?;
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
    match version(sql)? {
        1..=VERSION => {}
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
