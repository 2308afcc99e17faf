//! Charts. They come as lines, so that they can scroll and be printed with its text.

use pig_dice::Review;
use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Rect, Size};
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use super::HoldMap;
use super::cost_chart::cost_chart;
use crate::play::Record;
use crate::ui::{draw, theme};
use crate::view;
use crate::view::{Colors, Look};

/// What tells one player's line from another's without colour. In a crowd they are used again.
const MARKS: &[u8] = b"ox+#=%~ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The points of one line or area.
type Points = Vec<(f64, f64)>;

/// Any chart, in so many rows with its legend. `marked` is a move to point at.
pub fn lines(
    chart: &view::Chart,
    marked: Option<usize>,
    size: Size,
    look: Look,
) -> Vec<Line<'static>> {
    let plot = |legend_rows: u16| {
        Size::new(
            size.width,
            size.height.saturating_sub(legend_rows).clamp(5, 20),
        )
    };
    match chart {
        view::Chart::Chances(record, review) => {
            let plot = plot(u16::from(review.players.len() > 2) + 1);
            // An odd number of rows has one in the middle.
            chances(
                record,
                review,
                marked,
                Size::new(plot.width, plot.height | 1),
                look,
            )
        }
        view::Chart::Scores(record) => scores(record, plot(1), look),
        view::Chart::Costs(games) => cost_chart(games, plot(2)),
        view::Chart::Map(solver, target) => match solver.as_solver() {
            Some(solver) => HoldMap::new(solver, *target, look).lines(size.width),
            None => Vec::new(),
        },
        view::Chart::Differences(by_score) => HoldMap::of_differences(by_score).lines(size.width),
    }
}

/// A chart as a command prints it.
pub fn as_text(chart: &view::Chart, columns: u16, look: Look) -> Vec<String> {
    let look = Look {
        colors: Colors::None,
        ..look
    };
    draw::as_text(&lines(chart, None, Size::new(columns, 10), look), look)
}

/// The chance to win before each move. `marked` is a move to point at.
fn chances(
    record: &Record,
    review: &Review,
    marked: Option<usize>,
    size: Size,
    look: Look,
) -> Vec<Line<'static>> {
    if review.players.len() == 2 {
        return chances_of_two(record, review, marked, size, look);
    }
    let mut series = Vec::new();
    for seat in record.ranking() {
        series.push((seat, review.players[seat].chances.clone()));
    }
    let pointer = marked.map(|index| index as f64 / review.moves.len() as f64);
    let labels = ["0%", "50%", "100%"].map(String::from);
    lines_of_players(record, &series, pointer, labels, size, look)
}

fn chances_of_two(
    record: &Record,
    review: &Review,
    marked: Option<usize>,
    size: Size,
    look: Look,
) -> Vec<Line<'static>> {
    // With two players one's gain is the other's loss, so bars go up for one and down for the other.
    // They start at the edges of the middle row, which is the line for an even game.
    let edge = 0.5 / f64::from(size.height);
    let height = |lead: f64| edge.copysign(lead) + lead * (1.0 - 2.0 * edge);
    let chances = review.players[0].chances.iter();
    let leads: Vec<f64> = chances.map(|chance| height(chance - 0.5)).collect();
    let (above, below): (Points, Points) = spread(&leads, size.width)
        .into_iter()
        .partition(|&(_, lead)| lead >= 0.0);
    let even = [(0.0, 0.0), (1.0, 0.0)];
    let mut datasets = Vec::new();
    for (seat, points) in [&above, &below].into_iter().enumerate() {
        let bars = Dataset::default().data(points).graph_type(GraphType::Bar);
        datasets.push(
            bars.marker(Marker::HalfBlock)
                .style(theme::shape(theme::player(record, seat))),
        );
    }
    datasets.push(baseline(&even));
    let mut pointer = Points::new();
    if let Some(index) = marked {
        let (end, mark) = if leads[index] >= 0.0 {
            (-0.5, '↑')
        } else {
            (0.5, '↓')
        };
        pointer.push((index as f64 / (leads.len() - 1) as f64, end));
        datasets.push(arrow(&pointer, mark));
    }

    let sure = |seat| {
        draw::after_name(
            record.name(seat),
            &[" 100%"],
            (size.width / 3).saturating_sub(2),
        )
    };
    let labels = [sure(1), "50%".to_string(), sure(0)];
    render(datasets, [-0.5, 0.5], labels, size, look)
}

