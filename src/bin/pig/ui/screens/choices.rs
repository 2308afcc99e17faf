//! A list of things to do or to change, as the menus and the lobby have.

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Row;

use super::page::Page;
use crate::text;
use crate::ui::keymap::{self, KeyAction};
use crate::ui::widgets::{LIST_MARGINS, List, Selection};
use crate::ui::{Context, draw, theme};

/// Stands at the right of a row that does not apply. The page says why.
pub const UNAVAILABLE: &str = "not here  ";

const MENU_COLUMNS: u16 = 52;

/// `words` gives those at the left and the right of an item's row. One that says [`UNAVAILABLE`] is dimmed.
pub fn draw<Item: Clone + PartialEq + std::fmt::Debug>(
    items: &[Item],
    words: impl Fn(&Item) -> (String, String),
    selection: &mut Selection<Item>,
    area: Rect,
    context: &Context,
    frame: &mut Frame,
) {
    let row = |item: &Item| {
        let (left, right) = words(item);
        let room = usize::from(area.width.saturating_sub(LIST_MARGINS + 1))
            .saturating_sub(text::width(&right));
        let left = text::pad(&text::clip(&left, room), room);
        let style = if right == UNAVAILABLE {
            theme::QUIET
        } else {
            theme::PLAIN
        };
        Row::new([draw::span(format!("{left} {right}"), style)])
    };
    let list = List {
        is_spaced: true,
        ..List::new(items, &row)
    };
    list.draw(selection, area, context, frame);
}

/// Draws the page of a menu with so many rows, and returns the area for them.
pub fn draw_menu_page(
    title: &str,
    count: usize,
    advice: &str,
    context: &Context,
    frame: &mut Frame,
) -> Rect {
    let keys = vec![
        KeyAction::Choose.label("choose"),
        keymap::scroll_label("move"),
        KeyAction::Close.label("close"),
        KeyAction::Quit.label("quit").optional(),
    ];
    let size = Size::new(
        MENU_COLUMNS,
        (2 * count as u16 + 4).min(context.stage().height),
    );
    Page {
        title,
        size,
        footer: advice,
        keys,
    }
    .draw(context, frame)
}

/// A value that the sideways arrows change.
pub fn value(value: &str, is_selected: bool) -> String {
    if is_selected {
        format!("‹ {value} ›")
    } else {
        format!("{value}  ")
    }
}
