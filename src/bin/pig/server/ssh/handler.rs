//! The SSH side of one connection, up to the start of its visit. `login` decides who logs in.
//!
//! Whatever has no method here is refused by russh: forwarding of every kind, for one.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use russh::keys::{Certificate, PrivateKey};
use russh::server::{
    self, Auth, ChannelOpenHandle, Config, Handler, Msg, PublicKeyOffer, Response,
    VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelWriteHalf, MethodKind, MethodSet, Preferred, Pty, kex};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;

use super::Server;
use super::channel::{HANG_UP_TIME, Input, SshChannel};
use super::login::LoggingIn;
use super::outgoing::Outgoing;
use crate::server::people::keys::fingerprint;
use crate::server::people::visitor::{ClientSettings, Login};

/// From connecting to starting a visit. A first-time visitor has a host key to accept in it.
const LOGIN_TIME: Duration = Duration::from_secs(60);

const MAX_WAITING_INPUTS: usize = 4;
const MAX_VARIABLE: usize = 100;

pub fn config(host_key: PrivateKey, methods: &[MethodKind]) -> Arc<Config> {
    Arc::new(Config {
        keys: vec![host_key],
        methods: MethodSet::from(methods),
        preferred: algorithms(),
        auth_rejection_time: Duration::ZERO,
        max_auth_attempts: 20,
        window_size: 64 << 10,
        event_buffer_size: 2,
        channel_buffer_size: 1,
        // Keepalives spare a player who is only thinking. russh sends them before login too, where
        // OpenSSH takes one for an error, so none may be due until the time to log in is over.
        keepalive_interval: Some(LOGIN_TIME),
        // This ends a dead link that is still being sent a game, and the next ends a quiet one.
        keepalive_max: 1,
        inactivity_timeout: Some(Duration::from_secs(90)),
        ..Config::default()
    })
}

/// russh's own choice, and the key exchanges that older phone and Java clients need.
fn algorithms() -> Preferred {
    let mut algorithms = Preferred::default();
    algorithms.kex.to_mut().extend([
        kex::ECDH_SHA2_NISTP256,
        kex::ECDH_SHA2_NISTP384,
        kex::ECDH_SHA2_NISTP521,
    ]);
    algorithms
}

/// Runs one connection to its end. Dropping russh's future is what closes the socket.
pub async fn connect(server: Arc<Server>, socket: TcpStream, address: IpAddr) {
    let Some(permit) = server.limits.admit(address) else {
        return;
    };
    let Ok(reached_at) = socket.local_addr() else {
        return;
    };
    let _ = socket.set_nodelay(true);
    let Some(software) = first_line(&socket).await else {
        return;
    };
    let (start, started) = oneshot::channel();
    let mut stopping = server.stopping.clone();
    let config = Arc::clone(&server.config);
    let address = address.to_canonical();
    let handler = SshHandler {
        server: Arc::clone(&server),
        logging_in: LoggingIn::new(Arc::clone(&server), address, &software),
        address,
        reached_at,
        client: ClientSettings::default(),
        channel: None,
        start: Some(start),
        visit: None,
    };

    let ssh = async {
        let (_handle, running) = server::start_stream(config, socket, handler).await?;
        running.await
    };
    let mut visit_task = JoinSet::new();
    let mut has_visited = false;
    let visit = async {
        let (channel, command): (SshChannel, Vec<u8>) = tokio::select! {
            started = tokio::time::timeout(LOGIN_TIME, started) => started.ok()?.ok()?,
            _ = stopping.changed() => return None,
        };
        has_visited = true;
        // On a task of its own, a visit is not cut short by a hang-up, and its panic is nobody else's.
        visit_task.spawn(channel.run(command, permit.refusal));
        let is_welcome = visit_task.join_next().await?.ok()?;
        if is_welcome {
            // OpenSSH drops the output that it has not passed on yet if the server hangs up first.
            std::future::pending::<()>().await;
        }
        tokio::time::sleep(HANG_UP_TIME).await;
        Some(())
    };
    let why = tokio::select! {
        outcome = Box::pin(ssh) => outcome.err().map_or("it hung up".to_string(), |error| error.to_string()),
        _ = visit => "it took too long".to_string(),
    };
    if !has_visited && !*server.stopping.borrow() {
        let words = format!("A client at {address} started no visit: {why}");
        server.registry.log.write_about("failed logins", &words);
    }
    // A visit may still be at work after a hang-up, and counts against the limits until it ends.
    visit_task.join_next().await;
    drop(permit);
}

/// The client's name, which russh does not pass on before a login. It is blank if the client waits for
/// the server to speak first, and there is none if it has hung up without a word.
async fn first_line(socket: &TcpStream) -> Option<String> {
    let mut bytes = [0; 64];
    match tokio::time::timeout(Duration::from_millis(100), socket.peek(&mut bytes)).await {
        Ok(Ok(0) | Err(_)) => None,
        _ => Some(String::from_utf8_lossy(&bytes).into_owned()),
    }
}

/// One connection's state in russh's callbacks.
struct SshHandler {
    server: Arc<Server>,
    logging_in: LoggingIn,
    address: IpAddr,
    reached_at: SocketAddr,
    client: ClientSettings,
    /// The channel that is open and has no visit yet.
    channel: Option<ChannelWriteHalf<Msg>>,
    /// A connection has one visit, which is handed over here.
    start: Option<oneshot::Sender<(SshChannel, Vec<u8>)>>,
    visit: Option<(ChannelId, mpsc::Sender<Input>)>,
}

