//! The one list: rows with one selected, and a scrollbar when they do not all fit.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::widgets::{
    HighlightSpacing, Row, Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget, Table,
    TableState,
};

use crate::ui::keymap::KeyAction;
use crate::ui::{Context, theme};

/// The columns that the marker takes on the left, and the scrollbar on the right.
pub const LIST_MARGINS: u16 = 3;

/// Items as the rows of a table. Only the rows in view are made, so a list can be any length.
pub struct List<'a, Item> {
    pub items: &'a [Item],
    pub row: &'a dyn Fn(&Item) -> Row<'static>,
    pub widths: Vec<Constraint>,
    pub header: Option<Row<'static>>,
    pub highlight: Style,
    /// Whether each row has a blank one above it, if there is room.
    pub is_spaced: bool,
}

/// Which item is selected. It stays so when others come and go around it.
pub struct Selection<Item> {
    item: Option<Item>,
    state: TableState,
    /// Each item that was in view when the list was last drawn, and its row.
    shown: Vec<(usize, Rect)>,
}

impl<'a, Item: Clone + PartialEq + std::fmt::Debug> List<'a, Item> {
    /// A list of one column.
    pub fn new(items: &'a [Item], row: &'a dyn Fn(&Item) -> Row<'static>) -> List<'a, Item> {
        List {
            items,
            row,
            widths: vec![Constraint::Fill(1)],
            header: None,
            highlight: theme::SELECTED,
            is_spaced: false,
        }
    }

    /// Renders it, rests the cursor on the selected row, and lets a click choose any.
    pub fn draw(
        self,
        selection: &mut Selection<Item>,
        area: Rect,
        context: &Context,
        frame: &mut Frame,
    ) {
        let items = self.items;
        let selected = selection.position(items);
        frame.render_stateful_widget(self, area, selection);
        for &(index, row) in selection.shown() {
            context.targets.add_row(
                row,
                &[KeyAction::Row(index), KeyAction::Choose],
                format!("{:?}", items[index]),
            );
            if Some(index) == selected {
                frame.set_cursor_position(row.as_position());
            }
        }
    }
}

impl<Item: Clone + PartialEq> StatefulWidget for List<'_, Item> {
    type State = Selection<Item>;

    fn render(self, mut area: Rect, buffer: &mut Buffer, selection: &mut Selection<Item>) {
        let count = self.items.len();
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

        let selected = selection.position(self.items);
        let first = selected.map_or(0, |index| {
            first_in_view(selection.state.offset(), index, count, height)
        });
        *selection.state.offset_mut() = first;
        let rows = self.items[first..count.min(first + height)].iter();
        let mut table = Table::new(
            rows.map(|item| (self.row)(item).top_margin(margin)),
            self.widths,
        )
        .highlight_symbol("> ")
        .highlight_spacing(HighlightSpacing::Always)
        .row_highlight_style(self.highlight);
        if let Some(header) = self.header {
            table = table.header(header.style(theme::STRONG));
        }
        let mut in_view = TableState::new().with_selected(selected.map(|index| index - first));
        table.render(area, buffer, &mut in_view);

        let places = Rect {
            width: area.width,
            ..track
        }
        .rows();
        let places = places.skip(margin.into()).step_by(usize::from(margin) + 1);
        selection.shown = (first..count).zip(places).collect();
        if count > height && !track.is_empty() {
            let mut state = ScrollbarState::new(count - height + 1).position(first);
            let scrollbar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
                .begin_symbol(None)
                .end_symbol(None)
                .track_symbol(Some("│"))
                .style(theme::QUIET);
            scrollbar.render(track, buffer, &mut state);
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

impl<Item: Clone + PartialEq> Selection<Item> {
    pub fn new() -> Selection<Item> {
        Selection {
            item: None,
            state: TableState::new(),
            shown: Vec::new(),
        }
    }

    pub fn item(&self) -> Option<&Item> {
        self.item.as_ref()
    }

    pub fn select(&mut self, item: Item) {
        self.item = Some(item);
    }

    pub fn select_at(&mut self, index: usize, items: &[Item]) {
        self.item = items.get(index).cloned();
        self.state.select(Some(index));
    }

    /// Finds the item in the list as it is now. If it has gone, the one in its place is selected
    /// instead, and this returns false.
    pub fn follow(&mut self, items: &[Item]) -> bool {
        let position = self.position(items);
        let place = self.state.selected().unwrap_or(0);
        self.select_at(
            position.unwrap_or(place.min(items.len().saturating_sub(1))),
            items,
        );
        position.is_some()
    }

    pub fn position(&self, items: &[Item]) -> Option<usize> {
        items
            .iter()
            .position(|item| Some(item) == self.item.as_ref())
    }

    /// Moves the selection, if that is what the action is for. Returns whether it was.
    pub fn handle_action(&mut self, action: KeyAction, items: &[Item]) -> bool {
        let (index, count) = (self.position(items).unwrap_or(0), items.len().max(1));
        let next = match action {
            KeyAction::Row(row) => row.min(count - 1),
            KeyAction::NextRow if self.item.is_none() => 0,
            KeyAction::NextRow => (index + 1) % count,
            KeyAction::PreviousRow => (index + count - 1) % count,
            KeyAction::Scroll(scroll) => scroll.apply(index, self.shown.len().max(1), count - 1),
            _ => return false,
        };
        self.select_at(next, items);
        true
    }

    pub fn shown(&self) -> &[(usize, Rect)] {
        &self.shown
    }
}
