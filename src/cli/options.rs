//! The options that several commands share, and what they come to.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use glam::UVec2;

use super::{Failure, Outcome};
use crate::lab::{FrameTimes, Probe, VirtualDisplay};
use crate::level::{Constant, Layer, LevelFile, Value};
use crate::net::LinkSettings;
use crate::play::{
    Monitor, REFRESH_RATES_HZ, Replay, Setup, parse_loop, parse_refresh, parse_tick_rate,
};
use crate::text::{Problem, note};
use crate::timing::{LoopKind, TickRate};

const LONGEST_SIDE: u32 = 8192;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

#[derive(Args)]
pub struct Sets {
    /// Override a constant; may be repeated
    #[arg(long, value_name = "TABLE.KEY=VALUE")]
    set: Vec<String>,
}

impl Sets {
    /// Opens a level with these overrides, and prints what there is to note about it.
    pub(super) fn setup(
        &self,
        level: &Path,
        tick_rate: Option<TickRate>,
        replay: Option<&Path>,
    ) -> Outcome<Setup> {
        let bad_set = |what: &str, problem: Problem| {
            Failure::Arguments(Problem::new(format!("--set {what}: {}", problem.brief())))
        };
        let mut flags = Layer::default();
        for assignment in &self.set {
            flags.assign(assignment).map_err(|problem| bad_set(assignment, problem))?;
        }
        let file = LevelFile::open(level)?;
        flags
            .check_against(&file.values)
            .map_err(|problem| bad_set("movement.min_jump_height", problem))?;
        file.notes.iter().for_each(|text| note(format!("note: {text}")));

        let mut setup = Setup { flags, ..Setup::new(file) };
        set_tick_rate(&mut setup, tick_rate);
        if let Some(path) = replay {
            setup
                .play_back(Replay::read(path, setup.tick_rate())?)?
                .into_iter()
                .for_each(|text| note(format!("warning: {text}")));
        }
        let level = setup.level();
        Probe::of(&level)
            .shortfalls(&level, setup.layers())
            .iter()
            .for_each(|text| note(format!("warning: {text}")));
        Ok(setup)
    }
}

pub(super) fn set_tick_rate(setup: &mut Setup, rate: Option<TickRate>) {
    if let Some(rate) = rate {
        setup.flags.set(Constant::named("simulation", "tick_rate"), Value::Whole(rate.hz().into()));
    }
}

#[derive(Args)]
pub struct GameOptions {
    /// interpolate, latest, locked, extrapolate, variable or predict
    #[arg(long = "loop", value_name = "NAME", value_parser = parse_loop)]
    kind: Option<LoopKind>,
    /// Frames a second [default: the monitor's, or 60 with no window]
    #[arg(long, value_name = "HZ", allow_negative_numbers = true, value_parser = parse_refresh)]
    pub refresh: Option<f64>,
    /// Ticks a second, instead of the level's
    #[arg(long, value_name = "HZ", allow_negative_numbers = true, value_parser = parse_tick_rate)]
    tick_rate: Option<TickRate>,
    /// Take the keys from this replay
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Take the noise out of the clock's readings
    #[arg(long, value_enum, default_value = "on")]
    smoothing: Switch,
    #[command(flatten)]
    sets: Sets,
}

impl GameOptions {
    pub(super) fn setup(&self, level: &Path) -> Outcome<Setup> {
        let mut setup = self.sets.setup(level, self.tick_rate, self.replay.as_deref())?;
        let recorded = setup.replay.as_ref().and_then(|replay| replay.kind);
        setup.spec.kind = self.kind.or(recorded).unwrap_or_default();
        // Asked for another loop than the recording's, stay with that one throughout.
        setup.follows_recording = self.kind.is_none() || self.kind == recorded;
        setup.smoothing = self.smoothing == Switch::On;
        Ok(setup)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Virtual display")]
pub struct DisplayOptions {
    /// Add a seeded error, uniform in ±MS, to each clock reading
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = number_in(0.0..=100.0))]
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
    pub(super) fn is_recorded(&self) -> bool {
        self.clock_readings.is_some() || self.frame_times.is_some()
    }

    pub(super) fn display(&self, hz: Option<f64>, setup: &Setup) -> Outcome<VirtualDisplay> {
        let read = |path: &Path| {
            let times = FrameTimes::read(path, self.process.as_deref())?;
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

#[derive(Args)]
#[command(next_help_heading = "Network link")]
pub struct LinkOptions {
    /// How old a packet is when it arrives [default: 208]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = number_in(LinkSettings::DELAYS_MS))]
    latency: Option<f64>,
    /// Make each packet early or late by up to this, which reorders them
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = number_in(LinkSettings::DELAYS_MS))]
    packet_jitter: Option<f64>,
    /// The share of packets that never arrive
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true, value_parser = number_in(LinkSettings::LOSSES_PERCENT))]
    loss: Option<f64>,
    /// Packets a second [default: one every tick]
    #[arg(long, value_name = "HZ", allow_negative_numbers = true, value_parser = number_in(LinkSettings::SEND_RATES_HZ))]
    send_rate: Option<f64>,
}

impl LinkOptions {
    pub(super) fn is_given(&self) -> bool {
        self.latency.or(self.packet_jitter).or(self.loss).or(self.send_rate).is_some()
    }

    pub(super) fn settings(&self) -> LinkSettings {
        let default = LinkSettings::default();
        LinkSettings {
            latency_ms: self.latency.unwrap_or(default.latency_ms),
            jitter_ms: self.packet_jitter.unwrap_or(default.jitter_ms),
            loss_percent: self.loss.unwrap_or(default.loss_percent),
            send_hz: self.send_rate,
        }
    }
}

pub(super) fn number_in(
    allowed: RangeInclusive<f64>,
) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| allowed.contains(number));
        number.ok_or_else(|| {
            format!("allowed: a number from {} to {}", allowed.start(), allowed.end())
        })
    }
}

pub(super) fn parse_size(text: &str) -> Result<UVec2, String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!("a size is WIDTHxHEIGHT, such as 1280x720, with each from 1 to {LONGEST_SIDE}")
    })
}
