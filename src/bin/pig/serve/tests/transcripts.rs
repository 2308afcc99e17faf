//! All that a visitor is sent in line mode. Scripts compare these lines, so they do not change.

use super::house::House;

/// Compares what each visitor was sent, with the codes and tickets that chance picked taken out.
fn assert_transcripts(name: &str, house: &House) {
    let mut text = String::new();
    for (who, guest) in house.guests.iter().enumerate() {
        text += &format!("=== visitor {who}\n{}\n{:?}\n", guest.output, guest.ending);
    }
    for (words, stand_in) in [("Table ", "CODE"), ("with your ticket ", "TICKET")] {
        for rest in text.clone().split(words).skip(1) {
            let secret: String = rest
                .chars()
                .take_while(char::is_ascii_alphanumeric)
                .collect();
            text = text.replace(&secret, stand_in);
        }
    }
    let text = text.replace('\r', "").replace('\x07', "<bell>");
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn a_game_with_talk_typos_and_a_spectator() {
    let (mut house, code) = House::with_game("ann|", "bob+k|", "--target 12");
    let cy = house.come("cy|", &format!("watch {code}"));
    house.send(
        0,
        "?\nscore\nticket\nodds\ncoach\nreview\nfoo\n\nr\nsay hi\nh\n",
    );
    house.send(1, "mute\nr\nh\n");
    house.send(cy, "score\nr\nsay boo\n");
    house.send(0, "r\nr\nh\nreview\n");
    house.sees_soon(0, "Costliest decisions");
    house.send(0, "maybe\ny\n");
    house.send(1, "y\n");
    house.send(1, "lobby\nquit\n");
    house.send(0, "n\nq\n");
    house.end_input(cy);
    assert_transcripts("game_in_lines", &house);
}

#[test]
fn the_lobby_and_a_table_that_waits() {
    let mut house = House::new();
    let ann = house.come("ann|", "");
    house.send(
        ann,
        "XXXX\nlist\nnew --target 0\nnew --rules standard\nhelp\nstart\n",
    );
    house.send(ann, "bot silly\nbot hard\nremove 1\nremove 9\nremove 2\n");
    house.send(ann, "rules --target 10 --wins 2\nallow coach\n");
    let bob = house.come("ANN|", "");
    house.send(bob, "\n\nBob\nstart\n");
    house.send(ann, "n\n");
    house.send(ann, "start\ny\ngive up\n");
    house.wait(800);
    house.end_input(ann);
    house.drop_link(bob);
    let back = house.come("ANN|", "");
    house.send(back, "XXXXXXXX\n\nwatch 1\nq\n");
    assert_transcripts("lobby_in_lines", &house);
}

#[test]
fn a_match_with_the_coach_and_the_tutor() {
    let options = "--rules quick --target 5 --wins 2 --coach --tutor";
    let (mut house, _) = House::with_game("ann|", "bob|", options);
    house.sees_soon(0, "Roll or hold");
    house.send(0, "score\nodds\nr\nh\ntutor\ncoach\n");
    house.send(1, "r\nr\nh\n");
    for who in [0, 1] {
        house.send(who, "r\nr\nh\n".repeat(8));
        house.end_input(who);
    }
    assert_transcripts("match_in_lines", &house);
}

#[test]
fn a_bot_is_called_and_sent_away() {
    let (mut house, _) = House::with_game("ann|", "bob|", "");
    house.wait(60_000);
    house.send(1, "n\n");
    house.send(1, "bot\n");
    house.wait(800);
    house.send(0, "y\n");
    house.send(0, "h\n");
    house.end_input(1);
    house.send(0, "back\nq\n");
    assert_transcripts("stand_in_in_lines", &house);
}

#[test]
fn a_game_at_two_terminals() {
    let mut house = House::new();
    let ann = house.come("ann", "new --seats 2 --target 4 --plain");
    let code = house.word_after(ann, "join ");
    let bob = house.come("bob", &format!("join {code} --plain"));
    house.send(bob, "h\r");
    house.send(ann, "h\r");
    house.send(bob, "r\rh\r");
    house.send(ann, "q\r");
    assert_transcripts("terminals_in_lines", &house);
}
