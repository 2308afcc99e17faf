//! Where friends reach the server, and what counts as one visitor's address.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

/// A host's name or address, and its port if that is not the one that the server listens on.
#[derive(Debug, Clone, PartialEq)]
pub struct PublicAddress {
    pub host: String,
    pub port: Option<u16>,
}

impl PublicAddress {
    /// `HOST` or `HOST:PORT`. With a port, an IPv6 address is in brackets.
    pub fn parse(typed: &str) -> Result<PublicAddress, &'static str> {
        let typed = typed.trim();
        if let Ok(address) = typed.trim_matches(['[', ']']).parse::<IpAddr>() {
            return Ok(PublicAddress {
                host: address.to_string(),
                port: None,
            });
        }
        let (host, port) = match typed.rsplit_once(':') {
            Some((host, port)) => (host.trim_matches(['[', ']']), Some(port)),
            None => (typed, None),
        };
        // Friends paste this into a shell.
        let is_name = host.starts_with(char::is_alphanumeric)
            && host
                .chars()
                .all(|c| c.is_alphanumeric() || ".-_".contains(c));
        if !is_name && host.parse::<IpAddr>().is_err() {
            return Err(
                "give a host's name or address, such as pig.example.org or pig.example.org:2222",
            );
        }
        match port.map(str::parse).transpose() {
            Ok(Some(0)) | Err(_) => Err("a port runs from 1 to 65535"),
            Ok(port) => Ok(PublicAddress {
                host: host.to_string(),
                port,
            }),
        }
    }
}

/// Where `ssh` finds the server.
#[derive(Debug, Clone)]
pub struct SshAddress {
    host: String,
    port: u16,
}

impl SshAddress {
    /// The `public` address if the host has set one, or else the one that is `reached`.
    pub fn new(public: Option<&PublicAddress>, reached: SocketAddr) -> SshAddress {
        let host = public.map(|public| public.host.clone());
        SshAddress {
            host: host.unwrap_or(reached.ip().to_canonical().to_string()),
            port: public
                .and_then(|public| public.port)
                .unwrap_or(reached.port()),
        }
    }

    /// It can be pasted as it stands. Without a name, `ssh` gives that of the user's own account.
    pub fn command(&self, name: Option<&str>) -> String {
        format!("ssh {}", self.arguments(name))
    }

    pub fn command_to_join(&self, name: Option<&str>, code: &str) -> String {
        format!("ssh -t {} join {code}", self.arguments(name))
    }

    fn arguments(&self, name: Option<&str>) -> String {
        let user = name.map_or(String::new(), |name| format!("{}@", as_user(name)));
        match self.port {
            22 => format!("{user}{}", self.host),
            port => format!("-p {port} {user}{}", self.host),
        }
    }
}

/// A name as a shell and OpenSSH will take it. OpenSSH refuses some marks in a user name, so each
/// gives way to one that looks like it, which the server takes for the same.
fn as_user(name: &str) -> String {
    let mut user = String::new();
    for c in name.chars() {
        let is_like_an_option = c == '-' && (user.is_empty() || user.ends_with(' '));
        if c == '\'' {
            user.push('’');
        } else if "`\";&<>|(){}\\$".contains(c) || is_like_an_option {
            // The full-width forms of ASCII are so far above it.
            user.extend(char::from_u32(u32::from(c) + 0xFEE0));
        } else {
            user.push(c);
        }
    }
    if user.chars().all(char::is_alphanumeric) {
        return user;
    }
    shlex::try_quote(&user).map_or(user.clone(), String::from)
}

/// What counts as one address. In IPv6 one home has a whole /64.
pub fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_makes_a_user_that_openssh_takes_and_the_server_knows_again() {
        for name in [
            "Ann",
            "Mary Jane",
            "O'Brien",
            "-x",
            "A -B",
            "a;b",
            "(Al)",
            "\"Q\"",
            "$HOME",
            "a\\",
            "Zoë",
            "a`b",
            "{a|b}&<>",
        ] {
            let words = shlex::split(&as_user(name)).unwrap();
            let [user] = &words[..] else {
                panic!("{words:?}")
            };
            assert!(!user.contains(|c| "'`\";&<>|(){}\\$".contains(c)), "{user}");
            assert!(!user.starts_with('-') && !user.contains(" -"), "{user}");
            assert!(
                crate::server::people::names::are_alike(user, name),
                "{user}"
            );
        }
    }

    #[test]
    fn an_address_is_a_host_and_perhaps_a_port() {
        let reached = ([10, 0, 0, 2], 2222).into();
        for (typed, words) in [
            ("pig.example.org", "-p 2222 pig.example.org"),
            ("pig.example.org:22", "pig.example.org"),
            ("192.0.2.1:80", "-p 80 192.0.2.1"),
            ("2001:db8::1", "-p 2222 2001:db8::1"),
            ("[2001:db8::1]:80", "-p 80 2001:db8::1"),
        ] {
            assert_eq!(
                SshAddress::new(Some(&PublicAddress::parse(typed).unwrap()), reached)
                    .arguments(None),
                words
            );
        }
        for typed in [
            "",
            ":80",
            "pig:",
            "pig:0",
            "pig:70000",
            "a b",
            "a;b",
            "-oX",
            "ssh://pig",
            "ann@pig",
        ] {
            assert!(PublicAddress::parse(typed).is_err(), "{typed}");
        }
    }
}
