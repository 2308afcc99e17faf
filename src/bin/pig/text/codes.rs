//! Random IDs and codes.

/// So many of these ASCII letters, each drawn with a generator that is fit for secrets.
pub fn random_code(letters: &[u8], length: usize) -> String {
    let draw = |_| char::from(letters[rand::random_range(0..letters.len())]);
    (0..length).map(draw).collect()
}
