use super::risk::{self, Risk};
use crate::game::{Outcome, Rules};

/// The rules' account of a throw, as chances.
#[derive(Debug, Clone)]
pub struct Throws {
    pub pig: f64,
    pub wipeout: f64,
    /// `gains[n]` is the chance of scoring `n` points.
    pub gains: Vec<f64>,
    /// Each `(n, gains[n] - gains[n - 1])` that is not 0. One die of any size has just two.
    pub edges: Vec<(usize, f64)>,
}

impl Throws {
    pub fn of(rules: Rules) -> Throws {
        let outcomes: Vec<_> = risk::outcomes(rules).collect();
        let mut gains = Vec::new();
        for &outcome in &outcomes {
            if let Outcome::Points(points) = outcome {
                // One 0 to spare at the end, so that the last edge is found like the others.
                gains.resize(gains.len().max(points as usize + 2), 0.0);
                gains[points as usize] += 1.0 / outcomes.len() as f64;
            }
        }
        let edges = (1..gains.len()).map(|n| (n, gains[n] - gains[n - 1]));
        let edges = edges.filter(|&(_, change)| change != 0.0).collect();
        let risk = Risk::of(rules);
        Throws {
            pig: risk.pig(),
            wipeout: risk.wipeout(),
            gains,
            edges,
        }
    }
}
