//! A game on the screen: keys become actions, and events become the log and the pauses.

use std::time::{Duration, Instant};

use pig_dice::{Action, Bot, Event, Review, Solver};

use super::animation::Animation;
use super::log::Log;
use crate::failure::Failure;
use crate::saves::LiveGame;
use crate::table::Record;
use crate::table::Standings;
use crate::text;
use crate::ui::controls::{self, Control};
use crate::ui::keys::Key;
use crate::wording;
use crate::wording::Tone;
use crate::wording::review;

/// The time that a bot leaves its last move on the screen.
const PACE: Duration = Duration::from_millis(800);

/// What has to happen before the next move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    None,
    /// A person's pig stays until Enter.
    Pig,
    /// A bot's pig stays for a moment, but keeps no person from rolling.
    BotsPig,
    /// Holding at 0 may be a key pressed once too often, so it needs Enter.
    Pass,
}

pub struct Play {
    pub live: LiveGame,
    pub log: Log,
    pub pause: Pause,
    /// The answer to the last key, if it did nothing.
    pub hint: Option<&'static str>,
    /// Why saving has stopped, until the next key. The log keeps it after that.
    pub warning: Option<String>,
    pub animation: Option<Animation>,
    pub standings: Option<Standings>,
    pub review: Option<Review>,
    /// Whether any move was made here, and not only read from a saved game.
    pub has_moved: bool,
    animate: bool,
    /// When a bot may next move.
    due: Instant,
    hurried: bool,
    end_is_news: bool,
}

impl Play {
    pub fn new(live: LiveGame, animate: bool, now: Instant) -> Play {
        let mut play = Play {
            pause: if live.record().ends_in_a_persons_pig() {
                Pause::Pig
            } else {
                Pause::None
            },
            live,
            log: Log::default(),
            hint: None,
            warning: None,
            animation: None,
            standings: None,
            review: None,
            has_moved: false,
            animate,
            due: now + PACE,
            hurried: false,
            end_is_news: true,
        };
        let record = play.live.record();
        play.log.push(
            Tone::Accent,
            format!("Hello {}, welcome to Pig!", text::list(&record.names())),
        );
        for line in wording::how_to_play(record.game().rules())
            .into_iter()
            .chain(wording::notes(record))
        {
            play.log.push(Tone::Plain, line);
        }
        let events = record.events().to_vec();
        play.write_up(&events);
        play
    }

    pub fn record(&self) -> &Record {
        self.live.record()
    }

    pub fn press(&mut self, key: &Key, now: Instant) -> Result<(), Failure> {
        self.hint = None;
        // A pig takes the warning's place on the screen, so the warning waits for it.
        if self.pause != Pause::Pig {
            self.warning = None;
        }
        let bots_turn = self.record().bot_to_move().is_some();
        let game = self.live.record().game();
        match (controls::control(key), self.pause) {
            (Some(Control::Close), _) => {
                self.log.follow();
                if self.pause == Pause::Pass {
                    self.pause = Pause::None;
                }
            }
            _ if *key == Key::Ctrl('z') => {
                self.hint("There is no shell here to go back to. Q quits.")
            }
            _ if game.winner().is_some() => self.hint("The game is over. P plays again."),
            (Some(Control::GoOn), Pause::Pig) => {
                (self.pause, self.animation, self.due) = (Pause::None, None, now + PACE / 2);
                self.log.follow();
            }
            (_, Pause::Pig) => self.hint("Press Enter or Space to go on."),
            (Some(Control::GoOn), Pause::Pass) => self.make(Action::Hold, now)?,
            (Some(Control::GoOn), _) if bots_turn => self.hurried = true,
            (Some(Control::GoOn), Pause::BotsPig) => self.pause = Pause::None,
            _ if bots_turn => self.hint("It is a bot's turn. Enter hurries it."),
            _ if self.log.is_scrolled() && matches!(key, Key::Left | Key::Right) => {
                self.hint("The log is scrolled back. End returns.");
            }
            (Some(Control::Roll), _) => self.make(Action::Roll, now)?,
            (Some(Control::Hold), _) if !game.can_hold() => {
                self.hint("Roll first: there is nothing to bank yet.")
            }
            (Some(Control::Hold), _) if game.turn_total() == 0 => self.pause = Pause::Pass,
            (Some(Control::Hold), _) => self.make(Action::Hold, now)?,
            _ => self.hint("R or the right arrow rolls. H or the left arrow holds."),
        }
        Ok(())
    }

