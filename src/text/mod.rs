//! Users' text files: reading them however they were saved, and saying what is wrong with them.

mod files;
mod json;
mod problem;
mod rates;
mod source;
mod words;

pub use files::{Files, MemoryFiles};
pub use problem::Problem;
pub use rates::{REFRESH_RATES_HZ, named, parse_loop, parse_refresh, parse_tick_rate};
pub use source::{Fault, Source};
pub use words::{
    closest, counted, first_few, list, list_with, printable, printable_path, short, suggest, wrap,
};

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(text: impl std::fmt::Display) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "{text}");
}
