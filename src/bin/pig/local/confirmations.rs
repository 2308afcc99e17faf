//! What is asked before something is lost.

use crate::play::Record;
use crate::text;
use crate::view::{Confirmation, LocalCommand, Request};

pub fn losing_game(request: Request) -> Confirmation {
    let (title, answers) = if request == Request::Quit {
        ("Quit?", ["quit", "play on"])
    } else {
        ("Leave this game?", ["leave it", "go back"])
    };
    Confirmation {
        title,
        words: "This game is not saved,\nand will be lost.".to_string(),
        answers,
        request: abandoning(request),
        otherwise: None,
    }
}

pub fn leaving_rename() -> Confirmation {
    Confirmation {
        title: "Quit?",
        words: "The rename is not finished.\nYou can do it again later.".to_string(),
        answers: ["quit", "wait"],
        request: abandoning(Request::Quit),
        otherwise: None,
    }
}

pub fn losing_result(record: &Record) -> Confirmation {
    let winner = record.game().winner().map_or("", |seat| record.name(seat));
    Confirmation {
        title: "Take back the win?",
        words: format!(
            "{}'s win will not count,\nand that game will go on.",
            text::shorten(winner, 12)
        ),
        answers: ["undo it", "keep it"],
        request: abandoning(Request::Local(LocalCommand::Undo)),
        otherwise: None,
    }
}

/// The same request, from somebody who has agreed to what it loses.
pub fn abandoning(request: Request) -> Request {
    Request::Local(LocalCommand::Abandon(Box::new(request)))
}
