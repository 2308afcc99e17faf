//! The finished games.

use jiff::Timestamp;
use rusqlite::{Row, params};

use super::{Sql, Stored, count, execute, invalid, select};
use crate::play::{GameKind, Record, RuleChoices};
use crate::saves;
use crate::server::people::PlayerId;
use crate::server::room::Member;
use crate::stats::{Mark, PlayerSummary, Summary};

/// Games are numbered in the order in which they were kept.
pub type GameNumber = i64;

/// Stores a finished game, and all that reports need of it. `members` has an entry for each seat.
pub fn keep(sql: &Sql, game: &Summary, record: &Record, members: &[Option<&Member>]) -> Stored<()> {
    let start = &record.start;
    let began_with_bot = |seat: usize| !record.is_person(seat) || start.stand_ins[seat].is_some();
    // Their link dropped in the game before, and may cost them only that one.
    let never_came = |member: &&Member| member.missed.is_some() && !member.has_given_up;
    let is_contest =
        !record.seats().any(began_with_bot) && !members.iter().flatten().any(never_came);
    execute(
        sql,
        "INSERT INTO games VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
        params![
            game.id,
            game.started.to_string(),
            game.finished.as_microsecond(),
            serde_json::to_string(&start.settings.choices).map_err(invalid)?,
            game.wins_needed,
            game.winner,
            game.turn_total,
            is_contest,
        ],
    )?;
    let number = sql.last_insert_rowid();
    execute(
        sql,
        "INSERT INTO records VALUES (?1, ?2)",
        params![number, saves::write_game(record)],
    )?;

    for (seat, (result, member)) in game.players.iter().zip(members).enumerate() {
        let player = member.and_then(|member| member.owner.player());
        let had_left = member.is_none() && start.stand_ins[seat].is_some();
        execute(
            sql,
            "INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, NULL, ?13)",
            params![
                number,
                seat,
                result.name,
                player,
                record.is_person(seat) && player.is_none() && !had_left,
                result.score,
                result.head_start,
                result.games_won,
                result.best_turn,
                result.turns,
                result.pigs,
                result.was_stood_in_for,
                member.is_some_and(|member| member.has_given_up),
            ],
        )?;
    }
    rank(sql, number)
}

/// Counts a game in the shared standings, if it was a contest between two players or more. Whoever
/// gave up has lost, even if their bot has won.
fn rank(sql: &Sql, number: GameNumber) -> Stored<()> {
    let statement = "UPDATE results SET won_by = (
            SELECT iif(has_given_up, 0, ifnull(player, 0))
            FROM results JOIN games ON number = game AND winner = seat WHERE game = ?1)
        WHERE game = ?1 AND player IS NOT NULL
            AND (SELECT is_contest FROM games WHERE number = ?1)
            AND (SELECT count(DISTINCT player) FROM results WHERE game = ?1) >= 2";
    execute(sql, statement, [number])?;
    Ok(())
}

/// Makes a guest's results a player's. Each is a game's ID, and a seat.
pub fn give_to_player(sql: &Sql, player: PlayerId, results: &[(String, usize)]) -> Stored<()> {
    for (id, seat) in results {
        if let Some(game) = find(sql, id, None)? {
            let statement = "UPDATE results SET player = ?3, is_guest = 0
                WHERE game = ?1 AND seat = ?2 AND is_guest";
            execute(sql, statement, params![game, seat, player])?;
            rank(sql, game)?;
        }
    }
    Ok(())
}

/// `time`, or if the clock has been set back, a moment after the last game's end.
pub fn after_the_last(sql: &Sql, time: Timestamp) -> Stored<Timestamp> {
    let last = count(
        sql,
        "SELECT max(ifnull(max(finished), 0), 0) FROM games",
        [],
    )?;
    let next = Timestamp::from_microsecond(last as i64 + 1).map_err(invalid)?;
    Ok(time.max(next))
}

pub fn count_all(sql: &Sql) -> Stored<u64> {
    count(sql, "SELECT count(*) FROM games", [])
}

