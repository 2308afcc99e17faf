//! SSH. This file accepts sockets, `handler` and `login` log each in, and `channel` carries its bytes.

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

use super::options::ServeOptions;
use super::registry::Registry;
use super::registry::guesses::Guesses;
use crate::{platform, text};

use host_key::HostKey;
use limits::ConnectionLimits;

/// How long visitors get to hear that the server is stopping.
const FAREWELL_TIME: Duration = Duration::from_secs(2);

/// While anybody is connected, the server looks this often for what the host has changed.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// What every connection shares.
pub struct Server {
    config: Arc<Config>,
    limits: ConnectionLimits,
    password_guesses: Mutex<Guesses>,
    pub registry: Arc<Registry>,
    stopping: watch::Receiver<bool>,
}

impl Server {
    pub fn new(
        options: &ServeOptions,
        host_key: &HostKey,
        registry: Registry,
        stopping: watch::Receiver<bool>,
    ) -> Arc<Server> {
        Arc::new(Server {
            config: handler::config(
                host_key.key.clone(),
                login::first_methods(&registry.options.access),
            ),
            limits: ConnectionLimits::new(options.max_connections, options.max_per_address),
            password_guesses: Mutex::default(),
            registry: Arc::new(registry),
            stopping,
        })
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
    let (mut is_failing, mut is_check_due) = (false, false);
    let mut checks = tokio::time::interval(CHECK_INTERVAL);
    checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((socket, peer)) => {
                    (is_failing, is_check_due) = (false, true);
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
            _ = checks.tick(), if is_check_due || !connections.is_empty() => {
                is_check_due = false;
                block_in_place(|| server.registry.follow_host(crate::clock::now()));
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
