//! Which names count as one name on a server, and which nobody can have.

use pig_dice::Bot;
use unicode_normalization::UnicodeNormalization;
use unicode_security::{MixedScript, skeleton};

use crate::play::names::{self, NameError};
use crate::server::refusal::Refusal;
use crate::text;

/// Two forms by which a name's look-alikes are found. In each, whatever is not ASCII has given way to
/// what it looks like.
///
/// One form would not do: Cyrillic `В` looks like `B`, but its small letter does not look like `b`.
pub struct Likeness {
    /// What it looks like in small letters.
    pub folded: String,
    /// What it looks like as it is written.
    pub shape: String,
}

impl Likeness {
    pub fn of(name: &str) -> Likeness {
        let name: String = text::single_spaced(name).nfkc().collect();
        Likeness {
            folded: looks_like(&names::appearance(&name)),
            shape: looks_like(&names::appearance(&looks_like(&name))),
        }
    }

    /// Says which tables the forms are made with. Unicode changes them, so stored forms can go stale.
    pub fn version() -> String {
        let tables = (
            unicode_security::UNICODE_VERSION,
            unicode_normalization::UNICODE_VERSION,
            caseless::UNICODE_VERSION,
        );
        format!("{tables:?}")
    }
}

/// Unicode's skeleton, but ASCII stays as it is: it would make one name of Ian and Lan.
fn looks_like(name: &str) -> String {
    let mut plain = String::new();
    for c in name.nfd() {
        let like: String = skeleton(&c.to_string()).collect();
        match like.as_str() {
            _ if c.is_ascii() => plain.push(c),
            "l" if c.is_uppercase() => plain.push('I'),
            _ => plain += &like,
        }
    }
    plain
}

/// Whether they are one name, or one mixes scripts or widths to pass for the other.
pub fn are_alike(name: &str, other: &str) -> bool {
    if name.is_ascii() && other.is_ascii() {
        return names::appearance(name) == names::appearance(other);
    }
    let plain =
        |name: &str| names::appearance(&text::single_spaced(name).nfkc().collect::<String>());
    let both = format!("{name}{other}");
    // Those who read a script can tell its letters apart.
    if !both.contains(|c: char| c.is_ascii_alphanumeric()) && both.is_single_script() {
        return plain(name) == plain(other);
    }
    let (one, two) = (Likeness::of(name), Likeness::of(other));
    one.folded == two.folded || one.shape == two.shape
}

/// The form in which version 1 of the database has an alias, or a banned guest's name.
pub fn old_skeleton(name: &str) -> String {
    let name: String = text::single_spaced(name).nfkc().collect();
    skeleton(&names::appearance(&name)).collect()
}

/// The name as it will be shown, or why nobody can have it.
pub fn check(typed: &str) -> Result<String, Refusal> {
    let refuse = |why: NameError| Refusal::Name(why.to_string());
    let name = text::single_spaced(&names::check(typed).map_err(refuse)?);
    if name.is_empty() {
        Err(refuse(NameError::Invisible))
    } else if text::has_too_many_marks(&name) {
        Err(refuse(NameError::TooManyMarks))
    } else if is_reserved(&name) {
        Err(Refusal::Name(format!(
            "The name {name} is taken: the game uses it."
        )))
    } else {
        Ok(name)
    }
}

/// The names of bots and of unnamed seats, "Moderator", and any with a guest's mark.
fn is_reserved(name: &str) -> bool {
    let plain = text::fold(name);
    let mut numbers = plain.split(|c: char| !c.is_ascii_digit());
    let hold_at = numbers.find(|digits| !digits.is_empty()).unwrap_or("");

    let mut reserved = vec!["Moderator".to_string(), format!("Hold-at-{hold_at} bot")];
    for bot in [Bot::Easy, Bot::Medium, Bot::Hard, Bot::Perfect] {
        reserved.push(format!("{bot} bot"));
    }
    // A second bot of a kind has a number after its name.
    let numbered = plain
        .rsplit(' ')
        .next()
        .filter(|last| last.parse::<u8>().is_ok());
    let ending = numbered.map_or(String::new(), |number| format!(" {number}"));

    names::is_default(name)
        || Likeness::of(name).shape.contains("(guest")
        || reserved
            .iter()
            .any(|other| are_alike(name, &format!("{other}{ending}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_are_one_name() {
        for (name, other) in [
            ("Ann", "\u{410}nn"),
            ("ann", "Ａnn"),
            ("Ann", "A\u{200d}NN"),
            ("bob", "\u{412}ob"),
            ("IAN", "ΙΑΝ"),
            ("Pepe", "Рере"),
            ("O'Brien", "O’Brien"),
            ("Ian", "ian"),
            ("ian", "\u{406}an"),
            ("Вера", "вера"),
            ("Ann Lee", "ann\u{2800}\u{2800}lee"),
        ] {
            assert!(are_alike(name, other), "{name} {other}");
        }
        for (name, other) in [
            ("Zoe", "Zoë"),
            ("Eli", "Ell"),
            ("Dad", "Dad 2"),
            ("Ian", "Lan"),
            ("Ema", "Erna"),
            ("José Ian", "José Lan"),
            ("Al", "A1"),
            ("דן", "דו"),
        ] {
            assert!(!are_alike(name, other), "{name} {other}");
        }
    }

    #[test]
    fn the_games_own_names_are_not_free() {
        for name in [
            "moderator",
            "M\u{43e}derator",
            "EASY BOT",
            "Perfect  bot 2",
            "Hold-at-20 bot",
            "hold-at-7 bot 3",
            "Player 2",
            "Ann (Guest)",
        ] {
            assert!(check(name).is_err(), "{name}");
        }
        for name in ["Robot", "Abbot", "Easy", "Player One", "p12"] {
            assert_eq!(check(name).as_deref(), Ok(name));
        }
    }
}
