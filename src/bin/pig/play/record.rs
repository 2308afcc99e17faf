//! A game together with how it began and all that has happened in it.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;

use jiff::Timestamp;
use pig_dice::{Action, Bot, Event, GameError, GameSolver, NoExactOdds, PigGame, Review, Rolls};

use super::{Dice, DiceSource, GameKind, Seat, Start, names};

/// With real dice, so many moves in a row can be taken back.
const MAX_TAKE_BACKS: usize = 1000;

/// A [`PigGame`], its [`Start`], and everything since.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub start: Start,
    /// When the last move was made. Games from format 1 do not say.
    pub ended: Option<Timestamp>,
    game: PigGame,
    entries: Vec<Entry>,
    /// The game as it stands: a move that was taken back is no longer here.
    events: Vec<Event>,
    /// Where each turn starts in `events`.
    turn_starts: Vec<usize>,
    stand_ins: Vec<Option<Bot>>,
    /// Where the moves that they made are in `events`.
    stand_ins_moves: Vec<usize>,
    /// The game before each move that can still be taken back.
    before_moves: VecDeque<PigGame>,
    /// The move that was taken back last.
    taken_back: Option<Event>,
}

/// One thing that was done, with the seat that did it. Entries are only ever added, so a saved game
/// only ever grows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Entry {
    Roll(usize, Dice),
    Hold(usize),
    /// The last move, which was this seat's, was taken back.
    TakeBack(usize),
    /// A bot now plays for the person, or with `None` they have come back.
    StandIn(usize, Option<Bot>),
}

/// Why an entry cannot be the next of a game.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum EntryError {
    #[error("{0}.")]
    Game(#[from] GameError),
    /// Whose turn it really is, from 1.
    #[error("it is seat {0}'s turn.")]
    WrongSeat(usize),
    #[error("these are not the dice that the seed gives.")]
    WrongDice,
    #[error("that seat has no move to take back.")]
    NoMove,
    #[error("a bot can stand in only for a person.")]
    NotAPerson,
}

impl Entry {
    /// There is none for an event that only follows from a move.
    pub fn of_move(event: &Event) -> Option<Entry> {
        let (seat, _) = event.as_move()?;
        match event.throw() {
            Some(throw) => Some(Entry::Roll(seat, Dice::new(throw.dice())?)),
            None => Some(Entry::Hold(seat)),
        }
    }

    pub fn is_move(self) -> bool {
        matches!(self, Entry::Roll(..) | Entry::Hold(_))
    }
}

impl Record {
    pub fn new(start: Start) -> Result<Record, GameError> {
        Ok(Record {
            game: start.game(start.settings.dice.rolls())?,
            stand_ins: start.stand_ins.clone(),
            start,
            ended: None,
            entries: Vec::new(),
            events: Vec::new(),
            turn_starts: Vec::new(),
            stand_ins_moves: Vec::new(),
            before_moves: VecDeque::new(),
            taken_back: None,
        })
    }

    /// Makes the current player's move, and returns it.
    pub fn play(&mut self, action: Action) -> Result<Event, GameError> {
        let before = self.can_be_taken_back(action).then(|| self.game.clone());
        let events = if action == Action::Roll {
            self.game.roll()?
        } else {
            self.game.hold()?
        };
        self.add_move(&events, before);
        Ok(events[0])
    }

    /// The same for a throw of real dice.
    pub fn throw(&mut self, dice: Dice) -> Result<Event, GameError> {
        let before = self.game.clone();
        let events = self.game.roll_given(&dice.faces())?;
        self.add_move(&events, Some(before));
        Ok(events[0])
    }

    /// Going back past a roll would give a die away, unless the dice are real.
    fn can_be_taken_back(&self, action: Action) -> bool {
        self.has_real_dice() || (action == Action::Hold && self.bot_to_move().is_none())
    }

