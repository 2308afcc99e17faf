//! What a click does. Screens note that as they draw, and it is the action that a key would have.

use std::cell::RefCell;
use std::io;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::Ui;
use super::keymap::{KeyAction, Scroll};
use crate::view::{Request, View};

/// What a click on one place does. Two are equal only if they do the same to the same thing.
#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    pub actions: Vec<KeyAction>,
    /// The ID of the screen.
    screen: u64,
    /// What is in the row, if the place is one of a list.
    row: String,
}

/// The places in a frame that can be clicked. A screen only borrows its context, so they are in a cell.
#[derive(Clone, Default, PartialEq)]
pub struct Targets(RefCell<Vec<(Rect, Target)>>);

impl Ui {
    pub(super) fn handle_mouse(&mut self, mouse: MouseEvent, view: View) -> Option<Request> {
        let position = Position::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => self.handle_click(position, view),
            MouseEventKind::ScrollUp => self.handle_action(KeyAction::Scroll(Scroll::Up), view),
            MouseEventKind::ScrollDown => self.handle_action(KeyAction::Scroll(Scroll::Down), view),
            _ => None,
        }
    }

    /// A click has the actions of what is drawn under it.
    fn handle_click(&mut self, position: Position, view: View) -> Option<Request> {
        // Much may have changed since the last frame, so another is drawn that nobody sees.
        if let Ok(mut unseen) = self.open_terminal(io::sink()) {
            self.draw_screen(view, &mut unseen.get_frame());
        }
        let target = self.state.targets.at(position);
        let is_meant = self.guard.allows_click(position, target.clone(), self.now);

        self.is_clicking = true;
        let mut request = None;
        for action in target.filter(|_| is_meant)?.actions {
            request = self.handle_action(action, view);
        }
        request
    }
}

impl Targets {
    /// A click here does these in turn. It beats any target that was added before.
    pub fn add(&self, area: Rect, actions: &[KeyAction]) {
        self.add_row(area, actions, String::new());
    }

    pub fn add_row(&self, area: Rect, actions: &[KeyAction], row: String) {
        let target = Target {
            actions: actions.to_vec(),
            screen: 0,
            row,
        };
        self.0.borrow_mut().push((area, target));
    }

    /// Marks them all as those of one screen.
    pub fn set_screen(&self, screen: u64) {
        for (_, target) in self.0.borrow_mut().iter_mut() {
            target.screen = screen;
        }
    }

    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }

    pub fn at(&self, position: Position) -> Option<Target> {
        let targets = self.0.borrow();
        let (_, target) = targets.iter().rfind(|(area, _)| area.contains(position))?;
        Some(target.clone())
    }
}
