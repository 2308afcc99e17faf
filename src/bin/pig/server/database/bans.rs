//! Who is banned: players by name, and guests by address.

use std::net::IpAddr;

use jiff::Timestamp;
use rusqlite::params;

use super::{Sql, Stored, count, execute};
use crate::server::people::PlayerId;
use crate::server::people::names::Likeness;

pub fn add_player(sql: &Sql, player: PlayerId) -> Stored<()> {
    execute(
        sql,
        "UPDATE players SET is_banned = 1 WHERE id = ?1",
        [player],
    )?;
    Ok(())
}

/// Returns whether there was such a ban.
pub fn remove_player(sql: &Sql, player: PlayerId) -> Stored<bool> {
    let statement = "UPDATE players SET is_banned = 0 WHERE id = ?1 AND is_banned";
    Ok(execute(sql, statement, [player])? > 0)
}

/// This clears away the bans that are over, too.
pub fn add_guest(
    sql: &Sql,
    name: &str,
    address: IpAddr,
    now: Timestamp,
    until: Timestamp,
) -> Stored<()> {
    execute(
        sql,
        "DELETE FROM guest_bans WHERE until <= ?1",
        [now.as_microsecond()],
    )?;
    let values = params![
        address.to_string(),
        Likeness::of(name).folded,
        until.as_microsecond()
    ];
    execute(
        sql,
        "INSERT OR REPLACE INTO guest_bans VALUES (?1, ?2, ?3)",
        values,
    )?;
    Ok(())
}

/// Returns whether there was such a ban.
pub fn remove_guest(sql: &Sql, name: &str) -> Stored<bool> {
    Ok(execute(
        sql,
        "DELETE FROM guest_bans WHERE folded = ?1",
        [Likeness::of(name).folded],
    )? > 0)
}

pub fn has_address(sql: &Sql, address: IpAddr, now: Timestamp) -> Stored<bool> {
    let query = "SELECT count(*) FROM guest_bans WHERE address = ?1 AND until > ?2";
    Ok(count(
        sql,
        query,
        params![address.to_string(), now.as_microsecond()],
    )? > 0)
}
