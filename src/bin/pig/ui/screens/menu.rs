//! Any menu. Its rows are offers.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Size;
use ratatui::text::Line;

use super::frame::PageFrame;
use super::{Response, Screen, usual_response};
use crate::text;
use crate::ui::keymap::{
    self, Binding, CHOOSE, CLOSE, HELP, JUMPS, KeyAction, MENU, QUIT, ROWS, SIDEWAYS, TOGGLE,
};
use crate::ui::widgets::{LIST_MARGINS, List, ListState};
use crate::ui::{Context, draw, theme};
use crate::view::Direction::{self, Backwards, Forwards};
use crate::view::{Menu, Offer, Place};

const COLUMNS: u16 = 52;

/// A menu, and which row is selected.
pub struct MenuScreen {
    menu: Menu,
    /// The main menu's rows follow the host's view.
    is_main: bool,
    selected: usize,
    list: ListState,
    /// The value that the selected row has been asked to take.
    next_value: Option<usize>,
}

impl MenuScreen {
    pub fn new(mut menu: Menu) -> MenuScreen {
        menu.offers.retain(|offer| offer.why_not.is_none());
        MenuScreen {
            selected: menu.suggested,
            menu,
            is_main: false,
            list: ListState::default(),
            next_value: None,
        }
    }

    pub fn main() -> MenuScreen {
        MenuScreen {
            is_main: true,
            ..MenuScreen::new(Menu::new("Menu", Vec::new()))
        }
    }

    fn choose(&mut self, direction: Direction) -> Response {
        let Some(offer) = self.menu.offers.get(self.selected) else {
            return Response::Nothing;
        };
        self.next_value = offer.choice.as_ref().map(|choice| choice.next(direction));
        match (&offer.choice, self.next_value) {
            (Some(choice), Some(next)) => Response::Request(choice.values[next].request.clone()),
            _ => Response::Request(offer.request.clone()),
        }
    }
}

impl Screen for MenuScreen {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        let usual = [
            CHOOSE, TOGGLE, ROWS, SIDEWAYS, JUMPS, MENU, HELP, CLOSE, QUIT,
        ]
        .concat();
        [usual, keymap::of_offers(&self.menu.offers)].concat()
    }

    fn handle_action(&mut self, action: KeyAction, _: &Context) -> Response {
        let offers = &self.menu.offers;
        if let Some(row) = self
            .list
            .row_after(action, Some(self.selected), offers.len())
        {
            self.selected = row;
        }
        let has_value = offers
            .get(self.selected)
            .is_some_and(|offer| offer.choice.is_some());
        match action {
            KeyAction::Choose | KeyAction::Toggle => self.choose(Forwards),
            KeyAction::Next if has_value => self.choose(Forwards),
            KeyAction::Previous if has_value => self.choose(Backwards),
            KeyAction::Offer(key) => {
                self.selected = offers
                    .iter()
                    .position(|offer| offer.key == Some(key))
                    .unwrap_or(0);
                self.choose(Forwards)
            }
            KeyAction::Menu => Response::Close,
            _ => usual_response(action),
        }
    }

    fn is_outdated(&self, context: &Context) -> bool {
        let needs = self.menu.needs.as_ref();
        needs.is_some_and(|request| !context.view.can_do(request))
    }

    /// A menu stays open while its values are changed.
    fn note_done(&mut self) -> bool {
        let offer = self.menu.offers.get_mut(self.selected);
        match (
            offer.and_then(|offer| offer.choice.as_mut()),
            self.next_value,
        ) {
            (Some(choice), Some(next)) => {
                choice.current = next;
                false
            }
            _ => true,
        }
    }

    /// The selection stays on its row while others come and go.
    fn update(&mut self, context: &Context, _: Instant) {
        if !self.is_main {
            return;
        }
        let label = self.subject();
        let rows = context
            .view
            .offers
            .iter()
            .filter(|offer| offer.place == Some(Place::Menu));
        self.menu.offers = rows.cloned().collect();
        let same = self
            .menu
            .offers
            .iter()
            .position(|offer| offer.label == label);
        self.selected = same.unwrap_or(0);
    }

    fn subject(&self) -> Option<String> {
        self.menu.offers.get(self.selected)?.label.clone()
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let offers = &self.menu.offers;
        let selected = offers.get(self.selected);
        let page = PageFrame {
            title: &self.menu.title,
            size: Size::new(
                COLUMNS,
                (2 * offers.len() as u16 + 4).min(context.stage().height),
            ),
            footer: selected
                .and_then(|offer| offer.help.as_deref())
                .unwrap_or_default(),
            keys: vec![
                KeyAction::Choose.label("choose"),
                keymap::scroll_label("move"),
                KeyAction::Close.label("close"),
                KeyAction::Quit.label("quit").optional(),
            ],
        };
        let area = page.draw(context, frame);
        let row = |index| row(&offers[index], index == self.selected, area.width);
        let list = List {
            is_spaced: true,
            ..List::new(offers.len(), Some(self.selected), &row)
        };
        list.draw(
            &mut self.list,
            |index| offers[index].label.clone().unwrap_or_default(),
            area,
            context,
            frame,
        );
    }
}

fn row(offer: &Offer, is_selected: bool, columns: u16) -> Line<'static> {
    let label = offer.label.clone().unwrap_or_default();
    let left = match offer.key {
        Some(key) => format!("{}  {label}", KeyAction::Offer(key).key()),
        None => label,
    };
    let right = match &offer.choice {
        Some(choice) if is_selected => format!("‹ {} ›", choice.value().name),
        Some(choice) => format!("{}  ", choice.value().name),
        None => format!("{}  ", offer.aside.as_deref().unwrap_or_default()),
    };
    let room =
        usize::from(columns.saturating_sub(LIST_MARGINS + 1)).saturating_sub(text::width(&right));
    let left = text::pad(&text::clip(&left, room), room);
    draw::span(format!("{left} {right}"), theme::PLAIN).into()
}
