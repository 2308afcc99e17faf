//! Each player's practice.

use rusqlite::params;

use super::{Sql, Stored, execute, select};
use crate::server::people::PlayerId;

pub fn load(sql: &Sql, player: PlayerId) -> Stored<Option<String>> {
    let query = "SELECT progress FROM practice WHERE player = ?1";
    Ok(select(sql, query, [player], |row| Ok(row.get(0)?))?.pop())
}

pub fn keep(sql: &Sql, player: PlayerId, progress: &str) -> Stored<()> {
    let statement = "INSERT OR REPLACE INTO practice VALUES (?1, ?2)";
    execute(sql, statement, params![player, progress])?;
    Ok(())
}
