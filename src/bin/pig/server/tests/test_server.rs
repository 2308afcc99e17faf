//! A server's registry in a scratch folder, and its visitors' terminals.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use jiff::SignedDuration;
use tempfile::TempDir;

use crate::jobs::{Pool, Queue};
use crate::play::{Moment, Pace, Record};
use crate::server::database::folder::Folder;
use crate::server::database::{Survives, players, tables};
use crate::server::log::Log;
use crate::server::people::passwords;
use crate::server::people::visitor::{ClientSettings, Credentials, Login};
use crate::server::registry::{Registry, RegistryOptions};
use crate::server::visit::connection::{Connection, Visit};
use crate::server::visit::ending::Ending;
use crate::tests::support::{after, assert_is_wording};

/// Which visitor, by the order in which they came.
pub type Who = usize;

/// Changes the usual options.
type Choose = fn(&mut RegistryOptions);

/// The first game's dice start 2 2 5 3 5 6 2 3 2 5 3 5 6 1.
pub struct TestServer {
    pub registry: Arc<Registry>,
    pub folder: TempDir,
    pub visitors: Vec<Terminal>,
    pub animates: bool,
    /// The options of the next start.
    pub choose: Choose,
    milliseconds: u64,
    clock_error: SignedDuration,
    /// Every visitor is woken through this one channel.
    wake: Sender<()>,
    woken: Receiver<()>,
}

/// What one visitor has been sent.
pub struct Terminal {
    pub connection: Option<Connection>,
    screen: vt100::Parser,
    pub output: String,
    /// Standard error, before the ending.
    pub warnings: String,
    pub ending: Option<Ending>,
    /// Its link is dead, and the server does not know that yet.
    pub is_silent: bool,
}

/// "ann" has a terminal and no key. "ann+k" has the key "k", and "ann|" no terminal.
pub fn login(who: &str) -> Login {
    let (user, key) = who.trim_end_matches('|').split_once('+').unzip();
    Login {
        credentials: Credentials {
            user: user.unwrap_or(who.trim_end_matches('|')).to_string(),
            key: key.map(String::from),
            moderator_key: key.filter(|&key| key == "moderator").map(String::from),
            by_password: None,
        },
        address: [127, 0, 0, 1].into(),
        server: ([192, 0, 2, 7], 2222).into(),
        client: ClientSettings {
            term: (!who.ends_with('|')).then(|| "xterm".to_string()),
            size: (80, 24),
            // Otherwise times would be in the zone of the machine that runs the tests.
            zone: "UTC0".to_string(),
            ..ClientSettings::default()
        },
    }
}

fn open_registry(folder: &TempDir, choose: Choose, now: Moment) -> Arc<Registry> {
    let mut options = RegistryOptions {
        access: Default::default(),
        max_tables: 6,
        max_tables_per_address: 4,
        max_kept_games: None,
        max_bytes: 1 << 30,
        max_names: 100,
        max_new_names_per_address: 100,
        usual_table: Default::default(),
        address: None,
        allows_talk: true,
        first_seed: Some(125),
        pace: Pace::Normal,
        pool: Pool::manual(),
    };
    choose(&mut options);
    let database = Folder::lock(folder.path().into())
        .unwrap()
        .open_database()
        .unwrap();
    Arc::new(Registry::open(database, options, Log::to(io::sink()).unwrap(), now).unwrap())
}

impl TestServer {
    pub fn new() -> TestServer {
        TestServer::with_options(|_| {})
    }

    pub fn with_options(choose: Choose) -> TestServer {
        TestServer::open(tempfile::tempdir().unwrap(), choose, 0)
    }

    fn open(folder: TempDir, choose: Choose, milliseconds: u64) -> TestServer {
        let (wake, woken) = mpsc::channel();
        let registry = open_registry(&folder, choose, after(milliseconds));
        TestServer {
            registry,
            folder,
            visitors: Vec::new(),
            animates: false,
            choose,
            milliseconds,
            clock_error: SignedDuration::ZERO,
            wake,
            woken,
        }
    }

    /// Ann, who is 0, and Bob, who is 1, at the start of a game. Returns its code too.
    pub fn with_game(ann: &str, bob: &str, options: &str) -> (TestServer, String) {
        TestServer::with_game_for(&[ann, bob], options)
    }

    pub fn with_game_for(people: &[&str], options: &str) -> (TestServer, String) {
        let mut server = TestServer::new();
        server.come(
            people[0],
            &format!("new --seats {} {options}", people.len()),
        );
        let code = server.word_after(0, "join ");
        for who in &people[1..] {
            server.come(who, &format!("join {code}"));
        }
        (server, code)
    }

