//! Whole games on `pig serve` with the SSH clients that people have, and each kind of key.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::home::{self, Home, MOVES, PIG};
use crate::pig_serve::Server;
use crate::unix::terminal::{self, Terminal};

/// A client's command line up to the user's name, with a new key of this type or with none.
fn client(program: &str, key_type: Option<&str>, server: &Server, home: &Home) -> Vec<String> {
    let key = home.path().join("key").display().to_string();
    let run = |line: String| {
        let words: Vec<&str> = line.split(' ').collect();
        assert!(
            Command::new(words[0])
                .args(&words[1..])
                .output()
                .unwrap()
                .status
                .success(),
            "{line}"
        );
    };
    let log = server.log_with("SHA256:");
    let fingerprint = log
        .split_whitespace()
        .find(|word| word.starts_with("SHA256:"))
        .unwrap();
    let port = server.port;
    let mut line = match program {
        "ssh" => format!(
            "ssh -F none -p {port} -o IdentitiesOnly=yes -o IdentityFile=none -o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no -o LogLevel=ERROR -o RekeyLimit=16K"
        ),
        "dbclient" => format!("dbclient -y -y -p {port}"),
        _ => format!("plink -batch -no-antispoof -noagent -P {port} -hostkey {fingerprint}"),
    };
    if let Some(key_type) = key_type {
        match program {
            "ssh" => assert!(
                Command::new("ssh-keygen")
                    .args(["-q", "-t", key_type, "-N", "", "-f", &key])
                    .status()
                    .unwrap()
                    .success()
            ),
            "dbclient" => run(format!("dropbearkey -t {key_type} -f {key}")),
            _ => run(format!(
                "puttygen -q -t {key_type} -o {key} --new-passphrase /dev/null"
            )),
        }
        line += &format!(" -i {key}");
    }
    line.split(' ').map(String::from).collect()
}

fn plays_whole_games(program: &str) {
    for key_type in [None, Some("ed25519"), Some("ecdsa"), Some("rsa")] {
        let home = Home::new();
        let server = Server::start(PIG, home.path(), "--seed 125");
        let client = client(program, key_type, &server, &home);
        let visit = |user: &str, command: &str| {
            let ssh = terminal::command(&client[0], home.path()).args(&client[1..]);
            Terminal::open(ssh.args(["-t", &format!("{user}@127.0.0.1"), command]))
        };
        let mut ziggy = visit("Ziggy", "new --seats 2 --rules standard");
        let text = ziggy.wait_for("Q quit").text();
        assert_eq!(
            text.contains("is yours now"),
            key_type.is_some(),
            "{key_type:?}\n{text}"
        );
        let code = &text.split_once("join ").unwrap().1[..4];
        let mut players = [ziggy, visit("Elmer", &format!("join {code}"))];

        for (turn, moves) in MOVES.split_inclusive(['h', ' ']).enumerate() {
            let name = ["Ziggy", "Elmer"][turn % 2];

            players[turn % 2]
                .wait_for(&format!("{name}: it is your turn"))
                .send(moves.trim());

            players[turn % 2].wait_until(|player| {
                player.text().contains("is playing") || player.text().contains("wins!")
            });
        }
        for player in &mut players {
            assert_eq!(
                player.wait_for("Elmer wins").send("q").exit_status(),
                Some(0),
                "{key_type:?}"
            );
            assert!(player.is_as_it_was() && player.text().contains("Ziggy 23, Elmer 53"));
        }
        server.log_with("Elmer wins. Scores: Ziggy 23, Elmer 53.");
    }
}

#[test]
#[ignore = "needs OpenSSH's client: run with `cargo test --test program -- --ignored`"]
fn openssh() {
    plays_whole_games("ssh");
}

#[test]
#[ignore = "needs dropbear: run with `cargo test --test program -- --ignored`"]
fn dropbear() {
    plays_whole_games("dbclient");
}

#[test]
#[ignore = "needs PuTTY's tools: run with `cargo test --test program -- --ignored`"]
fn putty() {
    plays_whole_games("plink");
}

