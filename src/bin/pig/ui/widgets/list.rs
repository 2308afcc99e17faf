//! The one list: rows with one selected, and a scrollbar when they do not all fit.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{
    HighlightSpacing, Row, Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget, Table,
    TableState,
};

use crate::ui::keymap::KeyAction;
use crate::ui::{Context, theme};

/// The columns that the marker takes on the left, and the scrollbar on the right.
pub const LIST_MARGINS: u16 = 3;

/// Only the rows in view are made, so a list can be any length.
pub struct List<'a> {
    pub count: usize,
    pub selected: Option<usize>,
    pub row: &'a dyn Fn(usize) -> Line<'static>,
    pub header: Option<Line<'static>>,
    pub highlight: Style,
    /// Whether each row has a blank one above it, if there is room.
    pub is_spaced: bool,
}

/// How a list was last drawn.
#[derive(Default)]
pub struct ListState {
    first: usize,
    /// The index of each row that was in view, and its place.
    pub shown: Vec<(usize, Rect)>,
}

impl<'a> List<'a> {
    pub fn new(
        count: usize,
        selected: Option<usize>,
        row: &'a dyn Fn(usize) -> Line<'static>,
    ) -> List<'a> {
        List {
            count,
            selected,
            row,
            header: None,
            highlight: theme::SELECTED,
            is_spaced: false,
        }
    }

    /// Renders it, rests the cursor on the selected row, and lets a click choose any. `id` tells a
    /// row from others that may come to have its index.
    pub fn draw(
        self,
        state: &mut ListState,
        id: impl Fn(usize) -> String,
        area: Rect,
        context: &Context,
        frame: &mut Frame,
    ) {
        let selected = self.selected;
        frame.render_stateful_widget(self, area, state);
        for &(index, row) in &state.shown {
            context
                .targets
                .add_row(row, &[KeyAction::Row(index), KeyAction::Choose], id(index));
            if Some(index) == selected {
                frame.set_cursor_position(row.as_position());
            }
        }
    }
}

impl StatefulWidget for List<'_> {
    type State = ListState;

    fn render(self, mut area: Rect, buffer: &mut Buffer, state: &mut ListState) {
        let count = self.count;
        let top = area.y + u16::from(self.header.is_some());
        let height = usize::from(area.bottom().saturating_sub(top));
        let margin = u16::from(self.is_spaced && height > 2 * count);
        let track = Rect {
            y: top,
            height: height as u16,
            ..area
        };
        if count > height {
            area.width = area.width.saturating_sub(1);
        }

        let first = self
            .selected
            .map_or(0, |index| first_in_view(state.first, index, count, height));
        state.first = first;
        let rows = (first..count.min(first + height))
            .map(|index| Row::new([(self.row)(index)]).top_margin(margin));
        let mut table = Table::new(rows, [Constraint::Fill(1)])
            .highlight_symbol("> ")
            .highlight_spacing(HighlightSpacing::Always)
            .row_highlight_style(self.highlight);
        if let Some(header) = self.header {
            table = table.header(Row::new([header]).style(theme::STRONG));
        }
        let mut in_view = TableState::new().with_selected(self.selected.map(|index| index - first));
        table.render(area, buffer, &mut in_view);

        let places = Rect {
            width: area.width,
            ..track
        }
        .rows();
        let places = places.skip(margin.into()).step_by(usize::from(margin) + 1);
        state.shown = (first..count).zip(places).collect();

        if count > height && !track.is_empty() {
            let mut position = ScrollbarState::new(count - height + 1).position(first);
            let scrollbar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
                .begin_symbol(None)
                .end_symbol(None)
                .track_symbol(Some("│"))
                .style(theme::QUIET);
            scrollbar.render(track, buffer, &mut position);
        }
    }
}

/// Scrolls no further than it takes to show the selected row and a few on either side.
fn first_in_view(first: usize, selected: usize, count: usize, height: usize) -> usize {
    let margin = height / 4;
    let first = first.max((selected + margin + 1).saturating_sub(height));
    first
        .min(selected.saturating_sub(margin))
        .min(count.saturating_sub(height))
}

impl ListState {
    /// The row that an action selects, if that is what it is for.
    pub fn row_after(
        &self,
        action: KeyAction,
        selected: Option<usize>,
        count: usize,
    ) -> Option<usize> {
        let (index, last) = (selected.unwrap_or(0), count.checked_sub(1)?);
        match action {
            KeyAction::Row(row) => Some(row.min(last)),
            KeyAction::NextRow if selected.is_none() => Some(0),
            KeyAction::NextRow => Some((index + 1) % count),
            KeyAction::PreviousRow => Some((index + last) % count),
            KeyAction::Scroll(scroll) => Some(scroll.apply(index, self.shown.len().max(1), last)),
            _ => None,
        }
    }
}
