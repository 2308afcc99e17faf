use super::{Action, Die, Event, GameError, Outcome, PigGamePlayer, Rolls, Rules, Throw};

/// A game of Pig: the players, whose turn it is, and the rolls to come.
///
/// [`roll`](PigGame::roll) and [`hold`](PigGame::hold) return the [`Event`]s that they caused, or
/// an error, in which case nothing has changed.
///
/// ```
/// use pig_dice::{Event, PigGame, Rolls, Rules};
///
/// let mut rules = Rules::quick();
/// rules.target = 10;
/// let mut game = PigGame::new(rules, &["One", "Two"], Rolls::given(&[5, 1, 6]))?;
///
/// game.roll()?; // One rolls 5,
/// game.hold()?; // and banks it.
/// game.roll()?; // Two rolls a pig.
/// game.roll()?; // One rolls 6, but has not won before holding.
/// assert_eq!(game.winner(), None);
/// let events = game.hold()?;
/// assert!(matches!(events[1], Event::Won { seat: 0, score: 11, .. }));
/// # Ok::<(), pig_dice::GameError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PigGame {
    rules: Rules,
    players: Vec<PigGamePlayer>,
    rolls: Rolls,
    seat: usize,
    turn_total: u32,
    round: u32,
    winner: Option<usize>,
}

impl PigGame {
    /// A new game in which the players start at 0, and play in the order given.
    pub fn new(rules: Rules, names: &[&str], rolls: Rolls) -> Result<PigGame, GameError> {
        let mut seats = Vec::new();
        for &name in names {
            seats.push((name, 0));
        }
        PigGame::with_scores(rules, &seats, rolls)
    }

    /// A new game in which each player has a name and a starting score.
    pub fn with_scores(
        rules: Rules,
        seats: &[(&str, u32)],
        rolls: Rolls,
    ) -> Result<PigGame, GameError> {
        rules.check()?;
        if seats.len() < 2 {
            return Err(GameError::TooFewPlayers);
        }
        let die = Die::new(rules.faces)?;
        let mut players = Vec::new();
        for &(name, score) in seats {
            if score >= rules.target {
                return Err(GameError::StartsAtTarget);
            }
            players.push(PigGamePlayer {
                name: name.to_string(),
                die,
                score,
            });
        }
        Ok(PigGame {
            rules,
            players,
            rolls,
            seat: 0,
            turn_total: 0,
            round: 1,
            winner: None,
        })
    }

    /// Throws the dice for the current player.
    pub fn roll(&mut self) -> Result<Vec<Event>, GameError> {
        self.play(Action::Roll)
    }

    /// Like [`roll`](PigGame::roll), for real dice: `faces` has what each one showed. The game's
    /// own rolls are left as they are.
    ///
    /// ```
    /// use pig_dice::{PigGame, Rolls, Rules};
    ///
    /// let mut game = PigGame::new(Rules::classic(), &["Mum", "Lily"], Rolls::given(&[]))?;
    /// game.roll_given(&[5])?;
    /// assert!(game.roll_given(&[7]).is_err());
    /// assert_eq!(game.turn_total(), 5);
    /// # Ok::<(), pig_dice::GameError>(())
    /// ```
    pub fn roll_given(&mut self, faces: &[u32]) -> Result<Vec<Event>, GameError> {
        let dice = self.rules.dice_count();
        if faces.len() != dice {
            return Err(GameError::WrongDiceCount { dice });
        }
        let own_rolls = std::mem::replace(&mut self.rolls, Rolls::given(faces));
        let events = self.roll();
        self.rolls = own_rolls;
        events
    }

    /// Adds the turn total to the current player's score, and ends the turn.
    pub fn hold(&mut self) -> Result<Vec<Event>, GameError> {
        self.play(Action::Hold)
    }

    /// Rolls or holds. The first event is the move itself, and any other follows from it.
    pub fn play(&mut self, action: Action) -> Result<Vec<Event>, GameError> {
        let was_last_round = self.is_last_round();
        let round = self.round;
        let mut events = vec![self.make_move(action)?];
        if let Some(seat) = self.winner {
            events.push(Event::Won {
                seat,
                score: self.players[seat].score,
            });
        } else if self.is_last_round() && self.round > round {
            events.push(Event::Tied);
        } else if self.is_last_round() && !was_last_round {
            events.push(Event::LastRound);
        }
        Ok(events)
    }

    /// The move alone, with no list of events, which is all that a simulation has time for.
    pub(crate) fn make_move(&mut self, action: Action) -> Result<Event, GameError> {
        if self.winner.is_some() {
            return Err(GameError::GameOver);
        }
        match action {
            Action::Roll => self.make_roll(),
            Action::Hold => self.make_hold(),
        }
    }

