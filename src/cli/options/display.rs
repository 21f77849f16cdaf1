//! The virtual display of a command that has no window.

use std::path::{Path, PathBuf};

use clap::Args;

use super::number_in;
use crate::cli::Outcome;
use crate::lab::{FrameTimes, VirtualDisplay};
use crate::platform::Disk;
use crate::play::{Monitor, REFRESH_RATES_HZ, Setup};
use crate::text::{Problem, note};

#[derive(Args)]
#[command(next_help_heading = "Virtual display")]
pub struct DisplayOptions {
    /// Add a seeded error, uniform in ±MS, to each clock reading
    #[arg(long, value_name = "MS", value_parser = number_in(0.0..=100.0))]
    clock_noise: Option<f64>,
    /// Read the clock at these intervals, while frames are shown evenly
    #[arg(long, value_name = "FILE", group = "recorded", conflicts_with = "refresh")]
    clock_readings: Option<PathBuf>,
    /// Show frames at these intervals: milliseconds, PresentMon, MangoHud or a frame log
    #[arg(long, value_name = "FILE", group = "recorded", conflicts_with = "refresh")]
    frame_times: Option<PathBuf>,
    /// Which process's frames to take from that file [default: the busiest]
    #[arg(long, value_name = "NAME", requires = "recorded")]
    process: Option<String>,
}

impl DisplayOptions {
    pub fn file(&self) -> Option<&PathBuf> {
        self.clock_readings.as_ref().or(self.frame_times.as_ref())
    }

    pub fn display(&self, hz: Option<f64>, setup: &Setup) -> Outcome<VirtualDisplay> {
        let read = |path: &Path| {
            let times = FrameTimes::read(path, self.process.as_deref(), &Disk)?;
            times.note.iter().for_each(|text| note(format!("note: {text}")));
            if VirtualDisplay::with_frame_times(&times.intervals).hz < *REFRESH_RATES_HZ.start() {
                let problem =
                    Problem::new(format!("the frames in {} average over a second", path.display()));
                return Err(
                    problem.help("frame times are in milliseconds: are these microseconds?")
                );
            }
            Ok(times.intervals)
        };
        let display = match (&self.clock_readings, &self.frame_times) {
            (Some(path), _) => VirtualDisplay::with_clock_readings(&read(path)?),
            (_, Some(path)) => VirtualDisplay::with_frame_times(&read(path)?),
            (None, None) => VirtualDisplay::steady(hz.unwrap_or(Monitor::UNKNOWN.hz)),
        };
        Ok(display
            .with_noise(self.clock_noise.unwrap_or(0.0), setup.level().tuning.simulation.seed))
    }
}
