//! The screens that are open, one over another.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::confirm::Confirm;
use super::game::GameScreen;
use super::map::MapScreen;
use super::menu::MenuScreen;
use super::page::PageScreen;
use super::practice::PracticeScreen;
use super::prompt::PromptScreen;
use super::replay::Replay;
use super::set_up::SetUpScreen;

use super::{Layer, Response, Screen, usual_response};
use crate::ui::context::SMALLEST;
use crate::ui::guard::KeyMeanings;
use crate::ui::keymap::{self, ANYWHERE, Binding, KeyAction, QUIT};
use crate::ui::widgets::{Talk, draw_banner, remark_lines};
use crate::ui::{Context, draw, theme};
use crate::view::{
    Block, Content, Location, Needs, Page, Remark, Reply, Report, Tone, View, wording,
};

/// The first screen is that of the player's location. The last is in view.
#[derive(Default)]
pub struct Stack {
    screens: Vec<Box<dyn Screen>>,
    location: Option<Location>,
    /// Goes up whenever another screen comes into view.
    id: u64,
}

impl Stack {
    pub fn open(&mut self, screen: Box<dyn Screen>) {
        self.screens.push(screen);
        self.id += 1;
    }

    /// Opens the screen that a reply asks for, if it asks for one.
    pub fn open_for(&mut self, reply: Reply) {
        self.open(match reply {
            Reply::Show(Report::Map {
                kind,
                score,
                opponent,
            }) => Box::new(MapScreen::new(kind, score, opponent)),
            Reply::Show(report @ Report::Replay { .. }) => Box::new(Replay::new(report)),
            Reply::Show(report @ Report::Practice(_)) => Box::new(PracticeScreen::new(report)),
            Reply::Show(report) => Box::new(PageScreen::of_report(report)),
            Reply::MainMenu => Box::new(MenuScreen::main()),
            Reply::Menu(menu) => Box::new(MenuScreen::new(menu)),
            Reply::SetUp(form) => Box::new(SetUpScreen::new(*form, true)),
            Reply::Confirm(confirmation) => Box::new(Confirm(confirmation)),
            Reply::Ask(prompt) => Box::new(PromptScreen::new(prompt)),
            Reply::Done | Reply::Say(_) | Reply::Refused(_) | Reply::Stuck(_) | Reply::Quit => {
                return;
            }
        });
    }

    /// The rules that the screen in view is about, and its keys.
    pub fn open_help(&mut self, context: &Context) {
        let chosen = self
            .screens
            .iter()
            .rev()
            .find_map(|screen| screen.rules(context));
        let record = context.view.record().filter(|_| chosen.is_none());
        let settings = chosen
            .or(record.map(|record| record.start.settings.clone()))
            .unwrap_or_default();
        let mut keys = self.keys(context);
        if context.why_no_suspending.is_some() {
            keys.retain(|binding| binding.action != KeyAction::Suspend);
        }

        let mut page = Page {
            title: "How to play".to_string(),
            ..Page::default()
        };
        for rule in wording::all_rules(&settings, record) {
            page.add(rule, Tone::Plain);
        }
        page.blocks.push(Block::Gap);
        page.add("Keys", Tone::Strong);
        page.blocks.push(Block::Glossary(keymap::explained(&keys)));
        self.open(Box::new(PageScreen::of_help(page)));
    }

    /// Tells the screen in view that its request has been carried out.
    pub fn note_done(&mut self) {
        if self.screens.last_mut().is_some_and(|top| top.note_done()) {
            self.close();
        }
    }

    /// Goes back to the screen below, if there is one.
    pub fn close(&mut self) {
        if self.screens.len() > 1 {
            self.screens.pop();
            self.id += 1;
        }
    }

    /// Which screen is in view. Nobody should play what they cannot see, so there may be none.
    fn in_view(&self, context: &Context) -> Option<usize> {
        let is_shown = !context.is_too_small() || self.screens.last()?.layer() == Layer::Alert;
        self.screens.len().checked_sub(1).filter(|_| is_shown)
    }

    pub fn keys(&self, context: &Context) -> Vec<Binding> {
        match self.in_view(context) {
            Some(top) => [&self.screens[top].keys(context), ANYWHERE].concat(),
            None => [QUIT, ANYWHERE].concat(),
        }
    }