    /// Stops as `kill -9` would, and starts again.
    pub fn restart(self) -> TestServer {
        self.restart_after(|_| {})
    }

    /// The same, with a change to the server's folder in between.
    pub fn restart_after(self, change: impl FnOnce(&Path)) -> TestServer {
        self.registry.close();
        drop((self.registry, self.visitors));
        change(self.folder.path());
        TestServer::open(self.folder, self.choose, self.milliseconds)
    }

    pub fn come(&mut self, who: &str, command: &str) -> Who {
        self.come_as(&login(who), command)
    }

    /// Logs in as the door would with this password, which has to be right.
    pub fn come_with_password(&mut self, who: &str, password: &str, command: &str) -> Who {
        let mut login = login(who);
        let player = self
            .registry
            .read(|sql| players::find(sql, &login.credentials.user))
            .unwrap()
            .unwrap();
        assert!(passwords::matches(
            password,
            player.password.as_ref().unwrap()
        ));
        login.credentials.by_password = Some(player);
        self.come_as(&login, command)
    }

    /// Runs a command with this as all of its standard input.
    pub fn pipe(&mut self, who: &str, command: &str, input: impl AsRef<[u8]>) -> Who {
        let who = self.come(&format!("{who}|"), command);
        self.send(who, input);
        self.end_input(who);
        who
    }

    /// From the address 192.0.2.N, where `come` is from 127.0.0.1.
    pub fn come_from(&mut self, address: u8, who: &str, command: &str) -> Who {
        let mut login = login(who);
        login.address = [192, 0, 2, address].into();
        self.come_as(&login, command)
    }

    pub fn come_as(&mut self, login: &Login, command: &str) -> Who {
        let option = if self.animates { "" } else { "--no-animation" };
        let command = format!("{command} {option}");
        let wake = self.wake.clone();
        let begun = Connection::begin(
            &self.registry,
            login,
            command.as_bytes(),
            Arc::new(move || wake.send(()).unwrap_or_default()),
            self.now(),
        );
        let (connection, ending) = match begun {
            Visit::Open(connection) => (Some(*connection), None),
            Visit::Over(ending) => (None, Some(ending)),
        };
        self.visitors.push(Terminal {
            connection,
            screen: vt100::Parser::default(),
            output: String::new(),
            warnings: String::new(),
            ending,
            is_silent: false,
        });
        self.wait(0);
        self.visitors.len() - 1
    }

    pub fn send(&mut self, who: Who, bytes: impl AsRef<[u8]>) {
        let now = self.now();
        if let Some(connection) = &mut self.visitors[who].connection {
            connection.receive(bytes.as_ref(), now);
        }
        self.wait(0);
    }

    pub fn end_input(&mut self, who: Who) {
        self.visitors[who]
            .connection
            .iter_mut()
            .for_each(Connection::end_of_input);
        self.wait(0);
    }

    pub fn resize(&mut self, who: Who, columns: u32, rows: u32) {
        self.visitors[who]
            .connection
            .iter_mut()
            .for_each(|connection| connection.resize((columns, rows)));
        self.wait(0);
    }

    pub fn drop_link(&mut self, who: Who) {
        if let Some(connection) = self.visitors[who].connection.take() {
            connection.finish(self.now());
        }
        self.wait(0);
    }

    /// Lets time pass, and sends everybody all that there is for them.
    pub fn wait(&mut self, milliseconds: u64) {
        self.milliseconds += milliseconds;
        let now = self.now();
        let mut has_news = true;
        while has_news {
            has_news = false;
            for visitor in &mut self.visitors {
                let Some(connection) = &mut visitor.connection else {
                    continue;
                };
                connection.work(now);
                has_news |= connection.has_more_to_do;
                visitor.warnings += connection.warning().unwrap_or_default();
                let mut bytes = connection.output();
                let link = connection.link();
                if !visitor.is_silent && !link.has_answered(link.last_ping_wanted()) {
                    link.note_answer(link.last_ping_wanted());
                    has_news = true;
                }
                if let Some(connection) = visitor
                    .connection
                    .take_if(|connection| connection.has_ended())
                {
                    let (last, ending) = connection.finish(now);
                    bytes.extend(last);
                    visitor.ending = Some(ending);
                }
                has_news |= !bytes.is_empty();
                visitor.screen.process(&bytes);
                visitor.output += &String::from_utf8(bytes).unwrap();
            }
            // Only what would take long waits for `sees_soon`.
            self.registry.solvers.pool.run(Queue::Reading);
            self.registry.solvers.pool.run(Queue::Hashing);
            self.registry.solvers.pool.run(Queue::QuickSolving);
            has_news |= self.woken.try_iter().count() > 0;
        }
    }

