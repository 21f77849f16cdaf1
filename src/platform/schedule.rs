//! Whether a frame is wanted, and when.

use std::time::Instant;

pub(super) struct Schedule {
    /// When the next frame is wanted. `None` while there is nothing new to draw.
    pub next_frame: Option<Instant>,
    /// No frame starts before this, however much is happening.
    pub not_before: Instant,
    /// When a redraw was asked for that has not come yet.
    pub awaited_since: Option<Instant>,
    pub occluded: bool,
}

impl Schedule {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { next_frame: Some(now), not_before: now, awaited_since: None, occluded: false }
    }

    pub fn want_frame(&mut self) {
        self.next_frame = Some(Instant::now());
    }

    pub fn due(&self) -> Option<Instant> {
        Some(self.next_frame?.max(self.not_before))
    }
}