    pub fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        match self.in_view(context) {
            Some(top) => self.screens[top].handle_action(action, context),
            None => usual_response(action),
        }
    }

    pub fn handle_text(&mut self, text: &str, context: &Context) -> Response {
        match self.in_view(context) {
            Some(top) => self.screens[top].handle_text(text, context),
            None => Response::Nothing,
        }
    }

    /// What the screen in view needs. What is slow to get again is kept for those below it too.
    pub fn needs(&self, context: &Context) -> Needs {
        let mut needs = Needs::default();
        for screen in &self.screens {
            let own = screen.needs(context);
            needs = Needs {
                solver: own.solver,
                report: own.report.or(needs.report),
                standings: own.standings || needs.standings,
                rules: own.rules.or(needs.rules),
                is_following: own.is_following && !context.is_too_small(),
            };
        }
        needs
    }

    pub fn describe_keys(&self, context: &Context) -> KeyMeanings {
        let top = self.screens.last();
        KeyMeanings {
            opened: (self.screens.len() > 1).then_some(self.id),
            is_question: top
                .is_some_and(|top| matches!(top.layer(), Layer::Question | Layer::Alert)),
            bindings: self.keys(context),
            subject: top.and_then(|top| top.subject()),
        }
    }

    pub fn update(&mut self, context: &Context, now: Instant) {
        if self.location != Some(context.view.location()) {
            self.location = Some(context.view.location());
            // If a game starts in the middle of somebody's sentence, its letters must not become moves.
            let overlay = self.screens.pop_if(|top| top.layer() == Layer::Overlay);
            self.id += u64::from(overlay.is_none());
            self.screens = vec![first_screen(&context.view)];
            self.screens.extend(overlay);
        }

        for screen in &mut self.screens {
            screen.update(context, now);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.screens
            .iter()
            .filter_map(|screen| screen.deadline())
            .min()
    }

    #[cfg(feature = "serve")]
    pub fn is_holding_back(&self) -> bool {
        self.screens.iter().any(|screen| screen.is_holding_back())
    }

    pub fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let stage = context.stage();
        context.targets.clear();
        if let Some(top) = self.in_view(context) {
            if self.screens[top].layer() == Layer::Overlay {
                let without_error = Context {
                    message: None,
                    ..*context
                };
                self.screens[top - 1].draw(&without_error, frame);
                context.targets.clear();
            }
            self.screens[top].draw(context, frame);
            context.targets.set_screen(self.id);
        } else {
            let (columns, rows) = SMALLEST;
            let words = format!("Window too small. Pig needs {columns}x{rows}.");
            draw::only_notice(frame, stage, &words, theme::STRONG);
        }
        if let Some(banner) = context.view.banner {
            let above = Rect {
                y: stage.y.saturating_sub(1),
                height: 1,
                ..stage
            };
            draw_banner(banner, above, frame.buffer_mut());
        }
    }

    /// Where a remark may not fit in its usual place, it covers the top of the screen for a turn or so.
    pub fn draw_talk(&self, remark: &Remark, context: &Context, frame: &mut Frame) {
        let stage = context.stage();
        let turn = context
            .view
            .record()
            .map_or(0, |record| record.turn_count());
        let is_wanted = self.screens.len() == 1 && turn <= remark.turn + 1;
        let is_cramped = !context.is_roomy() && !context.is_too_small();
        if is_wanted && is_cramped && remark_lines(remark, stage.width).len() > 1 {
            frame.render_widget(Talk(remark), stage);
        }
    }
}

fn first_screen(view: &View) -> Box<dyn Screen> {
    match view.content {
        Content::SetUp(form) => Box::new(SetUpScreen::new(form.clone(), false)),
        Content::Starting => Box::new(Starting),
        Content::Game(_) => Box::new(GameScreen::default()),
        Content::Page(..) => Box::new(PageScreen::of_view()),
    }
}

/// The wait for the solver to pick a fair start.
struct Starting;

impl Screen for Starting {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        QUIT.to_vec()
    }

    fn handle_action(&mut self, action: KeyAction, _: &Context) -> Response {
        usual_response(action)
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let quit = KeyAction::Quit.key();
        let words = format!("Working out a fair start...\n{quit} quits.");
        draw::only_notice(frame, context.window, &words, theme::STRONG);
    }
}
