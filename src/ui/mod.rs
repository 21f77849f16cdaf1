//! Everything drawn over and beside the game: the HUD, the panel, overlays and plots. It is laid
//! out by egui and painted into the same framebuffer, with or without a window.

mod arcs;
mod cards;
mod charts;
mod command;
mod dialogs;
mod files;
mod frame_stats;
mod gui;
mod hud;
mod marks;
mod obey;
mod overlays;
mod pane_label;
mod panel;
mod panes;
mod picture;
mod reach;
mod screen;
mod state;
mod style;
#[cfg(test)]
mod tests;

pub use charts::*;
pub use command::{Command, Effect};
pub use frame_stats::{FrameCost, FrameStats};
pub use picture::{Picture, headless_input};
pub use reach::{Reach, ReachCommand};
pub use screen::Screen;
pub use state::Status;
