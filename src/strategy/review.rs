use super::game_solver::scores_in;
use super::odds::MISTAKE;
use super::{GameSolver, Habit, Odds, Outlook};
use crate::game::{Action, GameError, PigGame};

/// How much of a game was luck, and how much was choice.
///
/// For each player, `start + luck - cost + gain_from_others` is their chance after the last move:
/// 1 for the winner and 0 for anybody else.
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
    /// Every move, in the order played.
    pub moves: Vec<Decision>,
}

/// One player's part of a [`Review`]. Every number is a share of the chance to win.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PlayerReview {
    /// The chance before the first move.
    pub start: f64,
    /// The chance gained from everybody's dice. Below 0, it was lost.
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

/// A move, and the position that it was made in.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// Which of the game's moves it was, from 0.
    pub index: usize,
    /// Who made it, from 0.
    pub seat: usize,
    /// The round, from 1.
    pub round: u32,
    /// The player's score.
    pub score: u32,
    /// The best score among the other players.
    pub opponent: u32,
    /// The turn total.
    pub turn_total: u32,
    /// What the player did.
    pub played: Action,
    /// The odds of both moves, and the better one.
    pub odds: Odds,
    /// The chance that was given away.
    pub cost: f64,
    /// If it was a mistake: what kind, and what best play does instead.
    pub habit: Option<Habit>,
}

/// Why a game could not be reviewed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The solver was made for other rules, or another number of players.
    #[error("the solver is not for this game")]
    WrongSolver,
    /// One of the moves was refused.
    #[error(transparent)]
    Move(#[from] GameError),
}

impl Review {
    /// Plays `moves` in `game`, and reviews them.
    pub fn new(
        mut game: PigGame,
        moves: &[Action],
        solver: &GameSolver,
    ) -> Result<Review, ReviewError> {
        let mut outlook = solver.outlook_in(&game);
        let mut players = Vec::new();
        for start in chances_in(&game, outlook.as_ref())? {
            players.push(PlayerReview {
                start,
                luck: 0.0,
                cost: 0.0,
                gain_from_others: 0.0,
                chances: vec![start],
                mistakes: Vec::new(),
            });
        }

        let mut decisions = Vec::with_capacity(moves.len());
        for (index, &played) in moves.iter().enumerate() {
            let before = outlook.ok_or(GameError::GameOver)?;
            let decision = Decision::new(index, &game, played, before.odds, solver);
            game.play(played)?;
            outlook = solver.outlook_in(&game);
            for (seat, chance) in chances_in(&game, outlook.as_ref())?.into_iter().enumerate() {
                players[seat].add_move(seat, decision, &before, chance);
            }
            decisions.push(decision);
        }

        for player in &mut players {
            player.mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        }
        Ok(Review {
            chances: players[0].chances.clone(),
            players,
            moves: decisions,
        })
    }
}

impl PlayerReview {
    /// Accounts for a move that has left the player in `seat` with `chance`.
    fn add_move(&mut self, seat: usize, decision: Decision, before: &Outlook, chance: f64) {
        let with_best_move = before.chances(decision.odds.best)[seat];
        let mut with_this_move = before.chances(decision.played)[seat];
        if seat == decision.seat {
            with_this_move = with_best_move - decision.cost;
            self.cost += decision.cost;
            if decision.cost > MISTAKE {
                self.mistakes.push(decision);
            }
        } else {
            self.gain_from_others += with_this_move - with_best_move;
        }
        // Luck is how far the dice took the chance from what the move was worth on average.
        self.luck += chance - with_this_move;
        self.chances.push(chance);
    }
}

impl Decision {
    fn new(
        index: usize,
        game: &PigGame,
        played: Action,
        odds: Odds,
        solver: &GameSolver,
    ) -> Decision {
        let seat = game.current_seat();
        Decision {
            index,
            seat,
            round: game.round(),
            score: game.current_player().score(),
            opponent: game.best_other_score(seat),
            turn_total: game.turn_total(),
            played,
            odds,
            cost: odds.cost_of(played),
            habit: solver.habit(&scores_in(game), seat, game.turn_total(), played),
        }
    }
}

/// Everybody's chance to win. A game that is over has no outlook, and needs none.
fn chances_in(game: &PigGame, outlook: Option<&Outlook>) -> Result<Vec<f64>, ReviewError> {
    if let Some(winner) = game.winner() {
        let mut chances = vec![0.0; game.players().len()];
        chances[winner] = 1.0;
        return Ok(chances);
    }
    let outlook = outlook.ok_or(ReviewError::WrongSolver)?;
    Ok(outlook.chances(outlook.odds.best).to_vec())
}
