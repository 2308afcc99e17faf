//! The host for one visitor: who they are, where they are, and what they last saw.

mod commands;
mod moving;

use std::sync::Arc;
use std::time::{Duration, Instant};

use pig_dice::GameSolver;

use super::ending::Farewell;
use super::kept::OwnGames;
use super::limits;
use super::lobby::Lobby;
use super::registry::Registry;
use super::room::{Leaving, Refusal, Room, RoomView, TableRequest, ViewOptions};
use super::shared_room::SharedRoom;
use super::table;
use super::visitor::{Login, Visitor};
use crate::jobs::{Client, Wake};
use crate::play::{GameKind, Moment, Preferences, Role, names};
use crate::reports::Archive;
use crate::solvers::SolverClient;
use crate::view::offers::{self, Situation};
use crate::view::{
    Banner, Content, Fatal, GameView, Host, Needs, Offer, Page, Question, Reply, Request, View,
};
use crate::{clock, text};

pub use moving::Destination;

/// A busy lobby is drawn no more often than this, and less often for each hundred visitors.
const LOBBY_REFRESH: Duration = Duration::from_millis(200);
const SOLVER_RETRY: Duration = Duration::from_secs(5);

/// One visitor's way through the server. It is the same under the full screen and in line mode.
pub struct ServerHost {
    registry: Arc<Registry>,
    pub visitor: Visitor,
    view_options: ViewOptions,
    /// The name to be shown.
    name: String,
    /// There is none in the lobby.
    room: Option<Arc<SharedRoom>>,
    /// That of their seat in the room. A spectator has none.
    ticket: Option<String>,
    /// Those of the latest seats that they have had on this visit.
    tickets: Vec<String>,
    /// The request of the command line has yet to succeed. If it fails, the visit ends.
    is_running_command: bool,
    /// Where to go once the visitor has given another name.
    needs_name: Option<Destination>,
    /// A code or a ticket that is not tried until then, since their address has given wrong ones.
    delayed: Option<(Instant, Destination)>,
    /// When to ask again for a solver that there was no room for.
    try_again_at: Option<Instant>,
    /// What the next update has to report.
    news: Option<Result<Reply, Fatal>>,
    seen: Seen,
    pub preferences: Preferences,
    pub archive: Archive,
}

/// What the visitor saw at the last update. It is a copy, so that drawing holds no lock.
#[derive(Default)]
struct Seen {
    room: Option<(Arc<Room>, RoomView)>,
    /// The game that was under way when they came to it.
    joined_game: Option<u32>,
    role: Role,
    lobby: Option<Lobby>,
    /// When the lobby was last copied, and the revision of the index that it had.
    lobby_copied: Option<(Instant, u64)>,
    solver: Option<Arc<GameSolver>>,
    deadline: Option<Instant>,

    // All that in the form that a front end takes.
    page: Page,
    offers: Vec<Offer>,
    question: Option<Question>,
    banner: Option<Banner>,
    status: Vec<String>,
    seat_notes: Vec<(String, &'static str)>,
}

impl Host for ServerHost {
    fn view(&self) -> View<'_> {
        let (seen, options) = (&self.seen, &self.registry.options);
        let content = match seen.room.as_ref().map(|(room, _)| room.the_match()) {
            None => Content::Page("lobby", &seen.page),
            Some(None) => Content::Page("table", &seen.page),
            Some(Some(the_match)) => {
                let number = the_match.record().start.serial();
                Content::Game(GameView {
                    number,
                    the_match,
                    role: &seen.role,
                    pace: options.pace,
                    is_from_start: seen.joined_game != Some(number),
                    announcement: options.first_seed.map(|_| table::SEEDED),
                    warning: None,
                    seat_notes: &seen.seat_notes,
                    status: &seen.status,
                    standings: self.archive.standings(),
                })
            }
        };
        View {
            content,
            offers: &seen.offers,
            question: seen.question.as_ref(),
            banner: seen.banner.as_ref(),
            remarks: seen.room.as_ref().map_or(&[], |(_, room)| &room.talk),
            preferences: self.preferences,
            solver: seen.solver.as_deref(),
            report: self.archive.report.as_ref(),
            is_busy: self.delayed.is_some(),
        }
    }

