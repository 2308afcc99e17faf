//! Bringing in the files of the releases before the database.
//!
//! All goes in in one transaction, and then the files are moved aside. What is in the database
//! already is passed over, so after a kill at any point this can simply run again.
//!
//! A damaged table comes in up to its last good move, and a file that cannot be read at all is named. A game that
//! the old index had lost goes to the players of its table's other games, or else is kept as a game of guests.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use jiff::SignedDuration;

use super::old_files::{self, IndexSeat, OldMember, OldTable};
use super::owners::Owners;
use crate::platform;
use crate::play::{Record, names};
use crate::saves::{Store, StoreError};
use crate::server::database::{Database, Sql, Stored, Survives, games, tables};
use crate::server::error::ServeError;
use crate::server::room::{Member, StoredTable, TurnedOut, new_table_id};
use crate::stats::Summary;
use crate::text::{self, escape_path};

const OLD_FOLDERS: [&str; 2] = ["tables", "games"];

/// All of the old files but the kept games, which are read one at a time.
struct OldServer {
    tables: Vec<OldTable>,
    /// Who sat in each game, by its ID. Under a table's ID, who sat in its first.
    index: HashMap<String, Vec<IndexSeat>>,
    games: Store,
    game_ids: Vec<String>,
}

pub fn is_needed(folder: &Path) -> bool {
    OLD_FOLDERS.iter().any(|name| folder.join(name).is_dir())
}

pub fn run(folder: &Path, database: &Database) -> Result<(), ServeError> {
    let games = Store::at(folder.join("games"));
    let mut old = OldServer {
        tables: old_files::read_tables(&folder.join("tables"))?,
        index: old_files::read_index(&folder.join("games/index"))?,
        game_ids: games.ids()?,
        games,
    };
    old.game_ids.sort();

    let imported = database.write(Survives::PowerCut, |sql| import(sql, &old));
    let (tables, games) = imported.map_err(|error| database.error(error))?;

    let mut aside = folder.join("old-files");
    for number in 2.. {
        if !OLD_FOLDERS
            .iter()
            .any(|name| aside.join(name).exists() && folder.join(name).exists())
        {
            break;
        }
        aside = folder.join(format!("old-files-{number}"));
    }
    Store::at(&aside).create_folder()?;
    for name in OLD_FOLDERS.iter().filter(|name| folder.join(name).is_dir()) {
        let moved = fs::rename(folder.join(name), aside.join(name));
        moved.map_err(|error| StoreError::Write(aside.join(name), error))?;
    }
    platform::warn(format!(
        "Brought {} and {} into the database. The old files are in {}.",
        text::count(tables, "table"),
        text::count(games, "kept game"),
        escape_path(&aside)
    ));
    Ok(())
}

/// Returns how many tables and games were new.
fn import(sql: &Sql, old: &OldServer) -> Stored<(u64, u64)> {
    let mut owners = Owners::new(sql)?;
    let games_before = games::count_all(sql)?;
    let mut members = HashMap::new();
    for table in &old.tables {
        members.extend(table.file.id.as_deref().map(|id| (id, &table.file.members)));
    }

    for id in &old.game_ids {
        if games::find(sql, id, None)?.is_some() {
            continue;
        }
        let record = match old.games.load(id) {
            Ok(saved) if saved.record.is_over() => saved.record,
            Ok(_) => {
                leave_out(format!("Game {id} is cut short."));
                continue;
            }
            Err(error) => {
                leave_out(error);
                continue;
            }
        };
        // All the games of a table had the same people, so one that the index has lost goes by the others.
        let table_id = old_files::table_id(id);
        let seats = old.index.get(id).or(old.index.get(table_id));
        let people = match (members.get(table_id), seats) {
            (Some(&members), _) => members.clone(),
            (None, Some(seats)) => as_members(seats, &record),
            (None, None) => Vec::new(),
        };
        keep(sql, id, &record, &people, &mut owners)?;
    }

    let mut tables = 0;
    for table in &old.tables {
        if !tables::has(sql, &table.code)? {
            import_table(sql, table, &mut owners)?;
            tables += 1;
        }
    }
    owners.give_out_names()?;
    Ok((tables, games::count_all(sql)? - games_before))
}

