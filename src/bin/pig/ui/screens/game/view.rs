//! Drawing a live game and its result: the notice, the question and the keys for each moment.

use pig_dice::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{GameScreen, has_stand_in, hold_to_take_back, is_our_move};
use crate::lobby::RoomView;
use crate::table::{Command, Entry, Lesson, Record, Table, WaitingFor};
use crate::ui::keymap::{self, KeyAction, Label};
use crate::ui::screens::board::{Areas, Board};
use crate::ui::widgets::{Celebration, Log, Results, Scene};
use crate::ui::{Context, draw, theme};
use crate::{text, wording};

/// What the pig has to say, in turn.
const OINKS: [&str; 5] = [
    "Oink! Thank you for lunch.",
    "Oink! The pig strikes again.",
    "Oink! That one got away.",
    "Oink! Better luck next turn.",
    "Oink! It happens to everybody.",
];

pub fn areas(context: &Context, record: &Record) -> Areas {
    if record.is_over() {
        Areas::of_result(context, record)
    } else {
        Areas::of_game(context, record)
    }
}

impl GameScreen {
    pub fn draw(&self, context: &Context, table: &Table, buffer: &mut Buffer) -> Position {
        let record = table.record();
        let mut areas = areas(context, record);
        if self.is_scrolled() {
            areas = areas.for_scrolling(context);
        }
        let scene = Scene {
            record,
            pig: table.pig(),
            room: context.room.as_ref(),
            steps_to_go: self
                .animation
                .map_or(0, |animation| animation.steps_to_go()),
            ascii: context.look.ascii,
            is_roomy: context.is_roomy(),
        };
        let board = Board {
            scene,
            log: self.log(context, record),
            wants_advice: is_our_move(context, table),
            shows_seed: context.may_show_seed(record),
            notice: self.notice(context, table, &areas),
            question: self.question(context, table, areas.question.width - 1),
            keys: self.keys(context, table),
        };
        if !record.is_over() {
            return board.draw(&areas, context, buffer);
        }
        if !areas.stage.is_empty() {
            Celebration(scene).render(areas.stage, buffer);
            let standings = context
                .archive
                .as_ref()
                .filter(|archive| archive.is_complete);
            let standings = standings.map(|archive| &archive.standings);
            Results { scene, standings }.render(areas.scores, buffer);
        }
        board.draw_words(&areas, buffer)
    }

