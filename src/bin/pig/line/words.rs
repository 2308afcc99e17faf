//! What can be typed at any time: a word for each of the host's offers, or the number of a row.

use std::sync::Arc;

use super::{End, advice};
use crate::text;
use crate::view::offers::GAME_ID;
use crate::view::{
    Block, Cell, Direction, Menu, Offer, Page, Request, Row, Table, Tone, View, wording,
};

/// What to do about a line. After any of these but a request, the question is asked again.
pub enum Answer {
    Request(Request),
    /// The same, and what to say about it.
    Change(Request, String),
    /// A request that has had its yes.
    Confirmed(Request),
    Say(Vec<String>),
    Odds,
    End(End),
}

impl Answer {
    pub fn say(line: impl ToString) -> Answer {
        Answer::Say(vec![line.to_string()])
    }

    /// A request about what was typed.
    pub fn request_with(request: &Request, typed: &str) -> Answer {
        match request.with(typed) {
            Ok(request) => Answer::Request(request),
            Err(why) => Answer::say(why),
        }
    }

    pub fn not_understood(typed: &str, advice: &str) -> Answer {
        Answer::say(wording::not_understood(typed, advice))
    }
}

pub fn is_quit(line: &str) -> bool {
    matches!(text::fold(line).as_str(), "q" | "quit")
}

pub fn is_help(line: &str) -> bool {
    matches!(text::fold(line).as_str(), "?" | "help")
}

/// What follows these words, if the line starts with them in any case.
pub fn after<'a>(words: &str, line: &'a str) -> Option<&'a str> {
    let mut rest = line;
    for word in words.split(' ') {
        let (typed, more) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        if text::fold(typed) != word {
            return None;
        }
        rest = more.trim();
    }
    Some(rest)
}

/// What a line means, if it is one of these. `table` is that of the host's own page, and `listed`
/// has the rows that were last given numbers.
pub fn answer(
    line: &str,
    view: &View,
    table: Option<&Table>,
    listed: &[Arc<Row>],
) -> Option<Answer> {
    match (text::fold(line).as_str(), view.record()) {
        _ if is_quit(line) => return Some(Answer::End(End::Quit)),
        _ if is_help(line) => return Some(Answer::Say(help(view))),
        ("score" | "scores", Some(record)) => {
            return Some(Answer::say(format!("\t{}", wording::standing(record))));
        }
        ("score" | "scores" | "odds", None) if view.page().is_some() => {
            return Some(Answer::say("\tNo game has started yet."));
        }
        ("odds", Some(record)) if !record.is_over() => {
            return Some(
                view.offer("coach")
                    .and_then(refusal)
                    .unwrap_or(Answer::Odds),
            );
        }
        _ => {}
    }
    let rows = table.map_or(listed, |table| &table.rows);
    if let Some((request, _)) = numbered(line, rows).and_then(|row| row.choice.as_ref()) {
        return Some(Answer::Request(request.clone()));
    }

    for offer in table.map_or(&[][..], |table| &table.offers) {
        if let Some(rest) = after_offer(offer, line) {
            return Some(take(
                offer,
                numbered(rest, rows).map_or(rest, |row| &row.id),
            ));
        }
    }
    for offer in view.offers {
        if let Some(rest) = after_offer(offer, line) {
            let is_game = |row: &&Row| matches!(row.choice, Some((Request::GameMenu(_), _)));
            let row = numbered(rest, listed)
                .filter(|_| offer.takes == Some(GAME_ID))
                .filter(is_game);
            return Some(take(offer, row.map_or(rest, |row| &row.id)));
        }
    }
    None
}

pub fn number(typed: &str) -> Option<usize> {
    text::fold(typed).parse().ok()
}

fn numbered<'a>(typed: &str, rows: &'a [Arc<Row>]) -> Option<&'a Row> {
    Some(rows.get(number(typed)?.checked_sub(1)?)?)
}

fn after_offer<'a>(offer: &Offer, line: &'a str) -> Option<&'a str> {
    let rest = offer
        .word
        .iter()
        .chain(offer.aliases)
        .find_map(|word| after(word, line))?;
    (rest.is_empty() || offer.takes.is_some() || offer.choice.is_some()).then_some(rest)
}

