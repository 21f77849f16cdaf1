//! Everything drawn over and beside the game: the HUD, the panel, overlays and plots. It is laid
//! out by egui and painted into the same framebuffer, with or without a window.

mod cards;
mod charts;
mod commands;
mod dialogs;
mod frame_stats;
mod gui;
mod hud;
mod overlays;
mod panel;
mod panes;
mod screen;
mod state;
mod style;
#[cfg(test)]
mod tests;

pub use charts::{jump_chart, network_chart};
pub use commands::Command;
pub use frame_stats::{FrameCost, FrameStats};
pub use gui::{Picture, headless_input};
pub use screen::Screen;
pub use state::Status;
