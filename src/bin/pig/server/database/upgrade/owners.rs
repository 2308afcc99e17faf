//! Making a player of each name and key in the old files.

use std::collections::HashMap;

use jiff::Timestamp;

use super::old_files::OldMember;
use crate::server::database::players::{self, NewPlayer};
use crate::server::database::{Sql, Stored};
use crate::server::people::{PlayerId, names};
use crate::server::room::Owner;

/// For somebody whose old name cannot be one now.
const NAMELESS: &str = "Visitor";

/// Each gets an ID when it is first met. The names wait until it is known who used each first.
pub struct Owners<'a> {
    sql: &'a Sql,
    last_id: PlayerId,
    /// By SSH user name and key.
    claims: HashMap<(String, String), Claim>,
}

/// One key's use of one name.
struct Claim {
    id: PlayerId,
    name: String,
    first_used: Timestamp,
    last_used: Timestamp,
}

impl Owners<'_> {
    pub fn new(sql: &Sql) -> Stored<Owners<'_>> {
        Ok(Owners {
            sql,
            last_id: players::last_id(sql)?,
            claims: HashMap::new(),
        })
    }

    /// Whose a seat is that was used at this time. Without a key it is a guest's.
    pub fn owner(&mut self, person: &OldMember, time: Timestamp) -> Stored<Owner> {
        let Some(key) = &person.key else {
            return Ok(Owner::Guest);
        };
        let login = (person.user.clone(), key.clone());
        if let Some(claim) = self.claims.get_mut(&login) {
            claim.first_used = claim.first_used.min(time);
            claim.last_used = claim.last_used.max(time);
            return Ok(Owner::Player(claim.id));
        }
        if let Some(player) = players::look_up(self.sql, &person.user, Some(key))?.opened {
            return Ok(Owner::Player(player.id));
        }
        self.last_id += 1;
        let claim = Claim {
            id: self.last_id,
            name: wanted_name(person),
            first_used: time,
            last_used: time,
        };
        self.claims.insert(login, claim);
        Ok(Owner::Player(self.last_id))
    }

    /// A name goes to the key that used it first. Any other gets it with a number: "Dad 2".
    pub fn give_out_names(self) -> Stored<()> {
        let mut claims: Vec<_> = self.claims.iter().collect();
        claims.sort_by_key(|(_, claim)| (claim.first_used, claim.id));
        let mut later = Vec::new();
        for (login, claim) in claims {
            if !self.add(&claim.name, login, claim)? {
                later.push((login, claim));
            }
        }
        let mut numbers: HashMap<&str, u64> = HashMap::new();
        for (login, claim) in later {
            // The number has to fit in a name too.
            let stem: String = claim.name.chars().take(25).collect();
            let number = numbers.entry(&claim.name).or_insert(2);
            let fits = names::check(&format!("{stem} 999999")).is_ok();
            let stem = if fits { &stem } else { NAMELESS };
            while !self.add(&format!("{stem} {number}"), login, claim)? {
                *number += 1;
            }
        }
        Ok(())
    }

    /// Returns false if the name is not free.
    fn add(&self, name: &str, (user, key): &(String, String), claim: &Claim) -> Stored<bool> {
        if names::check(name).is_err() || players::find(self.sql, name)?.is_some() {
            return Ok(false);
        }
        let new = NewPlayer {
            id: Some(claim.id),
            name,
            address: None,
            time: claim.last_used,
        };
        players::add(self.sql, &new)?;
        players::add_key(self.sql, claim.id, key)?;
        if !names::are_alike(user, name) {
            players::add_alias(self.sql, claim.id, user)?;
        }
        Ok(true)
    }
}

/// The user name, with the seat's capitals if it has any. One that cannot be a name gives way.
fn wanted_name(person: &OldMember) -> String {
    let mut choices = [&person.user, &person.name];
    if names::are_alike(&person.user, &person.name) {
        choices.reverse();
    }
    let fit = choices.iter().find_map(|name| names::check(name).ok());
    fit.unwrap_or(NAMELESS.to_string())
}
