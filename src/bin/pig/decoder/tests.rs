//! Whatever a terminal or a slow link does to the bytes.

use std::time::{Duration, Instant};

use crossterm::event::Event::{self, Paste};
use crossterm::event::KeyCode::{self, Char};
use proptest::prelude::*;
use proptest::string::bytes_regex;

use super::codes::OTHER;
use super::{Decoder, ctrl, key};
use crate::tests::support::seeded;

/// A read that stands for a second with no input.
const SILENCE: &[u8] = b"";

fn decode(reads: &[&[u8]]) -> Vec<Event> {
    let mut decoder = Decoder::default();
    let mut now = Instant::now();
    let mut keys = Vec::new();
    for &read in reads {
        if read == SILENCE {
            now += Duration::from_secs(1);
        } else {
            keys.extend(decoder.decode(read, now));
        }
    }
    keys
}

/// The bytes as several reads: each ends where `cuts` is true.
fn cut<'a>(bytes: &'a [u8], cuts: &[bool]) -> Vec<&'a [u8]> {
    let mut cuts = cuts.iter().cycle();
    bytes
        .split_inclusive(|_| cuts.next() == Some(&true))
        .collect()
}

#[test]
fn a_split_key_is_put_together_however_slowly_it_comes() {
    let keys = [
        ("[A", key(KeyCode::Up)),
        ("[H", key(KeyCode::Home)),
        ("OH", key(KeyCode::Home)),
        ("OR", OTHER),
    ];
    for (tail, expected) in keys {
        let (first, second) = tail.as_bytes().split_at(1);
        let reads = [b"\x1b", SILENCE, first, SILENCE, second, b"r"];
        assert_eq!(
            decode(&reads),
            [key(KeyCode::Esc), expected, key(Char('r'))],
            "{tail}"
        );
    }
    assert_eq!(decode(&[b"\x1b[", SILENCE, b"5~"]), [key(KeyCode::PageUp)]);
}

#[test]
fn what_only_follows_esc_is_kept() {
    assert_eq!(
        decode(&[b"\x1b", b"r"]),
        [key(KeyCode::Esc), key(Char('r'))]
    );
    assert_eq!(
        decode(&[b"\x1b", b" "]),
        [key(KeyCode::Esc), key(Char(' '))]
    );
    assert_eq!(
        decode(&[b"\x1b", b"P", b"r"]),
        [key(KeyCode::Esc), key(Char('P')), key(Char('r'))]
    );
    assert_eq!(
        decode(&[b"\x1b", b"O", b"r"]),
        [key(KeyCode::Esc), Paste("Or".into())]
    );
    assert_eq!(
        decode(&[b"\x1b", SILENCE, b"P1"]),
        [key(KeyCode::Esc), key(Char('P')), key(Char('1'))]
    );
    assert_eq!(decode(&[b"\x1br"]), [OTHER]);
}

#[test]
fn a_paste_is_text_with_or_without_its_end_mark() {
    let expected = [Paste("rh".into()), key(Char('r'))];
    assert_eq!(decode(&[b"\x1b[200~r", b"h\x1b[2", b"01~r"]), expected);
    assert_eq!(decode(&[b"\x1b[200~r", SILENCE, b"h\x1b[201~r"]), expected);
    assert_eq!(decode(&[b"\x1b[200~rh", SILENCE, b"r"]), expected);
    assert_eq!(decode(&[b"\x1b[200~\x03\x1b[201~"]), [Paste("\x03".into())]);
}

#[test]
fn only_the_start_of_an_endless_paste_is_kept() {
    let keys = decode(&[b"\x1b[200~", &[b'r'; 100_000], b"\x1b[201~h"]);
    assert_eq!(keys, [Paste("r".repeat(4096)), key(Char('h'))]);
}

#[test]
fn a_terminals_reports_are_skipped_whole() {
    let reports: [&[u8]; 10] = [
        b"\x1b]11;rgb:1c1c/1c1c/1c1c\x07",
        b"\x1b]l\xc3\x9cber\x1b\\",
        b"\x1b[?1;2$y",
        b"\x1b[12;40R",
        b"\x1bP1$r0m\x1b\\",
        b"\x1b_Gi=1;ERROR\x1b\\",
        b"\x1b[M rh",
        b"\x1b[[C",
        b"\x9b0n",
        b"\x9d11;rgb:00/00/00\x9c",
    ];
    for report in reports {
        assert_eq!(decode(&[report, b"q"]), [key(Char('q'))], "{report:?}");
    }
}

