//! A table before its first game.

use super::test_server::TestServer;

const DOWN: &str = "\x1b[B";
const MINUTE: u64 = 60_000;

/// Ann, who is 0, has made a table, and the others have joined it. Returns the command that joins it.
fn table(options: &str, others: &[&str]) -> (TestServer, String) {
    let mut server = TestServer::new();
    server.come("ann+a", &format!("new {options}"));
    let join = format!("join {}", server.word_after(0, "join "));
    for who in others {
        server.come(who, &join);
    }
    (server, join)
}

#[test]
fn the_whole_command_for_a_friend_is_shown() {
    let (mut server, join) = table("", &[]);
    for (columns, rows) in [(80, 24), (40, 12)] {
        server.resize(0, columns, rows);
        server.sees(0, &format!("ssh -t -p 2222 192.0.2.7 {join}"));
    }
}

#[test]
fn the_maker_adds_bots_sets_the_rules_and_turns_people_out() {
    let (mut server, join) = table("", &["bob"]);
    server.send(1, "\x1b[A\x18");
    server.sees(1, "Only the table's maker");
    server.send(0, format!("{DOWN}\x18"));
    server.sees(1, "freed your seat");
    server.send(0, "b3s30\rc");
    server.sees(0, "First to 30, coach allowed");
    server.send(0, "\r");
    assert_eq!(server.record(&join[5..]).names(), ["ann", "Hard bot"]);
}

#[test]
fn a_maker_who_is_alone_and_presses_start_is_offered_a_bot() {
    for options in ["", "--seats 2", "--seats 3"] {
        let (mut server, join) = table(options, &[]);
        server.send(0, "\r");
        server.sees(0, "Play the computer instead?");
        server.send(0, "\r");
        assert_eq!(server.record(&join[5..]).names(), ["ann", "Medium bot"]);
    }
}

#[test]
fn whoever_is_turned_out_stays_out_under_that_name_or_key() {
    let (mut server, join) = table("", &["bob+b"]);
    server.send(0, format!("{DOWN}\x18"));
    server.wait(500);
    server.send(1, "\r");
    server.sees(1, "Waiting for another player");
    let mut server = server.restart();
    for who in ["bob+b", "BOB+b", "robert+b"] {
        let again = server.come(who, &join);
        server.ended(again, 1, "turned you out");
    }
    let cy = server.come("cy", &join);
    server.sees(cy, "2  cy");
}

#[test]
fn if_the_maker_leaves_the_next_takes_over_and_an_empty_table_goes() {
    let (mut server, join) = table("", &["bob"]);
    server.sees(1, "Waiting for the table's maker");
    server.send(0, "q");
    server.sees(1, "Start the game");
    server.send(1, "q");
    assert!(!server.has_table(&join[5..]));
}

#[test]
fn a_seat_whose_link_drops_is_kept_for_ten_minutes() {
    let (mut server, _) = table("", &["bob", "cy+c", "dee+d"]);
    for who in 1..=3 {
        server.drop_link(who);
    }
    server.sees(0, "bob, cy and dee away");
    server.wait(10 * MINUTE - 1);
    server.come("bob", "");
    server.send(0, "l");
    server.come("cy+c", "");
    server.sees(0, "ann, bob and cy here, dee away");
    server.wait(1);
    server.hides(0, "dee");
}

#[test]
fn an_open_table_with_nobody_at_it_leaves_the_lobby_with_its_last_seat() {
    let (mut server, join) = table("", &[]);
    server.drop_link(0);
    let bob = server.come("bob", "");
    server.sees(bob, "nobody is there");
    server.wait(10 * MINUTE);
    server.sees(bob, "No tables yet");
    assert!(!server.has_table(&join[5..]));
}

#[test]
fn a_private_table_waits_a_day_for_its_invitation_to_be_answered() {
    for (wait, is_there) in [(24 * 60 * MINUTE - 1, true), (24 * 60 * MINUTE, false)] {
        let (mut server, join) = table("--private", &[]);
        server.send(0, "q");
        server.ended(0, 0, "kept for a day");
        server.wait(wait);
        let bob = server.come("bob", &join);
        if is_there {
            server.sees(bob, "bob here, ann away");
        } else {
            server.ended(bob, 1, "no table with that code");
        }
    }
}