#[test]
#[ignore = "needs OpenSSH's client: run with `cargo test --test program -- --ignored`"]
fn with_no_terminal_a_piped_game_runs_to_its_winner() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "--seed 125 --pace fast");
    let client = client("ssh", None, &server, &home);
    let mut ssh = Command::new("ssh");
    ssh.args(&client[1..])
        .args(["Ann@127.0.0.1", "new --seats 2 -b easy --target 9"]);
    let run = home::run(ssh, "r\nr\nh\n");
    assert_eq!(run.status, Some(0), "{}", run.err);
    assert!(run.out.contains("Ann wins!\n") && !run.out.contains('\x1b'));
}

/// OpenSSH's client with no key and no terminal, and with these options too.
fn openssh_with(options: &str, server: &Server, home: &Home) -> Command {
    let mut ssh = Command::new("ssh");
    ssh.args(&client("ssh", None, server, home)[1..]);
    ssh.args(options.split(' '));
    ssh
}

#[test]
#[ignore = "needs OpenSSH's client: run with `cargo test --test program -- --ignored`"]
fn openssh_gets_in_with_the_algorithms_of_an_older_client() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "");
    let options =
        "-oKexAlgorithms=ecdh-sha2-nistp256 -c aes128-ctr -m hmac-sha2-256 ann@127.0.0.1 tables";
    let run = home::run(openssh_with(options, &server, &home), "");
    assert_eq!(run.status, Some(0), "{}", run.err);
}

#[test]
#[ignore = "needs OpenSSH's client, and takes a minute: run with `cargo test --test program -- --ignored`"]
fn a_passphrase_can_take_most_of_a_minute_or_be_skipped() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "");
    let key = home.path().join("locked").display().to_string();
    let mut keygen = Command::new("ssh-keygen");
    keygen.args(["-q", "-t", "ed25519", "-N", "truffle", "-f", &key]);
    assert!(keygen.status().unwrap().success());

    let client = client("ssh", None, &server, &home);
    for (seconds, answer, logged) in [(0, "\r", "with no key"), (50, "truffle\r", "with SHA256:")] {
        let ssh = terminal::command("ssh", home.path()).args(&client[1..]);
        let mut ann = Terminal::open(ssh.args(["-i", &key, "ann@127.0.0.1", "tables"]));
        ann.wait_for("passphrase");
        std::thread::sleep(Duration::from_secs(seconds));
        assert_eq!(ann.send(answer).exit_status(), Some(0), "{}", ann.text());
        server.log_with(logged);
    }
}

#[test]
#[ignore = "needs OpenSSH's client, and takes two minutes: run with `cargo test --test program -- --ignored`"]
fn a_dead_link_is_closed_and_a_thinking_player_stays() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "--seed 125");
    let client = client("ssh", None, &server, &home);
    let ssh = terminal::command("ssh", home.path()).args(&client[1..]);
    let command = "new --seats 2 -b easy --rules standard --no-animation";
    let mut ziggy = Terminal::open(ssh.args(["-t", "Ziggy@127.0.0.1", command]));
    ziggy.wait_for("your turn");

    let mut ssh = openssh_with("-tt Elmer@127.0.0.1", &server, &home);
    ssh.stdin(Stdio::piped()).stdout(Stdio::null());
    let mut elmer = ssh.spawn().unwrap();
    server.log_with("\"Elmer\" from 127.0.0.1 arrived");
    // A stopped client answers nothing, as if its network had gone.
    kill_process(Pid::from_child(&elmer), Signal::STOP).unwrap();
    let has_left = |log: &str| log.contains("\"Elmer\" from 127.0.0.1 left");
    let start = Instant::now();
    let mut is_closed = false;
    while !is_closed && start.elapsed() < Duration::from_secs(95) {
        is_closed = has_left(&server.log.wait_until(has_left));
    }
    elmer.kill().unwrap();
    elmer.wait().unwrap();
    // Any sooner, and Ziggy has not had to answer a keepalive.
    let waited = start.elapsed();
    assert!(is_closed && waited > Duration::from_secs(80), "{waited:?}");
    ziggy.send("r").wait_for("rolls 2");
}