/// What each of russh's callbacks returns. An error ends the connection.
type Outcome<T = ()> = Result<T, russh::Error>;

impl SshHandler {
    fn start_visit(&mut self, id: ChannelId, command: &[u8], ssh: &mut server::Session) -> Outcome {
        let Some(channel) = self.channel.take_if(|channel| channel.id() == id) else {
            return ssh.channel_failure(id);
        };
        let Some(start) = self.start.take() else {
            return ssh.channel_failure(id);
        };
        let (sender, inputs) = mpsc::channel(MAX_WAITING_INPUTS);
        self.visit = Some((id, sender));
        let channel = SshChannel {
            registry: Arc::clone(&self.server.registry),
            stopping: self.server.stopping.clone(),
            login: Login {
                credentials: self.logging_in.credentials.clone(),
                address: self.address,
                server: self.reached_at,
                client: self.client.clone(),
            },
            outgoing: Outgoing::new(channel, ssh.handle()),
            inputs,
        };
        let _ = start.send((channel, command.to_vec()));
        ssh.channel_success(id)
    }

    async fn pass_on(&mut self, id: ChannelId, input: Input) -> Outcome {
        if let Some((channel, inputs)) = &self.visit
            && *channel == id
        {
            let _ = inputs.send(input).await;
        }
        Ok(())
    }
}

impl Handler for SshHandler {
    type Error = russh::Error;

    async fn auth_none(&mut self, _: &str) -> Outcome<Auth> {
        Ok(self.logging_in.list_methods())
    }

    async fn auth_publickey_offered(
        &mut self,
        user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Outcome<Auth> {
        Ok(self
            .logging_in
            .offer_key(user, &fingerprint(offer.public_key)))
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Outcome<Auth> {
        Ok(self
            .logging_in
            .prove_key(user, &fingerprint(key.public_key)))
    }

    /// A certificate counts as the key that is in it, whoever has signed it.
    async fn auth_openssh_certificate(
        &mut self,
        user: &str,
        certificate: &Certificate,
    ) -> Outcome<Auth> {
        let key = certificate.public_key().clone().into();
        Ok(self.logging_in.prove_key(user, &fingerprint(&key)))
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        answers: Option<Response<'a>>,
    ) -> Outcome<Auth> {
        let Some(mut answers) = answers else {
            return Ok(self.logging_in.ask(user));
        };
        let answer = answers.next().unwrap_or_default();
        Ok(self
            .logging_in
            .answer(user, &String::from_utf8_lossy(&answer))
            .await)
    }

    async fn auth_password(&mut self, user: &str, password: &str) -> Outcome<Auth> {
        Ok(self.logging_in.take_password(user, password).await)
    }

    /// A channel that could get no visit is refused, by dropping `reply`. An `ssh` that shares
    /// connections then makes a new one, which it does not do if only its command is refused.
    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut server::Session,
    ) -> Outcome {
        if self.channel.is_none() && self.start.is_some() {
            // A channel that is held and not read freezes the connection, so that half is dropped.
            let (_, writer) = channel.split();
            self.channel = Some(writer);
            // A terminal and its variables belong to their channel (RFC 4254, section 6.2).
            self.client = ClientSettings::default();
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        ssh: &mut server::Session,
    ) -> Outcome {
        self.client.term = Some(term.chars().take(MAX_VARIABLE).collect());
        self.client.resize(columns, rows);
        ssh.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        ssh: &mut server::Session,
    ) -> Outcome {
        let value: String = value.chars().take(MAX_VARIABLE).collect();
        match name {
            "LC_ALL" => self.client.locale[0] = value,
            "LC_CTYPE" => self.client.locale[1] = value,
            "LANG" => self.client.locale[2] = value,
            "TZ" => self.client.zone = value,
            "NO_COLOR" => self.client.no_color = !value.is_empty(),
            _ => return ssh.channel_failure(id),
        }
        ssh.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, ssh: &mut server::Session) -> Outcome {
        self.start_visit(id, b"", ssh)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        command: &[u8],
        ssh: &mut server::Session,
    ) -> Outcome {
        self.start_visit(id, command, ssh)
    }

    /// A request that is left unanswered would hang `sftp`. Its channel makes way for a game's.
    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _: &str,
        ssh: &mut server::Session,
    ) -> Outcome {
        ssh.channel_failure(id)?;
        if self.channel.take_if(|channel| channel.id() == id).is_some() {
            ssh.close(id)?;
        }
        Ok(())
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        ssh: &mut server::Session,
    ) -> Outcome {
        ssh.channel_failure(id)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut server::Session,
    ) -> Outcome {
        self.client.resize(columns, rows);
        let (columns, rows) = self.client.size;
        self.pass_on(id, Input::Resize(columns, rows)).await
    }

    async fn data(&mut self, id: ChannelId, bytes: &[u8], _: &mut server::Session) -> Outcome {
        self.pass_on(id, Input::Bytes(bytes.to_vec())).await
    }

    async fn channel_eof(&mut self, id: ChannelId, _: &mut server::Session) -> Outcome {
        self.pass_on(id, Input::End).await
    }

    async fn channel_close(&mut self, id: ChannelId, _: &mut server::Session) -> Outcome {
        self.channel.take_if(|channel| channel.id() == id);
        self.visit.take_if(|(channel, _)| *channel == id);
        Ok(())
    }
}
