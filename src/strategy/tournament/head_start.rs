//! The head starts that make a game even.

use super::strategies::{Places, Turns};
use super::{Tournament, pair};
use crate::game::{GameError, Rules, Variant};
use crate::strategy::{Bot, Solver, Strategy};

/// The starting score that brings a player's chance against the strongest player nearest to a half,
/// when the two take turns to start.
///
/// ```
/// use pig_dice::{Bot, HeadStart, Rules, Strategy};
///
/// let players = [Bot::HoldAt(20), Bot::HoldAt(10)].map(Strategy::Bot);
/// let starts = HeadStart::for_players(Rules::classic(), &players)?;
/// assert_eq!((starts[0].points, starts[1].points), (0, 19));
/// # Ok::<(), pig_dice::GameError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct HeadStart {
    /// The starting score. The strongest player's is 0.
    pub points: u32,
    /// The chance that it gives against the strongest player.
    pub chance: f64,
    /// False with more than two players, with even turns and in Two-Dice Pig. Those are estimated
    /// from a game for two, without even turns, in which a wipeout is only a pig. Above target 200,
    /// perfect play is estimated by its rule of thumb.
    pub is_exact: bool,
}

impl HeadStart {
    /// One for each player, who is taken to play in that way. The time and the memory grow
    /// with the square of the target.
    pub fn for_players(rules: Rules, players: &[Strategy]) -> Result<Vec<HeadStart>, GameError> {
        rules.check()?;
        let plain_rules = Rules {
            even_turns: false,
            ..rules
        };
        let mut turns = Turns::new(plain_rules).without_wipeouts();
        let mut perfect = None;
        if players.contains(&Strategy::Bot(Bot::Perfect)) && Tournament::covers(plain_rules).is_ok()
        {
            let solver = Solver::new(plain_rules).ok();
            perfect = solver.map(|solver| turns.add_perfect(&solver));
        }
        let places = |player| match (player, &perfect) {
            (Strategy::Bot(Bot::Perfect), Some(places)) => places.clone(),
            (Strategy::Bot(bot), _) => turns.places_of_bot(bot),
            (Strategy::Table(table), _) => {
                turns.places(|score, opponent| table.hold_at(score, opponent))
            }
        };
        let chances = |one: &Places, other: &Places| {
            pair::chance_by_head_start(turns.plan(one), turns.plan(other))
        };

        let mut strongest = places(*players.first().ok_or(GameError::TooFewPlayers)?);
        for &player in &players[1..] {
            let challenger = places(player);
            if chances(&challenger, &strongest)[0] > 0.5 {
                strongest = challenger;
            }
        }

        let is_exact = players.len() <= 2
            && !rules.even_turns
            && rules.variant != Variant::TwoDice
            && (perfect.is_some() || !players.contains(&Strategy::Bot(Bot::Perfect)));
        let mut starts = Vec::new();
        for &player in players {
            let chances = chances(&places(player), &strongest);
            let points = nearest_to_a_half(&chances);
            starts.push(HeadStart {
                points: points as u32,
                chance: chances[points],
                is_exact,
            });
        }
        Ok(starts)
    }
}

fn nearest_to_a_half(chances: &[f64]) -> usize {
    let mut nearest = 0;
    for (index, chance) in chances.iter().enumerate() {
        if (chance - 0.5).abs() < (chances[nearest] - 0.5).abs() {
            nearest = index;
        }
    }
    nearest
}
