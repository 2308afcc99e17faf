//! From the command line to a tournament's entries, and a name for each.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use pig_dice::Bot;

use crate::error::Error;
use crate::{platform, text};

const MAX_ENTRIES: usize = 200;

/// One player in a tournament.
#[derive(Debug, PartialEq)]
pub enum Entry {
    Bot(Bot),
    File(PathBuf),
    /// An argument that stands for no player, and why.
    Bad(PathBuf, String),
}

/// The entries that these arguments stand for.
pub fn find(arguments: &[PathBuf]) -> Result<Vec<Entry>, Error> {
    let mut entries = Vec::new();
    for path in arguments {
        let bad = |why: &str| Entry::Bad(path.clone(), why.to_string());
        let typed = path.to_string_lossy();
        let bot = text::fold(&typed).parse();
        if let Ok(bot) = bot {
            entries.push(Entry::Bot(bot));
        } else if path.is_dir() {
            match csv_files(path) {
                Ok(files) if files.is_empty() => {
                    entries.push(bad("this folder has no .csv files."))
                }
                Ok(files) => entries.extend(files.into_iter().map(Entry::File)),
                Err(error) => {
                    entries.push(bad(&format!("cannot read it: {}.", text::cause(&error))))
                }
            }
        } else if typed.contains('*') && !path.exists() {
            entries.push(bad(
                "no such file. For all the .csv files in a folder, give the folder.",
            ));
        } else if let (Err(why), None, false) =
            (bot, path.extension(), path.exists() || typed == "-")
        {
            entries.push(bad(&format!("no such file, folder or bot; {why}.")));
        } else {
            entries.push(Entry::File(path.clone()));
        }
        remove_repeated_files(&mut entries);
        if entries.len() > MAX_ENTRIES {
            return Err(Error::TooManyEntries(MAX_ENTRIES));
        }
    }
    Ok(entries)
}

/// A file that is given by itself and in its folder is entered once.
fn remove_repeated_files(entries: &mut Vec<Entry>) {
    let mut seen = HashSet::new();
    entries.retain(|entry| match entry {
        Entry::File(path) => seen.insert(path.canonicalize().unwrap_or(path.clone())),
        Entry::Bot(_) | Entry::Bad(..) => true,
    });
}

/// A folder's `.csv` files, in any letter case. All else in it is named, unless it is hidden.
fn csv_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for file in fs::read_dir(folder)? {
        paths.push(file?.path());
    }
    paths.sort();

    let mut files = Vec::new();
    for path in paths {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let why_not = if name.starts_with('.') {
            continue;
        } else if path.exists() && !path.is_file() {
            "it is not a file"
        } else if !name.ends_with(".csv") {
            "its name does not end in .csv"
        } else {
            files.push(path);
            continue;
        };
        platform::warn(format!(
            "{} is left out, since {why_not}.",
            text::escape_path(&path)
        ));
    }
    Ok(files)
}

/// For each entry, the shortest name that could not be another's.
pub fn names(entries: &[Entry]) -> Vec<String> {
    let choices: Vec<Vec<String>> = entries.iter().map(possible_names).collect();
    let mut names = Vec::new();
    for own in &choices {
        let is_taken = |name| {
            choices
                .iter()
                .any(|other| other != own && other.contains(name))
        };
        let name = own.iter().find(|name| !is_taken(name)).or(own.last());
        names.push(name.cloned().unwrap_or_default());
    }
    names
}

/// For `class/ann.csv`: `ann`, `class/ann`, `ann.csv` and `class/ann.csv`.
fn possible_names(entry: &Entry) -> Vec<String> {
    let path = match entry {
        Entry::Bot(bot) => return vec![bot.to_string()],
        Entry::File(path) | Entry::Bad(path, _) => path,
    };
    let mut names = Vec::new();
    for path in [&path.with_extension(""), path] {
        let parts: Vec<_> = path.components().collect();
        for first in (0..parts.len()).rev() {
            let ending: PathBuf = parts[first..].iter().collect();
            names.push(text::escape_path(&ending));
        }
    }
    names
}
