//! What the maker of a table chooses.

use crate::play::{HeadStartError, HeadStarts, Settings, SettingsError};

/// A table's rules, and who may come.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TableOptions {
    /// The seats are those filled so far. The server chooses the dice for each game.
    pub settings: Settings,
    pub is_private: bool,
    pub allows_coach: bool,
    /// The game starts by itself when so many seats are filled.
    pub seats_wanted: Option<usize>,
}

impl TableOptions {
    /// Checks the rules, as far as that can be done before everybody has come.
    pub fn check(&self) -> Result<(), SettingsError> {
        // Whoever makes a table may not read the others' past games.
        if self.settings.head_starts == HeadStarts::Auto {
            return Err(HeadStartError::NotByNumber.into());
        }
        self.settings.check_rules(
            self.seats_wanted
                .unwrap_or(self.settings.seats.len().max(2)),
        )
    }
}
