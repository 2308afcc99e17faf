//! A saved game as text: a line of JSON for its start, then one for each entry of its record.
//!
//! `docs/saved-games.md` describes it. Every later release must open what this one writes. Each format
//! only added to the one before, so one reader with defaults opens them all.

use std::iter::repeat_n;
use std::sync::Arc;

use jiff::Timestamp;
use pig_dice::{Bot, HoldTable, UnknownBot};
use serde::{Deserialize, Serialize};

use super::error::{FormatError, LineError};
use super::repair;
use crate::play::{
    Computer, Dice, DiceSource, Entry, EntryError, FairStart, HeadStarts, Record, RuleChoices,
    RuleSet, Seat, Settings, Start, VariantName,
};

const VERSION: u64 = 3;

/// Read by itself first, since a later version's other fields may be anything.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// The first line of the file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StartLine {
    version: u64,
    started: Timestamp,
    rules: RuleSet,
    target: u32,
    faces: u32,
    #[serde(default)]
    variant: VariantName,
    #[serde(default)]
    even_turns: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    fair_start_chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wins_needed: Option<u32>,
    #[serde(default)]
    rematches: u32,
    seats: Vec<SeatFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dice: Option<RealDice>,
    /// Real dice have neither of these.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed_given: Option<bool>,
}

/// When a game began and who played, which is far quicker to read than its moves.
#[derive(Deserialize)]
pub struct Opening {
    pub started: Timestamp,
    pub seats: Vec<Named>,
}

/// One seat of an [`Opening`].
#[derive(Deserialize)]
pub struct Named {
    pub name: String,
}

/// The one value of `dice`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum RealDice {
    Real,
}

/// One seat in the first line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SeatFields {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strategy: Option<StrategyFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stand_in: Option<String>,
    score: u32,
    #[serde(default)]
    games_won: u32,
}

/// A strategy file, as it was when the game began.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StrategyFields {
    file: String,
    /// So many pairs of scores in a row, and where it holds at them.
    runs: Vec<(u32, u32)>,
}

/// Each later line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct EntryLine {
    seat: usize,
    #[serde(rename = "move")]
    kind: Kind,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dice: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot: Option<String>,
    /// On the last move itself, so that a game cannot be over without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    ended: Option<Timestamp>,
}

/// What a later line says was done.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Roll,
    Hold,
    TakeBack,
    StandIn,
}

pub fn write_game(record: &Record) -> String {
    let start = &record.start;
    let (mut seats, scores) = (Vec::new(), start.scores());
    for (index, seat) in start.settings.seats.iter().enumerate() {
        let (bot, strategy) = match &seat.bot {
            Some(Computer::File(file, table)) => (
                None,
                table.as_deref().map(|table| write_strategy(file, table)),
            ),
            bot => (bot.as_ref().map(Computer::to_string), None),
        };
        seats.push(SeatFields {
            name: seat.name.clone(),
            bot,
            strategy,
            stand_in: write_bot(start.stand_ins[index]),
            score: scores[index],
            games_won: start.games_won[index],
        });
    }
    let (dice, seed, seed_given) = match record.dice() {
        DiceSource::Drawn(seed) => (None, Some(seed), Some(false)),
        DiceSource::Given(seed) => (None, Some(seed), Some(true)),
        DiceSource::Real => (Some(RealDice::Real), None, None),
    };
    let choices = start.settings.choices;
    let line = StartLine {
        version: VERSION,
        started: start.time,
        rules: choices.rule_set,
        target: choices.target,
        faces: choices.faces,
        variant: choices.variant,
        even_turns: choices.even_turns,
        fair_start_chance: start.fair_start.map(|fair| fair.first_chance),
        wins_needed: start.settings.wins_needed,
        rematches: start.rotations,
        seats,
        dice,
        seed,
        seed_given,
    };
    to_line(&line) + &write_entries(record, 0)
}

/// The lines for the record's entries from the `first` on.
pub fn write_entries(record: &Record, first: usize) -> String {
    let entries = record.entries();
    let last_move = entries.iter().rposition(|entry| entry.is_move());
    let mut text = String::new();
    for (index, &entry) in entries.iter().enumerate().skip(first) {
        let (seat, kind, dice, bot) = match entry {
            Entry::Roll(seat, dice) => (seat, Kind::Roll, dice.faces(), None),
            Entry::Hold(seat) => (seat, Kind::Hold, Vec::new(), None),
            Entry::TakeBack(seat) => (seat, Kind::TakeBack, Vec::new(), None),
            Entry::StandIn(seat, bot) => (seat, Kind::StandIn, Vec::new(), write_bot(bot)),
        };
        let ended = record.ended.filter(|_| Some(index) == last_move);
        text += &to_line(&EntryLine {
            seat: seat + 1,
            kind,
            dice,
            bot,
            ended,
        });
    }
    text
}

fn write_bot(bot: Option<Bot>) -> Option<String> {
    bot.map(|bot| bot.to_string())
}

fn write_strategy(file: &str, table: &HoldTable) -> StrategyFields {
    let mut runs: Vec<(u32, u32)> = Vec::new();
    for score in 0..table.target() {
        for opponent in 0..table.target() {
            let hold_at = table.hold_at(score, opponent);
            match runs.last_mut() {
                Some((count, last)) if *last == hold_at => *count += 1,
                _ => runs.push((1, hold_at)),
            }
        }
    }
    StrategyFields {
        file: file.to_string(),
        runs,
    }
}

