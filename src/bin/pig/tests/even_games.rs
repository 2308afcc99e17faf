//! How even the games are that `--head-start auto` makes, for simulated people.

use std::ops::RangeInclusive;

use pig_dice::{Bot, Rules, Solver};
use proptest::prelude::*;
use rand_mt::Mt;

use super::support::{new_match, seeded, settings};
use crate::local::even_game;
use crate::stats::Holding;

const EVEN: RangeInclusive<f64> = 0.45..=0.55;
const WIN: usize = 100;

/// By their score and then the other's, the hold-ats that somebody picks from at random.
struct Person(Vec<Vec<usize>>);

fn wavering(hold_ats: impl Fn(usize, usize) -> Vec<usize>) -> Person {
    let pairs = 0..100 * 100;
    Person(pairs.map(|pair| hold_ats(pair / 100, pair % 100)).collect())
}

fn person(hold_at: impl Fn(usize, usize) -> usize) -> Person {
    wavering(|own, other| vec![hold_at(own, other)])
}

fn steady(hold_at: usize) -> Person {
    person(|_, _| hold_at)
}

fn racer(hold_at: usize, from: usize) -> Person {
    person(|own, other| if own.max(other) >= from { WIN } else { hold_at })
}

fn best_play() -> Person {
    let solver = Solver::new(Rules::classic()).unwrap();
    person(|own, other| solver.holds(own as u32, other as u32).unwrap().at as usize)
}

/// The head starts after five games, and the sentence about them.
fn after_five_games(people: [&Person; 2], seed: u32) -> ([usize; 2], String) {
    let (mut holdings, mut random) = ([Holding::default(), Holding::default()], Mt::new(seed));
    for game in 0..5 {
        let args = format!("-p Mum -p Lily --seed {}", random.next_u32());
        let mut record = new_match(&args).record().clone();
        let mut hold_at = 0;
        while !record.is_over() {
            let seat = record.game().current_seat();
            if record.game().turn_total() == 0 {
                let pair = record.score(seat) * 100 + record.score(1 - seat);
                let choices = &people[(seat + game) % 2].0[pair as usize];
                hold_at = choices[random.next_u32() as usize % choices.len()];
            }
            let action = Bot::HoldAt(hold_at as u32).choose(record.game(), None);
            record.play(action).unwrap();
        }
        for seat in 0..2 {
            holdings[(seat + game) % 2].add(&record, seat);
        }
    }
    let mut settings = settings("-p Mum -p Lily");
    let why = even_game::work_out_from(&mut settings, &holdings).remove(0);
    (
        [0, 1].map(|seat| settings.seats[seat].head_start as usize),
        why,
    )
}

/// The chance that the first of them wins from these scores, with the start alternating. It shares
/// no code with the library.
fn exact_chance(people: [&Person; 2], start: [usize; 2]) -> f64 {
    let holds = |hold_at: usize| {
        let mut reached = vec![0.0; hold_at + 6];
        reached[0] = 1.0;
        for total in 0..hold_at {
            let chance = std::mem::take(&mut reached[total]);
            (2..=6).for_each(|face| reached[total + face] += chance / 6.0);
        }
        Vec::from_iter(reached.into_iter().enumerate().skip(hold_at))
    };
    let turns: Vec<_> = (0..=100).map(holds).collect();
    // The chance of a pig, and the worth of the holds, given that of each score.
    let turn = |person: &Person, own: usize, other: usize, worth: &dyn Fn(usize) -> f64| {
        let (choices, mut pig, mut held) = (&person.0[own * 100 + other], 1.0, 0.0);
        for &hold_at in choices {
            for (total, chance) in &turns[hold_at.clamp(1, 100 - own)] {
                pig -= chance / choices.len() as f64;
                held += chance / choices.len() as f64 * worth(own + total);
            }
        }
        (pig, held)
    };
    // Our chance on our turn and on theirs, by our score and then theirs.
    let (mut ours, mut theirs) = (vec![[0.0; 106]; 106], vec![[1.0; 106]; 106]);
    for a in (0..100).rev() {
        for b in (0..100).rev() {
            let (we_pig, we_hold) = turn(people[0], a, b, &|score| theirs[score][b]);
            let (they_pig, they_hold) = turn(people[1], b, a, &|score| ours[a][score]);
            ours[a][b] = (we_hold + we_pig * they_hold) / (1.0 - we_pig * they_pig);
            theirs[a][b] = they_hold + they_pig * ours[a][b];
        }
    }
    f64::midpoint(ours[start[0]][start[1]], theirs[start[0]][start[1]])
}

#[test]
fn most_pairs_of_people_get_an_even_game() {
    let rule = Solver::new(Rules::classic()).unwrap().simple_rule();
    let by_rule = |own, other| rule.hold_at(own as u32, other as u32);
    let mut people = vec![
        best_play(),
        person(|own, other| by_rule(own, other).map_or(WIN, |total| total as usize)),
        wavering(|_, _| (6..=14).collect()),
        wavering(|_, _| (12..=28).collect()),
        wavering(|own, _| {
            if own >= 75 {
                vec![WIN]
            } else {
                vec![10, 15, 25]
            }
        }),
        // One who rolls until ahead, one who sits on a lead, and one who loses their nerve.
        person(|own, other| (other + 1).saturating_sub(own).max(10)),
        person(|own, other| if own >= other { 10 } else { 28 }),
        person(|own, _| if own >= 60 { 8 } else { 22 }),
    ];
    for hold_at in [8, 14, 20, 27, 35] {
        people.extend([steady(hold_at), racer(hold_at, 71)]);
    }

    let (mut pairs, mut even) = (0, 0);
    for (index, one) in people.iter().enumerate() {
        for other in &people[index..] {
            let (start, _) = after_five_games([one, other], pairs);
            even += u32::from(EVEN.contains(&exact_chance([one, other], start)));
            pairs += 1;
        }
    }
    // `docs/strategy.md` gives this figure.
    assert!(even * 100 >= pairs * 90, "{even} of {pairs}");
}

#[test]
fn the_better_player_gets_no_points_and_the_reason_is_how_each_played() {
    let (start, why) = after_five_games([&best_play(), &racer(12, 71)], 1);
    assert!(start[0] == 0 && start[1] > 0, "{start:?}");
    let ways =
        "Mum plays much like the perfect bot and Lily holds at about 12 (but races at the end).";
    assert!(why.ends_with(ways), "{why}");
}

#[test]
fn people_who_waver_alike_get_no_points() {
    let twin = wavering(|_, _| (8..=20).collect());
    for seed in 0..5 {
        let (start, why) = after_five_games([&twin, &twin], seed);
        assert_eq!(start, [0, 0], "{why}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn five_games_of_steady_play_are_enough_for_an_even_game(
        hold_ats in [prop_oneof![1..40usize, 1..=WIN], prop_oneof![1..40usize, 1..=WIN]],
        seed in 0..1_000_000u32,
    ) {
        let [mum, lily] = hold_ats.map(steady);
        let (start, why) = after_five_games([&mum, &lily], seed);
        let chance = exact_chance([&mum, &lily], start);
        prop_assert!(EVEN.contains(&chance), "{why} {chance}");
    }
}
