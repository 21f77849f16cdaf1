//! Users' text files: reading them however they were saved, and saying what is wrong with them.

mod output;
mod problem;
mod source;

pub use output::check_output;
pub use problem::{Problem, closest, list, printable};
pub use source::Source;

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(text: impl std::fmt::Display) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "{text}");
}

/// A number as a person would write it: at most `decimals` places, and no trailing zeros.
pub fn short(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    let text = if decimals == 0 { &text } else { text.trim_end_matches('0').trim_end_matches('.') };
    if text == "-0" { "0" } else { text }.to_owned()
}
