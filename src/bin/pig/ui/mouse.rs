//! What a click does. Screens note that as they draw, and it is the action that a key would have.

use std::cell::RefCell;

use ratatui::layout::{Position, Rect};

use super::keymap::KeyAction;

/// The places in the last frame that can be clicked. A screen only borrows its context, so they are
/// in a cell.
#[derive(Default)]
pub struct Targets(RefCell<Vec<(Rect, Vec<KeyAction>)>>);

impl Targets {
    /// A click here does these in turn. It beats any target that was added before.
    pub fn add(&self, area: Rect, actions: &[KeyAction]) {
        self.0.borrow_mut().push((area, actions.to_vec()));
    }

    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }

    pub fn at(&self, position: Position) -> Vec<KeyAction> {
        let targets = self.0.borrow();
        let target = targets.iter().rfind(|(area, _)| area.contains(position));
        target
            .map(|(_, actions)| actions.clone())
            .unwrap_or_default()
    }
}
