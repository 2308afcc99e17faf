//! What the number of saved games costs.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use crate::measure::{self, PIG, QUIET, first_frame, heading, median, open, press, row, time};

pub fn run() {
    heading(&[
        "Saved games",
        "Start to first frame",
        "First move",
        "Winning key",
        "`pig stats`",
        "`pig stats NAME`",
        "`--head-start auto`",
    ]);
    for count in [1, 1000, 10_000, 20_000] {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        fill(home, count);
        let [stats, page] =
            ["stats", "stats Ann"].map(|args| measure::whole_process(args, home, 5));
        let start = median(
            (0..21)
                .map(|_| first_frame(&mut open(PIG, "", home)).0)
                .collect(),
        );
        // Bob has no games, so the search goes through them all.
        let auto = "-p Ann -p Bob -b perfect --head-start auto";
        let auto = median(
            (0..5)
                .map(|_| first_frame(&mut open(PIG, auto, home)).0)
                .collect(),
        );
        let (first_moves, winning_keys) = (0..21).map(|_| short_game(home)).unzip();
        row(
            &count.to_string(),
            &[
                start,
                median(first_moves),
                median(winning_keys),
                stats,
                page,
                auto,
            ]
            .map(time),
        );
    }
}

/// Plays one classic game, and returns its file.
pub fn classic_game(home: &Path) -> Vec<u8> {
    let mut game = measure::pig("-p Ann -b hard --seed 1", home)
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    game.stdin
        .take()
        .unwrap()
        .write_all("r\nr\nr\nh\n".repeat(100).as_bytes())
        .unwrap();
    assert!(game.wait().unwrap().success());
    let store = home.join(".local/share/pig");
    let id = fs::read_to_string(store.join("last")).unwrap();
    fs::read(store.join(format!("{}.jsonl", id.trim()))).unwrap()
}

fn fill(home: &Path, count: usize) {
    let (saved, store) = (classic_game(home), home.join(".local/share/pig"));
    for copy in 1..count {
        fs::write(store.join(format!("copy{copy}.jsonl")), &saved).unwrap();
    }
}

fn short_game(home: &Path) -> (f64, f64) {
    let mut terminal = open(
        PIG,
        "-p Ann -p Bob --seed 125 --target 2 --no-animation",
        home,
    );
    first_frame(&mut terminal);
    (
        press(&mut terminal, "r", QUIET).0,
        press(&mut terminal, "h", QUIET).0,
    )
}
