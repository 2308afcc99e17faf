//! The game that the demo shows: Ziggy at a desk, and Elmer on a phone.

use std::path::Path;
use std::time::Duration;

use crate::pig_serve::Server;
use crate::svg::Film;
use crate::terminal::Terminal;

const NAMES: [&str; 2] = ["Ziggy", "Elmer"];
const COLUMNS: [u16; 2] = [80, 40];

/// Who presses which keys, one after another, and the tenths of a second that each stays on show.
const SCRIPT: [(usize, &str, u32); 13] = [
    (0, "\x0c", 20),
    (1, "\r", 15),
    (0, "\r", 15),
    (0, "rrrrr", 9),
    (1, "t", 4),
    (1, "Oink!\r", 2),
    (1, "rrrrrrh", 8),
    (0, "rrrh", 8),
    (1, "rrrrrh", 8),
    (0, "rrrh", 8),
    (1, "rh", 12),
    (0, "\x0c", 25),
    (0, "v", 60),
];

pub fn record(project: &Path) {
    let home = tempfile::tempdir().unwrap();
    let pig = project.join("target/release/pig");
    let server = Server::start(pig.to_str().unwrap(), home.path(), "--seed 901");
    let mut terminals = [(0, "new --rules standard"), (1, "play")].map(|(seat, command)| {
        let ssh = server.ssh(NAMES[seat], &format!("{command} --no-animation"));
        let ssh = crate::terminal::command("ssh", home.path()).args(ssh);
        let mut terminal = Terminal::sized(ssh, COLUMNS[seat], 24);
        terminal.wait_for("Q quit");
        terminal
    });

    let captions = NAMES.map(|name| format!("$ ssh -p 2222 {name}@home"));
    let mut film = Film::new(COLUMNS, captions);
    for (seat, keys, stay) in SCRIPT {
        for key in keys.chars() {
            terminals[seat].send(key.to_string());
            for terminal in &mut terminals {
                while terminal.read(Duration::from_millis(200)) > 0 {}
            }
            film.add(terminals.each_ref().map(Terminal::screen), stay);
        }
    }
    terminals[0].wait_for("Costliest decisions");
    std::fs::write(project.join("assets/demo.svg"), film.svg()).unwrap();
}
