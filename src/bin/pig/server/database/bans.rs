//! Who is banned: players by name, and guests by address.

use std::net::IpAddr;

use jiff::Timestamp;
use rusqlite::params;

use super::{Sql, Stored, count, execute};
use crate::play::names::identity;
use crate::server::people::PlayerId;
use crate::server::people::names::old_skeleton;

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
    let values = params![address.to_string(), identity(name), until.as_microsecond()];
    execute(
        sql,
        "INSERT OR REPLACE INTO guest_bans VALUES (?1, ?2, ?3, 0)",
        values,
    )?;
    Ok(())
}

/// Returns whether there was such a ban.
pub fn remove_guest(sql: &Sql, name: &str) -> Stored<bool> {
    Ok(execute(
        sql,
        "DELETE FROM guest_bans WHERE name = iif(is_skeleton, ?2, ?1)",
        [identity(name), old_skeleton(name)],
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
