//! The finished games, and who may see them.

use std::fs;
use std::path::{Path, PathBuf};

use super::test_server::{TestServer, login};

/// Somebody at this address plays a game against a bot to its end.
fn play_alone(server: &mut TestServer, who: &str, address: u8) {
    let mut login = login(who);
    login.address = [192, 0, 2, address].into();
    let visitor = server.come_as(&login, "new --seats 2 -b easy --target 2");
    let code = server.word_after(visitor, "Table ");
    while !server.record(&code).is_over() {
        server.send(visitor, "rh\r");
    }
    server.send(visitor, "q");
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

#[test]
fn a_history_has_the_games_of_that_name_and_key_and_no_others() {
    let (mut server, _) = TestServer::with_game("ann+a", "bob+b", "--target 2");
    server.send(0, "rh");
    play_alone(&mut server, "ann+a", 1);
    let mut server = server.restart();
    let counts =
        ["ann+a", "ANN+a", "bob+b", "ann+b", "cy+a", "ann"].map(|who| server.history(who).len());
    assert_eq!(counts, [2, 2, 1, 0, 0, 0]);

    let id = server.history("bob+b").remove(0);
    assert!(
        server
            .ask("bob+b|", &format!("review {id}"))
            .contains("ann won")
    );
    assert!(server.ask("bob+b|", "stats ann").contains("bob"));
    let [another, none] = [&id, "zzzzzzzz-1"].map(|id| {
        server
            .ask("cy+a|", &format!("review {id}"))
            .replace(id, "ID")
    });
    assert_eq!(another, none);
}

#[test]
fn no_report_has_a_seed_that_the_host_chose_or_a_key_or_a_ticket() {
    let (mut server, _) = TestServer::with_game("ann+secret", "bob", "--target 2");
    let ticket = server.word_after(1, "ticket ");
    server.send(0, "rh");
    for command in ["history", "stats", "stats bob", "review"] {
        for option in ["", "--json"] {
            let report = server.ask("ann+secret|", &format!("{command} {option}"));
            assert!(report.contains("bob"), "{report}");
            for secret in ["secret", &ticket, "eed 125", "\"seed\": 125"] {
                assert!(!report.contains(secret), "{report}");
            }
        }
    }
}

#[test]
fn the_local_screens_open_from_the_lobby_and_from_a_table() {
    let mut server = TestServer::new();
    play_alone(&mut server, "ann+a", 1);
    let ann = server.come("ann+a", "");
    server.sees(ann, "1 game");
    server.send(ann, "m\r");
    server.sees(ann, "Game 1 of 1.");
    server.send(ann, "\r");
    server.lacks(ann, "Delete");
    server.send(ann, "\r");
    server.sees_soon(ann, "ann won");
    server.send(ann, "?");
    server.sees(ann, "The first to 2 wins");

    let at_table = server.come("ann+a", "new");
    server.send(at_table, "m\r");
    server.sees(at_table, "Easy bot");
    let in_lines = server.come("ann+a|", "new");
    server.send(in_lines, "history\n");
    server.sees(in_lines, "Easy bot");
}

#[test]
fn a_visitor_without_a_key_is_told_how_to_have_a_history() {
    let mut server = TestServer::new();
    play_alone(&mut server, "ann", 1);
    server.ended(0, 0, "ssh-keygen");
    assert!(server.ask("ann|", "history").contains("ssh-keygen"));
}

#[test]
fn the_oldest_game_of_the_address_with_the_most_goes_first() {
    let mut server = TestServer::new();
    play_alone(&mut server, "ann+a", 1);
    play_alone(&mut server, "eve+e", 2);
    let first = server.history("eve+e").remove(0);
    for _ in 0..10 {
        play_alone(&mut server, "eve+e", 2);
    }
    let mut server = server.restart();
    let (anns, eves) = (server.history("ann+a"), server.history("eve+e"));
    assert!(anns.len() == 1 && eves.len() == 4 && !eves.contains(&first));
    assert_eq!(files(&server.folder.path().join("games")).len(), 5 + 1);
}

#[test]
fn a_limit_of_none_keeps_none_and_says_so() {
    let mut server = TestServer::with_options(|options| options.max_kept_games = 0);
    play_alone(&mut server, "ann+a", 1);
    assert!(server.ask("ann+a|", "history").contains("does not keep"));
    assert!(server.history("ann+a").is_empty());
}

#[test]
fn a_result_that_cannot_be_kept_is_seen_by_nobody() {
    let (mut server, _) = TestServer::with_game("ann+a", "bob+b", "--target 2");
    let games = server.folder.path().join("games");
    let _ = fs::remove_dir_all(&games);
    fs::write(&games, "in the way").unwrap();
    server.send(0, "rh");
    server.sees(0, "cannot save");
    server.lacks(1, "ann wins");
    fs::remove_file(&games).unwrap();
    server.send(0, "h");
    server.sees(1, "ann wins");
    assert_eq!(server.restart().history("bob+b").len(), 1);
}

#[test]
fn after_a_kill_at_any_step_of_its_ending_a_game_is_kept_exactly_once() {
    // An ending writes three files in this order. A kill leaves one of them not begun, or half done.
    for (file, is_begun) in [
        (0, false),
        (0, true),
        (1, false),
        (1, true),
        (2, false),
        (2, true),
        (3, false),
    ] {
        let (mut server, code) = TestServer::with_game("ann+a", "bob+b", "--target 2");
        let games = server.folder.path().join("games");
        let tables = files(&server.folder.path().join("tables"));
        let table = tables
            .into_iter()
            .find(|path| path.extension().unwrap() != "json")
            .unwrap();
        server.send(0, "r");
        let length_before = fs::read(&table).unwrap().len();
        server.send(0, "h");
        let index = games.join("index");
        let kept = files(&games)
            .into_iter()
            .find(|path| *path != index)
            .unwrap();

        let mut server = server.restart_after(|_| {
            for (number, (path, old_length)) in [(table, length_before), (kept, 0), (index, 0)]
                .into_iter()
                .enumerate()
                .skip(file)
            {
                let bytes = fs::read(&path).unwrap();
                if number == file && is_begun {
                    fs::write(path, &bytes[..old_length.midpoint(bytes.len())]).unwrap();
                } else if old_length > 0 {
                    fs::write(path, &bytes[..old_length]).unwrap();
                } else {
                    fs::remove_file(path).unwrap();
                }
            }
        });
        let ann = server.come("ann+a", "");
        assert_eq!(server.record(&code).is_over(), file > 0);
        server.send(ann, "h");
        let mut server = server.restart();
        let counts = (
            server.history("ann+a").len(),
            server.history("bob+b").len(),
            files(&games).len(),
        );
        assert_eq!(counts, (1, 1, 2), "file {file}, begun: {is_begun}");
    }
}

#[test]
fn a_game_that_has_made_room_for_others_is_not_kept_again_at_a_restart() {
    let mut server = TestServer::with_options(|options| options.max_kept_games = 1);
    let ann = server.come("ann+a", "new --seats 2 -b easy --target 2");
    server.send(ann, "rh");
    server.drop_link(ann);
    play_alone(&mut server, "bob+b", 1);
    let mut server = server.restart();
    assert_eq!(
        ["ann+a", "bob+b"].map(|who| server.history(who).len()),
        [0, 1]
    );
}

#[test]
fn the_games_after_somebody_has_given_up_are_not_theirs() {
    let (mut server, code) = TestServer::with_game("ann+a", "bob+b|", "--target 2");
    server.send(1, "give up\n");
    server.send(0, "rhp");
    while !server.record(&code).is_over() {
        server.send(0, "\rrh");
    }
    assert_eq!(
        ["ann+a", "bob+b"].map(|who| server.history(who).len()),
        [2, 1]
    );
}
