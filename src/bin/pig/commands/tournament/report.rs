//! What a tournament prints.

use pig_dice::{Rating, Rules};
use serde_json::{Value, json};

use crate::text;
use crate::view::wording::{self, habits};

/// Entries whose means are closer than this differ only by rounding, and share a rank.
const TIE: f64 = 1e-12;

/// The width that piped output is made for.
const PIPED_COLUMNS: usize = 80;

pub fn as_json(names: &[String], ratings: &[Rating]) -> Value {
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
    json!({"entries": entries, "chances": chances})
}

/// `columns` is the terminal's width, or 0 for a pipe.
pub fn as_text(names: &[String], ratings: &[Rating], rules: Rules, columns: u16) -> Vec<String> {
    let about = wording::rules_in_brief(rules).join(", ");
    let columns = if columns == 0 {
        PIPED_COLUMNS
    } else {
        columns.into()
    };
    if let ([name], [rating]) = (names, ratings) {
        return text::wrap(&alone(name, rating, &about).join("\n"), columns);
    }

    let mut order: Vec<usize> = (0..ratings.len()).collect();
    order.sort_by_key(|&entry| rank(&ratings[entry], ratings));
    let mut lines = text::wrap(
        &format!("{} entries, {about}. Every chance is exact.\n", names.len()),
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

fn alone(name: &str, rating: &Rating, about: &str) -> Vec<String> {
    let chance = percent(rating.against_perfect);
    let mut lines = vec![format!(
        "{name} wins {chance} of its games against perfect play; {about}."
    )];
    let habits = &rating.habits;
    lines.extend(habits::verdict(
        name,
        habits.held_too_early(),
        habits.rolled_too_long(),
        habits.worst(),
    ));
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
            percent(rating.mean.unwrap_or_default()),
            percent(rating.against_perfect),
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

/// Good strategies differ in the second decimal.
fn percent(chance: f64) -> String {
    format!("{:.2}%", 100.0 * chance)
}