fn to_line(value: &impl Serialize) -> String {
    // Only a map whose keys are not text can fail, and the format has no maps.
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

/// Replays a saved game through the rules.
pub fn read_game(bytes: &[u8]) -> Result<Record, FormatError> {
    let text = repair::to_text(bytes);
    let lines = repair::numbered_lines(&text);
    let Some((&(number, first), entries)) = lines.split_first() else {
        return Err(FormatError::Empty);
    };
    let damaged = |error| FormatError::Line(number, error);
    let version = read_version(first).map_err(damaged)?;
    if version > VERSION {
        return Err(FormatError::Newer(version));
    }
    let mut record = read_start(first).map_err(damaged)?;

    for (index, &(number, line)) in entries.iter().enumerate() {
        match read_entry(line, &mut record) {
            Ok(()) => {}
            // The process was killed while it wrote its last line.
            Err(LineError::CutShort) if index + 1 == entries.len() => {}
            Err(error) => return Err(FormatError::Line(number, error)),
        }
    }
    Ok(record)
}

/// From the first bytes of a file. There is none unless they hold all of its first line.
pub fn read_opening(bytes: &[u8]) -> Option<Opening> {
    let text = repair::to_text(bytes);
    Opening::deserialize(&mut serde_json::Deserializer::from_str(&text)).ok()
}

fn read_version(line: &str) -> Result<u64, LineError> {
    let line: Versioned = serde_json::from_str(line)?;
    Ok(line.version)
}

fn read_start(line: &str) -> Result<Record, LineError> {
    let line: StartLine = serde_json::from_str(line)?;
    if line.version == 0 {
        return Err(LineError::NoSuchVersion(line.version));
    }
    if line
        .fair_start_chance
        .is_some_and(|chance| !(0.0..=1.0).contains(&chance))
    {
        return Err(LineError::Chance);
    }
    let dice = match (&line.dice, line.seed, line.seed_given) {
        (None, Some(seed), Some(false)) => DiceSource::Drawn(seed),
        (None, Some(seed), Some(true)) => DiceSource::Given(seed),
        (Some(RealDice::Real), None, None) => DiceSource::Real,
        _ => return Err(LineError::Seed),
    };
    let mut settings = Settings {
        choices: RuleChoices {
            rule_set: line.rules,
            target: line.target,
            faces: line.faces,
            variant: line.variant,
            even_turns: line.even_turns,
            fair_start: line.fair_start_chance.is_some(),
        },
        seats: Vec::new(),
        dice,
        wins_needed: line.wins_needed,
        head_starts: HeadStarts::default(),
    };
    // A strategy takes room by the square of the target, so this comes first.
    settings.check_rules(line.seats.len())?;
    let (mut games_won, mut stand_ins) = (Vec::new(), Vec::new());
    for seat in line.seats {
        let bot = match (read_bot(seat.bot)?, seat.strategy) {
            (bot, None) => bot.map(Computer::Bot),
            (None, Some(strategy)) => Some(read_strategy(strategy, line.target)?),
            (Some(_), Some(_)) => return Err(LineError::Strategy),
        };
        if bot.is_some() && seat.stand_in.is_some() {
            return Err(EntryError::NotAPerson.into());
        }
        if line
            .wins_needed
            .is_some_and(|needed| seat.games_won >= needed.max(1))
        {
            return Err(LineError::MatchOver);
        }
        settings.seats.push(Seat {
            name: seat.name,
            bot,
            head_start: seat.score,
        });
        games_won.push(seat.games_won);
        stand_ins.push(read_bot(seat.stand_in)?);
    }
    // In the file a fair start's points are the second seat's score.
    let fair_start = line.fair_start_chance.map(|first_chance| FairStart {
        points: std::mem::take(&mut settings.seats[1].head_start),
        first_chance,
    });
    Ok(Record::new(Start {
        settings: settings.checked()?,
        explanation: Vec::new(),
        fair_start,
        games_won,
        rotations: line.rematches,
        stand_ins,
        time: line.started,
    })?)
}

fn read_strategy(strategy: StrategyFields, target: u32) -> Result<Computer, LineError> {
    let pairs: u64 = strategy
        .runs
        .iter()
        .map(|&(count, _)| u64::from(count))
        .sum();
    if pairs != u64::from(target).pow(2) {
        return Err(LineError::Strategy);
    }
    let mut holds = strategy
        .runs
        .iter()
        .flat_map(|&(count, hold_at)| repeat_n(hold_at, count as usize));
    let table = HoldTable::new(target, |_, _| holds.next().unwrap_or_default());
    Ok(Computer::File(strategy.file, Some(Arc::new(table))))
}

fn read_bot(name: Option<String>) -> Result<Option<Bot>, UnknownBot> {
    name.as_deref().map(str::parse).transpose()
}

fn read_entry(line: &str, record: &mut Record) -> Result<(), LineError> {
    let line: EntryLine = serde_json::from_str(line)?;
    // There is no seat 0, and so no such index.
    let seat = line.seat.wrapping_sub(1);
    let entry = match (line.kind, Dice::new(&line.dice)) {
        (Kind::Roll, Some(dice)) => Entry::Roll(seat, dice),
        (Kind::Roll, None) => return Err(EntryError::WrongDice.into()),
        (Kind::Hold, _) => Entry::Hold(seat),
        (Kind::TakeBack, _) => Entry::TakeBack(seat),
        (Kind::StandIn, _) => Entry::StandIn(seat, read_bot(line.bot)?),
    };
    record.apply(entry)?;
    if entry == Entry::Hold(seat) && !line.dice.is_empty() {
        return Err(EntryError::WrongDice.into());
    }
    if entry.is_move() && record.is_over() {
        record.ended = line.ended;
    }
    Ok(())
}
