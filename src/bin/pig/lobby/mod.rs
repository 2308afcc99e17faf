//! Tables on a server: who has which seat, who is there, and what each may ask for. Like `table`,
//! this reads no clock, file or socket.
//!
//! Start reading at [`Room`].

mod request;
mod room;
mod talk;
mod view;
mod waiting;

pub use request::{LobbyRequest, Refusal, RoomCommand, TableOptions};
pub use room::{MAX_MOVES, Member, Room, VisitorId};
pub use talk::Remark;
pub use view::{Listing, Player, RoomView, Stage};
