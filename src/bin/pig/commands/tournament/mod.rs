//! `pig tournament`

mod entries;
mod report;

use std::io::Write;

use pig_dice::Tournament;
use serde_json::json;

use super::progress;
use crate::cli::TournamentOptions;
use crate::error::Error;
use crate::play::RuleChoices;
use crate::strategy_file::{self, StrategyFile};
use crate::view::wording::habits;
use crate::{platform, text};
use entries::Entry;
use report::Unrated;

pub fn run(options: &TournamentOptions, out: &mut dyn Write) -> Result<(), Error> {
    let choices = options.rules.over(RuleChoices::default());
    let rules = choices.rules();
    if choices.fair_start {
        return Err(Error::FairStartInTournament);
    }
    choices.check(2)?;
    Tournament::covers(rules)?;

    let mut entries = entries::find(&options.entries)?;
    let mut tournament = Tournament::new(rules)?;
    let own = enter_all(&mut entries, &mut tournament, rules.target);
    let (mut names, mut unrated, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    for (place, name) in entries::names(&entries).into_iter().enumerate() {
        if let Entry::Bad(path, why) = &entries[place] {
            faults.push(format!("{}: {why}", text::escape_path(path)));
            let problem = why.clone();
            unrated.push(Unrated {
                place,
                name,
                problem,
            });
        } else {
            names.push(name);
        }
    }

    let ratings = tournament.rate_with_progress(progress::bar("Rating"));
    let advice = own.map(|(index, file)| {
        let advice = tournament.advise(&file.table);
        (
            index,
            advice.map(|advice| (file.heading.row(&advice, rules.target), advice.gain)),
        )
    });

    if options.json {
        let mut json = report::as_json(&names, &ratings, &unrated);
        if let Some((index, Some((row, gain)))) = advice {
            json["entries"][index]["advice"] = json!({"row": row, "gain": gain});
        }
        writeln!(out, "{json:#}")?;
    } else if options.csv {
        writeln!(out, "{}", report::as_csv(&names, &ratings, &unrated))?;
    } else if !ratings.is_empty() {
        let columns = match platform::terminal::size().0 {
            0 => report::PIPED_COLUMNS,
            columns => columns.into(),
        };
        let mut lines = report::as_text(&names, &ratings, rules, columns);
        if let Some((index, advice)) = advice {
            let words = habits::row_to_add(
                &names[index],
                ratings[index].against_perfect,
                advice.as_ref().map(|(_, gain)| *gain),
            );
            lines.extend(text::wrap(&format!("\n{words}"), columns));
            lines.extend(advice.map(|(row, _)| row));
        }
        writeln!(out, "{}", lines.join("\n"))?;
    }
    if faults.is_empty() {
        Ok(())
    } else {
        Err(Error::BadEntries(faults))
    }
}

/// A file that cannot be played becomes a bad entry. Advice is for somebody who is working on one
/// file, and not for a class, so this returns the only file, with its place.
fn enter_all(
    entries: &mut [Entry],
    tournament: &mut Tournament,
    target: u32,
) -> Option<(usize, StrategyFile)> {
    let (count, mut progress) = (entries.len(), progress::bar("Reading"));
    let bots = entries
        .iter()
        .filter(|entry| matches!(entry, Entry::Bot(_)));
    let has_one_file = bots.count() + 1 == count;
    let mut own = None;
    for (index, entry) in entries.iter_mut().enumerate() {
        match entry {
            Entry::Bot(bot) => tournament.enter_bot(*bot),
            Entry::File(path) => match strategy_file::read(path, target) {
                Ok(file) => {
                    file.warnings.iter().for_each(platform::warn);
                    tournament.enter(|score, opponent| file.table.hold_at(score, opponent));
                    own = has_one_file.then_some((index, file));
                }
                Err(bad) => *entry = Entry::Bad(bad.path, bad.cause.to_string()),
            },
            Entry::Bad(..) => {}
        }
        progress((index + 1) as f64 / count as f64);
    }
    own
}
