//! A real `pig serve` on loopback, and russh's own client to visit it with.
//!
//! The benchmarks use this too, and no user needs all of it.
#![allow(dead_code)]

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, LazyLock};

use russh::client::{self, Config, Handle, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::{Algorithm, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::runtime::Runtime;

use crate::output::{Output, PATIENCE};

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// A server process, which is killed when this is dropped.
pub struct Server {
    pub process: Child,
    pub port: u16,
    pub log: Arc<Output>,
}

/// A client that trusts any host key: the server is the test's own.
pub struct Trusting;

/// One visitor's connection, and all that it has been sent.
pub struct Visitor {
    pub ssh: Handle<Trusting>,
    pub channel: Channel<Msg>,
    pub screen: vt100::Parser,
    pub output: Vec<u8>,
    status: Option<u32>,
    is_closed: bool,
}

pub fn new_key() -> Arc<PrivateKey> {
    Arc::new(PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap())
}

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

/// Returns `None` if the server does not let this user in.
pub async fn log_in(
    port: u16,
    config: Config,
    user: &str,
    key: Option<&Arc<PrivateKey>>,
) -> Option<Handle<Trusting>> {
    let mut ssh = connect(port, config).await?;
    if let Some(key) = key {
        let key = PrivateKeyWithHashAlg::new(key.clone(), None);
        if ssh.authenticate_publickey(user, key).await.ok()?.success() {
            return Some(ssh);
        }
    }
    let answer = ssh
        .authenticate_keyboard_interactive_start(user, None)
        .await
        .ok()?;
    matches!(answer, KeyboardInteractiveAuthResponse::Success).then_some(ssh)
}

/// By SSH's `password` method. Returns `None` if it is refused.
pub async fn log_in_by_password(port: u16, user: &str, password: &str) -> Option<Handle<Trusting>> {
    let mut ssh = connect(port, Config::default()).await?;
    let answer = ssh.authenticate_password(user, password).await.ok()?;
    answer.success().then_some(ssh)
}

pub async fn connect(port: u16, config: Config) -> Option<Handle<Trusting>> {
    let config = Arc::new(Config {
        nodelay: true,
        ..config
    });
    client::connect(config, ("127.0.0.1", port), Trusting)
        .await
        .ok()
}

/// Runs a command with a terminal of 80x24.
pub async fn run_in_terminal(ssh: &Handle<Trusting>, command: &str) -> Channel<Msg> {
    let channel = ssh.channel_open_session().await.unwrap();
    channel
        .request_pty(false, "xterm-256color", 80, 24, 0, 0, &[])
        .await
        .unwrap();
    channel.exec(false, command).await.unwrap();
    channel
}

impl Server {
    pub fn start(program: &str, home: &Path, options: &str) -> Server {
        Server::start_with(Command::new(program), home, options)
    }

    /// The same, with any command that runs the program.
    pub fn start_with(mut command: Command, home: &Path, options: &str) -> Server {
        command
            .env_clear()
            .envs(crate::environment::environment(home))
            .args(["serve", "--port", "0"])
            .args(options.split_whitespace());
        let mut process = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let log = Output::of(process.stdout.take().unwrap());
        let welcome = log.wait_for("\n");
        let first = welcome.lines().next().unwrap();
        let port = first
            .trim_end_matches('.')
            .rsplit(':')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        Server { process, port, log }
    }

    /// Waits for the log to have these words, and returns all of it.
    #[track_caller]
    pub fn log_with(&self, words: &str) -> String {
        self.log.wait_for(words)
    }

    /// The arguments that make OpenSSH's client visit, with no key and none of the user's own files.
    pub fn ssh(&self, user: &str, command: &str) -> Vec<String> {
        let options = "-F none -o IdentityFile=none -o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no -o LogLevel=ERROR";
        let line = format!("-t {options} -p {} {user}@127.0.0.1 {command}", self.port);
        line.split(' ').map(String::from).collect()
    }

    pub fn visit(&self, user: &str, key: Option<&Arc<PrivateKey>>, command: &str) -> Visitor {
        self.visit_with(Config::default(), user, key, command)
    }

    pub fn visit_with(
        &self,
        config: Config,
        user: &str,
        key: Option<&Arc<PrivateKey>>,
        command: &str,
    ) -> Visitor {
        let ssh = RUNTIME.block_on(log_in(self.port, config, user, key));
        Visitor::begin(ssh.unwrap(), command)
    }

    /// Returns `None` if the password is refused.
    pub fn visit_by_password(&self, user: &str, password: &str, command: &str) -> Option<Visitor> {
        let ssh = RUNTIME.block_on(log_in_by_password(self.port, user, password))?;
        Some(Visitor::begin(ssh, command))
    }

    /// Gives a name this password, and the key too if there is one.
    pub fn set_password(&self, user: &str, key: Option<&Arc<PrivateKey>>, password: &str) {
        let mut visitor = self.visit(user, key, "password");
        visitor.send(format!("{password}\r{password}\r"));
        assert_eq!(visitor.exit_status(), Some(0), "{}", visitor.text());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Visitor {
    pub fn begin(ssh: Handle<Trusting>, command: &str) -> Visitor {
        let channel = RUNTIME.block_on(run_in_terminal(&ssh, command));
        Visitor::on(ssh, channel)
    }

    pub fn on(ssh: Handle<Trusting>, channel: Channel<Msg>) -> Visitor {
        Visitor {
            ssh,
            channel,
            screen: vt100::Parser::default(),
            output: Vec::new(),
            status: None,
            is_closed: false,
        }
    }

    /// The status and the output of a command that prints and ends.
    pub fn outcome(&mut self) -> (Option<u32>, String) {
        (
            self.exit_status(),
            String::from_utf8_lossy(&self.output).into_owned(),
        )
    }

    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Visitor {
        RUNTIME
            .block_on(self.channel.data_bytes(keys.as_ref().to_vec()))
            .unwrap();
        self
    }

    pub fn text(&self) -> String {
        self.screen.screen().contents()
    }

    #[track_caller]
    pub fn wait_until(&mut self, done: impl Fn(&Visitor) -> bool) -> &mut Visitor {
        while !done(self) {
            let next = RUNTIME
                .block_on(async { tokio::time::timeout(PATIENCE, self.channel.wait()).await });
            assert!(
                next.is_ok() && !self.is_closed,
                "gave up waiting at:\n{}",
                self.text()
            );
            match next.unwrap() {
                Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. }) => {
                    self.screen.process(&data);
                    self.output.extend(&data[..]);
                }
                Some(ChannelMsg::ExitStatus { exit_status }) => self.status = Some(exit_status),
                Some(ChannelMsg::Close) | None => self.is_closed = true,
                Some(_) => {}
            }
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Visitor {
        self.wait_until(|visitor| visitor.text().contains(words))
    }

    /// The code that follows these words.
    #[track_caller]
    pub fn word_after(&mut self, words: &str) -> String {
        let text = self.wait_for(words).text();
        let rest = text.split_once(words).unwrap().1;
        rest.chars()
            .take_while(char::is_ascii_alphanumeric)
            .collect()
    }

    #[track_caller]
    pub fn exit_status(&mut self) -> Option<u32> {
        self.wait_until(|visitor| visitor.is_closed).status
    }

    pub fn is_as_it_was(&self) -> bool {
        let screen = self.screen.screen();
        !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste()
    }
}
