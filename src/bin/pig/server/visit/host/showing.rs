//! What a visitor is shown of the lobby or of their table, in the form that a front end takes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pig_dice::GameSolver;

use super::ServerHost;
use super::stage::Stage;
use crate::play::{Moment, Preferences};
use crate::server::database::games;
use crate::server::pages::lobby::Lobby;
use crate::server::pages::{PASSWORD_HINT, playing, returning, table, waiting};
use crate::view::offers::{self, Situation};
use crate::view::{Banner, Offer, Page, Question, Report, Request, wording};

/// A busy lobby is drawn no more often than this, and less often for each hundred visitors.
const LOBBY_REFRESH: Duration = Duration::from_millis(200);

/// What the last update has made for the front end.
#[derive(Default)]
pub struct Shown {
    pub lobby: Option<Lobby>,
    /// When the lobby was last copied, and the revision of the index that it had.
    pub lobby_copied: Option<(Instant, u64)>,
    pub solver: Option<Arc<GameSolver>>,
    pub deadline: Option<Instant>,

    /// The preferences that the rest was made for. There are none when it has to be made again.
    pub described_for: Option<Preferences>,
    pub page: Page,
    pub offers: Vec<Offer>,
    pub question: Option<Question>,
    pub banner: Option<Banner>,
    pub status: Vec<String>,
    pub seat_notes: Vec<(String, &'static str)>,
}

impl Shown {
    /// Has it all made afresh at the next update.
    pub fn refresh(&mut self) {
        (self.lobby, self.lobby_copied, self.described_for) = (None, None, None);
    }
}

impl ServerHost {
    pub(super) fn look_at_lobby(&mut self, now: Moment) {
        if let (Some(lobby), Some((copied, _))) = (&self.shown.lobby, self.shown.lobby_copied) {
            let crowd = (lobby.people / 100) as u32;
            let fresh_until = copied + LOBBY_REFRESH * (1 + crowd);
            if now.instant < fresh_until {
                self.shown.deadline = Some(fresh_until);
                return;
            }
        }
        self.shown.deadline = self.registry.close_old_tables(now);
        let kept_games = match &self.shown.lobby {
            Some(lobby) => lobby.kept_games,
            None => self.count_kept_games(),
        };
        let mut index = self.registry.index();
        index.watch(&self.visitor);
        if self
            .shown
            .lobby_copied
            .is_some_and(|(_, revision)| revision == index.revision)
        {
            return;
        }
        let lobby = Lobby {
            name: self.no_name.is_none().then(|| self.visitor.name.clone()),
            is_guest: self.visitor.is_guest() && self.no_name.is_none(),
            is_moderator: self.visitor.is_moderator(),
            people: index.people,
            kept_games,
            own: index.tables_of(|seat, table| self.can_go_back_to(seat, table)),
            open: index.listings(),
        };
        self.shown.lobby_copied = Some((now.instant, index.revision));
        drop(index);
        self.shown.page = lobby.page();
        self.shown.lobby = Some(lobby);
        self.shown.described_for = None;
    }

    fn count_kept_games(&self) -> u64 {
        let count = |player| self.registry.read(|sql| games::count_of(sql, player)).ok();
        self.visitor.player_id().and_then(count).unwrap_or(0)
    }

    /// Puts the lobby or the table into the form that a front end takes.
    pub(super) fn describe(&mut self) {
        if self.shown.described_for.replace(self.preferences) == Some(self.preferences) {
            return;
        }
        if let Stage::Returning(guest) = &self.stage {
            self.shown.page = returning::page(&guest.seat, &guest.wait);
            self.shown.offers = returning::offers(&guest.wait);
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
        let shown = &mut self.shown;
        let Some(at_table) = self.stage.at_table() else {
            shown.offers = shown.lobby.as_ref().map(Lobby::offers).unwrap_or_default();
            let preferences = self.preferences;
            shown.offers.extend(offers::menu(Situation {
                preferences,
                game: None,
                rules: None,
                no_saved_games: None,
                no_coach: None,
            }));
            shown.offers.extend(for_menu);
            return;
        };

        let (room, view) = (&at_table.room, &at_table.view);
        self.preferences.coach &= view.allows_coach;
        self.preferences.tutor &= view.allows_coach;
        let game = room.record().map(|record| (record, &at_table.role));
        shown.offers = table::list_offers(view, game, self.preferences, for_menu);
        shown.question = playing::question(view, game);
        shown.banner = Some(table::banner(view, room.record()));
        if let (Some(banner), true) = (&mut shown.banner, at_table.is_wanted) {
            let wordings = [
                "Somebody in the lobby is waiting for a game",
                "Somebody is waiting for a game",
                "Somebody is waiting",
            ];
            banner.words = wordings.map(String::from).to_vec();
        }
        let away = view.players.iter().filter(|player| player.is_away);
        shown.seat_notes = away.map(|player| (player.name.clone(), "away")).collect();
        if room.is_over() {
            shown.seat_notes = view
                .guests
                .iter()
                .map(|name| (name.clone(), "guest"))
                .collect();
            // A script compares its output, so it is told on leaving.
            if let (Some(banner), false) = (&mut shown.banner, self.visitor.is_script) {
                banner.facts.extend(wording::guests(&view.guests));
                banner.facts.extend(
                    view.is_own_seat_a_guests()
                        .then(|| format!("\t{PASSWORD_HINT}")),
                );
            }
        }
        match game {
            Some((record, role)) => shown.status = playing::status(view, record, role),
            None => shown.page = waiting::waiting_page(view),
        }
    }
}
