//! `pig serve`: an SSH server whose visitors get the game and nothing else.
//!
//! This file accepts sockets. `ssh` logs each in, `channel` carries its bytes, and a `Connection` gives
//! them to the same front ends as on this machine. Their host is in `host`, which describes
//! the `lobby` and a `table` to them. The rooms that all visitors share are in the `Registry`.
//! Only this file, `ssh`, `channel` and `outgoing` are asynchronous.

mod access;
mod channel;
mod command;
mod connection;
mod ending;
mod error;

mod host;
mod index;
mod kept;
mod keys;
mod limits;
mod lobby;
mod log;
mod options;
mod outgoing;
mod registry;
mod room;
mod screen;
mod server_key;
mod shared_room;

mod ssh;
mod storage;
mod table;
#[cfg(test)]
mod tests;
mod visitor;

use std::io::Write;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use russh::keys::HashAlg;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::platform::{self, Stdout, files};
use crate::play::Pace;
use crate::text;
use access::Access;
pub use error::ServeError;
use limits::ConnectionLimits;
use log::Log;
pub use options::ServeOptions;
use registry::{Registry, RegistryOptions};
use server_key::ServerKey;
use ssh::Server;
use storage::Storage;
pub use storage::kept_games;

/// How long visitors get to hear that the server is stopping.
const FAREWELL_TIME: Duration = Duration::from_secs(2);

pub fn run(options: &ServeOptions, pace: Pace) -> Result<(), ServeError> {
    // Otherwise crossterm would draw the visitors' screens on this machine's console.
    if !platform::terminal::can_write_codes() {
        return Err(ServeError::NoEscapeCodes);
    }
    let access = Access::open(options)?;
    let storage = Storage::of_user()?;
    let server_key = ServerKey::open(storage.host_key_path())?;
    let fingerprint = server_key.key.fingerprint(HashAlg::Sha256).to_string();
    files::allow_many_open_files();

    // A visitor who waits for a slow disk has a thread to do it on.
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(options.max_connections as usize + 64)
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        let (stop, stopping) = watch::channel(false);
        platform::on_request_to_stop(move || {
            stop.send_replace(true);
        })?;
        let address = SocketAddr::new(options.listen, options.port);
        let listener = listen(address).map_err(|error| ServeError::Listen(address, error))?;

        let registry_options = RegistryOptions::new(options, pace);
        let registry = Registry::open(
            storage,
            registry_options,
            Log::to_standard_output()?,
            crate::clock::now(),
        )?;
        let _ = Stdout.write_all(welcome(listener.local_addr()?, &fingerprint).as_bytes());
        let server = Server {
            config: ssh::config(server_key.key.clone(), access.needs_key()),
            access,
            limits: ConnectionLimits::new(options.max_connections, options.max_per_address),
            registry: Arc::new(registry),
            stopping,
        };
        accept(listener, Arc::new(server), &server_key).await;
        Ok(())
    });
    // Every move is on the disk already, so nothing is worth waiting for.
    runtime.shutdown_background();
    outcome
}

fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => tokio::net::TcpSocket::new_v4()?,
        SocketAddr::V6(_) => tokio::net::TcpSocket::new_v6()?,
    };
    socket.set_reuseaddr(platform::REUSES_ADDRESS)?;
    socket.bind(address)?;
    // A whole class may connect in the same second.
    socket.listen(1024)
}

async fn accept(listener: TcpListener, server: Arc<Server>, server_key: &ServerKey) {
    let mut stopping = server.stopping.clone();
    let mut connections = JoinSet::new();
    let mut is_failing = false;
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((socket, peer)) => {
                    is_failing = false;
                    connections.spawn(ssh::connect(Arc::clone(&server), socket, peer.ip()));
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
            _ = stopping.changed() => break,
        }
    }
    drop(listener);

    let all_gone = async { while connections.join_next().await.is_some() {} };
    let _ = tokio::time::timeout(FAREWELL_TIME, all_gone).await;
    // The data folder may have been deleted while the server ran.
    if let Err(error) = server_key.save_if_missing() {
        let words = format!("The host key is lost. {error}");
        server.registry.log.write(&words);
    }
    server
        .registry
        .log
        .finish(&match server.registry.save_all() {
            0 => "Stopped. The tables are saved.".to_string(),
            lost => format!(
                "Stopped. {} could not be saved.",
                crate::text::count(lost as u64, "table")
            ),
        });
}

/// The first lines that the operator sees.
fn welcome(address: SocketAddr, fingerprint: &str) -> String {
    let (ip, port) = (address.ip(), address.port());
    let host = if ip.is_unspecified() {
        platform::host_name()
    } else {
        ip.to_string()
    };
    let mut lines = vec![format!("Pig is listening on {address}.")];
    if IpAddr::is_loopback(&ip) {
        lines.push(
            "Only this machine can join. To let others in: pig serve --listen 0.0.0.0".to_string(),
        );
    }
    lines.push(format!(
        "Friends type, with their own name:  ssh -p {port} NAME@{host}"
    ));
    lines.push(format!("The host key's fingerprint is {fingerprint}"));
    lines.join("\n") + "\n"
}
