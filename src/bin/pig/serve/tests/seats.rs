//! Whose seat it is.

use super::house::House;

#[test]
fn the_same_key_and_name_get_the_seat_back_and_the_old_connection_is_told() {
    let (mut house, code) = House::with_game("ann+k", "bob+k", "");
    house.send(0, "r");
    let new = house.come("ann+k", "");
    house.ended(0, 1, "another connection");
    house.send(new, "r");
    assert_eq!(house.moves(&code), 2);
    // Two names on one key are two players.
    house.sees(1, "ann is playing");
}

#[test]
fn an_impostor_with_the_right_name_gets_nothing() {
    let (mut house, code) = House::with_game("ann+k", "bob", "");
    let bobs_ticket = house.word_after(1, "ticket ");
    house.drop_link(0);
    for impostor in ["ann", "ann+other", "bob", "cy+k"] {
        let asked = house.come(impostor, "");
        house.send(asked, "WRONG\rrh");
        let joining = house.come(impostor, &format!("join {code}"));
        house.wait(3000);
        house.ended(joining, 1, "has started");
        house.lacks(asked, &bobs_ticket);
    }
    let with_anothers_ticket = house.come("ann", &format!("join {bobs_ticket}"));
    house.wait(3000);
    house.ended(with_anothers_ticket, 1, "no such ticket");
    assert_eq!(house.moves(&code), 0);
    house.sees(1, "bob here, ann away");
}

#[test]
fn without_a_key_the_ticket_is_in_view_at_every_size_and_opens_the_seat() {
    let (mut house, code) = House::with_game("ann", "bob+k", "");
    let ticket = house.word_after(0, "ticket ");
    for (keys, columns, rows) in [("", 40, 10), ("?", 40, 12), ("?m", 80, 24), ("", 20, 4)] {
        house.send(0, keys);
        house.resize(0, columns, rows);
        house.sees(0, &format!("ticket {ticket}"));
    }
    house.lacks(1, "ticket");
    house.drop_link(0);

    let ann = house.come("ANN", "");
    house.sees(ann, "A seat is waiting");
    house.send(ann, format!(" {} \rr", ticket.to_lowercase()));
    assert_eq!(house.moves(&code), 1);
}

#[test]
fn from_another_device_it_takes_the_ticket_from_the_menu() {
    let (mut house, _) = House::with_game("ann+k", "bob", "");
    house.send(0, "m");
    let ticket = house.word_after(0, "Your ticket ");
    let phone = house.come("ann+phone", &format!("join {ticket}"));
    house.sees(phone, "ann: it is your turn");
    house.sees(phone, &format!("ticket {ticket}"));
}

#[test]
fn a_name_that_will_not_do_is_asked_for_again_and_the_seat_still_goes_by_the_user_name() {
    for user in ["ANN", "a\x1b[2Jb", &"x".repeat(33)] {
        let (mut house, code) = House::with_game("ann", &format!("{user}+k"), "");
        house.sees(1, "shown:");
        house.send(1, "Annie\r");
        assert_eq!(house.record(&code).names(), ["ann", "Annie"]);
        let back = house.come(&format!("{user}+k"), "");
        house.sees(back, "Annie here");
    }
}

#[test]
fn a_waiting_table_and_its_tickets_survive_a_restart() {
    let mut house = House::new();
    house.come("ann", "new -b easy --target 30 --private");
    let ticket = house.word_after(0, "ticket ");
    let mut house = house.restart();
    let ann = house.come("ann", &format!("join {ticket}"));
    house.send(ann, "\r");
    house.sees(ann, "first to 30");
    house.sees(ann, "Easy bot");
}

#[test]
fn the_tally_of_a_match_survives_a_restart() {
    let (mut house, code) = House::with_game("ann+k", "bob+k", "--target 2 --wins 2");
    house.send(0, "rhq");
    house.send(1, "q");
    let mut house = house.restart();
    let bob = house.come("bob+k", "");
    house.send(bob, "p");
    assert_eq!(house.record(&code).start.games_won, [0, 1]);
}

#[test]
fn a_table_goes_with_its_last_player_after_the_game_or_after_seven_days() {
    let (mut house, code) = House::with_game("ann", "bob", "--target 2");
    house.send(0, "rhq");
    assert!(house.hall.table(&code).is_some());
    house.send(1, "q");
    assert!(house.hall.table(&code).is_none());

    let (mut house, code) = House::with_game("ann", "bob", "");
    house.send(0, "q");
    house.send(1, "q");
    let day = 24 * 3_600_000;
    for (wait, is_there) in [(7 * day - 60_000, true), (day / 12, false)] {
        house.wait(wait);
        house.come("cy", "tables");
        assert_eq!(house.hall.folder.has(&code), is_there);
    }
    assert_eq!(
        std::fs::read_dir(house.folder.path().join("tables"))
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn a_table_saved_in_format_1_opens() {
    let house = House::new();
    let saves = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/server-v1");
    for file in std::fs::read_dir(saves).unwrap().flatten() {
        // Its date is moved on, or it would be deleted for its age.
        let text = std::fs::read_to_string(file.path())
            .unwrap()
            .replace("\"visited\":\"20", "\"visited\":\"90");
        std::fs::write(
            house.folder.path().join("tables").join(file.file_name()),
            text,
        )
        .unwrap();
    }
    let mut house = house.restart();
    let ann = house.come("ann", "join 3CDF4HJK");
    house.sees(ann, "ann: roll again, or hold and reach 4?");
}
