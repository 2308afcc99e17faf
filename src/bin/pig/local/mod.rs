//! The host on this machine: everybody shares one keyboard, and games are saved as they are played.

mod commands;
mod confirmations;
pub mod console;
mod error;
pub mod even_game;
mod games;
mod next_game;
mod renaming;
mod saved_match;
mod waiting;

use std::sync::Arc;
use std::time::{Duration, Instant};

use pig_dice::{Action, GameSolver};

use crate::jobs::Job;
use crate::play::{
    self, GameKind, Match, Moment, Pace, Preferences, Record, Role, Settings, WaitingFor,
};
use crate::practice::Round;
use crate::reports::Archive;
use crate::saves::{Autosave, Store};
use crate::solvers::SolverClient;

use crate::text;
use crate::view::{
    Content, Fatal, Form, GameView, Greeting, Host, LocalCommand, Needs, Offer, Question, Reply,
    Request, View,
};

use confirmations::{leaving_rename, losing_game, losing_result};
pub use games::GamesInFolder;
pub use saved_match::SavedMatch;

/// The game in play, the saved games, and the slow work that they need.
pub struct LocalHost {
    pub current: Option<SavedMatch>,
    pub preferences: Preferences,
    /// Without this the bots move at once, since nobody is watching.
    pub keeps_pace: bool,
    /// What is filled in while there is no game.
    form: Form,
    /// That form has been handed in, and its fair start is being worked out. With the reason for
    /// any head start.
    starting: Option<(Settings, Vec<String>)>,
    /// The renames that are under way, each with what to say when it is done.
    renames: Vec<Job<Reply>>,
    /// A request that waits for those, or for the saved games to be read.
    waiting: Option<Request>,
    /// The names at the table when the game was last shown afresh.
    names_shown: Vec<String>,
    games_opened: u32,
    is_resumed: bool,
    pace: Pace,
    /// `None` with `--no-save`.
    store: Option<Store>,
    /// What the next update has to report.
    pub news: Option<Reply>,
    archive: Archive,
    /// What the front end needed at the last update, and what it was given.
    needs: Needs,
    solver: Option<Arc<GameSolver>>,
    offers: Vec<Offer>,
    question: Option<Question>,
}

impl Host for LocalHost {
    fn view(&self) -> View<'_> {
        let content = match &self.current {
            Some(current) => Content::Game(GameView {
                number: self.games_opened,
                the_match: &current.the_match,
                role: &Role::HotSeat,
                pace: self.pace,
                greeting: match current.the_match.record().start.game_number() {
                    _ if self.is_resumed => Greeting::Returning,
                    1 => Greeting::NewGame,
                    _ => Greeting::Rematch,
                },
                announcement: None,
                warning: current.warning.as_deref(),
                seat_notes: &[],
                status: &[],
                standings: self.archive.standings(),
            }),
            None if self.starting.is_some() => Content::Starting,
            None => Content::SetUp(&self.form),
        };
        View {
            content,
            offers: &self.offers,
            question: self.question.as_ref(),
            banner: None,
            remarks: &[],
            preferences: self.preferences,
            solver: self.solver.as_deref(),
            report: self.archive.report.as_ref(),
            is_busy: self.starting.is_some()
                || self.waiting.is_some()
                || !self.renames.is_empty()
                || self
                    .the_match()
                    .is_some_and(|it| it.waiting_for() == WaitingFor::Solver),
        }
    }

    fn request(&mut self, request: Request, now: Moment) -> Result<Reply, Fatal> {
        self.waiting = None;

        let leaves_game = match &request {
            Request::Quit | Request::Local(LocalCommand::Resume(_)) => true,
            Request::Submit(_, seating) => !seating.keeps_wins,
            _ => false,
        };
        if let Some(current) = self.current.as_mut().filter(|_| leaves_game)
            && current.would_be_lost().map_err(Fatal::new)?
        {
            return Ok(Reply::Confirm(losing_game(request)));
        }
        if request == Request::Quit && !self.renames.is_empty() {
            return Ok(Reply::Confirm(leaving_rename()));
        }
        if request == Request::Local(LocalCommand::Undo)
            && let Some(record) = self
                .current
                .as_ref()
                .and_then(SavedMatch::old_result_to_undo)
        {
            return Ok(Reply::Confirm(losing_result(record)));
        }
        self.carry_out(request, now)
    }

    fn update(&mut self, needs: &Needs, now: Moment) -> Result<Reply, Fatal> {
        self.needs = needs.clone();
        self.needs.standings &= self.store.is_some();
        self.finish_waiting(now)?;
        self.start_when_ready(now)?;
        let for_bots = self
            .the_match()
            .and_then(Match::solver_wanted)
            .and_then(|kind| self.solver_for(kind));
        if let Some(current) = &mut self.current {
            if for_bots.is_some() {
                current.the_match.set_solver(for_bots);
            }
            while needs.is_following && current.the_match.tick(now) {}
            current.save().map_err(Fatal::new)?;
        }
        // What has been told of the game has the old names in it.
        if self
            .the_match()
            .is_some_and(|it| it.record().names() != self.names_shown)
        {
            self.note_resumed_game();
        }

        self.solver = needs.solver.and_then(|kind| self.solver_for(kind));
        self.offers = self.list_offers();
        self.question = self.the_match().and_then(commands::question);
        let record = self
            .current
            .as_ref()
            .map(|current| current.the_match.record());
        self.archive.update(
            &self.needs,
            record.map(|record| (record, self.offers.as_slice())),
        );
        Ok(self.news.take().unwrap_or(Reply::Done))
    }

    fn deadline(&self) -> Option<Instant> {
        self.the_match()
            .filter(|_| self.needs.is_following)?
            .deadline()
    }
}

