//! Reading a file of public keys, which is like OpenSSH's `authorized_keys`.

use std::io::{self, Read};
use std::path::Path;

use russh::keys::{Algorithm, HashAlg, PublicKey};

use crate::platform::files;
use crate::server::refusal::KeyError;

/// Room for some thousands of keys.
const MAX_BYTES: u64 = 4 << 20;

/// The options of `authorized_keys` that are about a terminal, or what this server never does: it
/// forwards nothing, runs no `~/.ssh/rc`, and does not check that a security key was touched.
const KNOWN_OPTIONS: [&str; 15] = [
    "agent-forwarding",
    "no-agent-forwarding",
    "no-port-forwarding",
    "no-pty",
    "no-touch-required",
    "no-user-rc",
    "no-x11-forwarding",
    "permitlisten",
    "permitopen",
    "port-forwarding",
    "pty",
    "restrict",
    "tunnel",
    "user-rc",
    "x11-forwarding",
];

/// What people send in place of a public key's line: words from its first line, and what to say.
const OTHER_FORMATS: [(&str, &str); 5] = [
    (
        "BEGIN SSH2 PUBLIC KEY",
        "this key is in PuTTY's export format (RFC 4716). Convert it with: ssh-keygen -i -f FILE",
    ),
    (
        "BEGIN PUBLIC KEY",
        "this key is in PKCS8 format. Convert it with: ssh-keygen -i -m PKCS8 -f FILE",
    ),
    (
        "BEGIN RSA PUBLIC KEY",
        "this key is in PEM format. Convert it with: ssh-keygen -i -m PEM -f FILE",
    ),
    (
        "PuTTY-User-Key-File",
        "this is a private key of PuTTY's. Its owner gets the public one with: puttygen FILE -L",
    ),
    (
        "PRIVATE KEY--",
        "this is a private key. Its owner gets the public one with: ssh-keygen -y -f FILE",
    ),
];

/// The fingerprints of the keys in a text, or the number of a bad line and what is wrong with it.
pub fn parse(text: &str) -> Result<Vec<String>, (usize, KeyError)> {
    let text = text.replace("\r\n", "\n");
    let mut keys = Vec::new();
    for (index, line) in text.split(['\n', '\r']).enumerate() {
        // Joining files can leave a byte order mark on any line.
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        match parse_line(line) {
            Ok(key) => keys.push(fingerprint(&key)),
            Err(problem) => return Err((index + 1, problem)),
        }
    }
    Ok(keys)
}

pub fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

fn parse_line(line: &str) -> Result<PublicKey, KeyError> {
    let words: Vec<&str> = line.split_whitespace().collect();
    if let Some((start, key)) = find_key(&words) {
        check_options(&words[..start].join(" "))?;
        check_algorithm(&key)?;
        return Ok(key);
    }
    for (sign, advice) in OTHER_FORMATS {
        if line.contains(sign) {
            return Err(KeyError::OtherFormat(advice));
        }
    }
    Err(KeyError::NotAKey)
}

/// A key that could never log in must not seem to have been let in.
fn check_algorithm(key: &PublicKey) -> Result<(), KeyError> {
    match key.algorithm() {
        Algorithm::Ed25519
        | Algorithm::Ecdsa { .. }
        | Algorithm::Rsa { .. }
        | Algorithm::SkEd25519
        | Algorithm::SkEcdsaSha2NistP256 => Ok(()),
        other => Err(KeyError::Algorithm(other.to_string())),
    }
}

/// A key must not be let in without a restriction that its line asks for.
fn check_options(options: &str) -> Result<(), KeyError> {
    // As in OpenSSH, a later option overrides an earlier one.
    let mut forbids_terminal = None;
    for option in options.split_terminator(',') {
        let name = option.split('=').next().unwrap_or(option).to_lowercase();
        let is_known = KNOWN_OPTIONS.contains(&name.as_str());
        // After a space there could be another option.
        if !is_known || option.contains(' ') {
            return Err(KeyError::UnknownOption(option.to_string()));
        }
        match name.as_str() {
            "restrict" | "no-pty" => forbids_terminal = Some(option),
            "pty" => forbids_terminal = None,
            _ => {}
        }
    }
    match forbids_terminal {
        Some(option) => Err(KeyError::ForbidsTerminal(option.to_string())),
        None => Ok(()),
    }
}

/// A key is two words, after any options. russh's own reader of such lines takes options for a
/// key's type unless the line ends in a comment.
fn find_key(words: &[&str]) -> Option<(usize, PublicKey)> {
    for (start, pair) in words.windows(2).enumerate() {
        if let Ok(key) = pair.join(" ").parse() {
            return Some((start, key));
        }
    }
    None
}

/// Reads a file of keys, unless it is far too large to be one.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    files::open_to_read(path)?
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use russh::keys::{Algorithm, PrivateKey};

    use super::*;

    fn new_line() -> String {
        let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap();
        key.public_key().to_openssh().unwrap()
    }

    fn problem(text: &str) -> String {
        let (line, problem) = parse(text).unwrap_err();
        format!("line {line}: {problem}")
    }

    #[test]
    fn options_that_change_nothing_here_are_accepted() {
        let key = new_line();
        for options in [
            "restrict,pty",
            "no-touch-required",
            "RESTRICT,no-touch-required,Pty,X11-forwarding",
            r#"restrict,pty,port-forwarding,permitopen="localhost:80""#,
        ] {
            let text = format!("{key}\n\u{feff}{options} {key} ann@laptop\n");
            assert_eq!(parse(&text).unwrap().len(), 2);
        }
    }

    #[test]
    fn a_restriction_that_would_be_ignored_is_refused() {
        let key = new_line();
        for (options, words) in [
            ("restrict", "Write restrict,pty"),
            ("pty,restrict", "Write restrict,pty"),
            ("no-pty", "forbids a terminal"),
            ("restrict,pty,verify-required", "verify-required"),
            ("cert-authority", "cert-authority"),
            (r#"command="a,pty""#, "command"),
            (r#"tunnel="1" from="192.0.2.1""#, "from"),
        ] {
            let problem = problem(&format!("{options} {key}"));
            assert!(problem.contains(words), "{problem}");
        }
    }

    #[test]
    fn a_key_that_cannot_log_in_is_refused_by_its_line() {
        let dsa = "ssh-dss AAAAB3NzaC1kc3MAAAABFwAAAAELAAAAAQQAAAABCA==";
        let problem = problem(&format!("{}\n{dsa}", new_line()));
        assert!(
            problem.contains("line 2: Pig cannot use a key of the type \"ssh-dss\""),
            "{problem}"
        );
    }

    #[test]
    fn another_format_is_named_with_the_way_to_convert_it() {
        for (first_line, words) in [
            (
                "---- BEGIN SSH2 PUBLIC KEY ----",
                "(RFC 4716). Convert it with: ssh-keygen -i -f",
            ),
            ("-----BEGIN PUBLIC KEY-----", "-m PKCS8"),
            ("-----BEGIN RSA PUBLIC KEY-----", "-m PEM"),
            ("PuTTY-User-Key-File-3: ssh-ed25519", "puttygen"),
            ("-----BEGIN OPENSSH PRIVATE KEY-----", "a private key"),
        ] {
            let problem = problem(&format!("{}\r\n{first_line}\r\nAAAA\r\n", new_line()));
            assert!(
                problem.contains("line 2") && problem.contains(words),
                "{problem}"
            );
        }
    }
}
