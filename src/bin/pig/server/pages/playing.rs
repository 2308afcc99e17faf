//! A table in a game or after one: what it offers, what it waits for, and what line mode asks.

use super::lobby::password_key;
use crate::play::{Record, Role, STAND_IN};
use crate::server::room::RoomView;
use crate::text;
use crate::view::{Key, Offer, Place, Question, QuestionKind, Request, TableCommand, offers};

pub fn in_game(room: &RoomView, record: &Record, role: &Role) -> Vec<Offer> {
    let mut back = Offer::new(
        "back",
        "Take your seat back from a bot",
        Request::Table(TableCommand::ComeBack),
    );
    if has_stand_in(record, role) {
        back = back.key(Key::Enter).shown(Place::Button("I'm back"));
    }
    let mut call_bot = Offer::new(
        "bot",
        "A bot for who is late",
        Request::Table(TableCommand::CallBot(STAND_IN)),
    )
    .help("Let a bot play for whoever is holding up the game.")
    .takes("[medium]")
    .key(Key::Char('b'));
    if !room.late.is_empty() {
        call_bot = call_bot.shown(Place::KeyBar("call bot"));
    }
    let undo = Offer::new("undo", "Undo", Request::Table(TableCommand::Undo));
    let mut offers = vec![back, call_bot, undo.unlisted().key(offers::UNDO_KEY)];
    offers.extend(offers::after_game(record, role));
    if record.is_over() && room.is_own_seat_a_guests() {
        offers.push(password_key().shown(Place::KeyBar("password")));
    }
    offers
}

fn has_stand_in(record: &Record, role: &Role) -> bool {
    !record.is_over()
        && role
            .seat(record)
            .is_some_and(|seat| record.stand_in(seat).is_some())
}

/// What the game is waiting for, if that is not the usual, in a long wording and a short one.
pub fn status(room: &RoomView, record: &Record, role: &Role) -> Vec<String> {
    if let Some(guest) = &room.returning {
        is_back(guest)
    } else if let Some(trouble) = room.trouble.as_ref().filter(|_| !record.is_over()) {
        vec![
            trouble.clone(),
            "Waiting: the server cannot save.".to_string(),
        ]
    } else if has_stand_in(record, role) {
        vec![
            "A bot is playing for you. Press Enter to take your seat back.".to_string(),
            "A bot has your seat. Enter ends that.".to_string(),
        ]
    } else if !room.late.is_empty() {
        let late = text::list(&room.late);
        vec![
            format!("Waiting for {late}. Press B to let a bot play for them."),
            format!("B lets a bot play for {late}."),
        ]
    } else if record.is_over() && !room.can_play_again && room.own_name.is_some() {
        let gone = text::list(&room.absent);
        vec![
            format!("{gone} left. Wait for them, or find the lobby in the menu."),
            format!("{gone} left."),
        ]
    } else if record.is_over() && (room.wants_rematch || room.own_name.is_none()) {
        let awaited = if room.awaited.is_empty() {
            "the players".to_string()
        } else {
            text::list(&room.awaited)
        };
        vec![
            format!("Waiting for {awaited} to play again..."),
            "Waiting for the others...".to_string(),
        ]
    } else if let Some(ready) = ready_for_rematch(room) {
        vec![
            format!("{ready} Press P to agree."),
            format!("P agrees: {ready}"),
        ]
    } else if !record.is_undecided() && !room.absent.is_empty() {
        let gone = text::list(&room.absent);
        vec![
            format!("{gone} left. P plays on without them."),
            format!("{gone} left."),
        ]
    } else {
        Vec::new()
    }
}

/// In wordings from long to short.
pub fn is_back(guest: &str) -> Vec<String> {
    vec![
        format!("{guest} is back. L lets them in."),
        format!("{} is back. L lets them in.", text::shorten(guest, 12)),
    ]
}

pub fn ready_for_rematch(room: &RoomView) -> Option<String> {
    let verb = if room.ready.len() == 1 {
        "wants"
    } else {
        "want"
    };
    let is_news = !room.ready.is_empty() && !room.wants_rematch;
    is_news.then(|| format!("{} {verb} to play again.", text::list(&room.ready)))
}

/// What line mode asks, if anything.
pub fn question(room: &RoomView, game: Option<(&Record, &Role)>) -> Option<Question> {
    room.own_name.as_ref()?;
    let Some((record, role)) = game else {
        let is_ready = room.can_start
            && room.players.len() >= 2
            && !room.is_starting
            && room.options.seats_wanted.is_none();
        let mut start = Question::new(
            QuestionKind::Ready,
            "Start the game?",
            Request::Table(TableCommand::Start),
        );
        // A script's answers must not go to a question that it cannot foresee.
        start.is_for_terminal =
            !room.is_maker || room.players.iter().filter(|player| !player.is_away).count() < 2;
        return is_ready.then_some(start);
    };

    if record.is_over() && !room.wants_rematch {
        let words = if record.is_undecided() {
            "Go on to the next game?"
        } else {
            "Play again?"
        };
        Some(Question::new(QuestionKind::Again, words, Request::Rematch))
    } else if has_stand_in(record, role) {
        Some(Question::new(
            QuestionKind::Present,
            "A bot is playing for you. Take your seat back?",
            Request::Table(TableCommand::ComeBack),
        ))
    } else if !room.late.is_empty() {
        let words = format!(
            "Let the {STAND_IN} bot play for {} until they are back?",
            text::list(&room.late)
        );
        Some(Question::new(
            QuestionKind::Optional,
            words,
            Request::Table(TableCommand::CallBot(STAND_IN)),
        ))
    } else {
        None
    }
}
