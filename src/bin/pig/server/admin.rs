//! `pig players` and `pig serve --backup`: what the host does from outside, while the server runs or not.

use std::path::Path;

use clap::{Args, Subcommand};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::database::{Database, Survives, folder, players, tables};
use super::error::ServeError;
use super::people::{Player, names, passwords};
use crate::{saves, text};

const NEW_PASSWORD_LENGTH: usize = 12;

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
    /// Print the tickets of a guest who has lost theirs
    Ticket {
        /// The guest's name
        name: String,
    },
}

/// Returns what to print.
pub fn players(options: &PlayersOptions) -> Result<String, ServeError> {
    let database = folder::database_for_host()?.map_or_else(Database::empty, Ok)?;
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
            let done = database.write(Survives::PowerCut, |sql| {
                players::reset(sql, player.id, &hash)
            });
            done.map_err(|error| database.error(error))?;
            Ok(password)
        }
        Some(PlayersCommand::Remove { name }) => {
            let player = find(&database, name)?;
            let done = database.write(Survives::PowerCut, |sql| players::remove(sql, player.id));
            done.map_err(|error| database.error(error))?;
            Ok(format!("The name {} is free.", player.name))
        }
        Some(PlayersCommand::Ticket { name }) => tickets(&database, name),
    }
}

fn find(database: &Database, name: &str) -> Result<Player, ServeError> {
    let found = database
        .read(|sql| players::find(sql, name))
        .map_err(|error| database.error(error))?;
    found.ok_or_else(|| ServeError::NoSuchPlayer(name.to_string()))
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
    let mut rows = vec![
        ["Name", "Last came", "Opened by"]
            .map(String::from)
            .to_vec(),
    ];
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

fn tickets(database: &Database, name: &str) -> Result<String, ServeError> {
    let mut lines = Vec::new();
    let read = database.report(|sql| {
        for code in tables::codes(sql)? {
            let Ok(table) = tables::load(sql, &code) else {
                continue;
            };
            let names: Vec<String> = table
                .members
                .iter()
                .map(|member| member.name.clone())
                .collect();
            for member in table.members.iter().filter(|member| !member.has_given_up) {
                if let Some(ticket) = member
                    .owner
                    .ticket()
                    .filter(|_| names::are_alike(&member.name, name))
                {
                    lines.push(format!("{ticket}  at table {code}: {}", text::list(&names)));
                }
            }
        }
        Ok(())
    });
    read.map_err(|error| database.error(error))?;
    if lines.is_empty() {
        return Err(ServeError::NoSuchGuest(name.to_string()));
    }
    Ok(lines.join("\n"))
}

pub fn back_up(path: &Path) -> Result<(), ServeError> {
    if path.symlink_metadata().is_ok() {
        return Err(ServeError::BackupExists(path.into()));
    }
    folder::database_for_host()?
        .ok_or(ServeError::NeverRun)?
        .copy_to(path)
}
