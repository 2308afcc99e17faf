//! `pig serve` as a process, through SSH on loopback.

use std::fs;
use std::net::TcpListener;
use std::sync::atomic::Ordering;
use std::time::Duration;

use russh::client::Config;
use russh::{ChannelMsg, Disconnect, Limits};

use crate::home::{Home, PIG};
use crate::pig_serve::{RUNTIME, Server, Visitor, log_in, new_key};
use crate::slow_link::SlowLink;

pub fn start(home: &Home, options: &str) -> Server {
    Server::start(PIG, home.path(), &format!("--seed 125 {options}"))
}

/// Ziggy and Elmer, with no keys, at the start of a game.
fn pair(server: &Server, elmers_config: Config) -> (Visitor, Visitor) {
    let mut ziggy = server.visit(
        "Ziggy",
        None,
        "new --seats 2 --rules standard --no-animation",
    );
    let join = format!("join {} --no-animation", ziggy.word_after("join "));
    let elmer = server.visit_with(elmers_config, "Elmer", None, &join);
    ziggy.wait_for("Ziggy: it is your turn");
    (ziggy, elmer)
}

#[test]
fn the_host_is_told_how_friends_join_and_who_came() {
    let home = Home::new();
    let server = start(&home, "");
    server.visit("a\x1b[2J\nb", None, "tables").exit_status();
    let log = server.log_with("left");
    for words in [
        &format!("ssh -p {}", server.port),
        "Only this machine",
        "SHA256:",
        r#""a\u{1b}[2J\nb" from 127.0.0.1 arrived"#,
    ] {
        assert!(log.contains(words), "{log}");
    }

    let fingerprint = |log: &str| {
        log.lines()
            .find(|line| line.contains("SHA256:"))
            .map(String::from)
    };
    drop(server);
    assert_eq!(
        fingerprint(
            &start(&home, "")
                .log
                .wait_until(|log| log.contains("SHA256:") && log.ends_with('\n'))
        ),
        fingerprint(&log)
    );
}

#[test]
#[cfg(unix)]
fn the_servers_files_are_private() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    let _server = start(&home, "");
    let mode = |name| {
        home.store()
            .join(name)
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    assert_eq!(mode("server"), 0o700);
    for file in [
        "server/host_key",
        "server/pig.db",
        "server/pig.db-wal",
        "server/pig.db-shm",
    ] {
        assert_eq!(mode(file), 0o600, "{file}");
    }
}

#[test]
fn what_keeps_a_server_from_starting_is_named() {
    let home = Home::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let keys = home.path().join("keys");
    let key = new_key().public_key().to_openssh().unwrap();
    let refuses = |options: String, words: &str| {
        let run = home.run(&format!("serve {options}"), "");
        assert!(
            run.status == Some(1) && run.err.contains(words),
            "{}",
            run.err
        );
    };
    refuses(
        format!("--port {}", taken.local_addr().unwrap().port()),
        if cfg!(unix) {
            "already in use"
        } else {
            "Cannot listen"
        },
    );
    let with_keys = format!("--port 0 --keys {}", keys.display());
    refuses(
        with_keys.clone(),
        if cfg!(unix) {
            "no such file"
        } else {
            "Cannot read"
        },
    );
    for (contents, words) in [
        (
            format!("# friends\n\n{key}\nfrom=\"192.0.2.1\" {key}\n"),
            "line 4: Pig cannot honour",
        ),
        (
            format!("{key}\nnonsense\n"),
            "line 2: this is not a public key",
        ),
        (String::new(), "no keys"),
    ] {
        fs::write(&keys, contents).unwrap();
        refuses(with_keys.clone(), words);
    }
    let running = start(&home, "");
    refuses("--port 0".to_string(), "already using");
    drop(running);
    fs::write(home.store().join("server/host_key"), "nonsense").unwrap();
    refuses("--port 0".to_string(), "host_key is damaged");
}

