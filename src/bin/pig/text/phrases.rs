//! Lists, counts, ages and chances in English.

use std::io;
use std::time::Duration;

/// "Ann", "Ann and Bob", "Ann, Bob and Cy".
pub fn list(items: &[String]) -> String {
    join(items, "and")
}

/// "1 game", "2 games".
pub fn count(number: u64, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

/// "just now", "3 hours ago".
pub fn age(age: Duration) -> String {
    let minutes = age.as_secs() / 60;
    let hours = minutes / 60;
    if minutes == 0 {
        "just now".to_string()
    } else if hours == 0 {
        format!("{minutes} min ago")
    } else if hours < 24 {
        format!("{} ago", count(hours, "hour"))
    } else {
        format!("{} ago", count(hours / 24, "day"))
    }
}

/// A chance as a percentage that never rounds a doubt into a certainty.
pub fn percent(chance: f64) -> String {
    match chance {
        1.0.. => "100%".to_string(),
        0.9995.. => ">99.9%".to_string(),
        0.0005.. => format!("{:.1}%", 100.0 * chance),
        ..=0.0 => "0%".to_string(),
        _ => "<0.1%".to_string(),
    }
}

/// Good strategies differ in the second decimal.
pub fn fine_percent(chance: f64) -> String {
    format!("{:.2}%", 100.0 * chance)
}

/// A clause, such as an error of the library's, as a sentence.
pub fn sentence(clause: impl ToString) -> String {
    capitalise(&clause.to_string()) + "."
}

pub fn capitalise(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => format!("{}{}", first.to_uppercase(), characters.as_str()),
        None => String::new(),
    }
}

/// The cause of an I/O error as part of a sentence, without its number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string().to_lowercase();
    match text.split_once(" (os error") {
        Some((words, _number)) => words.trim_end_matches('.').to_string(),
        None => text,
    }
}

/// "slow, normal or fast".
pub fn alternatives(items: &[String]) -> String {
    join(items, "or")
}

fn join(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} {conjunction} {last}", first.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certainty_reads_as_one() {
        let shown = [0.0, 1e-9, 0.53059, 1.0 - 1e-9, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.1%", "53.1%", ">99.9%", "100%"]);
    }
}
