//! What holds in every game, whatever the rules and the moves.

use pig_dice::{Event, GameError};
use proptest::prelude::*;

use crate::support::{any_actions, any_game, scores, seeded};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_score_is_the_sum_of_its_holds(mut game in any_game(), actions in any_actions()) {
        let mut sums = scores(&game);
        let mut in_hand = 0;
        for action in actions {
            for event in game.play(action).unwrap_or_default() {
                match event {
                    Event::Rolled { points, .. } => in_hand += points,
                    Event::Held { seat, .. } => sums[seat] += std::mem::take(&mut in_hand),
                    Event::Pig { .. } => in_hand = 0,
                    Event::Wipeout { seat, .. } => (sums[seat], in_hand) = (0, 0),
                    _ => {}
                }
            }
            prop_assert_eq!((&sums, in_hand), (&scores(&game), game.turn_total()));
        }
    }

    #[test]
    fn a_refused_action_changes_nothing(mut game in any_game(), actions in any_actions()) {
        for action in actions {
            let before = game.clone();
            if game.play(action).is_err() {
                prop_assert_eq!(&game, &before);
            }
        }
    }

    #[test]
    fn nothing_moves_after_a_win(mut game in any_game(), actions in any_actions()) {
        for action in actions {
            let over = game.winner().is_some();
            prop_assert_eq!(game.play(action) == Err(GameError::GameOver), over);
        }
    }

    #[test]
    fn a_winner_is_alone_on_top(mut game in any_game(), actions in any_actions()) {
        for action in actions {
            let _ = game.play(action);
        }
        if let Some(winner) = game.winner() {
            let scores = scores(&game);
            prop_assert!(scores[winner] >= game.rules().target);
            prop_assert_eq!(scores.iter().filter(|&&score| score >= scores[winner]).count(), 1);
            prop_assert!(!game.rules().even_turns || game.current_seat() == scores.len() - 1);
        }
    }

    #[test]
    fn holding_wins_tells_the_truth(mut game in any_game(), actions in any_actions()) {
        for action in actions {
            let mut held = game.clone();
            let won = held.hold().is_ok() && held.winner() == Some(game.current_seat());
            prop_assert_eq!(game.holding_wins(), won);
            let _ = game.play(action);
        }
    }
}
