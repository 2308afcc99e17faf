//! From a form, or from the game before, to the next game.

use std::path::Path;

use super::error::CommandError;
use super::{LocalHost, even_game, renaming};
use crate::play::{Computer, HeadStarts, Moment, NextPlayer, Record, Seat, Settings, Start};
use crate::saves::Autosave;
use crate::stats::History;
use crate::view::{Fatal, Form, Reply, Request, Seating};
use crate::{strategy_file, text};

impl LocalHost {
    pub(super) fn submit(
        &mut self,
        mut settings: Settings,
        mut seating: Seating,
        history: &History,
        now: Moment,
    ) -> Result<Reply, Fatal> {
        let mut warnings = Vec::new();
        for (index, seat) in settings.seats.iter_mut().enumerate() {
            let Some(bot) = &mut seat.bot else { continue };
            match read_strategy(bot, settings.choices.target) {
                Ok(more) => warnings.extend(more),
                Err(why) => return Ok(Reply::SeatRefused(index, why.to_string())),
            }
        }
        if let Some(index) = self.name_in_doubt(&seating) {
            match self.ask_if_same(&settings, &seating, index, history) {
                Ok(question) => return Ok(Reply::Confirm(question)),
                Err(why) => {
                    let reply =
                        self.carry_out(renaming::as_another(&settings, &seating, index), now);
                    self.news = Some(Reply::refused(why));
                    return reply;
                }
            }
        }
        if seating.players.iter().any(|player| player.is_renamed) {
            self.give_back_head_starts(&mut settings, &seating.players);
        }
        for player in seating.players.iter_mut().filter(|it| it.is_renamed) {
            let old = player.formerly.replace(player.seat.name.clone());
            match self.plan_rename(&old.unwrap_or_default(), &player.seat.name, history) {
                Ok(rename) => self.start_rename(rename),
                Err(why) => return Ok(Reply::refused(why)),
            }
            player.is_renamed = false;
        }
        // Head starts go by the games that are on their way to the new name.
        if settings.head_starts == HeadStarts::Auto && !self.renames.is_empty() {
            return self.carry_out(Request::Submit(settings, seating), now);
        }
        let mut settings = settings.checked().map_err(Fatal::new)?;
        self.news = warnings.into_iter().next().map(Reply::Say);
        let mut explanation = Vec::new();
        if settings.head_starts == HeadStarts::Auto {
            explanation = even_game::work_out(&mut settings, self.store.as_ref());
        }
        for (player, seat) in seating.players.iter_mut().zip(&settings.seats) {
            player.seat = seat.clone();
        }

        if seating.keeps_wins {
            return Ok(self.rematch_with(settings, &seating.players, explanation, now));
        }
        (self.current, self.starting) = (None, Some((settings, explanation)));
        Ok(Reply::Done)
    }

    /// The form took a corrected name for a new player's, and so left out the head starts.
    fn give_back_head_starts(&self, next: &mut Settings, players: &[NextPlayer]) {
        let Some(last) = self.the_match().map(|it| &it.record().start.settings) else {
            return;
        };
        let mut points = Vec::new();
        for player in players {
            let is_theirs = |old: &&Seat| Some(&old.name) == player.formerly.as_ref();
            points.push(last.seats.iter().find(is_theirs).map(|old| old.head_start));
        }
        let are_same_players = points.len() == last.seats.len() && !points.contains(&None);
        if are_same_players && next.choices == last.choices && next.all_head_starts().is_none() {
            for (seat, points) in next.seats.iter_mut().zip(points) {
                seat.head_start = points.unwrap_or(0);
            }
        }
    }

    /// Plays again, with the head starts that make the game even.
    pub(super) fn even_rematch(&mut self, now: Moment) -> Reply {
        let Some(the_match) = self.the_match() else {
            return Reply::Done;
        };
        // The reasons are given in the order of set-up.
        let mut settings = Form::for_rematch(the_match.record()).settings;
        let explanation = even_game::work_out(&mut settings, self.store.as_ref());
        let adjust = |start: &mut Start| {
            settings.seats.rotate_left(start.first_seat(0));
            start.settings.seats = settings.seats;
            start.explanation = explanation;
        };
        self.rematch(adjust, now)
    }

    pub(super) fn rematch(&mut self, adjust: impl FnOnce(&mut Start), now: Moment) -> Reply {
        let Some(current) = &mut self.current else {
            return Reply::Done;
        };
        if let Err(why) = current.rematch(adjust, now) {
            return Reply::Refused(text::sentence(why));
        }
        self.note_new_game();
        Reply::Done
    }

    /// The rules are those of the game before, but all else may have changed.
    fn rematch_with(
        &mut self,
        settings: Settings,
        players: &[NextPlayer],
        explanation: Vec<String>,
        now: Moment,
    ) -> Reply {
        let adjust = |start: &mut Start| {
            start.settings.dice = settings.dice.redrawn();
            start.set_players(players);
            start.explanation = explanation;
        };
        self.rematch(adjust, now)
    }

    /// A fair start has to wait for the solver.
    pub(super) fn start_when_ready(&mut self, now: Moment) -> Result<(), Fatal> {
        let Some((settings, explanation)) = self.starting.clone() else {
            return Ok(());
        };
        let solver = settings
            .choices
            .solver_wanted()
            .and_then(|kind| self.solver_for(kind));
        if settings.choices.fair_start && solver.is_none() {
            return Ok(());
        }
        let mut start = Start::new(settings, solver.as_deref(), now.timestamp);
        start.explanation = explanation;
        let record = Record::new(start).map_err(|why| Fatal(text::sentence(why)))?;
        self.form = Form::new(record.start.settings.clone());
        self.open(record, Autosave::new(self.store.clone()), now);
        self.note_new_game();
        Ok(())
    }
}

/// Returns any warnings about its file.
fn read_strategy(computer: &mut Computer, target: u32) -> Result<Vec<String>, CommandError> {
    // A pipe or the terminal would keep the screen waiting.
    if let Computer::File(path, table) = computer
        && table.as_ref().is_none_or(|table| table.target() != target)
        && (path == "-"
            || Path::new(path)
                .metadata()
                .is_ok_and(|found| !found.is_file()))
    {
        return Err(CommandError::NotAFile(computer.clone()));
    }
    Ok(strategy_file::load(computer, target)?)
}