#[test]
fn with_a_file_of_keys_only_friends_get_in() {
    let (home, friend) = (Home::new(), new_key());
    let keys = home.path().join("keys");
    let line = friend.public_key().to_openssh().unwrap().replace(' ', "\t");
    fs::write(
        &keys,
        format!("\u{feff}# ours\r\n  no-X11-forwarding {line} Ann's laptop\r\n"),
    )
    .unwrap();
    let server = start(&home, &format!("--keys {}", keys.display()));
    let gets_in = |key| {
        RUNTIME
            .block_on(log_in(server.port, Config::default(), "ann", key))
            .is_some()
    };
    assert_eq!(
        [Some(&friend), Some(&new_key()), None].map(gets_in),
        [true, false, false]
    );
}

#[test]
#[cfg(unix)]
fn a_signal_tells_the_visitors_and_puts_their_terminals_back() {
    use rustix::process::{Pid, Signal, kill_process};
    use wait_timeout::ChildExt;

    crate::unix::terminal::stop_ignoring_signals();
    for signal in [Signal::INT, Signal::TERM] {
        let home = Home::new();
        let mut server = start(&home, "");
        let (mut ziggy, _elmer) = pair(&server, Config::default());
        assert!(
            !ziggy.is_as_it_was()
                && ziggy.screen.screen().cell(1, 1).unwrap().fgcolor() != vt100::Color::Default
        );
        kill_process(Pid::from_child(&server.process), signal).unwrap();
        assert_eq!(ziggy.exit_status(), Some(1));
        assert!(ziggy.is_as_it_was() && ziggy.text().contains("server is stopping"));
        let status = server
            .process
            .wait_timeout(crate::output::PATIENCE)
            .unwrap();
        assert_eq!(status.unwrap().code(), Some(0));
    }
}

#[test]
#[cfg(unix)]
fn a_deleted_host_key_is_written_again_when_the_server_stops() {
    use std::os::unix::fs::PermissionsExt;

    use rustix::process::{Pid, Signal, kill_process};

    crate::unix::terminal::stop_ignoring_signals();
    let home = Home::new();
    let stop = |server: &Server| {
        kill_process(Pid::from_child(&server.process), Signal::TERM).unwrap();
        server.log_with("Stopped")
    };
    let server = start(&home, "");
    let path = home.store().join("server/host_key");
    let key = fs::read(&path).unwrap();
    fs::remove_dir_all(home.store()).unwrap();
    stop(&server);
    assert_eq!(fs::read(&path).unwrap(), key);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    drop(server);

    let server = start(&home, "");
    fs::remove_dir_all(home.store()).unwrap();
    fs::write(home.store(), "in the way").unwrap();
    assert!(stop(&server).contains("The host key is lost"));
}

#[test]
fn past_the_limit_a_visitor_is_told_that_the_server_is_full() {
    for option in ["--max-connections 2", "--max-per-address 2"] {
        let home = Home::new();
        let server = start(&home, option);
        let (mut ziggy, mut elmer) = pair(&server, Config::default());
        let mut cy = server.visit("Cy", None, "");
        assert!(cy.exit_status() == Some(1) && cy.text().contains("full"));
        ziggy.send("r");
        elmer.wait_for("Ziggy rolls 2");
    }
}

#[test]
fn a_visit_keeps_its_place_until_its_client_hangs_up() {
    let home = Home::new();
    let server = start(&home, "--max-connections 1");
    // With no room for its output, this visit waits to send it.
    let no_room = Config {
        window_size: 0,
        ..Config::default()
    };
    let eve = server.visit_with(no_room, "eve", None, "tables");
    server.log_with(" left");
    let mut cy = server.visit("Cy", None, "tables");
    assert!(cy.exit_status() == Some(1) && cy.text().contains("full"));

    RUNTIME.block_on(async {
        eve.ssh
            .disconnect(Disconnect::ByApplication, "", "")
            .await
            .unwrap();
        let _ = eve.ssh.await;
    });
    let gets_in = |_| server.visit("Cy", None, "tables").exit_status() == Some(0);
    assert!((0..20).any(gets_in));
}

