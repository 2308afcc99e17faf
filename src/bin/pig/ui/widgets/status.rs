//! The row that every screen has at a table on a server.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use crate::ui::{draw, theme};
use crate::view::RoomView;
use crate::view::wording::server;

/// Who is there, and the ticket of a player who would need it if their link dropped.
pub struct Status<'a>(pub &'a RoomView);

impl Widget for Status<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let room = self.0;
        let ticket = match &room.ticket {
            Some(ticket) if room.needs_ticket => format!("ticket {ticket} "),
            _ => String::new(),
        };
        let left = area.width.saturating_sub(ticket.len() as u16);
        draw::line(
            buffer,
            draw::skip(area, left),
            draw::span(ticket, theme::STRONG),
        );

        let [named, counted, fewest] = server::company(room);
        let code = &room.code;
        let wordings = [format!("Table {code}: {named}"), named, counted, fewest];
        let company = draw::fitting(&wordings, left.saturating_sub(2));
        draw::line(
            buffer,
            draw::skip(area, 1),
            draw::span(company, theme::QUIET),
        );
    }
}
