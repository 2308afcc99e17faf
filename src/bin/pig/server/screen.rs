//! The full screen for a visitor: the same viewer as the local game's, at their own size.

use std::time::Instant;

use super::frames::Frames;
use super::host::{Guest, GuestView, News};
use crate::cli::AdviceOptions;
use crate::decoder::Decoder;
use crate::lobby::{LobbyRequest, Refusal, RoomCommand};
use crate::platform::terminal;
use crate::play::{Match, Moment, Role};
use crate::ui::{Context, Key, Look, Request, Viewer};
use crate::wording::server;

/// Every cell costs memory for every visitor, and no screen uses more than this.
const MAX_COLUMNS: u32 = 250;
const MAX_ROWS: u32 = 80;

/// A viewer with a decoder before it and a terminal behind it.
pub struct ScreenFront {
    viewer: Viewer,
    decoder: Decoder,
    frames: Frames,
    has_taken_terminal: bool,
    /// The game and the turn that the bell last rang for.
    last_bell: Option<(u32, usize)>,
}

impl ScreenFront {
    pub fn new(look: Look, advice: AdviceOptions) -> ScreenFront {
        let mut context = Context::new(Role::Named(None), look);
        context.coach = advice.coach;
        context.tutor = advice.tutor;
        ScreenFront {
            viewer: Viewer::new(context),
            decoder: Decoder::default(),
            frames: Frames::default(),
            has_taken_terminal: false,
            last_bell: None,
        }
    }

    pub fn resize(&mut self, columns: u32, rows: u32) {
        self.viewer
            .context
            .resize(columns.min(MAX_COLUMNS) as u16, rows.min(MAX_ROWS) as u16);
        self.frames = Frames::default();
    }

    pub fn decode(&mut self, bytes: &[u8], now: Moment) -> Vec<Key> {
        let events = self.decoder.decode(bytes, now.instant);
        events.into_iter().map(Key::of).collect()
    }

    /// Returns true if the key ends the visit.
    pub fn press(&mut self, key: &Key, guest: &mut Guest, now: Moment) -> bool {
        let request = self.look(guest, now, |front, table| front.viewer.press(key, table));
        let request = match request {
            Some(Request::Server(request)) => request,
            // The room knows whose seat this is, so the viewer's word for it is not taken.
            Some(Request::Play(_, command)) => LobbyRequest::AtTable(RoomCommand::Play(command)),
            Some(Request::Quit | Request::Confirmed(_)) => return true,
            Some(Request::Repaint) => {
                self.frames = Frames::default();
                return false;
            }
            Some(Request::Suspend) => {
                self.viewer
                    .explain_no_suspending("There is no shell here to go back to.");
                return false;
            }
            _ => return false,
        };
        guest.run(request, now);
        false
    }

    pub fn tell(&mut self, news: News, guest: &mut Guest, now: Moment) {
        self.look(guest, now, |_, _| {});
        match news {
            News::Refused(Refusal::Name(why)) => self.viewer.ask(
                &format!("{why} {}", server::ASK_FOR_NAME),
                LobbyRequest::Name,
            ),
            News::Refused(refusal) => self.viewer.complain(refusal.to_string()),
            News::SeatIsWaiting => self.viewer.ask(server::ASK_FOR_TICKET, LobbyRequest::Join),
            News::TurnedOut(why) => self.viewer.complain(why.to_string()),
            News::Replaced => {}
        }
    }

    pub fn frame(&mut self, guest: &mut Guest, now: Moment) -> Vec<u8> {
        let mut bytes = Vec::new();
        if !self.has_taken_terminal {
            self.has_taken_terminal = true;
            bytes = terminal::taking_codes();
        }
        self.look(guest, now, |front, table| {
            let (viewer, window) = (&front.viewer, front.viewer.context.window);
            bytes.extend(front.frames.next(window, viewer.context.look, |frame| {
                let cursor = viewer.draw(table, frame.buffer_mut());
                frame.set_cursor_position(cursor);
            }));
            let turn = table.and_then(|table| viewer.context.role.turn_to_ring_for(table));
            if turn.is_some() && turn != front.last_bell {
                front.last_bell = turn;
                bytes.push(b'\x07');
            }
        });
        bytes
    }

    /// Brings the viewer up to date with where the visitor is, and then does something with it.
    fn look<T>(
        &mut self,
        guest: &mut Guest,
        now: Moment,
        then: impl FnOnce(&mut ScreenFront, Option<&Match>) -> T,
    ) -> T {
        guest.look(now, |guest, view| {
            let context = &mut self.viewer.context;
            context.are_dice_seeded = guest.are_dice_seeded();
            let table = match view {
                GuestView::Lobby(listings) => {
                    (context.lobby, context.room) = (Some(listings), None);
                    None
                }
                GuestView::Table(room, table) => {
                    context.role = room.role();
                    context.coach &= room.allows_coach;
                    context.tutor &= room.allows_coach;
                    (context.lobby, context.room) = (None, Some(*room));
                    table
                }
            };
            self.viewer.go_where_the_visitor_is(table);
            self.viewer.context.solver = self
                .viewer
                .solver_wanted(table)
                .and_then(|kind| guest.solver(kind));
            self.viewer.update(table, now.instant);
            let result = then(self, table);
            // An idle visitor must not keep alive a solver that the cache has dropped.
            self.viewer.context.solver = None;
            result
        })
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.viewer.deadline()
    }

    pub fn restore(&self) -> Vec<u8> {
        if self.has_taken_terminal {
            terminal::restoring_codes()
        } else {
            Vec::new()
        }
    }
}
