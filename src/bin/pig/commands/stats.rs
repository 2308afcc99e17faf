//! `pig stats`

use std::io::Write;

use serde_json::{Value, json};

use crate::error::Error;
use crate::saves::Store;
use crate::table::{Standing, Standings};
use crate::text::{self, percent};

pub fn run(json: bool, out: &mut dyn Write) -> Result<(), Error> {
    Ok(writeln!(out, "{}", report(json)?)?)
}

fn report(json: bool) -> Result<String, Error> {
    let mut standings = Standings::default();
    for saved in super::readable_games(&Store::of_user())? {
        standings.add(&saved.record);
    }
    let ranked = standings.ranked();
    if json {
        let players = ranked.iter().map(|player| as_json(player, &standings));
        return Ok(format!("{:#}", Value::from_iter(players)));
    }
    if ranked.is_empty() {
        return Ok("No finished games with named players yet.".to_string());
    }

    let mut players = vec![super::headings(&[
        "Player",
        "Games",
        "Wins",
        "Best turn",
        "Pig rate",
    ])];
    let mut records = vec![super::headings(&["Player", "Against", "Won", "Lost"])];
    for player in ranked {
        let Standing {
            name,
            games,
            wins,
            best_turn,
            ..
        } = player;
        let pig_rate = percent(player.pig_rate());
        players.push(vec![
            name.clone(),
            games.to_string(),
            wins.to_string(),
            best_turn.to_string(),
            pig_rate,
        ]);
        for (opponent, won, lost) in standings.opponents(player) {
            records.push(vec![
                name.clone(),
                opponent.to_string(),
                won.to_string(),
                lost.to_string(),
            ]);
        }
    }
    let mut output = text::table(&players, 1..5).join("\n");
    if records.len() > 1 {
        output = format!("{output}\n\n{}", text::table(&records, 2..4).join("\n"));
    }
    Ok(output)
}

fn as_json(player: &Standing, standings: &Standings) -> Value {
    let record = |(name, won, lost)| json!({"name": name, "wins": won, "losses": lost});
    json!({
        "name": player.name,
        "games": player.games,
        "wins": player.wins,
        "best_turn": player.best_turn,
        "pig_rate": player.pig_rate(),
        "against": Value::from_iter(standings.opponents(player).into_iter().map(record)),
    })
}
