//! The options of `pig serve`.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::error::ServeError;
use super::people::access::Access;
use super::people::address::PublicAddress;
use super::registry::RegistryOptions;
use super::room::TableOptions;
use crate::jobs::Pool;
use crate::options::RuleOptions;
use crate::options::values::number;
use crate::play::numbers::{self, Limit, SEATS};
use crate::play::{Pace, RuleChoices, SettingsError};

const KEPT_GAMES: Limit = Limit::new("The number of games to keep", 0, 500_000);
const CONNECTIONS: Limit = Limit::new("The number of connections", 1, 100_000);

/// The options of `pig serve`.
#[derive(Debug, Args)]
#[command(allow_negative_numbers = true)]
pub struct ServeOptions {
    /// The address to listen on: 0.0.0.0 or :: lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub listen: IpAddr,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value = "2222")]
    pub port: u16,
    /// What invitations say, behind a router or in a container [default: where the visitor came in]
    #[arg(long, value_name = "HOST[:PORT]", value_parser = PublicAddress::parse)]
    pub address: Option<PublicAddress>,
    /// Let in only the keys in this file, which is like authorized_keys [default: anybody]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub keys: Option<PathBuf>,
    /// Always let in the keys in this file, and let their holders end tables and ban visitors
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub moderators: Option<PathBuf>,
    /// Make whoever is not yet a player give the password in this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub password_file: Option<PathBuf>,
    /// The most visitors at once
    #[arg(long, value_name = "N", default_value = "1000", value_parser = number(CONNECTIONS))]
    pub max_connections: u32,
    /// The most visitors from one address
    #[arg(long, value_name = "N", default_value = "100", value_parser = number(CONNECTIONS))]
    pub max_per_address: u32,
    /// Keep N finished games, and delete the oldest; 0 keeps no more [default: delete none]
    #[arg(long, value_name = "N", value_parser = number(KEPT_GAMES))]
    pub keep_games: Option<u32>,
    /// Start a table that Enter has made when N seats are filled [default: its maker starts it]
    #[arg(long, value_name = "N", value_parser = number(SEATS))]
    pub seats: Option<u32>,
    /// Let nobody talk at the tables
    #[arg(long)]
    pub no_talk: bool,
    /// Give the first game this seed and the next N + 1, for teaching and tests
    #[arg(long, value_name = "N", value_parser = numbers::parse_seed)]
    pub seed: Option<i64>,
    /// Copy the database to this new file and end, whether a server is running or not
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub backup: Option<PathBuf>,
    #[command(flatten, next_help_heading = "For a table that Enter has made")]
    pub rules: RuleOptions,
}

impl ServeOptions {
    pub fn for_registry(
        &self,
        usual_table: TableOptions,
        pace: Pace,
    ) -> Result<RegistryOptions, ServeError> {
        // Unfinished games outlast their connections, so there is room for more tables than visitors.
        Ok(RegistryOptions {
            access: Access::open(
                self.keys.as_deref(),
                self.moderators.as_deref(),
                self.password_file.as_deref(),
            )?,
            max_tables: 10 * self.max_connections.max(1000) as usize,
            max_tables_per_address: 10 * self.max_per_address.max(100) as usize,
            max_kept_games: self.keep_games.map(u64::from),
            max_bytes: 2 << 30,
            max_names: 100_000,
            max_new_names_per_address: 2 * u64::from(self.max_per_address.max(100)),
            usual_table,
            address: self.address.clone(),
            allows_talk: !self.no_talk,
            first_seed: self.seed,
            pace,
            pool: Pool::default(),
        })
    }

    /// The table that Enter makes in the lobby.
    pub fn usual_table(&self) -> Result<TableOptions, SettingsError> {
        let mut table = TableOptions {
            seats_wanted: self.seats.map(|seats| seats as usize),
            ..TableOptions::default()
        };
        table.settings.choices = self.rules.over(RuleChoices::default());
        table.check()?;
        Ok(table)
    }
}
