//! The review of a finished game: what to do differently, the costliest decisions, and a chart.

use std::sync::Arc;

use pig_dice::{Decision, Event, Review};
use serde_json::{Value, json};

use super::{Archive, AtTable};
use crate::play::{DiceSource, Record};
use crate::stats;
use crate::stats::Mark;
use crate::text::percent;
use crate::view::wording::{self, habits};
use crate::view::{
    Block, Cell, Chart, Layout, LocalCommand, NoReport, Offer, Page, Place, Report, Request, Row,
    Table, Tone, offers,
};

const MAX_MISTAKES_LISTED: usize = 5;
/// The most rounds that a review in words goes through one by one.
const MAX_ROUNDS_TOLD: usize = 15;

pub fn page(id: Option<&str>, archive: &mut Archive, at_table: AtTable) -> Result<Page, NoReport> {
    let (id, record) = finished_game(id, archive, at_table)?;
    let review = review(&record, archive)?;
    let record = Arc::new(record);

    let mut page = Page::new(Layout::Sheet(180));
    page.rules = Some(record.start.settings.clone());
    match (&id, at_table) {
        (Some(id), _) => {
            let result = format!("Game {id}: {}", wording::summary(&record));
            page.blocks.push(Block::PrintedOnly(result));
            let game = archive.games.summary(id).map_err(NoReport::failed)?;
            let guests = game
                .players
                .into_iter()
                .filter(|player| player.mark == Some(Mark::Guest));
            if let Some(words) = wording::guests(&Vec::from_iter(guests.map(|guest| guest.name))) {
                page.add(words, Tone::Quiet);
            }
        }
        // What follows a game can be done from its review too.
        (None, Some((_, offers))) => {
            for offer in offers.iter().cloned() {
                match (&offer.request, offer.place) {
                    (Request::Rematch, Some(_)) => {
                        page.offers.push(offer.shown(Place::KeyBar("again")))
                    }
                    (Request::Local(LocalCommand::ChangePlayers), _) => page.offers.push(Offer {
                        place: None,
                        ..offer
                    }),
                    _ => {}
                }
            }
        }
        (None, None) => {}
    }
    if let Some(words) = wording::head_start_rule(&record.start.settings) {
        page.add(words, Tone::Quiet);
    }
    match review {
        Some(review) => with_odds(&mut page, id, &record, review),
        None => without_odds(&mut page, id, &record),
    }
    match record.dice() {
        DiceSource::Given(_) if !archive.games.shows_given_seeds() => {}
        DiceSource::Given(seed) | DiceSource::Drawn(seed) => {
            page.add(format!("The dice code, or seed, was {seed}."), Tone::Quiet)
        }
        DiceSource::Real => page.add("The dice were real.", Tone::Quiet),
    }
    Ok(page)
}

fn finished_game(
    id: Option<&str>,
    archive: &mut Archive,
    at_table: AtTable,
) -> Result<(Option<String>, Record), NoReport> {
    let (id, record) = archive.game(id, at_table)?;
    if !record.is_over() {
        let id = id.unwrap_or_default();
        return Err(NoReport::Failed(format!(
            "Game {id} is unfinished. To go on: pig resume {id}"
        )));
    }
    Ok((id, record))
}

/// There is none for a game without odds.
pub fn review(record: &Record, archive: &mut Archive) -> Result<Option<Review>, NoReport> {
    match record.solvable() {
        Ok(kind) => Ok(record.review(&*archive.solver(kind)?)),
        Err(_) => Ok(None),
    }
}

fn with_odds(page: &mut Page, id: Option<String>, record: &Arc<Record>, review: Review) {
    for (seat, lesson) in lessons(record, &review) {
        page.add(lesson, Tone::Player(record.start.first_seat(seat)));
    }
    page.blocks.push(Block::Gap);

    let mut table = Table::default();
    for made in costliest(&review).into_iter().take(MAX_MISTAKES_LISTED) {
        let replay = Request::Show(Report::Replay {
            id: id.clone(),
            mistake: Some(made.index),
        });
        let row = Row::new(
            made.index,
            vec![Cell::new(mistake(record.name(made.seat), &made))],
        );
        table.rows.push(Arc::new(row.choose(replay, "replay")));
    }
    if table.rows.is_empty() {
        page.add("Nobody made a mistake.", Tone::Strong);
        page.offers.push(super::replay::offer(id));
    } else {
        page.add("Costliest decisions", Tone::Strong);
    }
    page.offers.push(offers::practice_key(
        record.start.settings.people(),
        record.game().rules(),
    ));
    page.blocks.extend([Block::Table(table), Block::Gap]);

    let winner = record.game().winner().unwrap_or_default();
    let (name, score) = (record.name(winner), record.score(winner));
    page.add(format!("{name} won with {score}."), Tone::Strong);
    let mut words = vec!["The chance to win:".to_string()];
    words.extend(round_by_round(record, |seat, moves, _| {
        percent(review.players[seat].chances[moves])
    }));
    page.blocks.push(Block::Chart {
        caption: "Chance to win, move by move".to_string(),
        chart: Chart::Chances(Arc::clone(record), Arc::new(review)),
        words,
    });
}

