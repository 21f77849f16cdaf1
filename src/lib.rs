//! hopstep is a platformer that feels the same on every monitor, and a bench for game loops.
//!
//! The library's interface is [`timing`]. Everything else is the game, which the default `game`
//! feature adds and the `hopstep` command runs.

#![forbid(unsafe_code)]
// A web page has no use for what only the commands call.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[warn(missing_docs)]
pub mod timing;

#[cfg(feature = "game")]
mod text;

#[cfg(feature = "game")]
mod level;

#[cfg(feature = "game")]
mod sim;

#[cfg(feature = "game")]
mod scene;

#[cfg(feature = "game")]
mod raster;

#[cfg(feature = "game")]
mod draw;

#[cfg(feature = "game")]
mod net;

#[cfg(feature = "game")]
mod play;

#[cfg(feature = "game")]
mod lab;

#[cfg(feature = "game")]
mod solve;

#[cfg(feature = "game")]
mod engine;

#[cfg(feature = "game")]
mod ui;

#[cfg(feature = "game")]
mod devices;

// Natively there are only the tests of its plain parts, which do not call all of them.
#[cfg(all(feature = "game", any(target_family = "wasm", test)))]
#[cfg_attr(target_family = "wasm", warn(dead_code, unused_imports))]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, unused_imports))]
mod browser;

#[cfg(all(feature = "game", not(target_family = "wasm")))]
mod platform;

#[cfg(all(feature = "game", not(target_family = "wasm")))]
mod cli;

#[cfg(all(test, feature = "game"))]
mod docs_tests;

#[cfg(test)]
mod layout_tests;

/// The binary's way in. Not part of the interface.
#[cfg(all(feature = "game", not(target_family = "wasm")))]
#[doc(hidden)]
pub use cli::main;

/// What the benchmarks reach into. Not part of the interface: it changes with the game.
#[cfg(all(feature = "game", not(target_family = "wasm")))]
#[doc(hidden)]
pub mod internals {
    pub use crate::draw::{Painter, Stage};
    pub use crate::level::{BUNDLED, LevelFile, Map, Tile};
    pub use crate::platform::Disk;
    pub use crate::play::{Game, Monitor, Replay, Setup};
    pub use crate::raster::{Colour, Image, Layer, Rasteriser, Rect, Sprite, Target, Viewport};
    pub use crate::scene::View;
    pub use crate::sim::{Input, World};
    pub use crate::solve::{Aim, Ending, Search};
    pub use crate::ui::{Command, FrameCost, FrameStats, Picture, Screen, Status, headless_input};
    pub use crate::ui::{Reach, ReachCommand};
}
