//! What a visitor sees: copies of their room or of the lobby, in the form that a front end takes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pig_dice::GameSolver;

use super::ServerHost;
use super::account::KEEP_NAME_HINT;
use crate::play::{Moment, Preferences, Role};
use crate::server::database::games;
use crate::server::lobby::Lobby;
use crate::server::registry::FULL;
use crate::server::room::{Refusal, Room, RoomView};
use crate::server::shared_room::SharedRoom;
use crate::server::table;
use crate::view::offers::{self, Situation};
use crate::view::{Banner, Fatal, Offer, Page, Question, Reply, Report, Request, wording};

/// A busy lobby is drawn no more often than this, and less often for each hundred visitors.
const LOBBY_REFRESH: Duration = Duration::from_millis(200);

/// What the visitor saw at the last update. It is a copy, so that drawing holds no lock.
#[derive(Default)]
pub struct Seen {
    pub room: Option<(Arc<Room>, RoomView)>,
    /// The game that was under way when they came to it.
    pub joined_game: Option<u32>,
    /// The last game whose result they were sent, and until it is answered, the ping that followed it.
    pub result: Option<(u32, Option<u64>)>,
    /// They are playing bots alone, and a person is waiting for a game.
    pub is_wanted: bool,
    /// The last game in which they were told so.
    pub told_wanted_in: Option<u32>,
    pub role: Role,
    pub lobby: Option<Lobby>,
    /// When the lobby was last copied, and the revision of the index that it had.
    pub lobby_copied: Option<(Instant, u64)>,
    pub solver: Option<Arc<GameSolver>>,
    pub deadline: Option<Instant>,

    // All that in the form that a front end takes.
    /// The preferences that it was made for. There are none when it has to be made again.
    pub described_for: Option<Preferences>,
    pub page: Page,
    pub offers: Vec<Offer>,
    pub question: Option<Question>,
    pub banner: Option<Banner>,
    pub status: Vec<String>,
    pub seat_notes: Vec<(String, &'static str)>,
}

impl ServerHost {
    /// If the visitor is no longer there, returns what to tell them.
    pub(super) fn look_at_room(
        &mut self,
        shared: &SharedRoom,
        now: Instant,
    ) -> Option<Result<Reply, Fatal>> {
        let state = shared.lock();
        if state.was_closed_by_moderator {
            // In the lobby, a script's next moves would be taken for codes.
            return Some(Ok(Reply::Stuck(Refusal::ClosedByModerator.to_string())));
        }
        let (room, is_deleted) = (Arc::clone(&state.room), state.is_deleted);
        let trouble = state.trouble.clone();
        drop(state);

        match room
            .members
            .iter()
            .find(|seat| Some(&seat.owner) == self.seat.as_ref())
        {
            Some(seat) if seat.visitor != Some(self.visitor.id) => {
                return Some(Err(Fatal::new(Refusal::Replaced)));
            }
            None if self.seat.is_some() => return Some(Ok(Reply::refused(Refusal::TurnedOut))),
            None if is_deleted && !room.is_over() => {
                return Some(Ok(Reply::refused(Refusal::Deserted)));
            }
            _ => {}
        }

        match &self.seen.room {
            // Most keys change nothing in the room.
            Some((seen, view))
                if Arc::ptr_eq(seen, &room)
                    && !is_deleted
                    && trouble.is_none()
                    && view.trouble.is_none()
                    && self.seen.deadline.is_none_or(|deadline| now < deadline) =>
            {
                return None;
            }
            // A game that has just ended belongs in the history.
            Some((seen, _)) if room.is_over() && !seen.is_over() => self.archive.forget(),
            Some(_) => {}
            None => self.seen.joined_game = Some(room.games),
        }
        let mut view = room.view(&self.visitor, &self.view_options, now);
        self.seen.deadline = room.deadline(now).filter(|_| !is_deleted);
        if let Some((why, retry)) = trouble {
            view.trouble = Some(why.to_string());
            self.seen.deadline = self
                .seen
                .deadline
                .max(Some(retry).filter(|&retry| retry > now));
        } else if room.is_over() && self.registry.why_not_keeping() == Some(FULL) {
            view.trouble = Some(FULL.to_string());
        }
        self.seen.role = Role::Named(view.own_name.clone());
        self.seen.room = Some((room, view));
        self.seen.described_for = None;
        None
    }

    /// A result has been seen once the visitor's client has answered a ping that came after it.
    pub(super) fn note_result_seen(&mut self, shared: &Arc<SharedRoom>, now: Moment) {
        let Some((room, _)) = &self.seen.room else {
            return;
        };
        let (id, game) = (self.visitor.id, room.games);
        if !room.is_over() || room.member(id).is_none_or(|own| own.has_seen_result) {
            return;
        }
        match &mut self.seen.result {
            Some((sent, ping)) if *sent == game => {
                if ping
                    .take_if(|ping| self.visitor.link.has_answered(*ping))
                    .is_some()
                {
                    let _ = self.registry.change(shared, None, now, |room| {
                        room.note_result_seen(id, game);
                        Ok(())
                    });
                }
            }
            result => *result = Some((game, Some(self.visitor.ping()))),
        }
    }