pub fn count_of(sql: &Sql, player: PlayerId) -> Stored<u64> {
    count(
        sql,
        "SELECT count(*) FROM results WHERE player = ?1",
        [player],
    )
}

pub fn delete_oldest(sql: &Sql, how_many: u64) -> Stored<usize> {
    let statement = "DELETE FROM games WHERE number IN
        (SELECT number FROM games ORDER BY finished LIMIT ?1)";
    execute(sql, statement, [how_many])
}

/// The numbers of a player's newest games, newest first.
pub fn numbers_of(sql: &Sql, player: PlayerId, most: usize) -> Stored<Vec<GameNumber>> {
    let query = "SELECT DISTINCT game FROM results WHERE player = ?1 ORDER BY game DESC LIMIT ?2";
    select(sql, query, params![player, most], |row| Ok(row.get(0)?))
}

pub fn all_numbers(sql: &Sql) -> Stored<Vec<GameNumber>> {
    select(sql, "SELECT number FROM games", [], |row| Ok(row.get(0)?))
}

/// With a `player`, only a game that they sat in is found.
pub fn find(sql: &Sql, id: &str, player: Option<PlayerId>) -> Stored<Option<GameNumber>> {
    let query = "SELECT number FROM games JOIN results ON game = number
        WHERE id = ?1 AND (?2 IS NULL OR player = ?2)";
    Ok(select(sql, query, params![id, player], |row| Ok(row.get(0)?))?.pop())
}

pub fn load(sql: &Sql, number: GameNumber) -> Stored<Record> {
    let mut query = sql.prepare_cached("SELECT lines FROM records WHERE game = ?1")?;
    let lines: String = query.query_row([number], |row| row.get(0))?;
    saves::read_game(lines.as_bytes()).map_err(|why| invalid(format!("the game {why}")))
}

/// There is none if the game has been deleted.
pub fn summary(sql: &Sql, number: GameNumber) -> Stored<Option<Summary>> {
    let query = "SELECT id, started, finished, rules, wins_needed, winner, turn_total
        FROM games WHERE number = ?1";
    let mut found = select(sql, query, [number], |row| {
        let query = "SELECT results.name, players.name, player, is_guest,
                score, games_won, best_turn, turns, pigs, was_stood_in_for, head_start
            FROM results LEFT JOIN players ON id = player WHERE game = ?1 ORDER BY seat";
        let players = select(sql, query, [number], read_result)?;
        let choices: RuleChoices =
            serde_json::from_str(&row.get::<_, String>(3)?).map_err(invalid)?;
        let winner: usize = row.get(5)?;
        if winner >= players.len() {
            return Err(invalid("its winner has no seat"));
        }
        Ok(Summary {
            id: row.get(0)?,
            kind: GameKind {
                rules: choices.rules(),
                players: players.len(),
            },
            started: row.get::<_, String>(1)?.parse().map_err(invalid)?,
            finished: Timestamp::from_microsecond(row.get(2)?).map_err(invalid)?,
            players,
            winner: Some(winner),
            turn_total: row.get(6)?,
            wins_needed: row.get(4)?,
        })
    })?;
    Ok(found.pop())
}

/// A player's result goes by the name that they own, whatever their seat was called.
fn read_result(row: &Row) -> Stored<PlayerSummary> {
    let (owned_name, player): (Option<String>, Option<PlayerId>) = (row.get(1)?, row.get(2)?);
    let mark = if row.get(3)? {
        Some(Mark::Guest)
    } else if player.is_some() && owned_name.is_none() {
        Some(Mark::Removed)
    } else {
        None
    };
    let was_stood_in_for: bool = row.get(9)?;
    Ok(PlayerSummary {
        is_bot: player.is_none() && mark.is_none() && !was_stood_in_for,
        name: owned_name.unwrap_or(row.get(0)?),
        mark,
        score: row.get(4)?,
        games_won: row.get(5)?,
        best_turn: row.get(6)?,
        turns: row.get(7)?,
        pigs: row.get(8)?,
        was_stood_in_for,
        head_start: row.get(10)?,
    })
}
