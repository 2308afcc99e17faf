//! The saved format: round trips, torn files, and any bytes at all.

use std::sync::LazyLock;

use pig_dice::{Action, Bot};
use proptest::prelude::*;

use super::format::{read_game, write_game};
use crate::play::{Dice, Match, Moment, Record, Refusal, Start};
use crate::tests::support::{after, any_settings, seeded, start_of_time};

static SAVE: LazyLock<String> =
    LazyLock::new(|| include_str!("../../../../tests/saves/v1/fair-start.jsonl").replace('\r', ""));

#[test]
fn cut_at_any_byte_a_save_opens_at_its_last_whole_move() {
    let moves = read_game(SAVE.as_bytes()).unwrap().moves();
    for cut in 0..=SAVE.len() {
        let whole_lines = SAVE
            .match_indices('\n')
            .filter(|&(end, _)| end <= cut)
            .count();
        let expected = whole_lines
            .checked_sub(1)
            .map(|count| moves[..count].to_vec());
        let torn = &SAVE.as_bytes()[..cut];
        assert_eq!(
            read_game(torn).ok().map(|record| record.moves()),
            expected,
            "cut at {cut}"
        );
        // A power cut can leave 0s where the rest should be.
        let padded = read_game(&[torn, &[0; 9]].concat());
        assert_eq!(
            padded.ok().map(|record| record.moves()),
            expected,
            "0s from {cut}"
        );
    }
}

#[test]
fn a_block_that_was_never_written_costs_only_the_moves_from_there() {
    let zeroed = |range: std::ops::Range<usize>| {
        let mut bytes = SAVE.as_bytes().to_vec();
        bytes[range].fill(0);
        read_game(&bytes)
    };
    assert_eq!(zeroed(700..1024), read_game(&SAVE.as_bytes()[..700]));
    assert!(zeroed(700..1024).is_ok() && zeroed(700..710).is_err());
}

#[test]
fn an_editors_habits_change_nothing() {
    let original = read_game(SAVE.as_bytes());
    let windows = format!("\u{feff}\r\n{}", SAVE.replace('\n', " \r\n\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
    for edited in [
        windows.clone().into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(read_game(&edited), original);
    }
}

#[test]
fn utf16_that_is_cut_inside_a_character_opens_at_its_last_whole_move() {
    let marked = format!("\u{feff}{}", *SAVE);
    let bytes: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for characters in 700..800 {
        let torn = read_game(&bytes[..2 + 2 * characters + 1]).unwrap();
        assert_eq!(Ok(torn), read_game(&SAVE.as_bytes()[..characters]));
    }
}

#[test]
fn a_name_in_a_code_page_is_refused_and_not_guessed_at() {
    let (before, after) = SAVE.split_once("\"name\":\"").unwrap();
    let bytes = [before.as_bytes(), b"\"name\":\"Zo\xeb", after.as_bytes()].concat();
    let error = read_game(&bytes).unwrap_err().to_string();
    assert!(
        error.contains("line 1") && error.contains("UTF-8"),
        "{error}"
    );
}

#[test]
fn impossible_games_are_refused() {
    let first_hold = SAVE.replacen("\"roll\"", "\"hold\"", 1);
    for (text, cause) in [
        (
            SAVE.clone() + "{\"seat\":1,\"move\":\"hold\"}\n",
            "the game is over",
        ),
        (SAVE.clone() + "scribble\n", "not JSON"),
        (
            SAVE.clone() + "{\"seat\":2,\"move\":\"take-back\"}\n",
            "no move to take back",
        ),
        (
            SAVE.clone() + "{\"seat\":0,\"move\":\"stand-in\"}\n",
            "only for a person",
        ),
        (
            SAVE.replace("\"seed\":", "\"wins_needed\":100,\"seed\":"),
            "from 1 to 99",
        ),
        (first_hold, "a turn starts with a roll"),
        (
            SAVE.replacen("\"seat\":1", "\"seat\":2", 1),
            "seat 1's turn",
        ),
        (
            SAVE.replace("\"score\":6", "\"score\":100"),
            "below the target",
        ),
        (
            SAVE.replace("\"target\":100", "\"target\":5000"),
            "from 1 to 1000",
        ),
    ] {
        let error = read_game(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// Anything that can be done to a match from a seat.
type Change = fn(&mut Match, usize, Moment) -> Result<(), Refusal>;

fn any_change() -> impl Strategy<Value = (usize, Change)> {
    let roll: Change = |it, seat, now| it.play(seat, Action::Roll, now);
    let hold: Change = |it, seat, now| it.play(seat, Action::Hold, now);
    let changes: Vec<Change> = vec![
        roll,
        roll,
        roll,
        hold,
        hold,
        |it, seat, now| it.throw(Dice(seat as u32 + 1, None), now),
        |it, seat, now| it.throw(Dice(seat as u32 + 1, Some(2)), now),
        |it, _, now| {
            it.go_on(now);
            Ok(())
        },
        |it, _, now| it.take_back(now),
        |it, _, now| it.rematch(|_| {}, now).map(drop),
        |it, seat, now| it.set_stand_in(seat, None, now),
        |it, seat, now| it.set_stand_in(seat, Some(Bot::Medium), now),
    ];
    (0..3usize, prop::sample::select(changes))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_game_survives_the_round_trip(settings in any_settings(), changes in prop::collection::vec(any_change(), 0..200)) {
        let choices = settings.choices;
        let solver = choices.solver_wanted().map(|kind| kind.solve().unwrap());
        let start = Start::new(settings, solver.as_ref(), start_of_time().timestamp);
        let mut the_match = Match::new(Record::new(start).unwrap(), start_of_time());
        for (step, (seat, change)) in (0..).zip(changes) {
            let _ = change(&mut the_match, seat, after(500 * step));
            the_match.tick(after(500 * step));
        }
        let record = the_match.record().clone();
        prop_assert_eq!(read_game(write_game(&record).as_bytes()), Ok(record));
    }

    #[test]
    fn any_bytes_give_a_game_or_a_harmless_reason(noise: Vec<u8>, at in 0..SAVE.len(), digit in b'0'..=b'9') {
        let (before, after) = SAVE.as_bytes().split_at(at);
        for bytes in [noise.clone(), [before, &noise, after].concat(), [before, &[digit], &after[1..]].concat()] {
            if let Err(reason) = read_game(&bytes) {
                prop_assert!(!reason.to_string().contains(crate::text::is_control));
            }
        }
    }
}
