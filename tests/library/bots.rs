//! The bots, move by move and over many games.

use pig_dice::{Action, Bot, PigGame, Rolls, Rules, Simulation, SimulationError, Solver, Variant};
use proptest::prelude::*;

use crate::support::{any_game, game, play, rules, seeded};

const GAMES: u64 = 200_000;

fn simulation(rules: Rules, bots: &[Bot], games: u64) -> Simulation {
    let mut simulation = Simulation::new(rules, bots, 125);
    simulation.games = games;
    simulation
}

/// Allows three standard errors.
fn assert_rate(wins: u64, expected: f64) {
    let rate = wins as f64 / GAMES as f64;
    assert!(
        (rate - expected).abs() < 1.5 / (GAMES as f64).sqrt(),
        "{rate} for {expected}"
    );
}

/// The least turn total at which `bot` holds in a classic game with these scores.
fn holds_at(bot: Bot, own: u32, other: u32) -> Option<u32> {
    (2..=100).find(|&total| {
        let mut dice = vec![2; total as usize / 2];
        dice[0] += total % 2;
        let seats = [("Bot", own), ("Ann", other)];
        let mut game = PigGame::with_scores(Rules::classic(), &seats, Rolls::given(&dice)).unwrap();
        play(&mut game, &"r".repeat(dice.len()));
        bot.choose(&game, None) == Action::Hold
    })
}

#[test]
fn each_bot_holds_where_it_says() {
    for (bot, own, other, total) in [
        (Bot::Easy, 0, 0, 10),
        (Bot::Medium, 0, 0, 20),
        (Bot::Medium, 95, 0, 5),
        (Bot::HoldAt(25), 0, 90, 25),
        (Bot::Hard, 0, 3, 21),
        (Bot::Hard, 0, 4, 22),
        (Bot::Hard, 4, 0, 20),
        (Bot::Hard, 0, 70, 30),
        (Bot::Hard, 0, 71, 100),
        (Bot::Hard, 71, 0, 29),
    ] {
        assert_eq!(
            holds_at(bot, own, other),
            Some(total),
            "{bot} at {own} against {other}"
        );
    }
}

#[test]
fn win_rates_against_perfect_play() {
    let solver = Solver::new(Rules::classic()).unwrap();
    for (bot, rate) in [
        (Bot::Medium, 0.46008),
        (Bot::HoldAt(25), 0.47893),
        (Bot::Hard, 0.49539),
        (Bot::Perfect, 0.5),
    ] {
        let simulation = simulation(Rules::classic(), &[bot, Bot::Perfect], GAMES);
        assert_rate(simulation.run(Some(&solver), |_| {}).unwrap().wins[0], rate);
    }
}

#[test]
fn the_starter_has_an_edge() {
    let simulation = simulation(Rules::classic(), &[Bot::Medium, Bot::Medium], GAMES);
    assert_rate(simulation.run(None, |_| {}).unwrap().starter_wins, 0.5347);
}

#[test]
fn in_a_crowd_perfect_beats_hard() {
    let bots = [
        Bot::Perfect,
        Bot::Hard,
        Bot::Hard,
        Bot::Hard,
        Bot::Hard,
        Bot::Hard,
    ];
    let wins = simulation(Rules::classic(), &bots, 60_000)
        .run(None, |_| {})
        .unwrap()
        .wins;
    assert!(wins[1..].iter().all(|&other| other < wins[0]), "{wins:?}");
}

#[test]
fn a_simulation_plays_the_moves_that_the_bots_choose() {
    let (rules, mut bots) = (Rules::classic(), [Bot::Perfect, Bot::Hard]);
    let solver = Solver::new(rules).unwrap();
    let tally = simulation(rules, &bots, 500).run(None, |_| {}).unwrap();

    let (mut rolls, mut perfect_wins) = (Rolls::seeded(125), 0);
    for _ in 0..500 {
        let mut game = game(rules, 2, rolls);
        while game.winner().is_none() {
            game.play(bots[game.current_seat()].choose(&game, Some(&solver)))
                .unwrap();
        }
        perfect_wins += u64::from(bots[game.winner().unwrap()] == Bot::Perfect);
        rolls = game.into_rolls();
        bots.reverse();
    }
    assert_eq!(tally.wins, [perfect_wins, 500 - perfect_wins]);
}

#[test]
fn a_game_that_cannot_end_is_given_up() {
    let simulation = simulation(rules(Variant::OneDie, 6, 1000), &[Bot::HoldAt(1000); 2], 1);
    assert_eq!(simulation.run(None, |_| {}), Err(SimulationError::Endless));
}

#[test]
fn with_even_turns_a_bot_rolls_until_it_leads() {
    let mut rules = rules(Variant::OneDie, 6, 10);
    rules.even_turns = true;
    let mut game = game(rules, 2, Rolls::given(&[6, 6, 5, 6, 2]));
    play(&mut game, "rrh rr");
    assert_eq!(Bot::HoldAt(2).choose(&game, None), Action::Roll);
    play(&mut game, "r");
    assert_eq!(Bot::HoldAt(99).choose(&game, None), Action::Hold);
}

#[test]
fn bots_are_read_as_they_display() {
    for bot in [
        Bot::Easy,
        Bot::Medium,
        Bot::Hard,
        Bot::Perfect,
        Bot::HoldAt(1000),
    ] {
        assert_eq!(bot.to_string().to_uppercase().parse(), Ok(bot));
    }
    for text in ["", "clever", "hold-at-", "hold-at-0", "hold-at-1001"] {
        assert!(text.parse::<Bot>().is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn bots_finish_any_game_and_never_hold_to_lose(mut game in any_game(), first in 0..5usize) {
        let bots = [Bot::Easy, Bot::Medium, Bot::Hard, Bot::Perfect, Bot::HoldAt(3)];
        let solver = Solver::new(game.rules()).ok();
        while game.winner().is_none() {
            let seat = game.current_seat();
            let action = bots[(first + seat) % bots.len()].choose(&game, solver.as_deref());
            prop_assert!(action == Action::Hold || !game.holding_wins());
            prop_assert!(game.play(action).is_ok());
            prop_assert!(action == Action::Roll || game.winner().is_none_or(|won| won == seat));
        }
    }
}