#[test]
fn a_client_that_stops_reading_holds_up_nobody() {
    let home = Home::new();
    let server = start(&home, "");
    // The window is used up before the first frame is through.
    let stalling = Config {
        window_size: 512,
        channel_buffer_size: 1,
        ..Config::default()
    };
    let mut ziggy = server.visit(
        "Ziggy",
        None,
        "new --seats 2 --rules standard --no-animation",
    );
    let code = ziggy.word_after("join ");
    let mut elmer = server.visit_with(
        stalling,
        "Elmer",
        None,
        &format!("join {code} --no-animation"),
    );
    ziggy.wait_for("Ziggy: it is your turn");
    let mut cy = server.visit("Cy", None, &format!("watch {code} --no-animation"));

    cy.wait_for("Q quit");

    // Cy keeps up, and sees each remark before the next ones push it off the screen.
    for remark in 0..5 {
        ziggy
            .send(format!("t{remark}{}\r", "!".repeat(150)))
            .wait_for(&format!("says: {remark}!"));
        cy.wait_for(&format!("says: {remark}!"));
    }
    ziggy.send("rrrh").wait_for("holds 9");
    cy.wait_for("holds 9");

    elmer.wait_until(|elmer| {
        let screen = elmer.text();
        assert!(!screen.contains("says: 0!"), "he did not stall:\n{screen}");
        screen.contains("Elmer: it is your turn")
    });
}

#[test]
fn frames_do_not_pile_up_on_a_link_that_has_stalled() {
    let home = Home::new();
    let server = start(&home, "");
    let mut ann = server.visit(
        "ann",
        None,
        "new --seats 2 -b easy --target 1000 --no-animation",
    );
    let watch = format!("watch {} --no-animation", ann.word_after("Table "));
    let link = SlowLink::to(server.port);
    let ssh = RUNTIME.block_on(log_in(link.port, Config::default(), "cy", None));
    let mut cy = Visitor::begin(ssh.unwrap(), &watch);
    cy.wait_for("Q quit");

    let stall = link.stall.lock().unwrap();
    let before = link.from_server.load(Ordering::SeqCst);
    while ann.output.len() < 60_000 {
        let seen = ann.output.len();
        ann.send("\rrh").wait_until(|ann| ann.output.len() > seen);
    }
    ann.send("tthe end\r").wait_for("says: the end");
    let piled_up = link.from_server.load(Ordering::SeqCst) - before;
    assert!(piled_up < 10_000, "{piled_up}");
    drop(stall);
    cy.wait_for("says: the end");
}

#[test]
fn a_size_of_0_is_ignored_and_a_terminal_belongs_to_its_channel() {
    let home = Home::new();
    let server = start(&home, "");
    let mut ann = server.visit("ann", None, "");
    ann.wait_for("Welcome");
    RUNTIME
        .block_on(ann.channel.window_change(80, 5, 0, 0))
        .unwrap();
    ann.wait_for("too small");
    RUNTIME
        .block_on(ann.channel.window_change(0, 0, 0, 0))
        .unwrap();
    let seen = ann.output.len();
    ann.send("q").exit_status();
    assert!(!String::from_utf8_lossy(&ann.output[seen..]).contains("Welcome"));

    let mut bob = RUNTIME.block_on(async {
        let ssh = log_in(server.port, Config::default(), "bob", None)
            .await
            .unwrap();
        let first = ssh.channel_open_session().await.unwrap();
        first
            .request_pty(false, "xterm", 80, 24, 0, 0, &[])
            .await
            .unwrap();
        first.close().await.unwrap();
        let second = ssh.channel_open_session().await.unwrap();
        second.request_shell(false).await.unwrap();
        Visitor::on(ssh, second)
    });
    assert!(!bob.wait_for("Welcome").output.contains(&0x1b));
}

#[test]
fn a_guest_gets_a_seat_back_only_once_its_link_has_stopped_answering() {
    let home = Home::new();
    let server = start(&home, "");
    let link = SlowLink::to(server.port);
    let ssh = RUNTIME.block_on(log_in(link.port, Config::default(), "ann", None));
    let mut ann = Visitor::begin(ssh.unwrap(), "new --seats 2 -b easy");
    ann.wait_for("Q quit");
    server
        .visit("ann", None, "")
        .wait_for("Somebody called ann is here");

    let _stall = link.stall.lock().unwrap();
    server.visit("ann", None, "").wait_for("it is your turn");
}

