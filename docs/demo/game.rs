//! What the demo shows: a turn each at one keyboard, and then Ziggy at a desk against Elmer on a phone.

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use crate::pig_serve::Server;
use crate::svg::Film;
use crate::terminal::Terminal;

const NAMES: [&str; 2] = ["Ziggy", "Elmer"];
const COLUMNS: [u16; 2] = [80, 40];

/// From this seed the first player holds 22, and the second rolls a pig. With tenths of a second.
const HOT_SEAT: &str = "-p Ziggy -p Elmer --seed 207 --no-save";
const HOT_SEAT_SCRIPT: [(&str, u32); 5] =
    [("\x0c", 8), ("rrrr", 3), ("h", 18), ("rrr", 3), ("r", 25)];

/// Who presses which keys, one after another, and the tenths of a second that each stays on show.
const SCRIPT: [(usize, &str, u32); 11] = [
    (0, "\x0c", 15),
    (0, "rrrrr", 5),
    (1, "t", 4),
    (1, "Oink!\r", 1),
    (1, "rrrrrrh", 4),
    (0, "rrrh", 4),
    (1, "rrrrrh", 4),
    (0, "rrrh", 4),
    (1, "rh", 12),
    (0, "\x0c", 25),
    (0, "v", 60),
];

pub fn record(project: &Path) {
    let home = tempfile::tempdir().unwrap();
    let pig = project.join("target/release/pig");
    let mut film = hot_seat(&pig, home.path());

    let server = Server::start(pig.to_str().unwrap(), home.path(), "--seed 901");
    let mut terminals =
        [(0, "new --seats 2 --rules standard"), (1, "play")].map(|(seat, command)| {
            let ssh = server.ssh(NAMES[seat], command);
            let ssh = crate::terminal::command("ssh", home.path()).args(ssh);
            let mut terminal = Terminal::sized(ssh, COLUMNS[seat], 24);
            terminal.wait_for("Q quit");
            terminal
        });

    terminals[1].send("\r").wait_for("Ziggy is playing");

    film.captions = NAMES.map(|name| format!("$ ssh -p 2222 {name}@home"));
    for (seat, keys, stay) in SCRIPT {
        for key in keys.chars() {
            terminals[seat].send(key.to_string());
            shoot(&mut film, &mut terminals, stay);
        }
    }
    terminals[0].wait_for("Costliest decisions");
    std::fs::write(project.join("assets/demo.svg"), film.svg()).unwrap();
}

/// One game, in windows of two widths.
fn hot_seat(pig: &Path, home: &Path) -> Film {
    let mut terminals = COLUMNS.map(|columns| {
        let command = crate::terminal::command(pig, home).args(HOT_SEAT.split(' '));
        let mut terminal = Terminal::sized(command, columns, 24);
        terminal.wait_for("Q quit");
        terminal
    });
    let captions = ["$ pig", "The same, in a narrow window"];
    let mut film = Film::new(COLUMNS, captions.map(String::from));
    for (keys, stay) in HOT_SEAT_SCRIPT {
        for key in keys.chars() {
            for terminal in &mut terminals {
                terminal.send(key.to_string());
            }
            shoot(&mut film, &mut terminals, stay);
        }
    }
    film
}

/// Films each tenth of a second for as long as anything moves, and then lets the picture stay.
fn shoot(film: &mut Film, terminals: &mut [Terminal; 2], stay: u32) {
    while has_moved(terminals) {
        film.add(terminals.each_ref().map(Terminal::screen), 1);
    }
    film.add(terminals.each_ref().map(Terminal::screen), stay);
}

/// Takes what the two terminals are sent in the next tenth of a second, or else in the one after it.
fn has_moved(terminals: &mut [Terminal; 2]) -> bool {
    (0..2).any(|_| {
        sleep(Duration::from_millis(90));
        let mut bytes = 0;
        for terminal in terminals.iter_mut() {
            while let count @ 1.. = terminal.read(Duration::from_millis(5)) {
                bytes += count;
            }
        }
        bytes > 0
    })
}
