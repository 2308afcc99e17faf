//! A throwaway home folder, and the ways to run `pig` in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::environment::environment;

pub const PIG: &str = env!("CARGO_BIN_EXE_pig");

/// A game whose dice start 2 2 5 3 5 6 2 3 2 5 3 5 6 1.
pub const GAME: &str = "-p Ziggy -p Elmer --rules standard --seed 125 --no-animation";

/// The moves that end [`GAME`] 23 to 53, with a space after each pig.
pub const MOVES: &str = "rrrrhrrrhrrhrrrrr r rrhrrhrrhrrr rrrhrrrrr rrh";

/// A folder that is deleted when this is dropped.
pub struct Home(TempDir);

/// How a process ended, and all that it wrote.
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn store(&self) -> PathBuf {
        self.path().join(".local/share/pig")
    }

    pub fn games(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.store())
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        files
            .filter(|path| path.extension().is_some_and(|end| end == "jsonl"))
            .collect()
    }

    pub fn add_game(&self, id: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.store().join(format!("{id}.jsonl"));
        fs::create_dir_all(self.store()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// The program with no terminal.
    pub fn piped(&self, args: &str) -> std::process::Command {
        let mut command = std::process::Command::new(PIG);
        command.env_clear().envs(environment(self.path()));
        command.args(args.split(' ').filter(|arg| !arg.is_empty()));
        command
    }

    pub fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        run(self.piped(args), input)
    }

    pub fn json(&self, args: &str) -> Value {
        let run = self.run(&format!("{args} --json"), "");
        assert_eq!(run.status, Some(0), "{}", run.err);
        serde_json::from_str(&run.out).unwrap()
    }

    /// The newest game's scores, and its turn total.
    pub fn position(&self) -> (Vec<u64>, u64) {
        let game = &self.json("history")[0];
        let scores = game["players"]
            .as_array()
            .unwrap()
            .iter()
            .map(|p| p["score"].as_u64().unwrap());
        (scores.collect(), game["turn_total"].as_u64().unwrap())
    }
}

pub fn run(command: std::process::Command, input: impl AsRef<[u8]>) -> Run {
    let mut command = assert_cmd::Command::from_std(command);
    let output = command
        .write_stdin(input.as_ref())
        .timeout(Duration::from_secs(60))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// [`MOVES`] as answers for line mode, which makes the first roll of a turn by itself.
pub fn answers() -> String {
    let turns = MOVES.split_inclusive(['h', ' ']);
    turns
        .flat_map(|turn| turn.trim().chars().skip(1))
        .map(|key| format!("{key}\n"))
        .collect()
}

pub fn saved_game(name: &str) -> String {
    fs::read_to_string(format!(
        "{}/tests/saves/v1/{name}.jsonl",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
    .replace('\r', "")
}
