//! A saved game as text: a line of JSON for its start, then one for each move.
//!
//! `docs/saved-games.md` describes it. Every later release must open what this one writes.

use jiff::Timestamp;
use pig_dice::{Action, Event};
use serde::{Deserialize, Serialize};

use crate::table::Seat;
use crate::table::{Record, Start};
use crate::table::{RuleChoices, RuleSet, Settings, VariantName};
use crate::text;

const VERSION: u64 = 1;

/// Read by itself first, since a later version's other fields may be anything.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SeatEntry {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bot: Option<String>,
    score: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveLine {
    seat: usize,
    #[serde(rename = "move")]
    kind: MoveKind,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dice: Vec<u32>,
}

#[derive(PartialEq, Serialize, Deserialize)]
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

pub fn write_game(record: &Record) -> serde_json::Result<String> {
    let Start {
        settings,
        seed,
        scores,
        first_chance,
        time,
    } = &record.start;
    let entry = |(seat, &score): (&Seat, _)| SeatEntry {
        name: seat.name.clone(),
        bot: seat.bot.map(|bot| bot.to_string()),
        score,
    };
    let line = StartLine {
        version: VERSION,
        started: *time,
        rules: settings.choices.rule_set,
        target: settings.choices.target,
        faces: settings.choices.faces,
        variant: settings.choices.variant,
        even_turns: settings.choices.even_turns,
        fair_start_chance: *first_chance,
        seats: settings.seats.iter().zip(scores).map(entry).collect(),
        seed: *seed,
        seed_given: settings.seed.is_some(),
    };
    Ok(serde_json::to_string(&line)? + "\n" + &write_moves(record.events())?)
}

pub fn write_moves(events: &[Event]) -> serde_json::Result<String> {
    events
        .iter()
        .filter_map(MoveLine::of)
        .map(|line| Ok(serde_json::to_string(&line)? + "\n"))
        .collect()
}

/// Replays a saved game. An error finishes the sentence "This file ...".
pub fn read_game(bytes: &[u8]) -> Result<Record, String> {
    let bytes = to_utf8(bytes);

    let lines = (1..).zip(before_any_hole(&bytes).split_inclusive(|&byte| byte == b'\n'));
    let mut lines = lines
        .filter(|(_, line)| !line.trim_ascii().is_empty())
        .peekable();
    let damaged = |number: usize, why: String| format!("is damaged at line {number}: {why}");

    let (number, line) = lines.next().ok_or("is damaged: it is empty.")?;
    let Versioned { version } = parse(line).map_err(|why| damaged(number, why))?;
    if version > VERSION {
        return Err(format!(
            "is from a newer version of Pig (format {version}): upgrade to open it."
        ));
    }
    let mut record = read_start(line).map_err(|why| damaged(number, why))?;

    while let Some((number, line)) = lines.next() {
        match parse(line) {
            Ok(saved) => replay(&mut record, &saved).map_err(|why| damaged(number, why))?,
            Err(_) if lines.peek().is_none() && is_torn(line) => {}
            Err(why) => return Err(damaged(number, why)),
        }
    }
    Ok(record)
}

/// Undoes what a Windows editor may do: add a byte-order mark, or save as UTF-16.
fn to_utf8(bytes: &[u8]) -> Vec<u8> {
    let from_utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into_bytes()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => rest.to_vec(),
    }
}

/// A power cut can leave 0s where a block was never written: up to the end of the file, or of a
/// disk sector. Any other 0 is damage.
fn before_any_hole(bytes: &[u8]) -> &[u8] {
    let Some(start) = bytes.iter().position(|&byte| byte == 0) else {
        return bytes;
    };
    let end = start + bytes[start..].iter().take_while(|&&byte| byte == 0).count();
    if end == bytes.len() || end.is_multiple_of(512) {
        &bytes[..start]
    } else {
        bytes
    }
}

/// Whether a line is the start of a move that was never finished.
fn is_torn(line: &[u8]) -> bool {
    serde_json::from_slice::<MoveLine>(line.trim_ascii()).is_err_and(|error| error.is_eof())
}

fn parse<'a, T: Deserialize<'a>>(line: &'a [u8]) -> Result<T, String> {
    serde_json::from_slice(line).map_err(|error| {
        if error.is_eof() {
            "the line is cut short.".to_string()
        } else if error.is_syntax() {
            "the line is not JSON.".to_string()
        } else {
            // The message can quote the file, and ends with a line number that is always 1.
            let message = error.to_string();
            let cause = message
                .rsplit_once(" at line ")
                .map_or(&*message, |(cause, _)| cause);
            text::escape(&cause.chars().take(120).collect::<String>()) + "."
        }
    })
}

fn read_start(line: &[u8]) -> Result<Record, String> {
    let line: StartLine = parse(line)?;
    if line.version != VERSION {
        return Err(format!("there is no format {}.", line.version));
    }
    if line
        .fair_start_chance
        .is_some_and(|chance| !(0.0..=1.0).contains(&chance))
    {
        return Err("a chance runs from 0 to 1.".to_string());
    }
    let choices = RuleChoices {
        rule_set: line.rules,
        target: line.target,
        faces: line.faces,
        variant: line.variant,
        even_turns: line.even_turns,
        fair_start: line.fair_start_chance.is_some(),
    };
    let scores = line.seats.iter().map(|entry| entry.score).collect();
    let mut seats = Vec::new();
    for SeatEntry { name, bot, .. } in line.seats {
        seats.push(Seat {
            name,
            bot: bot
                .as_deref()
                .map(str::parse)
                .transpose()
                .map_err(text::sentence)?,
        });
    }
    let settings = Settings {
        choices,
        seats,
        seed: line.seed_given.then_some(line.seed),
    }
    .checked()
    .map_err(|error| error.to_string())?;
    let (seed, first_chance, time) = (line.seed, line.fair_start_chance, line.started);
    Record::new(Start {
        settings,
        seed,
        scores,
        first_chance,
        time,
    })
    .map_err(text::sentence)
}

fn replay(record: &mut Record, saved: &MoveLine) -> Result<(), String> {
    let action = if saved.kind == MoveKind::Roll {
        Action::Roll
    } else {
        Action::Hold
    };
    let events = record.play(action).map_err(|error| format!("{error}."))?;
    match events.first().and_then(MoveLine::of) {
        Some(played) if played == *saved => Ok(()),
        Some(played) if played.seat != saved.seat => {
            Err(format!("it is seat {}'s turn.", played.seat))
        }
        _ => Err("these are not the dice that the seed gives.".to_string()),
    }
}
