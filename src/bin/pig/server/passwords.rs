//! Passwords, which are stored only as Argon2 hashes. Hashing is slow on purpose: do it in the pool.

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::room::{MAX_PASSWORD, MIN_PASSWORD, Refusal};
use crate::text;

/// The one form of a password, whichever keyboard it was typed on.
pub fn normalised(typed: &str) -> String {
    typed.trim().nfkc().collect()
}

/// Whether this can be a new password.
pub fn check(typed: &str) -> Result<(), Refusal> {
    let password = normalised(typed);
    if password.contains(|c| text::is_control(c) || c == char::REPLACEMENT_CHARACTER) {
        Err(Refusal::PasswordIsNotText)
    } else if password.graphemes(true).count() < MIN_PASSWORD
        || password.chars().count() > MAX_PASSWORD
    {
        Err(Refusal::PasswordLength)
    } else {
        Ok(())
    }
}

/// Argon2id with the crate's default costs, and a salt of its own. It fails only for lack of memory.
pub fn hash(typed: &str) -> Option<String> {
    let salt: [u8; 16] = rand::random();
    let hash = Argon2::default().hash_password_with_salt(normalised(typed).as_bytes(), &salt);
    Some(hash.ok()?.to_string())
}

pub fn matches(typed: &str, hash: &str) -> bool {
    Argon2::default()
        .verify_password(normalised(typed).as_bytes(), hash)
        .is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_is_salted_and_matches_its_password_from_any_keyboard() {
        let stored = hash("caf\u{e9} 12").unwrap();
        assert!(stored.starts_with("$argon2id$") && Some(&stored) != hash("caf\u{e9} 12").as_ref());
        assert!(matches("cafe\u{301} １２ ", &stored));
        assert!(!matches("CAF\u{c9} 12", &stored));
    }
}