    /// Somebody who plays bots alone might rather play a person.
    pub(super) fn look_for_company(&mut self) {
        let Some((room, _)) = &self.seen.room else {
            return;
        };
        let people = room
            .members
            .iter()
            .filter(|member| !member.has_given_up)
            .count();
        let is_alone = room.games > 0 && people == 1 && self.seat.is_some() && !self.is_script;
        let is_wanted = is_alone && self.registry.index().is_anybody_waiting(&self.visitor);
        if is_wanted != self.seen.is_wanted {
            (self.seen.is_wanted, self.seen.described_for) = (is_wanted, None);
        }
        if self.seen.is_wanted && self.seen.told_wanted_in.replace(room.games) != Some(room.games) {
            self.tell("Somebody is waiting for a game. The lobby has their table.".to_string());
        }
    }

    pub(super) fn look_at_lobby(&mut self, now: Moment) {
        if let (Some(lobby), Some((copied, _))) = (&self.seen.lobby, self.seen.lobby_copied) {
            let crowd = (lobby.people / 100) as u32;
            let fresh_until = copied + LOBBY_REFRESH * (1 + crowd);
            if now.instant < fresh_until {
                self.seen.deadline = Some(fresh_until);
                return;
            }
        }
        self.seen.deadline = self.registry.close_old_tables(now);
        let kept_games = match &self.seen.lobby {
            Some(lobby) => lobby.kept_games,
            None => self.count_kept_games(),
        };
        let mut index = self.registry.index();
        index.watch(&self.visitor);
        if self
            .seen
            .lobby_copied
            .is_some_and(|(_, revision)| revision == index.revision)
        {
            return;
        }
        let lobby = Lobby {
            name: self.no_name.is_none().then(|| self.visitor.name.clone()),
            is_guest: self.visitor.player.is_none()
                && self.visitor.key.is_none()
                && self.no_name.is_none(),
            is_moderator: self.visitor.is_moderator(),
            people: index.people,
            kept_games,
            own: index.tables_of(|seat, table| self.can_go_back_to(seat, table)),
            open: index.listings(),
        };
        self.seen.lobby_copied = Some((now.instant, index.revision));
        drop(index);
        self.seen.page = lobby.page();
        self.seen.lobby = Some(lobby);
        self.seen.described_for = None;
    }

    fn count_kept_games(&self) -> u64 {
        let count = |player| self.registry.read(|sql| games::count_of(sql, player)).ok();
        self.visitor.player_id().and_then(count).unwrap_or(0)
    }

    /// Puts what has been seen into the form that a front end takes.
    pub(super) fn describe(&mut self) {
        if self.seen.described_for.replace(self.preferences) == Some(self.preferences) {
            return;
        }
        let standings = Offer::new(
            "standings",
            "Everybody's standings",
            Request::Show(Report::SharedStandings(None)),
        );
        let mut for_menu = vec![
            standings
                .takes("[NAME]")
                .help("The games between this server's players.")
                .in_menu(),
        ];
        for_menu.extend(self.account_offers());
        for_menu.extend(self.moderator_offers());
        let seen = &mut self.seen;
        let Some((room, view)) = &seen.room else {
            seen.offers = seen.lobby.as_ref().map(Lobby::offers).unwrap_or_default();
            let preferences = self.preferences;
            seen.offers.extend(offers::menu(Situation {
                preferences,
                game: None,
                rules: None,
                no_saved_games: None,
                no_coach: None,
            }));
            seen.offers.extend(for_menu);
            return;
        };

        self.preferences.coach &= view.allows_coach;
        self.preferences.tutor &= view.allows_coach;
        let game = room.record().map(|record| (record, &seen.role));
        seen.offers = table::list_offers(view, game, self.preferences, for_menu);
        seen.question = table::question(view, game);
        seen.banner = Some(table::banner(
            view,
            room.record(),
            self.registry.options.first_seed.is_some(),
        ));
        if let (Some(banner), true) = (&mut seen.banner, seen.is_wanted) {
            let wordings = [
                "Somebody in the lobby is waiting for a game",
                "Somebody is waiting for a game",
                "Somebody is waiting",
            ];
            banner.left = wordings.map(String::from).to_vec();
        }
        let away = view.players.iter().filter(|player| player.is_away);
        seen.seat_notes = away.map(|player| (player.name.clone(), "away")).collect();
        if room.is_over() {
            seen.seat_notes = view
                .guests
                .iter()
                .map(|name| (name.clone(), "guest"))
                .collect();
            // A script compares its output, so it is told on leaving.
            if let (Some(banner), false) = (&mut seen.banner, self.is_script) {
                banner.facts.extend(wording::guests(&view.guests));
                banner
                    .facts
                    .extend(view.ticket.as_ref().map(|_| format!("\t{KEEP_NAME_HINT}")));
            }
        }
        match game {
            Some((record, role)) => seen.status = table::status(view, record, role),
            None => seen.page = table::waiting_page(view),
        }
    }
}
