//! Each player's score, and how far it has come towards the target.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Cell, Row, Table, Widget};

use super::{Picture, Scene};
use crate::text;
use crate::ui::{art, draw, theme};

/// The most wins that get a star each.
const MAX_STARS: u32 = 3;

/// The players, who keep their places through rematches: a card each if there is room, or else a row.
pub struct Scoreboard<'a>(pub Scene<'a>);

impl Widget for Scoreboard<'_> {
    fn render(self, mut area: Rect, buffer: &mut Buffer) {
        let scene = self.0;
        let count = scene.record.seats().len();
        if scene.is_roomy {
            let shown = draw::around(self.marked_row(), count, area.height.saturating_sub(2));
            let title = match shown.len() < count {
                true => format!("Scores {}-{} of {count}", shown.start + 1, shown.end),
                false => "Scores".to_string(),
            };
            let panel = draw::panel(&title);
            let inside = panel.inner(area);
            panel.render(area, buffer);
            area = inside;
        }

        let height = area.height / count as u16;
        if height < 3 {
            return self.rows(area, buffer);
        }
        let area = draw::centre(area, area.width, height * count as u16);
        for (row, seat) in (0..).zip(scene.record.start.seats_as_at_first()) {
            let y = area.y + height * row;
            self.card(seat, Rect { y, height, ..area }, buffer);
        }
    }
}

