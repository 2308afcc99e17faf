//! The names that are owned, and the keys and passwords that open them.

use std::net::IpAddr;

use jiff::Timestamp;
use rusqlite::{Row, params};

use super::{Sql, Stored, count, execute, invalid, select};
use crate::play::names::{are_same, identity};
use crate::server::people::names::{self, Likeness};
use crate::server::people::{Player, PlayerId};

/// What a name and a key come to.
pub struct Lookup {
    /// Who owns the name.
    pub owner: Option<Player>,
    /// Who the key is under this name: its owner, or a player for whom it is an alias.
    pub opened: Option<Player>,
}

/// A name that is about to be taken.
pub struct NewPlayer<'a> {
    /// Without one, the next is used.
    pub id: Option<PlayerId>,
    pub name: &'a str,
    pub address: Option<IpAddr>,
    pub time: Timestamp,
}

fn read_player(row: &Row) -> Stored<Player> {
    Ok(Player {
        id: row.get("id")?,
        name: row.get("name")?,
        password: row.get("password")?,
        resets: row.get("resets")?,
        is_banned: row.get("is_banned")?,
    })
}

/// The owner of this name, or else of one that looks like it.
pub fn find(sql: &Sql, name: &str) -> Stored<Option<Player>> {
    let Likeness { folded, shape } = Likeness::of(name);
    let query = "SELECT * FROM players WHERE folded = ?1 OR shape = ?2 ORDER BY id DESC";
    let mut found = select(sql, query, [folded, shape], read_player)?;
    found.retain(|player| names::are_alike(&player.name, name));
    found.sort_by_key(|player| are_same(&player.name, name));
    Ok(found.pop())
}

/// The owner of this very name, apart from case.
pub fn find_exact(sql: &Sql, name: &str) -> Stored<Option<Player>> {
    Ok(find(sql, name)?.filter(|player| are_same(&player.name, name.trim())))
}

pub fn get(sql: &Sql, player: PlayerId) -> Stored<Option<Player>> {
    Ok(select(
        sql,
        "SELECT * FROM players WHERE id = ?1",
        [player],
        read_player,
    )?
    .pop())
}

pub fn look_up(sql: &Sql, name: &str, key: Option<&str>) -> Stored<Lookup> {
    let owner = find(sql, name)?;
    // The owner comes last, and before them whoever has had the alias most lately.
    let query = "SELECT players.* FROM keys JOIN players ON id = keys.player
        LEFT JOIN aliases ON aliases.player = id AND aliases.name = iif(is_skeleton, ?4, ?3)
        WHERE fingerprint = ?1 AND (id = ?2 OR aliases.name IS NOT NULL)
        ORDER BY id = ?2, aliases.rowid";
    let owners_id = owner.as_ref().map(|owner| owner.id);
    let values = params![key, owners_id, identity(name), names::old_skeleton(name)];
    let opened = select(sql, query, values, read_player)?.pop();
    Ok(Lookup { owner, opened })
}

/// The players whom a key has logged in as.
pub fn of_key(sql: &Sql, key: Option<&str>) -> Stored<Vec<Player>> {
    let query = "SELECT players.* FROM keys JOIN players ON id = player WHERE fingerprint = ?1 AND is_proved";
    select(sql, query, [key], read_player)
}

/// How many names a key opens, whether it has been used for them or not.
pub fn count_names(sql: &Sql, key: &str) -> Stored<u64> {
    count(
        sql,
        "SELECT count(*) FROM keys WHERE fingerprint = ?1",
        [key],
    )
}

pub fn add(sql: &Sql, new: &NewPlayer) -> Stored<Player> {
    let Likeness { folded, shape } = Likeness::of(new.name);
    let address = new.address.map(|address| address.to_string());
    let statement = "INSERT INTO players (id, name, folded, shape, address, created, last_came)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6) RETURNING *";
    let values = params![
        new.id,
        new.name,
        folded,
        shape,
        address,
        new.time.as_microsecond()
    ];
    let added = select(sql, statement, values, read_player)?.pop();
    Ok(added.ok_or(rusqlite::Error::QueryReturnedNoRows)?)
}

/// For a key whose holder is logged in.
pub fn add_key(sql: &Sql, player: PlayerId, key: &str) -> Stored<()> {
    execute(
        sql,
        "INSERT INTO keys VALUES (?1, ?2, 1)",
        params![key, player],
    )?;
    Ok(())
}

pub fn add_unproved_key(sql: &Sql, player: PlayerId, key: &str) -> Stored<()> {
    execute(
        sql,
        "INSERT INTO keys VALUES (?1, ?2, 0)",
        params![key, player],
    )?;
    Ok(())
}

