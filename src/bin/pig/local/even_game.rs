//! `--head-start auto`.

use pig_dice::{Bot, HeadStart, PigGame, Rolls, Strategy};

use crate::play::{HeadStarts, RuleChoices, Settings};
use crate::saves::Store;
use crate::stats::{Holding, Summary};
use crate::view::wording::even_game;

/// So many of a person's games show how they play now.
const RECENT_GAMES: usize = 10;

/// They are looked for among so many of the newest, so that nobody waits.
const GAMES_SEARCHED: usize = 1000;

/// Puts in the head starts that make the game even. Returns why, in wordings from long to short.
pub fn work_out(settings: &mut Settings, store: Option<&Store>) -> Vec<String> {
    let rules = settings.choices.rules();
    let first_turn = PigGame::new(rules, &["", ""], Rolls::given(&[]));
    let sensible = first_turn.map_or(rules.target, |game| Bot::Medium.hold_at(&game));

    let (mut seats, mut strategies, mut ways, mut unknown) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut is_exact = true;
    for (index, holding) in recent_play(settings, store).into_iter().enumerate() {
        let seat = &settings.seats[index];
        if let Some(bot) = &seat.bot {
            strategies.push(bot.strategy());
            ways.push(even_game::way_of_bot(bot));
        } else if let Some(hold_at) = holding.usual(sensible) {
            strategies.push(Strategy::Bot(Bot::HoldAt(hold_at)));
            ways.push(even_game::way_of_person(
                holding.has_held().then_some(hold_at),
            ));
            is_exact &= !holding.is_scanty();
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
    let names = seats
        .iter()
        .map(|&index| settings.seats[index].name.clone());
    let known: Vec<(String, String)> = names.zip(ways).collect();
    even_game::explanation(settings, &known, &unknown, is_exact)
}

/// For each seat. Turn totals compare only between games with the same dice.
fn recent_play(settings: &Settings, store: Option<&Store>) -> Vec<Holding> {
    let dice = |choices: RuleChoices| (choices.variant, choices.faces);
    let mut holdings = vec![Holding::default(); settings.seats.len()];
    for saved in store
        .into_iter()
        .flat_map(|store| store.newest(GAMES_SEARCHED))
    {
        let record = &saved.record;
        if !record.is_over() || dice(record.start.settings.choices) != dice(settings.choices) {
            continue;
        }
        let (game, mut has_enough) = (Summary::new(&saved.id, record), true);
        for (seat, holding) in settings.seats.iter().zip(&mut holdings) {
            if let Some(played) = game
                .counted_seat_of(&seat.name)
                .filter(|_| holding.games < RECENT_GAMES)
            {
                holding.add(record, played);
            }
            has_enough &= seat.bot.is_some() || holding.games == RECENT_GAMES;
        }
        if has_enough {
            break;
        }
    }
    holdings
}
