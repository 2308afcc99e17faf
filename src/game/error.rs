/// Why a game could not start, or an action was refused. A refused action changes nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// There were fewer than two players.
    #[error("a game needs two players or more")]
    TooFewPlayers,
    /// The die had fewer than two faces.
    #[error("a die needs two faces or more")]
    TooFewFaces,
    /// A two-dice variant was asked for with other than six faces.
    #[error("a game with two dice is played with 6 faces only")]
    NeedsSixFaces,
    /// The target was 0.
    #[error("the target must be 1 or more")]
    ZeroTarget,
    /// A player would have started with the target already reached.
    #[error("a starting score must be below the target")]
    StartsAtTarget,
    /// A player held at 0 under rules that allow no pass.
    #[error("a turn starts with a roll")]
    MustRollFirst,
    /// Somebody has already won.
    #[error("the game is over")]
    GameOver,
    /// The given rolls were used up.
    #[error("the given rolls have run out")]
    OutOfRolls,
    /// A throw was given with too many faces, or too few.
    #[error("a throw is {}", if *dice == 1 { "one face" } else { "two faces" })]
    #[non_exhaustive]
    WrongDiceCount {
        /// How many dice the rules have.
        dice: usize,
    },
    /// A given roll is not on the die.
    #[error("a die with {faces} faces cannot show {face}")]
    #[non_exhaustive]
    NoSuchFace {
        /// The roll that was given.
        face: u32,
        /// How many faces the die has.
        faces: u32,
    },
}
