//! Who gets into `pig serve`, and with what kind of client.

use std::fs;
use std::sync::Arc;

use russh::client::{self, Config};
use russh::kex;

use crate::home::{Home, PIG};
use crate::pig_serve::{RUNTIME, Server, Trusting, new_key};

#[test]
fn a_client_with_only_an_older_key_exchange_gets_in() {
    let home = Home::new();
    let server = Server::start(PIG, home.path(), "");
    for name in [
        kex::ECDH_SHA2_NISTP256,
        kex::ECDH_SHA2_NISTP384,
        kex::ECDH_SHA2_NISTP521,
    ] {
        let mut config = Config::default();
        config.preferred.kex = vec![name].into();
        let mut ann = server.visit_with(config, "ann", None, "tables");
        assert_eq!(ann.exit_status(), Some(0));
    }
}

#[test]
fn any_password_is_as_good_as_no_key() {
    let home = Home::new();
    let keys = home.path().join("keys");
    fs::write(&keys, new_key().public_key().to_openssh().unwrap()).unwrap();
    let with_keys = format!("--keys {}", keys.display());
    for (options, gets_in) in [("", true), (with_keys.as_str(), false)] {
        let server = Server::start(PIG, home.path(), options);
        let answer = RUNTIME.block_on(async {
            let address = ("127.0.0.1", server.port);
            let mut ssh = client::connect(Arc::default(), address, Trusting)
                .await
                .unwrap();
            ssh.authenticate_password("ann", "anything").await.unwrap()
        });
        assert_eq!(answer.success(), gets_in);
    }
}
