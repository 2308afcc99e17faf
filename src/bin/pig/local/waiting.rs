//! Requests that wait for the saved games to be read, or for a rename to finish.

use std::sync::Arc;

use super::LocalHost;
use crate::jobs::Job;
use crate::play::{HeadStarts, Moment};
use crate::stats::History;
use crate::view::{Fatal, LocalCommand, NoReport, Reply, Request};

impl LocalHost {
    /// Tells of the renames that are done, and tries the request that was waiting.
    pub(super) fn finish_waiting(&mut self, now: Moment) -> Result<(), Fatal> {
        while let Some(reply) = self.renames.first().and_then(Job::result) {
            self.news = Some(reply.clone());
            self.renames.remove(0);
        }
        if let Some(request) = self.waiting.take() {
            match self.carry_out(request, now)? {
                Reply::Done => {}
                Reply::Later => self.needs.standings = true,
                reply => self.news = Some(reply),
            }
        }
        Ok(())
    }

    /// The saved games, if the request is about them. There is nothing while it has to wait.
    pub(super) fn history_for(&mut self, request: &Request) -> Option<Arc<History>> {
        let (touches_games, counts_games) = match request {
            Request::Submit(settings, seating) => (
                settings.head_starts == HeadStarts::Auto,
                self.name_in_doubt(seating).is_some()
                    || seating.players.iter().any(|player| player.is_renamed),
            ),
            Request::Local(
                LocalCommand::AskToRename(_)
                | LocalCommand::ConfirmRename(..)
                | LocalCommand::Rename(..),
            ) => (true, true),
            Request::Local(
                LocalCommand::Resume(_) | LocalCommand::Delete(_) | LocalCommand::EvenRematch,
            ) => (true, false),
            _ => (false, false),
        };
        if touches_games && !self.renames.is_empty() {
            return None;
        }
        match counts_games.then(|| self.archive.history()) {
            Some(Ok(history)) => Some(history),
            Some(Err(NoReport::NotReady(_))) => None,
            _ => Some(Arc::default()),
        }
    }
}
