//! The host for one visitor: who they are, where they are, and what they last saw.

mod account;
mod commands;
mod identity;
mod looking;
mod moderating;
mod moving;
mod seating;

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::database::players::Player;
use super::ending::Farewell;

use super::registry::Registry;
use super::room::{Leaving, Owner, Refusal, TableRequest, ViewOptions};
use super::shared_room::SharedRoom;
use super::standings::{SharedStandings, Standings};
use super::table;
use super::visitor::{Login, Visitor};
use super::{address, limits};
use crate::clock;
use crate::jobs::{Client, Job, Wake};
use crate::play::{GameKind, Moment, Preferences, names};
use crate::reports::Archive;
use crate::solvers::SolverClient;
use crate::view::{Content, Fatal, GameView, Host, Needs, NoReport, Reply, Request, View};
use looking::Seen;
use seating::Probe;

pub use account::KEEP_NAME_HINT;
pub use moving::Destination;

const SOLVER_RETRY: Duration = Duration::from_secs(5);

/// One visitor's way through the server. It is the same under the full screen and in line mode.
pub struct ServerHost {
    registry: Arc<Registry>,
    pub visitor: Visitor,
    view_options: ViewOptions,
    /// Why the visitor's name cannot be theirs, until they have given another.
    pub no_name: Option<Refusal>,
    /// The SSH user name, unless it is another player's. It will open whatever name their key takes.
    alias: Option<String>,
    /// Why they are kept out. A guest with a seat is not new, and can still get in with its ticket.
    pub ban: Option<Refusal>,
    /// The player whose password they have given.
    by_password: Option<Player>,
    /// The work of hashing a new password.
    hashing: Option<Job<Option<String>>>,
    /// The connection that has the seat of their ticket, while it is being pinged.
    probe: Option<Probe>,
    /// There is none in the lobby.
    room: Option<Arc<SharedRoom>>,
    /// Which seat in the room is theirs. A spectator has none.
    seat: Option<Owner>,
    /// The latest seats that they have had as a guest on this visit.
    guest_seats: Vec<Owner>,
    /// The visitor has no terminal, so nobody may be there to answer a question that was not foreseen.
    is_script: bool,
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
    standings: SharedStandings,
}

