//! Head starts. Each belongs to a name, so it follows its player when the seats move round.

use std::fmt;

use super::numbers::{Limit, MAX_SEATS, TARGET};
use super::{Seat, names};
use crate::text;

/// Who starts with more than 0.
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
    pub fn parse(typed: &str) -> Result<HeadStarts, HeadStartError> {
        match text::fold(typed.trim()).as_str() {
            "" | "no" | "none" | "off" => return Ok(HeadStarts::default()),
            "auto" => return Ok(HeadStarts::Auto),
            _ => {}
        }
        let mut given: Vec<(String, u32)> = Vec::new();
        for item in items(typed) {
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

    /// For seats that start with these scores.
    pub fn of_scores(seats: &[Seat], scores: &[u32]) -> HeadStarts {
        let mut given = Vec::new();
        for (seat, &score) in seats.iter().zip(scores) {
            if score > 0 {
                given.push((seat.name.clone(), score));
            }
        }
        HeadStarts::Given(given)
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

    pub fn of(&self, player: &str) -> u32 {
        let own = self
            .given()
            .iter()
            .find(|(name, _)| names::are_same(name, player));
        own.map_or(0, |(_, points)| *points)
    }

    /// What each seat starts with.
    pub fn scores(&self, seats: &[Seat]) -> Vec<u32> {
        seats.iter().map(|seat| self.of(&seat.name)).collect()
    }

    /// Gives a name's head start to another, or with `None` to nobody.
    pub fn hand_over(&mut self, old: &str, new: Option<&str>) {
        let HeadStarts::Given(given) = self else {
            return;
        };
        if let Some(place) = given
            .iter()
            .position(|(name, _)| names::are_same(name, old))
        {
            match new.filter(|new| !given.iter().any(|(name, _)| names::are_same(name, new))) {
                Some(new) => given[place].0 = new.to_string(),
                None => drop(given.remove(place)),
            }
        }
    }

    pub fn check_points(&self, target: u32) -> Result<(), HeadStartError> {
        match self.given().iter().find(|(_, points)| *points >= target) {
            Some((name, points)) => Err(HeadStartError::AtTarget(name.clone(), *points, target)),
            None => Ok(()),
        }
    }

    pub fn check_names(&self, seats: &[Seat]) -> Result<(), HeadStartError> {
        for (name, _) in self.given() {
            if !seats.iter().any(|seat| names::are_same(&seat.name, name)) {
                let players: Vec<String> = seats.iter().map(|seat| seat.name.clone()).collect();
                return Err(HeadStartError::NotPlaying(
                    name.clone(),
                    text::clip(&text::list(&players), 60),
                ));
            }
        }
        Ok(())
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

/// A name can have a comma in it, so only one that follows a number ends an item.
fn items(typed: &str) -> Vec<&str> {
    let (mut items, mut start) = (Vec::new(), 0);
    for (place, _) in typed.match_indices([',', ';']) {
        if typed[start..place].trim_end().ends_with(char::is_numeric) {
            items.push(typed[start..place].trim());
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
                HeadStarts::parse(typed).unwrap().to_string(),
                "Lily=20, Smith, Jr=5"
            );
        }
        assert_eq!(HeadStarts::parse(" AUTO"), Ok(HeadStarts::Auto));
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
            let error = HeadStarts::parse(typed).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
