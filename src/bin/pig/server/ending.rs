//! How a visit ends.

const REFUSED: u32 = 1;
const USAGE_ERROR: u32 = 2;

/// The last thing that a visitor is sent.
#[derive(Debug, Default, PartialEq)]
pub struct Ending {
    pub output: String,
    /// For standard error, if there is any.
    pub error: String,
    pub status: u32,
}

impl Ending {
    pub fn saying(output: String) -> Ending {
        Ending {
            output,
            ..Ending::default()
        }
    }

    pub fn refusal(why: impl ToString) -> Ending {
        Ending {
            error: why.to_string(),
            status: REFUSED,
            ..Ending::default()
        }
    }

    pub fn usage_error(why: impl ToString) -> Ending {
        Ending {
            status: USAGE_ERROR,
            ..Ending::refusal(why)
        }
    }
}
