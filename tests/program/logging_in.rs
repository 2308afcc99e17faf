//! Who gets into `pig serve`, and with what kind of client.

use std::fs;
use std::sync::Arc;

use russh::client::{self, Config};
use russh::kex;
use russh::keys::{HashAlg, PrivateKey};

use crate::home::{Home, PIG};
use crate::pig_serve::{RUNTIME, Server, Trusting, log_in, new_key};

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
fn any_password_is_as_good_as_no_key() {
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