    fn request(&mut self, request: Request, now: Moment) -> Result<Reply, Fatal> {
        match request {
            Request::Quit => Ok(Reply::Quit),
            // Until the code that is waiting has been tried, other requests are dropped.
            _ if self.delayed.is_some() => Ok(Reply::Done),
            Request::Roll => self.at_table(TableRequest::Roll, now),
            Request::Hold => self.at_table(TableRequest::Hold, now),
            Request::GoOn => self.at_table(TableRequest::GoOn, now),
            Request::Rematch => self.at_table(TableRequest::Rematch, now),
            Request::Submit(settings, _) => {
                self.set_rules(settings.choices, settings.wins_needed, now)
            }
            Request::Prefer(preferences) => {
                self.preferences = preferences;
                Ok(Reply::Done)
            }
            Request::Show(report) => Ok(Reply::Show(report)),
            Request::GameMenu(id) => Ok(self.archive.game_menu(&id)),
            Request::Menu => Ok(Reply::MainMenu),
            Request::Command(command, argument) => self.run_command(command, &argument, false, now),
            Request::Confirmed(request) => match *request {
                Request::Command(command, argument) => {
                    self.run_command(command, &argument, true, now)
                }
                request => self.request(request, now),
            },
        }
    }

    fn update(&mut self, needs: &Needs, now: Moment) -> Result<Reply, Fatal> {
        if let Some((_, destination)) = self.delayed.take_if(|(due, _)| *due <= now.instant) {
            let outcome = self.go_now(destination, now);
            self.note_news(outcome);
        }
        if let Some(room) = self.room.clone() {
            self.registry.tick(&room, &self.visitor, now);
            if let Some(why_not_there) = self.look_at_room(&room, now.instant) {
                self.news = Some(why_not_there);
                self.leave(Leaving::OnPurpose, now);
            }
        }
        if self.room.is_none() {
            self.look_at_lobby(now);
        }
        self.describe();

        self.fetch_solvers(needs.solver, now.instant);
        let record = self.seen.room.as_ref().and_then(|(room, _)| room.record());
        self.archive.update(
            needs,
            record.map(|record| (record, self.seen.offers.as_slice())),
        );
        self.news.take().unwrap_or(Ok(Reply::Done))
    }

    fn deadline(&self) -> Option<Instant> {
        let delayed = self.delayed.as_ref().map(|(due, _)| *due);
        [self.seen.deadline, delayed, self.try_again_at]
            .into_iter()
            .flatten()
            .min()
    }
}

impl ServerHost {
    pub fn new(registry: Arc<Registry>, login: &Login, wake: Wake) -> ServerHost {
        registry.index().note_arrival();
        let client = Client {
            address: limits::network(login.address),
            wake: Arc::clone(&wake),
        };
        let visitor = Visitor {
            id: registry.next_visitor_id(),
            user: names::identity(&login.user),
            key: login.key.clone(),
            address: login.address,
            is_moderator: login.is_moderator,
            wake,
            link: Arc::default(),
        };
        let games = OwnGames {
            registry: Arc::clone(&registry),
            visitor: visitor.clone(),
        };
        ServerHost {
            archive: Archive::new(
                Arc::new(games),
                SolverClient::new(registry.solvers.clone(), client),
            ),
            visitor,
            view_options: ViewOptions {
                address: login.server,
                keeps_games: registry.kept.is_keeping(),
                allows_talk: registry.options.allows_talk,
            },
            registry,
            name: login.user.clone(),
            room: None,
            ticket: None,
            tickets: Vec::new(),
            is_running_command: false,
            needs_name: None,
            delayed: None,
            try_again_at: None,
            news: None,
            seen: Seen::default(),
            preferences: Preferences::default(),
        }
    }

    /// Whether the command line's code is waiting to be tried. Until then there is nothing to show.
    pub fn is_waiting_to_begin(&self) -> bool {
        self.is_running_command && self.delayed.is_some()
    }

    /// Writes the visitor's table again if it has to be, and returns whether it is on the disk.
    pub fn save(&self) -> bool {
        self.room
            .as_ref()
            .is_none_or(|room| self.registry.save(room))
    }

    pub fn farewell(&self, leaving: Leaving, now: Moment) -> Farewell {
        match &self.seen.room {
            Some((room, view)) => Farewell::new(view, room.record(), leaving, now),
            None => Farewell::default(),
        }
    }

    /// Keeps an outcome for the next update, unless there is nothing to it.
    fn note_news(&mut self, outcome: Result<Reply, Fatal>) {
        if !matches!(outcome, Ok(Reply::Done)) {
            self.news = Some(outcome);
        }
    }

