//! The commands of a visitor that print and end.

use std::sync::Arc;

use serde_json::{Value, json};

use super::ending::Ending;
use super::host::ServerHost;
use crate::play::Moment;
use crate::reports::PendingReport;
use crate::text;
use crate::view::wording::server;
use crate::view::{Host, HostError, Listing, Request};

/// The answer to `tables`.
pub fn tables(listings: &[Arc<Listing>], json: bool) -> String {
    if json {
        let as_json = |table: &Arc<Listing>| {
            json!({
                "code": table.code,
                "players": table.players,
                "scores": table.scores,
                "state": table.stage.name(),
                "to_move": table.to_move,
                "winner": table.winner,
            })
        };
        return format!("{:#}", Value::from_iter(listings.iter().map(as_json)));
    }
    if listings.is_empty() {
        return "No open tables.".to_string();
    }
    let mut rows = vec![
        ["Code", "State", "Rules", "Players"]
            .map(String::from)
            .to_vec(),
    ];
    for table in listings {
        let (stage, rules) = (
            table.stage.name().to_string(),
            server::table_rules(&table.settings),
        );
        rows.push(vec![
            table.code.clone(),
            stage,
            rules,
            text::clip(&table.players.join(", "), 200),
        ]);
    }
    text::table(&rows, 0..0).join("\n")
}

/// The answer to `close`.
pub fn close(code: String, host: &mut ServerHost, now: Moment) -> Ending {
    match host.request(Request::Close(code), now) {
        Err(HostError::Refused(why)) => Ending::refusal(why),
        _ => Ending::saying("The table is closed.".to_string()),
    }
}

/// Takes one step towards the answer to `history`, `stats` or `review`.
pub fn report(report: &mut PendingReport, host: &mut ServerHost, now: Moment) -> Option<Ending> {
    if let Err(HostError::Refused(why)) = host.update(report.needs(), now) {
        return Some(Ending::refusal(why));
    }
    let mut ending = match report.text(host) {
        Ok(text) => Ending::saying(text?),
        Err(error) => Ending::refusal(error),
    };
    let mut warnings = host.view().history?.problems.clone();
    warnings.extend(Some(ending.error).filter(|error| !error.is_empty()));
    ending.error = warnings.join("\npig: ");
    Some(ending)
}