#[test]
#[ignore = "needs OpenSSH's client: run with `cargo test --test program -- --ignored`"]
fn a_command_works_beside_a_game_when_openssh_shares_connections() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "");
    let socket = home.path().join("shared");
    let sharing = format!("-oControlMaster=auto -S {} ann@127.0.0.1", socket.display());
    let client = client("ssh", None, &server, &home);
    let ssh = terminal::command("ssh", home.path()).args(&client[1..]);
    let mut ann = Terminal::open(ssh.arg("-t").args(sharing.split(' ')).arg("new"));
    ann.wait_for("Q quit");
    assert!(socket.exists());

    let tables = openssh_with(&format!("{sharing} tables"), &server, &home);
    let run = home::run(tables, "");
    assert!(
        run.status == Some(0) && run.out.contains("ann"),
        "{}",
        run.err
    );
    assert_eq!(ann.send("q").exit_status(), Some(0));
}

#[test]
#[ignore = "needs OpenSSH's client: run with `cargo test --test program -- --ignored`"]
fn a_certificate_counts_as_its_key() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "");
    let client = client("ssh", Some("ed25519"), &server, &home);
    let key = client.last().unwrap();
    let sign = ["-q", "-s", key, "-I", "ann", &format!("{key}.pub")];
    assert!(
        Command::new("ssh-keygen")
            .args(sign)
            .status()
            .unwrap()
            .success()
    );
    for (algorithm, command) in [
        ("ssh-ed25519-cert-v01@openssh.com", "password"),
        ("ssh-ed25519", "history"),
    ] {
        let mut ssh = Command::new("ssh");
        ssh.args(&client[1..])
            .arg(format!("-oPubkeyAcceptedAlgorithms={algorithm}"));
        ssh.args(["-oBatchMode=yes", "ann@127.0.0.1", command]);
        let run = home::run(ssh, "truffle\n");
        assert_eq!(run.status, Some(0), "{}", run.err);
    }
}

#[test]
#[ignore = "needs OpenSSH's client, and takes a while: run with `cargo test --test program -- --ignored`"]
fn a_reader_who_is_slow_gets_all_of_a_long_report() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "--seed 125 --pace fast");
    let client = client("ssh", Some("ed25519"), &server, &home);
    let ssh = |command: &str| {
        let mut ssh = Command::new("ssh");
        ssh.args(&client[1..]).args(["ann@127.0.0.1", command]);
        ssh
    };
    // A game of 30 seats is nearly 3 kB of JSON, and at this target its first hold wins it.
    let game = format!("new --seats 30 {} --target 2", "-b easy ".repeat(29));
    for _ in 0..34 {
        home::run(ssh(&game), "h\n".repeat(10));
    }
    let whole = home::run(ssh("history --json"), "").out;
    assert!(whole.len() > 80_000, "{} bytes fit in a pipe", whole.len());

    let mut slow = ssh("history --json");
    let reading = slow
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    std::thread::sleep(Duration::from_secs(7));
    let read = reading.wait_with_output().unwrap();
    assert!(read.status.success() && read.stdout == whole.as_bytes());
}

#[test]
#[ignore = "needs three SSH clients: run with `cargo test --test program -- --ignored`"]
fn each_client_asks_for_a_players_password() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "");
    server.set_password("ann", None, "truffle");
    for program in ["ssh", "dbclient", "plink"] {
        let mut client = client(program, None, &server, &home);
        client.retain(|word| word != "-batch");
        if program == "ssh" {
            // OpenSSH shows no instruction at a lower level, and takes the first that it is given.
            client.insert(1, "-oLogLevel=INFO".to_string());
        }
        let command = terminal::command(program, home.path()).args(&client[1..]);
        let mut ann = Terminal::open(command.args(["ann@127.0.0.1", "history"]));
        let text = ann.wait_for("assword:").text();
        // PuTTY puts a bar before each line that is the server's.
        let lines: Vec<&str> = text
            .lines()
            .map(|line| line.trim_start_matches("| ").trim_end())
            .collect();
        let advice = "That name has a password. To play under another, just press Enter.";
        let place = lines.iter().position(|&line| line == advice);
        assert!(
            place.is_some_and(|place| lines[place + 1].ends_with("Password:")),
            "{program}:\n{text}"
        );
        ann.send("truffle\r");
        assert_eq!(ann.exit_status(), Some(0), "{program}: {}", ann.text());
        assert!(ann.text().contains("No saved games") && !ann.text().contains("truffle"));
    }
}