impl Scoreboard<'_> {
    fn marked_row(&self) -> usize {
        self.0.record.start.first_seat(self.0.marked_seat())
    }

    fn rows(&self, area: Rect, buffer: &mut Buffer) {
        let record = self.0.record;
        let count = record.seats().len();
        let shown = draw::around(self.marked_row(), count, area.height);
        let gap = u16::from(2 * count - 1 <= area.height.into());
        // A lower block keeps the bars of neighbouring rows from running together.
        let block = if gap == 0 { "▆" } else { "█" };

        let figures_width = self
            .widest(|seat| self.figures(seat, theme::STRONG))
            .max(self.usual_figures_width());
        let notes_width = self.widest(|seat| self.notes(seat));
        let free = area.width.saturating_sub(3 + figures_width + notes_width);
        let name_width = self.longest_name().min(free);
        let bar_width = (free - name_width).saturating_sub(1);

        let mut rows = Vec::new();
        let seats = record.start.seats_as_at_first();
        for row in shown.clone() {
            let seat = seats[row];
            let cells = [
                Cell::from(draw::marker(row, self.marked_row(), &shown, count)),
                Cell::from(self.name(seat, name_width)),
                Cell::from(self.figures(seat, theme::STRONG)),
                Cell::from(self.notes(seat)),
                Cell::from(""),
                Cell::from(self.bar(seat, bar_width, block)),
            ];
            rows.push(Row::new(cells).bottom_margin(gap));
        }
        let widths = [
            1,
            name_width + 2,
            figures_width,
            notes_width,
            bar_width.min(1),
            bar_width,
        ];
        let height = (shown.len() as u16 * (1 + gap)).saturating_sub(gap);
        Table::new(rows, widths)
            .column_spacing(0)
            .render(draw::centre(area, area.width, height), buffer);
    }

    fn card(&self, seat: usize, area: Rect, buffer: &mut Buffer) {
        // A gap above each card keeps it from the one before.
        let height = if area.height < 6 {
            3
        } else {
            (area.height - area.height / 6).min(10)
        };
        let has_gap = area.height > height;
        let y = area.y + (area.height - height).div_ceil(2);
        let area = self.large_score(seat, Rect { y, height, ..area }, buffer);
        let (figures, notes) = (self.figures(seat, theme::QUIET), self.notes(seat));
        let name_width = area
            .width
            .saturating_sub(3 + draw::width(&figures) + draw::width(&notes));
        let marker = if seat == self.0.marked_seat() {
            ">"
        } else {
            " "
        };
        let mut name = self.name(seat, name_width);
        let mut area = area;
        // On a tall card every name is on a plate of three rows, so that it holds its own beside the die.
        if height >= 7 {
            name.style = theme::label(theme::player(self.0.record, seat));
            let padding = name_width.saturating_sub(name.width() as u16).min(8) / 2;
            name.content = format!("{0}{1}{0}", " ".repeat(padding.into()), name.content).into();
            let plate = Rect {
                width: name.width() as u16,
                height: 3,
                ..draw::skip(area, 1)
            };
            buffer.set_style(plate.intersection(area), name.style);
            area.y += 1;
            area.height -= 1;
        }
        let mut line = Line::from(vec![Span::styled(marker, theme::STRONG), name]);
        line.extend(figures);
        line.extend(notes);
        draw::line(buffer, area, line);

        let above = 1 + usize::from(has_gap) + usize::from(height >= 7);
        let bar = draw::skip(area, 2)
            .rows()
            .skip(above)
            .take(1 + usize::from(height >= 7));
        for (index, row) in bar.enumerate() {
            let mut line = self.bar(seat, row.width, "█");
            // One row of dots is enough to show the way to the target.
            if index > 0 {
                line.spans.pop();
            }
            draw::line(buffer, row, line);
        }
    }

    /// Draws the score at the right of a card, in what the names leave. Returns the rest.
    fn large_score(&self, seat: usize, area: Rect, buffer: &mut Buffer) -> Rect {
        let (record, look) = (self.0.record, self.0.look);
        let free = area
            .width
            .saturating_sub(self.line_width() + 2)
            .min(area.width * 2 / 5);
        let highest = record.game().rules().target.max(100) - 1;
        let Some(widest) = art::number(highest, Size::new(free, area.height), look) else {
            return area;
        };
        let widths = [Fill(1), Length(art::size(&widest).width)];
        let [rest, place] = Layout::horizontal(widths).spacing(2).areas(area);
        if let Some(digits) = art::number(self.0.points(seat).0, place.as_size(), look) {
            let place = draw::skip(place, place.width.saturating_sub(art::size(&digits).width));
            Picture(&digits, theme::shape(theme::player(record, seat))).render(place, buffer);
        }
        rest
    }

    /// The room that the longest line of a card needs.
    fn line_width(&self) -> u16 {
        3 + self.longest_name() + self.usual_figures_width() + self.widest(|seat| self.notes(seat))
    }

    fn widest(&self, part: impl Fn(usize) -> Line<'static>) -> u16 {
        let widths = self.0.record.seats().map(|seat| draw::width(&part(seat)));
        widths.max().unwrap_or(0)
    }

    fn longest_name(&self) -> u16 {
        let record = self.0.record;
        let widths = record.seats().map(|seat| text::width(record.name(seat)));
        widths.max().unwrap_or(0) as u16
    }

    /// Room for a score below the target and " +99", so that the bars keep their length.
    fn usual_figures_width(&self) -> u16 {
        let highest = self.0.record.game().rules().target - 1;
        highest.to_string().len() as u16 + 5
    }

    fn name(&self, seat: usize, columns: u16) -> Span<'static> {
        let name = text::shorten(self.0.record.name(seat), columns.into());
        let is_on_turn = seat == self.0.marked_seat();
        let color = theme::player(self.0.record, seat);
        let style = if is_on_turn {
            theme::label(color)
        } else {
            theme::STRONG.fg(color)
        };
        draw::span(format!(" {name} "), style)
    }

    /// The score, and the turn total of whoever has one, as ordinary text.
    fn figures(&self, seat: usize, style: Style) -> Line<'static> {
        let (score, in_hand) = self.0.points(seat);
        let mut line = Line::from(Span::styled(format!(" {score}"), style));
        if in_hand > 0 {
            line.push_span(format!(" +{in_hand}"));
        } else if seat == 0 && self.0.record.events().is_empty() {
            line.push_span(" (starts)");
        }
        line
    }

    /// The games that the player has won, and anything unusual about them.
    fn notes(&self, seat: usize) -> Line<'static> {
        let record = self.0.record;
        let mut line = Line::default();
        let stars = match record.start.games_won[seat] {
            0 => String::new(),
            wins @ ..=MAX_STARS => format!(" {}", "★".repeat(wins as usize)),
            wins => format!(" ★{wins}"),
        };
        line.push_span(Span::styled(
            stars,
            theme::shape(theme::player(record, seat)),
        ));
        if let Some(points) = record.needs(seat) {
            line.push_span(Span::styled(format!(" needs {points}"), theme::STRONG));
        } else if record.stand_in(seat).is_some() {
            line.push_span(" (bot)");
        } else if let Some(note) = self.0.note(seat) {
            line.push_span(format!(" ({note})"));
        }
        let head_start = record.start.head_start(seat);
        if head_start > 0 {
            line.push_span(Span::styled(format!(" from {head_start}"), theme::QUIET));
        }
        line
    }

    fn bar(&self, seat: usize, columns: u16, block: &str) -> Line<'static> {
        let record = self.0.record;
        let target = record.game().rules().target;
        score_bar(
            self.0.points(seat),
            target,
            columns,
            block,
            theme::player(record, seat),
        )
    }
}

/// A score and a turn total, on their way to the target.
pub fn score_bar(
    (score, in_hand): (u32, u32),
    target: u32,
    columns: u16,
    block: &str,
    color: Color,
) -> Line<'static> {
    let (target, columns) = (target as usize, usize::from(columns));
    let (score, in_hand) = (score as usize, in_hand as usize);
    // Any points at all show, and only the target fills the bar.
    let cells = |points: usize| (points * columns / target).max(points.min(1)).min(columns);
    let banked = cells(score);
    let reach = cells(score + in_hand)
        .max(banked + in_hand.min(1))
        .min(columns);
    let filled = block.repeat(banked) + &"▒".repeat(reach - banked);
    let style = theme::shape(color);
    Line::from(vec![
        Span::styled(filled, style),
        Span::styled("·".repeat(columns - reach), theme::QUIET),
    ])
}
