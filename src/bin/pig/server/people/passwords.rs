//! Passwords, which are stored only as Argon2 hashes. Hashing is slow on purpose: do it in the pool.

use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Argon2, Params};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::server::refusal::{MAX_PASSWORD, MIN_PASSWORD, Refusal};
use crate::text;

/// OWASP's figure for one pass. Keep it over 32 MiB: glibc gives a block of that size back to the
/// system at once, whereas smaller ones pile up to hundreds of megabytes while somebody is guessing.
const MEMORY_KIB: u32 = 46 * 1024;

/// The one form of a password, whichever keyboard it was typed on. It is trimmed last, since an
/// accent by itself turns into a space and a mark.
pub fn normalised(typed: &str) -> String {
    typed.nfkc().collect::<String>().trim().to_string()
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

/// Argon2id, with a salt of its own. It fails only for lack of memory.
pub fn hash(typed: &str) -> Option<String> {
    let salt: [u8; 16] = rand::random();
    let costs = Params::new(MEMORY_KIB, 1, 1, None).ok()?;
    let hash = Argon2::from(costs).hash_password_with_salt(normalised(typed).as_bytes(), &salt);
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
    fn one_that_is_accepted_opens_its_hash_however_often_it_is_normalised() {
        for typed in [
            "´geheim1",
            "¨truffle¸",
            "\u{3000}truffle\u{a0}",
            "˜ ˜truffle",
        ] {
            assert_eq!(check(typed), Ok(()));
            assert_eq!(normalised(&normalised(typed)), normalised(typed));
        }
        assert!(matches("´geheim1", &hash(&normalised("´geheim1")).unwrap()));
    }

    #[test]
    fn a_hash_is_salted_and_matches_its_password_from_any_keyboard() {
        let stored = hash("caf\u{e9} 12").unwrap();
        assert!(stored.starts_with("$argon2id$v=19$m=47104,t=1,p=1$"));
        assert_ne!(Some(&stored), hash("caf\u{e9} 12").as_ref());
        assert!(matches("cafe\u{301} １２ ", &stored));
        assert!(!matches("CAF\u{c9} 12", &stored));
    }
}
