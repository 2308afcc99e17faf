/// How many scores are tried, in each range that the rule is drawn from.
const SAMPLES: u32 = 12;

/// Best play in three numbers: where to hold, how to allow for the gap, and when to roll for the win.
///
/// ```
/// use pig_dice::{GameSolver, Rules, Situation};
///
/// let rule = GameSolver::new(Rules::classic(), 2)?.simple_rule();
/// assert_eq!((rule.hold_near, rule.race_from), (21, 71));
/// assert_eq!(rule.situation(10, 45), Situation::Behind);
/// assert!(rule.hold_at(10, 45) > Some(21));
/// # Ok::<(), pig_dice::NoExactOdds>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SimpleRule {
    /// Where best play usually holds when the scores are level.
    pub hold_near: u32,
    /// Add 1 for every so many points behind, and take 1 off for every so many ahead. There is none
    /// where the gap hardly matters before the race.
    pub gap_per_point: Option<u32>,
    /// Once anybody has this score, best play mostly rolls for the win. In a short game it is 0.
    pub race_from: u32,
}

/// How a player stands at the start of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Situation {
    /// Behind by more than half of a good turn.
    Behind,
    /// Neither behind nor ahead.
    Level,
    /// Ahead by more than half of a good turn.
    Ahead,
    /// Best play rolls until it reaches the target.
    Race,
}

/// Where best play first holds, given everybody's scores and the seat that is to move.
type FirstHold<'a> = &'a dyn Fn(&[u32], usize) -> Option<u32>;

impl SimpleRule {
    pub(super) fn new(target: u32, players: usize, first_hold: FirstHold) -> SimpleRule {
        let scores: Vec<u32> = (0..target).collect();
        let is_before_race = |&lead: &u32| !is_race(lead, target, players, first_hold);
        let race_from = scores.partition_point(is_before_race) as u32;

        let mut holds = Vec::new();
        for score in samples(race_from) {
            for seat in 0..players {
                holds.extend(first_hold(&vec![score; players], seat));
            }
        }
        holds.sort_unstable();
        let mut hold_near = holds.get(holds.len() / 2).copied().unwrap_or(target);
        // If the first good turn starts the race, that turn is the only one to hold in.
        if race_from <= hold_near {
            hold_near = first_hold(&vec![0; players], 0).unwrap_or(hold_near);
        }
        let gap_per_point =
            gap_per_point(race_from, target, players, first_hold).filter(|_| race_from > hold_near);
        SimpleRule {
            hold_near,
            gap_per_point,
            race_from,
        }
    }

    /// Where this rule holds, when the best of the others has `opponent`. With `None` it rolls for the win.
    pub fn hold_at(&self, score: u32, opponent: u32) -> Option<u32> {
        if score.max(opponent) >= self.race_from {
            return None;
        }
        let change = self
            .gap_per_point
            .map_or(0, |gap| score.abs_diff(opponent) / gap);
        Some(if score < opponent {
            self.hold_near + change
        } else {
            self.hold_near.saturating_sub(change).max(1)
        })
    }

    /// How this rule has a player with `score` stand, when the best of the others has `opponent`.
    pub fn situation(&self, score: u32, opponent: u32) -> Situation {
        self.standing(score, opponent, score.max(opponent) >= self.race_from)
    }

    /// The same, where it is known whether best play rolls for the win.
    pub fn standing(&self, score: u32, opponent: u32, is_race: bool) -> Situation {
        if is_race {
            Situation::Race
        } else if score.abs_diff(opponent) <= self.hold_near / 2 {
            Situation::Level
        } else if score < opponent {
            Situation::Behind
        } else {
            Situation::Ahead
        }
    }
}

/// From the straight line that best fits where best play holds before the race, against the gap.
fn gap_per_point(
    race_from: u32,
    target: u32,
    players: usize,
    first_hold: FirstHold,
) -> Option<u32> {
    let (mut products, mut squares) = (0.0, 0.0);
    for low in samples(race_from) {
        for high in samples(race_from).filter(|&high| high > low) {
            let hold = |own: u32, others: u32| {
                let mut scores = vec![others; players];
                scores[0] = own;
                first_hold(&scores, 0)
                    .filter(|total| own + total < target)
                    .map(f64::from)
            };
            if let (Some(behind), Some(ahead)) = (hold(low, high), hold(high, low)) {
                let gap = 2.0 * f64::from(high - low);
                products += gap * (behind - ahead);
                squares += gap * gap;
            }
        }
    }
    let gap = (squares / products).round().max(1.0) as u32;
    (products > 0.0 && gap < race_from).then_some(gap)
}

/// Whether best play rolls for the win in two turns of three, when the leader has `lead` and the
/// others have at least half of that, as they usually do.
fn is_race(lead: u32, target: u32, players: usize, first_hold: FirstHold) -> bool {
    let (mut turns, mut for_the_win) = (0, 0);
    for gap in samples(lead / 2 + 1) {
        let mut scores = vec![lead - gap; players];
        scores[0] = lead;
        for seat in 0..players {
            turns += 1;
            if first_hold(&scores, seat).is_some_and(|total| scores[seat] + total >= target) {
                for_the_win += 1;
            }
        }
    }
    3 * for_the_win >= 2 * turns
}

/// Scores spread evenly below `end`.
fn samples(end: u32) -> impl Iterator<Item = u32> {
    (0..SAMPLES).map(move |step| (2 * step + 1) * end / (2 * SAMPLES))
}