/// Everybody's score after each turn.
fn scores(record: &Record, size: Size, look: Look) -> Vec<Line<'static>> {
    let mut series = Vec::new();
    let mut highest = record.game().rules().target;
    for seat in record.ranking() {
        let mut score = record.start.scores()[seat];
        let mut history = vec![f64::from(score)];
        for turn in 0..record.turn_count() {
            if turn % record.seats().len() == seat {
                score = record.score_after(turn).unwrap_or(score);
            }
            highest = highest.max(score);
            history.push(score.into());
        }
        series.push((seat, history));
    }
    for (_, history) in &mut series {
        history
            .iter_mut()
            .for_each(|score| *score /= f64::from(highest));
    }
    let labels = ["0".to_string(), String::new(), highest.to_string()];
    lines_of_players(record, &series, None, labels, size, look)
}

/// A line for each seat in `series`, with values from 0 to 1, and a legend under them. `pointer` is
/// a place to point at, from 0 to 1 across. A label in the middle gets a line across.
fn lines_of_players(
    record: &Record,
    series: &[(usize, Vec<f64>)],
    pointer: Option<f64>,
    labels: [String; 3],
    size: Size,
    look: Look,
) -> Vec<Line<'static>> {
    let has_blocks = look.colors != Colors::None
        && look.has_half_blocks()
        && series.len() <= theme::PLAYERS.len();
    let points: Vec<Points> = series
        .iter()
        .map(|(_, values)| spread(values, size.width))
        .collect();
    let (mut datasets, mut legend) = (Vec::new(), Vec::new());
    for (index, (seat, _)) in series.iter().enumerate() {
        let style = theme::shape(theme::player(record, *seat));
        let (marker, mark) = if has_blocks {
            (Marker::HalfBlock, '█')
        } else {
            let mark = char::from(MARKS[index % MARKS.len()]);
            (Marker::Custom(mark), mark)
        };
        datasets.push(
            Dataset::default()
                .data(&points[index])
                .graph_type(GraphType::Line)
                .marker(marker)
                .style(style),
        );
        legend.push((
            Span::styled(mark.to_string(), style),
            record.name(*seat).to_string(),
        ));
    }
    if !labels[1].is_empty() {
        datasets.push(baseline(&[(0.0, 0.5), (1.0, 0.5)]));
    }
    // The first in the list is drawn last, over the others.
    datasets.reverse();
    let pointer: Points = pointer.map(|x| (x, 0.0)).into_iter().collect();
    datasets.push(arrow(&pointer, '↑'));
    [
        render(datasets, [0.0, 1.0], labels, size, look),
        draw::legend(legend, size.width),
    ]
    .concat()
}

fn baseline(ends: &[(f64, f64)]) -> Dataset<'_> {
    let line = Dataset::default().data(ends).graph_type(GraphType::Line);
    line.marker(Marker::Custom('─'))
}

fn arrow(place: &Points, mark: char) -> Dataset<'_> {
    Dataset::default()
        .data(place)
        .marker(Marker::Custom(mark))
        .style(Style::reset())
}

/// The values as points from 0 to 1 across, two for every column so that none is left empty.
fn spread(values: &[f64], columns: u16) -> Points {
    let last = values.len().saturating_sub(1) as f64;
    let mut points = Vec::new();
    for step in 0..=2 * columns {
        let x = f64::from(step) / f64::from(2 * columns).max(1.0);
        points.push((x, values[(x * last).round() as usize]));
    }
    points
}

fn render(
    datasets: Vec<Dataset>,
    bounds: [f64; 2],
    labels: [String; 3],
    size: Size,
    look: Look,
) -> Vec<Line<'static>> {
    let labels = labels.map(|label| draw::span(label + " ", theme::PLAIN));
    let y_axis = Axis::default()
        .bounds(bounds)
        .labels(labels)
        .labels_alignment(Alignment::Right);
    let chart = Chart::new(datasets)
        .x_axis(Axis::default().bounds([0.0, 1.0]))
        .y_axis(y_axis);
    let mut buffer = Buffer::empty(Rect::new(0, 0, size.width, size.height));
    chart.render(buffer.area, &mut buffer);
    // A baseline would keep the colours of the blocks that it is drawn over.
    for cell in buffer
        .content
        .iter_mut()
        .filter(|cell| cell.symbol() == "─")
    {
        cell.set_style(Style::reset());
    }
    look.fit(&mut buffer);

    draw::lines_of(&buffer)
}
