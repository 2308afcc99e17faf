//! Who gets into `pig serve`, and with what kind of client.

use russh::client::Config;
use russh::kex;

use crate::home::{Home, PIG};
use crate::pig_serve::Server;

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
