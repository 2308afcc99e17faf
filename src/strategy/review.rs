use super::{Odds, Solver};
use crate::game::{Action, GameError, PigGame};

/// A decision that gives away no more than this is no mistake.
const MISTAKE: f64 = 1e-9;

/// How much of a two-player game was luck, and how much was choice.
///
/// For each player, `start + luck - cost`, plus the opponent's `cost`, is their chance after the
/// last move: 1 for the winner and 0 for the loser.
///
/// ```
/// use pig_dice::{Action, PigGame, Review, Rolls, Rules, Solver};
///
/// let game = PigGame::new(Rules::classic(), &["Ann", "Bob"], Rolls::given(&[2]))?;
/// let solver = Solver::new(game.rules())?;
/// let review = Review::new(game, &[Action::Roll, Action::Hold], &solver)?;
/// // Holding with 2 in hand is far too careful.
/// assert_eq!(review.players[0].mistakes[0].odds.best, Action::Roll);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The first seat's chance to win before each move, and after the last.
    pub chances: Vec<f64>,
    /// Each player's account, in seat order.
    pub players: Vec<PlayerReview>,
}

/// One player's part of a [`Review`]. Every number is a share of the chance to win.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PlayerReview {
    /// The chance before the first move.
    pub start: f64,
    /// The chance gained from both players' dice. Below 0, it was lost.
    pub luck: f64,
    /// The chance given away by the player's own decisions.
    pub cost: f64,
    /// The chance gained through the other players' decisions. Below 0, it was lost.
    pub gain_from_others: f64,
    /// The chance before each move, and after the last.
    pub chances: Vec<f64>,
    /// The decisions that gave away more than 1e-9, costliest first.
    pub mistakes: Vec<Decision>,
}

/// A move that was not the best, and the position that it was made in.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// Which of the game's moves it was, from 0.
    pub index: usize,
    /// The round, from 1.
    pub round: u32,
    /// The player's score.
    pub score: u32,
    /// The other player's score.
    pub opponent: u32,
    /// The turn total.
    pub turn_total: u32,
    /// What the player did.
    pub played: Action,
    /// The odds of both moves, and the better one.
    pub odds: Odds,
    /// The chance that was given away.
    pub cost: f64,
}

/// Why a game could not be reviewed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The solver was made for other rules, or the game is not for two.
    #[error("the solver is not for this game")]
    WrongSolver,
    /// One of the moves was refused.
    #[error(transparent)]
    Move(#[from] GameError),
}

impl Review {
    /// Plays `moves` in `game` and reviews them.
    pub fn new(
        mut game: PigGame,
        moves: &[Action],
        solver: &Solver,
    ) -> Result<Review, ReviewError> {
        let start = first_seats_chance(&game, solver)?;
        let account = |start| PlayerReview {
            start,
            luck: 0.0,
            cost: 0.0,
            gain_from_others: 0.0,
            chances: vec![start],
            mistakes: Vec::new(),
        };
        let mut players = vec![account(start), account(1.0 - start)];
        let mut chances = vec![start];

        for (index, &played) in moves.iter().enumerate() {
            let seat = game.current_seat();
            let odds = odds_in(&game, solver)?;
            let cost = (odds.after(odds.best) - odds.after(played)).max(0.0);
            players[seat].cost += cost;
            players[1 - seat].gain_from_others += cost;
            if cost > MISTAKE {
                players[seat].mistakes.push(Decision {
                    index,
                    round: game.round(),
                    score: game.current_player().score(),
                    opponent: game.best_other_score(seat),
                    turn_total: game.turn_total(),
                    played,
                    odds,
                    cost,
                });
            }

            game.play(played)?;
            let chance = first_seats_chance(&game, solver)?;
            chances.push(chance);
            players[0].chances.push(chance);
            players[1].chances.push(1.0 - chance);
            // Luck is how far the dice took the chance from what the move was worth on average.
            let luck = if seat == 0 { chance } else { 1.0 - chance } - odds.after(played);
            players[seat].luck += luck;
            players[1 - seat].luck -= luck;
        }
        for player in &mut players {
            player.mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        }
        Ok(Review { chances, players })
    }
}

fn odds_in(game: &PigGame, solver: &Solver) -> Result<Odds, ReviewError> {
    if game.winner().is_some() {
        return Err(GameError::GameOver.into());
    }
    solver.odds_in(game).ok_or(ReviewError::WrongSolver)
}

fn first_seats_chance(game: &PigGame, solver: &Solver) -> Result<f64, ReviewError> {
    let (seat, chance) = match game.winner() {
        Some(winner) => (winner, 1.0),
        None => (
            game.current_seat(),
            odds_in(game, solver).map(|odds| odds.after(odds.best))?,
        ),
    };
    Ok(if seat == 0 { chance } else { 1.0 - chance })
}
