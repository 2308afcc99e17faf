//! Everybody's record over the saved games.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Archive, with_mark};
use crate::stats::PlayerStats;
use crate::text;
use crate::view::{
    Block, Cell, Column, Layout, NoReport, Page, Report, Request, Row, Table, Width,
};

pub fn page(archive: &mut Archive) -> Result<Page, NoReport> {
    let standings = &archive.history()?.standings;
    let mut players = Table {
        columns: vec![
            Column::words(["Player", "Player"], Width::Rest),
            Column::number(["Games", "Games"], Width::Fixed(6, 6)),
            Column::number(["Wins", "Wins"], Width::Fixed(6, 6)),
            Column::number(["Win rate", "Win rate"], Width::Fixed(9, 9)),
            Column::number(["Best turn", "Best"], Width::Fixed(10, 0)),
        ],
        offers: archive.games.name_offers(),
        if_empty: "No finished games with named players yet.".to_string(),
        ..Table::default()
    };
    let mut records = Vec::new();
    for player in standings.ranked() {
        let cells = vec![
            Cell::Name(player.label()),
            Cell::new(player.games),
            Cell::new(player.wins),
            Cell::new(text::percent(player.win_rate())),
            Cell::new(player.best_turn),
        ];
        let open = Request::Show(Report::Player(player.label()));
        players.rows.push(Arc::new(
            Row::new(player.label(), cells).choose(open, "open"),
        ));
        for (opponent, won, lost) in standings.opponents(player) {
            records.push((player.label(), opponent.label(), won, lost));
        }
    }

    let mut page = Page::new(Layout::List(76));
    page.blocks.push(Block::Table(players));
    // The screen shows only a list's first table. There, these are on each player's page.
    if !records.is_empty() {
        page.blocks
            .extend([Block::Gap, Block::Table(head_to_head(records))]);
    }
    Ok(page)
}

/// Each record is a player, an opponent, and the games won against them and lost to them.
pub fn head_to_head(records: Vec<(String, String, u64, u64)>) -> Table {
    let (mut rows, mut sentences) = (Vec::new(), Vec::new());
    for (name, opponent, won, lost) in records {
        sentences.push(format!(
            "\t{name} against {opponent}: won {won}, lost {lost}."
        ));
        let cells = vec![
            Cell::Name(name),
            Cell::Name(opponent.clone()),
            Cell::new(won),
            Cell::new(lost),
        ];
        rows.push(Arc::new(Row::new(opponent, cells)));
    }
    Table {
        columns: vec![
            Column::words(["Player", "Player"], Width::Fixed(20, 0)),
            Column::words(["Against", "Against"], Width::Rest),
            Column::number(["Won", "Won"], Width::Fixed(6, 6)),
            Column::number(["Lost", "Lost"], Width::Fixed(6, 6)),
        ],
        words: Some(sentences).filter(|_| !rows.is_empty()),
        rows,
        if_empty: "No head-to-head record yet.".to_string(),
        ..Table::default()
    }
}

pub fn json(archive: &mut Archive) -> Result<Value, NoReport> {
    let standings = &archive.history()?.standings;
    let record = |(other, won, lost): (&PlayerStats, u64, u64)| {
        with_mark(
            json!({"name": other.name, "wins": won, "losses": lost}),
            other.mark,
        )
    };
    let mut players = Vec::new();
    for player in standings.ranked() {
        let fields = json!({
            "name": player.name,
            "games": player.games,
            "wins": player.wins,
            "best_turn": player.best_turn,
            "pig_rate": player.pig_rate(),
            "against": Value::from_iter(standings.opponents(player).into_iter().map(record)),
        });
        players.push(with_mark(fields, player.mark));
    }
    Ok(players.into())
}

pub fn csv(players: &[&PlayerStats]) -> String {
    let mut rows = Vec::new();
    for player in players {
        rows.push(vec![
            text::text_cell(&player.label()),
            player.games.to_string(),
            player.wins.to_string(),
            player.best_turn.to_string(),
            format!("{:.4}", player.pig_rate()),
        ]);
    }
    text::csv(&["name", "games", "wins", "best_turn", "pig_rate"], rows)
}
