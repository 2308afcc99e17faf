//! Any page: a report, the help, or a host's own. This has what its keys do.

mod layouts;
mod sheet;
mod table;

use std::sync::Arc;
use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Size;

use super::frame::{self, PageFrame};
use super::prompt::PromptScreen;
use super::{Response, Screen, find_offer, take_offer, usual_response};
use crate::play::Settings;
use crate::ui::keymap::{
    self, ARROWS, Binding, CHOOSE, CLOSE, HELP, JUMPS, KeyAction, MENU, QUIT, ROWS,
};
use crate::ui::widgets::ListState;
use crate::ui::{Context, draw, theme};
use crate::view::{Key, Layout, Needs, NoReport, Offer, Page, Prompt, Report, Request, Row};
use sheet::Sheet;

/// A page, and the reader's position in it.
pub struct PageScreen {
    source: Source,
    position: Position,
}

/// Where a page comes from.
pub enum Source {
    /// It is the content of the host's view.
    View,
    /// With the page as it last was, once there is one.
    Report(Report, Option<Arc<Page>>),
    Help(Arc<Page>),
}

/// Which row is selected, and how far the page is scrolled.
#[derive(Default)]
struct Position {
    /// The ID of the row that the reader has moved to, and its index.
    picked: Option<(String, usize)>,
    list: ListState,
    top: usize,
}

/// A page with all that can be done on it.
#[derive(Clone, Copy)]
struct OpenPage<'a> {
    page: &'a Page,
    offers: &'a [Offer],
    /// A host's own page has nothing under it.
    can_close: bool,
    selected: Option<usize>,
    is_picked: bool,
}

impl PageScreen {
    pub fn new(source: Source) -> PageScreen {
        let position = Position::default();
        PageScreen { source, position }
    }

    /// The view's offer that opened this report. Its key closes it again.
    fn opener(&self, context: &Context) -> Option<Offer> {
        let Source::Report(report, _) = &self.source else {
            return None;
        };
        let request = Request::Show(report.clone());
        let offer = context
            .view
            .offers
            .iter()
            .find(|offer| offer.request == request && offer.key.is_some())?;
        Some(Offer {
            label: None,
            ..offer.clone()
        })
    }
}

impl Source {
    fn shown<'a>(&'a self, position: &Position, context: &Context<'a>) -> Option<OpenPage<'a>> {
        let (page, offers) = match self {
            Source::View => (context.view.page()?, context.view.offers),
            Source::Report(_, None) => return None,
            Source::Report(_, Some(page)) | Source::Help(page) => (&**page, page.offers.as_slice()),
        };
        let mut shown = OpenPage {
            can_close: !matches!(self, Source::View),
            page,
            offers,
            selected: None,
            is_picked: position.picked.is_some(),
        };
        shown.selected = match (&position.picked, page.table()) {
            (Some((_, index)), _) => Some(*index).filter(|&index| index < shown.rows().len()),
            (None, Some(table)) => table
                .rows
                .iter()
                .position(|row| Some(&row.id) == table.suggested.as_ref()),
            (None, None) => None,
        };
        Some(shown)
    }
}

impl Position {
    fn pick(&mut self, index: usize, rows: &[Arc<Row>]) {
        self.picked = rows.get(index).map(|row| (row.id.clone(), index));
    }
}

impl<'a> OpenPage<'a> {
    fn rows(&self) -> &'a [Arc<Row>] {
        self.page.table().map_or(&[], |table| &table.rows)
    }

    fn row(&self) -> Option<&'a Row> {
        Some(self.rows().get(self.selected?)?)
    }

    fn row_offers(&self) -> &'a [Offer] {
        self.page.table().map_or(&[], |table| &table.offers)
    }

    /// What Enter does to the row that the reader has picked. If nothing, it takes the page's own offer.
    fn row_choice(&self) -> Option<&'a (Request, &'static str)> {
        self.row().filter(|_| self.is_picked)?.choice.as_ref()
    }
}

