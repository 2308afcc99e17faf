//! What a visitor typed after the host's name.

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use serde_json::{Value, json};

use crate::cli::{NewOptions, RemoteCli};
use crate::lobby::{Listing, TableOptions};
use crate::play::{Seat, Settings, SettingsError};
use crate::text;
use crate::wording::server;

/// Room for a table of 98 bots.
const MAX_BYTES: usize = 2048;

/// The command is only ever split into words and matched with ours. No shell sees it.
pub fn parse(command: &[u8]) -> Result<RemoteCli, clap::Error> {
    let usage_error = |message: &str| RemoteCli::command().error(ErrorKind::InvalidValue, message);
    if command.len() > MAX_BYTES {
        return Err(usage_error(&format!(
            "a command is {MAX_BYTES} bytes at most"
        )));
    }
    let words = shlex::split(&String::from_utf8_lossy(command));
    RemoteCli::try_parse_from(words.ok_or_else(|| usage_error("a quote is not closed"))?)
}

/// The options, laid over the rules that a table has already.
pub fn table_options(
    options: &NewOptions,
    under: &Settings,
) -> Result<TableOptions, SettingsError> {
    let choices = options.rules.over(under.choices);
    let seats: Vec<Seat> = options.bot.iter().copied().map(Seat::bot).collect();
    let seats_wanted = options.seats.map(|seats| seats as usize);
    if let Some(wanted) = seats_wanted
        && wanted <= seats.len()
    {
        return Err(SettingsError::TooManyBots(wanted));
    }
    choices.check(seats_wanted.unwrap_or(2).max(1 + seats.len()))?;
    Ok(TableOptions {
        settings: Settings {
            choices,
            seats,
            seed: None,
            wins_needed: options.wins.or(under.wins_needed),
        },
        is_private: options.private,
        allows_coach: options.coach || options.tutor,
        seats_wanted,
    })
}

/// The answer to `tables`.
pub fn tables(listings: &[Listing], json: bool) -> String {
    if json {
        let as_json = |table: &Listing| json!({"code": table.code, "players": table.players, "state": table.stage.name()});
        return format!("{:#}", Value::from_iter(listings.iter().map(as_json)));
    }
    if listings.is_empty() {
        return "No open tables.".to_string();
    }
    let mut rows = vec![
        ["Code", "State", "Rules", "Players"]
            .map(String::from)
            .to_vec(),
    ];
    for table in listings {
        let (stage, rules) = (
            table.stage.name().to_string(),
            server::table_rules(&table.settings),
        );
        rows.push(vec![
            table.code.clone(),
            stage,
            rules,
            text::clip(&table.players.join(", "), 200),
        ]);
    }
    text::table(&rows, 0..0).join("\n")
}
