//! `pig serve`: an SSH server whose visitors get the game and nothing else.
//!
//! This file accepts sockets. `ssh` logs each in, `channel` carries its bytes, and a `Connection` gives
//! them to the same front ends as on this machine. Their host is in `host`, which describes
//! the `lobby` and a `table` to them. The rooms that all visitors share are in the `Registry`.
//! Only this file, `ssh`, `door`, `channel` and `outgoing` are asynchronous.
//!
//! A `Room` finds a visitor's seat by their connection, so a request never names one. Each room has its own
//! lock. `Registry::change` stores a change in one transaction before the lock is let go and the other visitors
//! are woken, or else undoes it. A visitor always draws the newest state, and only as fast as their client
//! acknowledges it, so a slow link holds up nobody.
//!
//! A visitor's keys are handled in short steps, so they can be paced. Solving, hashing passwords and reading
//! past games are jobs in the pool. A room with nobody in it has its game only in the database, and no timer:
//! old tables are closed as visitors arrive.

mod access;
mod address;
mod admin;
mod channel;
mod command;
mod connection;
mod database;
mod door;
mod ending;
mod errand;
mod error;
mod folder;
mod host;
mod index;
mod kept;
mod keys;
mod limits;
mod lobby;
mod log;
mod names;
mod options;
mod outgoing;
mod passwords;
mod registry;
mod room;
mod screen;
mod server_key;
mod shared_room;
mod ssh;
mod standings;
mod table;
#[cfg(test)]
mod tests;
mod upgrade;
mod visitor;

use std::io::Write;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::{JoinSet, block_in_place};
use tokio::time::MissedTickBehavior;

use crate::platform::{self, Stdout, files};
use crate::play::Pace;
use crate::text;
use access::Access;
use address::PublicAddress;
pub use admin::{PlayersOptions, players};
pub use error::ServeError;
use folder::Folder;
pub use kept::KeptGames;
use limits::ConnectionLimits;
use log::Log;
pub use options::ServeOptions;
use registry::{Registry, RegistryOptions};
use room::TableOptions;
use server_key::ServerKey;
use ssh::Server;

/// How long visitors get to hear that the server is stopping.
const FAREWELL_TIME: Duration = Duration::from_secs(2);

/// While anybody is connected, the server looks this often for a reason to end their visit.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

pub fn run(
    options: &ServeOptions,
    usual_table: TableOptions,
    pace: Pace,
) -> Result<(), ServeError> {
    if let Some(path) = &options.backup {
        return admin::back_up(path);
    }
    // Otherwise crossterm would draw the visitors' screens on this machine's console.
    if !platform::terminal::can_write_codes() {
        return Err(ServeError::NoEscapeCodes);
    }
    let access = Access::open(options)?;
    let folder = Folder::of_user()?;
    let database = folder.open_database()?;
    let server_key = ServerKey::open(folder.host_key_path())?;
    let fingerprint = keys::fingerprint(server_key.key.public_key());
    files::allow_many_open_files();

    // A visitor who waits for a slow disk has a thread to do it on.
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(options.max_connections as usize + 64)
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        let (stop, stopping) = watch::channel(false);
        let on_signal = stop.clone();
        platform::on_request_to_stop(move || {
            on_signal.send_replace(true);
        })?;
        let address = SocketAddr::new(options.listen, options.port);
        let listener = listen(address).map_err(|error| ServeError::Listen(address, error))?;

        let registry_options = RegistryOptions::new(options, usual_table, pace);
        let registry = Registry::open(
            database,
            registry_options,
            Log::to_standard_output()?,
            crate::clock::now(),
        )?;
        let _ = Stdout.write_all(
            welcome(
                listener.local_addr()?,
                options.address.as_ref(),
                &fingerprint,
            )
            .as_bytes(),
        );
        for warning in registry
            .warnings()
            .map_err(|error| registry.database.error(error))?
        {
            registry.log.write(&warning);
        }
        let server = Server {
            config: ssh::config(server_key.key.clone(), access.needs_key()),
            access,
            limits: ConnectionLimits::new(options.max_connections, options.max_per_address),
            password_guesses: Mutex::default(),
            registry: Arc::new(registry),
            stopping,
        };
        let server = Arc::new(server);
        accept(listener, &server, &stop).await;
        finish(&server.registry, &server_key)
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

async fn accept(listener: TcpListener, server: &Arc<Server>, stop: &watch::Sender<bool>) {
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
                    connections.spawn(ssh::connect(Arc::clone(server), socket, peer.ip()));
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
                block_in_place(|| server.registry.check_visitors(&server.access));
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

/// Writes what is not on the disk, as the host key and the database are not if their folder was deleted.
fn finish(registry: &Registry, server_key: &ServerKey) -> Result<(), ServeError> {
    if let Err(error) = server_key.save_if_missing() {
        registry
            .log
            .write(&format!("The host key is lost. {error}"));
    }
    let outcome = registry.database.finish();
    registry.log.finish(match outcome {
        Ok(()) => "Stopped. The tables are saved.",
        Err(_) => "Stopped.",
    });
    outcome
}

/// The first lines that the operator sees.
fn welcome(address: SocketAddr, public: Option<&PublicAddress>, fingerprint: &str) -> String {
    let by_name = address.ip().is_unspecified().then(|| PublicAddress {
        host: platform::host_name(),
        port: None,
    });
    let destination = address::for_ssh(public.or(by_name.as_ref()), address);
    let mut lines = vec![format!("Pig is listening on {address}.")];
    if address.ip().is_loopback() {
        lines.push(
            "Only this machine can join. To let others in: pig serve --listen 0.0.0.0".to_string(),
        );
    }
    lines.push(format!(
        "Friends type, with their own name:  ssh {destination}"
    ));
    lines.push(format!("The host key's fingerprint is {fingerprint}"));
    lines.join("\n") + "\n"
}
