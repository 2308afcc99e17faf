//! Any visitors coming, going and pressing any keys.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::test_server::TestServer;
use crate::play::{Entry, Record};
use crate::tests::support::seeded;

/// Ann and Bob have the seats, by their keys. The others share a name or a key with them, or neither.
const PEOPLE: [&str; 8] = [
    "ann+a", "bob+b", "ann+a|", "ann", "bob+a", "ann+b|", "cy+a", "bob|",
];

const KEYS: [&str; 20] = [
    "r", "r", "r", "h", "r\n", "h\n", "\r", "b", "p", "u", "m", "t", "\x1b", "\x1b[A", "\x1b[B",
    "y", "y\n", "w", "j", "?",
];

/// One thing that can happen. A number picks one of the connections so far.
#[derive(Debug, Clone)]
enum Step {
    Come(&'static str, &'static str),
    Go(usize),
    Send(usize, Vec<u8>),
    Resize(usize, u32, u32),
    Wait(u64),
}

fn any_step() -> impl Strategy<Value = Step> {
    let key = select(&KEYS).prop_map(|key| key.as_bytes().to_vec());
    prop_oneof![
        3 => (select(&PEOPLE), select(&["", "join", "watch"])).prop_map(|(who, verb)| Step::Come(who, verb)),
        1 => any::<usize>().prop_map(Step::Go),
        20 => (any::<usize>(), key).prop_map(|(who, key)| Step::Send(who, key)),
        1 => (any::<usize>(), prop::collection::vec(any::<u8>(), 0..8)).prop_map(|(who, bytes)| Step::Send(who, bytes)),
        1 => (any::<usize>(), 0..100u32, 0..30u32).prop_map(|(who, columns, rows)| Step::Resize(who, columns, rows)),
        2 => select(&[800, 61_000]).prop_map(Step::Wait),
    ]
}

/// The names of the seats that a person has moved since `before`. A bot's moves are left out.
fn moved_by_people(before: &Record, after: &Record) -> Vec<String> {
    let is_same_game = before.start == after.start;
    let known = if is_same_game {
        before.entries().len()
    } else {
        0
    };
    let mut stand_ins = after.start.stand_ins.clone();
    let mut names = Vec::new();
    for (index, entry) in after.entries().iter().enumerate() {
        match *entry {
            Entry::StandIn(seat, bot) => stand_ins[seat] = bot,
            Entry::TakeBack(_) => panic!("a move was taken back"),
            Entry::Roll(seat, _) | Entry::Hold(seat) => {
                if index >= known && stand_ins[seat].is_none() {
                    names.push(after.name(seat).to_string());
                }
            }
        }
    }
    names
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_seat_is_moved_but_by_its_owner_or_its_bot(steps in prop::collection::vec(any_step(), 120)) {
        // Under these rules even line mode makes no move without an answer.
        let (mut server, code) = TestServer::with_game("ann+a", "bob+b", "--rules quick --wins 9");
        let owners = HashMap::from([("ann", "ann+a"), ("bob", "bob+b")]);
        let mut people = vec!["ann+a", "bob+b"];
        let mut has_piped = false;
        for step in steps {
            let before = server.record(&code);
            let mut actor = None;
            match step {
                Step::Come(who, verb) => {
                    server.come(who, &if verb.is_empty() { String::new() } else { format!("{verb} {code}") });
                    people.push(who);
                }
                Step::Go(who) => server.drop_link(who % people.len()),
                Step::Send(who, bytes) => {
                    actor = Some(people[who % people.len()]);
                    has_piped |= actor == Some("ann+a|");
                    server.send(who % people.len(), bytes);
                }
                Step::Resize(who, columns, rows) => server.resize(who % people.len(), columns, rows),
                Step::Wait(milliseconds) => server.wait(milliseconds),
            }
            if server.registry.index().room(&code).is_err() {
                break;
            }
            for name in moved_by_people(&before, &server.record(&code)) {
                // What Ann has piped ahead may be used during anybody's step.
                let is_owner = actor == Some(owners[name.as_str()]) || (name == "ann" && has_piped);
                prop_assert!(is_owner, "{actor:?} moved {name}");
            }
        }
    }

    #[test]
    fn nobody_sees_a_history_that_is_not_theirs(steps in prop::collection::vec(any_step(), 60)) {
        // Zed's name is on no table but this private one, so it can only be seen in a kept game.
        let (mut server, _) = TestServer::with_game("ann+a", "zed+z", "--private --target 2");
        server.send(0, "rhq");
        server.send(1, "q");
        let id = server.history("ann+a").remove(0);
        server.visitors.clear();
        let ways_in = ["m\r".to_string(), "m\x1b[B\r".to_string(), "history\nstats\n".to_string(), format!("review {id}\n")];

        let mut people = vec!["ann+a"];
        server.come("ann+a", "");
        server.send(0, &ways_in[0]);
        server.sees(0, "zed");
        for step in steps {
            match step {
                Step::Come(who, verb) => {
                    let command = match verb {
                        "join" => "history".to_string(),
                        "watch" => format!("review {id}"),
                        _ => String::new(),
                    };
                    server.come(who, &command);
                    people.push(who);
                }
                Step::Go(who) => server.drop_link(who % people.len()),
                Step::Send(who, _) if who % 3 == 0 => server.send(who / 3 % people.len(), &ways_in[who / 1000 % 4]),
                Step::Send(who, bytes) => server.send(who % people.len(), bytes),
                Step::Resize(who, columns, rows) => server.resize(who % people.len(), columns, rows),
                Step::Wait(milliseconds) => server.wait(milliseconds),
            }
        }
        for (who, visitor) in people.iter().zip(&server.visitors) {
            let all = format!("{}{:?}", visitor.output, visitor.ending);
            prop_assert!(who.starts_with("ann+a") || !all.contains("zed"), "{who} saw {all}");
        }
    }
}
