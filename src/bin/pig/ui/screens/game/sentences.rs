//! The two lines under the dice: what has just happened, and what the game is waiting for.

use pig_dice::{Action, Event};
use ratatui::text::{Line, Span};

use super::call_outs::call_out;
use super::throw::TypedThrow;
use crate::play::{Entry, Lesson, Record, WaitingFor};
use crate::text;
use crate::ui::context::Message;
use crate::ui::keymap::KeyAction;
use crate::ui::screens::areas::Areas;
use crate::ui::widgets::Mood;
use crate::ui::{Context, draw, theme};
use crate::view::{GameView, wording};

/// What the pig has to say. It goes by the turn's number, and so never touches the dice.
fn oink(pig: Event, turn: usize) -> &'static str {
    let remarks = match Mood::after(pig) {
        Mood::Winking => [
            "Just a nibble. Thank you!",
            "A little snack for me!",
            "Only crumbs. You won't miss them.",
        ],
        Mood::Full => [
            "Thank you for lunch!",
            "Yum! Your luck will turn.",
            "Tasty! It happens to everybody.",
        ],
        Mood::Sorry => [
            "Oh no. That was a brave try!",
            "Sorry! You were doing so well.",
            "Ouch. You can win it back!",
        ],
        _ => [
            "Oh! Nothing for me to eat.",
            "Just saying hello!",
            "Oops, I came too early.",
        ],
    };
    remarks[turn % remarks.len()]
}

/// What has just happened, where no widget shows it.
pub fn notice(
    context: &Context,
    game: GameView,
    areas: &Areas,
    is_tumbling: bool,
) -> Option<Span<'static>> {
    let (record, columns) = (game.record(), areas.notice.width);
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
        return Some(draw::span(words, theme::PIG));
    }
    if let Some(message) = context.message {
        let words = match message {
            // A wrong key must not hide the die.
            Message::Error(why) => draw::sentences(why, columns),
            Message::News(news) => news.clone(),
        };
        return Some(draw::span(words, theme::STRONG));
    }
    if let Some(warning) = game.warning.filter(|_| !has_log) {
        return Some(draw::span(warning, theme::ERROR));
    }
    // With no log, a remark that has come since the last turn began takes the log's one line.
    if let Some(remark) = context.view.shown_remarks().last()
        && areas.log.is_empty()
        && remark.turn == record.turn_count()
    {
        let words = format!("» {}", wording::remark(remark));
        return Some(draw::span(text::clip(&words, columns.into()), theme::PLAIN));
    }
    if let Some([_, short]) = game.announcement
        && record.entries().is_empty()
        && !has_log
    {
        return Some(draw::span(short, theme::PLAIN));
    }
    if let Some(words) = lesson(context, game, columns) {
        return Some(draw::span(words, theme::STRONG));
    }
    if is_tumbling {
        return None;
    }
    if let Some(pig) = game.the_match.pig()
        && record.events().last() != Some(&Event::Tied)
        && record.taken_back().is_none()
    {
        return Some(draw::span(oink(pig, record.turn_count()), theme::PIG));
    }
    match news(record, has_log, columns) {
        Some(news) => Some(draw::span(news, theme::PLAIN)),
        None => Some(draw::span(
            call_out(record, columns)?,
            theme::label(theme::GOLD),
        )),
    }
}

/// What the coach has to say after a mistake, if that is wanted.
fn lesson(context: &Context, game: GameView, columns: u16) -> Option<String> {
    let record = game.record();
    if !context.view.preferences.tutor {
        return None;
    }
    if record.turn_count() == 0 {
        return Some(draw::sentences(
            &wording::coach::no_lessons(record)?,
            columns,
        ));
    }
    let lesson = Lesson::latest(record, game.role, context.view.solver?)?;
    Some(draw::fitting(
        &wording::coach::lesson(lesson, record),
        columns,
    ))
}

