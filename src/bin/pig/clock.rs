//! The one place where the time of day is read.

use crate::play::Moment;

pub fn now() -> Moment {
    Moment {
        instant: std::time::Instant::now(),
        timestamp: jiff::Timestamp::now(),
    }
}
