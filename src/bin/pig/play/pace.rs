//! How fast bots move.

use std::time::Duration;

/// The time that a bot leaves its last move on show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
}

impl Pace {
    pub const ALL: [Pace; 3] = [Pace::Slow, Pace::Normal, Pace::Fast];

    pub fn name(self) -> &'static str {
        match self {
            Pace::Slow => "slow",
            Pace::Normal => "normal",
            Pace::Fast => "fast",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Pace::Slow => "Time to read every roll aloud",
            Pace::Normal => "Time to follow every roll",
            Pace::Fast => "Time for a glance",
        }
    }

    pub fn delay(self) -> Duration {
        Duration::from_millis(match self {
            Pace::Slow => 1600,
            Pace::Normal => 800,
            Pace::Fast => 250,
        })
    }
}