impl LocalHost {
    /// A host that is at set-up, with these settings filled in.
    pub fn new(
        settings: Settings,
        store: Option<Store>,
        pace: Pace,
        solvers: SolverClient,
    ) -> LocalHost {
        let mut form = Form::new(settings);
        form.seats_given = form.settings.seats.len();
        LocalHost {
            current: None,
            preferences: Preferences::default(),
            keeps_pace: true,
            form,
            starting: None,
            renames: Vec::new(),
            waiting: None,
            names_shown: Vec::new(),
            games_opened: 0,
            is_resumed: false,
            pace,
            archive: Archive::new(
                Arc::new(GamesInFolder {
                    store: store.clone(),
                }),
                solvers,
            ),
            store,
            news: None,
            needs: Needs::default(),
            solver: None,
            offers: Vec::new(),
            question: None,
        }
    }

    /// Offers the game played last, and has `fill_in` make the settings from that game's.
    pub fn remember_last_game(&mut self, fill_in: impl FnOnce(Settings) -> Settings) {
        match self.store.as_ref().and_then(Store::load_noted_last) {
            Some(Ok(last)) => {
                let settings = last.record.start.settings_as_at_first();
                let seats_given = self.form.seats_given;
                self.form = Form::new(fill_in(settings));
                self.form.seats_given = seats_given;
                self.form.last_game = games::to_resume(&last);
            }
            Some(Err(error)) => self.news = Some(Reply::refused(error)),
            None => {}
        }
    }

    pub fn round(&self) -> Option<&Round> {
        self.archive.round.as_deref()
    }

    fn carry_out(&mut self, request: Request, now: Moment) -> Result<Reply, Fatal> {
        let Some(history) = self.history_for(&request) else {
            self.waiting = Some(request);
            return Ok(Reply::Later);
        };
        Ok(match request {
            Request::Roll => self.change_match(|game, seat| game.play(seat, Action::Roll, now)),
            Request::Hold => self.change_match(|game, seat| game.play(seat, Action::Hold, now)),
            Request::Throw(dice) => self.change_match(|game, _| game.throw(dice, now)),
            Request::GoOn => self.change_match(|game, _| {
                game.go_on(now);
                Ok(())
            }),
            Request::Rematch => self.rematch(|_| {}, now),
            Request::Submit(settings, seating) => self.submit(settings, seating, &history, now)?,
            Request::Prefer(preferences) => {
                self.preferences = preferences;
                Reply::Done
            }
            Request::Show(report) => Reply::Show(report),
            Request::GameMenu(id) => self.archive.game_menu(&id),
            Request::Practise(people, options) if people.is_empty() => {
                self.archive.practise(&self.form.settings.people(), options)
            }
            Request::Practise(people, options) => self.archive.practise(&people, options),
            Request::Answer(typed) => {
                let _lock = self.store.as_ref().and_then(Store::lock_practice);
                self.archive.answer(&typed)
            }
            Request::Menu => Reply::MainMenu,
            Request::Quit => Reply::Quit,
            Request::Local(command) => self.run_command(command, &history, now)?,
            Request::Lobby(_) | Request::Table(_) | Request::Account(_) | Request::Moderator(_) => {
                Reply::refused("That is for a server.")
            }
        })
    }

    /// Everybody shares the one keyboard, so a move comes from whoever's turn it is.
    fn change_match(
        &mut self,
        change: impl FnOnce(&mut Match, usize) -> Result<(), play::Refusal>,
    ) -> Reply {
        let Some(current) = &mut self.current else {
            return Reply::Done;
        };
        let seat = current.the_match.record().game().current_seat();
        match change(&mut current.the_match, seat) {
            Ok(()) => Reply::Done,
            Err(why) => Reply::Refused(text::sentence(why)),
        }
    }

    fn open(&mut self, record: Record, autosave: Autosave, now: Moment) {
        self.current = Some(SavedMatch::new(Match::new(record, now), autosave));
        self.set_pace(self.pace, now);
    }

    fn note_new_game(&mut self) {
        self.games_opened += 1;
        self.names_shown = self
            .the_match()
            .map(|it| it.record().names())
            .unwrap_or_default();
        (self.starting, self.is_resumed) = (None, false);
    }

    fn note_resumed_game(&mut self) {
        self.note_new_game();
        self.is_resumed = true;
    }

    fn set_pace(&mut self, pace: Pace, now: Moment) {
        self.pace = pace;
        let delay = if self.keeps_pace {
            pace.delay()
        } else {
            Duration::ZERO
        };
        if let Some(current) = &mut self.current {
            current.the_match.set_pace(delay, now);
        }
    }

    fn the_match(&self) -> Option<&Match> {
        Some(&self.current.as_ref()?.the_match)
    }

    /// One terminal never needs more solvers than there is room for.
    fn solver_for(&mut self, kind: GameKind) -> Option<Arc<GameSolver>> {
        self.archive.solvers.get(kind).ok().flatten()
    }
}
