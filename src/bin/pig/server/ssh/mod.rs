//! SSH. This file accepts sockets, `handler` and `login` log each in, and `channel` carries its bytes.

pub mod access;
mod channel;
mod handler;
pub mod host_key;
pub mod limits;
mod login;
mod outgoing;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use russh::server::Config;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::{JoinSet, block_in_place};
use tokio::time::MissedTickBehavior;

use super::database::players;
use super::options::ServeOptions;
use super::refusal::Refusal;
use super::registry::Registry;
use super::registry::guesses::Guesses;
use crate::{platform, text};
use access::{Access, AccessLevel};
use host_key::HostKey;
use limits::ConnectionLimits;

/// How long visitors get to hear that the server is stopping.
const FAREWELL_TIME: Duration = Duration::from_secs(2);

/// While anybody is connected, the server looks this often for a reason to end their visit.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// What every connection shares.
pub struct Server {
    config: Arc<Config>,
    access: Access,
    limits: ConnectionLimits,
    password_guesses: Mutex<Guesses>,
    pub registry: Arc<Registry>,
    stopping: watch::Receiver<bool>,
}

impl Server {
    pub fn new(
        options: &ServeOptions,
        host_key: &HostKey,
        access: Access,
        registry: Registry,
        stopping: watch::Receiver<bool>,
    ) -> Arc<Server> {
        Arc::new(Server {
            config: handler::config(host_key.key.clone(), login::first_methods(&access)),
            access,
            limits: ConnectionLimits::new(options.max_connections, options.max_per_address),
            password_guesses: Mutex::default(),
            registry: Arc::new(registry),
            stopping,
        })
    }

    /// Ends the visits that the host has taken the right to, in a file or with `pig players`.
    fn check_visitors(&self) {
        self.access.read_again(&self.registry.log);
        for visitor in self.registry.visitors() {
            let level = |key: &Option<String>| key.as_deref().map(|key| self.access.level(key));
            if level(&visitor.key) == Some(AccessLevel::Refused)
                || level(&visitor.moderator_key)
                    .is_some_and(|level| level != AccessLevel::Moderator)
            {
                visitor.dismiss(Refusal::KeyTakenOut);
            }
            if let Some(player) = &visitor.player
                && self.registry.read(|sql| players::is_current(sql, player)) == Ok(false)
            {
                visitor.dismiss(Refusal::NameWasReset);
            }
        }
    }
}

pub fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => tokio::net::TcpSocket::new_v4()?,
        SocketAddr::V6(_) => tokio::net::TcpSocket::new_v6()?,
    };
    socket.set_reuseaddr(platform::REUSES_ADDRESS)?;
    socket.bind(address)?;
    // A whole class may connect in the same second.
    socket.listen(1024)
}

pub async fn accept(listener: TcpListener, server: &Arc<Server>, stop: &watch::Sender<bool>) {
    let mut stopping = server.stopping.clone();
    let mut connections = JoinSet::new();
    let mut is_failing = false;
    let mut checks = tokio::time::interval(CHECK_INTERVAL);
    checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((socket, peer)) => {
                    is_failing = false;
                    connections.spawn(handler::connect(Arc::clone(server), socket, peer.ip()));
                }
                Err(error) => {
                    if !is_failing {
                        let words = format!("Cannot accept a connection: {}.", text::cause(&error));
                        server.registry.log.write_about("failures to accept", &words);
                    }
                    is_failing = true;
                    // Most likely there are no descriptors left. Some will come back.
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            },
            Some(_) = connections.join_next() => {}
            _ = checks.tick(), if !connections.is_empty() => {
                block_in_place(|| server.check_visitors());
            }
            _ = stopping.changed() => break,
        }
        if server.registry.database.health().is_err() {
            stop.send_replace(true);
        }
    }
    drop(listener);

    let all_gone = async { while connections.join_next().await.is_some() {} };
    let _ = tokio::time::timeout(FAREWELL_TIME, all_gone).await;
}
