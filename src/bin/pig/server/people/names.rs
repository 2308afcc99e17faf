//! Which names count as one name on a server, and which nobody can have.

use pig_dice::Bot;
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use crate::play::names::{self, NameError};
use crate::server::refusal::Refusal;
use crate::text;

/// Two forms of a name, made with Unicode's skeletons. Names that share either are one name.
///
/// One form would not do: `I` is the capital of `i`, and it looks like `l`.
pub struct Likeness {
    /// What it looks like in small letters.
    pub folded: String,
    /// What it looks like as it is written.
    pub shape: String,
}

impl Likeness {
    pub fn of(name: &str) -> Likeness {
        let name: String = text::single_spaced(name).nfkc().collect();
        let fold = |name: &str| skeleton(&names::appearance(name)).collect();
        Likeness {
            folded: fold(&name),
            shape: fold(&skeleton(&name).collect::<String>()),
        }
    }

    fn matches(&self, other: &str) -> bool {
        let other = Likeness::of(other);
        self.folded == other.folded || self.shape == other.shape
    }
}

pub fn are_alike(name: &str, other: &str) -> bool {
    Likeness::of(name).matches(other)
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
    let likeness = Likeness::of(name);
    names::is_default(name)
        || likeness.shape.contains("(guest")
        || reserved
            .iter()
            .any(|other| likeness.matches(&format!("{other}{ending}")))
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
            ("Bill", "BiII"),
            ("Ian", "ian"),
            ("ian", "\u{406}an"),
            ("Вера", "вера"),
            ("Ann Lee", "ann\u{2800}\u{2800}lee"),
        ] {
            assert!(are_alike(name, other), "{name} {other}");
        }
        for (name, other) in [("Zoe", "Zoë"), ("Eli", "Ell"), ("Dad", "Dad 2")] {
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
