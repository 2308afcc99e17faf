//! All that a visitor is sent in line mode. Scripts compare these lines, so they do not change.

use super::test_server::TestServer;

/// Compares what each visitor was sent, with the codes and dates taken out.
fn assert_transcripts(name: &str, server: &TestServer) {
    let mut text = String::new();
    for (who, visitor) in server.visitors.iter().enumerate() {
        text += &format!(
            "=== visitor {who}\n{}\n{:?}\n",
            visitor.output, visitor.ending
        );
    }
    for rest in text.clone().split("Table ").skip(1) {
        let secret: String = rest
            .chars()
            .take_while(char::is_ascii_alphanumeric)
            .collect();
        text = text.replace(&secret, "CODE");
    }
    while let Some(start) = text.find("kept until 2") {
        text.replace_range(
            start..start + "kept until 2026-12-25 12:00".len(),
            "kept until DATE",
        );
    }
    let text = text.replace('\r', "").replace('\x07', "<bell>");
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn a_game_with_talk_typos_and_a_spectator() {
    let (mut server, code) = TestServer::with_game("ann|", "bob+k|", "--target 12");
    let cy = server.come("cy|", &format!("watch {code}"));
    server.send(0, "?\nscore\nodds\ncoach\nreview\nfoo\n\nr\nsay hi\nh\n");
    server.send(1, "mute\nr\nh\n");
    server.send(cy, "score\nr\nsay boo\n");
    server.send(0, "r\nr\nh\nreview\n");
    server.sees_soon(0, "Costliest decisions");
    server.send(0, "maybe\ny\n");
    server.send(1, "y\n");
    server.send(1, "lobby\nquit\n");
    server.send(0, "n\nq\n");
    server.end_input(cy);
    assert_transcripts("game_in_lines", &server);
}

#[test]
fn the_lobby_and_a_table_that_waits() {
    let mut server = TestServer::new();
    let ann = server.come("ann|", "");
    server.send(
        ann,
        "XXXX\nlist\nnew --target 0\nnew --rules standard\nhelp\nstart\n",
    );
    server.send(ann, "bot silly\nbot hard\nremove 1\nremove 9\nremove 2\n");
    server.send(ann, "rules --target 10 --wins 2\nallow coach\n");
    let bob = server.come("Bob|", "");
    server.send(bob, "\nstart\n");
    server.send(ann, "n\n");
    server.send(ann, "start\ny\ngive up\n");
    server.wait(800);
    server.end_input(ann);
    let back = server.come("ANN|", "");
    server.send(back, "XXXXXXXX\nwatch 1\nq\n");
    server.drop_link(bob);
    assert_transcripts("lobby_in_lines", &server);
}

#[test]
fn a_match_with_the_coach() {
    let options = "--rules quick --target 5 --wins 2 --coach --tutor";
    let (mut server, _) = TestServer::with_game("ann|", "bob|", options);
    server.sees_soon(0, "Roll or hold");
    server.send(0, "score\nodds\nr\nh\ntutor\ncoach\n");
    server.send(1, "r\nr\nh\n");
    for who in [0, 1] {
        server.send(who, "r\nr\nh\n".repeat(8));
        server.end_input(who);
    }
    assert_transcripts("match_in_lines", &server);
}

#[test]
fn a_bot_is_called_and_sent_away() {
    let (mut server, _) = TestServer::with_game("ann|", "bob|", "");
    server.wait(60_000);
    server.send(1, "n\n");
    server.send(1, "bot\n");
    server.wait(800);
    server.send(0, "y\n");
    server.send(0, "h\n");
    server.end_input(1);
    server.send(0, "back\nq\n");
    assert_transcripts("stand_in_in_lines", &server);
}

#[test]
fn a_game_at_two_terminals() {
    let mut server = TestServer::new();
    let ann = server.come("ann", "new --seats 2 --target 4 --plain");
    let code = server.word_after(ann, "join ");
    let bob = server.come("bob", &format!("join {code} --plain"));
    server.send(bob, "h\r");
    server.send(ann, "h\r");
    server.send(bob, "r\rh\r");
    server.send(ann, "q\r");
    assert_transcripts("terminals_in_lines", &server);
}
