//! Who gets into `pig serve`, and with what kind of client.

use std::fs;
use std::sync::Arc;

use russh::client::{self, Config, KeyboardInteractiveAuthResponse as Answer};
use russh::kex;
use russh::keys::{HashAlg, PrivateKey, PrivateKeyWithHashAlg};

use crate::home::{Home, PIG};
use crate::pig_serve::{RUNTIME, Server, Trusting, Visitor, connect, log_in, new_key};

fn gets_in(server: &Server, key: &Arc<PrivateKey>) -> bool {
    let login = log_in(server.port, Config::default(), "ann", Some(key));
    RUNTIME.block_on(login).is_some()
}

fn line(key: &PrivateKey) -> String {
    key.public_key().to_openssh().unwrap() + "\n"
}

#[test]
fn a_client_with_only_an_older_key_exchange_gets_in() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "");
    for name in [
        kex::ECDH_SHA2_NISTP256,
        kex::ECDH_SHA2_NISTP384,
        kex::ECDH_SHA2_NISTP521,
    ] {
        let mut config = Config::default();
        config.preferred.kex = vec![name].into();
        let mut ann = server.visit_with(config, "ann", None, "tables");
        assert_eq!(ann.exit_status(), Some(0));
    }
}

#[test]
fn for_a_free_name_any_password_is_as_good_as_no_key() {
    let home = Home::new();
    let keys = home.path().join("keys");
    fs::write(&keys, line(&new_key())).unwrap();
    let with_keys = format!("--keys {}", keys.display());
    for (options, gets_in) in [("", true), (with_keys.as_str(), false)] {
        let server = Server::start(PIG, home.path(), options);
        let answer = RUNTIME.block_on(async {
            let address = ("127.0.0.1", server.port);
            let mut ssh = client::connect(Arc::default(), address, Trusting)
                .await
                .unwrap();
            ssh.authenticate_password("ann", "anything").await.unwrap()
        });
        assert_eq!(answer.success(), gets_in);
    }
}

#[test]
fn both_key_files_are_followed_and_the_last_good_one_stays_in_force() {
    for (option, other_option) in [("--keys", "--moderators"), ("--moderators", "--keys")] {
        let (home, ann, bob) = (Home::new(), new_key(), new_key());
        let (file, other) = (home.path().join("file"), home.path().join("other"));
        fs::write(&file, line(&ann)).unwrap();
        fs::write(&other, line(&new_key())).unwrap();
        let options = format!(
            "{option} {} {other_option} {}",
            file.display(),
            other.display()
        );
        let server = Server::start(PIG, home.path(), &options);
        let who_gets_in = || [gets_in(&server, &ann), gets_in(&server, &bob)];
        assert_eq!(who_gets_in(), [true, false]);

        fs::write(&file, line(&bob)).unwrap();
        assert_eq!(who_gets_in(), [false, true]);
        fs::write(&file, line(&ann) + "nonsense").unwrap();
        assert_eq!(who_gets_in(), [false, true]);
        fs::remove_file(&file).unwrap();
        assert_eq!(who_gets_in(), [false, true]);
        fs::write(&file, "# nobody").unwrap();
        assert_eq!(who_gets_in(), [false, false]);

        let log = server.log_with("Keys in it: 0");
        for words in ["line 2: this is not a public key", "Cannot read"] {
            assert_eq!(log.matches(words).count(), 1, "{log}");
        }
    }
}

#[test]
fn a_bad_file_of_moderators_stops_the_server_from_starting() {
    let home = Home::new();
    let file = home.path().join("file");
    fs::write(&file, "nonsense").unwrap();
    let run = home.run(
        &format!("serve --port 0 --moderators {}", file.display()),
        "",
    );
    assert!(
        run.status == Some(1) && run.err.contains("line 1"),
        "{}",
        run.err
    );
}

#[test]
fn a_refused_key_is_logged() {
    let (home, stranger) = (Home::new(), new_key());
    let keys = home.path().join("keys");
    fs::write(&keys, line(&new_key())).unwrap();
    let server = Server::start(PIG, home.path(), &format!("--keys {}", keys.display()));
    assert!(!gets_in(&server, &stranger));
    let fingerprint = stranger.fingerprint(HashAlg::Sha256);
    server.log_with(&format!(
        "\"ann\" from 127.0.0.1 offered a key that is not listed: {fingerprint}"
    ));
}

