//! Games through a real OpenSSH server, on loopback and with throwaway keys.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, test_kill_process};

use crate::home::{self, GAME, Home, MOVES, PIG};
use crate::terminal::{self, Terminal};

struct Server {
    home: Home,
    port: u16,
    process: Child,
}

impl Server {
    fn start() -> Server {
        let home = Home::new();
        let folder = home.path().display();
        for key in ["host", "user"] {
            let mut keygen = Command::new("ssh-keygen");
            keygen.args([
                "-q",
                "-t",
                "ed25519",
                "-N",
                "",
                "-f",
                &format!("{folder}/{key}"),
            ]);
            assert!(keygen.status().unwrap().success());
        }
        let port = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .port();
        let host_key = fs::read_to_string(format!("{folder}/host.pub")).unwrap();
        fs::write(
            format!("{folder}/known"),
            format!("[127.0.0.1]:{port} {host_key}"),
        )
        .unwrap();
        let config = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nPidFile none\nStrictModes no\n\
             AuthorizedKeysFile {folder}/user.pub\nAuthenticationMethods publickey\n\
             PermitUserRC no\nSetEnv HOME={folder} LANG=C.UTF-8\n"
        );
        fs::write(format!("{folder}/config"), config).unwrap();

        let mut sshd = Command::new("/usr/sbin/sshd");
        sshd.args(["-D", "-e", "-f", &format!("{folder}/config")])
            .stderr(Stdio::null());
        let server = Server {
            process: sshd.spawn().unwrap(),
            home,
            port,
        };
        let start = Instant::now();
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(
                start.elapsed() < Duration::from_secs(20),
                "sshd did not start"
            );
            std::thread::yield_now();
        }
        server
    }

    /// The client's arguments for running `pig` with `args`.
    fn client(&self, terminal: &str, args: &str) -> Vec<String> {
        let (folder, port) = (self.home.path().display(), self.port);
        let options = format!(
            "{terminal} -F none -p {port} -i {folder}/user -o IdentitiesOnly=yes -o BatchMode=yes \
             -o UserKnownHostsFile={folder}/known 127.0.0.1"
        );
        let remote = format!("echo $$ > {folder}/pid; exec {PIG} {args}");
        options
            .split_whitespace()
            .map(String::from)
            .chain([remote])
            .collect()
    }

    fn open(&self, args: &str) -> Terminal {
        let client = terminal::command("ssh", self.home.path()).args(self.client("-t", args));
        let mut terminal = Terminal::open(client);
        terminal.wait_for("quit");
        terminal
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs an OpenSSH server: run with `cargo test --test program -- --ignored`"]
fn a_game_survives_its_client_being_killed() {
    let server = Server::start();
    let mut terminal = server.open(GAME);
    terminal.send(&MOVES[..7]).wait_for("reach 11");
    let pid = fs::read_to_string(server.home.path().join("pid"))
        .unwrap()
        .trim()
        .parse()
        .unwrap();
    terminal.signal(Signal::KILL);
    let is_a_zombie =
        || fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z"));
    terminal
        .wait_until(|_| test_kill_process(Pid::from_raw(pid).unwrap()).is_err() || is_a_zombie());

    let mut terminal = server.open("resume");
    terminal
        .wait_for("reach 11")
        .send(&MOVES[7..])
        .wait_for("Elmer wins")
        .send("q");
    assert_eq!(terminal.exit_status(), Some(0));
    assert!(terminal.is_as_it_was() && terminal.text().contains("Ziggy 23, Elmer 53"));
}

#[test]
#[ignore = "needs an OpenSSH server: run with `cargo test --test program -- --ignored`"]
fn with_no_terminal_it_is_line_mode() {
    let server = Server::start();
    let mut client = Command::new("ssh");
    client.args(server.client("-T", GAME));
    let run = home::run(client, home::answers());
    assert_eq!(run.status, Some(0), "{}", run.err);
    assert!(run.out.ends_with("Elmer wins!\n") && !run.out.contains('\x1b'));
}