#[test]
fn bytes_that_are_not_utf8_leave_a_mark_and_take_no_key() {
    let mark = key(Char(char::REPLACEMENT_CHARACTER));
    assert_eq!(
        decode(&[b"M\xfcl"]),
        [key(Char('M')), mark.clone(), key(Char('l'))]
    );
    assert_eq!(
        decode(&[b"\xe9", b"\r"]),
        [mark.clone(), key(KeyCode::Enter)]
    );
    assert_eq!(decode(&[b"\x9ea"]), [mark, key(Char('a'))]);
    assert_eq!(
        decode(&[b"\xe5", b"\xb1", SILENCE, b"\xb1"]),
        [key(Char('山'))]
    );
}

#[test]
fn the_keypad_works_in_application_mode() {
    let keys = decode(&[b"\x1bOm\x1bOu\x1bOp\x1bOM"]);
    assert_eq!(
        keys,
        [
            key(Char('-')),
            key(Char('5')),
            key(Char('0')),
            key(KeyCode::Enter)
        ]
    );
}

#[test]
fn a_sideways_swipe_is_not_typing() {
    assert_eq!(decode(&[&b"\x1bOC".repeat(6), b"\x1bOC"]), []);
    assert_eq!(
        decode(&[&b"\x1b[D".repeat(3), SILENCE, b"\x1b[D"]),
        [key(KeyCode::Left)]
    );
    assert_eq!(
        decode(&[&b"\x1b[C".repeat(2)]),
        [key(KeyCode::Right), key(KeyCode::Right)]
    );
    assert_eq!(
        decode(&[&b"\x1b[A".repeat(3)]),
        [key(KeyCode::Up), key(KeyCode::Up), key(KeyCode::Up)]
    );
}

fn is_move(event: &Event) -> bool {
    let letters = "rRyYhHnN".chars().map(Char);
    let mut moves = letters.chain([KeyCode::Left, KeyCode::Right]);
    moves.any(|code| key(code) == *event)
}

#[test]
fn an_arrow_with_a_modifier_is_no_move_however_it_is_cut() {
    let arrows = [
        "\x1b[D", "\x1bOC", "[1;2D", "[1;3C", "[1;5D", "[1;9C", "[d", "O5D",
    ];
    for arrow in arrows {
        let bytes = format!("\x1b{arrow}").into_bytes();
        for place in 1..=bytes.len() {
            let (first, second) = bytes.split_at(place);
            let keys = decode(&[first, second]);
            assert!(!keys.iter().any(is_move), "{arrow:?} gave {keys:?}");
        }
    }
    let esc_and_arrow = decode(&[b"\x1b", SILENCE, b"\x1b[D"]);
    assert_eq!(esc_and_arrow, [KeyCode::Esc, KeyCode::Left].map(key));
}

#[test]
fn keys_work_in_a_mode_that_another_program_left_on() {
    for (tail, expected) in [
        ("[99;5u", Some(ctrl('c'))),
        ("[99;133u", Some(ctrl('c'))),
        ("[1089::99;5u", Some(ctrl('c'))),
        ("[27;5;99~", Some(ctrl('c'))),
        ("[114u", Some(key(Char('r')))),
        ("[114;2u", Some(key(Char('R')))),
        ("[47:63;2u", Some(key(Char('?')))),
        ("[13u", Some(key(KeyCode::Enter))),
        ("[57414u", Some(key(KeyCode::Enter))),
        ("[27u", Some(key(KeyCode::Esc))),
        ("[9;2u", Some(key(KeyCode::BackTab))),
        ("[1;129C", Some(key(KeyCode::Right))),
        ("[114;3u", Some(OTHER)),
        // A release, Shift by itself, and the terminal's word on its mode.
        ("[114;1:3u", None),
        ("[1;1:3C", None),
        ("[57441;2u", None),
        ("[?1u", None),
    ] {
        let keys = decode(&[format!("\x1b{tail}").as_bytes()]);
        assert_eq!(keys, Vec::from_iter(expected), "{tail}");
    }
}

