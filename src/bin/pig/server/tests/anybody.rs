//! Any visitors coming, going and pressing any keys.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::test_server::{TestServer, login};
use crate::play::{Entry, Record};
use crate::server::people::PlayerId;
use crate::server::people::visitor::VisitorId;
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

/// Somebody under one of two names, with one of two keys or none.
const RIVALS: [&str; 7] = [
    "ann+a",
    "ann+b",
    "ann",
    "\u{410}nn",
    "bob+a",
    "bob",
    "bob+b",
];

/// Keys that play, ask for a rematch, give another name, keep it, take a seat or leave.
const DEEDS: [&str; 12] = [
    "rh",
    "rh",
    "rh",
    "rh",
    "\r",
    "\r",
    "p",
    "b1",
    "b",
    "cy\r",
    "otruffle\rtruffle\r",
    "q",
];

/// Who has sat where: for each game's ID and seat's name, the connections that have had the seat.
type Sitters = HashMap<(String, String), HashSet<VisitorId>>;

/// Notes who is in each seat now, and which player each connection is.
fn note_sitters(
    server: &TestServer,
    sitters: &mut Sitters,
    players: &mut HashMap<VisitorId, PlayerId>,
) {
    let seats = server.registry.index().all_seats(|_, _| true);
    for (room, _) in seats {
        let room = Arc::clone(&room.lock().room);
        for member in &room.members {
            // A game can begin and end within one step, so a seat counts for its table's next too.
            for game in [room.games, room.games + 1] {
                let seat = (format!("{}-{game}", room.id), member.name.clone());
                sitters.entry(seat).or_default().extend(member.visitor);
            }
        }
    }
    for visitor in server.registry.visitors() {
        players.extend(visitor.player_id().map(|player| (visitor.id, player)));
    }
}

fn any_rivalry() -> impl Strategy<Value = Step> {
    let commands = [
        "",
        "new --seats 2 --target 2",
        "new --seats 2 -b easy --target 2",
        "join",
        "join",
    ];
    let deed = select(&DEEDS).prop_map(|keys| keys.as_bytes().to_vec());
    prop_oneof![
        5 => (select(&RIVALS), select(commands.to_vec())).prop_map(|(who, command)| Step::Come(who, command)),
        1 => any::<usize>().prop_map(Step::Go),
        16 => (any::<usize>(), deed).prop_map(|(who, keys)| Step::Send(who, keys)),
        2 => select(&[1000, 61_000]).prop_map(Step::Wait),
    ]
}

/// Returns how many results belong to players.
fn check_records(steps: Vec<Step>) -> usize {
    let mut server = TestServer::with_options(|options| {
        (options.max_tables, options.max_tables_per_address) = (100, 100)
    });
    let (mut sitters, mut players) = (Sitters::new(), HashMap::new());
    let (mut logins, mut founders) = (Vec::new(), HashMap::new());
    for step in steps {
        let here: Vec<usize> = (0..server.visitors.len())
            .filter(|&who| server.visitors[who].connection.is_some())
            .collect();
        match step {
            Step::Come(who, "join") => {
                let code = server
                    .registry
                    .index()
                    .listings()
                    .first()
                    .map_or("X".to_string(), |table| table.code.clone());
                logins.push(login(who));
                server.come(who, &format!("join {code}"));
            }
            Step::Come(who, command) => {
                logins.push(login(who));
                server.come(who, command);
            }
            Step::Go(who) if !here.is_empty() => server.drop_link(here[who % here.len()]),
            Step::Send(who, keys) if !here.is_empty() => {
                // Most of the keys go to whoever came last.
                let who = here[here.len() - 1 - who % here.len().min(3)];
                for key in keys {
                    server.send(who, [key]);
                    note_sitters(&server, &mut sitters, &mut players);
                }
            }
            Step::Wait(milliseconds) => server.wait(milliseconds),
            _ => {}
        }
        note_sitters(&server, &mut sitters, &mut players);
    }

    // Nobody here logs in by password, so a player is one key, or one visit.
    for (&visitor, &player) in &players {
        let key = logins[visitor as usize].credentials.key.clone();
        let person = key.unwrap_or(visitor.to_string());
        assert_eq!(*founders.entry(player).or_insert(person.clone()), person);
    }
    let query =
        "SELECT id, name, player FROM results JOIN games ON number = game WHERE player IS NOT NULL";
    let results: Vec<(String, String, PlayerId)> = server
        .registry
        .read(|sql| {
            Ok(sql
                .prepare(query)?
                .query_map([], |row| row.try_into())?
                .collect::<Result<_, _>>()?)
        })
        .unwrap();
    for (game, name, player) in &results {
        let sat = &sitters[&(game.clone(), name.clone())];
        assert!(
            !sat.is_empty()
                && sat
                    .iter()
                    .all(|visitor| players.get(visitor) == Some(player)),
            "{name} in {game}"
        );
    }
    results.len()
}

#[test]
fn no_record_gains_a_game_that_its_owner_did_not_play() {
    let results = Cell::new(0);
    let steps = prop::collection::vec(any_rivalry(), 80);
    TestRunner::new(seeded(25))
        .run(&steps, |steps| {
            results.set(results.get() + check_records(steps));
            Ok(())
        })
        .unwrap();
    assert!(
        results.get() > 25,
        "only {} results were checked",
        results.get()
    );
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
        // Zed is a guest, whose name is on no table but this private one, so it can only be seen in a kept game.
        let (mut server, _) = TestServer::with_game("ann+a", "zed", "--private --target 2");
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