#[test]
fn anybody_seated_can_start_if_the_maker_is_idle() {
    let (mut server, _) = table("", &["bob"]);
    server.wait(MINUTE - 1);
    server.send(1, "\r");
    server.sees(1, "Only the table's maker");
    server.wait(1);
    server.sees(1, "Start the game");
    server.send(1, "\r");
    server.sees(0, "ann: it is your turn");
}

#[test]
fn while_a_makers_seat_is_kept_nobody_frees_it_changes_the_rules_or_starts() {
    for options in ["", "--private"] {
        let (mut server, join) = table(options, &["bob|", "cy"]);
        server.drop_link(0);
        server.wait(2 * MINUTE);
        server.send(1, "remove 1\nrules --target 5\nbot\nstart\n");
        assert_eq!(server.text(1).matches("Only the table's maker").count(), 3);
        server.sees(1, "No game starts without ann.");
        server.sees(2, "Waiting for ann to come back.");

        let ann = server.come("ann+a", "");
        server.send(ann, "\r");
        let record = server.record(&join[5..]);
        assert_eq!(
            (record.names().len(), record.game().rules().target),
            (3, 100)
        );
    }
}

#[test]
fn a_full_table_starts_only_when_everybody_is_there() {
    let (mut server, join) = table("--seats 3", &["bob+b"]);
    server.drop_link(1);
    let cy = server.come("cy", &join);
    server.send(0, "\r");
    server.sees(0, "No game starts without bob.");
    let dee = server.come("dee", &join);
    server.ended(dee, 1, "That table is full.");
    server.come("bob+b", "");
    server.sees(cy, "ann is playing");
}

#[test]
fn a_selection_follows_its_player_and_never_lands_on_the_next() {
    let (mut server, _) = table("", &["bob", "cy", "dee"]);
    server.send(0, DOWN.repeat(2));
    server.send(1, "q");
    server.sees(0, "> 2  cy");
    server.send(2, "q");
    server.send(0, "\x18");
    server.sees(3, "2  dee");
}

#[test]
fn keys_for_a_page_that_anothers_act_has_closed_do_nothing_for_half_a_second() {
    let (mut server, join) = table("--seats 2", &[]);
    server.send(0, "s");
    let bob = server.come("bob", &join);
    server.wait(499);
    server.send(0, "\x1b[C\x1b[Dq");
    assert_eq!(server.moves(&join[5..]), 0);
    server.wait(1);
    server.send(0, "rh");
    // A turn passing does not count.
    server.send(bob, "r");
    assert_eq!(server.moves(&join[5..]), 3);

    let (mut server, join) = table("--seats 2", &[]);
    server.send(0, "s");
    server.come("bob", &join);
    server.send(0, "\x03");
    server.ended(0, 0, "Your seat is kept");
}

#[test]
fn talk_is_whole_in_a_small_window_until_the_next_key() {
    let words: Vec<String> = (0..28).map(|number| format!("word{number:02}")).collect();
    for keys in ["", "\r", "\rrh"] {
        let (mut server, _) = table("--target 2", &["bob"]);
        server.resize(1, 40, 12);
        server.send(0, format!("{keys}t{}\r", words.join(" ")));
        server.sees(1, "» ann says:");
        words.iter().for_each(|word| server.sees(1, word));
        server.send(1, "x");
        server.hides(1, "word00");
    }
}

#[test]
fn somebody_whose_seat_was_freed_while_they_were_away_is_told() {
    let (mut server, _) = table("", &["bob+b", "cy"]);

    server.drop_link(1);
    server.drop_link(2);
    server.send(0, format!("{DOWN}\x18"));
    let bob = server.come("bob+b", "");
    server.sees(bob, "Your seat was freed");
    server.wait(10 * MINUTE);
    let cy = server.come("cy", "");
    server.sees(cy, "Your seat was freed");
}

