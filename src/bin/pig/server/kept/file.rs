//! `games/index`: a line of JSON for each kept game. A line whose game has no file counts for nothing.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::platform::files;
use crate::saves::{Store, StoreError};
use crate::server::error::ServeError;

pub const VERSION: u64 = 1;

/// The file is written afresh when it has this many dead lines more than live ones.
const SLACK: usize = 100;

/// The file, which is open only while it is read or added to.
pub struct IndexFile {
    path: PathBuf,
    lines: usize,
    /// A write was cut short, so the next has to start a new line.
    is_torn: bool,
}

/// One game in the file.
#[derive(Serialize, Deserialize)]
pub struct Line {
    pub version: u64,
    pub id: String,
    /// The address that made its table.
    pub address: IpAddr,
    /// What it takes on the disk.
    pub bytes: u64,
    pub seats: Vec<Seat>,
}

/// One person who sat in a game.
#[derive(Serialize, Deserialize)]
pub struct Seat {
    /// The SSH user name.
    pub name: String,
    /// The fingerprint of their key.
    pub key: Option<String>,
}

/// A later version's other fields may be anything.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

impl IndexFile {
    /// Hands each line that has a game to `take`, in the order in which they were kept.
    pub fn open(store: &Store, mut take: impl FnMut(Line)) -> Result<IndexFile, ServeError> {
        let path = store.folder()?.join("index");
        let mut unseen: HashSet<String> = store.ids()?.into_iter().collect();
        let (mut lines, mut is_torn, mut is_newer) = (0, false, false);
        let read = each_line(&path, |text| {
            lines += 1;
            is_torn = !text.ends_with(b"\n");
            match serde_json::from_slice::<Line>(text) {
                Ok(line) if line.version > VERSION => is_newer = true,
                Ok(line) if unseen.remove(&line.id) => take(line),
                Ok(_) => {}
                Err(_) => {
                    let line = serde_json::from_slice::<Versioned>(text);
                    is_newer |= line.is_ok_and(|line| line.version > VERSION);
                }
            }
        });
        read.map_err(|error| StoreError::Read(path.clone(), error))?;
        if is_newer {
            return Err(ServeError::NewerIndex(path));
        }
        Ok(IndexFile {
            path,
            lines,
            is_torn,
        })
    }

    /// Returns once the line is on the disk.
    pub fn append(&mut self, line: &Line) -> Result<(), StoreError> {
        let start = if self.is_torn { "\n" } else { "" };
        let text = format!(
            "{start}{}\n",
            serde_json::to_string(line).unwrap_or_default()
        );
        let write = || {
            let mut file = files::open_private(&self.path)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(text.as_bytes())?;
            files::sync(&file)
        };
        let written = write();
        self.is_torn = written.is_err();
        self.lines += 1;
        written.map_err(|error| StoreError::Write(self.path.clone(), error))
    }

    /// Drops the lines of deleted games, once they are most of the file. If that fails, they stay.
    pub fn tidy(&mut self, games: usize, store: &Store) {
        if self.lines <= 2 * games + SLACK {
            return;
        }
        let mut live = Vec::new();
        let read = each_line(&self.path, |text| {
            let line = serde_json::from_slice::<Line>(text);
            if line.is_ok_and(|line| store.size(&line.id).is_some()) {
                live.extend_from_slice(text);
            }
        });
        if read.is_ok() {
            let _ = files::replace(&self.path, &self.path.with_extension("new"), &live);
        }
        self.lines = games;
    }
}

/// A file that is not there has no lines.
fn each_line(path: &Path, mut take: impl FnMut(&[u8])) -> io::Result<()> {
    let mut reader = match files::open_to_read(path) {
        Ok(file) => BufReader::new(file),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Err(error) => return Err(error),
    };
    let mut line = Vec::new();
    while reader.read_until(b'\n', &mut line)? > 0 {
        take(&line);
        line.clear();
    }
    Ok(())
}
