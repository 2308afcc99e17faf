//! Finding what is new: in the game, and at a table on a server.

use super::advice;
use super::commands::{MAKERS_HELP, table_help};
use super::narrator::{self, Narrator};
use crate::play::{Preferences, Record};
use crate::view::wording::{self, server};
use crate::view::{Location, Player, RoomView, View};

/// How much one person has heard.
#[derive(Default)]
pub struct Reporter {
    is_for_person: bool,
    /// They were there before the game, at set-up or at the table.
    was_there: bool,
    /// With the location of the game that it is telling.
    narrator: Option<(Location, Narrator)>,
    /// The lines about the table that were true when it was last looked at.
    facts: Vec<String>,
    last_remark: Option<u64>,
    last_bell: Option<(u32, usize)>,
}

impl Reporter {
    /// A person at a terminal is told more than a script, which compares lines.
    pub fn new(is_for_person: bool) -> Reporter {
        Reporter {
            is_for_person,
            ..Reporter::default()
        }
    }

    pub fn has_greeted(&self, view: &View) -> bool {
        self.narrator
            .as_ref()
            .is_some_and(|(told, _)| *told == view.location)
    }

    pub fn news(&mut self, view: &View, preferences: Preferences) -> Vec<String> {
        if view.location == Location::Lobby {
            *self = Reporter::new(self.is_for_person);
            return Vec::new();
        }
        let mut lines = view
            .room
            .map(|room| self.new_facts(room, view))
            .unwrap_or_default();
        if let Some(the_match) = view.the_match {
            if !self.has_greeted(view) {
                // Whoever was there before the game hears all of it, however fast it has gone.
                let record = the_match.record();
                let from = if self.was_there {
                    record.at_start()
                } else {
                    record.clone()
                };
                lines.extend(self.greeting(&from, view, preferences));
                self.narrator = Some((view.location, Narrator::new(view.role.clone(), &from)));
            }
            if let Some((_, narrator)) = &mut self.narrator {
                lines.extend(narrator.news(the_match));
            }
        }
        if let Some(room) = view.room {
            lines.extend(self.new_talk(room).filter(|_| !preferences.is_muted));
        }
        self.was_there = true;
        lines
    }

    pub fn is_time_to_ring(&mut self, view: &View) -> bool {
        let turn = view.bell_turn().filter(|_| self.is_for_person);
        turn.is_some() && std::mem::replace(&mut self.last_bell, turn) != turn
    }

    fn greeting(&self, record: &Record, view: &View, preferences: Preferences) -> Vec<String> {
        if view.is_on_server() {
            let has_played = view
                .role
                .seat(record)
                .is_some_and(|seat| record.turn_count() > seat);
            return narrator::greeting(record, has_played);
        }
        if self.narrator.is_some() {
            let number = record.start.game_number();
            return vec![format!("\n========== Game {number} ==========")];
        }
        let mut lines = narrator::greeting(record, !self.was_there);
        if self.is_for_person {
            lines.extend(advice::introduction(record));
        }
        if preferences.tutor {
            lines.extend(wording::coach::no_tutor(record).map(|why| format!("\t{why}")));
        }
        lines
    }

    fn new_facts(&mut self, room: &RoomView, view: &View) -> Vec<String> {
        let mut facts = facts(room, view.record());
        facts.extend(view.are_dice_seeded.then(|| server::SEEDED.to_string()));
        if self.is_for_person {
            facts.extend(facts_for_person(room, view.record()));
        }
        let known = std::mem::replace(&mut self.facts, facts.clone());
        facts.retain(|fact| !known.contains(fact));
        facts
    }

    fn new_talk(&mut self, room: &RoomView) -> impl Iterator<Item = String> {
        let newest = room.talk.last().map_or(0, |remark| remark.number);
        let heard = self.last_remark.replace(newest).unwrap_or(newest);
        let unheard = room.talk.iter().filter(move |remark| remark.number > heard);
        unheard.map(|remark| format!("\t(talk) {}", server::remark(remark)))
    }
}

/// Each of these is told when it becomes true.
fn facts(room: &RoomView, record: Option<&Record>) -> Vec<String> {
    let mut facts = vec![format!(
        "Table {}: {}.",
        room.code,
        server::table_rules(&room.options.settings)
    )];
    if let Some(ticket) = room.ticket.as_ref().filter(|_| room.needs_ticket) {
        facts.push(format!(
            "If your link drops, come back with your ticket {ticket}"
        ));
    }
    facts.push(table_help(room));
    let Some(record) = record else {
        facts.push(format!("Friends type: join {}", room.code));
        facts.extend(room.is_maker.then(|| MAKERS_HELP.to_string()));
        facts.extend(
            room.options
                .allows_coach
                .then(|| "The coach is allowed.".to_string()),
        );
        let seat = |(index, player): (usize, &Player)| {
            let away = if player.is_away { " (away)" } else { "" };
            format!("{}. {}{away}", index + 1, player.name)
        };
        let seats: Vec<String> = room.players.iter().enumerate().map(seat).collect();
        facts.push(format!("Seats: {}", seats.join(", ")));
        facts.push(server::waiting_for_start(room));
        return facts;
    };
    let [company, ..] = server::company(room);
    facts.push(format!("At the table: {company}."));
    facts.extend(wording::stand_ins(record));
    if room.wants_rematch {
        facts.push(format!(
            "Waiting for {} to agree.",
            crate::text::list(&room.awaited)
        ));
    }
    facts
}

/// A script compares lines, so it is not told these.
fn facts_for_person(room: &RoomView, record: Option<&Record>) -> Vec<String> {
    if record.is_some() {
        return Vec::from_iter(server::ready_for_rematch(room));
    }
    let mut facts = vec![format!("From their own terminal: {}", room.invitation)];
    if room.is_maker && room.players.len() == 1 {
        facts.push("To play the computer instead, type: bot".to_string());
    } else if room.can_start && !room.is_maker {
        facts.push(format!("{} Type: start", server::ANYBODY_CAN_START));
    }
    facts
}
