//! The shared standings. Both queries read one index, and no game.

use super::{Sql, Stored, players, select};
use crate::reports::shared_standings::{MAX_FOR_ALL_RECORDS, SharedStandings, Total, Wins};
use crate::server::people::PlayerId;

/// Everybody's, or those about the player with this `name`. There are none if that is nobody in them.
pub fn read(sql: &Sql, name: Option<&str>) -> Stored<Option<SharedStandings>> {
    let totals = totals(sql)?;
    let (mut subject, mut wins) = (None, Vec::new());
    if let Some(name) = name {
        let player = players::find(sql, name)?.map(|player| player.id);
        subject = totals.iter().position(|total| Some(total.player) == player);
        if subject.is_none() {
            return Ok(None);
        }
        wins = head_to_head(sql, player)?;
    } else if totals.len() <= MAX_FOR_ALL_RECORDS {
        wins = head_to_head(sql, None)?;
    }
    Ok(Some(SharedStandings {
        totals,
        head_to_head: wins,
        subject,
    }))
}

/// Best first: by wins, and then by the fewest games.
fn totals(sql: &Sql) -> Stored<Vec<Total>> {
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
fn head_to_head(sql: &Sql, player: Option<PlayerId>) -> Stored<Vec<Wins>> {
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
