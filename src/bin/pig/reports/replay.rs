//! A game, move by move.

use std::sync::Arc;

use super::{Archive, AtTable, review};
use crate::view::{Block, Key, NoReport, Offer, Page, Place, Report, Request, wording};

/// The mistakes are pointed out only if it opens at one.
pub fn page(
    id: Option<&str>,
    mistake: Option<usize>,
    archive: &mut Archive,
    at_table: AtTable,
) -> Result<Page, NoReport> {
    let (_, record) = archive.game(id, at_table)?;
    let mut mistakes = Vec::new();
    if mistake.is_some()
        && let Some(review) = review::review(&record, archive)?
    {
        mistakes = review::costliest(&review);
    }

    let (record, mut page, mut index) = (Arc::new(record), Page::default(), 0);
    page.blocks
        .push(Block::Replay(Arc::clone(&record), mistakes.clone()));
    for &event in record.events() {
        let mut sentence = wording::event(event, &record);
        if event.as_move().is_some() {
            if let Some(made) = mistakes.iter().find(|made| made.index == index) {
                sentence += &format!(" {}", wording::better_move(made.played, made.cost));
            }
            index += 1;
        }
        page.blocks.push(Block::PrintedOnly(sentence));
    }
    Ok(page)
}

/// For a review that has no mistake to open it at.
pub fn offer(id: Option<String>) -> Offer {
    let request = Request::Show(Report::Replay { id, mistake: None });
    Offer::on_screen("Replay the game", request)
        .key(Key::Enter)
        .shown(Place::KeyBar("replay"))
}
