//! Which screen is open, and where each key goes. The app never touches the terminal or reads the
//! clock, so the tests drive it just as the event loop does.

use std::time::Instant;

use pig_dice::Solver;
use ratatui::layout::Rect;

use super::controls::{self, Control};
use super::keys::Key;
use super::layout::{self, Areas};
use super::screens::page;
use super::state::evening::Evening;
use super::state::form::{Form, Request};
use super::state::jobs::{Done, Job};
use super::state::play::Play;
use super::state::solving::Solving;
use super::theme::Look;
use crate::failure::Failure;
use crate::saves::{LiveGame, Saved, Saves};
use crate::table::Settings;
use crate::table::{Record, Start};

pub enum Opening {
    /// The set-up screen, filled in, and the game played last if there is one.
    SetUp(Settings, Option<Result<Saved, String>>),
    Game(Settings),
    Resumed(LiveGame),
}

pub enum Screen {
    SetUp(Form),
    /// Waiting for the solver to pick a fair start, with the keys typed ahead meanwhile.
    Preparing(Settings, Vec<Key>),
    Play(Play),
}

/// What is open over the screen. The pages carry how far they are scrolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overlay {
    Help(usize),
    Review(usize),
    ConfirmQuit,
}

pub struct App {
    pub look: Look,
    pub window: Rect,
    pub screen: Screen,
    pub overlay: Option<Overlay>,
    pub coach: bool,
    pub evening: Evening,
    pub has_quit: bool,
    saves: Saves,
    solving: Solving,
    jobs: Vec<Job>,
    now: Instant,
}

impl App {
    pub fn new(
        opening: Opening,
        saves: Saves,
        coach: bool,
        look: Look,
        now: Instant,
    ) -> Result<App, Failure> {
        let mut app = App {
            look,
            window: Rect::default(),
            screen: Screen::Preparing(Settings::default(), Vec::new()),
            overlay: None,
            coach,
            evening: Evening::default(),
            has_quit: false,
            saves,
            solving: Solving::default(),
            jobs: Vec::new(),
            now,
        };
        match opening {
            Opening::SetUp(settings, last) => {
                app.screen = Screen::SetUp(Form::new(&settings, last))
            }
            Opening::Game(settings) => app.start(settings)?,
            Opening::Resumed(live) => app.open(live),
        }
        app.follow_up();
        Ok(app)
    }

    pub fn press(&mut self, key: Key) -> Result<(), Failure> {
        if let Screen::Play(play) = &self.screen {
            play.live.check_still_ours()?;
        }
        let control = controls::control(&key);
        if key == Key::Ctrl('c') {
            self.has_quit = true;
        } else if self.overlay == Some(Overlay::ConfirmQuit) {
            self.answer_quit(&key);
        } else if layout::is_too_small(self.window) {
            if control == Some(Control::Quit) {
                self.quit();
            }
        } else if self.overlay.is_some() {
            self.press_on_page(control)?;
        } else {
            self.press_on_screen(key, control)?;
        }
        self.follow_up();
        Ok(())
    }

    fn press_on_screen(&mut self, key: Key, control: Option<Control>) -> Result<(), Failure> {
        match (&mut self.screen, control) {
            (Screen::SetUp(form), _) => match form.press(key) {
                Some(Request::Start(settings)) => self.start(settings)?,
                Some(Request::Resume(id)) => self.resume(&id),
                Some(Request::Help) => self.overlay = Some(Overlay::Help(0)),
                Some(Request::Quit) => self.quit(),
                None => {}
            },
            (_, Some(Control::Quit)) => self.quit(),
            (Screen::Preparing(_, typed_ahead), _) => typed_ahead.push(key),
            (_, Some(Control::Help)) => self.overlay = Some(Overlay::Help(0)),
            (Screen::Play(play), Some(Control::Scroll(scroll))) => {
                let areas = Areas::new(self.window, play.record(), self.coach, true);
                let hidden = areas.dice.is_empty() && areas.scores.is_empty();
                play.log.scroll(scroll, areas.log_lines(), hidden);
                play.hint = None;
            }
            (Screen::Play(play), Some(Control::Coach)) if !play.record().is_over() => {
                self.coach = !self.coach;
                play.hint = None;
            }
            (
                Screen::Play(play),
                Some(control @ (Control::Again | Control::Review | Control::SetUp)),
            ) if play.record().is_over() => {
                let next = play.record().start.settings.clone();
                match control {
                    Control::Again => self.start(next.rematch())?,
                    Control::Review => self.overlay = Some(Overlay::Review(0)),
                    _ => {
                        self.screen =
                            Screen::SetUp(Form::new(&Settings { seed: None, ..next }, None))
                    }
                }
            }
            (Screen::Play(play), _) => play.press(&key, self.now)?,
        }
        self.move_bots()
    }