    /// If the visitor is no longer there, returns what to tell them.
    fn look_at_room(&mut self, shared: &SharedRoom, now: Instant) -> Option<Result<Reply, Fatal>> {
        let state = shared.lock();
        if state.was_closed_by_moderator {
            // In the lobby, a script's next moves would be taken for codes.
            return Some(Ok(Reply::Stuck(Refusal::ClosedByModerator.to_string())));
        }
        let (room, is_deleted) = (Arc::clone(&state.room), state.is_deleted);
        drop(state);

        match room
            .members
            .iter()
            .find(|seat| Some(&seat.ticket) == self.ticket.as_ref())
        {
            Some(seat) if seat.visitor != Some(self.visitor.id) => {
                return Some(Err(Fatal::new(Refusal::Replaced)));
            }
            None if self.ticket.is_some() => return Some(Ok(Reply::refused(Refusal::TurnedOut))),
            None if is_deleted && !room.is_over() => {
                return Some(Ok(Reply::refused(Refusal::Deserted)));
            }
            _ => {}
        }

        match &self.seen.room {
            // Most keys change nothing in the room.
            Some((seen, _))
                if Arc::ptr_eq(seen, &room)
                    && !is_deleted
                    && self.seen.deadline.is_none_or(|deadline| now < deadline) =>
            {
                return None;
            }
            // A game that has just ended belongs in the history.
            Some((seen, _)) if room.is_over() && !seen.is_over() => self.archive.forget(),
            Some(_) => {}
            None => self.seen.joined_game = room.record().map(|record| record.start.serial()),
        }
        let view = room.view(&self.visitor, &self.view_options, now);
        self.seen.deadline = room.deadline(now).filter(|_| !is_deleted);
        self.seen.role = Role::Named(view.own_name.clone());
        self.seen.room = Some((room, view));
        None
    }

    fn look_at_lobby(&mut self, now: Moment) {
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
            name: text::shorten(&text::escape(&self.name), 32),
            is_moderator: self.visitor.is_moderator,
            people: index.people,
            kept_games,
            own: index.tables_of(&self.visitor, |seat, table| {
                self.can_go_back_to(seat, table)
            }),
            open: index.listings(),
        };
        self.seen.lobby_copied = Some((now.instant, index.revision));
        drop(index);
        self.seen.page = lobby.page();
        self.seen.lobby = Some(lobby);
    }

    fn count_kept_games(&self) -> Result<usize, &'static str> {
        if !self.registry.kept.is_keeping() {
            Err("not kept here")
        } else if self.visitor.key.is_none() {
            Err("need an SSH key")
        } else {
            Ok(self.registry.kept.ids_of(&self.visitor).len())
        }
    }

    /// Puts what has been seen into the form that a front end takes.
    fn describe(&mut self) {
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
            return;
        };

        self.preferences.coach &= view.allows_coach;
        self.preferences.tutor &= view.allows_coach;
        let game = room.record().map(|record| (record, &seen.role));
        seen.offers = table::list_offers(view, game, self.preferences);
        seen.question = table::question(view, game);
        seen.banner = Some(table::banner(
            view,
            room.record(),
            self.registry.options.first_seed.is_some(),
        ));
        let away = view.players.iter().filter(|player| player.is_away);
        seen.seat_notes = away.map(|player| (player.name.clone(), "away")).collect();
        match game {
            Some((record, role)) => seen.status = table::status(view, record, role),
            None => seen.page = table::waiting_page(view),
        }
    }

    /// A refusal is told once, and the solver is then asked for again now and then.
    fn fetch_solvers(&mut self, for_front_end: Option<GameKind>, now: Instant) {
        let for_table = self
            .seen
            .room
            .as_ref()
            .and_then(|(room, _)| room.solver_wanted());
        let solvers = &mut self.archive.solvers;
        // The table takes its own from the registry, once it is there.
        let for_table = for_table.map_or(Ok(None), |kind| solvers.get(kind));
        let solver = for_table.and(for_front_end.map_or(Ok(None), |kind| solvers.get(kind)));

        if let (Err(no_room), None) = (&solver, self.try_again_at) {
            self.news.get_or_insert(Ok(Reply::refused(no_room)));
        }
        self.try_again_at = solver.is_err().then_some(now + SOLVER_RETRY);
        self.seen.solver = solver.unwrap_or_default();
    }
}

impl Drop for ServerHost {
    /// However the connection ends, the room hears of it.
    fn drop(&mut self) {
        self.leave(Leaving::LinkDropped, clock::now());
        self.registry.index().note_departure();
    }
}
