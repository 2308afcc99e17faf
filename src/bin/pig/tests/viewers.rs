//! Several viewers at one table, as on separate terminals.

use ratatui::buffer::Buffer;

use super::driver::{script, text_of};
use super::support::{STILL, start_of_time, table};
use crate::play::{Match, Role};
use crate::ui::{Context, Request, Viewer};

const ANN: usize = 0;
const BOB: usize = 1;
const SPECTATOR: usize = 2;

/// A table, and all who look at it.
struct Room {
    table: Match,
    viewers: Vec<Viewer>,
}

impl Room {
    fn new(args: &str) -> Room {
        let table = table(args);
        let mut viewers = Vec::new();
        for (name, columns, rows) in [
            (Some("Ann"), 80, 24),
            (Some("Bob"), 40, 12),
            (None, 120, 34),
        ] {
            let role = Role::Named(name.map(String::from));
            let mut viewer = Viewer::new(Context::new(role, STILL));
            viewer.context.resize(columns, rows);
            viewer.show_game(&table);
            viewers.push(viewer);
        }
        Room { table, viewers }
    }

    fn press(&mut self, who: usize, keys: &str) {
        for key in script(keys) {
            if let Some(Request::Play(seat, command)) =
                self.viewers[who].press(&key, Some(&self.table))
            {
                self.table.apply(seat, command, start_of_time()).unwrap();
            }
            for viewer in &mut self.viewers {
                viewer.update(Some(&self.table), start_of_time().instant);
            }
        }
    }

    #[track_caller]
    fn assert_sees(&self, who: usize, words: &str) {
        let mut buffer = Buffer::empty(self.viewers[who].context.window);
        self.viewers[who].draw(Some(&self.table), &mut buffer);
        let text = text_of(&buffer);
        assert!(text.contains(words), "no {words:?} in\n{text}");
    }

    fn moves(&self) -> usize {
        self.table.record().moves().len()
    }
}

#[test]
fn each_viewer_plays_only_its_own_seat() {
    let mut room = Room::new("-p Ann -p Bob --seed 125");
    room.press(BOB, "rh");
    room.press(SPECTATOR, "rh{enter}");
    assert_eq!(room.moves(), 0);
    room.assert_sees(BOB, "not your turn");

    room.press(ANN, "rrrhrr");
    assert_eq!(room.moves(), 4);
    room.press(BOB, "r");
    for who in [ANN, BOB, SPECTATOR] {
        room.assert_sees(who, "Bob rolls 3");
    }
}

#[test]
fn one_reads_the_help_and_scrolls_back_while_the_others_play_on() {
    let mut room = Room::new("-p Ann -p Bob --seed 125");
    room.press(SPECTATOR, "?");
    room.press(ANN, "rrrh");
    room.press(BOB, "rrrrh");
    room.assert_sees(SPECTATOR, "How to play");

    room.press(SPECTATOR, "{esc}{home}");
    room.press(ANN, "rh");
    room.press(BOB, "r");
    assert_eq!(room.moves(), 12);
    room.assert_sees(SPECTATOR, "welcome to Pig");
    room.assert_sees(ANN, "Bob  16 +2");

    room.press(SPECTATOR, "{end}");
    room.assert_sees(SPECTATOR, "holds 3");
}

#[test]
fn a_seat_follows_its_player_through_a_rematch() {
    let mut room = Room::new("-p Ann -p Bob --seed 125 --target 9");
    room.press(ANN, "rrrh");
    room.press(SPECTATOR, "p");
    room.assert_sees(BOB, "Ann wins");

    room.press(BOB, "p");
    room.press(ANN, "r");
    assert_eq!(room.moves(), 0);
    room.assert_sees(SPECTATOR, "Hello Bob and Ann");
    room.press(BOB, "r");
    assert_eq!(room.moves(), 1);
}
