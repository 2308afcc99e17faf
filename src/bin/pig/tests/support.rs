//! What the program's unit tests share.

use std::cell::RefCell;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use pig_dice::Bot;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::cli::Cli;
use crate::jobs::{Client, Pool};
use crate::local::LocalHost;
use crate::play::{
    DiceSource, HeadStarts, Match, Moment, Pace, Record, RuleChoices, RuleSet, Seat, Settings,
    Start, VariantName,
};
use crate::saves::Store;
use crate::solvers::{SolverClient, Solvers};
use crate::view::{Colors, Look, Symbols};

/// Colour and Unicode, with no animation.
pub const STILL: Look = Look {
    symbols: Symbols::Unicode,
    colors: Colors::Full,
    animate: false,
};

/// A terminal of 80x24 to write to. A clone is the same terminal.
#[derive(Clone, Default)]
pub struct Emulator(Rc<RefCell<vt100::Parser>>);

impl Emulator {
    pub fn text(&self) -> String {
        let rows: Vec<String> = self.0.borrow().screen().rows(0, 80).collect();
        let rows: Vec<&str> = rows.iter().map(|row| row.trim_end()).collect();
        rows.join("\n")
    }
}

impl Write for Emulator {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().process(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Somebody at one of a few addresses, who needs no waking.
pub fn client(address: u8) -> Client {
    Client {
        address: [192, 0, 2, address].into(),
        wake: Arc::new(|| {}),
    }
}

/// A host at set-up, and the slow work that waits until a test has it done.
pub fn local_host(settings: Settings, store: Option<Store>) -> (LocalHost, Pool) {
    let pool = Pool::manual();
    let solvers = SolverClient::new(Solvers::new(pool.clone()), client(1));
    (LocalHost::new(settings, store, Pace::Normal, solvers), pool)
}

/// The options in this text, as the program reads them.
pub fn options(args: &str) -> Cli {
    Cli::read(format!("pig {args}").split_whitespace().map(Into::into)).unwrap()
}

pub fn settings(args: &str) -> Settings {
    options(args).game.over(Settings::default()).unwrap()
}

/// A match that began at the [`start_of_time`].
pub fn new_match(args: &str) -> Match {
    let settings = settings(args).checked().unwrap();
    let start = Start::new(settings, None, start_of_time().timestamp);
    Match::new(Record::new(start).unwrap(), start_of_time())
}

pub fn start_of_time() -> Moment {
    static START: LazyLock<Moment> = LazyLock::new(crate::clock::now);
    *START
}

/// The moment so many milliseconds after the [`start_of_time`].
pub fn after(milliseconds: u64) -> Moment {
    let (start, passed) = (start_of_time(), Duration::from_millis(milliseconds));
    Moment {
        instant: start.instant + passed,
        timestamp: start.timestamp + passed,
    }
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(125);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Every combination of rules, with awkward names, any bots, and now and then a crowd.
pub fn any_settings() -> impl Strategy<Value = Settings> {
    let sets = (select(&RuleSet::ALL), select(&VariantName::ALL));
    let numbers = (
        1..30u32,
        select(&[2, 6, 7, 100]),
        select(&[0, 0, 0, 1, 3, 97]),
        any::<i64>(),
    );
    let name = select(&[
        "",
        "Ann",
        "山田太郎",
        "Zoe\u{308} \"Z\" \\",
        "👩‍👩‍👧‍👦❤️",
        "Wolfeschlegelsteinhausenbergerd",
    ]);
    let bot = select(&[
        None,
        None,
        Some(Bot::Hard),
        Some(Bot::Perfect),
        Some(Bot::HoldAt(4)),
    ]);
    (sets, numbers, any::<[bool; 2]>(), name, bot).prop_map(|(sets, numbers, flags, name, bot)| {
        let ((rule_set, variant), (target, faces, more, seed)) = (sets, numbers);
        let faces = if variant == VariantName::OneDie {
            faces
        } else {
            6
        };
        let (even_turns, fair_start) = (flags[0], flags[1] && !flags[0] && more == 0);
        let choices = RuleChoices {
            rule_set,
            target,
            faces,
            variant,
            even_turns,
            fair_start,
        };
        let mut seats = vec![Seat::person(name), bot.map(Seat::bot).unwrap_or_default()];
        seats.resize(2 + more, Seat::default());
        Settings {
            choices,
            seats,
            dice: if seed % 4 == 0 {
                DiceSource::Real
            } else {
                DiceSource::Given(seed)
            },
            head_starts: match seed % 5 == 0 && !fair_start && bot.is_none() {
                true => HeadStarts::Given(vec![("player 2".to_string(), target / 2)]),
                false => HeadStarts::default(),
            },
            wins_needed: (seed % 3 == 0).then_some(2),
        }
        .checked()
        .unwrap()
    })
}

/// Each file's module and its code, without tests.
pub fn sources() -> Vec<(String, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin/pig");
    let (mut paths, mut sources) = (vec![root.clone()], Vec::new());
    while let Some(path) = paths.pop() {
        if path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            paths.extend(
                fs::read_dir(path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
            continue;
        }
        let top = Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap());
        let module = top.file_stem().unwrap().to_string_lossy().into_owned();
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("mod tests {").next().unwrap().to_string();
        sources.push((module, path, code));
    }
    sources
}

/// Fails unless the program can say these words. A check that they are absent would otherwise pass
/// for ever after a rewording. Numbers and the tests' usual names are left out.
#[track_caller]
pub fn assert_is_wording(words: &str) {
    static LITERALS: LazyLock<String> = LazyLock::new(|| {
        let code: String = sources().into_iter().map(|(_, _, code)| code).collect();
        let lines = code
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        lines.filter(|line| line.contains('"')).collect()
    });
    let mut words = words.replace(|c: char| c.is_ascii_digit(), "|");
    for name in ["Ziggy", "Elmer", "ann"] {
        words = words.replace(name, "|");
    }
    for part in words.split('|').map(str::trim) {
        assert!(LITERALS.contains(part), "the program never says {part:?}");
    }
}

impl Record {
    /// For a game whose dice Pig rolls.
    pub fn seed(&self) -> i64 {
        match self.dice() {
            DiceSource::Drawn(seed) | DiceSource::Given(seed) => seed,
            DiceSource::Real => panic!("real dice have no seed"),
        }
    }
}
