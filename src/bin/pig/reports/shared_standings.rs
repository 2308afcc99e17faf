//! The standings that all of a server's visitors can see, as a page or as JSON.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::standings::head_to_head;
use crate::text;
use crate::view::{Block, Cell, Column, Layout, Page, Report, Request, Row, Table, Width};

/// With more players than this, head-to-head records are given for one player at a time.
pub const MAX_FOR_ALL_RECORDS: usize = 12;
/// The most rows on a page. JSON has them all.
const MAX_ROWS: usize = 1000;

/// What a server has read of them.
pub struct SharedStandings {
    pub totals: Vec<Total>,
    pub head_to_head: Vec<Wins>,
    /// The index in `totals` of the one player who was asked about.
    pub subject: Option<usize>,
}

/// One player's games and wins. Players go by their IDs on the server.
pub struct Total {
    pub player: i64,
    pub name: String,
    pub games: u64,
    pub wins: u64,
}

/// How often one player has beaten another.
pub struct Wins {
    pub winner: i64,
    pub loser: i64,
    pub games: u64,
}

impl SharedStandings {
    pub fn json(&self) -> Value {
        let fields =
            |total: &Total| json!({"name": total.name, "games": total.games, "wins": total.wins});
        let Some(subject) = self.subject.map(|index| &self.totals[index]) else {
            return self.totals.iter().map(fields).collect();
        };
        let record = |(name, won, lost)| json!({"name": name, "wins": won, "losses": lost});
        let mut player = fields(subject);
        player["against"] = self
            .opponents(subject.player)
            .into_iter()
            .map(record)
            .collect();
        player
    }

    pub fn page(&self) -> Page {
        let mut page = Page::new(Layout::List(76));
        if let Some(subject) = self.subject.map(|index| &self.totals[index]) {
            page.title = subject.name.clone();
            page.footer = format!(
                "Won {} of {}.",
                subject.wins,
                text::count(subject.games, "game")
            );
            page.blocks
                .push(Block::Table(self.records(std::slice::from_ref(subject))));
            return page;
        }

        page.title = Report::SharedStandings(None).title().to_string();
        page.blocks.push(Block::Table(self.table()));
        if self.totals.len() > MAX_ROWS {
            page.footer = format!("The best {MAX_ROWS} of {}.", self.totals.len());
            page.blocks.push(Block::PrintedOnly(page.footer.clone()));
        }
        if self.totals.len() > MAX_FOR_ALL_RECORDS {
            page.blocks.push(Block::PrintedOnly(
                "For head-to-head records: standings NAME".to_string(),
            ));
        } else if !self.head_to_head.is_empty() {
            // The screen shows only a list's first table. There, choosing a player shows theirs.
            page.blocks
                .extend([Block::Gap, Block::Table(self.records(&self.totals))]);
        }
        page
    }

    fn table(&self) -> Table {
        let mut rows = Vec::new();
        for total in self.totals.iter().take(MAX_ROWS) {
            let cells = vec![
                Cell::Name(total.name.clone()),
                Cell::new(total.games),
                Cell::new(total.wins),
                Cell::new(text::percent(total.wins as f64 / total.games as f64)),
            ];
            let open = Request::Show(Report::SharedStandings(Some(total.name.clone())));
            rows.push(Arc::new(Row::new(&total.name, cells).choose(open, "open")));
        }
        Table {
            columns: vec![
                Column::words(["Player", "Player"], Width::Rest),
                Column::number(["Games", "Games"], Width::Fixed(6, 6)),
                Column::number(["Wins", "Wins"], Width::Fixed(6, 6)),
                Column::number(["Win rate", "Win rate"], Width::Fixed(9, 9)),
            ],
            rows,
            if_empty: "No games count yet.\nA game counts if two who own their names play it, and it starts with no bot.".to_string(),
            ..Table::default()
        }
    }

    fn records(&self, players: &[Total]) -> Table {
        let mut records = Vec::new();
        for player in players {
            for (opponent, won, lost) in self.opponents(player.player).into_iter().take(MAX_ROWS) {
                records.push((player.name.clone(), opponent.to_string(), won, lost));
            }
        }
        head_to_head(records)
    }

    /// Each opponent's name, best first, with the games won against them and lost to them.
    fn opponents(&self, player: i64) -> Vec<(&str, u64, u64)> {
        let mut records: HashMap<i64, (u64, u64)> = HashMap::new();
        for wins in &self.head_to_head {
            if wins.winner == player {
                records.entry(wins.loser).or_default().0 = wins.games;
            } else if wins.loser == player {
                records.entry(wins.winner).or_default().1 = wins.games;
            }
        }
        let mut opponents = Vec::new();
        for total in &self.totals {
            if let Some(&(won, lost)) = records.get(&total.player) {
                opponents.push((total.name.as_str(), won, lost));
            }
        }
        opponents
    }
}