    fn press_on_page(&mut self, control: Option<Control>) -> Result<(), Failure> {
        let (rows, last) = page::extent(self);
        match (control, &mut self.overlay) {
            (Some(Control::Scroll(scroll)), Some(Overlay::Help(top) | Overlay::Review(top))) => {
                *top = scroll.from(*top, rows, last);
            }
            (Some(Control::Help), Some(Overlay::Review(_))) => {
                self.overlay = Some(Overlay::Help(0))
            }
            (Some(Control::Close | Control::Help), _)
            | (Some(Control::Review), Some(Overlay::Review(_))) => self.overlay = None,
            (Some(Control::Again | Control::SetUp), Some(Overlay::Review(_))) => {
                self.overlay = None;
                self.press_on_screen(Key::Other, control)?;
            }
            (Some(Control::Quit), _) => self.quit(),
            _ => {}
        }
        Ok(())
    }

    fn quit(&mut self) {
        match &self.screen {
            Screen::Play(play) if play.live.would_be_lost() => {
                self.overlay = Some(Overlay::ConfirmQuit)
            }
            _ => self.has_quit = true,
        }
    }

    fn answer_quit(&mut self, key: &Key) {
        match key {
            Key::Char('y' | 'Y' | 'q' | 'Q') => self.has_quit = true,
            Key::Char('n' | 'N') | Key::Esc => self.overlay = None,
            _ => {}
        }
    }

    fn start(&mut self, settings: Settings) -> Result<(), Failure> {
        let solver = self.solving.get(settings.choices.rules());
        if settings.choices.fair_start && solver.is_none() {
            self.screen = Screen::Preparing(settings, Vec::new());
        } else {
            let record = Record::new(Start::new(settings, solver))?;
            self.open(LiveGame::new(record, &self.saves));
        }
        Ok(())
    }

    fn resume(&mut self, id: &str) {
        let Saves::In(store) = &self.saves else {
            return;
        };
        match (LiveGame::resume(store, id), &mut self.screen) {
            (Ok(live), _) => self.open(live),
            (Err(why), Screen::SetUp(form)) => form.complaint = Some(why),
            (Err(_), _) => {}
        }
    }

    fn open(&mut self, live: LiveGame) {
        self.screen = Screen::Play(Play::new(live, self.look.animate, self.now));
    }

    /// Does what the new state calls for: counts a win, and asks for slow work to be started.
    fn follow_up(&mut self) {
        let wanted = match &mut self.screen {
            Screen::SetUp(_) => None,
            Screen::Preparing(settings, _) => Some(settings.choices.rules()),
            Screen::Play(play) => {
                if play.take_news_of_the_end() {
                    if play.has_moved {
                        self.evening.add(play.record());
                    }
                    if let Saves::In(store) = &self.saves {
                        self.jobs
                            .push(Job::Standings(store.clone(), play.record().start.time));
                    }
                }
                let rules = play.record().game().rules();
                let reviewing = matches!(self.overlay, Some(Overlay::Review(_)))
                    && play.record().exact_odds().is_ok();
                if let Some(solver) = self.solving.get(rules).filter(|_| reviewing) {
                    play.work_out_review(solver);
                }
                (reviewing || play.record().wants_solver(self.coach)).then_some(rules)
            }
        };
        self.jobs.extend(
            wanted
                .filter(|&rules| self.solving.ask(rules))
                .map(Job::Solve),
        );
    }

    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.jobs)
    }

    /// Takes in the result of a job, unless it is for a game that has since been left.
    pub fn finish_job(&mut self, done: Done) -> Result<(), Failure> {
        match (done, &mut self.screen) {
            (Done::Solved(rules, solver), _) => self.solving.answer(rules, solver),
            (Done::Standings(standings, game), Screen::Play(play))
                if game == play.record().start.time =>
            {
                play.standings = Some(standings);
            }
            (Done::Standings(..), _) => {}
        }
        if let Screen::Preparing(settings, typed_ahead) = &mut self.screen {
            let (settings, typed_ahead) = (settings.clone(), std::mem::take(typed_ahead));
            self.start(settings)?;
            typed_ahead
                .into_iter()
                .try_for_each(|key| self.press(key))?;
        }
        self.tick(self.now)
    }

    /// When something next moves by itself, if anything does.
    pub fn deadline(&self) -> Option<Instant> {
        let play = self.play().filter(|_| self.is_in_view())?;
        play.deadline(self.solver())
    }

    /// Lets time pass.
    pub fn tick(&mut self, now: Instant) -> Result<(), Failure> {
        self.now = now;
        self.move_bots()?;
        self.follow_up();
        Ok(())
    }

    fn move_bots(&mut self) -> Result<(), Failure> {
        let in_view = self.is_in_view();
        match &mut self.screen {
            Screen::Play(play) if in_view => {
                play.tick(self.now, self.solving.get(play.record().game().rules()))
            }
            _ => Ok(()),
        }
    }

    /// Nothing moves while the game cannot be seen.
    fn is_in_view(&self) -> bool {
        self.overlay.is_none() && !layout::is_too_small(self.window)
    }

    pub fn play(&self) -> Option<&Play> {
        if let Screen::Play(play) = &self.screen {
            Some(play)
        } else {
            None
        }
    }

    /// The solver for the game in play, once it is ready.
    pub fn solver(&self) -> Option<&Solver> {
        self.solving.get(self.play()?.record().game().rules())
    }

    /// What to leave on the normal screen.
    pub fn farewell(&self) -> Option<String> {
        self.evening.farewell(self.play().map(|play| &play.live))
    }
}
