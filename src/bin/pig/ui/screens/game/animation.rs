//! A count of steps that stops by itself. It changes how things look, and nothing else.

use std::time::{Duration, Instant};

/// When it started, how fast it goes and how far it has come.
#[derive(Debug, Clone, Copy)]
pub struct Animation {
    start: Instant,
    interval: Duration,
    steps: u32,
    step: u32,
}

impl Animation {
    pub fn tumble(start: Instant) -> Animation {
        Animation {
            start,
            interval: Duration::from_millis(60),
            steps: 4,
            step: 0,
        }
    }

    pub fn confetti(start: Instant) -> Animation {
        Animation {
            start,
            interval: Duration::from_millis(110),
            steps: 14,
            step: 0,
        }
    }

    /// The animation as it is at `now`, or `None` once it is over.
    pub fn at(self, now: Instant) -> Option<Animation> {
        let step = (now - self.start).as_millis() / self.interval.as_millis();
        (step < self.steps.into()).then_some(Animation {
            step: step as u32,
            ..self
        })
    }

    pub fn steps_to_go(self) -> u32 {
        self.steps - self.step
    }

    pub fn next_step(self) -> Instant {
        self.start + self.interval * (self.step + 1)
    }
}