    fn hint(&mut self, hint: &'static str) {
        self.hint = Some(hint);
    }

    fn make(&mut self, action: Action, now: Instant) -> Result<(), Failure> {
        let events = self.live.play(action)?;
        self.has_moved = true;
        let record = self.live.record();
        self.pause = match events.first() {
            _ if record.ends_in_a_persons_pig() => Pause::Pig,
            Some(event) if event.is_pig() && !record.is_over() => Pause::BotsPig,
            _ => Pause::None,
        };
        self.animation = match action {
            _ if !self.animate => None,
            _ if record.is_over() => Some(Animation::confetti(now)),
            Action::Roll => Some(Animation::tumble(now)),
            _ => None,
        };
        self.due = now
            + if self.pause == Pause::BotsPig {
                PACE * 3 / 2
            } else {
                PACE
            };
        self.hint = None;
        self.log.follow();
        self.write_up(&events);
        Ok(())
    }

    fn write_up(&mut self, events: &[Event]) {
        let record = self.live.record();
        for &event in events {
            let (tone, entry) = wording::event(event, record, usize::MAX);
            self.log.push(tone, entry);
        }
        if record.is_over() {
            // One entry for a crowd could be taller than the log.
            for scores in wording::each_score(record).chunks(4) {
                self.log
                    .push(Tone::Plain, format!("Final scores: {}.", scores.join(", ")));
            }
        }
        if let Some(warning) = self.live.take_warning() {
            self.log.push(Tone::Bad, warning.clone());
            self.warning = Some(warning);
        }
    }

    /// Moves the animation on, and any bot whose time has come.
    pub fn tick(&mut self, now: Instant, solver: Option<&Solver>) -> Result<(), Failure> {
        self.animation = self.animation.and_then(|animation| animation.at(now));
        if self.pause == Pause::BotsPig && now >= self.due {
            self.pause = Pause::None;
        }
        while let Some(bot) = self
            .ready_bot(solver)
            .filter(|_| self.hurried || now >= self.due)
        {
            self.make(bot.choose(self.record().game(), solver), now)?;
        }
        self.hurried &= self.record().bot_to_move().is_some();
        Ok(())
    }

    pub fn deadline(&self, solver: Option<&Solver>) -> Option<Instant> {
        let waiting = self.pause == Pause::BotsPig || self.ready_bot(solver).is_some();
        self.animation
            .map(Animation::next_step)
            .into_iter()
            .chain(waiting.then_some(self.due))
            .min()
    }

    /// Bots wait for a pig to be seen, for the log to be read, and for the solver.
    fn ready_bot(&self, solver: Option<&Solver>) -> Option<Bot> {
        let held_up = self.pause == Pause::Pig || (self.log.is_scrolled() && !self.hurried);
        self.record()
            .bot_to_move()
            .filter(|_| !held_up && !self.is_thinking(solver))
    }

    pub fn is_thinking(&self, solver: Option<&Solver>) -> bool {
        let record = self.record();
        record.bot_to_move() == Some(Bot::Perfect)
            && record.exact_odds().is_ok()
            && solver.is_none()
    }

    /// The pig that is on show, if one is.
    pub fn pig(&self) -> Option<Event> {
        self.record()
            .last_move()
            .filter(|_| matches!(self.pause, Pause::Pig | Pause::BotsPig))
    }

    /// True once, when the game is first seen to be over.
    pub fn take_news_of_the_end(&mut self) -> bool {
        self.record().is_over() && std::mem::take(&mut self.end_is_news)
    }

    pub fn work_out_review(&mut self, solver: &Solver) {
        if self.review.is_none() {
            self.review = review::work_out(self.record(), solver);
        }
    }
}
