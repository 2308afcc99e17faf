//! The line that says what the game is waiting for.

use pig_dice::Action;
use ratatui::text::{Line, Span};

use super::state::GameScreen;
use crate::play::{Match, Record, WaitingFor};
use crate::text;
use crate::ui::keymap::KeyAction;
use crate::ui::screens::board::Areas;
use crate::ui::{Context, draw, theme};
use crate::view::wording::server;
use crate::view::{RoomView, View};

impl GameScreen {
    pub(super) fn question(
        &self,
        context: &Context,
        the_match: &Match,
        areas: &Areas,
    ) -> Line<'static> {
        let columns = areas.question.width - 1;
        let (record, game) = (the_match.record(), the_match.record().game());
        let name = game.current_player().name();
        let ask = |endings: &[&str]| draw::after_name(name, endings, columns);
        if self.suspense.is_tumbling() {
            return draw::span(ask(&[" rolls..."]), theme::STRONG).into();
        }
        if let Some(words) = question_on_server(&context.view, record, columns) {
            return draw::span(words, theme::STRONG).into();
        }
        let words = match the_match.waiting_for() {
            WaitingFor::PigToBeSeen => return who_is_next(record, areas),
            WaitingFor::Rematch => what_next(record, columns),
            WaitingFor::Solver => ask(&[" is thinking..."]),
            WaitingFor::Bot if record.is_person(game.current_seat()) => {
                ask(&[" is away, and a bot is playing...", "'s bot is playing..."])
            }
            WaitingFor::Person(_) if context.view.is_our_move() => {
                let [long, short] = self.roll_or_hold(record);
                ask(&[&long, &short])
            }
            WaitingFor::Bot | WaitingFor::Person(_) => ask(&[" is playing..."]),
        };
        draw::span(words, theme::STRONG).into()
    }

    /// What follows the name of the person to move, in a long wording and a short one.
    fn roll_or_hold(&self, record: &Record) -> [String; 2] {
        let game = record.game();
        let (roll, hold, enter) = (
            KeyAction::Roll.key(),
            KeyAction::Hold.key(),
            KeyAction::GoOn.key(),
        );
        let reach = game.score_if_held();
        if self.unconfirmed == Some(Action::Roll) {
            [
                format!(": holding wins! Press {hold} to win, or {enter} to roll anyway."),
                format!(": {hold} wins! {enter} rolls anyway."),
            ]
        } else if self.unconfirmed == Some(Action::Hold) {
            [
                format!(": press {enter} to pass the turn, or {roll} to roll."),
                format!(": {enter} to pass, {roll} to roll"),
            ]
        } else if game.holding_wins() {
            [
                format!(": hold to win with {reach}!"),
                ": hold to win!".to_string(),
            ]
        } else if let Some(more) = record.needs(game.current_seat()) {
            [
                format!(": you need {more} more to take the lead. Roll!"),
                format!(": you need {more} more"),
            ]
        } else if game.turn_total() == 0 {
            [
                format!(": it is your turn. Press {roll} to roll."),
                format!(": your turn. {roll} rolls."),
            ]
        } else {
            [
                format!(": roll again, or hold and reach {reach}?"),
                format!(": roll, or hold for {reach}?"),
            ]
        }
    }
}

/// What comes before the usual question at a table on a server, if anything does.
fn question_on_server(view: &View, record: &Record, columns: u16) -> Option<String> {
    let room = view.room?;
    let (bot, enter) = (KeyAction::CallBot.key(), KeyAction::GoOn.key());
    let wordings = if view.has_stand_in() {
        [
            format!("A bot is playing for you. Press {enter} to take your seat back."),
            format!("A bot has your seat. {enter} ends that."),
        ]
    } else if !room.late.is_empty() {
        let late = text::list(&room.late);
        [
            format!("Waiting for {late}. Press {bot} to let a bot play for them."),
            format!("{bot} lets a bot play for {late}."),
        ]
    } else if record.is_over() && (room.wants_rematch || room.own_name.is_none()) {
        let awaited = if room.awaited.is_empty() {
            "the players".to_string()
        } else {
            text::list(&room.awaited)
        };
        [
            format!("Waiting for {awaited} to play again..."),
            "Waiting for the others...".to_string(),
        ]
    } else if let Some(ready) = server::ready_for_rematch(room) {
        let again = KeyAction::Again.key();
        [
            format!("{ready} Press {again} to agree."),
            format!("{again} agrees: {ready}"),
        ]
    } else if !record.is_undecided()
        && let Some(away) = who_has_left(room, record)
    {
        let again = KeyAction::Again.key();
        [
            format!("{away} left. {again} starts a game that waits for them."),
            format!("{away} left."),
        ]
    } else {
        return None;
    };
    Some(draw::fitting(&wordings, columns))
}

/// The people who are away and have no bot playing for them, if there are any.
fn who_has_left(room: &RoomView, record: &Record) -> Option<String> {
    let mut names = Vec::new();
    for seat in record.seats() {
        if record.bot(seat).is_none() && room.is_away(record.name(seat)) {
            names.push(record.name(seat).to_string());
        }
    }
    (!names.is_empty()).then(|| text::list(&names))
}

fn who_is_next(record: &Record, areas: &Areas) -> Line<'static> {
    let seat = record.game().current_seat();
    // A button says which key goes on, if there is room for one.
    let (start, ending) = if areas.buttons.is_empty() {
        ("Next: ", format!(" Press {}.", KeyAction::GoOn.key()))
    } else {
        ("Oink! Next: ", String::new())
    };
    let room = usize::from(areas.question.width).saturating_sub(start.len() + ending.len() + 3);
    let name = text::shorten(record.name(seat), room);
    Line::from(vec![
        Span::styled(start, theme::STRONG),
        draw::span(
            format!(" {name} "),
            theme::label(theme::player(record, seat)),
        ),
        Span::styled(ending, theme::STRONG),
    ])
}

fn what_next(record: &Record, columns: u16) -> String {
    let (again, review) = (KeyAction::Again.key(), KeyAction::Review.key());
    let next = if record.champion().is_some() {
        "for a new match".to_string()
    } else if record.is_undecided() {
        format!("for game {}", record.start.game_number() + 1)
    } else {
        "to play again".to_string()
    };
    let long = format!("Press {again} {next}, or {review} to see how this one went.");
    draw::fitting(&[long, format!("Press {again} {next}.")], columns)
}