    /// The visitor's screen, or in line mode all that they were sent.
    pub fn text(&self, who: Who) -> String {
        let visitor = &self.visitors[who];
        if visitor.output.contains('\x1b') {
            visitor.screen.screen().contents()
        } else {
            visitor.output.clone()
        }
    }

    #[track_caller]
    pub fn sees(&self, who: Who, words: &str) {
        assert!(
            self.text(who).contains(words),
            "no {words:?} in\n{}\n{:?}",
            self.text(who),
            self.visitors[who].ending
        );
    }

    #[track_caller]
    pub fn lacks(&self, who: Who, words: &str) {
        assert_is_wording(words);
        self.hides(who, words);
    }

    /// The same for what is not the program's wording, such as a name or a code.
    #[track_caller]
    pub fn hides(&self, who: Who, words: &str) {
        assert!(
            !self.text(who).contains(words),
            "{words:?} in\n{}",
            self.text(who)
        );
    }

    /// Lets the slow work finish first.
    #[track_caller]
    pub fn sees_soon(&mut self, who: Who, words: &str) {
        while self.registry.solvers.pool.run_all() {
            self.wait(0);
        }
        self.sees(who, words);
    }

    #[track_caller]
    pub fn ended(&self, who: Who, status: u32, words: &str) {
        let ending = self.visitors[who]
            .ending
            .as_ref()
            .unwrap_or_else(|| panic!("still at\n{}", self.text(who)));
        assert!(
            ending.status == status && (ending.output.clone() + &ending.error).contains(words),
            "{ending:?}"
        );
    }

    /// The output of a command that prints and ends.
    pub fn ask(&mut self, who: &str, command: &str) -> String {
        let who = self.come(who, command);
        while self.visitors[who].ending.is_none() && self.registry.solvers.pool.run_all() {
            self.wait(0);
        }
        let ending = self.visitors[who].ending.as_ref().unwrap();
        ending.output.clone() + &ending.error
    }

    /// The IDs in somebody's history.
    pub fn history(&mut self, who: &str) -> Vec<String> {
        let json = self.json(who, "history");
        let games = json.as_array().unwrap().iter();
        games
            .map(|game| game["id"].as_str().unwrap().to_string())
            .collect()
    }

    /// The code that follows these words.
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

    /// The table's game, as it is on the disk.
    pub fn record(&self, code: &str) -> Record {
        self.registry
            .read(|sql| tables::load_game(sql, code))
            .unwrap()
            .unwrap()
    }

    pub fn has_table(&self, code: &str) -> bool {
        self.registry.read(|sql| tables::has(sql, code)).unwrap()
    }

    /// Runs statements on the server's own connection.
    pub fn sql(&self, statements: &str) {
        self.registry
            .database
            .read(|sql| Ok(sql.execute_batch(statements)?))
            .unwrap();
    }

    pub fn count_rows(&self, table: &str) -> u64 {
        let query = format!("SELECT count(*) FROM {table}");
        self.registry
            .read(|sql| Ok(sql.query_row(&query, [], |row| row.get(0))?))
            .unwrap()
    }

    /// Stores another game for a table, as if it had been played there.
    pub fn replace_game(&self, code: &str, record: &Record) {
        self.registry
            .write(Survives::Kill, |sql| tables::begin_game(sql, code, record))
            .unwrap();
    }

    /// The output of a command that prints JSON.
    pub fn json(&mut self, who: &str, command: &str) -> serde_json::Value {
        let who = self.come(who, &format!("{command} --json"));
        let ending = self.visitors[who].ending.as_ref().unwrap();
        serde_json::from_str(&ending.output).unwrap_or_else(|_| panic!("{ending:?}"))
    }

    /// The server's clock is wrong by so many days from now on.
    pub fn set_clock_error(&mut self, days: i64) {
        self.clock_error = SignedDuration::from_hours(24 * days);
    }

    pub fn now(&self) -> Moment {
        let mut now = after(self.milliseconds);
        now.timestamp += self.clock_error;
        now
    }

    pub fn moves(&self, code: &str) -> usize {
        self.record(code).moves().len()
    }
}
