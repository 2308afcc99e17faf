//! What the server and the host's commands leave for each other.

use rusqlite::params;

use super::{Sql, Stored, execute, select};
use crate::server::people::PlayerId;

pub const LIKENESS: &str = "likeness";
pub const LISTENING: &str = "listening";

/// Something that `pig players` has done.
pub struct HostAction {
    pub number: i64,
    /// For the log.
    pub words: String,
    pub removed: Option<PlayerId>,
}

pub fn get(sql: &Sql, name: &str) -> Stored<Option<String>> {
    let query = "SELECT value FROM notes WHERE name = ?1";
    Ok(select(sql, query, [name], |row| Ok(row.get(0)?))?.pop())
}

pub fn set(sql: &Sql, name: &str, value: &str) -> Stored<()> {
    execute(
        sql,
        "INSERT OR REPLACE INTO notes VALUES (?1, ?2)",
        [name, value],
    )?;
    Ok(())
}

pub fn add_action(sql: &Sql, words: &str, removed: Option<PlayerId>) -> Stored<()> {
    execute(
        sql,
        "INSERT INTO host_actions VALUES (NULL, ?1, ?2)",
        params![words, removed],
    )?;
    Ok(())
}

pub fn actions(sql: &Sql) -> Stored<Vec<HostAction>> {
    select(
        sql,
        "SELECT * FROM host_actions ORDER BY number",
        [],
        |row| {
            Ok(HostAction {
                number: row.get(0)?,
                words: row.get(1)?,
                removed: row.get(2)?,
            })
        },
    )
}

pub fn delete_action(sql: &Sql, number: i64) -> Stored<()> {
    execute(sql, "DELETE FROM host_actions WHERE number = ?1", [number])?;
    Ok(())
}