    /// `events` has the move first. `before` is the game to go back to, if that is allowed.
    fn add_move(&mut self, events: &[Event], before: Option<PigGame>) {
        if !matches!(self.events.last(), Some(Event::Rolled { .. })) {
            self.turn_starts.push(self.events.len());
        }
        if let Some((seat, _)) = events[0].as_move()
            && self.stand_in(seat).is_some()
        {
            self.stand_ins_moves.push(self.events.len());
        }
        self.events.extend(events);
        self.entries.extend(Entry::of_move(&events[0]));

        let most = if self.has_real_dice() {
            MAX_TAKE_BACKS
        } else if self.is_over() {
            0
        } else {
            // Passes can follow each other without end, so only one round of them is kept.
            self.seats().len()
        };
        match before {
            Some(before) => self.before_moves.push_back(before),
            None => self.before_moves.clear(),
        }
        while self.before_moves.len() > most {
            self.before_moves.pop_front();
        }
    }

    /// Does again what was done once: in a saved game, a replay, or a copy that is catching up. After
    /// an error the record is of no more use.
    pub fn apply(&mut self, entry: Entry) -> Result<(), EntryError> {
        match entry {
            Entry::Roll(seat, _) | Entry::Hold(seat) => self.apply_move(entry, seat)?,
            Entry::TakeBack(seat) if self.move_to_take_back() == Some(seat) => self.take_back(),
            Entry::TakeBack(_) => return Err(EntryError::NoMove),
            Entry::StandIn(seat, bot) if self.is_person(seat) => self.set_stand_in(seat, bot),
            Entry::StandIn(..) => return Err(EntryError::NotAPerson),
        }
        Ok(())
    }

    fn apply_move(&mut self, entry: Entry, seat: usize) -> Result<(), EntryError> {
        let mover = self.game.current_seat();
        match entry {
            Entry::Roll(_, dice) if self.has_real_dice() => self.throw(dice)?,
            Entry::Roll(..) => self.play(Action::Roll)?,
            _ => self.play(Action::Hold)?,
        };
        if seat != mover {
            Err(EntryError::WrongSeat(mover + 1))
        } else if self.entries.last() != Some(&entry) {
            Err(EntryError::WrongDice)
        } else {
            Ok(())
        }
    }

    /// The seat whose move can be taken back. With real dice that is any move, and otherwise a
    /// person's hold which won nothing, with no roll since.
    pub fn move_to_take_back(&self) -> Option<usize> {
        Some(self.before_moves.back()?.current_seat())
    }

    /// Does nothing unless there is a [`move_to_take_back`](Record::move_to_take_back).
    pub fn take_back(&mut self) {
        let Some(before) = self.before_moves.pop_back() else {
            return;
        };
        self.taken_back = self.last_move();
        (self.game, self.ended) = (before, None);
        self.entries.push(Entry::TakeBack(self.game.current_seat()));
        let is_move = |event: &Event| event.as_move().is_some();
        let place = self.events.iter().rposition(is_move).unwrap_or(0);
        self.events.truncate(place);
        self.turn_starts.pop_if(|start| *start == place);
        self.stand_ins_moves.pop_if(|index| *index == place);
    }

    /// The move that has just been taken back, if that is the last thing that was done.
    pub fn taken_back(&self) -> Option<Event> {
        self.taken_back
            .filter(|_| matches!(self.entries.last(), Some(Entry::TakeBack(_))))
    }

    pub fn set_stand_in(&mut self, seat: usize, bot: Option<Bot>) {
        self.stand_ins[seat] = bot;
        self.entries.push(Entry::StandIn(seat, bot));
    }

    /// The start of the next game, in which everybody has moved up a seat.
    pub fn next_start(&self, time: Timestamp) -> Start {
        let mut next = self.start.clone();
        next.settings.seats.rotate_left(1);
        next.settings.dice = next.settings.dice.next();
        next.time = time;
        next.rotations = next.rotations.saturating_add(1);
        next.games_won = self.seats().map(|seat| self.games_won(seat)).collect();
        next.games_won.rotate_left(1);
        if self.champion().is_some() {
            next.games_won.fill(0);
        }
        next.stand_ins = self.stand_ins.clone();
        next.stand_ins.rotate_left(1);

        next.explanation.clear();
        next
    }

