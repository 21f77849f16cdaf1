//! Users' text files: reading them however they were saved, and saying what is wrong with them.

mod problem;
mod source;

pub use problem::{Problem, closest, list, printable};
pub use source::Source;

/// A number as a person would write it: at most `decimals` places, and no trailing zeros.
pub fn short(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    let text = if decimals == 0 { &text } else { text.trim_end_matches('0').trim_end_matches('.') };
    if text == "-0" { "0" } else { text }.to_owned()
}