impl Host for ServerHost {
    fn view(&self) -> View<'_> {
        let (seen, options) = (&self.seen, &self.registry.options);
        let content = match &seen.room {
            None => Content::Page("lobby", &seen.page),
            Some((room, view)) if let Some(the_match) = room.the_match() => {
                let number = room.games;
                Content::Game(GameView {
                    number,
                    the_match,
                    role: &seen.role,
                    pace: options.pace,
                    is_from_start: seen.joined_game != Some(number),
                    announcement: options.first_seed.map(|_| table::SEEDED),
                    warning: view.trouble.as_deref(),
                    seat_notes: &seen.seat_notes,
                    status: &seen.status,
                    standings: self.archive.standings(),
                })
            }
            Some(_) => Content::Page("table", &seen.page),
        };
        View {
            content,
            offers: &seen.offers,
            question: seen.question.as_ref(),
            banner: seen.banner.as_ref(),
            remarks: seen.room.as_ref().map_or(&[], |(_, room)| room.talk()),
            preferences: self.preferences,
            solver: seen.solver.as_deref(),
            report: self
                .standings
                .report
                .as_ref()
                .or(self.archive.report.as_ref()),
            is_busy: self.is_busy(),
        }
    }

    fn request(&mut self, request: Request, now: Moment) -> Result<Reply, Fatal> {
        match request {
            Request::Quit => Ok(Reply::Quit),
            _ if self.is_busy() => Ok(Reply::Done),
            Request::Roll => self.at_table(TableRequest::Roll, now),
            Request::Hold => self.at_table(TableRequest::Hold, now),
            Request::GoOn => self.at_table(TableRequest::GoOn, now),
            Request::Rematch => self.at_table(TableRequest::Rematch, now),
            Request::Throw(_) | Request::Local(_) => Ok(Refusal::NotNow.reply()),
            Request::Submit(settings, _) => self.set_rules(settings, now),
            Request::Prefer(preferences) => {
                self.preferences = preferences;
                Ok(Reply::Done)
            }
            Request::Show(report) => Ok(Reply::Show(report)),
            Request::GameMenu(id) => Ok(self.archive.game_menu(&id)),
            Request::Practise(people, options) => Ok(match self.claim_name_to_practise(now) {
                Ok(()) => self.archive.practise(&people, options),
                Err(refusal) => refusal.reply(),
            }),
            Request::Answer(typed) => Ok(self.archive.answer(&typed)),
            Request::Menu => Ok(Reply::MainMenu),
            Request::Lobby(command) => self.lobby_command(command, now),
            Request::Table(command) => self.table_command(command, now),
            Request::Account(command) => Ok(self
                .account_command(command, now)
                .unwrap_or_else(Reply::refused)),
            Request::Moderator(command) => Ok(self
                .moderator_command(command, now)
                .unwrap_or_else(|why| why.reply())),
        }
    }

    fn update(&mut self, needs: &Needs, now: Moment) -> Result<Reply, Fatal> {
        if let Some((_, destination)) = self.delayed.take_if(|(due, _)| *due <= now.instant) {
            let outcome = self.go_now(destination, now);
            self.note_news(outcome);
        }
        self.finish_hashing(now);
        if let Some(room) = self.room.clone() {
            self.registry.tick(&room, now);
            if let Some(why_not_there) = self.look_at_room(&room, now.instant) {
                self.news = Some(why_not_there);
                self.leave(Leaving::OnPurpose, now);
            }
            self.note_result_seen(&room, now);
            self.look_for_company();
        }
        if self.room.is_none() {
            self.look_at_lobby(now);
        }
        self.describe();

        self.fetch_solvers(needs.solver, now.instant);
        self.standings.update(
            needs.report.as_ref(),
            &self.registry.database,
            &self.archive.solvers,
        );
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
    pub fn new(registry: Arc<Registry>, login: &Login, wake: Wake, now: Moment) -> ServerHost {
        let address = limits::network(login.address);
        let client = Client {
            address,
            wake: Arc::clone(&wake),
        };
        let visitor = Visitor {
            id: registry.next_visitor_id(),
            user: names::identity(&login.credentials.user),
            name: String::new(),
            player: None,
            key: login.credentials.key.clone(),
            address,
            moderator_key: login.credentials.moderator_key.clone(),
            zone: login.client.time_zone(),
            wake,
            link: Arc::default(),
        };
        let solvers = SolverClient::new(registry.solvers.clone(), client);
        let mut host = ServerHost {
            archive: Archive::new(identity::kept_games(&registry, &visitor), solvers),
            visitor,
            view_options: ViewOptions {
                destination: address::for_ssh(registry.options.address.as_ref(), login.server),
                allows_talk: registry.options.allows_talk,
                last_remark_before_watching: 0,
            },
            registry,
            no_name: None,
            alias: None,
            ban: None,
            by_password: login.credentials.by_password.clone(),

            hashing: None,
            probe: None,
            room: None,
            seat: None,
            guest_seats: Vec::new(),
            is_script: login.client.term.is_none(),
            is_running_command: false,
            needs_name: None,
            delayed: None,
            try_again_at: None,
            news: None,
            seen: Seen::default(),
            standings: SharedStandings::default(),
            preferences: Preferences::default(),
        };
        if !matches!(
            host.take_name(&login.credentials.user, now),
            Err(Refusal::NameTaken(_))
        ) {
            host.alias = Some(login.credentials.user.clone());
        }
        let is_guest = host.visitor.player.is_none() && host.visitor.key.is_none();
        host.ban = host.registry.check_bans(&host.visitor, is_guest, now).err();
        host
    }

    /// Requests are dropped while a code waits to be tried, or a password is hashed.
    fn is_busy(&self) -> bool {
        self.delayed.is_some() || self.hashing.is_some()
    }

    /// Whether the command line's code is waiting to be tried. Until then there is nothing to show.
    pub fn is_waiting_to_begin(&self) -> bool {
        self.is_running_command && self.delayed.is_some()
    }

    pub fn shared_standings(&mut self, name: &Option<String>) -> Result<&Standings, NoReport> {
        self.standings
            .get(name, &self.registry.database, &self.archive.solvers)
    }

    pub fn farewell(&self, leaving: Leaving, now: Moment) -> Farewell {
        match &self.seen.room {
            Some((room, view)) if self.visitor.link.dismissal.get().is_none() => {
                let by_password = self.by_password.is_some() || self.visitor.key.is_none();
                let now = now.timestamp.to_zoned_datetime(self.archive.games.zone());
                Farewell::new(view, room.record(), by_password, leaving, &now)
            }
            _ => Farewell::default(),
        }
    }

    /// Keeps an outcome for the next update, unless there is nothing to it.
    pub fn note_news(&mut self, outcome: Result<Reply, Fatal>) {
        if !matches!(outcome, Ok(Reply::Done)) {
            self.news = Some(outcome);
        }
    }

    /// Adds a sentence to what the next update has to say.
    fn tell(&mut self, words: String) {
        match &mut self.news {
            Some(Ok(Reply::Say(earlier))) => *earlier += &format!(" {words}"),
            Some(_) => {}
            None => self.news = Some(Ok(Reply::Say(words))),
        }
    }

    /// What there is to say to a visitor whose command has no updates.
    pub fn take_news(&mut self) -> Option<String> {
        match self.news.take()? {
            Ok(Reply::Say(words)) => Some(words),
            _ => None,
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
        self.registry.forget_visitor(self.visitor.id);
    }
}