    pub(super) fn log<'a>(&'a self, context: &'a Context, record: &'a Record) -> Log<'a> {
        let talk = context
            .room
            .as_ref()
            .filter(|_| !context.is_muted)
            .map(|room| room.talk.as_slice());
        Log {
            record,
            warning: self.warning.as_deref(),
            talk: talk.unwrap_or_default(),
            are_dice_seeded: context.are_dice_seeded,
            top: self.log_top,
            is_roomy: context.is_roomy(),
        }
    }

    fn notice(&self, context: &Context, table: &Table, areas: &Areas) -> Option<Span<'static>> {
        let (record, columns) = (table.record(), areas.notice.width);
        let has_log = areas.log.height >= 3;
        // A pig that ends the game has no panel to show it, and outranks any hint.
        if let Some(pig) = record
            .last_move()
            .filter(|last| last.is_pig() && record.is_over())
        {
            let name = record.name(record.game().current_seat());
            let short = format!(": pig! {} points lost.", wording::points_lost(pig));
            let words = draw::after_name(
                name,
                &[&format!(" {}", wording::deed(pig)), &short],
                columns,
            );
            return Some(draw::span(words, theme::BAD));
        }
        if let Some(hint) = &self.hint {
            return Some(draw::span(draw::sentences(hint, columns), theme::KEY));
        }
        if let Some(warning) = self
            .warning
            .as_ref()
            .filter(|_| self.is_warning_new && !has_log)
        {
            return Some(draw::span(draw::sentences(warning, columns), theme::BAD));
        }
        // With no log, talk that has come since the last turn began takes the log's one line.
        let last_remark = self.log(context, record).talk.last();
        if let Some(remark) =
            last_remark.filter(|remark| areas.log.is_empty() && remark.turn == record.turn_count())
        {
            let words = format!("» {}", wording::server::remark(remark));
            return Some(draw::span(text::clip(&words, columns.into()), theme::PLAIN));
        }
        if context.are_dice_seeded && record.entries().is_empty() && !has_log {
            return Some(draw::span("The host has seeded the dice.", theme::PLAIN));
        }
        if let Some(words) = tutor(context, record, columns) {
            return Some(draw::span(words, theme::KEY));
        }
        let news = match table.pig() {
            Some(_) if record.events().last() != Some(&Event::Tied) => {
                OINKS[record.turn_count() % OINKS.len()].to_string()
            }
            _ => news(record, has_log, columns)?,
        };
        Some(draw::span(news, theme::PLAIN))
    }

    fn question(&self, context: &Context, table: &Table, columns: u16) -> Line<'static> {
        let (record, game) = (table.record(), table.record().game());
        let name = game.current_player().name();
        let ask = |endings: &[&str]| draw::after_name(name, endings, columns);
        if let Some(words) = context
            .room
            .as_ref()
            .and_then(|room| question_on_server(room, record, columns))
        {
            return draw::span(words, theme::STRONG).into();
        }
        let words = match table.waiting_for() {
            WaitingFor::PigToBeSeen => return who_is_next(record, columns),
            WaitingFor::Rematch => what_next(record, columns),
            WaitingFor::Solver => ask(&[" is thinking..."]),
            WaitingFor::Bot if record.is_person(game.current_seat()) => {
                ask(&[" is away, and a bot is playing...", "'s bot is playing..."])
            }
            WaitingFor::Person(_) if is_our_move(context, table) => {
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
        if self.unconfirmed == Some(Command::Roll) {
            [
                format!(": holding wins! Press {hold} to win, or {enter} to roll anyway."),
                format!(": {hold} wins! {enter} rolls anyway."),
            ]
        } else if self.unconfirmed == Some(Command::Hold) {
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

    fn keys(&self, context: &Context, table: &Table) -> Vec<Label> {
        let record = table.record();
        let can_take_back = hold_to_take_back(context, record).is_some();
        let mut keys = match (table.waiting_for(), self.unconfirmed) {
            (WaitingFor::Rematch, _) => vec![
                KeyAction::Again.label_saying(if record.is_undecided() {
                    "next game"
                } else {
                    "again"
                }),
                KeyAction::Review.label(),
                KeyAction::SetUp.label().optional(),
            ],
            (WaitingFor::PigToBeSeen, _) => vec![KeyAction::GoOn.label()],
            (WaitingFor::Bot | WaitingFor::Solver, _) => {
                vec![KeyAction::GoOn.label_saying("hurry")]
            }
            (_, Some(Command::Roll)) => vec![
                KeyAction::Hold.label_saying("win"),
                KeyAction::GoOn.label_saying("roll"),
            ],
            (_, Some(_)) => vec![
                KeyAction::GoOn.label_saying("pass"),
                KeyAction::Roll.label(),
            ],
            _ if !is_our_move(context, table) => Vec::new(),
            _ if can_take_back && !record.game().can_hold() => vec![KeyAction::Roll.label()],
            _ => vec![KeyAction::Roll.label(), KeyAction::Hold.label()],
        };
        if can_take_back {
            keys.push(KeyAction::TakeBack.label());
        }
        if let Some(room) = &context.room {
            let is_seated = room.own_name.is_some();
            keys.retain(|label| *label != KeyAction::SetUp.label().optional());
            keys.retain(|label| is_seated || *label == KeyAction::Review.label());
            keys.extend((!room.late.is_empty()).then(|| KeyAction::CallBot.label()));
            keys.extend(is_seated.then(|| KeyAction::Talk.label().optional()));
        }
        keys.push(KeyAction::Menu.label().optional());
        keys.push(KeyAction::Help.label().optional());
        if !record.is_over() && context.room.as_ref().is_none_or(|room| room.allows_coach) {
            keys.push(KeyAction::Coach.label().optional());
        }
        keys.push(keymap::scroll_label("log").optional());
        keys.push(KeyAction::Quit.label());
        keys
    }
}

/// What the tutor has to say, if it is on.
fn tutor(context: &Context, record: &Record, columns: u16) -> Option<String> {
    if !context.tutor {
        return None;
    }
    if record.turn_count() == 0 {
        return Some(draw::sentences(&wording::coach::no_tutor(record)?, columns));
    }
    let lesson = Lesson::latest(record, &context.role, context.solver.as_deref()?)?;
    Some(draw::fitting(
        &wording::coach::lesson(lesson, record),
        columns,
    ))
}

/// What comes before the usual question at a table on a server, if anything does.
fn question_on_server(room: &RoomView, record: &Record, columns: u16) -> Option<String> {
    let (bot, enter) = (KeyAction::CallBot.key(), KeyAction::GoOn.key());
    let wordings = if has_stand_in(room, record) {
        [
            format!("A bot is playing for you. Press {enter} to take your seat back."),
            format!("A bot has your seat. {enter} ends that."),
        ]
    } else if !room.late.is_empty() {
        let late = text::list(&room.late);
        [
            format!("Waiting for {late}. Press {bot} to let a bot play for them."),
            format!("Press {bot} to let a bot play for them."),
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
    } else {
        return None;
    };
    Some(draw::fitting(&wordings, columns))
}

/// What has just happened, where no widget shows it.
fn news(record: &Record, has_log: bool, columns: u16) -> Option<String> {
    let about = |seat, ending| Some(draw::after_name(record.name(seat), &[ending], columns));
    match (record.entries().last(), record.events().last()) {
        (Some(&Entry::TakeBack(seat)), _) => about(seat, " takes back the hold."),
        (Some(&Entry::StandIn(seat, Some(_))), _) => about(seat, " lets a bot play."),
        (Some(&Entry::StandIn(seat, None)), _) => about(seat, " is back."),
        (_, Some(&event @ Event::LastRound)) => Some(draw::fitting(
            &[
                wording::event(event, record),
                "This is the last round.".to_string(),
            ],
            columns,
        )),
        (_, Some(&event @ Event::Tied)) => Some(draw::fitting(
            &[
                wording::event(event, record),
                "A tie: one more round.".to_string(),
            ],
            columns,
        )),
        // A plain sum needs no explaining.
        (_, Some(&Event::Rolled { throw, points, .. }))
            if points != throw.dice().iter().sum::<u32>() =>
        {
            wording::why(throw, points).map(text::sentence)
        }
        (None, _) if !has_log => Some(greeting(record, columns)),
        _ => None,
    }
}

/// The one thing worth saying before the first move, where there is no log to say more.
fn greeting(record: &Record, columns: u16) -> String {
    if record.start.first_chance.is_some() {
        let head_start = format!(" gets a head start of {}.", record.start.scores[1]);
        draw::after_name(record.name(1), &[&head_start], columns)
    } else if record.has_perfect_bot() && record.solvable().is_err() {
        "The perfect bot uses a rule of thumb.".to_string()
    } else {
        "Hold to bank your rolls. Beware the 1.".to_string()
    }
}

fn who_is_next(record: &Record, columns: u16) -> Line<'static> {
    let seat = record.game().current_seat();
    let enter = KeyAction::GoOn.key();
    let room = columns.saturating_sub(8 + text::width(record.name(seat)).min(18) as u16);
    let ending = draw::fitting(
        &[
            format!(" Press {enter} to go on."),
            format!(" Press {enter}."),
        ],
        room,
    );
    let name = text::shorten(
        record.name(seat),
        usize::from(columns).saturating_sub(8 + ending.len()),
    );
    Line::from(vec![
        Span::styled("Next: ", theme::STRONG),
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
