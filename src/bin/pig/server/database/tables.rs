//! The tables that are waiting or in play.

use rusqlite::params;

use super::{Sql, Stored, count, execute, invalid, select};
use crate::play::Record;
use crate::saves;
use crate::server::room::StoredTable;

pub fn codes(sql: &Sql) -> Stored<Vec<String>> {
    select(sql, "SELECT code FROM tables ORDER BY rowid", [], |row| {
        Ok(row.get(0)?)
    })
}

/// Whether a table has this code. It may be one that could not be read.
pub fn has(sql: &Sql, code: &str) -> Stored<bool> {
    Ok(count(sql, "SELECT count(*) FROM tables WHERE code = ?1", [code])? > 0)
}

pub fn load(sql: &Sql, code: &str) -> Stored<StoredTable> {
    let mut query = sql.prepare_cached("SELECT state FROM tables WHERE code = ?1")?;
    let json: String = query.query_row([code], |row| row.get(0))?;
    // serde's own message could quote an address.
    serde_json::from_str(&json).map_err(|_| invalid("its seats or options are damaged"))
}

pub fn save(sql: &Sql, code: &str, table: &StoredTable) -> Stored<()> {
    let statement = "INSERT INTO tables VALUES (?1, ?2) ON CONFLICT DO UPDATE SET state = ?2";
    execute(
        sql,
        statement,
        [code, &serde_json::to_string(table).map_err(invalid)?],
    )?;
    Ok(())
}

/// A table that is still waiting has none.
pub fn load_game(sql: &Sql, code: &str) -> Stored<Option<Record>> {
    let query = "SELECT lines FROM moves WHERE code = ?1 ORDER BY entries";
    let lines: Vec<String> = select(sql, query, [code], |row| Ok(row.get(0)?))?;
    if lines.is_empty() {
        return Ok(None);
    }
    let record = saves::read_game(lines.concat().as_bytes());
    record
        .map(Some)
        .map_err(|why| invalid(format!("its game {why}")))
}

/// Saves a game in place of the table's last.
pub fn begin_game(sql: &Sql, code: &str, record: &Record) -> Stored<()> {
    execute(sql, "DELETE FROM moves WHERE code = ?1", [code])?;
    add_lines(sql, code, record, saves::write_game(record))
}

/// Saves the game's entries from the `first` on.
pub fn add_moves(sql: &Sql, code: &str, record: &Record, first: usize) -> Stored<()> {
    add_lines(sql, code, record, saves::write_entries(record, first))
}

fn add_lines(sql: &Sql, code: &str, record: &Record, lines: String) -> Stored<()> {
    let values = params![code, record.entries().len(), lines];
    execute(sql, "INSERT INTO moves VALUES (?1, ?2, ?3)", values)?;
    Ok(())
}

pub fn delete(sql: &Sql, code: &str) -> Stored<()> {
    execute(sql, "DELETE FROM tables WHERE code = ?1", [code])?;
    Ok(())
}