/// Logs in as OpenSSH does: with each key, and then by keyboard-interactive with this answer. Returns
/// how many questions there were, and the status and output of `history` if that got in.
fn try_history(
    server: &Server,
    user: &str,
    keys: &[&Arc<PrivateKey>],
    answer: &str,
) -> (usize, Option<(Option<u32>, String)>) {
    let mut questions = 0;
    let ssh = RUNTIME.block_on(async {
        let mut ssh = connect(server.port, Config::default()).await?;
        assert!(!ssh.authenticate_none(user).await.ok()?.success());
        for &key in keys {
            let key = PrivateKeyWithHashAlg::new(key.clone(), None);
            if ssh.authenticate_publickey(user, key).await.ok()?.success() {
                return Some(ssh);
            }
        }
        let mut reply = ssh
            .authenticate_keyboard_interactive_start(user, None)
            .await
            .ok()?;
        // A bar separates the answers to several questions.
        for answer in answer.split('|') {
            let Answer::InfoRequest { prompts, .. } = &reply else {
                break;
            };
            assert!(!prompts[0].echo);
            questions += prompts.len();
            reply = ssh
                .authenticate_keyboard_interactive_respond(vec![answer.to_string()])
                .await
                .ok()?;
        }
        matches!(reply, Answer::Success).then_some(ssh)
    });
    (
        questions,
        ssh.map(|ssh| Visitor::begin(ssh, "history").outcome()),
    )
}

/// What a login comes to.
#[derive(Debug, PartialEq)]
enum Entry {
    Refused,
    NameTaken,
    In,
}

/// How many questions were asked, and the result.
fn come(server: &Server, user: &str, keys: &[&Arc<PrivateKey>], answer: &str) -> (usize, Entry) {
    match try_history(server, user, keys, answer) {
        (questions, None) => (questions, Entry::Refused),
        (questions, Some((Some(0), _))) => (questions, Entry::In),
        (questions, Some((status, words))) => {
            assert!(status == Some(1) && words.contains("is taken"), "{words}");
            (questions, Entry::NameTaken)
        }
    }
}

#[test]
fn a_name_opens_with_any_of_its_keys_or_with_its_password() {
    let (home, own, other) = (Home::new(), new_key(), new_key());
    let server = Server::start(PIG, home.path(), "");
    server
        .visit("Dad", Some(&own), "new")
        .wait_for("Start the game");
    assert_eq!(come(&server, "dad", &[&other, &own], ""), (0, Entry::In));
    assert_eq!(come(&server, "Dad", &[&other], ""), (0, Entry::NameTaken));
    assert_eq!(come(&server, "Dad", &[], ""), (0, Entry::NameTaken));

    server.set_password("Dad", Some(&own), "truffle");
    assert_eq!(come(&server, "Dad", &[&other, &own], ""), (0, Entry::In));
    for keys in [&[][..], &[&other]] {
        assert_eq!(come(&server, "D\u{430}d", keys, "truffle"), (1, Entry::In));
        assert_eq!(come(&server, "Dad", keys, ""), (1, Entry::NameTaken));
        assert_eq!(come(&server, "Dad", keys, "Truffle"), (1, Entry::Refused));
    }
    for (password, status) in [("truffle", Some(0)), ("", Some(1))] {
        assert_eq!(
            server
                .visit_by_password("Dad", password, "stats")
                .unwrap()
                .exit_status(),
            status
        );
    }
    assert!(server.visit_by_password("Dad", "acorns", "stats").is_none());
    assert_eq!(come(&server, "Dad", &[&own], ""), (0, Entry::In));
    assert_eq!(come(&server, "Mum", &[], ""), (0, Entry::In));
    let log = server.log_with("\"Dad\" from 127.0.0.1 gave a wrong password");
    assert!(!log.contains("ruffle") && !log.contains("acorns"));
}

#[test]
fn a_client_with_only_one_try_is_told_that_the_name_is_taken() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "");
    server
        .visit("Dad", Some(&new_key()), "new")
        .wait_for("Start the game");
    let mut ssh = RUNTIME
        .block_on(connect(server.port, Config::default()))
        .unwrap();
    let key = PrivateKeyWithHashAlg::new(new_key(), None);
    assert!(
        RUNTIME
            .block_on(ssh.authenticate_publickey("Dad", key))
            .unwrap()
            .success()
    );
    let (status, words) = Visitor::begin(ssh, "history").outcome();
    assert!(status == Some(1) && words.contains("is taken"));
}