fn without_odds(page: &mut Page, id: Option<String>, record: &Arc<Record>) {
    page.offers.push(super::replay::offer(id));
    page.blocks.push(Block::ScreenOnly(
        format!("{}.", wording::state(record)),
        Tone::Strong,
    ));
    page.blocks.push(Block::Chart {
        caption: "Scores, turn by turn".to_string(),
        chart: Chart::Scores(Arc::clone(record)),
        words: round_by_round(record, |seat, _, scores| scores[seat].to_string()),
    });
    if let Err(reason) = record.solvable() {
        page.blocks.push(Block::Gap);
        page.add(
            format!("No luck or choice is shown: {reason}."),
            Tone::Plain,
        );
    }
}

/// What each person should do differently, with their seat. Whoever gave away most comes first.
fn lessons(record: &Record, review: &Review) -> Vec<(usize, String)> {
    let by_seat = stats::habits_by_seat(record, review);
    let mut people: Vec<usize> = record
        .seats()
        .filter(|&seat| record.is_person(seat))
        .collect();
    people.sort_by(|&one, &other| by_seat[other].total().total_cmp(&by_seat[one].total()));
    let advice = |seat: usize| (seat, habits::advice(record.name(seat), &by_seat[seat]));
    people.into_iter().map(advice).collect()
}

/// Everybody's mistakes, the costliest first.
pub fn costliest(review: &Review) -> Vec<Decision> {
    let mut mistakes: Vec<Decision> = Vec::new();
    for player in &review.players {
        mistakes.extend(&player.mistakes);
    }
    mistakes.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    mistakes
}

fn mistake(name: &str, made: &Decision) -> String {
    let Decision {
        round,
        score,
        opponent,
        turn_total,
        ..
    } = made;
    let (did, better) = (
        wording::did(made.played),
        wording::better_move(made.played, made.cost),
    );
    format!("{name} {did} {turn_total} with {score} against {opponent} (round {round}). {better}")
}

/// A line for each round, or for some in a long game. `figure` gets a seat, the number of moves
/// made so far and the scores.
fn round_by_round(record: &Record, figure: impl Fn(usize, usize, &[u32]) -> String) -> Vec<String> {
    let seats = record.seats().len();
    let rounds = record.turn_count().div_ceil(seats);
    let step = rounds.div_ceil(MAX_ROUNDS_TOLD).max(1);
    let (mut lines, mut moves, mut scores) = (Vec::new(), 0, record.start.scores());
    for turn in 0..record.turn_count() {
        moves += record.turn(turn).iter().filter_map(Event::as_move).count();
        scores[turn % seats] = record.score_after(turn).unwrap_or(scores[turn % seats]);
        let round = turn / seats + 1;
        let ends_told_round = (turn + 1) % seats == 0 && round.is_multiple_of(step);
        if ends_told_round || turn + 1 == record.turn_count() {
            let entry = |seat| format!("{} {}", record.name(seat), figure(seat, moves, &scores));
            let entries: Vec<String> = record.seats().map(entry).collect();
            lines.push(format!("After round {round}: {}.", entries.join(", ")));
        }
    }
    lines
}

/// Without odds, each figure is null.
pub fn json(id: Option<&str>, archive: &mut Archive) -> Result<Value, NoReport> {
    let (id, record) = &finished_game(id, archive, None)?;
    let review = review(record, archive)?;
    let review = review.as_ref();
    let mut players = Vec::new();
    for seat in record.seats() {
        let account = review.map(|review| &review.players[seat]);
        players.push(json!({
            "name": record.name(seat),
            "start": account.map(|account| account.start),
            "mistakes": account.map(|account| account.mistakes.len()),
            "cost": account.map(|account| account.cost),
            "luck": account.map(|account| account.luck),
            "gain_from_others": account.map(|account| account.gain_from_others),
        }));
    }
    let moves = moves_as_json(record, review);
    Ok(json!({"id": id, "players": players, "moves": moves}))
}

fn moves_as_json(record: &Record, review: Option<&Review>) -> Vec<Value> {
    let (mut moves, mut turn_total) = (Vec::new(), 0);
    for &event in record.events() {
        let Some((seat, action)) = event.as_move() else {
            continue;
        };
        let decision = review.map(|review| review.moves[moves.len()]);
        moves.push(json!({
            "seat": seat + 1,
            "move": wording::action(action),
            "turn_total": turn_total,
            "best": decision.map(|decision| wording::action(decision.odds.best)),
            "cost": decision.map(|decision| decision.cost),
        }));
        turn_total = match event {
            Event::Rolled { turn_total, .. } => turn_total,
            _ => 0,
        };
    }
    moves
}
