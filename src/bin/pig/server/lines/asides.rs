//! What one visitor hears for themselves: the coach, the tutor, the review and the help.

use super::super::host::{Guest, GuestView};
use super::{LineFront, Next, questions};
use crate::line::question;
use crate::lobby::{LobbyRequest, RoomCommand};
use crate::play::{Command, Record};
use crate::{text, wording};

impl LineFront {
    /// Returns false if the solver is not ready.
    pub(super) fn advise(&mut self, record: &Record, guest: &Guest) -> bool {
        let solver = record.solvable().ok().map(|kind| guest.solver(kind));
        if matches!(solver, Some(None)) {
            return false;
        }
        self.say(question::advice(record, solver.flatten().as_deref()));
        true
    }

    /// What the tutor has to say about a request. There is `None` until the solver is ready.
    pub(super) fn lesson(
        &self,
        request: &LobbyRequest,
        record: Option<&Record>,
        guest: &Guest,
    ) -> Option<Vec<String>> {
        if let LobbyRequest::AtTable(RoomCommand::Play(command @ (Command::Roll | Command::Hold))) =
            request
            && let Some(record) = record.filter(|_| self.advice.tutor)
            && let Ok(kind) = record.solvable()
        {
            let solver = guest.solver(kind)?;
            return Some(question::lesson(*command, record, &solver));
        }
        Some(Vec::new())
    }

    /// The commands that change only what this visitor hears.
    pub(super) fn own_command(
        &mut self,
        line: &str,
        guest: &Guest,
        view: &GuestView,
        record: Option<&Record>,
    ) -> Option<Next> {
        let GuestView::Table(room, _) = view else {
            return None;
        };
        let on_or_off = |is_on| if is_on { "on" } else { "off" };
        let lines = match (text::fold(line).as_str(), record) {
            ("mute", _) => {
                self.is_muted = !self.is_muted;
                vec![format!("\tTalk is {}.", on_or_off(!self.is_muted))]
            }
            ("coach", _) if room.allows_coach => {
                self.advice.coach = !self.advice.coach;
                vec![format!("\tThe coach is {}.", on_or_off(self.advice.coach))]
            }
            ("tutor", _) if room.allows_coach => {
                self.advice.tutor = !self.advice.tutor;
                vec![format!("\tThe tutor is {}.", on_or_off(self.advice.tutor))]
            }
            ("coach" | "tutor", _) => vec![format!("\t{}", wording::server::NO_COACH)],
            ("review", Some(record)) if record.is_over() => {
                let solver = record.solvable().ok().map(|kind| guest.solver(kind));
                if matches!(solver, Some(None)) {
                    return Some(Next::Wait);
                }
                let review = solver.flatten().and_then(|solver| record.review(&solver));
                wording::review::in_words(record, review.as_ref())
            }
            ("review", _) => vec!["\tThe review comes after the game.".to_string()],
            ("?" | "help", _) => {
                let mut lines = record.map(question::help).unwrap_or_default();
                lines.push(questions::HELP.to_string());
                lines.extend(room.is_maker.then(|| questions::MAKERS_HELP.to_string()));
                lines
            }
            _ => return None,
        };
        self.say(lines);
        Some(Next::LookAgain)
    }
}