impl Screen for PageScreen {
    fn keys(&self, context: &Context) -> Vec<Binding> {
        let Some(shown) = self.source.shown(&self.position, context) else {
            return [CLOSE, QUIT].concat();
        };
        let mut keys = Vec::new();
        if shown.rows().iter().any(|row| row.choice.is_some())
            || find_offer(Key::Enter, shown.offers).is_some()
        {
            keys.extend_from_slice(CHOOSE);
        }
        keys.extend(keymap::of_offers(shown.offers));
        keys.extend(keymap::of_offers(shown.row_offers()));
        keys.extend(keymap::of_offers(self.opener(context).as_slice()));
        let moving = if matches!(self.source, Source::View) {
            [MENU, ROWS].concat()
        } else {
            ARROWS.to_vec()
        };
        [&keys, &moving, JUMPS, HELP, CLOSE, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, context: &Context) -> Response {
        let opener = self.opener(context);
        let Some(shown) = self.source.shown(&self.position, context) else {
            return usual_response(action);
        };
        if let (KeyAction::Scroll(scroll), Layout::Sheet(columns)) = (action, shown.page.layout) {
            let room = frame::room(context, columns);
            Sheet::new(shown, room, context.look).scroll(
                scroll,
                room.height.into(),
                shown,
                &mut self.position,
            );
        } else if let Some(index) =
            self.position
                .list
                .row_after(action, shown.selected, shown.rows().len())
        {
            self.position.pick(index, shown.rows());
        }

        match (action, shown.row_choice()) {
            (KeyAction::Choose, Some((request, _))) => Response::Request(request.clone()),
            (KeyAction::Choose, None) => take_offer(Key::Enter, shown.offers),
            (KeyAction::Offer(key), _) if let Some(offer) = find_offer(key, shown.row_offers()) => {
                super::request_with(&offer.request, shown.row().map_or("", |row| &row.id))
            }
            (KeyAction::Offer(key), _) if opener.is_some_and(|offer| offer.key == Some(key)) => {
                Response::Close
            }
            (KeyAction::Offer(key), _) => take_offer(key, shown.offers),
            (KeyAction::Help, _) if matches!(self.source, Source::Help(_)) => Response::Close,
            (KeyAction::Close, _) if matches!(self.source, Source::View) => {
                self.position.picked = None;
                Response::Nothing
            }
            _ => usual_response(action),
        }
    }

    fn handle_text(&mut self, text: &str, context: &Context) -> Response {
        let shown = self.source.shown(&self.position, context);
        match shown.and_then(|shown| shown.page.typed.as_ref()) {
            Some((prompt, _)) if text.contains(char::is_alphanumeric) => {
                Response::Open(Box::new(PromptScreen::new(Prompt {
                    text: Some(text.to_string()),
                    ..prompt.clone()
                })))
            }
            _ => Response::Nothing,
        }
    }

    fn needs(&self, _: &Context) -> Needs {
        match &self.source {
            Source::Report(report, _) => Needs {
                report: Some(report.clone()),
                ..Needs::default()
            },
            _ => Needs::default(),
        }
    }

    fn update(&mut self, context: &Context, _: Instant) {
        if let Source::Report(report, page) = &mut self.source {
            match context.view.page_of(report) {
                Some(Err(NoReport::NotReady(_))) | None => {}
                Some(latest) => *page = latest.clone().ok(),
            }
        }

        // The selection follows its row. If that has gone, a key that was meant for it must not land
        // on its neighbour, unless only the reader can take rows away.
        let Some(shown) = self.source.shown(&self.position, context) else {
            return;
        };
        let (rows, picked) = (shown.rows(), self.position.picked.take());
        match rows
            .iter()
            .position(|row| picked.as_ref().is_some_and(|(id, _)| *id == row.id))
        {
            Some(index) => self.position.pick(index, rows),
            None if matches!(self.source, Source::View) => {}
            None => {
                let index = picked.map_or(0, |(_, index)| index);
                self.position
                    .pick(index.min(rows.len().saturating_sub(1)), rows);
            }
        }
    }

    fn subject(&self) -> Option<String> {
        Some(self.position.picked.as_ref()?.0.clone())
    }

    fn rules(&self, context: &Context) -> Option<Settings> {
        self.source
            .shown(&self.position, context)?
            .page
            .rules
            .clone()
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        match (self.source.shown(&self.position, context), &self.source) {
            (Some(shown), _) => layouts::draw(shown, &mut self.position, context, frame),
            (None, Source::Report(report, _)) => draw_unready(report, context, frame),
            (None, _) => {}
        }
    }
}

/// Says what a report is waiting for, or why there is none.
pub fn draw_unready(report: &Report, context: &Context, frame: &mut Frame) {
    let words = match context.view.report.map(|latest| &latest.page) {
        Some(Err(NoReport::NotReady(words))) => words,
        Some(Err(NoReport::Failed(why))) => why.as_str(),
        _ => "",
    };
    let page = PageFrame {
        title: report.title(),
        size: Size::new(56, 7),
        footer: "",
        keys: vec![
            KeyAction::Close.label("close"),
            KeyAction::Quit.label("quit"),
        ],
    };
    let inside = page.draw(context, frame);
    draw::only_notice(frame, inside, words, theme::PLAIN);
}
