//! What a guest is shown while they wait to get their seat back. It has nothing of the game.

use crate::server::room::Wait;
use crate::text;
use crate::view::{Block, Key, Layout, LobbyCommand, Offer, Page, Place, Request, Tone};

pub fn page(name: &str, wait: &Wait) -> Page {
    let mut page = Page::new(Layout::Sheet(56));
    page.title = format!("Welcome back, {name}");
    page.add(words(wait), Tone::Strong);
    page.blocks.push(Block::PrintedOnly(
        "To stop waiting, type: lobby".to_string(),
    ));
    page
}

pub fn words(wait: &Wait) -> String {
    let either = |names: &[String]| text::clip(&text::alternatives(names), 80);
    let elsewhere = "the place that you left from";
    match wait {
        Wait::ToBeLetIn(present) => format!(
            "Your seat is waiting for {} to let you in.",
            either(present)
        ),
        Wait::ForPeople(away) if away.is_empty() => {
            format!("Your seat is waiting. It opens from {elsewhere}.")
        }
        Wait::ForPeople(away) => format!(
            "Your seat is waiting for {} to come back and let you in. It also opens from {elsewhere}.",
            either(away)
        ),
        Wait::ForPeopleOrCode(away) if away.is_empty() => {
            format!("Your seat is waiting. It opens with its table's code, or from {elsewhere}.")
        }
        Wait::ForPeopleOrCode(away) => format!(
            "Your seat is waiting for {} to come back and let you in. It also opens with its table's code, or from {elsewhere}.",
            either(away)
        ),
    }
}

pub fn offers(wait: &Wait) -> Vec<Offer> {
    let lobby = Offer::new(
        "lobby",
        "Go to the lobby",
        Request::Lobby(LobbyCommand::Open),
    );
    let mut offers = vec![lobby.key(Key::Char('l')).shown(Place::KeyBar("lobby"))];
    if let Wait::ForPeopleOrCode(_) = wait {
        let code = Offer::new(
            "join",
            "Type the table's code",
            Request::Lobby(LobbyCommand::Join(None)),
        );
        offers.insert(
            0,
            code.takes("CODE")
                .key(Key::Char('j'))
                .shown(Place::KeyBar("code")),
        );
    }
    offers
}
