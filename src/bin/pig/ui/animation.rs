//! A few frames that stop by themselves. They change how things look, and nothing else.
//!
//! The frame goes by the clock, so a slow link skips some and is no later for it.

use std::time::{Duration, Instant};

/// What is moving.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    /// The dice are in the air.
    Tumble,
    /// The pig is eating.
    Chew,
    /// The turn total is running into the score.
    Bank,
    Confetti,
}

/// A motion, when it started and how far it has come.
#[derive(Debug, Clone, Copy)]
pub struct Animation {
    pub motion: Motion,
    pub frame: usize,
    start: Instant,
    /// The most time that it may take. It is sped up to fit.
    limit: Duration,
}

impl Motion {
    /// When each frame ends, in milliseconds.
    fn frame_ends(self) -> &'static [u32] {
        match self {
            // A die slows as it lands.
            Motion::Tumble => &[60, 140, 250, 400],
            Motion::Chew => &[110, 220, 330, 440],
            Motion::Bank => &[90, 180, 270, 360],
            Motion::Confetti => &[130, 260, 390, 520, 650, 780, 910, 1040, 1170, 1300, 1430],
        }
    }
}

impl Animation {
    pub fn new(motion: Motion, start: Instant, limit: Duration) -> Animation {
        Animation {
            motion,
            frame: 0,
            start,
            limit,
        }
    }

    /// The animation as it is at `now`, or `None` once it is over.
    pub fn at(self, now: Instant) -> Option<Animation> {
        let frame = (self.frame..self.frame_count()).find(|&frame| now < self.end_of(frame))?;
        Some(Animation { frame, ..self })
    }

    pub fn frame_count(self) -> usize {
        self.motion.frame_ends().len()
    }

    pub fn next_frame(self) -> Instant {
        self.end_of(self.frame)
    }

    pub fn end(self) -> Instant {
        self.end_of(self.frame_count() - 1)
    }

    fn end_of(self, frame: usize) -> Instant {
        let ends = self.motion.frame_ends();
        let usual = ends[ends.len() - 1];
        let length = Duration::from_millis(usual.into()).min(self.limit);
        self.start + length * ends[frame] / usual
    }
}
