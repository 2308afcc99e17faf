//! Head starts as they are typed. Each waits by name until that player sits, and is then on their [`Seat`].

use std::fmt;

use super::numbers::{Limit, MAX_SEATS, TARGET};
use super::{Seat, Settings, names};
use crate::text;

/// The head starts that no seat has yet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum HeadStarts {
    /// Names and their points. Usually there are none.
    Given(Vec<(String, u32)>),
    /// They are still to be worked out, from past games.
    Auto,
}

/// Why a head start is refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum HeadStartError {
    #[error("A head start is a name and a number, as in Lily=20, or auto. {} is neither.", text::quote(.0))]
    NotUnderstood(String),
    #[error("The head start in {} must be a whole number from 0 to below the target.", text::quote(.0))]
    Points(String),
    #[error("The head start of {1} for {0} must be below the target, {2}.")]
    AtTarget(String, u32, u32),
    /// With the names of those who are.
    #[error("{0} has a head start, but nobody of that name is playing: only {1}.")]
    NotPlaying(String, String),
    #[error("{0} has two head starts.")]
    Twice(String),
    #[error("The head start {} does not go with others.", text::quote(.0))]
    NotAlone(String),
    #[error("There are more head starts than a game has seats.")]
    TooMany,
    #[error("Choose a head start or a fair start, and not both.")]
    WithFairStart,
    #[error("On a server, a head start is given by number, as in Lily=20.")]
    #[cfg(feature = "serve")]
    NotByNumber,
}

impl Default for HeadStarts {
    fn default() -> HeadStarts {
        HeadStarts::Given(Vec::new())
    }
}

impl HeadStarts {
    /// Reads "Lily=20, Tom=5" or "auto". A space or a colon does for the equals sign.
    pub fn parse(typed: &str, seats: &[Seat]) -> Result<HeadStarts, HeadStartError> {
        match text::fold(typed.trim()).as_str() {
            "" | "no" | "none" | "off" => return Ok(HeadStarts::default()),
            "auto" => return Ok(HeadStarts::Auto),
            _ => {}
        }
        let mut given: Vec<(String, u32)> = Vec::new();
        for item in items(typed, seats) {
            let (name, points) = parse_one(item)?;
            if given.iter().any(|(other, _)| names::are_same(other, &name)) {
                return Err(HeadStartError::Twice(name));
            }
            if given.len() == MAX_SEATS {
                return Err(HeadStartError::TooMany);
            }
            given.push((name, points));
        }
        Ok(HeadStarts::Given(given))
    }

    pub fn given(&self) -> &[(String, u32)] {
        match self {
            HeadStarts::Given(given) => given,
            HeadStarts::Auto => &[],
        }
    }

    pub fn is_none(&self) -> bool {
        *self == HeadStarts::default()
    }
}

impl Settings {
    /// Each name and its points, whether that player has sat down or not.
    pub fn all_head_starts(&self) -> HeadStarts {
        if self.head_starts == HeadStarts::Auto {
            return HeadStarts::Auto;
        }
        let seated = self.seats.iter().filter(|seat| seat.head_start > 0);
        let mut all = Vec::from_iter(seated.map(|seat| (seat.name.clone(), seat.head_start)));
        all.extend_from_slice(self.head_starts.given());
        HeadStarts::Given(all)
    }

    /// These take the place of any that there were.
    pub fn set_head_starts(&mut self, head_starts: HeadStarts) {
        self.head_starts = head_starts;
        for seat in &mut self.seats {
            seat.head_start = 0;
        }
    }

    /// Puts each head start on its player's seat, or says whose player is missing.
    pub(super) fn seat_head_starts(&mut self) -> Result<(), HeadStartError> {
        let HeadStarts::Given(waiting) = &mut self.head_starts else {
            return Ok(());
        };
        for (name, points) in std::mem::take(waiting) {
            let is_theirs = |seat: &&mut Seat| names::are_same(&seat.name, &name);
            let Some(seat) = self.seats.iter_mut().find(is_theirs) else {
                let players: Vec<String> =
                    self.seats.iter().map(|seat| seat.name.clone()).collect();
                return Err(HeadStartError::NotPlaying(
                    name,
                    text::clip(&text::list(&players), 60),
                ));
            };
            seat.head_start = points;
        }
        Ok(())
    }

