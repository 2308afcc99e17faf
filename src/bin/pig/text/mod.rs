//! Text that has to line up, read well and be safe to print.

mod phrases;
mod safety;
mod typing;
mod width;

pub use phrases::{age, capitalise, cause, count, list, percent, random_code, sentence};
pub use safety::{escape, escape_path, is_control, quote};
pub use typing::{fold, names_utf8};
pub use width::{clip, ending, pad, shorten, table, width, wrap};
