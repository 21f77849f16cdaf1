//! Opening maps from Tiled and LDtk.

pub fn run() {}
