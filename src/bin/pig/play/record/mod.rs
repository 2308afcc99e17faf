//! A game together with how it began and all that has happened in it.
//!
//! Moves are made and taken back here, starting at [`Record::play`]. The other files only ask about them.

mod entry;
mod result;
mod seats;
mod turns;

use std::collections::VecDeque;

use jiff::Timestamp;
use pig_dice::{Action, Bot, Event, GameError, NoExactOdds, PigGame};

use super::{Dice, DiceSource, GameKind, Seat, Start, names};

pub use entry::{Entry, EntryError};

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

    pub fn game(&self) -> &PigGame {
        &self.game
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn events(&self) -> &[Event] {
        &self.events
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
}
