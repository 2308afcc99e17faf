use std::collections::VecDeque;

use rand_mt::Mt;

use super::GameError;

/// Where a game's rolls come from: a seed, or a list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rolls(Source);

/// The two kinds of [`Rolls`].
#[derive(Debug, Clone, PartialEq, Eq)]
enum Source {
    Seeded(Box<Mt>),
    Given(VecDeque<u32>),
}

impl Rolls {
    /// The rolls that CPython gives for `random.seed(seed)`, then `random.randint(1, faces)`.
    pub fn seeded(seed: i64) -> Rolls {
        // CPython drops the sign, and keys its generator with as few 32-bit words as it can.
        let low = seed.unsigned_abs() as u32;
        let high = (seed.unsigned_abs() >> 32) as u32;
        let key = if high == 0 {
            vec![low]
        } else {
            vec![low, high]
        };
        Rolls(Source::Seeded(Box::new(Mt::new_with_key(key))))
    }

    /// These faces, in this order. Rolling past the last one is an error.
    pub fn given(faces: &[u32]) -> Rolls {
        Rolls(Source::Given(VecDeque::from(faces.to_vec())))
    }

    /// Checks that `count` rolls can be had, so that a throw never stops half way.
    pub(super) fn check(&self, count: usize, faces: u32) -> Result<(), GameError> {
        if let Source::Given(list) = &self.0 {
            for index in 0..count {
                let face = *list.get(index).ok_or(GameError::OutOfRolls)?;
                if face < 1 || face > faces {
                    return Err(GameError::NoSuchFace { face, faces });
                }
            }
        }
        Ok(())
    }

    /// Takes the next roll for a die with this many faces.
    pub(super) fn next(&mut self, faces: u32) -> Result<u32, GameError> {
        self.check(1, faces)?;
        match &mut self.0 {
            Source::Given(list) => list.pop_front().ok_or(GameError::OutOfRolls),
            // As CPython does: keep as many bits as `faces` has, until they make a small enough
            // number. Taking a remainder instead would favour the low faces.
            Source::Seeded(generator) => loop {
                let number = generator.next_u32() >> faces.leading_zeros();
                if number < faces {
                    return Ok(number + 1);
                }
            },
        }
    }
}