fn news(record: &Record, has_log: bool, columns: u16) -> Option<String> {
    let about = |seat, ending: &str| Some(draw::after_name(record.name(seat), &[ending], columns));
    match (record.entries().last(), record.events().last()) {
        (Some(&Entry::TakeBack(seat)), _) => about(
            seat,
            &format!(" {}", wording::taking_back(record.taken_back()?)),
        ),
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
    let head_starts = wording::head_starts(&record.start);
    if !head_starts.is_empty() {
        draw::fitting(&head_starts, columns)
    } else if record.start.fair_start.is_some() {
        let head_start = format!(" gets a head start of {}.", record.start.scores()[1]);
        draw::after_name(record.name(1), &[&head_start], columns)
    } else if record.has_perfect_bot() && record.solvable().is_err() {
        "The perfect bot uses a rule of thumb.".to_string()
    } else if record.start.is_rematch() {
        "Good luck!".to_string()
    } else if record.game().rules().even_turns {
        "Hold to bank your rolls. Beware the 1.".to_string()
    } else {
        format!(
            "To win, reach {} and then hold.",
            record.game().rules().target
        )
    }
}

/// What the game is waiting for. `unconfirmed` is a move that waits for Enter.
pub fn question(
    game: GameView,
    areas: &Areas,
    is_tumbling: bool,
    unconfirmed: Option<Action>,
    typed: &TypedThrow,
) -> Line<'static> {
    let (record, columns) = (game.record(), areas.question.width - 1);
    let name = record.game().current_player().name();
    let ask = |endings: &[&str]| draw::after_name(name, endings, columns);

    let words = match game.the_match.waiting_for() {
        _ if is_tumbling => ask(&[" rolls..."]),
        _ if !game.status.is_empty() => draw::fitting(game.status, columns),
        _ if let Some([long, short]) = typed.question(record.game().rules()) => {
            ask(&[&long, &short])
        }
        WaitingFor::PigToBeSeen => return who_is_next(record, areas),
        WaitingFor::Throw => ask(&[
            " wants to roll. Throw for it, and type the face.",
            " rolls. Throw for it.",
        ]),
        WaitingFor::Rematch => what_next(record),
        WaitingFor::Solver => ask(&[" is thinking..."]),
        WaitingFor::Bot if record.is_person(record.game().current_seat()) => {
            ask(&[" is away, and a bot is playing...", "'s bot is playing..."])
        }
        WaitingFor::Person(_) if game.is_our_move() => {
            let [long, short] = roll_or_hold(record, unconfirmed);
            ask(&[&long, &short])
        }
        WaitingFor::Bot | WaitingFor::Person(_) => ask(&[" is playing..."]),
    };
    draw::span(words, theme::STRONG).into()
}

/// What follows the name of the person to move, in a long wording and a short one.
fn roll_or_hold(record: &Record, unconfirmed: Option<Action>) -> [String; 2] {
    let game = record.game();
    let (hold, enter) = (KeyAction::Hold.key(), KeyAction::GoOn.key());
    let roll = if record.has_real_dice() {
        wording::face_range(game.rules())
    } else {
        KeyAction::Roll.key()
    };
    let reach = game.score_if_held();
    if unconfirmed == Some(Action::Roll) {
        [
            format!(": holding wins! Press {hold} to win, or {enter} to roll anyway."),
            format!(": {hold} wins! {enter} rolls anyway."),
        ]
    } else if unconfirmed == Some(Action::Hold) {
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
    } else if game.turn_total() == 0 && record.has_real_dice() {
        [
            ": it is your turn. Throw, and type the face.".to_string(),
            format!(": throw, and type {roll}."),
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

/// A button has the key.
fn what_next(record: &Record) -> String {
    if record.champion().is_some() {
        "Well played! Another match?".to_string()
    } else if record.is_undecided() {
        format!("Ready for game {}?", record.start.game_number() + 1)
    } else {
        "Well played! Another game?".to_string()
    }
}

/// What would do something, after a key that did not.
pub fn hint(game: GameView) -> String {
    let (roll, hold) = (KeyAction::Roll.key(), KeyAction::Hold.key());
    let go_on = KeyAction::GoOn.key();
    let faces = wording::face_range(game.record().game().rules());
    match game.the_match.waiting_for() {
        WaitingFor::Rematch if game.record().is_undecided() => {
            "The game is over, but not the match.".to_string()
        }
        WaitingFor::Rematch => "The game is over.".to_string(),
        WaitingFor::PigToBeSeen => format!("Press {go_on} first, to go on."),
        WaitingFor::Bot | WaitingFor::Solver => format!("It is a bot's turn. {go_on} hurries it."),
        WaitingFor::Throw => format!("The bot wants to roll. Type {faces}."),
        WaitingFor::Person(_) if game.wants_throw() => {
            format!("Type the face, {faces}. {hold} holds.")
        }
        WaitingFor::Person(_) if !game.is_our_move() => "It is not your turn.".to_string(),
        WaitingFor::Person(_) => {
            format!("{roll} or the right arrow rolls. {hold} or the left arrow holds.")
        }
    }
}