#[test]
fn a_key_that_does_not_open_a_name_still_takes_the_next() {
    let (home, eve) = (Home::new(), new_key());
    let server = Server::start(PIG, home.path(), "");
    server
        .visit("Dad", Some(&new_key()), "new")
        .wait_for("Start the game");
    let mut visitor = server.visit("Dad", Some(&eve), "new");
    visitor
        .wait_for("is taken")
        .send("Eve\r")
        .wait_for("Start the game");
    assert_eq!(come(&server, "Eve", &[&eve], ""), (0, Entry::In));
    assert_eq!(come(&server, "Eve", &[], ""), (0, Entry::NameTaken));
}

#[test]
fn whoever_is_not_yet_a_player_gives_the_servers_password() {
    let (home, ann) = (Home::new(), new_key());
    let file = home.path().join("password");
    let options = format!("--password-file {}", file.display());
    for (contents, words) in [
        ("", "6 to 200"),
        ("room 12\nroom 13\n", "more than one line"),
    ] {
        fs::write(&file, contents).unwrap();
        let run = home.run(&format!("serve --port 0 {options}"), "");
        assert!(
            run.status == Some(1) && run.err.contains(words),
            "{}",
            run.err
        );
    }
    let server = Server::start(PIG, home.path(), "");
    server.set_password("Ann", Some(&ann), "truffle");
    drop(server);

    fs::write(&file, "\u{feff}room 12\r\n").unwrap();
    let server = Server::start(PIG, home.path(), &options);
    assert_eq!(come(&server, "Ann", &[&ann], ""), (0, Entry::In));
    assert_eq!(come(&server, "Ann", &[], "truffle"), (1, Entry::In));
    // Her own is asked for here, so that she is not led to type it as a name.
    assert_eq!(come(&server, "Ann", &[], "room 12|truffle"), (2, Entry::In));
    assert_eq!(come(&server, "Ann", &[], "room 12|"), (2, Entry::NameTaken));
    assert_eq!(
        come(&server, "Bob", &[&new_key()], "room 12"),
        (1, Entry::In)
    );
    assert_eq!(come(&server, "Ann", &[], ""), (1, Entry::Refused));
    assert_eq!(come(&server, "Bob", &[&new_key()], ""), (1, Entry::Refused));
    assert_eq!(come(&server, "Bob", &[], "truffle"), (1, Entry::Refused));
}

#[test]
fn with_a_file_of_keys_a_password_alone_is_not_enough_and_a_key_that_is_taken_out_is_disconnected()
{
    let (home, laptop, phone) = (Home::new(), new_key(), new_key());
    let keys = home.path().join("keys");
    fs::write(&keys, line(&laptop) + &line(&phone)).unwrap();
    let server = Server::start(PIG, home.path(), &format!("--keys {}", keys.display()));
    server.set_password("Ann", Some(&laptop), "truffle");
    assert_eq!(come(&server, "Ann", &[&phone], "truffle"), (1, Entry::In));
    assert!(server.visit_by_password("Ann", "truffle", "").is_none());

    let mut ann = server.visit("Ann", Some(&laptop), "");
    let mut bob = server.visit("Bob", Some(&phone), "");
    bob.wait_for("Welcome");
    let new = home.path().join("new");
    fs::write(&new, line(&laptop)).unwrap();
    fs::rename(new, keys).unwrap();
    assert!(bob.exit_status() == Some(1) && bob.text().contains("off its list"));
    ann.send("n").wait_for("Start the game");
}

#[test]
fn a_client_that_never_logs_in_is_logged() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "");
    let mut socket = std::net::TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    std::io::Write::write_all(&mut socket, b"SSH-2.0-odd\r\nnot a packet at all").unwrap();
    server.log_with("A client at 127.0.0.1 started no visit: ");
}

#[test]
fn under_keys_a_key_that_is_added_is_said_to_need_the_host_too() {
    let (home, key) = (Home::new(), new_key());
    let file = home.path().join("keys");
    std::fs::write(&file, key.public_key().to_openssh().unwrap()).unwrap();
    let server = Server::start(PIG, home.path(), &format!("--keys {}", file.display()));
    let mut ann = server.visit("Ann", Some(&key), "add-key");
    ann.send(new_key().public_key().to_openssh().unwrap() + "\r");
    assert!(ann.outcome().1.contains("the host must add it too"));
}
