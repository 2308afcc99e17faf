//! A server's lobby as a numbered list.

use super::kept;
use super::reply::Reply;
use crate::play::STAND_IN;
use crate::view::wording::server;
use crate::view::{Listing, LobbyView, Request, Stage, TableOptions};
use crate::{cli, text};

const MAX_LISTED: usize = 50;

/// The list as it was printed. Its numbers keep their meaning until it is asked for again.
#[derive(Clone, PartialEq)]
pub struct LobbyList {
    pub prompt: String,
    /// Each table's code, and whether its number takes a seat there.
    tables: Vec<(String, bool)>,
    /// The code of the table that a blank line goes back to.
    own: Option<String>,
}

impl LobbyList {
    /// A script compares lines, so only a person gets the welcome, the scores and their own tables.
    pub fn new(lobby: &LobbyView, is_for_person: bool) -> LobbyList {
        let mut lobby = lobby.clone();
        let mut lines = Vec::new();
        if is_for_person {
            let people = server::people_here(lobby.people);
            lines.push(format!("Welcome, {}. {people}.", lobby.name));
        } else {
            lobby.own.clear();
        }
        let count = lobby.tables().count();
        lines.push(
            if count == 0 {
                "No open tables."
            } else {
                "Open tables:"
            }
            .to_string(),
        );

        let mut tables = Vec::new();
        for (number, table) in (1..=MAX_LISTED).zip(lobby.tables()) {
            let own_name = lobby.own_name(&table.code);
            let (state, players) = if is_for_person {
                (server::table_state(table, own_name), with_scores(table))
            } else {
                (table.stage.name().to_string(), table.players.clone())
            };
            let players = text::clip(&text::list(&players), 200);
            let (code, rules) = (&table.code, server::table_rules(&table.settings));
            lines.push(format!("\t{number}. {code}, {state}: {players}; {rules}"));
            tables.push((
                code.clone(),
                own_name.is_some() || table.stage == Stage::Waiting,
            ));
        }
        if count > MAX_LISTED {
            lines.push(format!("\tand {} more", count - MAX_LISTED));
        }

        let blank = match (lobby.own_table(), lobby.open.first()) {
            (Some(_), _) => "goes back to your table",
            (_, Some(table)) if table.welcomes_newcomers() => "joins the first table",
            _ => "makes a table",
        };
        lines.push(format!("A blank line {blank}."));
        if is_for_person {
            lines.push("To play the computer: bot, or bot easy, hard or perfect.".to_string());
            lines.extend(lobby.kept_games.is_ok().then(|| kept::HELP.to_string()));
            lines.extend(
                lobby
                    .is_moderator
                    .then(|| "To end a table: close N.".to_string()),
            );
        }
        lines.push(
            "Enter a number, a code or a ticket; new, or watch N; list; or quit: ".to_string(),
        );
        LobbyList {
            prompt: lines.join("\n"),
            tables,
            own: lobby.own_table().map(|table| table.code.clone()),
        }
    }

    /// A blank line does what Enter does on the full screen.
    pub fn reply(&self, answer: &str) -> Reply {
        let folded = text::fold(answer);
        let (verb, rest) = folded.split_once(' ').unwrap_or((&folded, ""));
        if let Some(reply) = kept::reply(verb, rest) {
            return reply;
        }
        let code = self
            .numbered(rest)
            .map_or(rest, |(code, _)| code)
            .to_string();
        Reply::Request(match (verb, self.numbered(verb)) {
            (_, Some((code, true))) => Request::Join(code.clone()),
            (_, Some((code, false))) => Request::Watch(code.clone()),
            ("", _) => self.own.clone().map_or(Request::AnySeat, Request::Join),
            ("n" | "new", _) => return new_table(rest).unwrap_or_else(Reply::say),
            ("b" | "bot", _) if rest.is_empty() => {
                Request::NewTable(TableOptions::against(STAND_IN))
            }
            ("b" | "bot", _) => match rest.parse() {
                Ok(bot) => Request::NewTable(TableOptions::against(bot)),
                Err(why) => return Reply::say(text::sentence(why)),
            },
            ("w" | "watch", _) => Request::Watch(code),
            ("j" | "join", _) => Request::Join(code),
            ("close", _) => Request::Close(code),
            ("l" | "list" | "?" | "help", _) => Request::Lobby,
            _ => Request::Join(answer.to_string()),
        })
    }

    fn numbered(&self, typed: &str) -> Option<&(String, bool)> {
        let number: usize = typed.trim().parse().ok()?;
        self.tables.get(number.checked_sub(1)?)
    }
}

/// "ann 62", or only the name before the game.
fn with_scores(table: &Listing) -> Vec<String> {
    let mut players = table.players.clone();
    for (player, score) in players.iter_mut().zip(&table.scores) {
        *player += &format!(" {score}");
    }
    players
}

fn new_table(typed: &str) -> Result<Reply, String> {
    let options = cli::parse_new(typed)?;
    let table = options.table().map_err(|why| why.to_string())?;
    Ok(Reply::NewTable(table, options.preferences()))
}
