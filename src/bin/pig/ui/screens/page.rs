//! A page of text over the game, which scrolls if it must: the help or the review.

use pig_dice::Review;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{Response, Screen, game, help};
use crate::table::{RuleChoices, Table};
use crate::ui::keymap::{self, KeyAction, Place, Scroll};
use crate::ui::layout::{self, Scale};
use crate::ui::viewer::{Context, Request};
use crate::ui::widgets::bars;
use crate::ui::{Key, draw};
use crate::wording::Tone;
use crate::wording::review::{self, Room};

/// A page, and how far it is scrolled.
pub enum Page {
    Help { choices: RuleChoices, top: usize },
    Review { review: Option<Review>, top: usize },
}

impl Page {
    pub fn help(choices: RuleChoices) -> Page {
        Page::Help { choices, top: 0 }
    }

    pub fn review() -> Page {
        Page::Review {
            review: None,
            top: 0,
        }
    }

    pub fn press(&mut self, key: &Key, context: &Context, table: Option<&Table>) -> Response {
        let review_of = table.filter(|_| matches!(self, Page::Review { .. }));
        match (keymap::action(key, Place::Page), review_of) {
            (Some(KeyAction::Scroll(scroll)), _) => {
                let (scale, area) = self.stage(context);
                let room = inside(scale, area);
                let last = self
                    .lines(context, table, room)
                    .len()
                    .saturating_sub(room.height.into());
                let (Page::Help { top, .. } | Page::Review { top, .. }) = self;
                *top = scroll.apply(*top, room.height.into(), last);
                Response::Nothing
            }
            (Some(KeyAction::Help), Some(table)) => Response::Open(Screen::Page(Page::help(
                table.record().start.settings.choices,
            ))),
            (Some(KeyAction::Close | KeyAction::Help), _) | (Some(KeyAction::Review), Some(_)) => {
                Response::Close
            }
            (Some(action @ (KeyAction::Again | KeyAction::SetUp)), Some(table)) => {
                game::after_the_game(action, context, table)
            }
            (Some(KeyAction::Quit), _) => Response::Ask(Request::Quit),
            _ => Response::Nothing,
        }
    }

    pub fn update(&mut self, context: &Context, table: &Table) {
        if let (
            Page::Review {
                review: review @ None,
                ..
            },
            Some(solver),
        ) = (self, &context.solver)
        {
            *review = review::work_out(table.record(), solver);
        }
    }

    pub fn draw(&self, buffer: &mut Buffer, context: &Context, table: Option<&Table>) {
        let (title, top, actions) = match *self {
            Page::Review { top, .. } => (
                "Review",
                top,
                vec![KeyAction::Close, KeyAction::Again, KeyAction::Quit],
            ),
            Page::Help { top, .. } => ("How to play", top, vec![KeyAction::Close, KeyAction::Quit]),
        };
        let (scale, mut area) = self.stage(context);
        let room = inside(scale, area);
        let lines = self.lines(context, table, room);
        let hidden = lines.len().saturating_sub(room.height.into());
        if scale == Scale::Large {
            area = layout::centre(area, area.width, (lines.len() as u16).saturating_add(3));
        }

        let mut rows = inside(scale, area);
        let key_bar = layout::take_bottom(&mut area, 1);
        if scale != Scale::Small {
            draw::panel(buffer, area, title, Tone::Accent);
        }
        for line in lines.into_iter().skip(top.min(hidden)) {
            draw::line(buffer, &mut rows, line);
        }
        let mut labels: Vec<_> = actions.into_iter().map(KeyAction::label).collect();
        if top < hidden {
            labels.insert(0, KeyAction::Scroll(Scroll::Down).label());
        } else if hidden > 0 {
            labels.insert(0, keymap::scroll_label("scroll"));
        }
        bars::keys(buffer, key_bar, &labels);
    }

    fn stage(&self, context: &Context) -> (Scale, Rect) {
        let (scale, area) = layout::stage(context.window);
        // Wider lines than these are hard to read.
        let columns = if matches!(self, Page::Review { .. }) {
            120
        } else {
            80
        };
        (scale, layout::centre(area, columns, area.height))
    }

    fn lines(&self, context: &Context, table: Option<&Table>, area: Rect) -> Vec<Line<'static>> {
        match (self, table.map(Table::record)) {
            (Page::Help { choices, .. }, record) => {
                help::lines(*choices, record, area.width.into())
            }
            (Page::Review { review, .. }, Some(record))
                if review.is_some() || record.exact_odds().is_err() =>
            {
                let room = Room {
                    columns: area.width.into(),
                    rows: area.height.into(),
                    ascii: context.look.ascii,
                };
                let lines = review::lines(record, review.as_ref(), room);
                lines
                    .into_iter()
                    .map(|(tone, line)| draw::span(line, tone).into())
                    .collect()
            }
            (Page::Review { .. }, _) => vec![Line::raw("Thinking about every move...")],
        }
    }
}

fn inside(scale: Scale, mut area: Rect) -> Rect {
    layout::take_bottom(&mut area, 1);
    if scale == Scale::Small {
        area
    } else {
        area.inner(Margin::new(2, 1))
    }
}
