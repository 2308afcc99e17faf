//! What the log says of a table's games.

use crate::play::Record;
use crate::server::log::{Log, quoted};
use crate::server::room::{Member, Room};
use crate::text;
use crate::view::wording;

pub fn write_start(log: &Log, code: &str, record: &Record) {
    let names = text::list(&seat_names(record));
    log.write_about("starts", &format!("Table {code}: {names} started a game."));
}

pub fn write_result(log: &Log, room: &Room, record: &Record, winner: usize) {
    let names = seat_names(record);
    let write =
        |topic, words: String| log.write_about(topic, &format!("Table {}: {words}", room.code));
    let (mut scores, mut guests) = (Vec::new(), Vec::new());
    for (seat, member) in room.members_by_seat(record).iter().enumerate() {
        scores.push(format!("{} {}", names[seat], record.score(seat)));
        if member.is_some_and(Member::is_guest) {
            guests.push(names[seat].clone());
        }
    }
    let mut sentences = vec![format!(
        "{} wins. Scores: {}.",
        names[winner],
        scores.join(", ")
    )];
    sentences.extend(wording::guests(&guests));
    write("results", sentences.join(" "));
    if record.champion().is_some() {
        write("champions", wording::champion(&names[winner]));
    }
}

/// Only a name that needs them gets quotes.
fn seat_names(record: &Record) -> Vec<String> {
    let mut names = record.names();
    for (seat, name) in names.iter_mut().enumerate() {
        if record.is_person(seat) && !name.chars().all(char::is_alphanumeric) {
            *name = quoted(name);
        }
    }
    names
}
