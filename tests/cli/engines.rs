//! `new --engine`, `check --engine` and `export`.
