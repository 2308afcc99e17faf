//! The keys of a Windows console, made to look like those that the decoder gets from a terminal.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// Picks the presses out of a console's presses and releases.
#[derive(Default)]
pub struct ConsoleKeys {
    /// The characters whose keys are down.
    down: Vec<char>,
}

impl ConsoleKeys {
    /// There is nothing for a release, or for a key with Alt.
    pub fn press(&mut self, key: KeyEvent) -> Option<KeyEvent> {
        let is_release = key.kind == KeyEventKind::Release;
        match key.code {
            KeyCode::Char(c) if is_release => self.release(c, key.modifiers),
            KeyCode::Char(c) => {
                // A key that is held repeats its press, and is released once.
                if !self.down.contains(&c) {
                    self.down.push(c);
                }
                character(c, key.modifiers)
            }
            _ if is_release || key.modifiers.contains(KeyModifiers::ALT) => None,
            // A terminal sends these the same with Shift as without.
            KeyCode::BackTab | KeyCode::Backspace | KeyCode::Enter | KeyCode::Esc => {
                Some(KeyEvent::new(key.code, key.modifiers - KeyModifiers::SHIFT))
            }
            _ => Some(KeyEvent::new(key.code, key.modifiers)),
        }
    }

    /// A character typed by its number, as Alt+0235 types `ë`, comes as a release with no press.
    fn release(&mut self, c: char, modifiers: KeyModifiers) -> Option<KeyEvent> {
        if !self.down.is_empty() {
            // A key comes up as another character if Shift was let go first.
            let index = self.down.iter().position(|&down| down == c);
            self.down.remove(index.unwrap_or(0));
            return None;
        }
        // A dead key has no press either, nor has a key that went down in another window. Leaving
        // out ASCII keeps such a key from making a move.
        let is_stray = c.is_ascii() || is_accent(c) || !modifiers.is_empty();
        if is_stray {
            return None;
        }
        Some(KeyCode::Char(c).into())
    }
}

fn character(c: char, modifiers: KeyModifiers) -> Option<KeyEvent> {
    let has_ctrl = modifiers.contains(KeyModifiers::CONTROL);
    let has_alt = modifiers.contains(KeyModifiers::ALT);
    match (has_ctrl, has_alt) {
        (false, false) => Some(KeyCode::Char(c).into()),
        (true, false) if c.is_ascii_alphabetic() => {
            let letter = c.to_ascii_lowercase();
            Some(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL))
        }
        // AltGr comes as Ctrl with Alt, and types characters such as `@` and `ł`.
        (true, true) if !c.is_ascii_alphanumeric() => Some(KeyCode::Char(c).into()),
        _ => None,
    }
}

fn is_accent(c: char) -> bool {
    matches!(
        c.general_category(),
        GeneralCategory::ModifierSymbol | GeneralCategory::ModifierLetter
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const CTRL: KeyModifiers = KeyModifiers::CONTROL;
    const SHIFT: KeyModifiers = KeyModifiers::SHIFT;
    const ALT: KeyModifiers = KeyModifiers::ALT;
    const NONE: KeyModifiers = KeyModifiers::NONE;

    /// `KeyEvent`'s own `==` takes `R` for Shift with `r`, so the parts are compared.
    fn press(code: KeyCode, modifiers: KeyModifiers) -> Option<(KeyCode, KeyModifiers)> {
        let key = ConsoleKeys::default().press(KeyEvent::new(code, modifiers))?;
        Some((key.code, key.modifiers))
    }

    /// The text from steps such as `+a -a`, in which `a` goes down and then comes up.
    fn typed(steps: &str) -> String {
        let mut keys = ConsoleKeys::default();
        let mut text = String::new();
        for step in steps.split(' ') {
            let mut key = KeyEvent::from(KeyCode::Char(step.chars().last().unwrap()));
            if step.starts_with('-') {
                key.kind = KeyEventKind::Release;
            }
            if let Some(key) = keys.press(key) {
                assert!(key.is_press());
                text.extend(key.code.as_char());
            }
        }
        text
    }

    #[test]
    fn text_has_no_modifiers_and_alt_types_none() {
        for (c, modifiers) in [
            ('ł', CTRL | ALT),
            ('@', CTRL | ALT),
            ('R', SHIFT),
            ('?', SHIFT),
        ] {
            assert_eq!(
                press(KeyCode::Char(c), modifiers),
                Some((KeyCode::Char(c), NONE))
            );
        }
        assert_eq!(press(KeyCode::Char('r'), CTRL | ALT), None);
        assert_eq!(press(KeyCode::Char('r'), ALT), None);
    }

    #[test]
    fn ctrl_has_a_small_ascii_letter() {
        for c in ['c', 'C'] {
            for modifiers in [CTRL, CTRL | SHIFT] {
                let pressed = press(KeyCode::Char(c), modifiers);
                assert_eq!(pressed, Some((KeyCode::Char('c'), CTRL)), "{c}");
            }
        }
        for c in [' ', ';', 'ж'] {
            assert_eq!(press(KeyCode::Char(c), CTRL), None);
        }
    }

    #[test]
    fn an_arrow_keeps_its_shift_and_back_tab_does_not() {
        assert_eq!(press(KeyCode::Left, SHIFT), Some((KeyCode::Left, SHIFT)));
        assert_eq!(
            press(KeyCode::BackTab, SHIFT),
            Some((KeyCode::BackTab, NONE))
        );
    }

    #[test]
    fn a_key_counts_when_it_goes_down_and_not_when_it_comes_up() {
        assert_eq!(typed("+r -r +ë -ë"), "rë");
        assert_eq!(typed("+я +ж -я -ж"), "яж");
        assert_eq!(typed("+Ж -ж +2 -ě"), "Ж2");
        assert_eq!(typed("-r -´ +é -e"), "é");
        let enter = KeyEvent::new_with_kind(KeyCode::Enter, NONE, KeyEventKind::Release);
        assert_eq!(ConsoleKeys::default().press(enter), None);
    }

    #[test]
    fn a_character_can_be_typed_by_its_number() {
        assert_eq!(typed("+Z -z +o -o -ë"), "Zoë");
        assert_eq!(typed("+ë +ë -ë -ë -©"), "ëëë©");
    }
}
