//! Where a user's games are kept.

use std::env;
use std::path::PathBuf;

use etcetera::BaseStrategy;

/// There is none for a user with no home folder.
pub fn games_folder() -> Option<PathBuf> {
    if let Some(data) = folder_in("XDG_DATA_HOME") {
        return Some(data.join("pig"));
    }
    let home = folder_in("HOME");
    // A program that is run with an empty environment must not find its way to the real home.
    if cfg!(unix) && home.is_none() {
        return None;
    }
    let system = etcetera::base_strategy::choose_native_strategy().ok();
    choose(home, system.map(|system| system.data_dir()))
}

/// Every system's games were once in Linux's place, and a folder that is there stays in use.
fn choose(home: Option<PathBuf>, data: Option<PathBuf>) -> Option<PathBuf> {
    let earlier = home.map(|home| home.join(".local/share/pig"));
    earlier
        .filter(|folder| folder.is_dir())
        .or(data.map(|data| data.join("pig")))
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    let path = PathBuf::from(env::var_os(variable)?);
    path.is_absolute().then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_that_are_already_stored_are_still_found() {
        let home = tempfile::tempdir().unwrap();
        let data = home.path().join("Library/Application Support");
        let chosen = || choose(Some(home.path().into()), Some(data.clone()));
        assert_eq!(chosen(), Some(data.join("pig")));

        let earlier = home.path().join(".local/share/pig");
        std::fs::create_dir_all(&earlier).unwrap();
        assert_eq!(chosen(), Some(earlier));
    }
}
