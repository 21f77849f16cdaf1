//! Reading and diagnosing captures of frame times.

pub fn run() {}
