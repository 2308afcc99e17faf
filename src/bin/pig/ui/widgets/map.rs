//! The strategy map: where best play holds, for your score against theirs.

use pig_dice::Solver;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::picture::paint;
use crate::ui::{draw, theme};
use crate::view::{Colors, Look};

/// Where a ramp of colours cannot be had, these get darker instead, from holding soonest to latest.
const SHADES: [&str; 4] = ["░", "▒", "▓", "█"];
const FOR_THE_WIN: &str = "·";
/// Each sample is a turn to work out, so a large map stretches this many each way.
const MAX_SAMPLES: u32 = 100;
/// The levels share out this many samples each way.
const LEVEL_SAMPLES: u32 = 25;
/// For "theirs ".
const AXIS_WIDTH: u16 = 7;
const LEGEND_WIDTH: u16 = 15;

/// A map that has been worked out, with its axes and legend.
pub struct HoldMap {
    target: u32,
    is_painted: bool,
    /// The legend's title, and what it says of each level, from the last to the first.
    legend: (&'static str, Vec<(Option<usize>, String)>),
    /// By their score and then by yours. There is no level where best play rolls for the win, or where
    /// a strategy agrees with it.
    samples: Vec<Vec<Option<usize>>>,
}

impl HoldMap {
    pub fn new(solver: &Solver, target: u32, look: Look) -> HoldMap {
        let is_painted = look.has_pixels() && look.colors == Colors::Full;
        let levels = levels(
            solver,
            target,
            if is_painted {
                theme::RAMP.len()
            } else {
                SHADES.len()
            },
        );
        let count = target.min(MAX_SAMPLES);
        let scores = || (0..count).map(|index| rescale(index, count, target));
        let level = |score, opponent| {
            let at = first_hold(solver, score, opponent, target)?;
            Some(levels.iter().rposition(|&lowest| at >= lowest).unwrap_or(0))
        };
        let samples = scores()
            .map(|opponent| scores().map(|score| level(score, opponent)).collect())
            .collect();
        HoldMap {
            target,
            is_painted,
            legend: ("Hold at", legend(&levels)),
            samples,
        }
    }

    /// From how much later a strategy holds than best play, by its score and then the opponent's.
    pub fn of_differences(by_score: &[Vec<i32>]) -> HoldMap {
        let level = |difference: i32| match difference {
            ..=-6 => Some(0),
            -5..=-2 => Some(1),
            -1..=1 => None,
            2..=5 => Some(2),
            6.. => Some(3),
        };
        let row = |opponent: usize| by_score.iter().map(|row| level(row[opponent])).collect();
        let entries = [
            (Some(3), "6+ later"),
            (Some(2), "2-5 later"),
            (None, "within 1"),
            (Some(1), "2-5 sooner"),
            (Some(0), "6+ sooner"),
        ];
        HoldMap {
            target: by_score.len() as u32,
            is_painted: false,
            legend: (
                "It holds",
                entries
                    .map(|(level, words)| (level, words.to_string()))
                    .to_vec(),
            ),
            samples: (0..by_score.len()).map(row).collect(),
        }
    }

