//! The host for one visitor: who they are, where they are, and what they last saw.

mod account;
mod commands;
mod following;
mod identity;
mod moderating;
mod navigation;
mod returning;
mod seating;
mod showing;
mod stage;

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::ending::Farewell;
use crate::clock;
use crate::jobs::{Client, Job, Wake};
use crate::play::{GameKind, Moment, Preferences, names};
use crate::reports::Archive;
use crate::server::pages::table;
use crate::server::people::address::{self, SshAddress};
use crate::server::people::visitor::{Login, Visitor};
use crate::server::refusal::Refusal;
use crate::server::registry::Registry;
use crate::server::registry::listing::Listing;
use crate::server::room::{Leaving, TableRequest, ViewOptions};
use crate::solvers::SolverClient;
use crate::view::{Content, Fatal, GameView, Greeting, Host, Needs, Reply, Request, View};
use showing::Shown;
use stage::Stage;

pub use stage::Destination;

const SOLVER_RETRY: Duration = Duration::from_secs(5);

/// One visitor's way through the server. It is the same under the full screen and in line mode.
pub struct ServerHost {
    registry: Arc<Registry>,
    pub visitor: Visitor,
    stage: Stage,
    view_options: ViewOptions,
    /// Why the visitor's name cannot be theirs, until they have given another.
    pub no_name: Option<Refusal>,
    /// They have typed a name, and are yet to be told how to come back under it.
    has_given_name: bool,
    /// Why they are kept out of all but a guest's seat that they had before.
    pub ban: Option<Refusal>,

    /// The request of the command line has yet to succeed. If it fails, the visit ends.
    is_running_command: bool,
    /// The work of hashing a new password.
    hashing: Option<Job<Option<String>>>,
    /// A script's move that could not be saved, and when to try it again. Its next moves depend on it.
    unsaved: Option<(Instant, TableRequest)>,
    /// When to ask again for a solver that there was no room for.
    solver_retry: Option<Instant>,
    /// What the next update has to report.
    news: Option<Result<Reply, Fatal>>,
    /// For standard error, at once.
    pub warning: Option<&'static str>,
    /// The same, as the visit ends.
    pub last_words: Option<String>,
    shown: Shown,
    pub preferences: Preferences,
    pub archive: Archive,
}

impl Host for ServerHost {
    fn view(&self) -> View<'_> {
        let (shown, at_table) = (&self.shown, self.stage.at_table());
        let content = match at_table {
            None if matches!(self.stage, Stage::Returning(_)) => {
                Content::Page("returning", &shown.page)
            }
            None => Content::Page("lobby", &shown.page),
            Some(table) if let Some(the_match) = table.room.the_match() => {
                Content::Game(GameView {
                    number: table.room.games,
                    the_match,
                    role: &table.role,
                    pace: self.registry.options.pace,
                    greeting: match table.role.seat(the_match.record()) {
                        _ if table.joined_game != table.room.games => Greeting::NewGame,
                        Some(seat) if the_match.record().turn_count() > seat => Greeting::Returning,
                        _ => Greeting::Joining,
                    },
                    announcement: table.view.is_seeded.then_some(table::SEEDED),
                    warning: table.view.trouble.as_deref(),
                    seat_notes: &shown.seat_notes,
                    status: &shown.status,
                    standings: self.archive.standings(),
                })
            }
            Some(_) => Content::Page("table", &shown.page),
        };
        View {
            content,
            offers: &shown.offers,
            question: shown.question.as_ref(),
            banner: shown.banner.as_ref(),
            remarks: at_table.map_or(&[], |table| table.view.talk()),
            preferences: self.preferences,
            solver: shown.solver.as_deref(),
            report: self.archive.report.as_ref(),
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
        self.try_again(now);
        self.finish_hashing(now);
        self.try_unsaved_again(now);
        self.follow_table(now);
        if !matches!(self.stage, Stage::AtTable(_) | Stage::Returning(_)) {
            self.look_at_lobby(now);
        }
        self.describe();

        self.fetch_solvers(needs.solver, now.instant);
        let record = self.stage.at_table().and_then(|table| table.room.record());
        self.archive.update(
            needs,
            record.map(|record| (record, self.shown.offers.as_slice())),
        );
        self.news.take().unwrap_or(Ok(Reply::Done))
    }

