//! A display that exists only as numbers: when each frame is shown, and what the clock read.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::timing::Time;

/// An endless run of frames, the first at time zero.
#[derive(Clone, Debug)]
pub struct VirtualDisplay {
    pub hz: f64,
    noise_seconds: f64,
    random: Xoshiro256PlusPlus,
    /// Intervals between clock readings, repeated as needed.
    recorded: Option<Arc<[Time]>>,
    /// Whether frames really are shown at the recorded intervals.
    uneven: bool,
    frame: usize,
    recorded_clock: Time,
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub shown: Time,
    pub reading: Time,
}

impl VirtualDisplay {
    pub fn steady(hz: f64) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(0);
        Self {
            hz,
            noise_seconds: 0.0,
            random,
            recorded: None,
            uneven: false,
            frame: 0,
            recorded_clock: Time::ZERO,
        }
    }

    /// Frames are shown evenly, at the mean of the intervals that the clock reads.
    pub fn with_clock_readings(intervals: &[Time]) -> Self {
        let total: f64 = intervals.iter().map(|interval| interval.as_secs_f64()).sum();
        Self { recorded: Some(intervals.into()), ..Self::steady(intervals.len() as f64 / total) }
    }

    pub fn with_frame_times(intervals: &[Time]) -> Self {
        Self { uneven: true, ..Self::with_clock_readings(intervals) }
    }

    /// Adds an error, uniform in ±`millis`, to each reading.
    pub fn with_noise(self, millis: f64, seed: u64) -> Self {
        Self {
            noise_seconds: millis / 1000.0,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            ..self
        }
    }

    pub fn next_frame(&mut self) -> Frame {
        let even = Time::from_secs_f64(self.frame as f64 / self.hz);
        let mut reading = even;
        if let Some(intervals) = &self.recorded {
            reading = self.recorded_clock;
            self.recorded_clock += intervals[self.frame % intervals.len()];
        }
        self.frame += 1;
        let noise = Time::from_secs_f64(self.noise_seconds * self.random.random_range(-1.0..1.0));
        Frame { shown: if self.uneven { reading } else { even }, reading: reading + noise }
    }

    /// The frames up to and including any that is shown at `end`.
    pub fn until(mut self, end: Time) -> impl Iterator<Item = Frame> {
        std::iter::repeat_with(move || self.next_frame())
            .take_while(move |frame| end.reaches(frame.shown))
    }
}
