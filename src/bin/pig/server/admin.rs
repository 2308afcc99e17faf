//! `pig players` and `pig serve --backup`: what the host does from outside, while the server runs or not.

use std::net::TcpStream;
use std::path::Path;
use std::time::Duration;

use clap::{Args, Subcommand};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::database::{Database, Survives, folder, players};
use super::database::{Sql, Stored, notes};
use super::error::ServeError;
use super::log;
use super::people::PlayerId;
use super::people::names::Likeness;
use super::people::{Player, passwords};
use crate::platform;
use crate::{saves, text};

const NEW_PASSWORD_LENGTH: usize = 12;

/// How alike, from 0 to 1, a name has to be to be suggested.
const NEAR_ENOUGH: f64 = 0.7;

/// The options of `pig players`.
#[derive(Debug, Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct PlayersOptions {
    #[command(subcommand)]
    command: Option<PlayersCommand>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// With none, the players are listed.
#[derive(Debug, Subcommand)]
enum PlayersCommand {
    /// Remove a name's keys, and print a new password for it
    Reset {
        /// The player's name
        name: String,
    },
    /// Free a name. Its games are kept, but do not pass to its next owner
    Remove {
        /// The player's name
        name: String,
    },
}

/// Returns what to print.
pub fn players(options: &PlayersOptions) -> Result<String, ServeError> {
    let database = folder::database_for_host()?;
    match &options.command {
        None => {
            let all = database
                .read(players::all)
                .map_err(|error| database.error(error))?;
            Ok(if options.json {
                as_json(&all)
            } else {
                as_table(all)
            })
        }
        Some(PlayersCommand::Reset { name }) => {
            let player = find(&database, name)?;
            let password = text::random_code(saves::ID_LETTERS, NEW_PASSWORD_LENGTH);
            let hash = passwords::hash(&password)
                .ok_or(std::io::Error::from(std::io::ErrorKind::OutOfMemory))?;
            let words = format!("{} was reset by the host.", log::quoted(&player.name));
            act(&database, &words, None, |sql| {
                players::reset(sql, player.id, &hash)
            })?;
            // A script takes the password from standard output.
            platform::warn(format!(
                "{} now has no keys, and this password:",
                player.name
            ));
            Ok(password)
        }
        Some(PlayersCommand::Remove { name }) => {
            let player = find(&database, name)?;
            let words = format!("{} was removed by the host.", log::quoted(&player.name));
            act(&database, &words, Some(player.id), |sql| {
                players::remove(sql, player.id)
            })?;
            Ok(format!("{} is removed, and the name is free.", player.name))
        }
    }
}

/// Makes a change, and leaves word of it for the server.
fn act(
    database: &Database,
    words: &str,
    removed: Option<PlayerId>,
    change: impl FnOnce(&Sql) -> Stored<()>,
) -> Result<(), ServeError> {
    let done = database.write(Survives::PowerCut, |sql| {
        change(sql)?;
        notes::add_action(sql, words, removed)?;
        notes::get(sql, notes::LISTENING)
    });
    let listening = done.map_err(|error| database.error(error))?;
    // A server with no visitors has no timer, so it is woken by a connection that says nothing.
    if let Some(Ok(address)) = listening.map(|address| address.parse())
        && folder::is_server_running()
    {
        let _ = TcpStream::connect_timeout(&address, Duration::from_secs(1));
    }
    Ok(())
}

/// It takes the exact name, apart from case.
fn find(database: &Database, name: &str) -> Result<Player, ServeError> {
    let failed = |error| database.error(error);
    if let Some(player) = database
        .read(|sql| players::find_exact(sql, name))
        .map_err(failed)?
    {
        return Ok(player);
    }
    let typed = Likeness::of(name).shape;
    let (mut nearest, mut likeness) = (None, NEAR_ENOUGH);
    for (player, ..) in database.read(players::all).map_err(failed)? {
        let own = strsim::jaro(&typed, &Likeness::of(&player.name).shape);
        if own > likeness {
            (nearest, likeness) = (Some(player.name), own);
        }
    }
    Err(match nearest {
        Some(near) => ServeError::NearName(name.to_string(), near),
        None => ServeError::NoSuchPlayer(name.to_string()),
    })
}

fn as_json(all: &[(Player, Timestamp, u64)]) -> String {
    let fields = all.iter().map(|(player, last_came, keys)| {
            json!({"name": player.name, "last_came": last_came, "keys": keys, "has_password": player.password.is_some(), "is_banned": player.is_banned})
        });
    format!("{:#}", Value::from_iter(fields))
}

fn as_table(all: Vec<(Player, Timestamp, u64)>) -> String {
    if all.is_empty() {
        return "Nobody owns a name yet.".to_string();
    }
    let zone = TimeZone::system();
    let mut rows = vec![text::headings(&["Name", "Last came", "Opened by"])];
    for (player, last_came, keys) in all {
        let mut ways = Vec::from_iter((keys > 0).then(|| text::count(keys, "key")));
        ways.extend(player.password.map(|_| "a password".to_string()));
        let last_came = zone
            .to_datetime(last_came)
            .strftime("%Y-%m-%d %H:%M")
            .to_string();
        let ways = if player.is_banned {
            "nothing: banned".to_string()
        } else {
            text::list(&ways)
        };
        rows.push(vec![player.name, last_came, ways]);
    }
    text::table(&rows, |_| false).join("\n")
}

pub fn back_up(path: &Path) -> Result<(), ServeError> {
    if path.symlink_metadata().is_ok() {
        return Err(ServeError::BackupExists(path.into()));
    }
    folder::database_to_back_up()?.copy_to(path)
}
