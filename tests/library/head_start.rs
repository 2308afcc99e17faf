//! Head starts, against answers that were worked out apart from this code.

use pig_dice::{Bot, GameError, HeadStart, Rules, Strategy};

fn for_bots(rules: Rules, bots: &[Bot]) -> Result<Vec<HeadStart>, GameError> {
    HeadStart::for_players(
        rules,
        &Vec::from_iter(bots.iter().copied().map(Strategy::Bot)),
    )
}

fn points(rules: Rules, bots: &[Bot]) -> Vec<u32> {
    let starts = for_bots(rules, bots).unwrap();
    starts.iter().map(|start| start.points).collect()
}

#[test]
fn steady_players_need_their_known_head_starts() {
    let against_perfect = [(5, 42), (10, 21), (15, 11), (20, 8), (25, 4)];
    // For holding at 15, a head start of 5 gives 49.53%, and one of 6 gives 50.26%.
    let against_medium = [(10, 19), (15, 6), (20, 0)];
    for (other, known) in [
        (Bot::Perfect, &against_perfect[..]),
        (Bot::Medium, &against_medium),
    ] {
        for &(hold_at, needed) in known {
            let bots = [Bot::HoldAt(hold_at), other];
            let starts = for_bots(Rules::classic(), &bots).unwrap();
            assert_eq!(
                (starts[0].points, starts[1].points),
                (needed, 0),
                "{bots:?}"
            );
            assert!(starts[0].is_exact && (starts[0].chance - 0.5).abs() < 0.01);
        }
    }
}

#[test]
fn with_more_players_each_is_evened_against_the_strongest() {
    let bots = [Bot::Easy, Bot::Perfect, Bot::Medium, Bot::Perfect];
    assert_eq!(points(Rules::classic(), &bots), [21, 0, 8, 0]);
    assert!(!for_bots(Rules::classic(), &bots).unwrap()[0].is_exact);
}

#[test]
fn a_game_that_the_method_does_not_cover_gets_an_estimate() {
    let mut rules = Rules::classic();
    rules.even_turns = true;
    let starts = for_bots(rules, &[Bot::Easy, Bot::Perfect]).unwrap();
    assert_eq!((starts[0].points, starts[0].is_exact), (21, false));
    assert_eq!(for_bots(rules, &[]), Err(GameError::TooFewPlayers));
}