pub(super) fn leave_out(why: impl std::fmt::Display) {
    platform::warn(format!("Left among the old files: {why}"));
}

/// The index has SSH user names, in the order of the table's first game. A seat may have another name.
fn as_members(seats: &[IndexSeat], record: &Record) -> Vec<OldMember> {
    let mut people: Vec<usize> = record
        .seats()
        .filter(|&seat| record.is_person(seat))
        .collect();
    people.sort_by_key(|&seat| record.start.first_seat(seat));
    let by_name = |entry: &IndexSeat| {
        let mut people = people.iter().copied();
        people.find(|&seat| names::identity(record.name(seat)) == entry.name)
    };

    let mut members = Vec::new();
    for (place, entry) in seats.iter().enumerate() {
        // Whoever had given up their seat is not listed, and then the order says nothing.
        let seat = if seats.len() == people.len() {
            Some(people[place])
        } else {
            by_name(entry)
        };
        members.extend(seat.map(|seat| OldMember {
            user: entry.name.clone(),
            name: record.name(seat).to_string(),
            key: entry.key.clone(),
            ..OldMember::default()
        }));
    }
    members
}

fn keep(
    sql: &Sql,
    id: &str,
    record: &Record,
    people: &[OldMember],
    owners: &mut Owners,
) -> Stored<()> {
    let mut seats: Vec<Option<Member>> = vec![None; record.seats().len()];
    for person in people {
        let Some(seat) = record.seat_of(&person.name) else {
            continue;
        };
        let had_left = person.has_given_up && record.start.stand_ins[seat].is_some();
        if !had_left {
            let owner = owners.owner(person, record.start.time)?;
            seats[seat] = Some(Member::new(person.name.clone(), owner));
        }
    }
    let seats: Vec<Option<&Member>> = seats.iter().map(Option::as_ref).collect();
    games::keep(sql, &Summary::new(id, record), record, &seats)
}

fn import_table(sql: &Sql, old: &OldTable, owners: &mut Owners) -> Stored<()> {
    let file = &old.file;
    // A visit's time was rounded down to the hour.
    let visited = file
        .visited
        .checked_add(SignedDuration::from_hours(1))
        .unwrap_or(file.visited);
    let time = old.game.as_ref().map_or(visited, |game| game.start.time);

    let mut table = StoredTable {
        id: file.id.clone().unwrap_or_else(new_table_id),
        games: old
            .game
            .as_ref()
            .map_or(0, |game| game.start.rotations.saturating_add(1)),
        address: file.address,
        visited: file.visited,
        private: file.private,
        coach: file.coach,
        seats_wanted: file.seats_wanted,
        rules: file.rules,
        wins_needed: file.wins_needed,
        head_starts: Vec::new(),
        seats: file.seats.clone(),
        members: Vec::new(),
        turned_out: Vec::new(),
    };
    for member in &file.members {
        table.members.push(Member {
            has_given_up: member.has_given_up,
            has_seen_result: member.has_seen_result,
            missed: member.missed.clone(),
            ..Member::new(member.name.clone(), owners.owner(member, time)?)
        });
    }
    for person in &file.turned_out {
        table.turned_out.push(TurnedOut {
            name: person.name.clone(),
            player: owners.owner(person, time)?.player(),
            guests_from: None,
        });
    }
    // After a power cut or a restored copy, the kept games can be ahead of their table.
    let id = format!("{}-{}", table.id, table.games);
    let kept = games::find(sql, &id, None)?;
    let next_id = format!("{}-{}", table.id, u64::from(table.games) + 1);
    if games::find(sql, &next_id, None)?.is_some() {
        table.id = new_table_id();
    }
    tables::save(sql, &old.code, &table)?;

    let Some(game) = &old.game else { return Ok(()) };
    if let Some(number) = kept {
        return tables::begin_game(sql, &old.code, &games::load(sql, number)?);
    }
    tables::begin_game(sql, &old.code, game)?;
    // The server may have been killed between the last move and the keeping of the game.
    if game.is_over() && file.last_kept != u64::from(table.games) {
        keep(sql, &id, game, &file.members, owners)?;
    }
    Ok(())
}
