//! Plays a real game in a pseudo-terminal, and writes it to `assets/demo.svg` as an animation.
//!
//! Run it with `cargo build --release && cargo run --example demo`.
#![allow(clippy::unwrap_used, reason = "a maintainer's tool should fail loudly")]

#[path = "../tests/program/terminal.rs"]
mod terminal;

use std::collections::BTreeMap;
use std::path::Path;

use terminal::Terminal;
use vt100::{Cell, Color};

const OPTIONS: &str = "--rules standard --seed 901 --no-animation";
const KEYS: &str = "Ziggy\rElmer\r\rrrrr rrcrrrrhrrrhrrrrrhrrrhrhv";

const CELL: (u16, u16) = (9, 18);
const INK: &str = "#ddd";
const PAPER: &str = "#1c1b22";

fn main() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let home = tempfile::tempdir().unwrap();
    let command = terminal::command(project.join("target/release/pig"), home.path());
    let mut terminal = Terminal::open(command.args(OPTIONS.split(' ')));
    terminal.wait_for("quit");

    // Each piece of a picture is kept once, with the tenths of a second at which it comes and goes.
    let mut pieces: BTreeMap<String, Vec<(u32, u32)>> = BTreeMap::new();
    let mut clock = 0;
    for key in std::iter::once('\x0c').chain(KEYS.chars()) {
        terminal.send(key.to_string()).repainted();
        // The solver and the standings come when they are ready, which must not change the film.
        let screen = terminal
            .wait_until(|terminal| is_complete(&terminal.text()))
            .repainted();
        let stay = match key {
            'v' => 50,
            _ if screen.contains("Standings") => 35,
            _ if screen.contains("Press Enter") || matches!(key, '\x0c' | 'c') => 20,
            _ if screen.contains("Start game") => 2,
            _ => 8,
        };
        for piece in (0..24).flat_map(|row| pieces_of(&terminal, row)) {
            let times = pieces.entry(piece).or_default();
            match times.last_mut() {
                Some((_, end)) if *end == clock => *end += stay,
                _ => times.push((clock, clock + stay)),
            }
        }
        clock += stay;
    }
    std::fs::write(project.join("assets/demo.svg"), svg(&pieces, clock)).unwrap();
}

fn is_complete(screen: &str) -> bool {
    let lacks_standings = screen.contains("Standings") && !screen.contains("Head to head");
    !lacks_standings && !screen.to_lowercase().contains("thinking")
}

fn svg(pieces: &BTreeMap<String, Vec<(u32, u32)>>, length: u32) -> String {
    // Backgrounds come first in the file, so that they are painted first.
    let mut groups: BTreeMap<_, String> = BTreeMap::new();
    for (piece, times) in pieces {
        let is_in_front = !piece.starts_with("<rect");
        *groups.entry((is_in_front, times)).or_default() += piece;
    }
    let (width, height) = (82 * CELL.0, 25 * CELL.1);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-9 -9 {width} {height}' width='{width}' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='15'>\
         <rect x='-9' y='-9' width='{width}' height='{height}' rx='8' fill='{PAPER}'/>\n"
    );
    for ((_, times), group) in groups {
        let moment = |tenths| format!("{:.3}", f64::from(tenths) / f64::from(length));
        let moments: String = times
            .iter()
            .map(|&(from, to)| format!(";{};{}", moment(from), moment(to)))
            .collect();
        svg += &format!(
            "<g opacity='{}'>{group}<animate attributeName='opacity' calcMode='discrete' dur='{}00ms' \
             repeatCount='indefinite' keyTimes='0{moments}' values='0{}'/></g>\n",
            u8::from(times[0].0 == 0),
            length,
            ";1;0".repeat(times.len()),
        );
    }
    svg + "</svg>\n"
}

/// A row as runs of one style: lines and blocks as shapes, so that they join up in any font.
fn pieces_of(terminal: &Terminal, row: u16) -> Vec<String> {
    let cells: Vec<&Cell> = (0..80)
        .map(|column| terminal.screen().cell(row, column).unwrap())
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
    let (mut pieces, mut x, y) = (Vec::new(), 0, row * CELL.1);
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
            "─" => line(format!("m0 9h{width}")),
            "│" => line(format!("m4.5 0{}", "v18m9-18".repeat(run.len()))),
            "╭" => line("m4.5 18v-4q0-5 4.5-5".to_string()),
            "╮" => line("m4.5 18v-4q0-5-4.5-5".to_string()),
            "╰" => line("m4.5 0v4q0 5 4.5 5".to_string()),
            "╯" => line("m4.5 0v4q0 5-4.5 5".to_string()),
            "▆" => block(4, 14, " shape-rendering='crispEdges'"),
            _ => text(run, x, y, ink),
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

fn color(color: Color, default: &'static str) -> &'static str {
    match color {
        Color::Idx(0) => "#111",
        Color::Idx(1) => "#f66",
        Color::Idx(2) => "#7c7",
        Color::Idx(3) => "#ec6",
        Color::Idx(4) => "#69e",
        Color::Idx(5) => "#c6c",
        Color::Idx(6) => "#3bd",
        Color::Idx(_) => "#fff",
        _ => default,
    }
}