    /// The same game before its first move.
    pub fn at_start(&self) -> Record {
        // It could be started once, so it can again.
        Record::new(self.start.clone()).unwrap_or_else(|_| self.clone())
    }

    /// The same game with another name for a person. There is none if they did not play in it, or
    /// somebody else had that name.
    pub fn renamed(&self, old: &str, new: &str) -> Option<Record> {
        let mut start = self.start.clone();
        let is_old = |seat: &&mut Seat| seat.bot.is_none() && names::are_same(&seat.name, old);
        start.settings.seats.iter_mut().find(is_old)?.name = new.to_string();
        start.settings = start.settings.checked().ok()?;

        let mut record = Record::new(start).ok()?;
        for &entry in &self.entries {
            record.apply(entry).ok()?;
        }
        record.ended = self.ended;
        Some(record)
    }

    /// There is none if the solver is for another game.
    pub fn review(&self, solver: &GameSolver) -> Option<Review> {
        let mut faces = Vec::new();
        for throw in self.events.iter().filter_map(Event::throw) {
            faces.extend(throw.dice());
        }
        let game = self.start.game(Rolls::given(&faces)).ok()?;
        Review::new(game, &self.moves(), solver).ok()
    }

    pub fn game(&self) -> &PigGame {
        &self.game
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn moves(&self) -> Vec<Action> {
        let moves = self.events.iter().filter_map(Event::as_move);
        moves.map(|(_seat, action)| action).collect()
    }

    /// The latest roll or hold.
    pub fn last_move(&self) -> Option<Event> {
        self.events
            .iter()
            .copied()
            .rfind(|event| event.as_move().is_some())
    }

    /// How many turns have been begun.
    pub fn turn_count(&self) -> usize {
        self.turn_starts.len()
    }

    /// The moves of one turn, and what followed from them.
    pub fn turn(&self, index: usize) -> &[Event] {
        match self.turn_starts.get(index + 1) {
            Some(&next) => &self.events[self.turn_starts[index]..next],
            None => &self.events[self.turn_starts[index]..],
        }
    }

    /// Whether the move at this place in a turn was made by a bot, for a person.
    pub fn is_stand_ins_move(&self, turn: usize, place: usize) -> bool {
        self.stand_ins_moves
            .binary_search(&(self.turn_starts[turn] + place))
            .is_ok()
    }

    /// The score that a turn left its player with, if it set one.
    pub fn score_after(&self, turn: usize) -> Option<u32> {
        match self
            .turn(turn)
            .iter()
            .rfind(|event| event.as_move().is_some())?
        {
            Event::Held { score, .. } => Some(*score),
            Event::Wipeout { .. } => Some(0),
            _ => None,
        }
    }

    /// The rolls that made the turn total.
    pub fn turn_so_far(&self) -> &[Event] {
        if self.game.turn_total() == 0 {
            &[]
        } else {
            self.turn(self.turn_count() - 1)
        }
    }

    pub fn seats(&self) -> Range<usize> {
        0..self.game.players().len()
    }

    pub fn name(&self, seat: usize) -> &str {
        self.game.players()[seat].name()
    }

    pub fn names(&self) -> Vec<String> {
        self.seats()
            .map(|seat| self.name(seat).to_string())
            .collect()
    }

    #[cfg(feature = "serve")]
    pub fn seat_of(&self, name: &str) -> Option<usize> {
        self.seats().find(|&seat| self.name(seat) == name)
    }

    pub fn score(&self, seat: usize) -> u32 {
        self.game.players()[seat].score()
    }

    /// The turn total, if it is this seat's.
    pub fn in_hand(&self, seat: usize) -> u32 {
        if seat == self.game.current_seat() {
            self.game.turn_total()
        } else {
            0
        }
    }

    /// The points that a player who is still to finish the last round needs to take the lead.
    pub fn needs(&self, seat: usize) -> Option<u32> {
        if !self.game.is_last_round() || seat < self.game.current_seat() {
            return None;
        }
        let points = self.score(seat) + self.in_hand(seat);
        let needed = self.game.goal(seat).saturating_sub(points);
        (needed > 0).then_some(needed)
    }

    /// Whether a bot made any of this person's moves.
    pub fn was_played_by_bot(&self, seat: usize) -> bool {
        let mut moves = self
            .stand_ins_moves
            .iter()
            .filter_map(|&index| self.events[index].as_move());
        moves.any(|(mover, _)| mover == seat)
    }

    /// Whether a bot made most of this person's moves, or was to make them and had none to make.
    pub fn was_mostly_stand_in(&self, seat: usize) -> bool {
        let is_own = |event: &Event| event.as_move().is_some_and(|(mover, _)| mover == seat);
        let by_bots = self
            .stand_ins_moves
            .iter()
            .map(|&index| &self.events[index]);
        let by_bot = by_bots.filter(|event| is_own(event)).count();
        match self.events.iter().filter(|event| is_own(event)).count() {
            0 => self.start.stand_ins[seat].is_some(),
            all => 2 * by_bot > all,
        }
    }

    /// The seats from the highest score to the lowest. At the end of a match, games won come first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut seats: Vec<usize> = self.seats().collect();
        seats.sort_by_key(|&seat| Reverse(self.score(seat)));
        if self.champion().is_some() {
            seats.sort_by_key(|&seat| Reverse(self.games_won(seat)));
        }
        seats
    }