#[test]
fn the_linux_console_has_its_own_shift_tab() {
    assert_eq!(decode(&[b"\x1b\t"]), [key(KeyCode::BackTab)]);
}

/// Checks that R counts after these bytes and that they type nothing, wherever they are cut.
fn assert_takes_no_key(bytes: &[u8]) {
    let r = [key(Char('r'))];
    assert_eq!(decode(&[bytes, SILENCE, b"r"]), r, "{bytes:?}");
    let with_r = [bytes, b"r"].concat();
    for place in 2..with_r.len() {
        let (first, second) = with_r.split_at(place);
        assert_eq!(decode(&[first, second]), r, "{bytes:?} cut at {place}");
    }
}

#[test]
fn rxvts_keys_with_shift_or_ctrl_take_no_other_key() {
    for number in 1..=34 {
        for end in ['$', '^', '@'] {
            assert_takes_no_key(format!("\x1b[{number}{end}").as_bytes());
        }
    }
    assert_eq!(decode(&[b"\x1b[3", SILENCE, b"$", b"r"]), [key(Char('r'))]);
    // A terminal's word on a mode has a `$` too, and its `y` must not roll.
    assert_takes_no_key(b"\x1b[4;2$y");
}

#[test]
fn an_old_mouse_report_takes_no_key_wherever_the_click_was() {
    // A place that is too far out to be sent is 0.
    let places = || (33..=255).chain([0]);
    for column in places() {
        for row in places() {
            assert_takes_no_key(&[0x1b, b'[', b'M', b' ', column, row]);
        }
    }
    let letter = [key(Char('é'))];
    assert_eq!(decode(&[b"\x1b[M \xc8\xc8", "é".as_bytes()]), letter);
    assert_eq!(decode(&[b"\x1b[M", SILENCE, "é".as_bytes()]), letter);
}

/// Any bytes, with far more of those that start and end a sequence than chance would give.
fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    bytes_regex(r"(?s-u)(.|\x1b|\x1b[\[\]OP_]|\x1b\[200~|[0-9;?$]){0,20}").unwrap()
}

/// Any whole escape sequence or control string but a paste, or one that ends like a sideways arrow.
fn any_sequence() -> impl Strategy<Value = Vec<u8>> {
    let kinds = [
        r"\[[0-?]{0,30}[ -/]{0,2}[@ABE-LN-Za-tv-z]",
        r"\[M[ -~]{3}",
        r"O[@ABE-Za-z]",
        r"[!-/]{1,2}[0-~]",
        r"\][ -~]{0,30}(\x07|\x1b\\)",
        r"(P[!->]|[_^])[ -~]{0,30}\x1b\\",
    ];
    bytes_regex(&format!(r"\x1b({})", kinds.join("|"))).unwrap()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn after_any_bytes_ctrl_c_works_at_once(bytes in any_bytes(), cuts: [bool; 16]) {
        let mut reads = cut(&bytes, &cuts);
        reads.push(b"\x03");
        prop_assert_eq!(decode(&reads).pop(), Some(ctrl('c')));
    }

    #[test]
    fn after_any_bytes_and_a_silence_one_key_is_lost_at_most(bytes in any_bytes(), cuts: [bool; 16]) {
        for first in [b"r", b"5", b"?"] {
            let mut reads = cut(&bytes, &cuts);
            reads.extend([SILENCE, first, b"1", b"h"]);
            prop_assert!(decode(&reads).ends_with(&[key(Char('1')), key(Char('h'))]));
        }
    }

    #[test]
    fn no_move_comes_out_of_a_sequence_cut_anywhere(bytes in any_sequence(), cuts: [bool; 16]) {
        let mut reads = cut(&bytes, &cuts);
        reads.push(b"q");
        let keys = decode(&reads);
        prop_assert!(!keys.iter().any(is_move), "{keys:?}");
        prop_assert_eq!(keys.last(), Some(&key(Char('q'))));
    }
}
