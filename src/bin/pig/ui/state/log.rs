//! The log's entries, and how far back it is scrolled. Only the entries in view are ever wrapped,
//! so a key takes no longer in a long game.

use ratatui::layout::Rect;

use crate::text;
use crate::ui::keymap::Scroll;
use crate::wording::Tone;

#[derive(Default)]
pub struct Log {
    entries: Vec<(Tone, String)>,
    /// The first entry in view, or `None` while the log follows the game.
    top: Option<usize>,
}

impl Log {
    pub fn push(&mut self, tone: Tone, entry: String) {
        self.entries.push((tone, entry));
    }

    pub fn follow(&mut self) {
        self.top = None;
    }

    pub fn is_scrolled(&self) -> bool {
        self.top.is_some()
    }

    /// `pops_up` says that the log gets `area` only while it is scrolled back.
    pub fn scroll(&mut self, scroll: Scroll, area: Rect, pops_up: bool) {
        let last_page = self.last_page(area);
        let end = last_page + usize::from(pops_up);
        let top = self.top.unwrap_or(end);
        // An entry may take two rows or more, and paging must not skip any.
        let (above, below) = self.entries.split_at(top.min(last_page));
        let page = match scroll {
            Scroll::PageUp => fitting(above.iter().rev(), area),
            _ => fitting(below.iter(), area),
        };
        let top = scroll.apply(top, page.max(1), end);
        self.top = (top < end).then_some(top);
    }

    /// The rows to show in `area`.
    pub fn rows(&self, area: Rect) -> Vec<(Tone, String)> {
        let last_page = self.last_page(area);
        let top = self.top.map_or(last_page, |top| top.min(last_page));
        let wrap = |(tone, entry): &(Tone, String)| {
            let tone = *tone;
            text::wrap(entry, area.width.into())
                .into_iter()
                .map(move |row| (tone, row))
        };
        self.entries[top..]
            .iter()
            .flat_map(wrap)
            .take(area.height.into())
            .collect()
    }

    /// The first entry in view when the newest is in view too.
    fn last_page(&self, area: Rect) -> usize {
        self.entries
            .len()
            .saturating_sub(fitting(self.entries.iter().rev(), area).max(1))
    }
}

/// How many of these entries fit whole.
fn fitting<'a>(entries: impl Iterator<Item = &'a (Tone, String)>, area: Rect) -> usize {
    let mut rows = 0;
    let fits = |(_, entry): &&(Tone, String)| {
        rows += text::wrap(entry, area.width.into()).len();
        rows <= area.height.into()
    };
    entries.take_while(fits).count()
}
