//! The standings that all visitors can see, as a page or as JSON.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::jobs::{Job, Queue};
use crate::server::database::standings::{self, Total, Wins};
use crate::server::database::{Database, Sql, Stored, players};
use crate::server::people::PlayerId;
use crate::server::refusal::Refusal;
use crate::solvers::SolverClient;
use crate::view::{
    Block, Cell, Column, Layout, NoReport, Page, Report, ReportView, Request, Row, Table, Width,
};
use crate::{reports, text};

/// With more players than this, head-to-head records are given for one player at a time.
const MAX_FOR_ALL_RECORDS: usize = 12;
/// The most rows on a page. JSON has them all.
const MAX_ROWS: usize = 1000;

/// The work of reading them.
type Reading = Job<Result<Standings, Refusal>>;

/// One visitor's way to the standings, which never keeps them waiting.
#[derive(Default)]
pub struct SharedStandings {
    /// The name that was asked about, if any, and the work of reading.
    reading: Option<(Option<String>, Reading)>,
    /// The report that the front end needs, if it is this one.
    pub report: Option<ReportView>,
}

/// What has been read.
pub struct Standings {
    totals: Vec<Total>,
    head_to_head: Vec<Wins>,
    /// The index in `totals` of the one player who was asked about.
    subject: Option<usize>,
}

impl SharedStandings {
    pub fn update(
        &mut self,
        needed: Option<&Report>,
        database: &Arc<Database>,
        solvers: &SolverClient,
    ) {
        let Some(report @ Report::SharedStandings(name)) = needed else {
            *self = SharedStandings::default();
            return;
        };
        if !self
            .report
            .as_ref()
            .is_some_and(|shown| shown.report == *report && shown.page.is_ok())
        {
            let page = self
                .get(name, database, solvers)
                .map(|standings| Arc::new(standings.page()));
            self.report = Some(ReportView {
                report: report.clone(),
                page,
            });
        }
    }

    /// Starts the reading, and gives [`NoReport::NotReady`] until it is done.
    pub fn get(
        &mut self,
        name: &Option<String>,
        database: &Arc<Database>,
        solvers: &SolverClient,
    ) -> Result<&Standings, NoReport> {
        self.reading.take_if(|(asked, _)| asked != name);
        let (_, job) = self.reading.get_or_insert_with(|| {
            let (database, about) = (Arc::clone(database), name.clone());
            let job = solvers.start(Queue::Reading, move || {
                let read = database.report(|sql| read(sql, about.as_deref()));
                Some(read.unwrap_or(Err(Refusal::CannotLoad)))
            });
            (name.clone(), job)
        });
        let read = job
            .result()
            .ok_or(NoReport::NotReady("Reading the standings..."))?;
        read.as_ref().map_err(NoReport::failed)
    }
}

fn read(sql: &Sql, name: Option<&str>) -> Stored<Result<Standings, Refusal>> {
    let totals = standings::totals(sql)?;
    let (mut subject, mut head_to_head) = (None, Vec::new());
    if let Some(name) = name {
        let player = players::find(sql, name)?.map(|player| player.id);
        subject = totals.iter().position(|total| Some(total.player) == player);
        if subject.is_none() {
            return Ok(Err(Refusal::NotInStandings(name.to_string())));
        }
        head_to_head = standings::head_to_head(sql, player)?;
    } else if totals.len() <= MAX_FOR_ALL_RECORDS {
        head_to_head = standings::head_to_head(sql, None)?;
    }
    Ok(Ok(Standings {
        totals,
        head_to_head,
        subject,
    }))
}

impl Standings {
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
        reports::head_to_head(records)
    }

    /// Each opponent's name, best first, with the games won against them and lost to them.
    fn opponents(&self, player: PlayerId) -> Vec<(&str, u64, u64)> {
        let mut records: HashMap<PlayerId, (u64, u64)> = HashMap::new();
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
