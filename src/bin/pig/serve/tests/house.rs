//! A server's hall in a scratch folder, and its visitors' terminals.

use std::io;
use std::sync::Arc;

use tempfile::TempDir;

use crate::play::{Moment, Pace, Record};
use crate::serve::folder::Folder;
use crate::serve::hall::{Hall, HallOptions};
use crate::serve::log::Log;
use crate::serve::visit::{Client, Ending, Visit};
use crate::tests::support::after;

/// Which visitor, by the order in which they came.
pub type Who = usize;

/// The first game's dice start 2 2 5 3 5 6 2 3 2 5 3 5 6 1.
pub struct House {
    pub hall: Arc<Hall>,
    pub folder: TempDir,
    pub guests: Vec<Terminal>,
    milliseconds: u64,
}

/// What one visitor has been sent.
pub struct Terminal {
    visit: Option<Visit>,
    screen: vt100::Parser,
    pub output: String,
    pub ending: Option<Ending>,
}

/// "ann" has a terminal and no key. "ann+k" has the key "k", and "ann|" no terminal.
pub fn client(who: &str) -> Client {
    let (user, key) = who.trim_end_matches('|').split_once('+').unzip();
    Client {
        user: user.unwrap_or(who.trim_end_matches('|')).to_string(),
        key: key.map(String::from),
        address: [127, 0, 0, 1].into(),
        term: (!who.ends_with('|')).then(|| "xterm".to_string()),
        size: (80, 24),
        locale: Default::default(),
        no_color: false,
    }
}

fn open_hall(folder: &TempDir, now: Moment) -> Arc<Hall> {
    let options = HallOptions {
        max_tables: 6,
        max_tables_per_address: 4,
        first_seed: Some(125),
        pace: Pace::Normal,
    };
    let folder = Folder::open(folder.path().into()).unwrap();
    Arc::new(Hall::open(folder, options, Log::to(io::sink()).unwrap(), now).unwrap())
}

impl House {
    pub fn new() -> House {
        let folder = tempfile::tempdir().unwrap();
        House {
            hall: open_hall(&folder, after(0)),
            folder,
            guests: Vec::new(),
            milliseconds: 0,
        }
    }

    /// Ann, who is 0, and Bob, who is 1, at the start of a game. Returns its code too.
    pub fn with_game(ann: &str, bob: &str, options: &str) -> (House, String) {
        let mut house = House::new();
        house.come(ann, &format!("new --seats 2 {options}"));
        let code = house.word_after(0, "join ");
        house.come(bob, &format!("join {code}"));
        (house, code)
    }

    /// Stops as `kill -9` would, and starts again.
    pub fn restart(self) -> House {
        let House {
            hall,
            folder,
            guests,
            milliseconds,
        } = self;
        hall.close();
        drop((hall, guests));
        House {
            hall: open_hall(&folder, after(milliseconds)),
            folder,
            guests: Vec::new(),
            milliseconds,
        }
    }

    pub fn come(&mut self, who: &str, command: &str) -> Who {
        self.come_as(&client(who), command)
    }

    pub fn come_as(&mut self, client: &Client, command: &str) -> Who {
        let command = format!("{command} --no-animation");
        let begun = Visit::begin(
            &self.hall,
            client,
            command.as_bytes(),
            Arc::new(|| {}),
            after(self.milliseconds),
        );
        let (visit, ending) = match begun {
            Ok(visit) => (Some(visit), None),
            Err(ending) => (None, Some(ending)),
        };
        self.guests.push(Terminal {
            visit,
            screen: vt100::Parser::default(),
            output: String::new(),
            ending,
        });
        self.wait(0);
        self.guests.len() - 1
    }

    pub fn send(&mut self, who: Who, bytes: impl AsRef<[u8]>) {
        if let Some(visit) = &mut self.guests[who].visit {
            visit.receive(bytes.as_ref(), after(self.milliseconds));
        }
        self.wait(0);
    }

    pub fn end_input(&mut self, who: Who) {
        self.guests[who]
            .visit
            .iter_mut()
            .for_each(Visit::end_of_input);
        self.wait(0);
    }

    pub fn resize(&mut self, who: Who, columns: u32, rows: u32) {
        self.guests[who]
            .visit
            .iter_mut()
            .for_each(|visit| visit.resize((columns, rows)));
        self.wait(0);
    }

    pub fn drop_link(&mut self, who: Who) {
        self.guests[who].visit = None;
        self.wait(0);
    }

    /// Lets time pass, and sends everybody all that there is for them.
    pub fn wait(&mut self, milliseconds: u64) {
        self.milliseconds += milliseconds;
        let now = after(self.milliseconds);
        let mut has_news = true;
        while has_news {
            has_news = false;
            for guest in &mut self.guests {
                let Some(visit) = &mut guest.visit else {
                    continue;
                };
                let mut bytes = visit.output(now);
                if let Some(visit) = guest.visit.take_if(|visit| visit.has_ended()) {
                    let (last, ending) = visit.finish(now);
                    bytes.extend(last);
                    guest.ending = Some(ending);
                }
                has_news |= !bytes.is_empty();
                guest.screen.process(&bytes);
                guest.output += &String::from_utf8(bytes).unwrap();
            }
        }
    }

    /// The visitor's screen, or in line mode all that they were sent.
    pub fn text(&self, who: Who) -> String {
        let guest = &self.guests[who];
        if guest.output.contains('\x1b') {
            guest.screen.screen().contents()
        } else {
            guest.output.clone()
        }
    }

    #[track_caller]
    pub fn sees(&self, who: Who, words: &str) {
        assert!(
            self.text(who).contains(words),
            "no {words:?} in\n{}\n{:?}",
            self.text(who),
            self.guests[who].ending
        );
    }

    #[track_caller]
    pub fn lacks(&self, who: Who, words: &str) {
        assert!(
            !self.text(who).contains(words),
            "{words:?} in\n{}",
            self.text(who)
        );
    }

    /// Waits for the solver's thread, in real time.
    #[track_caller]
    pub fn sees_soon(&mut self, who: Who, words: &str) {
        let start = std::time::Instant::now();
        while !self.text(who).contains(words) && start.elapsed().as_secs() < 20 {
            self.wait(100);
        }
        self.sees(who, words);
    }

    #[track_caller]
    pub fn ended(&self, who: Who, status: u32, words: &str) {
        let ending = self.guests[who]
            .ending
            .as_ref()
            .unwrap_or_else(|| panic!("still at\n{}", self.text(who)));
        assert!(
            ending.status == status && (ending.output.clone() + &ending.error).contains(words),
            "{ending:?}"
        );
    }

    /// The code or ticket that follows these words.
    #[track_caller]
    pub fn word_after(&self, who: Who, words: &str) -> String {
        let text = self.text(who);
        let (_, rest) = text
            .split_once(words)
            .unwrap_or_else(|| panic!("no {words:?} in\n{text}"));
        rest.chars()
            .take_while(char::is_ascii_alphanumeric)
            .collect()
    }

    pub fn record(&self, code: &str) -> Record {
        self.hall
            .table(code)
            .unwrap()
            .lock()
            .room
            .record()
            .unwrap()
            .clone()
    }

    pub fn moves(&self, code: &str) -> usize {
        self.record(code).moves().len()
    }
}
