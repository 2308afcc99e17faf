use std::fmt;
use std::str::FromStr;

use super::{GameSolver, Risk};
use crate::game::{Action, PigGame};

const MAX_HOLD_AT: u32 = 1000;

/// A computer player. The numbers below are for one six-sided die to 100, and scale to other games.
///
/// ```
/// use pig_dice::{Bot, PigGame, Rolls, Rules};
///
/// let bots = [Bot::Easy, "hold-at-25".parse()?];
/// let mut game = PigGame::new(Rules::classic(), &["Easy", "Bold"], Rolls::seeded(1))?;
/// while game.winner().is_none() {
///     game.play(bots[game.current_seat()].choose(&game, None))?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Holds at 10.
    Easy,
    /// Holds at 20.
    Medium,
    /// Keeps pace with the leader, and rolls for the win once anybody has 71.
    Hard,
    /// Plays the solver's move. Where there is none, plays a rule of thumb.
    Perfect,
    /// Holds at this turn total, whatever the dice. From text, it can be 1 to 1,000.
    HoldAt(u32),
}

/// The text names no [`Bot`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a bot is easy, medium, hard, perfect or hold-at-N, with N from 1 to {MAX_HOLD_AT}")]
#[non_exhaustive]
pub struct UnknownBot;

impl Bot {
    /// The bot's move for the current player.
    ///
    /// Only [`Bot::Perfect`] needs a solver. Without the one for this game's rules, it plays its
    /// rule of thumb.
    pub fn choose(self, game: &PigGame, solver: Option<&GameSolver>) -> Action {
        if self == Bot::Perfect
            && let Some(outlook) = solver.and_then(|solver| solver.outlook_in(game))
        {
            return outlook.odds.best;
        }
        if game.turn_total() >= self.hold_at(game) {
            Action::Hold
        } else {
            Action::Roll
        }
    }

    /// The turn total at which the bot holds in the current turn, going by its rule and no solver.
    pub fn hold_at(self, game: &PigGame) -> u32 {
        self.holds_at(game, Risk::of(game.rules()).break_even())
    }

    /// The same, for a caller that asks too often to work out `break_even` each time.
    pub(super) fn holds_at(self, game: &PigGame, break_even: f64) -> u32 {
        let (seat, score) = (game.current_seat(), game.current_player().score());
        // With even turns, holding below a lone leader who has reached the target loses.
        let least = match game.leader_at_target(score) {
            Some(leader) if leader != seat => game.players()[leader].score() - score,
            _ => 0,
        };
        let wanted_total = self.wanted_total(game, break_even) as u32;
        let total = wanted_total
            .max(least)
            .min(game.goal(seat).saturating_sub(score));
        if game.turn_total() == 0 && game.holding_wins() {
            0
        } else {
            total.max(1)
        }
    }

    /// Where the bot would hold if the game had no end. `break_even` is 20 for the usual die.
    fn wanted_total(self, game: &PigGame, break_even: f64) -> f64 {
        match self {
            Bot::Easy => (break_even.min(f64::from(game.rules().target)) / 2.0).round(),
            Bot::Medium => break_even.round(),
            Bot::HoldAt(total) => f64::from(total),
            Bot::Hard => RuleOfThumb::HARD.wanted_total(game, break_even),
            Bot::Perfect => RuleOfThumb::tuned_for(game).wanted_total(game, break_even),
        }
    }
}

/// A rule that dares more when behind, and races at the end. Its numbers are for the classic game.
struct RuleOfThumb {
    /// The turn total to hold at when level with the best other player.
    level: f64,
    /// Dare one point more for every so many points behind.
    behind_per_point: f64,
    /// Roll for the win when this near to the target.
    own_race: f64,
    /// Roll for the win when somebody else is this near to it.
    rival_race: f64,
}

impl RuleOfThumb {
    const HARD: RuleOfThumb = RuleOfThumb {
        level: 21.0,
        behind_per_point: 8.0,
        own_race: 29.0,
        rival_race: 29.0,
    };

    /// The numbers that did best in simulation: the more rivals, the more it pays to dare.
    fn tuned_for(game: &PigGame) -> RuleOfThumb {
        let players = game.players().len() as f64;
        RuleOfThumb {
            level: 20.0 + players.min(12.0),
            behind_per_point: 6.0,
            own_race: 15.0 + 7.0 * players.min(4.0),
            rival_race: if game.rules().even_turns { 20.0 } else { 29.0 },
        }
    }

    fn wanted_total(&self, game: &PigGame, break_even: f64) -> f64 {
        let target = f64::from(game.rules().target);
        let own = f64::from(game.current_player().score());
        let rival = f64::from(game.best_other_score(game.current_seat()));
        let scale = break_even / 20.0;
        if target - own <= self.own_race * scale || target - rival <= self.rival_race * scale {
            return f64::INFINITY;
        }
        // In a game of more turns there is more time to catch up, so a gap matters less.
        let length = (target / (100.0 * scale)).max(1.0);
        (self.level * scale).round() + ((rival - own) / (self.behind_per_point * length)).round()
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Bot::Easy => f.pad("easy"),
            Bot::Medium => f.pad("medium"),
            Bot::Hard => f.pad("hard"),
            Bot::Perfect => f.pad("perfect"),
            Bot::HoldAt(total) => f.pad(&format!("hold-at-{total}")),
        }
    }
}

impl FromStr for Bot {
    type Err = UnknownBot;

    /// Reads a bot as it displays, in any letter case.
    fn from_str(text: &str) -> Result<Bot, UnknownBot> {
        match text.trim().to_ascii_lowercase().as_str() {
            "easy" => Ok(Bot::Easy),
            "medium" => Ok(Bot::Medium),
            "hard" => Ok(Bot::Hard),
            "perfect" => Ok(Bot::Perfect),
            other => match other.strip_prefix("hold-at-").map(str::parse) {
                Some(Ok(total @ 1..=MAX_HOLD_AT)) => Ok(Bot::HoldAt(total)),
                _ => Err(UnknownBot),
            },
        }
    }
}