    fn make_roll(&mut self) -> Result<Event, GameError> {
        let throw = self.throw_dice()?;
        let seat = self.seat;
        let score = self.players[seat].score;
        let lost = self.turn_total;
        match self.rules.outcome(throw) {
            Outcome::Points(points) => {
                self.turn_total = self.turn_total.saturating_add(points);
                Ok(Event::Rolled {
                    seat,
                    throw,
                    points,
                    turn_total: self.turn_total,
                })
            }
            Outcome::Pig => {
                self.end_turn(score);
                Ok(Event::Pig { seat, throw, lost })
            }
            Outcome::Wipeout => {
                self.end_turn(0);
                Ok(Event::Wipeout {
                    seat,
                    throw,
                    lost,
                    score_lost: score,
                })
            }
        }
    }

    fn make_hold(&mut self) -> Result<Event, GameError> {
        if !self.can_hold() {
            return Err(GameError::MustRollFirst);
        }
        let score = self.score_if_held();
        let held = Event::Held {
            seat: self.seat,
            banked: self.turn_total,
            score,
        };
        self.end_turn(score);
        Ok(held)
    }

    fn throw_dice(&mut self) -> Result<Throw, GameError> {
        self.rolls
            .check(self.rules.dice_count(), self.rules.faces)?;
        let die = &mut self.players[self.seat].die;
        let first = die.roll(&mut self.rolls)?;
        if self.rules.dice_count() == 1 {
            return Ok(Throw::one(first));
        }
        Ok(Throw::two(first, die.roll(&mut self.rolls)?))
    }

    /// Leaves the current player with `score`, then ends the game or passes the die on.
    fn end_turn(&mut self, score: u32) {
        self.winner = self.winner_if_turn_ends_at(score);
        self.players[self.seat].score = score;
        self.turn_total = 0;
        if self.winner.is_none() {
            self.seat += 1;
        }
        if self.seat == self.players.len() {
            self.seat = 0;
            self.round = self.round.saturating_add(1);
        }
    }

    /// Who would win if the current player's turn ended now, leaving them with `score`.
    fn winner_if_turn_ends_at(&self, score: u32) -> Option<usize> {
        if self.rules.even_turns && self.seat + 1 < self.players.len() {
            return None;
        }
        self.leader_at_target(score)
    }

    /// Who is alone on top with the target or more, supposing that the current player has `score`.
    pub(crate) fn leader_at_target(&self, score: u32) -> Option<usize> {
        let mut top_score = 0;
        let mut leader = None;
        for (seat, player) in self.players.iter().enumerate() {
            let points = if seat == self.seat {
                score
            } else {
                player.score
            };
            if points > top_score {
                top_score = points;
                leader = Some(seat);
            } else if points == top_score {
                leader = None;
            }
        }
        if top_score >= self.rules.target {
            leader
        } else {
            None
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The players, in seat order.
    pub fn players(&self) -> &[PigGamePlayer] {
        &self.players
    }

    /// The seat whose turn it is, from 0. Once the game is over, the seat that moved last.
    pub fn current_seat(&self) -> usize {
        self.seat
    }

    /// The player in the [current seat](PigGame::current_seat).
    pub fn current_player(&self) -> &PigGamePlayer {
        &self.players[self.seat]
    }

    /// The points rolled in this turn, which a hold would bank and a pig would lose.
    pub fn turn_total(&self) -> u32 {
        self.turn_total
    }

    /// The round being played, from 1. A round is one turn for everybody.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The winner's seat, once the game is over.
    pub fn winner(&self) -> Option<usize> {
        self.winner
    }

    /// The score that the current player would have after holding.
    pub fn score_if_held(&self) -> u32 {
        self.current_player().score.saturating_add(self.turn_total)
    }

    /// Whether the current player is allowed to hold.
    pub fn can_hold(&self) -> bool {
        self.winner.is_none() && (self.turn_total > 0 || self.rules.may_pass)
    }

    /// Whether holding now would win the game for the current player.
    pub fn holding_wins(&self) -> bool {
        self.can_hold() && self.winner_if_turn_ends_at(self.score_if_held()) == Some(self.seat)
    }

    /// With even turns: whether somebody has reached the target, so that this round can decide.
    pub fn is_last_round(&self) -> bool {
        self.rules.even_turns
            && self.winner.is_none()
            && self
                .players
                .iter()
                .any(|player| player.score >= self.rules.target)
    }

    /// The score that `seat` must reach: the target, or one more than anybody else if that is more.
    pub fn goal(&self, seat: usize) -> u32 {
        self.rules
            .target
            .max(self.best_other_score(seat).saturating_add(1))
    }

    pub(crate) fn best_other_score(&self, seat: usize) -> u32 {
        let mut best = 0;
        for (other, player) in self.players.iter().enumerate() {
            if other != seat {
                best = best.max(player.score);
            }
        }
        best
    }

    /// Gives up the game and returns the rolls still to come, for another game to use.
    pub fn into_rolls(self) -> Rolls {
        self.rolls
    }
}
