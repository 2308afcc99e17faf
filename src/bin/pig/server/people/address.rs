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

/// What to give `ssh`: the `public` address if the host has set one, or else the one that is `reached`.
pub fn for_ssh(public: Option<&PublicAddress>, reached: SocketAddr) -> String {
    let host = public.map_or(reached.ip().to_canonical().to_string(), |public| {
        public.host.clone()
    });
    match public
        .and_then(|public| public.port)
        .unwrap_or(reached.port())
    {
        22 => format!("NAME@{host}"),
        port => format!("-p {port} NAME@{host}"),
    }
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
    fn an_address_is_a_host_and_perhaps_a_port() {
        let reached = ([10, 0, 0, 2], 2222).into();
        for (typed, words) in [
            ("pig.example.org", "-p 2222 NAME@pig.example.org"),
            ("pig.example.org:22", "NAME@pig.example.org"),
            ("192.0.2.1:80", "-p 80 NAME@192.0.2.1"),
            ("2001:db8::1", "-p 2222 NAME@2001:db8::1"),
            ("[2001:db8::1]:80", "-p 80 NAME@2001:db8::1"),
        ] {
            assert_eq!(
                for_ssh(Some(&PublicAddress::parse(typed).unwrap()), reached),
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
