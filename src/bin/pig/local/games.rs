//! A folder of saved games, as the reports read it.

use super::commands::NO_SAVING;
use crate::play::Record;
use crate::practice::{Progress, ProgressError};
use crate::reports::{Games, ReadError, SavedGames};
use crate::saves::{SavedGame, Store, StoreError};
use crate::stats::Summary;
use crate::text;
use crate::view::offers::GAME_ID;
use crate::view::{Key, LastGame, LocalCommand, Offer, Place, Request, wording};

/// Every game in a folder.
pub struct GamesInFolder {
    /// `None` with `--no-save`.
    pub store: Option<Store>,
}

impl GamesInFolder {
    fn store(&self) -> Result<&Store, StoreError> {
        self.store.as_ref().ok_or(StoreError::NoGames)
    }
}

impl SavedGames for GamesInFolder {
    fn all(&self) -> Result<Games, ReadError> {
        let games = self.store()?.games()?;
        Ok(Box::new(games.map(|saved| {
            let saved = saved?;
            Ok(Summary::new(&saved.id, &saved.record))
        })))
    }

    fn load(&self, id: &str) -> Result<Record, ReadError> {
        Ok(self.store()?.load(id)?.record)
    }

    fn list_command(&self) -> &'static str {
        "pig history"
    }

    fn about_problems(&self, problems: &[String]) -> String {
        let files = text::count(problems.len() as u64, "file");
        format!("{files} unreadable. To see why: pig history")
    }

    fn progress(&self, name: &str) -> Result<Progress, ProgressError> {
        match self.store.as_ref().map(|store| store.read_practice(name)) {
            Some(Ok(Some(json))) => Progress::read(&json),
            Some(Err(why)) => Err(ProgressError::Storage(why.to_string())),
            _ => Ok(Progress::default()),
        }
    }

    fn keep_progress(&self, name: &str, progress: &Progress) -> Result<(), ProgressError> {
        let store = self
            .store
            .as_ref()
            .ok_or(ProgressError::Storage(NO_SAVING.to_string()))?;
        store
            .write_practice(name, &progress.write())
            .map_err(|why| ProgressError::Storage(why.to_string()))
    }

    fn name_offers(&self) -> Vec<Offer> {
        vec![
            Offer::new(
                "rename",
                "Rename",
                Request::Local(LocalCommand::AskToRename(String::new())),
            )
            .takes("OLD=NEW")
            .key(Key::Char('n'))
            .shown(Place::KeyBar("rename"))
            .help("Give a person and their games another name. You will be asked first."),
        ]
    }

    fn offers(&self) -> Vec<Offer> {
        vec![
            Offer::new(
                "resume",
                "Resume",
                Request::Local(LocalCommand::Resume(None)),
            )
            .takes(GAME_ID)
            .help("Go back to a game, or to its result."),
            Offer::new(
                "delete",
                "Delete",
                Request::Local(LocalCommand::AskToDelete(None)),
            )
            .takes(GAME_ID)
            .key(Key::Remove)
            .help("Forget a saved game. You will be asked first."),
        ]
    }
}

/// What set-up says of the game played last, if there is more of it to play.
pub fn to_resume(last: &SavedGame) -> Option<LastGame> {
    let record = &last.record;
    let scores = if record.is_over() {
        format!("the match, {}", wording::tally(record))
    } else {
        wording::scores(record)
    };
    record.is_undecided().then(|| LastGame {
        request: Request::Local(LocalCommand::Resume(Some(last.id.clone()))),
        scores,
        age: text::age(last.modified.elapsed().unwrap_or_default()),
    })
}