/// OpenSSH's client on a terminal, with these keys and no others.
fn openssh_as(user: &str, keys: &[&str], port: u16, command: &str, home: &Home) -> Terminal {
    let mut line = format!(
        "-t -F none -p {port} -o IdentitiesOnly=yes -o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no -o LogLevel=ERROR"
    );
    line += if keys.is_empty() {
        " -o IdentityFile=none"
    } else {
        " -o BatchMode=yes"
    };
    for key in keys {
        line += &format!(" -i {}", home.path().join(key).display());
    }
    let ssh = terminal::command("ssh", home.path()).args(line.split(' '));
    Terminal::open(ssh.args([&format!("{user}@127.0.0.1"), command]))
}

#[test]
#[ignore = "needs OpenSSH's client: run with `cargo test --test program -- --ignored`"]
fn a_guest_whose_link_is_killed_types_the_same_command_and_finishes() {
    let home = Home::new();
    let mut server = Server::start(PIG, home.path(), "--seed 125");
    let mut bob = openssh_as(
        "Bob",
        &[],
        server.port,
        "new --seats 2 --target 9 --no-animation",
        &home,
    );
    let text = bob.wait_for("Q quit").text();
    let join = format!(
        "join {} --no-animation",
        &text.split_once("join ").unwrap().1[..4]
    );
    let mut gran = openssh_as("Gran", &[], server.port, &join, &home);
    bob.wait_for("Bob: it is your turn").send("rh");
    gran.wait_for("Gran: it is your turn").signal(Signal::KILL);

    gran = openssh_as("Gran", &[], server.port, &join, &home);
    bob.wait_for("Gran is back").send("l");
    gran.wait_for("Gran: it is your turn")
        .send("r")
        .wait_for("reach 2");

    // Bob has nobody to ask, and comes from where he left.
    drop(server);
    server = Server::start(PIG, home.path(), "--seed 125");
    bob = openssh_as("Bob", &[], server.port, "play --no-animation", &home);
    bob.wait_for("Gran away");
    gran = openssh_as("Gran", &[], server.port, &join, &home);
    bob.wait_for("Gran is back").send("l");
    gran.wait_for("reach 2").send("rrh").wait_for("Gran wins");
    bob.wait_for("Gran wins");
}

#[test]
#[ignore = "needs OpenSSH's client: run with `cargo test --test program -- --ignored`"]
fn a_moderators_key_counts_after_another_and_other_scripts_still_get_in() {
    let home = Home::new();
    for key in ["own", "spare", "moderator"] {
        let mut keygen = Command::new("ssh-keygen");
        keygen
            .args(["-q", "-t", "ed25519", "-N", "", "-f"])
            .arg(home.path().join(key));
        assert!(keygen.status().unwrap().success());
    }
    let options = format!(
        "--moderators {}",
        home.path().join("moderator.pub").display()
    );
    let server = Server::start(PIG, home.path(), &options);
    let visit = |user, keys: &[&str], command| openssh_as(user, keys, server.port, command, &home);
    visit("Ann", &["own", "spare"], "new").wait_for("is yours now");
    visit("Ann", &["own"], "unban Eve").wait_for("Only a moderator");
    for user in ["Ann", "Teacher"] {
        visit(user, &["own", "spare", "moderator"], "unban Eve").wait_for("Nobody called");
    }
    visit("Ann", &["spare", "own"], "").wait_for("Start the game");
    visit("Teacher", &["moderator"], "").wait_for("Welcome, Teacher");
}
