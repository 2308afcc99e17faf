//! Text that has to line up, read well and be safe to print.

mod codes;

mod phrases;
mod safety;
mod spreadsheet;
mod typing;
mod width;

pub use codes::random_code;

pub use phrases::{
    age, alternatives, capitalise, cause, count, fine_percent, list, on_or_off, percent, sentence,
};
#[cfg(feature = "serve")]
pub use safety::single_spaced;
pub use safety::{
    MAX_MARKS, escape, escape_path, has_too_many_marks, is_control, is_invisible, quote,
};
pub use spreadsheet::{csv, text_cell};
pub use typing::{fold, names_utf8};
pub use width::{clip, ending, fitting, headings, pad, shorten, table, width, wrap};
