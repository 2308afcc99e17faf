//! The rules of Pig. Every other part of the project plays through [`PigGame`].
//!
//! ```
//! use pig_dice::{PigGame, Rolls, Rules};
//!
//! let mut game = PigGame::new(Rules::classic(), &["Ann", "Bob"], Rolls::given(&[4, 5, 6, 1]))?;
//! game.roll()?; // Ann rolls 4,
//! game.roll()?; // then 5,
//! game.hold()?; // and banks 9.
//! game.roll()?; // Bob rolls 6,
//! game.roll()?; // then a pig, and banks nothing.
//! assert_eq!(game.players()[0].score(), 9);
//! assert_eq!(game.players()[1].score(), 0);
//! # Ok::<(), pig_dice::GameError>(())
//! ```
//!
//! A good order to read the files in: `die`, `player`, `rules`, `event`, then `pig_game`.

mod die;
mod error;
mod event;
mod pig_game;
mod player;
mod rolls;
mod rules;
mod throw;

pub use die::Die;
pub use error::GameError;
pub use event::{Action, Event};
pub use pig_game::PigGame;
pub use player::PigGamePlayer;
pub use rolls::Rolls;
pub(crate) use rules::Outcome;
pub use rules::{Rules, Variant};
pub use throw::Throw;
