//! A round has a spread if no more than six in ten of its questions have any one thing in common:
//! being in the race, being before it, or a right answer.

use pig_dice::Situation;

use super::{Question, Round};

/// Up to this target every answer is tried. Above it, so many are, evenly spaced.
const MOST_ANSWERS: u32 = 200;

/// A question that may be asked.
pub struct Candidate {
    pub question: Question,
    /// For each thing that questions can have in common, whether this one has it.
    features: Vec<bool>,
}

impl Candidate {
    pub fn new(question: Question, round: &Round) -> Candidate {
        let is_race = round.situation(&question) == Situation::Race;
        let mut features = vec![is_race, !is_race];
        let target = round.options.rules.target;
        for total in (1..=target)
            .rev()
            .step_by(target.div_ceil(MOST_ANSWERS) as usize)
        {
            features.push(round.is_right(&question, total));
        }
        Candidate { question, features }
    }
}

/// All that are `kept`, and enough `new` ones to make `count`, with a spread if they allow one.
pub fn fill<'a>(kept: &'a [Candidate], new: &'a [Candidate], count: usize) -> Vec<&'a Candidate> {
    let (first, spare) = new.split_at(count - kept.len());
    let mut chosen: Vec<&Candidate> = kept.iter().chain(first).collect();
    for candidate in spare {
        if is_spread(&chosen) {
            break;
        }
        // One more comes in, and the new one that is most like the rest goes out.
        chosen.push(candidate);
        let common = too_common(&chosen, count);
        let likeness = |&place: &usize| {
            let features = &chosen[place].features;
            common.iter().filter(|&&feature| features[feature]).count()
        };
        let most_alike = (kept.len()..chosen.len()).max_by_key(likeness);
        chosen.remove(most_alike.unwrap_or(count));
    }
    chosen
}

pub fn is_spread(chosen: &[&Candidate]) -> bool {
    too_common(chosen, chosen.len()).is_empty()
}

/// The features that too many have, for a round of `count`. In the shortest rounds, two may.
fn too_common(chosen: &[&Candidate], count: usize) -> Vec<usize> {
    let most = (count * 6 / 10).max(2);
    let having = |feature: usize| chosen.iter().filter(|one| one.features[feature]).count();
    let features = 0..chosen[0].features.len();
    features.filter(|&feature| having(feature) > most).collect()
}