fn refusal(offer: &Offer) -> Option<Answer> {
    Some(Answer::say(format!("\t{}", offer.why_not.as_ref()?)))
}

fn take(offer: &Offer, argument: &str) -> Answer {
    if let Some(refusal) = refusal(offer) {
        return refusal;
    }
    let Some(choice) = &offer.choice else {
        if argument.is_empty() {
            return Answer::Request(
                offer
                    .typed_request
                    .as_ref()
                    .unwrap_or(&offer.request)
                    .clone(),
            );
        }
        return Answer::request_with(&offer.request, argument);
    };

    let folded = text::fold(argument);
    let mut values = choice.values.iter();
    let value = match argument {
        // The word alone turns a thing on or off, and otherwise only asks about it.
        "" if choice.values.len() > 2 => {
            let (now, usage) = (&choice.value().news, usage(offer));
            return Answer::say(format!("\t{now} To change that, type: {usage}."));
        }
        "" => values.nth(choice.next(Direction::Forwards)),
        _ => values
            .find(|value| value.name == folded || value.name.starts_with(&format!("{folded} "))),
    };
    match value {
        Some(value) => Answer::Change(value.request.clone(), format!("\t{}", value.news)),
        None => Answer::not_understood(argument, &format!("Type: {}.", usage(offer))),
    }
}

/// `stats [NAME]`, or `pace slow, normal or fast`.
fn usage(offer: &Offer) -> String {
    let word = offer.word.unwrap_or_default();
    match &offer.choice {
        Some(choice) if choice.values.len() > 2 => {
            let names: Vec<String> = choice
                .values
                .iter()
                .map(|value| value.name.to_string())
                .collect();
            format!("{word} {}", text::alternatives(&names))
        }
        _ if let Some(takes) = offer.takes => format!("{word} {takes}"),
        _ => word.to_string(),
    }
}

/// The rules of the game, if there is one, and a line for each offer.
pub fn help(view: &View) -> Vec<String> {
    let mut lines = view.record().map(advice::help).unwrap_or_default();
    lines.extend(
        view.page()
            .map_or(Vec::new(), |page| page.instructions.clone()),
    );
    lines.extend(offers(view));
    lines
}

pub fn offers(view: &View) -> Vec<String> {
    let mut lines = vec!["\tYou can also type:".to_string()];
    let for_rows = view
        .page()
        .and_then(|page| page.table())
        .map_or(&[][..], |table| &table.offers);
    let listed: Vec<&Offer> = view
        .offers
        .iter()
        .chain(for_rows)
        .filter(|offer| offer.word.is_some() && offer.label.is_some())
        .collect();
    for (index, offer) in listed.iter().enumerate() {
        // Of two with one word, the later is the one that takes more.
        if listed[index + 1..]
            .iter()
            .all(|later| later.word != offer.word)
        {
            let label = offer.label.as_ref().map(text::sentence);
            let meaning = offer.help.clone().or(label).unwrap_or_default();
            let state = match (&offer.why_not, &offer.choice) {
                (Some(_), _) => "Not now. ".to_string(),
                (None, Some(choice)) => format!("It is {}. ", choice.value().name),
                (None, None) => String::new(),
            };
            lines.push(format!("\t{}: {state}{meaning}", usage(offer)));
        }
    }
    lines.push("\tquit: Leave Pig.".to_string());
    lines
}

/// A menu as a page of rows to choose from.
pub fn menu_page(menu: Menu) -> Page {
    let mut table = Table::default();
    for offer in menu.offers {
        let label = offer.label.unwrap_or_default();
        let mut cells = vec![Cell::new(&label)];
        cells.extend(offer.choice.map(|choice| Cell::new(choice.value().name)));
        table.rows.push(Arc::new(
            Row::new(&label, cells).choose(offer.request, "choose"),
        ));
    }
    let mut page = Page::default();
    let colon = if menu.title.ends_with('?') { "" } else { ":" };
    page.add(format!("{}{colon}", menu.title), Tone::Plain);
    page.blocks.push(Block::Table(table));
    page
}
