//! Reading `tables/CODE.json` (versions 1 and 2), `tables/CODE.jsonl` and `games/index` (version 1).

use std::collections::HashMap;
use std::net::IpAddr;
use std::path::Path;
use std::{fs, io};

use jiff::Timestamp;
use pig_dice::Action;
use serde::Deserialize;

use super::from_files::leave_out;
use crate::play::{Record, RuleChoices};
use crate::saves::{self, FormatError, StoreError};
use crate::text::escape_path;

/// A table's two files.
pub struct OldTable {
    pub code: String,
    pub file: TableFile,
    pub game: Option<Record>,
}

/// All of a table but its game. Version 1 lacks the fields that have defaults.
#[derive(Deserialize)]
pub struct TableFile {
    version: u64,
    #[serde(default)]
    pub id: Option<String>,
    /// The number of the last of its games that was kept.
    #[serde(default)]
    pub last_kept: u64,
    pub address: IpAddr,
    pub visited: Timestamp,
    pub private: bool,
    pub coach: bool,
    pub seats_wanted: Option<usize>,
    pub rules: RuleChoices,
    pub wins_needed: Option<u32>,
    pub seats: Vec<(String, Option<String>)>,
    pub members: Vec<OldMember>,
    #[serde(default)]
    pub turned_out: Vec<OldMember>,
}

/// A person at a table. One who was turned out has only the first three fields.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct OldMember {
    /// The SSH user name, in small letters.
    pub user: String,
    /// The name of their seat.
    pub name: String,
    pub key: Option<String>,

    pub has_given_up: bool,
    pub has_seen_result: bool,
    pub missed: Option<String>,
}

/// One line of the index.
#[derive(Deserialize)]
struct IndexLine {
    id: String,
    seats: Vec<IndexSeat>,
}

/// One person in such a line.
#[derive(Clone, Deserialize)]
pub struct IndexSeat {
    /// The SSH user name, in small letters.
    pub name: String,
    pub key: Option<String>,
}

/// A game's ID is its table's, and a number.
pub fn table_id(game_id: &str) -> &str {
    game_id.rsplit_once('-').map_or(game_id, |(table, _)| table)
}

/// Who sat in each game, by its ID, and by a table's ID who sat in the first of its games.
pub fn read_index(path: &Path) -> Result<HashMap<String, Vec<IndexSeat>>, StoreError> {
    let mut index = HashMap::new();
    for line in saves::to_text(&read(path)?.unwrap_or_default()).lines() {
        // The last line may be torn.
        if let Ok(line) = serde_json::from_str::<IndexLine>(line) {
            index
                .entry(table_id(&line.id).to_string())
                .or_insert(line.seats.clone());
            index.insert(line.id, line.seats);
        }
    }
    Ok(index)
}

/// One that is damaged is named, and left out.
pub fn read_tables(folder: &Path) -> Result<Vec<OldTable>, StoreError> {
    let mut tables = Vec::new();
    if !folder.is_dir() {
        return Ok(tables);
    }
    let cannot_list = |error| StoreError::Read(folder.into(), error);
    for entry in fs::read_dir(folder).map_err(cannot_list)? {
        let path = entry.map_err(cannot_list)?.path();
        let name = path.file_name().and_then(|name| name.to_str());
        let Some(code) = name.and_then(|name| name.strip_suffix(".json")) else {
            continue;
        };
        let file = serde_json::from_slice::<TableFile>(&read(&path)?.unwrap_or_default());
        let Some(file) = file.ok().filter(|file| (1..=2).contains(&file.version)) else {
            leave_out(format!("{} is damaged.", escape_path(&path)));
            continue;
        };
        let game_path = path.with_extension("jsonl");
        let bytes = read(&game_path)?;
        match bytes.map(|bytes| mend(&saves::to_text(&bytes))).transpose() {
            Ok(game) => tables.push(OldTable {
                code: code.to_string(),
                file,
                game,
            }),
            Err(error) => leave_out(StoreError::Format(game_path, error)),
        }
    }
    Ok(tables)
}

/// Reads a game up to its last good move.
///
/// On a full disk, a winning hold that was refused stayed in the file. The player's next roll was
/// never written, and the moves after it were. With that roll put back, the game is as it was seen.
fn mend(text: &str) -> Result<Record, FormatError> {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let read = |lines: &[String]| saves::read_game(lines.join("\n").as_bytes());
    // The index of the line that was last replaced by a roll.
    let mut replaced = None;
    loop {
        let bad = match read(&lines) {
            Err(FormatError::Line(number, _)) if number > 1 => number - 1,
            outcome => return outcome,
        };
        if replaced == Some(bad - 1) {
            return read(&lines[..bad - 1]);
        }
        let good = read(&lines[..bad])?;
        if !good.is_over() {
            return Ok(good);
        }
        let mut game = read(&lines[..bad - 1])?;
        let entries = game.entries().len();
        if game.play(Action::Roll).is_err() {
            return Ok(good);
        }
        lines[bad - 1] = saves::write_entries(&game, entries).trim_end().to_string();
        replaced = Some(bad - 1);
    }
}

/// There are no bytes if there is no file.
fn read(path: &Path) -> Result<Option<Vec<u8>>, StoreError> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(StoreError::Read(path.into(), error)),
    }
}
