//! A saved game as text: a line of JSON for its start, then one for each move.
//!
//! `docs/saved-games.md` describes it. Every later release must open what this one writes.

use std::borrow::Cow;

use jiff::Timestamp;
use pig_dice::{Action, Bot, Event, UnknownBot};
use serde::{Deserialize, Serialize};

use super::error::{FormatError, LineError};
use crate::table::Seat;
use crate::table::{Record, Start};
use crate::table::{RuleChoices, RuleSet, Settings, VariantName};

const VERSION: u64 = 1;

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fair_start_chance: Option<f64>,
    seats: Vec<SeatEntry>,
    seed: i64,
    seed_given: bool,
}

/// One seat in the first line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SeatEntry {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bot: Option<String>,
    score: u32,
}

/// Each later line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveLine {
    seat: usize,
    #[serde(rename = "move")]
    kind: MoveKind,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dice: Vec<u32>,
}

/// What a later line says was done.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum MoveKind {
    Roll,
    Hold,
}

impl MoveLine {
    fn of(event: &Event) -> Option<MoveLine> {
        let (seat, action) = event.as_move()?;
        let kind = if action == Action::Roll {
            MoveKind::Roll
        } else {
            MoveKind::Hold
        };
        let dice = event
            .throw()
            .map(|throw| throw.dice().to_vec())
            .unwrap_or_default();
        Some(MoveLine {
            seat: seat + 1,
            kind,
            dice,
        })
    }
}

pub fn write_game(record: &Record) -> String {
    let start = &record.start;
    let mut seats = Vec::new();
    for (seat, &score) in start.settings.seats.iter().zip(&start.scores) {
        seats.push(SeatEntry {
            name: seat.name.clone(),
            bot: seat.bot.map(|bot| bot.to_string()),
            score,
        });
    }
    let choices = start.settings.choices;
    let line = StartLine {
        version: VERSION,
        started: start.time,
        rules: choices.rule_set,
        target: choices.target,
        faces: choices.faces,
        variant: choices.variant,
        even_turns: choices.even_turns,
        fair_start_chance: start.first_chance,
        seats,
        seed: start.seed,
        seed_given: start.settings.seed.is_some(),
    };
    to_line(&line) + &write_moves(record.events())
}

pub fn write_moves(events: &[Event]) -> String {
    let moves = events.iter().filter_map(MoveLine::of);
    moves.map(|line| to_line(&line)).collect()
}

fn to_line(value: &impl Serialize) -> String {
    // Only a map whose keys are not text can fail, and the format has no maps.
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

/// Replays a saved game through the rules.
pub fn read_game(bytes: &[u8]) -> Result<Record, FormatError> {
    let bytes = to_utf8(bytes);
    let mut lines = Vec::new();
    for (index, line) in before_any_hole(&bytes)
        .split(|&byte| byte == b'\n')
        .enumerate()
    {
        if !line.trim_ascii().is_empty() {
            lines.push((index + 1, line.trim_ascii()));
        }
    }

    let Some((&(number, first), moves)) = lines.split_first() else {
        return Err(FormatError::Empty);
    };
    let damaged = |error| FormatError::Line(number, error);
    let version = read_version(first).map_err(damaged)?;
    if version > VERSION {
        return Err(FormatError::Newer(version));
    }
    let mut record = read_start(first).map_err(damaged)?;

    for (index, &(number, line)) in moves.iter().enumerate() {
        match replay(&mut record, line) {
            Ok(()) => {}
            // The process was killed while it wrote its last move.
            Err(LineError::CutShort) if index + 1 == moves.len() => {}
            Err(error) => return Err(FormatError::Line(number, error)),
        }
    }
    Ok(record)
}

/// Undoes what a Windows editor may do: add a byte-order mark, or save as UTF-16.
fn to_utf8(bytes: &[u8]) -> Cow<'_, [u8]> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] => rest.into(),
        _ => bytes.into(),
    }
}

fn from_utf16(bytes: &[u8], to_unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let (pairs, _odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(to_unit).collect();
    String::from_utf16_lossy(&units).into_bytes()
}

/// A power cut can leave 0s where a block was never written: up to the end of the file, or of a
/// disk sector. Any other 0 is damage.
fn before_any_hole(bytes: &[u8]) -> &[u8] {
    if !bytes.contains(&0) {
        return bytes;
    }
    let start = bytes.iter().take_while(|&&byte| byte != 0).count();
    let end = start + bytes[start..].iter().take_while(|&&byte| byte == 0).count();
    if end == bytes.len() || end.is_multiple_of(512) {
        &bytes[..start]
    } else {
        bytes
    }
}

fn read_version(line: &[u8]) -> Result<u64, LineError> {
    let line: Versioned = serde_json::from_slice(line)?;
    Ok(line.version)
}

fn read_start(line: &[u8]) -> Result<Record, LineError> {
    let line: StartLine = serde_json::from_slice(line)?;
    if line.version == 0 {
        return Err(LineError::NoSuchVersion(line.version));
    }
    if line
        .fair_start_chance
        .is_some_and(|chance| !(0.0..=1.0).contains(&chance))
    {
        return Err(LineError::Chance);
    }
    let choices = RuleChoices {
        rule_set: line.rules,
        target: line.target,
        faces: line.faces,
        variant: line.variant,
        even_turns: line.even_turns,
        fair_start: line.fair_start_chance.is_some(),
    };
    let (mut seats, mut scores) = (Vec::new(), Vec::new());
    for entry in line.seats {
        seats.push(Seat {
            name: entry.name,
            bot: read_bot(entry.bot)?,
        });
        scores.push(entry.score);
    }
    let seed = line.seed_given.then_some(line.seed);
    let start = Start {
        settings: Settings {
            choices,
            seats,
            seed,
        }
        .checked()?,
        seed: line.seed,
        games_won: vec![0; scores.len()],
        scores,
        first_chance: line.fair_start_chance,
        time: line.started,
    };
    Ok(Record::new(start)?)
}

fn read_bot(name: Option<String>) -> Result<Option<Bot>, UnknownBot> {
    name.as_deref().map(str::parse).transpose()
}

fn replay(record: &mut Record, line: &[u8]) -> Result<(), LineError> {
    let saved: MoveLine = serde_json::from_slice(line)?;
    let seat = record.game().current_seat() + 1;
    let action = match saved.kind {
        MoveKind::Roll => Action::Roll,
        MoveKind::Hold => Action::Hold,
    };
    let played = record.play(action)?;
    if saved.seat != seat {
        return Err(LineError::WrongSeat(seat));
    }
    let is_as_saved = match played.throw() {
        Some(throw) => throw.dice() == saved.dice,
        None => saved.dice.is_empty(),
    };
    if is_as_saved {
        Ok(())
    } else {
        Err(LineError::WrongDice)
    }
}