#[test]
fn a_second_channel_and_new_keys_leave_the_game_alone() {
    let home = Home::new();
    let server = start(&home, "");
    let rekeying = Config {
        limits: Limits::new(16 << 10, 16 << 10, Duration::from_secs(3600)),
        ..Config::default()
    };
    let (mut ziggy, mut elmer) = pair(&server, rekeying);
    RUNTIME.block_on(async {
        assert!(elmer.ssh.channel_open_session().await.is_err());
        elmer.ssh.rekey_soon().await.unwrap();
    });
    // Far more keys, and far more output, than any of russh's buffers hold.
    for _ in 0..100 {
        elmer
            .send("?")
            .wait_for("How to play")
            .send("?")
            .wait_for("Ziggy is playing");
    }
    ziggy.send("rh");
    elmer.wait_for("holds 2");
}

#[test]
fn a_visitor_gets_a_game_and_nothing_else() {
    let home = Home::new();
    let server = start(&home, "");
    let mut shell = server.visit("eve", None, "cat /etc/passwd");
    assert!(shell.exit_status() == Some(2) && shell.text().contains("Usage"));
    RUNTIME.block_on(async {
        let ssh = log_in(server.port, Config::default(), "eve", None)
            .await
            .unwrap();
        let own_port = server.port.into();
        assert!(
            ssh.channel_open_direct_tcpip("127.0.0.1", own_port, "127.0.0.1", 1)
                .await
                .is_err()
        );
        assert!(ssh.tcpip_forward("127.0.0.1", 0).await.is_err());
        let mut files = ssh.channel_open_session().await.unwrap();
        files.request_subsystem(true, "sftp").await.unwrap();
        assert!(matches!(files.wait().await, Some(ChannelMsg::Failure)));
        // There is room for a game's channel after that, and for no other.
        let _game = ssh.channel_open_session().await.unwrap();
        assert!(ssh.channel_open_session().await.is_err());
    });
}

