//! The server's folder: a file for each table's seats, and one for its game.

use std::fs::{self, File, TryLockError};
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::ServeError;
use super::room::{Member, Room, TableOptions, TurnedOut};
use crate::platform::files;
use crate::play::{Moment, Pace, Record, RuleChoices, Seat, Settings};
use crate::saves::{Store, StoreError};

const VERSION: u64 = 2;

/// The folder, which only one server may use at a time.
pub struct Storage {
    /// It has the games, each with its table's code for an ID.
    pub store: Store,
    pub path: PathBuf,
    _lock: File,
}

/// `CODE.json`: all of a table but its game. Version 2 only added fields, which have defaults.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableFile {
    version: u64,
    #[serde(default)]
    id: Option<String>,
    #[serde(default)]
    last_kept: u64,
    /// The address that made it.
    pub address: IpAddr,
    /// When a player was last there, to the hour.
    pub visited: Timestamp,
    private: bool,
    coach: bool,
    seats_wanted: Option<usize>,
    rules: RuleChoices,
    wins_needed: Option<u32>,
    /// Each is a person's name, or else a bot's kind.
    seats: Vec<(String, Option<String>)>,
    members: Vec<Member>,
    #[serde(default)]
    turned_out: Vec<TurnedOut>,
}

impl TableFile {
    pub fn new(room: &Room, address: IpAddr, visited: Timestamp) -> TableFile {
        let TableOptions {
            settings,
            is_private,
            allows_coach,
            seats_wanted,
        } = &room.options;
        let seats = settings
            .seats
            .iter()
            .map(|seat| (seat.name.clone(), seat.bot.map(|bot| bot.to_string())));
        // An exact time would mean waiting for the disk at every move.
        let hour = Timestamp::from_second(visited.as_second() / 3600 * 3600);
        TableFile {
            version: VERSION,
            id: Some(room.id.clone()),
            last_kept: room.last_kept,
            address,
            visited: hour.unwrap_or(visited),
            private: *is_private,
            coach: *allows_coach,
            seats_wanted: *seats_wanted,
            rules: settings.choices,
            wins_needed: settings.wins_needed,
            seats: seats.collect(),
            members: room.members.iter().map(Member::as_saved).collect(),
            turned_out: room.turned_out.clone(),
        }
    }

    fn options(&self) -> Option<TableOptions> {
        let mut seats = Vec::new();
        for (name, bot) in &self.seats {
            let bot = bot.as_deref().map(str::parse).transpose().ok()?;
            seats.push(Seat {
                name: name.clone(),
                bot,
            });
        }
        crate::play::name_seats(&seats).ok()?;
        self.rules.check(seats.len().max(2)).ok()?;
        Some(TableOptions {
            settings: Settings {
                choices: self.rules,
                seats,
                seed: None,
                wins_needed: self.wins_needed,
            },
            is_private: self.private,
            allows_coach: self.coach,
            seats_wanted: self.seats_wanted,
        })
    }
}

impl Storage {
    pub fn of_user() -> Result<Storage, ServeError> {
        Storage::open(server_folder()?)
    }

    pub fn open(path: PathBuf) -> Result<Storage, ServeError> {
        let store = Store::without_note(path.join("tables"));
        store.create_folder()?;
        let lock_path = path.join("lock");
        let cannot_write = |error| StoreError::Write(lock_path.clone(), error);
        let lock = files::open_private(&lock_path).map_err(cannot_write)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(ServeError::AlreadyRunning(path)),
            Err(TryLockError::Error(error)) => return Err(cannot_write(error).into()),
        }
        store.clear_old_drafts();
        Ok(Storage {
            store,
            path,
            _lock: lock,
        })
    }

    pub fn host_key_path(&self) -> PathBuf {
        self.path.join("host_key")
    }

    fn table_path(&self, code: &str) -> PathBuf {
        self.path.join("tables").join(format!("{code}.json"))
    }

    pub fn codes(&self) -> Result<Vec<String>, StoreError> {
        let path = self.store.folder()?;
        let entries = fs::read_dir(path).map_err(|error| StoreError::Read(path.into(), error))?;
        let names = entries
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        Ok(names
            .filter_map(|name| Some(name.strip_suffix(".json")?.to_string()))
            .collect())
    }

    /// Whether there is a file for this code, which may be one that could not be read.
    pub fn has(&self, code: &str) -> bool {
        self.table_path(code).exists()
    }

    /// A room without its game.
    pub fn load(
        &self,
        code: &str,
        pace: Pace,
        now: Moment,
    ) -> Result<(Room, TableFile), ServeError> {
        let path = self.table_path(code);
        let file = read_table(&path).ok_or_else(|| ServeError::Table(path.clone()))?;
        let options = file.options().ok_or(ServeError::Table(path))?;
        let mut room = Room::new(code.to_string(), options, pace, now);
        room.members = file.members.clone();
        for member in &mut room.members {
            member.away_since = Some(now.instant);
        }
        room.last_kept = file.last_kept;
        room.turned_out = file.turned_out.clone();
        room.id = file.id.clone().unwrap_or(room.id);
        Ok((room, file))
    }

    /// A table that is still waiting has none.
    pub fn load_game(&self, code: &str) -> Result<Option<Record>, StoreError> {
        match self.store.load(code) {
            Ok(saved) => Ok(Some(saved.record)),
            Err(StoreError::NoSuchGame(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub fn save(&self, code: &str, file: &TableFile) -> Result<(), StoreError> {
        let path = self.table_path(code);
        self.store.create_folder()?;
        let text = serde_json::to_string(file).unwrap_or_default() + "\n";
        let written = files::replace(&path, &self.store.draft_path(code)?, text.as_bytes());
        written
            .map(drop)
            .map_err(|error| StoreError::Write(path, error))
    }

    /// The game goes first: a table with no game is deleted in time, and a game with no table never.
    pub fn delete(&self, code: &str) {
        let _ = self.store.delete(code);
        let _ = fs::remove_file(self.table_path(code));
    }
}

fn read_table(path: &Path) -> Option<TableFile> {
    let file: TableFile =
        serde_json::from_reader(std::io::BufReader::new(files::open_to_read(path).ok()?)).ok()?;
    (1..=VERSION).contains(&file.version).then_some(file)
}

fn server_folder() -> Result<PathBuf, StoreError> {
    Ok(Store::of_user().folder()?.join("server"))
}

/// The finished games of this user's server.
pub fn kept_games() -> Result<Store, StoreError> {
    Ok(kept_games_in(&server_folder()?))
}

pub fn kept_games_in(server_folder: &Path) -> Store {
    Store::without_note(server_folder.join("games"))
}
