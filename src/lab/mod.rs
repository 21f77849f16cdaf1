//! The bench: virtual displays, test courses, and figures found by running the game on them.

mod capture;
mod course;
mod diagnosis;
mod eye;
mod measure;
mod network;
mod porting;
mod probe;
#[cfg(test)]
mod tests;
mod trace;
mod verdict;
mod virtual_display;

pub use capture::Capture;
pub use diagnosis::{Diagnosis, Given, animation_errors, worst_second};
pub use eye::Exposure;
pub use measure::{Reference, Row, jump_frames, measure};
pub use network::{NetRow, measure_network};
pub use porting::{Port, gravity_and_speed, height_and_time, to_digits};
pub use probe::{JumpKind, Probe, jump_arc};
pub use trace::{FRAME_COLUMNS, Per, frame_row, trace};
pub use verdict::{loop_verdict, network_verdict};
pub use virtual_display::{Frame, VirtualDisplay};