    pub(super) fn check_head_starts(&self) -> Result<(), HeadStartError> {
        let (all, target) = (self.all_head_starts(), self.choices.target);
        if self.choices.fair_start && !all.is_none() {
            return Err(HeadStartError::WithFairStart);
        }
        match all.given().iter().find(|(_, points)| *points >= target) {
            Some((name, points)) => Err(HeadStartError::AtTarget(name.clone(), *points, target)),
            None => Ok(()),
        }
    }
}

/// As it is typed.
impl fmt::Display for HeadStarts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == HeadStarts::Auto {
            return f.write_str("auto");
        }
        let item = |(name, points): &(String, u32)| format!("{name}={points}");
        f.write_str(&Vec::from_iter(self.given().iter().map(item)).join(", "))
    }
}

/// A name can have a comma in it. One ends an item only after a name and a number, and never
/// inside the name of one of the `seats`.
fn items<'a>(typed: &'a str, seats: &[Seat]) -> Vec<&'a str> {
    let (mut items, mut start) = (Vec::new(), 0);
    for (place, _) in typed.match_indices([',', ';']) {
        let with_comma = names::identity(typed[start..=place].trim_start());
        let is_in_a_name = seats
            .iter()
            .any(|seat| names::identity(&seat.name).starts_with(&with_comma));
        let item = typed[start..place].trim();
        let has_points = item.ends_with(char::is_numeric) && item.contains(['=', ':', ' ']);
        if has_points && !is_in_a_name {
            items.push(item);
            start = place + 1;
        }
    }
    items.extend(Some(typed[start..].trim()).filter(|last| !last.is_empty()));
    items
}

fn parse_one(item: &str) -> Result<(String, u32), HeadStartError> {
    let not_understood = || HeadStartError::NotUnderstood(item.to_string());
    let parts = item.rsplit_once(['=', ':']).or(item.rsplit_once(' '));
    let (name, points) = parts.ok_or_else(not_understood)?;
    let name = names::check(name).ok().filter(|name| !name.is_empty());
    let points = Limit::new("", 0, TARGET.most).parse(points);
    Ok((
        name.ok_or_else(not_understood)?,
        points.map_err(|_| HeadStartError::Points(item.to_string()))?,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn head_starts_are_read_as_people_type_them() {
        for typed in [
            "Lily=20, Smith, Jr=5",
            " Lily = 20;Smith, Jr: 5,",
            "Lily 20, Smith, Jr ５",
        ] {
            assert_eq!(
                HeadStarts::parse(typed, &[]).unwrap().to_string(),
                "Lily=20, Smith, Jr=5"
            );
        }
        assert_eq!(HeadStarts::parse(" AUTO", &[]), Ok(HeadStarts::Auto));
    }

    #[test]
    fn any_name_that_can_sit_can_have_one() {
        for name in [
            "R2, D2",
            "Team 1, Blue",
            "A=1; B",
            "auto",
            "Bob:",
            "7",
            "x 5,",
        ] {
            let seats = [Seat::person(name), Seat::person("Bob")];
            let read = HeadStarts::parse(&format!("{name}=5, Bob=2"), &seats).unwrap();
            assert_eq!(
                read.given(),
                [(name.to_string(), 5), ("Bob".to_string(), 2)]
            );
        }
        let before_they_sit = HeadStarts::parse("R2, D2=5", &[]).unwrap();
        assert_eq!(before_they_sit.given(), [("R2, D2".to_string(), 5)]);
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (typed, cause) in [
            ("Lily=-5", "\"Lily=-5\" must be a whole number"),
            ("Lily=2.5", "\"Lily=2.5\" must be a whole number"),
            ("Lily", "\"Lily\" is neither"),
            ("=5", "\"=5\" is neither"),
            ("Lily=5, LILY=6", "LILY has two"),
        ] {
            let error = HeadStarts::parse(typed, &[]).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
