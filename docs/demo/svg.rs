//! Two terminals side by side, as an animated SVG picture.

use std::collections::BTreeMap;

use vt100::{Cell, Color, Screen};

const CELL: (u16, u16) = (9, 18);
const INK: &str = "#ddd";
const PAPER: &str = "#1c1b22";
/// The columns between the two terminals.
const GAP: u16 = 4;

/// All that has been on the two screens.
pub struct Film {
    columns: [u16; 2],
    /// What stands above each screen from now on.
    pub captions: [String; 2],
    /// Each piece of a picture is kept once, with the tenths of a second at which it comes and goes.
    pieces: BTreeMap<String, Vec<(u32, u32)>>,
    length: u32,
}

impl Film {
    pub fn new(columns: [u16; 2], captions: [String; 2]) -> Film {
        Film {
            columns,
            captions,
            pieces: BTreeMap::new(),
            length: 0,
        }
    }

    fn left_edge(&self, side: usize) -> u16 {
        side as u16 * (self.columns[0] + GAP) * CELL.0
    }

    /// Shows the screens for so many tenths of a second.
    pub fn add(&mut self, screens: [&Screen; 2], stay: u32) {
        for (side, screen) in screens.into_iter().enumerate() {
            let (columns, left) = (self.columns[side], self.left_edge(side));
            let caption = format!(
                "<text x='{left}' y='-20' fill='#999'>{}</text>",
                self.captions[side]
            );
            let rows = (0..24).flat_map(|row| pieces_of(screen, row, columns, left));
            for piece in rows.chain([caption]) {
                let times = self.pieces.entry(piece).or_default();
                match times.last_mut() {
                    Some((_, end)) if *end == self.length => *end += stay,
                    _ => times.push((self.length, self.length + stay)),
                }
            }
        }
        self.length += stay;
    }

    pub fn svg(&self) -> String {
        let (width, height) = (
            self.left_edge(1) + (self.columns[1] + 2) * CELL.0,
            27 * CELL.1,
        );
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-9 -45 {width} {height}' width='{width}' \
             font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='15'>\n"
        );
        for side in 0..2 {
            let (x, width) = (self.left_edge(side), (self.columns[side] + 2) * CELL.0);
            svg += &format!(
                "<g transform='translate({x})'><rect x='-9' y='-45' width='{width}' height='{height}' rx='8' \
                 fill='{PAPER}'/></g>\n"
            );
        }
        svg + &animation(&self.pieces, self.length) + "</svg>\n"
    }
}

fn animation(pieces: &BTreeMap<String, Vec<(u32, u32)>>, length: u32) -> String {
    // Backgrounds come first in the file, so that they are painted first.
    let mut groups: BTreeMap<_, String> = BTreeMap::new();
    for (piece, times) in pieces {
        let is_in_front = !piece.starts_with("<rect");
        *groups.entry((is_in_front, times)).or_default() += piece;
    }
    // Where nothing moves, the picture is of a moment in the game.
    let still = length / 8;
    let mut svg = String::new();
    for ((_, times), group) in groups {
        let moment = |tenths| format!("{:.3}", f64::from(tenths) / f64::from(length));
        let moments: String = times
            .iter()
            .map(|&(from, to)| format!(";{};{}", moment(from), moment(to)))
            .collect();
        svg += &format!(
            "<g opacity='{}'>{group}<animate attributeName='opacity' calcMode='discrete' dur='{}00ms' \
             repeatCount='indefinite' keyTimes='0{moments}' values='0{}'/></g>\n",
            u8::from(times.iter().any(|&(from, to)| (from..to).contains(&still))),
            length,
            ";1;0".repeat(times.len()),
        );
    }
    svg
}

/// A row as runs of one style: lines and blocks as shapes, so that they join up in any font.
fn pieces_of(screen: &Screen, row: u16, columns: u16, left: u16) -> Vec<String> {
    let cells: Vec<&Cell> = (0..columns)
        .map(|column| screen.cell(row, column).unwrap())
        .collect();
    let is_shape = |cell: &Cell| cell.contents().starts_with(|c| ('─'..='▟').contains(&c));
    let style = |cell: &Cell| (cell.fgcolor(), cell.bgcolor(), cell.bold(), cell.inverse());
    let alike = |a: &&Cell, b: &&Cell| {
        let same_kind = if is_shape(a) || is_shape(b) {
            a.contents() == b.contents()
        } else {
            true
        };
        same_kind && style(a) == style(b)
    };
    let (mut pieces, mut x, y) = (Vec::new(), left, row * CELL.1);
    for run in cells.chunk_by(alike) {
        let width = run.len() as u16 * CELL.0;
        let (mut ink, mut paper) = (color(run[0].fgcolor(), INK), color(run[0].bgcolor(), PAPER));
        if run[0].inverse() {
            (ink, paper) = (paper, ink);
        }
        if paper != PAPER {
            pieces.push(format!("<rect x='{x}' y='{y}' width='{width}' height='18' fill='{paper}' shape-rendering='crispEdges'/>"));
        }
        let block = |top, height, more| {
            format!(
                "<path d='M{x} {}h{width}v{height}H{x}' fill='{ink}'{more}/>",
                y + top
            )
        };
        let line = |path: String| format!("<path d='M{x} {y}{path}' stroke='{ink}' fill='none'/>");
        pieces.push(match run[0].contents() {
            "█" => block(0, 18, " shape-rendering='crispEdges'"),
            "▀" => block(0, 9, " shape-rendering='crispEdges'"),
            "▄" => block(9, 9, " shape-rendering='crispEdges'"),
            "▒" => block(0, 18, " opacity='.6'"),
            "▌" => format!("<path d='M{x} {y}h4v18H{x}' fill='{ink}'/>"),
            "─" => line(format!("m0 9h{width}")),
            "│" => line(format!("m4.5 0{}", "v18m9-18".repeat(run.len()))),
            "╭" => line("m4.5 18v-4q0-5 4.5-5".to_string()),
            "╮" => line("m4.5 18v-4q0-5-4.5-5".to_string()),
            "╰" => line("m4.5 0v4q0 5 4.5 5".to_string()),
            "╯" => line("m4.5 0v4q0 5-4.5 5".to_string()),
            "▆" => block(4, 14, " shape-rendering='crispEdges'"),
            _ => text(run, x, y, &ink),
        });
        x += width;
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

fn text(run: &[&Cell], x: u16, y: u16, ink: &str) -> String {
    let all: String = run
        .iter()
        .map(|cell| {
            if cell.has_contents() {
                cell.contents()
            } else {
                " "
            }
        })
        .collect();
    let weight = if run[0].bold() {
        " font-weight='bold'"
    } else {
        ""
    };
    // Browsers squeeze a run of spaces into one, so each phrase is placed by itself.
    let (mut svg, mut next) = (String::new(), x);
    for phrase in all.split("  ") {
        let x = next + CELL.0 * u16::from(phrase.starts_with(' '));
        next += CELL.0 * (phrase.chars().count() as u16 + 2);
        let (y, width) = (y + 14, CELL.0 * phrase.trim().chars().count() as u16);
        let words = phrase.trim().replace('&', "&amp;").replace('<', "&lt;");
        if width > 0 {
            svg += &format!(
                "<text x='{x}' y='{y}' textLength='{width}' fill='{ink}'{weight}>{words}</text>"
            );
        }
    }
    svg
}

/// Pig draws only with the last 240 of the 256 colours: a cube, and a ramp of greys.
fn color(color: Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match color {
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(index @ 16..) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        _ => return default.to_string(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
