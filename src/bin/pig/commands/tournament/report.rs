//! What a tournament prints.

use pig_dice::{Rating, Rules};
use serde::Serialize;
use serde_json::{Value, json};

use crate::text;
use crate::view::wording::{self, habits};

/// Entries whose means are closer than this differ only by rounding, and share a rank.
const TIE: f64 = 1e-12;

const MEAN: &str = "Mean is an entry's average chance to beat each of the others.";

/// The width that piped output is made for.
pub const PIPED_COLUMNS: usize = 80;

/// An entry that could not be played.
#[derive(Serialize)]
pub struct Unrated {
    /// Among all the entries.
    #[serde(skip)]
    pub place: usize,
    pub name: String,
    pub problem: String,
}

pub fn as_json(names: &[String], ratings: &[Rating], unrated: &[Unrated]) -> Value {
    let (mut entries, mut chances) = (Vec::new(), Vec::new());
    for (name, rating) in names.iter().zip(ratings) {
        entries.push(json!({
            "name": name,
            "mean": rating.mean,
            "against_perfect": rating.against_perfect,
            "held_too_early": rating.habits.held_too_early(),
            "rolled_too_long": rating.habits.rolled_too_long(),
        }));
        chances.push(&rating.chances);
    }
    json!({"entries": entries, "chances": chances, "unrated": unrated})
}

/// In the order of the entries, which for a folder is that of a class list.
pub fn as_csv(names: &[String], ratings: &[Rating], unrated: &[Unrated]) -> String {
    let chance = |chance: f64| format!("{chance:.6}");
    let mut rows = Vec::new();
    for (name, rating) in names.iter().zip(ratings) {
        rows.push(vec![
            text::text_cell(name),
            rank(rating, ratings).to_string(),
            rating.mean.map(chance).unwrap_or_default(),
            chance(rating.against_perfect),
            chance(rating.habits.held_too_early()),
            chance(rating.habits.rolled_too_long()),
            String::new(),
        ]);
    }
    for entry in unrated {
        let mut row = vec![String::new(); 7];
        (row[0], row[6]) = (
            text::text_cell(&entry.name),
            text::text_cell(&entry.problem),
        );
        rows.insert(entry.place, row);
    }
    text::csv(
        &[
            "name",
            "rank",
            "mean",
            "against_perfect",
            "held_too_early",
            "rolled_too_long",
            "problem",
        ],
        rows,
    )
}

pub fn as_text(names: &[String], ratings: &[Rating], rules: Rules, columns: usize) -> Vec<String> {
    let about = wording::rules_in_brief(rules).join(", ");

    if let ([name], [rating]) = (names, ratings) {
        return text::wrap(&habits::rating(name, rating, &about).join("\n"), columns);
    }

    let mut order: Vec<usize> = (0..ratings.len()).collect();
    order.sort_by_key(|&entry| rank(&ratings[entry], ratings));
    let mut lines = text::wrap(
        &format!(
            "{} entries, {about}. Every chance is exact.\n{MEAN}\n",
            names.len()
        ),
        columns,
    );
    lines.extend(ranking(names, ratings, &order, columns));
    let grid = grid(names, ratings, &order);
    if fits(&grid, columns) {
        lines.extend(text::wrap(
            "\nThe chance, in percent, that a row beats a column:",
            columns,
        ));
        lines.extend(grid);
    } else {
        lines.extend(text::wrap(
            "\nThe grid of pairs is too wide to show. It is in --json.",
            columns,
        ));
    }
    lines
}

/// From 1, by the mean chance against the others.
fn rank(rating: &Rating, all: &[Rating]) -> usize {
    let mean = |rating: &Rating| rating.mean.unwrap_or_default();
    1 + all
        .iter()
        .filter(|other| mean(other) > mean(rating) + TIE)
        .count()
}

fn ranking(names: &[String], ratings: &[Rating], order: &[usize], columns: usize) -> Vec<String> {
    let mut rows = vec![text::headings(&[
        "Rank",
        "Entry",
        "Mean",
        "Against perfect",
        "Loses most",
    ])];
    for &entry in order {
        let rating = &ratings[entry];
        rows.push(vec![
            rank(rating, ratings).to_string(),
            names[entry].clone(),
            text::fine_percent(rating.mean.unwrap_or_default()),
            text::fine_percent(rating.against_perfect),
            habits::in_brief(&rating.habits),
        ]);
    }
    // The names stay whole, so in a narrow window the last columns go.
    while rows[0].len() > 3
        && !fits(
            &text::table(&rows, |column| (2..4).contains(&column)),
            columns,
        )
    {
        for row in &mut rows {
            row.pop();
        }
    }
    text::table(&rows, |column| (2..4).contains(&column))
}

fn grid(names: &[String], ratings: &[Rating], order: &[usize]) -> Vec<String> {
    let mut rows = vec![text::headings(&["", ""])];
    for (number, &entry) in (1..).zip(order) {
        rows[0].push(format!("{number}"));
        let mut row = vec![format!("{number}"), names[entry].clone()];
        for &other in order {
            row.push(if other == entry {
                "-".to_string()
            } else {
                text::percent(ratings[entry].chances[other]).replace('%', "")
            });
        }
        rows.push(row);
    }
    text::table(&rows, |column| column >= 2)
}

fn fits(lines: &[String], columns: usize) -> bool {
    lines.iter().all(|line| text::width(line) <= columns)
}
