//! A game, move by move.

use std::sync::Arc;

use super::{Archive, AtTable, review};
use crate::view::{Block, Chart, Key, NoReport, Offer, Page, Place, Report, Request, wording};

pub fn page(
    id: Option<&str>,
    has_mistakes: bool,
    archive: &mut Archive,
    at_table: AtTable,
) -> Result<Page, NoReport> {
    let (_, record) = archive.game(id, at_table)?;
    let mut mistakes = Vec::new();
    if has_mistakes && let Some(review) = review::review(&record, archive)? {
        mistakes.extend(review::costliest(&review).into_iter().map(|(_, made)| made));
    }

    let (mut words, mut index) = (Vec::new(), 0);
    for &event in record.events() {
        let mut sentence = wording::event(event, &record);
        if event.as_move().is_some() {
            if let Some(made) = mistakes.iter().find(|made| made.index == index) {
                sentence += &format!(" {}", wording::better_move(made.played, made.cost));
            }
            index += 1;
        }
        words.push(sentence);
    }
    let chart = Chart::Moves(Arc::new(record), mistakes);
    Ok(Page {
        blocks: vec![Block::Chart {
            caption: String::new(),
            chart,
            words,
        }],
        ..Page::default()
    })
}

/// For a review that has no mistake to open it at.
pub fn offer(id: Option<String>) -> Offer {
    let request = Request::Show(Report::Replay { id, mistake: None });
    Offer::on_screen("Replay the game", request)
        .key(Key::Enter)
        .shown(Place::KeyBar("replay"))
}