/// Lets the player's keys come in by this SSH user name too.
pub fn add_alias(sql: &Sql, player: PlayerId, user: &str) -> Stored<()> {
    let statement = "INSERT INTO aliases VALUES (?1, ?2, 0, NULL, NULL)";
    execute(sql, statement, params![player, identity(user)])?;
    Ok(())
}

/// The old name becomes an alias.
pub fn rename(
    sql: &Sql,
    player: &Player,
    new: &str,
    address: IpAddr,
    time: Timestamp,
) -> Stored<()> {
    let values = params![
        player.id,
        identity(&player.name),
        address.to_string(),
        time.as_microsecond()
    ];
    execute(
        sql,
        "INSERT INTO aliases VALUES (?1, ?2, 0, ?3, ?4)",
        values,
    )?;
    set_name(sql, player.id, new)
}

fn set_name(sql: &Sql, player: PlayerId, name: &str) -> Stored<()> {
    let Likeness { folded, shape } = Likeness::of(name);
    let statement = "UPDATE players SET name = ?2, folded = ?3, shape = ?4 WHERE id = ?1";
    execute(sql, statement, params![player, name, folded, shape])?;
    Ok(())
}

/// Two players whose names have come to look alike both stay, and each is found by their own.
pub fn make_forms_again(sql: &Sql) -> Stored<()> {
    for player in select(sql, "SELECT * FROM players", [], read_player)? {
        set_name(sql, player.id, &player.name)?;
    }
    Ok(())
}

pub fn keys(sql: &Sql, player: PlayerId) -> Stored<Vec<String>> {
    select(
        sql,
        "SELECT fingerprint FROM keys WHERE player = ?1",
        [player],
        |row| Ok(row.get(0)?),
    )
}

pub fn set_password(sql: &Sql, player: PlayerId, hash: &str) -> Stored<()> {
    execute(
        sql,
        "UPDATE players SET password = ?2 WHERE id = ?1",
        params![player, hash],
    )?;
    Ok(())
}

/// Leaves this password as the only thing that opens the name.
pub fn reset(sql: &Sql, player: PlayerId, hash: &str) -> Stored<()> {
    execute(sql, "DELETE FROM keys WHERE player = ?1", [player])?;
    execute(
        sql,
        "UPDATE players SET resets = resets + 1 WHERE id = ?1",
        [player],
    )?;
    set_password(sql, player, hash)
}

pub fn remove(sql: &Sql, player: PlayerId) -> Stored<()> {
    execute(sql, "DELETE FROM players WHERE id = ?1", [player])?;
    Ok(())
}

/// Every player, with when they last came and how many keys they have. The latest comes first.
pub fn all(sql: &Sql) -> Stored<Vec<(Player, Timestamp, u64)>> {
    let query = "SELECT *, (SELECT count(*) FROM keys WHERE player = id) AS keys
        FROM players ORDER BY last_came DESC";
    select(sql, query, [], |row| {
        let last_came = Timestamp::from_microsecond(row.get("last_came")?).map_err(invalid)?;
        Ok((read_player(row)?, last_came, row.get("keys")?))
    })
}

/// False if the host has reset or removed the player since this was read.
pub fn is_current(sql: &Sql, player: &Player) -> Stored<bool> {
    let query = "SELECT count(*) FROM players WHERE id = ?1 AND resets = ?2";
    Ok(count(sql, query, params![player.id, player.resets])? > 0)
}

pub fn note_visit(sql: &Sql, player: PlayerId, key: Option<&str>, time: Timestamp) -> Stored<()> {
    let statement = "UPDATE players SET last_came = max(last_came, ?2) WHERE id = ?1";
    execute(sql, statement, [player, time.as_microsecond()])?;
    let statement =
        "UPDATE keys SET is_proved = 1 WHERE player = ?1 AND fingerprint = ?2 AND NOT is_proved";
    execute(sql, statement, params![player, key])?;
    Ok(())
}

/// The highest ID that any player has had.
pub fn last_id(sql: &Sql) -> Stored<PlayerId> {
    let query = "SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'players'";
    Ok(count(sql, query, [])? as PlayerId)
}

pub fn count_all(sql: &Sql) -> Stored<u64> {
    count(sql, "SELECT count(*) FROM players", [])
}

/// Renames count too.
pub fn count_new_from(sql: &Sql, address: IpAddr, since: Timestamp) -> Stored<u64> {
    let query = "SELECT (SELECT count(*) FROM players WHERE address = ?1 AND created > ?2)
        + (SELECT count(*) FROM aliases WHERE address = ?1 AND created > ?2)";
    count(
        sql,
        query,
        params![address.to_string(), since.as_microsecond()],
    )
}
