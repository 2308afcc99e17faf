//! What the program's unit tests share.

use pig_dice::Bot;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::table::Seat;
use crate::table::{RuleChoices, RuleSet, Settings, VariantName};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(125);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Every combination of rules, with awkward names, any bots, and now and then a crowd.
pub fn any_settings() -> impl Strategy<Value = Settings> {
    let sets = (select(&RuleSet::ALL), select(&VariantName::ALL));
    let numbers = (
        1..30u32,
        select(&[2, 6, 7, 100]),
        select(&[0, 0, 0, 1, 3, 97]),
        any::<i64>(),
    );
    let name = select(&[
        "",
        "Ann",
        "山田太郎",
        "Zoe\u{308} \"Z\" \\",
        "👩‍👩‍👧‍👦❤️",
        "Wolfeschlegelsteinhausenbergerd",
    ]);
    let bot = select(&[
        None,
        None,
        Some(Bot::Hard),
        Some(Bot::Perfect),
        Some(Bot::HoldAt(4)),
    ]);
    (sets, numbers, any::<[bool; 2]>(), name, bot).prop_map(|(sets, numbers, flags, name, bot)| {
        let ((rule_set, variant), (target, faces, more, seed)) = (sets, numbers);
        let faces = if variant == VariantName::OneDie {
            faces
        } else {
            6
        };
        let (even_turns, fair_start) = (flags[0], flags[1] && !flags[0] && more == 0);
        let choices = RuleChoices {
            rule_set,
            target,
            faces,
            variant,
            even_turns,
            fair_start,
        };
        let mut seats = vec![Seat::person(name), bot.map(Seat::bot).unwrap_or_default()];
        seats.resize(2 + more, Seat::default());
        Settings {
            choices,
            seats,
            seed: Some(seed),
        }
        .checked()
        .unwrap()
    })
}
