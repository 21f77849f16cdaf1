//! Maps from Tiled and LDtk.
