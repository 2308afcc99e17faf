//! The commands of a visitor that print and end.

use std::sync::Arc;

use serde_json::{Value, json};

use super::ending::Ending;
use super::host::ServerHost;
use crate::options::PracticeOptions;
use crate::play::Moment;
use crate::server::pages::table;
use crate::server::registry::listing::Listing;
use crate::view::print::Format;
use crate::view::{Fatal, Host, ModeratorCommand, NoReport, Reply, Report, Request};
use crate::{reports, text};

/// The answer to `tables --json`.
pub fn tables_json(listings: &[Arc<Listing>]) -> String {
    let as_json = |table: &Arc<Listing>| {
        json!({
            "code": table.code,
            "guests": table.guests,
            "players": table.players,
            "scores": table.scores,
            "state": table.progress.name(),
            "to_move": table.to_move,
            "winner": table.winner,
        })
    };
    format!("{:#}", Value::from_iter(listings.iter().map(as_json)))
}

/// The answer to `tables`.
pub fn tables(listings: &[Arc<Listing>]) -> String {
    if listings.is_empty() {
        return "No open tables.".to_string();
    }
    let mut rows = vec![text::headings(&["Code", "State", "Rules", "Players"])];
    for table in listings {
        let (progress, rules) = (
            table.progress.name().to_string(),
            table::rules(&table.settings),
        );
        rows.push(vec![
            table.code.clone(),
            progress,
            rules,
            text::clip(&table.players.join(", "), 200),
        ]);
    }
    text::table(&rows, |_| false).join("\n")
}

/// The answer to `close`, `ban` or `unban`.
pub fn moderate(command: ModeratorCommand, host: &mut ServerHost, now: Moment) -> Ending {
    match host.request(Request::Moderator(command), now) {
        Ok(Reply::Refused(why) | Reply::Stuck(why)) | Err(Fatal(why)) => Ending::refusal(why),
        Ok(Reply::Say(news)) => Ending::saying(news),
        Ok(_) => Ending::saying("The table is closed.".to_string()),
    }
}

/// The round that `practice` opens.
pub fn practice(
    options: &PracticeOptions,
    host: &mut ServerHost,
    now: Moment,
) -> Result<Report, Ending> {
    host.claim_name_to_practise(now).map_err(Ending::refusal)?;
    let name = host
        .archive
        .games
        .learners(&[])
        .map_err(Ending::refusal)?
        .pop();
    let round = options.round(name).map_err(Ending::usage_error)?;
    reports::practice::check_rules(round.rules).map_err(Ending::usage_error)?;
    Ok(Report::Practice(round))
}

/// The answer to `history`, `stats`, `review` or `standings`, once the work for it is done.
pub fn report(report: &Report, format: Format, host: &mut ServerHost) -> Option<Ending> {
    let mut ending = match reports::text(report, &mut host.archive, format) {
        Ok(text) => Ending::saying(text),
        Err(NoReport::Failed(why)) => Ending::refusal(why),
        Err(NoReport::NotReady(_)) => return None,
    };
    let mut warnings = Vec::from_iter(host.take_news());
    warnings.extend(host.archive.problems());
    warnings.extend(Some(ending.error).filter(|error| !error.is_empty()));
    ending.error = warnings.join("\npig: ");
    Some(ending)
}
