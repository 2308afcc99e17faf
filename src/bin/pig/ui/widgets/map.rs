//! The strategy map: where best play holds, for your score against theirs.

use pig_dice::{Holds, Solver};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::ui::{draw, theme};

/// From holding soonest to holding latest. They get darker, so the map reads without colour.
const SHADES: [(char, Color); 4] = [
    ('░', Color::Green),
    ('▒', Color::Cyan),
    ('▓', Color::Blue),
    ('█', Color::Magenta),
];
const FOR_THE_WIN: char = '·';
const ROLLS_AGAIN: char = '*';
/// Each sample is a turn to work out, so a large map stretches this many.
const MAX_SAMPLES: Size = Size::new(100, 50);
/// The shades share out this many samples each way.
const SHADE_SAMPLES: u32 = 25;
/// For "their 1000 │".
const AXIS_WIDTH: u16 = 11;

/// A map that has been worked out for an area of one size, with its axes and legend.
pub struct HoldMap {
    pub size: Size,
    target: u32,
    /// The lowest hold of each shade.
    shades: Vec<u32>,
    legend: Vec<Line<'static>>,
    /// The cells that are left for the map itself.
    plot: Size,
    /// By their score from the lowest, and then by yours.
    samples: Vec<Vec<(char, Style)>>,
}

impl HoldMap {
    pub fn new(solver: &Solver, target: u32, size: Size) -> HoldMap {
        let mut map = HoldMap {
            size,
            target,
            shades: shades(solver, target),
            legend: Vec::new(),
            plot: Size::ZERO,
            samples: Vec::new(),
        };
        map.legend = draw::legend(map.keys(), size.width);
        map.plot.width = size.width.saturating_sub(AXIS_WIDTH).max(1);
        map.plot.height = size
            .height
            .saturating_sub(1 + map.legend.len() as u16)
            .max(1);

        let columns = target.min(map.plot.width.min(MAX_SAMPLES.width).into());
        let rows = target.min(map.plot.height.min(MAX_SAMPLES.height).into());
        for row in 0..rows {
            let mut cells = Vec::new();
            for column in 0..columns {
                let score = rescale(column, columns, target);
                let holds = solver.holds(score, rescale(row, rows, target));
                // Stars in every cell would hide the shade.
                let may_have_star = (row + column) % 2 == 0;
                cells.extend(holds.map(|holds| map.cell(score, holds, may_have_star)));
            }
            map.samples.push(cells);
        }
        map
    }

    fn cell(&self, score: u32, holds: Holds, may_have_star: bool) -> (char, Style) {
        if score + holds.at >= self.target {
            return (FOR_THE_WIN, theme::PLAIN);
        }
        let shade = self.shades.iter().rposition(|&lowest| holds.at >= lowest);
        let (symbol, color) = SHADES[shade.unwrap_or(0)];
        match holds.rolls_again_at {
            // A patch of colour suits the dark shades, and would stand out too much in the light ones.
            Some(_) if may_have_star && shade >= Some(2) => (ROLLS_AGAIN, theme::label(color)),
            Some(_) if may_have_star => (ROLLS_AGAIN, theme::shape(color)),
            _ => (symbol, theme::shape(color)),
        }
    }

    fn keys(&self) -> Vec<(Span<'static>, String)> {
        let mut keys = Vec::new();
        for (index, &lowest) in self.shades.iter().enumerate() {
            let range = match self.shades.get(index + 1) {
                Some(next) if index == 0 => format!("hold by {}", next - 1),
                Some(&next) if next == lowest + 1 => lowest.to_string(),
                Some(next) => format!("{lowest}-{}", next - 1),
                None if index == 0 => "hold".to_string(),
                None => format!("{lowest}+"),
            };
            let (symbol, color) = SHADES[index];
            keys.push((Span::styled(symbol.to_string(), theme::shape(color)), range));
        }
        keys.push((FOR_THE_WIN.to_string().into(), "roll to win".to_string()));
        if !self.shades.is_empty() {
            keys.push((ROLLS_AGAIN.to_string().into(), "rolls again".to_string()));
        }
        keys
    }

    /// Marks the cell of a position, on a map that has been drawn in `area`.
    pub fn mark(&self, score: u32, opponent: u32, area: Rect, buffer: &mut Buffer) {
        let x = rescale(score, self.target, self.plot.width.into()) as u16;
        let from_bottom = rescale(opponent, self.target, self.plot.height.into()) as u16;
        let place = (
            area.x + AXIS_WIDTH + x,
            area.y + self.plot.height - 1 - from_bottom,
        );
        if let Some(cell) = buffer.cell_mut(place) {
            cell.reset();
            cell.set_char('X').set_style(theme::STRONG.reversed());
        }
    }

    /// The places and scores to label on an axis, at least `gap` cells from each other and its end.
    fn ticks(&self, cells: u32, gap: u32) -> Vec<(u32, u32)> {
        let mut ticks = vec![(0, 0)];
        for fifth in 1..5 {
            let score = self.target * fifth / 5;
            let place = rescale(score, self.target, cells);
            let (last_place, last_score) = ticks[ticks.len() - 1];
            if score > last_score && place >= last_place + gap && place + gap < cells {
                ticks.push((place, score));
            }
        }
        ticks
    }

    pub fn lines(&self) -> Vec<Line<'static>> {
        let (width, height) = (u32::from(self.plot.width), u32::from(self.plot.height));
        let highest = self.target - 1;
        let mut lines = Vec::new();
        for y in (0..height).rev() {
            let label = match self
                .ticks(height, 2)
                .into_iter()
                .find(|&(place, _)| place == y)
            {
                _ if y == height - 1 => format!("their {highest}"),
                Some((_, score)) => score.to_string(),
                None => String::new(),
            };
            let mut line = Line::from(format!("{label:>9} │"));
            let cells = &self.samples[rescale(y, height, self.samples.len() as u32) as usize];
            for x in 0..width {
                let (symbol, style) = cells[rescale(x, width, cells.len() as u32) as usize];
                line.push_span(Span::styled(symbol.to_string(), style));
            }
            lines.push(line);
        }

        let mut axis = format!("{:>10} ", "yours");
        for (x, score) in self.ticks(width, 5) {
            axis = format!("{axis:0$}{score}", usize::from(AXIS_WIDTH) + x as usize);
        }
        let rest = usize::from(AXIS_WIDTH + self.plot.width).saturating_sub(axis.len());
        lines.push(format!("{axis}{highest:>rest$}").into());
        lines.extend(self.legend.iter().cloned());
        lines
    }
}

impl Widget for &HoldMap {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (row, line) in area.rows().zip(self.lines()) {
            draw::line(buffer, row, line);
        }
    }
}

/// The lowest hold of each shade, chosen so that each covers a like share of the map.
fn shades(solver: &Solver, target: u32) -> Vec<u32> {
    let scores = || (0..SHADE_SAMPLES).map(|step| rescale(step, SHADE_SAMPLES, target));
    let mut totals = Vec::new();
    for score in scores() {
        let holds = scores().filter_map(|opponent| solver.holds(score, opponent));
        totals.extend(holds.map(|holds| holds.at).filter(|at| score + at < target));
    }
    totals.sort_unstable();

    let mut shades = Vec::new();
    for shade in 0..SHADES.len() {
        shades.extend(totals.get(totals.len() * shade / SHADES.len()));
    }
    shades.dedup();
    shades
}

/// Which of `to` equal parts has the middle of part `index` of `from`.
fn rescale(index: u32, from: u32, to: u32) -> u32 {
    (2 * index + 1) * to / (2 * from)
}