    fn deadline(&self) -> Option<Instant> {
        [
            self.shown.deadline,
            self.stage.next_try(),
            self.solver_retry,
            self.unsaved.as_ref().map(|(due, _)| *due),
        ]
        .into_iter()
        .flatten()
        .min()
    }
}

impl ServerHost {
    pub fn new(registry: Arc<Registry>, login: &Login, wake: Wake, now: Moment) -> ServerHost {
        let address = address::network(login.address);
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
            by_password: login.credentials.by_password.clone(),
            zone: login.client.time_zone(),
            is_script: login.client.term.is_none(),
            wake,
            link: Arc::default(),
        };
        let solvers = SolverClient::new(registry.solvers.clone(), client);
        let mut host = ServerHost {
            archive: Archive::new(identity::games_of(&registry, &visitor), solvers),
            visitor,
            view_options: ViewOptions {
                address: SshAddress::new(registry.options.address.as_ref(), login.server),
                allows_talk: registry.options.allows_talk,
                is_seeded: registry.options.first_seed.is_some(),
            },
            registry,
            stage: Stage::InLobby,
            no_name: None,
            ban: None,
            has_given_name: false,
            is_running_command: false,
            hashing: None,
            solver_retry: None,
            news: None,
            warning: None,
            last_words: None,
            unsaved: None,
            shown: Shown::default(),
            preferences: Preferences::default(),
        };
        // A moderator may never sit down, and nobody else is to have their name.
        if host.take_name(&login.credentials.user, now).is_ok() && host.visitor.is_moderator() {
            let _ = host.claim_name(now);
        }
        host.ban = host.registry.check_name_ban(&host.visitor).err();
        if host.visitor.is_guest() && host.ban.is_none() {
            host.ban = host.registry.check_guest_ban(&host.visitor, now).err();
        }
        host
    }

    /// Requests are dropped while a code waits to be tried, a password is hashed or a move cannot be saved.
    fn is_busy(&self) -> bool {
        self.stage.next_try().is_some() || self.hashing.is_some() || self.unsaved.is_some()
    }

    /// Whether the command line's code is waiting to be tried. Until then there is nothing to show.
    pub fn is_waiting_to_begin(&self) -> bool {
        self.is_running_command && self.stage.next_try().is_some()
    }

    pub fn listings(&self) -> Arc<Vec<Arc<Listing>>> {
        self.registry.index().listings()
    }

    pub fn farewell(&self, leaving: Leaving, now: Moment) -> Farewell {
        match self.stage.at_table() {
            Some(table) if self.visitor.link.dismissal.get().is_none() => {
                let now = now.timestamp.to_zoned_datetime(self.archive.games.zone());
                let come_back = self.command_to_come_back().unwrap_or_default();
                Farewell::new(&table.view, table.room.record(), &come_back, leaving, &now)
            }
            _ => Farewell::default(),
        }
    }

    /// There is none without a seat. A guest's has the code, which may be needed from elsewhere.
    fn command_to_come_back(&self) -> Option<String> {
        let (view, address) = (&self.stage.at_table()?.view, &self.view_options.address);
        let seat = view.own_name.as_deref()?;
        Some(if view.is_own_seat_a_guests() {
            address.command_to_join(Some(seat), &view.code)
        } else {
            address.command(Some(&self.visitor.name))
        })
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
            .stage
            .at_table()
            .and_then(|table| table.room.solver_wanted());
        let solvers = &mut self.archive.solvers;
        // The table takes its own from the registry, once it is there.
        let for_table = for_table.map_or(Ok(None), |kind| solvers.get(kind));
        let solver = for_table.and(for_front_end.map_or(Ok(None), |kind| solvers.get(kind)));

        if let (Err(no_room), None) = (&solver, self.solver_retry) {
            self.news.get_or_insert(Ok(Reply::refused(no_room)));
        }
        self.solver_retry = solver.is_err().then_some(now + SOLVER_RETRY);
        self.shown.solver = solver.unwrap_or_default();
    }
}

impl Drop for ServerHost {
    /// However the connection ends, the room hears of it.
    fn drop(&mut self) {
        self.leave(Leaving::LinkDropped, clock::now());
        self.registry.forget_visitor(self.visitor.id);
    }
}
