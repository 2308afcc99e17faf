//! `--head-start auto`.

use pig_dice::{Bot, HeadStart, HoldTable, PigGame, Rolls, Rules, Solver, Strategy, Tournament};

use crate::play::{HeadStarts, RuleChoices, Settings, names};
use crate::saves::Store;
use crate::stats::{Fit, Holding, Summary};
use crate::view::wording::even_game;

/// So many of a person's games show how they play now.
const RECENT_GAMES: usize = 10;

/// No more than so many are read to find them, so that nobody waits.
const GAMES_SEARCHED: usize = 1000;

/// Puts in the head starts that make the game even. Returns why, in wordings from long to short.
pub fn work_out(settings: &mut Settings, store: Option<&Store>) -> Vec<String> {
    let mut holdings = vec![Holding::default(); settings.seats.len()];
    if let Some(store) = store {
        add_recent_play(&mut holdings, settings, store);
    }
    work_out_from(settings, &holdings)
}

/// The same, given how each seat has played.
pub fn work_out_from(settings: &mut Settings, holdings: &[Holding]) -> Vec<String> {
    let rules = settings.choices.rules();
    let first_turn = PigGame::new(rules, &["", ""], Rolls::given(&[]));
    let sensible = first_turn.map_or(rules.target, |game| Bot::Medium.hold_at(&game));
    let best_play = best_play(rules);
    let mut people = Vec::new();
    for (index, holding) in holdings.iter().enumerate() {
        if !holding.turns.is_empty() {
            let fit = Fit::new(&holding.turns, best_play.as_ref(), sensible);
            people.push((index, fit.table(rules.target), fit));
        }
    }

    let (mut seats, mut strategies, mut known, mut unknown) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut is_exact = true;
    for (index, seat) in settings.seats.iter().enumerate() {
        if let Some(bot) = &seat.bot {
            strategies.push(bot.strategy());
            known.push((seat.name.clone(), even_game::way_of_bot(bot)));
        } else if let Some((_, table, fit)) = people.iter().find(|person| person.0 == index) {
            strategies.push(Strategy::Table(table));
            known.push((seat.name.clone(), even_game::way_of_person(fit)));
            is_exact &= !holdings[index].is_scanty();
        } else {
            unknown.push(seat.name.clone());
            continue;
        }
        seats.push(index);
    }

    let starts = HeadStart::for_players(rules, &strategies).unwrap_or_default();
    is_exact &= unknown.is_empty() && starts.iter().all(|start| start.is_exact);
    settings.set_head_starts(HeadStarts::default());
    for (&index, start) in seats.iter().zip(starts) {
        settings.seats[index].head_start = start.points;
    }
    // Nobody gets points from somebody whom the games cannot tell them from.
    let strongest = people
        .iter()
        .find(|person| settings.seats[person.0].head_start == 0);
    for (index, _, fit) in &people {
        let points = &mut settings.seats[*index].head_start;
        if *points > 0 && strongest.is_some_and(|(_, _, other)| fit.is_like(other, sensible)) {
            *points = 0;
        }
    }
    even_game::explanation(settings, &known, &unknown, is_exact)
}

/// Where best play holds with two players, if that is quick to work out.
fn best_play(mut rules: Rules) -> Option<HoldTable> {
    rules.even_turns = false;
    Tournament::covers(rules).ok()?;
    let solver = Solver::new(rules).ok()?;
    Some(HoldTable::new(rules.target, |score, opponent| {
        solver.holds(score, opponent).map_or(1, |holds| holds.at)
    }))
}

/// For each seat. Turn totals compare only between games with the same dice.
fn add_recent_play(holdings: &mut [Holding], settings: &Settings, store: &Store) {
    let dice = |choices: RuleChoices| (choices.variant, choices.faces);
    let people = settings.seats.iter().filter(|seat| seat.bot.is_none());
    let mut wanted: Vec<String> = people.map(|seat| names::identity(&seat.name)).collect();
    let mut searched = 0;
    for (id, opening) in store.newest_first() {
        if wanted.is_empty() || searched == GAMES_SEARCHED {
            break;
        }
        let mut players = opening.seats.iter().map(|seat| names::identity(&seat.name));
        if !players.any(|player| wanted.contains(&player)) {
            continue;
        }
        searched += 1;
        let Ok(saved) = store.load(&id) else { continue };
        let record = &saved.record;
        if !record.is_over() || dice(record.start.settings.choices) != dice(settings.choices) {
            continue;
        }
        let game = Summary::new(&id, record);
        for (seat, holding) in settings.seats.iter().zip(&mut *holdings) {
            if holding.games == RECENT_GAMES {
                wanted.retain(|name| *name != names::identity(&seat.name));
            } else if let (None, Some(played)) = (&seat.bot, game.counted_seat_of(&seat.name)) {
                holding.add(record, played);
            }
        }
    }
}
