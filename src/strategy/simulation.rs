use super::policy::Policy;
use super::{Bot, GameSolver, HoldTable, Risk, Strategy};
use crate::game::{Action, GameError, PigGame, Rolls, Rules};

/// Far more than any game that can end takes, and few enough to give up on within a second.
const MAX_ROLLS: u32 = 10_000_000;

/// Bots playing each other, game after game, with the start rotating and one stream of dice.
///
/// ```
/// use pig_dice::{Bot, Rules, Simulation};
///
/// let mut simulation = Simulation::new(Rules::classic(), &[Bot::Easy, Bot::Hard], 125);
/// simulation.games = 1000;
/// let tally = simulation.run(None, |_| {})?;
/// assert!(tally.wins[1] > tally.wins[0]);
/// # Ok::<(), pig_dice::SimulationError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Simulation {
    /// The rules of every game.
    pub rules: Rules,
    /// The bots, in the seats of the first game.
    pub bots: Vec<Bot>,
    /// The seed of the one stream of dice.
    pub seed: i64,
    /// How many games to play.
    pub games: u64,
    /// The starting score of whoever plays second.
    pub head_start: u32,
    /// Tables, each with the index of the one of `bots` whose place it takes.
    pub tables: Vec<(usize, HoldTable)>,
}

/// Who won the games of a [`Simulation`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Each bot's wins, in the order that the bots were given.
    pub wins: Vec<u64>,
    /// The wins of whichever bot started the game.
    pub starter_wins: u64,
}

/// Why a [`Simulation`] stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// One game passed 10 million rolls.
    #[error("a game passed {} million rolls with no winner", MAX_ROLLS / 1_000_000)]
    Endless,
    /// The game could not be set up.
    #[error(transparent)]
    Game(#[from] GameError),
}

impl Simulation {
    /// 100,000 games with no head start.
    pub fn new(rules: Rules, bots: &[Bot], seed: i64) -> Simulation {
        Simulation {
            rules,
            bots: bots.to_vec(),
            seed,
            games: 100_000,
            head_start: 0,
            tables: Vec::new(),
        }
    }

    /// Plays the games, and tells `progress` after each how far it has come, from 0 to 1.
    ///
    /// If [`Bot::Perfect`] plays and is given no solver for these rules, the game is solved first.
    pub fn run(
        &self,
        solver: Option<&GameSolver>,
        mut progress: impl FnMut(f64),
    ) -> Result<Tally, SimulationError> {
        let count = self.bots.len();
        let start = |seat| ("", if seat == 1 { self.head_start } else { 0 });
        let seats: Vec<_> = (0..count).map(start).collect();
        let first = PigGame::with_scores(self.rules, &seats, Rolls::seeded(self.seed))?;
        let given = solver.filter(|solver| solver.solves(&first));
        let lacking = given.is_none() && self.bots.contains(&Bot::Perfect);
        let own = lacking
            .then(|| GameSolver::new(self.rules, count).ok())
            .flatten();
        let solver = given.or(own.as_ref());
        let strategy = |index| match self.tables.iter().find(|(place, _)| *place == index) {
            Some((_, table)) => Strategy::Table(table),
            None => Strategy::Bot(self.bots[index]),
        };
        let mut lineup = Lineup {
            seats: (0..count).map(strategy).collect(),
            solver,
            policy: solver.map(|solver| Policy::new(solver, self.rules.target)),
            break_even: Risk::of(self.rules).break_even(),
        };

        let mut tally = Tally {
            wins: vec![0; count],
            starter_wins: 0,
        };
        let mut rolls = first.into_rolls();
        for number in 0..self.games {
            let mut game = PigGame::with_scores(self.rules, &seats, rolls)?;
            let winner = lineup.play_out(&mut game)?;
            tally.wins[((number + winner as u64) % count as u64) as usize] += 1;
            tally.starter_wins += u64::from(winner == 0);
            rolls = game.into_rolls();
            lineup.seats.rotate_left(1);
            progress((number + 1) as f64 / self.games as f64);
        }
        Ok(tally)
    }
}

/// The bots in their seats, and what they decide with.
struct Lineup<'a> {
    seats: Vec<Strategy<'a>>,
    solver: Option<&'a GameSolver>,
    policy: Option<Policy<'a>>,
    break_even: f64,
}

impl Lineup<'_> {
    /// Plays one game to its end, and returns the winner's seat.
    fn play_out(&mut self, game: &mut PigGame) -> Result<usize, SimulationError> {
        let mut rolls = 0;
        while rolls <= MAX_ROLLS {
            rolls += self.play_turn(game)?;
            if let Some(winner) = game.winner() {
                return Ok(winner);
            }
        }
        Err(SimulationError::Endless)
    }

    /// Plays the moves that [`Bot::choose`] would, deciding once a turn. Returns the rolls made.
    fn play_turn(&mut self, game: &mut PigGame) -> Result<u32, GameError> {
        let bot = self.seats[game.current_seat()].bot_for(game);
        let exact = self
            .policy
            .as_mut()
            .filter(|_| bot == Bot::Perfect)
            .and_then(|p| p.holds(game));
        let holds = exact.unwrap_or_else(|| bot.holds_at(game, self.break_even)..u32::MAX);
        let mut rolls = 0;
        while game.turn_total() < holds.start
            || (game.turn_total() >= holds.end && bot.choose(game, self.solver) == Action::Roll)
        {
            game.make_move(Action::Roll)?;
            rolls += 1;
            if game.turn_total() == 0 {
                return Ok(rolls);
            }
        }
        game.make_move(Action::Hold)?;
        Ok(rolls)
    }
}