#[test]
#[cfg(target_os = "linux")]
fn descriptors_and_places_come_back_when_visitors_go() {
    let home = Home::new();
    let server = start(&home, "");
    let descriptors = || {
        fs::read_dir(format!("/proc/{}/fd", server.process.id()))
            .unwrap()
            .count()
    };
    let before = descriptors();
    for _ in 0..30 {
        let mut ann = server.visit("ann", None, "new");
        ann.wait_for("Start the game")
            .send("m\x1b[F\r")
            .wait_for("Welcome, ann");
        drop(std::net::TcpStream::connect(("127.0.0.1", server.port)).unwrap());
    }
    let have_left = |log: &str| log.matches(" left").count() == 30;
    assert!(have_left(&server.log.wait_until(have_left)));
    assert_eq!(crate::surviving::count_rows(&home, "tables"), 0);
    // The sockets are closed a moment later, and nothing tells another process when.
    let start = std::time::Instant::now();
    while descriptors() > before {
        assert!(
            start.elapsed() < Duration::from_secs(20),
            "{} descriptors, from {before}",
            descriptors()
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_server_that_runs_out_of_descriptors_says_so_and_recovers() {
    let home = Home::new();
    let mut limited = std::process::Command::new("/bin/sh");
    limited.args(["-c", r#"ulimit -n 64 && exec "$0" "$@""#, PIG]);
    let server = Server::start_with(limited, home.path(), "");
    let mut sockets = Vec::new();
    for _ in 0..64 {
        sockets.push(std::net::TcpStream::connect(("127.0.0.1", server.port)).unwrap());
    }
    server.log_with("Cannot accept a connection: too many open files");
    drop(sockets);
    assert_eq!(server.visit("ann", None, "tables").exit_status(), Some(0));
}

#[test]
#[ignore = "takes a minute: run with `cargo test --test program -- --ignored`"]
fn a_connection_that_starts_no_visit_is_closed_and_a_thinking_player_is_not() {
    let home = Home::new();
    let server = start(&home, "");
    let (mut ziggy, mut elmer) = pair(&server, Config::default());
    RUNTIME.block_on(async {
        let idle = log_in(server.port, Config::default(), "eve", None)
            .await
            .unwrap();
        assert!(
            tokio::time::timeout(Duration::from_secs(80), idle)
                .await
                .is_ok()
        );
    });
    ziggy.send("r");
    elmer.wait_for("Ziggy rolls 2");
}

#[test]
fn a_class_that_presses_enter_at_once_is_paired_off() {
    let home = Home::new();
    let server = start(&home, "--seats 2 --no-talk");
    let mut class: Vec<Visitor> = (0..24)
        .map(|number| server.visit(&format!("p{number}"), None, ""))
        .collect();
    for pupil in &mut class {
        pupil.wait_for("Welcome");
    }
    for pupil in &mut class {
        pupil.send("\r");
    }
    let mut codes = std::collections::HashSet::new();
    for pupil in &mut class {
        codes.insert(
            pupil
                .wait_for("Q quit")
                .wait_for("Scores")
                .word_after("Table "),
        );
        assert!(!pupil.text().contains("talk"));
    }
    assert_eq!(codes.len(), 12);
}

#[test]
fn the_host_reads_every_kept_game_whether_the_server_runs_or_not() {
    let home = Home::new();
    let server = start(&home, "");
    let mut ann = server.visit("ann", None, "new --seats 2 -b easy --target 2 --wins 1");
    ann.wait_for("your turn").send("rh");
    let log = server.log_with("ann is the champion");
    assert!(log.contains("ann and Easy bot started a game"), "{log}");

    let while_running = home.json("history --server");
    drop(server);
    assert_eq!(home.json("history --server"), while_running);
    assert_eq!(while_running[0]["winner"], "ann");
    assert_eq!(home.json("stats --server")[0]["wins"], 1);
    assert_eq!(home.json("review --server")["id"], while_running[0]["id"]);
    assert_eq!(home.json("history"), serde_json::json!([]));
}

#[test]
fn a_moderators_key_closes_a_table_and_the_log_says_so() {
    let (home, key) = (Home::new(), new_key());
    let file = home.path().join("moderators");
    fs::write(&file, key.public_key().to_openssh().unwrap()).unwrap();
    let server = start(&home, &format!("--moderators {}", file.display()));
    let mut eve = server.visit("eve", Some(&new_key()), "new");
    let close = format!("close {}", eve.word_after("join "));
    assert_eq!(
        server.visit("dee", Some(&new_key()), &close).exit_status(),
        Some(1)
    );
    assert_eq!(
        server.visit("dee", Some(&key), &close).exit_status(),
        Some(0)
    );
    eve.wait_for("A moderator has closed your table");
    server.log_with("was closed by \"dee\"");
}

#[test]
fn a_name_cannot_pass_for_other_words_in_the_log() {
    let home = Home::new();
    let server = start(&home, "");
    let name = r#"a\" from ::1 left"#;
    let mut eve = server.visit(name, None, "new --seats 2 -b easy --target 2");
    eve.wait_for("your turn").send("rh");
    let log = server.log_with("wins");
    for rest in [
        " from 127.0.0.1 arrived",
        " and Easy bot started",
        " wins. Scores: ",
    ] {
        assert!(
            log.contains(&format!(r#""a\\\" from ::1 left"{rest}"#)),
            "{log}"
        );
    }
}

#[test]
fn the_host_chooses_the_rules_for_enter_and_what_invitations_say() {
    let home = Home::new();
    let server = start(
        &home,
        "--target 20 --even-turns --address pig.example.org:22",
    );
    server.log_with("ssh pig.example.org\n");
    let mut ann = server.visit("ann", None, "");
    ann.wait_for("Welcome")
        .send("\r")
        .wait_for("First to 20, even turns");
    ann.wait_for("ssh -t pig.example.org join ");
    for options in [
        "--variant big --faces 8",
        "--fair-start --seats 3",
        "--address a;b",
    ] {
        assert_eq!(
            home.run(&format!("serve --port 0 {options}"), "").status,
            Some(2)
        );
    }
}
