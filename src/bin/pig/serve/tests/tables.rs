//! The lobby, the wait for players, and a game between separate terminals.

use super::house::{House, client};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";

#[test]
fn two_friends_are_playing_after_three_presses_of_enter() {
    let mut house = House::new();
    let (ann, bob) = (house.come("ann", ""), house.come("bob", ""));
    house.send(ann, "\r");
    house.wait(200);
    house.sees(bob, "waiting");
    house.send(bob, "\r");
    house.send(ann, "\r");
    house.sees(ann, "ann: it is your turn");
    house.sees(bob, "ann is playing");
}

#[test]
fn a_key_moves_only_its_owners_seat_and_is_not_kept_for_later() {
    let (mut house, code) = House::with_game("ann", "bob", "");
    let cy = house.come("cy", &format!("watch {}", code.to_lowercase()));
    house.send(1, "rrh\r");
    house.send(cy, "rh\rb");
    house.send(0, "rhrru");
    assert_eq!(house.moves(&code), 2);
    house.sees(0, "nothing takes back");
    house.sees(cy, "ann and bob here, 1 watching");
}

#[test]
fn a_pig_stays_in_view_and_nobody_has_to_press_enter() {
    let (mut house, _) = House::with_game("ann", "bob", "");
    house.send(0, "r".repeat(20));
    house.wait(10_000);
    for who in [0, 1] {
        house.sees(who, "49 points lost");
        house.sees(who, "> bob");
    }
    house.send(1, "r");
    house.lacks(0, "points lost");
}

#[test]
fn the_bell_rings_once_when_another_persons_turn_ends() {
    let (mut house, _) = House::with_game("ann", "bob", "");
    house.send(0, "rh");
    house.send(1, "r?\x0c");
    let bells = [0, 1].map(|who| house.guests[who].output.matches('\x07').count());
    assert_eq!(bells, [0, 1]);
}

#[test]
fn the_maker_adds_bots_sets_the_rules_and_turns_people_out() {
    let mut house = House::new();
    let ann = house.come("ann", "new");
    let code = house.word_after(ann, "join ");
    let bob = house.come("bob", &format!("join {code}"));
    house.send(bob, format!("{DOWN}\x1b[3~"));
    house.sees(bob, "Only the table's maker");

    house.send(ann, format!("{DOWN}{DOWN}\x1b[3~"));
    house.sees(bob, "freed your seat");
    house.send(ann, format!("{DOWN}{DOWN}\x1b[C\r{DOWN}\r30\r"));
    house.sees(ann, "First to 30");
    house.send(ann, format!("{DOWN}{DOWN}{DOWN}\r"));
    assert_eq!(house.record(&code).names(), ["ann", "Hard bot"]);
}

#[test]
fn if_the_maker_leaves_the_next_takes_over_and_an_empty_table_goes() {
    let mut house = House::new();
    let ann = house.come("ann", "new");
    let code = house.word_after(ann, "join ");
    let bob = house.come("bob", &format!("join {code}"));
    house.lacks(bob, "Start the game");
    house.drop_link(ann);
    house.sees(bob, "Start the game");
    house.send(bob, "q");
    assert!(house.hall.table(&code).is_none() && !house.hall.folder.has(&code));
}

#[test]
fn a_private_table_is_in_no_list() {
    let (mut house, code) = House::with_game("ann", "bob", "--private");
    let (lobby, list) = (house.come("cy", ""), house.come("cy", "tables --json"));
    house.lacks(lobby, "ann");
    house.ended(list, 0, "[]");
    assert_eq!(code.len(), 10);
}

#[test]
fn a_bot_is_offered_for_a_player_who_is_away_or_slow() {
    let (mut house, code) = House::with_game("ann+k", "bob", "");
    house.wait(59_000);
    house.send(1, "b");
    house.sees(1, "Nobody is holding up");
    house.wait(1000);
    house.sees(1, "Press B");
    house.send(1, "b");
    house.wait(800);
    house.sees(0, "A bot is playing for you");
    house.send(0, "r");
    house.wait(5000);
    assert_eq!(house.moves(&code), 1);

    house.drop_link(0);
    house.sees(1, "ann away");
    house.send(1, "b");
    let ann = house.come("ann+k", "");
    house.sees(ann, "ann: roll again");
}

