//! The list of saved games, and what can be done with each.

use std::sync::Arc;

use jiff::tz::TimeZone;
use serde::Serializer;
use serde_json::{Value, json};

use super::{Archive, with_mark};
use crate::stats::{PlayerSummary, Summary};
use crate::text;
use crate::view::{
    Block, Cell, Column, Layout, Menu, NoReport, Offer, Page, Report, Request, Row, Table, Width,
    wording,
};

/// How many games are listed, unless all are asked for.
const NEWEST: usize = 20;

pub fn page(is_whole: bool, archive: &mut Archive) -> Result<Page, NoReport> {
    let history = archive.history()?;
    let zone = archive.games.zone();
    let count = history.games.len();
    let shown = if is_whole { count } else { count.min(NEWEST) };

    let mut page = Page::new(Layout::List(130));
    page.blocks.push(Block::Table(Table {
        columns: vec![
            Column::words(["ID", "ID"], Width::Fixed(0, 0)),
            Column::words(["Started", "Day"], Width::Fixed(17, 5)),
            Column::words(["Scores", "Scores"], Width::Rest),
            Column::words(["Result", ""], Width::Fixed(19, 4)),
        ],
        rows: history.games[..shown]
            .iter()
            .map(|game| Arc::new(row(game, &zone)))
            .collect(),
        noun: "Game",
        if_empty: "No saved games yet.".to_string(),
        offers: archive.games.offers(),
        ..Table::default()
    }));

    let command = archive.games.list_command();
    if shown < count {
        page.blocks.push(Block::PrintedOnly(format!(
            "And {} older: {command} --all",
            count - shown
        )));
    }
    if count > 0 && archive.games.names_zone() {
        let newest = history.games[0].started.to_zoned_datetime(zone.clone());
        let name = zone
            .iana_name()
            .map_or(newest.strftime("%Z").to_string(), String::from);
        page.footer = format!("Times are in {}.", name.trim_start_matches("Etc/"));
        page.blocks.push(Block::PrintedOnly(page.footer.clone()));
    }
    if count > 0 && !history.problems.is_empty() {
        page.footer = archive.games.about_problems(&history.problems);
    }
    Ok(page)
}

fn row(game: &Summary, zone: &TimeZone) -> Row {
    let started = zone.to_datetime(game.started);
    let dates = ["%Y-%m-%d %H:%M", "%m-%d"].map(|form| started.strftime(form).to_string());
    // A narrow window only marks the games that are unfinished.
    let results = match game.winner().map(PlayerSummary::label) {
        Some(name) => vec![
            format!("{name} wins"),
            format!("{} wins", text::shorten(&name, 14)),
            String::new(),
        ],
        None => vec!["unfinished".to_string(), "open".to_string()],
    };
    let mut scores = game.scores();
    for ((name, _), player) in scores.iter_mut().zip(&game.players) {
        *name = wording::with_head_start(name, player.head_start);
    }
    let cells = vec![
        Cell::new(&game.id),
        Cell::Words(dates.to_vec()),
        Cell::Scores(scores),
        Cell::Words(results),
    ];
    Row::new(&game.id, cells).choose(Request::GameMenu(game.id.clone()), "choose")
}

pub fn game_menu(id: &str, archive: &Archive) -> Result<Menu, super::ReadError> {
    let game = archive.games.summary(id)?;
    let mut looking = Vec::new();
    if game.winner.is_some() {
        let review = Offer::new("review", "Review", Request::Show(Report::Review(None)));
        looking.push(review.help("See how much was luck, and how much was choice."));
    }
    let replay = Offer::new(
        "replay",
        "Replay",
        Request::Show(Report::Replay {
            id: None,
            mistake: None,
        }),
    );
    looking.push(replay.help("Watch it again, move by move."));

    // The host's first offer is the likely one, and its others are best kept for last.
    let mut offers = archive.games.offers();
    let place = offers.len().min(1);
    offers.splice(place..place, looking);
    for offer in &mut offers {
        if let Ok(request) = offer.request.with(id) {
            offer.request = request;
        }
        offer.key = None;
    }
    Ok(Menu::new(Cell::Scores(game.scores()).fit(32), offers))
}

pub fn json(archive: &mut Archive, out: &mut Vec<u8>) -> Result<(), NoReport> {
    // One game at a time, since a whole document takes many times the memory of its text.
    let mut serializer = serde_json::Serializer::pretty(out);
    let written = serializer.collect_seq(archive.history()?.games.iter().map(as_json));
    written.map_err(|error| NoReport::Failed(error.to_string()))
}

fn as_json(game: &Summary) -> Value {
    let mut players = Vec::new();
    for player in &game.players {
        let mut fields =
            json!({"name": player.name, "score": player.score, "games_won": player.games_won});
        if player.head_start > 0 {
            fields["head_start"] = player.head_start.into();
        }
        players.push(with_mark(fields, player.mark));
    }
    json!({
        "id": game.id,
        "started": game.started,
        "winner": game.winner().map(|winner| &winner.name),
        "turn_total": game.turn_total,
        "wins_needed": game.wins_needed,
        "players": players,
    })
}

/// A row for each seat of each game.
pub fn csv(archive: &mut Archive) -> Result<String, NoReport> {
    let zone = archive.games.zone();
    let mut rows = Vec::new();
    for game in &archive.history()?.games {
        let started = game.started.to_zoned_datetime(zone.clone());
        for (seat, player) in game.players.iter().enumerate() {
            let result = match game.winner {
                Some(winner) if winner == seat => "won",
                Some(_) => "lost",
                None => "unfinished",
            };
            rows.push(vec![
                text::text_cell(&game.id),
                started.strftime("%Y-%m-%d %H:%M:%S%:z").to_string(),
                text::text_cell(&player.label()),
                player.score.to_string(),
                result.to_string(),
                player.head_start.to_string(),
            ]);
        }
    }
    Ok(text::csv(
        &["id", "started", "name", "score", "result", "head_start"],
        rows,
    ))
}
