//! The review of a finished game as lines of text, for the screen and for `pig review` alike.

mod chart;

use pig_dice::{Action, Decision, Review, Solver};

use crate::table::Record;
use crate::text::{self, percent};
use crate::wording::Tone;

pub type Lines = Vec<(Tone, String)>;

/// Names are cut to this, so that the review keeps its shape.
const NAME_WIDTH: usize = 12;

/// The room that there is. The review grows into more, and runs longer in less.
#[derive(Debug, Clone, Copy)]
pub struct Room {
    pub columns: usize,
    pub rows: usize,
    pub ascii: bool,
}

pub fn work_out(record: &Record, solver: &Solver) -> Option<Review> {
    Review::new(record.start.game().ok()?, &record.moves(), solver).ok()
}

pub fn lines(record: &Record, review: Option<&Review>, room: Room) -> Lines {
    let lines = match review {
        Some(review) => with_odds(record, review, room),
        None => with_scores(record, room),
    };
    // Wrapping changes only what is too wide, and charts and tables are made to fit.
    let wrap = |(tone, line): (Tone, String)| {
        text::wrap(line.trim_end(), room.columns)
            .into_iter()
            .map(move |part| (tone, part))
    };
    lines.into_iter().flat_map(wrap).collect()
}

fn with_odds(record: &Record, review: &Review, room: Room) -> Lines {
    let names = [0, 1].map(|seat| text::shorten(record.name(seat), NAME_WIDTH));
    let blank = (Tone::Plain, String::new());
    let mut lines = Lines::new();
    lines.extend(
        record
            .game()
            .winner()
            .map(|winner| (Tone::Accent, verdict(review, winner, &names))),
    );
    lines.push((Tone::Strong, "Chance to win, move by move".to_string()));
    lines.extend(chart::chances(&review.chances, &names, room));
    lines.push(blank.clone());
    lines.extend(books(record, review, &names, room.columns));
    lines.push(blank);

    lines.push((Tone::Strong, "Costliest decisions".to_string()));
    let each = if room.rows > 30 { 4 } else { 2 };
    for (player, name) in review.players.iter().zip(&names) {
        if player.mistakes.is_empty() {
            lines.push((Tone::Plain, format!("{name} made no mistakes.")));
        }
        lines.extend(
            player
                .mistakes
                .iter()
                .take(each)
                .map(|made| (Tone::Plain, mistake(name, made))),
        );
    }
    lines
}

/// The sum that leads from each player's starting chance to the result.
fn books(record: &Record, review: &Review, names: &[String; 2], columns: usize) -> Lines {
    let headings = [
        "",
        "Mistakes",
        "Start",
        "Luck",
        "Own choices",
        "Opponent's",
        "Result",
    ];
    let mut rows = vec![headings.map(String::from).to_vec()];
    for (seat, own) in review.players.iter().enumerate() {
        rows.push(vec![
            text::shorten(&names[seat], columns.saturating_sub(15) / 2),
            own.mistakes.len().to_string(),
            percent(own.start),
            signed(own.luck),
            signed(-own.cost),
            signed(review.players[1 - seat].cost),
            percent(f64::from(record.game().winner() == Some(seat))),
        ]);
    }
    if columns < 72 {
        let turned = |column: usize| rows.iter().map(|row| row[column].clone()).collect();
        rows = (0..headings.len()).map(turned).collect();
    }
    let tones = std::iter::once(Tone::Strong).chain(std::iter::repeat(Tone::Plain));
    tones.zip(text::table(&rows, 1..headings.len())).collect()
}

fn verdict(review: &Review, winner: usize, names: &[String; 2]) -> String {
    let luck = review.players[winner].luck;
    let choice = review.players[1 - winner].cost - review.players[winner].cost;
    let how = match (luck > choice, luck.min(choice) > 0.0005) {
        (true, true) => "mostly by luck",
        (true, false) => "by luck",
        (false, true) => "mostly by better play",
        (false, false) => "by better play",
    };
    format!(
        "{} won {how}: dice {}, choices {}.",
        names[winner],
        signed(luck),
        signed(choice)
    )
}

fn mistake(name: &str, made: &Decision) -> String {
    let Decision {
        round,
        score,
        opponent,
        turn_total,
        ..
    } = made;
    let (did, better) = if made.played == Action::Roll {
        ("rolled on", "Holding")
    } else {
        ("held", "Rolling")
    };
    let cost = percent(made.cost);
    format!(
        "{name} {did} {turn_total} at {score} to {opponent} (round {round}). {better} was {cost} better."
    )
}

fn signed(chance: f64) -> String {
    if chance.abs() < 0.0005 {
        "0.0%".to_string()
    } else {
        format!("{:+.1}%", 100.0 * chance)
    }
}

fn with_scores(record: &Record, room: Room) -> Lines {
    let mut lines = vec![(Tone::Strong, "Scores, turn by turn".to_string())];
    lines.extend(chart::scores(record, room));
    if let Err(reason) = record.exact_odds() {
        lines.push((Tone::Plain, String::new()));
        lines.push((
            Tone::Plain,
            format!("No luck or choice is shown: {reason}."),
        ));
    }
    lines
}