    /// Whether the seat belongs to a person, even if a bot is playing for them.
    pub fn is_person(&self, seat: usize) -> bool {
        self.seats().contains(&seat) && self.start.settings.seats[seat].bot.is_none()
    }

    pub fn stand_in(&self, seat: usize) -> Option<Bot> {
        self.stand_ins[seat]
    }

    /// The bot that makes this seat's moves, if one does. For a file, it is right only in its own turn.
    pub fn bot(&self, seat: usize) -> Option<Bot> {
        match &self.start.settings.seats[seat].bot {
            Some(computer) => Some(computer.bot_for(&self.game)),
            None => self.stand_in(seat),
        }
    }

    /// The bot whose move it is, if it is a bot's.
    pub fn bot_to_move(&self) -> Option<Bot> {
        if self.is_over() {
            None
        } else {
            self.bot(self.game.current_seat())
        }
    }

    pub fn has_perfect_bot(&self) -> bool {
        self.seats()
            .any(|seat| self.bot(seat) == Some(Bot::Perfect))
    }

    pub fn dice(&self) -> DiceSource {
        self.start.settings.dice
    }

    pub fn has_real_dice(&self) -> bool {
        self.dice().is_real()
    }

    pub fn kind(&self) -> GameKind {
        GameKind {
            rules: self.game.rules(),
            players: self.seats().len(),
        }
    }

    /// The kind of game to solve, or why this one has no odds.
    pub fn solvable(&self) -> Result<GameKind, NoExactOdds> {
        self.kind().solvable()
    }

    /// When the game ended. Copying changes a file's time, so one that does not say goes by its start.
    pub fn finished(&self) -> Timestamp {
        self.ended.unwrap_or(self.start.time)
    }

    pub fn is_over(&self) -> bool {
        self.game.winner().is_some()
    }

    /// The games that a seat has won in this match or run of rematches, this one included.
    pub fn games_won(&self, seat: usize) -> u32 {
        let has_won = self.game.winner() == Some(seat);
        self.start.games_won[seat].saturating_add(has_won.into())
    }

    /// The seat that has won the match with this game.
    pub fn champion(&self) -> Option<usize> {
        let (winner, needed) = (self.game.winner()?, self.start.settings.wins_needed?);
        (self.games_won(winner) >= needed).then_some(winner)
    }

    /// Whether the game, or the match that it is part of, is still to be decided.
    pub fn is_undecided(&self) -> bool {
        match self.start.settings.wins_needed {
            Some(_) => self.champion().is_none(),
            None => !self.is_over(),
        }
    }
}
