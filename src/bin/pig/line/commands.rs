//! What can be typed at any time. A line that is none of these is an answer.

use super::reply::Reply;
use super::{advice, kept};
use crate::play::{Preferences, STAND_IN};
use crate::view::wording;
use crate::view::{Request, RoomView, View};
use crate::{cli, text};

const LOCAL_HELP: &str = "\tAt any time: score, coach, tutor, review, or quit.";
pub const MAKERS_HELP: &str = "\tYou can type: bot KIND, remove N, rules OPTIONS (such as --target 50), allow coach, or start.";

pub fn reply(line: &str, view: &View, mut preferences: Preferences) -> Option<Reply> {
    if view.room.is_none() && view.the_match.is_none() {
        return None;
    }
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    let (verb, rest) = (text::fold(verb), rest.trim());
    let (name, is_on) = match (verb.as_str(), rest, view.record()) {
        ("q" | "quit", ..) => return Some(Reply::Quit),
        ("?" | "help", "", _) => return Some(Reply::Say(help(view))),
        ("score" | "scores", _, Some(record)) => {
            return Some(Reply::say(format!("\t{}", wording::standing(record))));
        }
        ("review", "", Some(record)) if record.is_over() => return Some(Reply::Review),
        ("review", "", _) => return Some(Reply::say("\tThe review comes after the game.")),
        ("coach" | "tutor", "", _) if !view.allows_coach() => {
            return Some(Reply::say(format!("\t{}", wording::server::NO_COACH)));
        }
        ("coach", "", _) => {
            preferences.coach = !preferences.coach;
            ("The coach", preferences.coach)
        }
        ("tutor", "", _) => {
            preferences.tutor = !preferences.tutor;
            ("The tutor", preferences.tutor)
        }
        ("mute", "", _) if view.room.is_some() => {
            preferences.is_muted = !preferences.is_muted;
            ("Talk", !preferences.is_muted)
        }
        (_, _, None) => return at_waiting_table(&verb, rest, view.room?),
        (_, _, Some(_)) => return in_game(&verb, rest, view.room?),
    };
    let news = format!("\t{name} is {}.", text::on_or_off(is_on));
    Some(Reply::Prefer(preferences, news))
}

fn help(view: &View) -> Vec<String> {
    let mut lines = view.record().map(advice::help).unwrap_or_default();
    match view.room {
        Some(room) if room.is_maker => lines.extend([table_help(room), MAKERS_HELP.to_string()]),
        Some(room) => lines.push(table_help(room)),
        None => lines.push(LOCAL_HELP.to_string()),
    }
    lines
}

pub fn table_help(room: &RoomView) -> String {
    let talk = if room.allows_talk {
        "say WORDS, mute, "
    } else {
        ""
    };
    format!("\tAt any time: {talk}score, ticket, coach, tutor, review, lobby, give up, or quit.")
}

fn at_any_table(verb: &str, rest: &str, room: &RoomView) -> Option<Reply> {
    Some(match verb {
        "lobby" => Reply::Request(Request::Lobby),
        "give" if text::fold(rest) == "up" => Reply::Request(Request::GiveUp),
        "say" if !rest.is_empty() => Reply::Request(Request::Say(rest.to_string())),
        "ticket" => Reply::Say(
            room.ticket
                .iter()
                .map(|own| format!("\tYour ticket {own}"))
                .collect(),
        ),
        _ => return kept::reply(verb, rest),
    })
}

fn in_game(verb: &str, rest: &str, room: &RoomView) -> Option<Reply> {
    let folded = text::fold(rest);
    Some(match verb {
        "bot"
            if folded
                .parse()
                .is_ok_and(|bot: pig_dice::Bot| bot != STAND_IN) =>
        {
            Reply::say(format!(
                "\tOnly the {STAND_IN} bot plays for a person. Type: bot"
            ))
        }
        "bot" => Reply::Request(Request::CallBot),
        "back" => Reply::Request(Request::ComeBack),
        _ => return at_any_table(verb, rest, room),
    })
}

fn at_waiting_table(verb: &str, rest: &str, room: &RoomView) -> Option<Reply> {
    let folded = text::fold(rest);
    Some(match (verb, folded.trim_start_matches("the ")) {
        ("start", _) => Reply::Request(Request::StartTable),
        ("allow", "" | "coach" | "tutor") => Reply::Request(Request::AllowCoach(true)),
        ("allow", _) => Reply::not_understood(rest, "To allow the coach, type: allow coach"),
        ("bot", "") => Reply::Request(Request::AddBot(STAND_IN)),
        ("bot", kind) => match kind.parse() {
            Ok(bot) => Reply::Request(Request::AddBot(bot)),
            Err(why) => Reply::say(text::sentence(why)),
        },
        ("remove", _) => remove(rest, room),
        ("rules", _) => match cli::parse_rules(rest, &room.options.settings) {
            Ok((choices, wins)) => Reply::Request(Request::SetRules(choices, wins)),
            Err(why) => Reply::say(why),
        },
        _ => return at_any_table(verb, rest, room),
    })
}

fn remove(typed: &str, room: &RoomView) -> Reply {
    let seat = typed
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1));
    match seat.and_then(|seat| room.players.get(seat)) {
        Some(player) if room.own_name.as_ref() == Some(&player.name) => {
            Reply::say("\tThat seat is yours. To leave it, type: lobby")
        }
        Some(player) => Reply::Request(Request::FreeSeat(player.name.clone())),
        None => Reply::not_understood(typed, "Give the number of a seat."),
    }
}
