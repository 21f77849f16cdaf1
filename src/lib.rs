//! hopstep is a platformer that feels the same on every monitor, and a bench for game loops.
//!
//! The library's supported interface is [`timing`]. Everything else is the game, which the
//! default `game` feature adds and the `hopstep` command runs.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod timing;

#[cfg(feature = "game")]
mod draw;
#[cfg(feature = "game")]
mod lab;
#[cfg(feature = "game")]
mod level;
#[cfg(feature = "game")]
mod net;
#[cfg(feature = "game")]
mod play;
#[cfg(feature = "game")]
mod raster;
#[cfg(feature = "game")]
mod scene;
#[cfg(feature = "game")]
mod sim;
#[cfg(feature = "game")]
mod text;
