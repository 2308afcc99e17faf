//! Telling a visitor in line mode what is new at their table.

use super::questions::{HELP, MAKERS_HELP};
use crate::line::narrator::{self, Narrator};
use crate::lobby::RoomView;
use crate::play::Match;
use crate::wording::server;

/// How much of one table a visitor has heard.
#[derive(Default)]
pub struct TableNarrator {
    /// The lines about the table that were true when it was last looked at.
    facts: Vec<String>,
    /// With the number of the game that it is telling.
    narrator: Option<(u32, Narrator)>,
    last_remark: Option<u64>,
}

impl TableNarrator {
    pub fn news(
        &mut self,
        room: &RoomView,
        table: Option<&Match>,
        is_muted: bool,
        are_dice_seeded: bool,
    ) -> Vec<String> {
        let mut facts = facts(room, table);
        facts.extend(are_dice_seeded.then(|| server::SEEDED.to_string()));
        let mut lines: Vec<String> = facts
            .iter()
            .filter(|fact| !self.facts.contains(fact))
            .cloned()
            .collect();
        self.facts = facts;

        if let Some(table) = table {
            let record = table.record();
            let game = record.start.rematches;
            if self.narrator.as_ref().is_none_or(|(told, _)| *told != game) {
                // Whoever was there before the game hears all of it, however fast it has gone.
                let was_there = self.last_remark.is_some();
                let from = if was_there {
                    record.at_start()
                } else {
                    record.clone()
                };
                let own_seat = room.own_name.as_ref().and_then(|name| from.seat_of(name));
                let has_played = own_seat.is_some_and(|seat| from.turn_count() > seat);
                lines.extend(narrator::greeting(&from, has_played));
                self.narrator = Some((game, Narrator::new(room.role(), &from)));
            }
            lines.extend(
                self.narrator
                    .iter_mut()
                    .flat_map(|(_, narrator)| narrator.news(table)),
            );
        }

        let newest = room.talk.last().map_or(0, |remark| remark.number);
        let heard = self.last_remark.replace(newest).unwrap_or(newest);
        let unheard = room
            .talk
            .iter()
            .filter(|remark| remark.number > heard && !is_muted);
        lines.extend(unheard.map(|remark| format!("\t(talk) {}", server::remark(remark))));
        lines
    }
}

/// Each of these is told when it becomes true.
fn facts(room: &RoomView, table: Option<&Match>) -> Vec<String> {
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
    facts.push(HELP.to_string());
    let Some(record) = table.map(Match::record) else {
        facts.push(format!("Friends type: join {}", room.code));
        facts.extend(room.is_maker.then(|| MAKERS_HELP.to_string()));
        facts.extend(
            room.options
                .allows_coach
                .then(|| "The coach is allowed.".to_string()),
        );
        let seat = |(index, player): (usize, &crate::lobby::Player)| {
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
    facts.extend(crate::wording::stand_ins(record));
    if room.wants_rematch {
        facts.push(format!(
            "Waiting for {} to agree.",
            crate::text::list(&room.awaited)
        ));
    }
    facts
}
