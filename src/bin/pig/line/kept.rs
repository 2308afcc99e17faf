//! Asking a server about one's kept games, in the lobby or at a table.

use super::reply::Reply;
use crate::cli::{self, RemoteCommand, Report, StatsOptions};
use crate::error::clap_message;

pub const HELP: &str = "For your finished games: history, stats, stats NAME, or review ID.";

/// These take the options that they take after `ssh`.
pub fn reply(verb: &str, rest: &str) -> Option<Reply> {
    if !matches!(verb, "history" | "stats" | "review") {
        return None;
    }
    // Here a name with a space or an apostrophe needs no quotes.
    if verb == "stats" && !rest.is_empty() && !rest.contains("--") {
        let name = Some(rest.to_string());
        return Some(Reply::Report(Report::Stats(StatsOptions {
            name,
            json: false,
        })));
    }
    match cli::parse_remote(&format!("{verb} {rest}")).map(|cli| cli.command) {
        Ok(Some(RemoteCommand::Report(report))) => Some(Reply::Report(report)),
        Ok(_) => None,
        Err(error) => Some(Reply::say(clap_message(&error))),
    }
}
