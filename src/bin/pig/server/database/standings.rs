//! The shared standings. Both queries read one index, and no game.

use super::{Sql, Stored, select};
use crate::server::people::PlayerId;

/// One player's games and wins.
pub struct Total {
    pub player: PlayerId,
    pub name: String,
    pub games: u64,
    pub wins: u64,
}

/// How often one player has beaten another.
pub struct Wins {
    pub winner: PlayerId,
    pub loser: PlayerId,
    pub games: u64,
}

/// Best first: by wins, and then by the fewest games.
pub fn totals(sql: &Sql) -> Stored<Vec<Total>> {
    let query = "SELECT id, name, games, wins FROM (
            SELECT player, count(*) AS games, sum(won_by = player) AS wins
            FROM results INDEXED BY standings WHERE won_by IS NOT NULL GROUP BY player)
        JOIN players ON id = player ORDER BY wins DESC, games, name";
    select(sql, query, [], |row| {
        Ok(Total {
            player: row.get(0)?,
            name: row.get(1)?,
            games: row.get(2)?,
            wins: row.get(3)?,
        })
    })
}

/// Between all players, or those in which this one had a part.
pub fn head_to_head(sql: &Sql, player: Option<PlayerId>) -> Stored<Vec<Wins>> {
    let query = "SELECT won_by, player, count(*) FROM results INDEXED BY standings
        WHERE won_by IS NOT NULL AND won_by != player AND (?1 IS NULL OR player = ?1 OR won_by = ?1)
        GROUP BY player, won_by";
    select(sql, query, [player], |row| {
        Ok(Wins {
            winner: row.get(0)?,
            loser: row.get(1)?,
            games: row.get(2)?,
        })
    })
}
