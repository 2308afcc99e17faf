//! `pig serve`: an SSH server whose visitors get the game and nothing else.
//!
//! The folders follow a visit, and each imports only those after it:
//!
//! | Folder | Has |
//! |---|---|
//! | `ssh` | sockets, logging in, channels, and what is sent. Only this is asynchronous |
//! | `visit` | one visitor: their connection, and their host with its stages and commands |
//! | `pages` | what they are shown: the lobby, or a table |
//! | `registry` | all tables and names, bans, and limits |
//! | `database` | all SQL, and the upgrade |
//! | `room` | one table |
//! | `people` | names, keys, passwords and addresses |
//!
//! A `Room` finds a visitor's seat by their connection, so a request never names one. Each room has its own
//! lock. `Registry::change` stores a change in one transaction before the lock is let go and the other visitors
//! are woken, or else undoes it. A visitor always draws the newest state, and only as fast as their client
//! acknowledges it, so a slow link holds up nobody.
//!
//! A visitor's keys are handled in short steps, so they can be paced. Solving, hashing passwords and reading
//! past games are jobs in the pool. A room with nobody in it has its game only in the database, and no timer:
//! old tables are closed as visitors arrive.

mod admin;
mod database;
mod error;
mod log;
mod options;
mod pages;
mod people;
mod refusal;
mod registry;
mod room;
mod ssh;
#[cfg(test)]
mod tests;
mod visit;

use std::io::Write;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use tokio::sync::watch;

use crate::platform::{self, Stdout, files};
use crate::play::Pace;
pub use admin::{PlayersOptions, players};
use database::folder::Folder;
pub use database::reports::GamesInDatabase;
use database::{Survives, notes};
use error::ServeError;
use log::Log;
pub use options::ServeOptions;
use people::address::{PublicAddress, SshAddress};
use people::keys;
use registry::Registry;
use room::TableOptions;
use ssh::Server;

use ssh::host_key::HostKey;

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
    let registry_options = options.for_registry(usual_table, pace)?;
    let folder = Folder::of_user()?;
    let database = folder.open_database()?;
    let host_key = HostKey::open(folder.host_key_path())?;
    let fingerprint = keys::fingerprint(host_key.key.public_key());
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
        let listener = ssh::listen(address).map_err(|error| ServeError::Listen(address, error))?;

        let registry = Registry::open(
            database,
            registry_options,
            Log::to(Stdout)?,
            crate::clock::now(),
        )?;
        note_address(&registry, listener.local_addr()?);
        let _ = Stdout.write_all(
            welcome(
                listener.local_addr()?,
                options.address.as_ref(),
                &fingerprint,
            )
            .as_bytes(),
        );
        registry.follow_host(crate::clock::now());
        for warning in registry
            .warnings()
            .map_err(|error| registry.database.error(error))?
        {
            registry.log.write(&warning);
        }
        let server = Server::new(options, &host_key, registry, stopping);
        ssh::accept(listener, &server, &stop).await;
        finish(&server.registry, &host_key)
    });
    // Every move is on the disk already, so nothing is worth waiting for.
    runtime.shutdown_background();
    outcome
}

/// For `pig players`, which has to wake the server.
fn note_address(registry: &Registry, mut address: SocketAddr) {
    match address {
        SocketAddr::V4(_) if address.ip().is_unspecified() => {
            address.set_ip(Ipv4Addr::LOCALHOST.into())
        }
        SocketAddr::V6(_) if address.ip().is_unspecified() => {
            address.set_ip(Ipv6Addr::LOCALHOST.into())
        }
        _ => {}
    }
    let address = address.to_string();
    let _ = registry.write(Survives::Kill, |sql| {
        notes::set(sql, notes::LISTENING, &address)
    });
}

/// Writes what is not on the disk, as the host key and the database are not if their folder was deleted.
fn finish(registry: &Registry, host_key: &HostKey) -> Result<(), ServeError> {
    if let Err(error) = host_key.save_if_missing() {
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
    let command = SshAddress::new(public.or(by_name.as_ref()), address).command(None);
    let mut lines = vec![format!("Pig is listening on {address}.")];
    if address.ip().is_loopback() {
        lines.push(
            "Only this machine can join. To let others in: pig serve --listen 0.0.0.0".to_string(),
        );
    }
    lines.push(format!("Friends type:  {command}"));
    lines.push(format!("The host key's fingerprint is {fingerprint}"));
    lines.join("\n") + "\n"
}