#[test]
fn a_rematch_waits_a_minute_for_those_who_are_there() {
    let (mut house, code) = House::with_game("ann", "bob", "--target 2 --wins 3");
    house.send(0, "rhp");
    house.sees(0, "Waiting for bob");
    house.send(1, "p");
    assert_eq!(house.record(&code).start.seed, 126);

    house.send(1, "rhp");
    house.wait(60_000);
    house.send(1, "b");
    let record = house.record(&code);
    assert_eq!(
        (record.start.game_number(), record.bot(0).is_some()),
        (3, true)
    );
}

#[test]
fn a_seat_that_is_given_up_goes_to_a_bot_for_good() {
    let (mut house, code) = House::with_game("ann+k", "bob", "");
    let ticket = house.hall.table(&code).unwrap().lock().room.members[0]
        .ticket
        .clone();
    house.send(0, format!("m{UP}{UP}\ry"));
    house.sees(0, "Lobby");
    house.wait(800);
    assert_eq!(house.moves(&code), 1);
    let again = house.come("ann+k", &format!("join {ticket}"));
    house.ended(again, 1, "no such ticket");
}

#[test]
fn the_coach_is_allowed_where_the_table_says_so_or_against_bots() {
    let (mut house, _) = House::with_game("ann", "bob", "");
    house.send(0, "c");
    house.sees(0, "not allowed");
    house.send(0, "m");
    for item in ["Coach", "Tutor", "Strategy map"] {
        house.lacks(0, item);
    }
    let alone = house.come("cy", "new --seats 2 -b perfect --fair-start");
    house.sees_soon(alone, "cy: it is your turn");
    house.send(alone, "c");
    house.sees_soon(alone, "Chance to win");

    let (mut house, _) = House::with_game("ann", "bob", "--coach");
    house.sees_soon(0, "53.1%");
    house.send(1, "m\x1b[B\x1b[B\r");
    house.sees_soon(1, "At 0 against 0: hold at 21.");
}

#[test]
fn a_hosts_seed_is_never_shown_and_the_review_is_open_to_all() {
    let (mut house, code) = House::with_game("ann", "bob", "--target 9");
    let (cy, dee) = (
        house.come("cy", &format!("watch {code}")),
        house.come("dee|", &format!("watch {code}")),
    );
    house.sees(0, "seeded the dice");
    house.send(0, "rrrh");
    house.send(cy, "v");
    house.sees_soon(cy, "ann won");
    house.send(cy, "\r\x1b[F");
    house.sees(dee, "ann wins!");
    for who in [0, cy, dee] {
        house.lacks(who, "125");
    }
}

#[test]
fn talk_is_marked_as_talk_and_can_be_muted() {
    let (mut house, code) = House::with_game("ann", "bob", "");
    house.send(1, format!("t{}  ann rolls 6\r", "x".repeat(60)));
    house.sees(0, "» bob says: xxx");
    house.sees(0, "» rolls 6");
    assert_eq!(house.moves(&code), 0);
    house.send(0, "m\r\x1b");
    house.lacks(0, "says");
}

#[test]
fn the_visitors_terminal_decides_on_colour_and_unicode() {
    for (term, locale, has_color, is_ascii) in [
        ("xterm", "", true, false),
        ("xterm", "C", true, true),
        ("vt100", "", false, true),
    ] {
        let mut house = House::new();
        let mut client = client("ann");
        client.term = Some(term.to_string());
        client.locale[2] = locale.to_string();
        let ann = house.come_as(&client, "");
        let output = &house.guests[ann].output;
        assert_eq!(
            (output.contains("35m"), output.is_ascii()),
            (has_color, is_ascii),
            "{term} {locale}"
        );
    }
}

#[test]
fn the_screens_of_a_server() {
    let mut screens = String::new();
    for (columns, rows) in [(80, 24), (40, 12)] {
        let mut house = House::new();
        let ann = house.come("Ann+k", "new -b hard --wins 2");
        let code = house.word_after(ann, "join ");
        let bob = house.come("Bob+k", "");
        let mut show = |house: &mut House, who| {
            house.resize(who, columns, rows);
            screens += &format!("{}\n\n", house.text(who).replace(&code, "CODE"));
        };
        show(&mut house, bob);
        house.send(bob, "\r");
        show(&mut house, ann);
        house.send(ann, "\rrr");
        house.send(bob, "tGood luck!\r");
        house.drop_link(bob);
        show(&mut house, ann);
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(screens);
    });
}

#[test]
fn talk_is_whole_while_a_table_waits() {
    let mut house = House::new();
    let ann = house.come("ann", "new");
    house.resize(ann, 40, 12);
    house.send(ann, "tshall we play to 50 instead of 100 tonight\r");
    house.sees(ann, "tonight");
}
