//! Solving levels.

pub fn run() {}