#[test]
fn a_server_that_stops_says_how_to_come_back_to_a_seat_that_is_waiting() {
    let (mut server, join) = table("", &["bob"]);
    server.registry.close();
    server.visitors[1].connection.as_mut().unwrap().stop();
    server.wait(0);
    server.ended(1, 1, &format!("ssh -t -p 2222 bob@192.0.2.7 {join}"));
}

#[test]
fn a_watcher_or_a_newcomer_sees_only_what_is_said_after_they_arrive() {
    let (mut server, join) = table("", &["bob+b"]);
    server.send(0, "tour secret\r");
    let [cy, dee] = [
        server.come("cy", &join),
        server.come("dee", &format!("watch {}", &join[5..])),
    ];
    server.send(0, "thello all\r\r");
    for who in [cy, dee] {
        server.send(who, "\x1b[H");
        assert!(server.visitors[who].output.contains("hello"));
        assert!(!server.visitors[who].output.contains("secret"));
    }
    let bob = server.come("bob+b", "");
    server.sees(bob, "our secret");
}

#[test]
fn the_maker_gives_a_head_start_by_number_which_everybody_sees() {
    let (mut server, join) = table("--head-start Bob=20 --target 21", &["bob+b"]);
    server.sees(1, "Bob starts with 20");
    assert!(server.ask("cy", "tables").contains("Bob starts with 20"));
    let mut server = server.restart();
    let (ann, bob) = (server.come("ann+a", &join), server.come("bob+b", &join));
    server.send(ann, format!("s{}auto\r", DOWN.repeat(2)));
    server.sees(ann, "given by number");
    server.send(ann, "\x1b");
    server.wait(1000);
    server.send(ann, "\r");
    server.sees(bob, "from 20");
    server.send(ann, "rh");
    server.send(bob, "rh");
    assert!(server.ask("bob+b", "history").contains("bob (+20) 22"));
}

#[test]
fn a_full_table_waits_while_its_head_start_is_for_nobody() {
    let (mut server, join) = table("--head-start Lily=20 --seats 2", &["bob"]);
    server.sees(1, "Lily has a head start, but nobody of that name");
    server.send(0, format!("s{}bob=20\r", DOWN.repeat(2)));
    assert_eq!(server.record(&join[5..]).start.scores(), [0, 20]);
}

#[test]
fn with_nobody_to_come_a_head_start_for_another_name_is_a_usage_error() {
    let mut server = TestServer::new();
    let ann = server.pipe("ann", "new --seats 2 -b easy --head-start Lily=5", "r\n");
    server.ended(ann, 2, "Lily has a head start, but nobody of that name");
    let ann = server.pipe("ann", "new --seats 2 -b easy --head-start ANN=5", "q\n");
    server.sees(ann, "ann: 5");
}

#[test]
fn a_script_that_asks_for_the_score_before_the_game_is_answered() {
    let mut server = TestServer::new();
    let ann = server.pipe("ann", "new --seats 2", "score\nq\n");
    server.sees(ann, "No game has started yet.");
    server.ended(ann, 0, "");
}

#[test]
fn no_file_that_a_visitor_names_is_read() {
    let (mut server, _) = table("--plain", &[]);
    server.send(0, "bot ./Cargo.toml\r");
    server.sees(0, "A bot is easy, medium");
    assert!(
        server
            .ask("bob", "new -b ./Cargo.toml")
            .contains("A bot is easy, medium")
    );
}

#[test]
fn enter_passes_over_a_table_with_a_head_start() {
    let mut server = TestServer::new();
    let ann = server.come("ann", "new --seats 2 --head-start ann=99");
    let bob = server.come("bob", "");
    server.send(bob, "\r");
    server.sees(bob, "Waiting for another player");
    server.hides(ann, "bob");
}

#[test]
fn the_offer_of_a_bot_closes_when_a_friend_sits_down() {
    let (mut server, join) = table("", &[]);
    server.send(0, "\r");
    server.sees(0, "Play the computer instead?");
    server.come("bob", &join);
    server.lacks(0, "Play the computer instead?");
    server.send(0, "2");
    server.sees(0, "Start when everybody is here");
}