    /// The map as it is printed.
    pub fn lines(&self, columns: u16) -> Vec<Line<'static>> {
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, 19));
        self.render(buffer.area, &mut buffer);
        draw::lines_of(&buffer)
    }

    /// The part of an area that the map itself has.
    fn plot(&self, area: Rect) -> Rect {
        let width = area.width.saturating_sub(AXIS_WIDTH + LEGEND_WIDTH).max(1);
        let height = area.height.saturating_sub(1).max(1);
        // Much wider than this, it would no longer look like a square of scores.
        let width = width.min(3 * height);
        let whole = draw::centre(area, AXIS_WIDTH + width + LEGEND_WIDTH, area.height);
        Rect {
            x: whole.x + AXIS_WIDTH,
            width,
            height,
            ..area
        }
        .intersection(area)
    }

    /// Marks a position, on a map that has been drawn in `area`.
    pub fn mark(&self, score: u32, opponent: u32, area: Rect, buffer: &mut Buffer) {
        let plot = self.plot(area);
        let x = rescale(score, self.target, plot.width.into()) as u16;
        let up = rescale(opponent, self.target, plot.height.into()) as u16;
        if let Some(cell) = buffer.cell_mut(Position::new(
            plot.x + x,
            plot.bottom().saturating_sub(1 + up),
        )) {
            cell.reset();
            cell.set_char('X').set_style(theme::STRONG.reversed());
        }
    }

    /// The level at a place in a picture of this size, counting from its top left corner.
    fn level_at(&self, x: u16, y: u16, size: Size) -> Option<usize> {
        let count = self.samples.len() as u32;
        let row = count - 1 - rescale(y.into(), size.height.into(), count);
        self.samples[row as usize][rescale(x.into(), size.width.into(), count) as usize]
    }

    fn color(&self, level: Option<usize>) -> Color {
        let count = if self.is_painted {
            theme::RAMP.len()
        } else {
            SHADES.len()
        };
        level.map_or(theme::PINK, |level| {
            theme::RAMP[level * (theme::RAMP.len() - 1) / (count - 1)]
        })
    }

    /// One cell of a level.
    fn swatch(&self, level: Option<usize>) -> Span<'static> {
        let symbol = match level {
            _ if self.is_painted => "█",
            Some(level) => SHADES[level],
            None => FOR_THE_WIN,
        };
        Span::styled(symbol, theme::shape(self.color(level)))
    }

    fn draw_axes(&self, plot: Rect, buffer: &mut Buffer) {
        let (highest, half) = ((self.target - 1).to_string(), (self.target / 2).to_string());
        let mut labels = vec![
            (0, highest.as_str()),
            (plot.height - 1, "0"),
            (plot.height / 4, "theirs"),
        ];
        labels.truncate(if plot.height >= 4 { 3 } else { 2 });
        labels.extend((plot.height >= 8).then_some((plot.height / 2, half.as_str())));
        for (y, label) in labels {
            buffer.set_string(
                plot.x - AXIS_WIDTH,
                plot.y + y,
                format!("{label:>6}"),
                theme::QUIET,
            );
        }
        let (width, half_width) = (usize::from(plot.width), usize::from(plot.width / 2));
        let axis = if width >= 30 {
            format!(
                "0{:^1$}{half:<5}{highest:>2$}",
                "yours",
                half_width - 1,
                width - half_width - 5
            )
        } else {
            format!(
                "0{:^1$}{highest}",
                "yours",
                width.saturating_sub(1 + highest.len())
            )
        };
        buffer.set_string(plot.x, plot.bottom(), axis, theme::QUIET);
    }

    fn draw_legend(&self, area: Rect, buffer: &mut Buffer) {
        let (title, mut entries) = self.legend.clone();
        // The colours are in order, so the ones in the middle are missed least.
        while entries.len() > area.height.into() {
            entries.remove(entries.len() / 2);
        }
        let step = if usize::from(area.height) > 2 * entries.len() {
            2
        } else {
            1
        };
        let mut rows = area.rows().step_by(step);
        if usize::from(area.height) > entries.len()
            && let Some(row) = rows.next()
        {
            draw::line(buffer, row, Span::styled(title, theme::STRONG));
        }
        for (row, (level, range)) in rows.zip(entries) {
            draw::line(
                buffer,
                row,
                vec![
                    self.swatch(level),
                    self.swatch(level),
                    format!(" {range}").into(),
                ],
            );
        }
    }
}

impl Widget for &HoldMap {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let plot = self.plot(area);
        if plot.is_empty() || area.height < 2 {
            return;
        }
        if self.is_painted {
            let pixels = Size::new(plot.width, 2 * plot.height);
            paint(plot, buffer, |x, y| {
                Some(self.color(self.level_at(x, y, pixels)))
            });
        } else {
            for place in plot.positions() {
                let level = self.level_at(place.x - plot.x, place.y - plot.y, plot.as_size());
                buffer.set_span(place.x, place.y, &self.swatch(level), 1);
            }
        }
        self.draw_axes(plot, buffer);
        self.draw_legend(draw::skip(area, plot.right() - area.x + 2), buffer);
    }
}

/// From the lowest hold of each level.
fn legend(levels: &[u32]) -> Vec<(Option<usize>, String)> {
    let mut entries = vec![(None, "the win".to_string())];
    for (level, &lowest) in levels.iter().enumerate().rev() {
        let range = match levels.get(level + 1) {
            Some(&next) if next == lowest + 1 && level > 0 => lowest.to_string(),
            Some(next) if level == 0 => format!("{} or less", next - 1),
            Some(next) => format!("{lowest} to {}", next - 1),
            None if level == 0 => "less".to_string(),
            None => format!("{lowest} or more"),
        };
        entries.push((Some(level), range));
    }
    entries
}

/// The turn total at which best play first holds, unless that is only when it wins.
fn first_hold(solver: &Solver, score: u32, opponent: u32, target: u32) -> Option<u32> {
    let at = solver.holds(score, opponent)?.at;
    (score + at < target).then_some(at)
}

/// The lowest hold of each level, chosen so that each covers a like share of the map.
fn levels(solver: &Solver, target: u32, count: usize) -> Vec<u32> {
    let scores = || (0..LEVEL_SAMPLES).map(|step| rescale(step, LEVEL_SAMPLES, target));
    let mut totals = Vec::new();
    for score in scores() {
        totals.extend(scores().filter_map(|opponent| first_hold(solver, score, opponent, target)));
    }
    totals.sort_unstable();

    let mut levels = Vec::new();
    for level in 0..count {
        levels.extend(totals.get(totals.len() * level / count));
    }
    levels.dedup();
    levels
}

/// Which of `to` equal parts has the middle of part `index` of `from`.
fn rescale(index: u32, from: u32, to: u32) -> u32 {
    (2 * index + 1) * to / (2 * from)
}
