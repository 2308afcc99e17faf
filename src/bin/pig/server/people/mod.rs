//! Who a visitor is: their name, keys, password and address.

pub mod access;
pub mod address;
pub mod keys;
pub mod names;
pub mod passwords;
pub mod visitor;

/// No two players ever have the same.
pub type PlayerId = i64;

/// The owner of a name.
#[derive(Clone, PartialEq)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    /// Its hash. This type is not `Debug`, so that it cannot reach a log.
    pub password: Option<String>,
    pub resets: u32,
    pub is_banned: bool,
}
