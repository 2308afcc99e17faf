//! A server's lobby as a numbered list.

use super::kept;
use super::reply::Reply;
use crate::cli;
use crate::host::{Listing, Request, Stage};
use crate::text;
use crate::wording::server;

const MAX_LISTED: usize = 50;

pub fn prompt(tables: &[Listing]) -> String {
    let mut text = if tables.is_empty() {
        "No open tables.\n"
    } else {
        "Open tables:\n"
    }
    .to_string();
    for (number, table) in (1..=MAX_LISTED).zip(tables) {
        let players = text::clip(&text::list(&table.players), 200);
        let rules = server::table_rules(&table.settings);
        let (code, stage) = (&table.code, table.stage.name());
        text += &format!("\t{number}. {code}, {stage}: {players}; {rules}\n");
    }
    if tables.len() > MAX_LISTED {
        text += &format!("\tand {} more\n", tables.len() - MAX_LISTED);
    }
    let blank = match tables.first() {
        Some(table) if table.stage == Stage::Waiting => "joins the first table",
        _ => "makes a table",
    };
    text += &format!("A blank line {blank}.\n");
    text + "Enter a number, a code or a ticket; new, or watch N; list; or quit: "
}

/// A blank line does what Enter does on the full screen.
pub fn reply(answer: &str, tables: &[Listing]) -> Reply {
    let folded = text::fold(answer);
    let (verb, rest) = folded.split_once(' ').unwrap_or((&folded, ""));
    if let Some(reply) = kept::reply(verb, rest) {
        return reply;
    }
    let numbered = |typed: &str| {
        let number: usize = typed.trim().parse().ok()?;
        tables
            .get(number.checked_sub(1)?)
            .filter(|_| number <= MAX_LISTED)
    };
    let chosen = if verb.is_empty() {
        tables.first().filter(|table| table.stage == Stage::Waiting)
    } else {
        numbered(verb)
    };
    let code = numbered(rest).map_or(rest, |table| &table.code).to_string();
    Reply::Request(match (verb, chosen) {
        (_, Some(table)) if table.stage == Stage::Waiting => Request::Join(table.code.clone()),
        (_, Some(table)) => Request::Watch(table.code.clone()),
        ("" | "n" | "new", _) => return new_table(rest).unwrap_or_else(Reply::say),
        ("w" | "watch", _) => Request::Watch(code),
        ("j" | "join", _) => Request::Join(code),
        ("l" | "list" | "?" | "help", _) => Request::Lobby,
        _ => Request::Join(answer.to_string()),
    })
}

fn new_table(typed: &str) -> Result<Reply, String> {
    let options = cli::parse_new(typed)?;
    let table = options.table().map_err(|why| why.to_string())?;
    Ok(Reply::NewTable(table, options.preferences()))
}
