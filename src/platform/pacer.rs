//! When to start the next frame. Vsync sets the pace where it works; where presenting does not
//! wait for the monitor, this does.

use std::time::{Duration, Instant};

use crate::play::Monitor;
use crate::ui::{FrameCost, FrameStats};

/// Frames over which the rate is judged.
const SAMPLE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    /// Presenting is taken to wait for a monitor of about this rate.
    Vsync { hz: f64 },
    /// Frames come faster than that. Either nothing waits, or the monitor is faster than it says,
    /// so start some frames late: vsync would absorb that, and keep its rate.
    Testing { hz: f64, frames_left: usize },
    /// Presenting does not wait.
    Limiting { deadline: Instant },
}

pub(super) struct Pacer {
    reported_hz: Option<f64>,
    mode: Mode,
    /// How long input is left to gather after a present that waited for vsync.
    delay: Duration,
    /// Set for good if a frame is ever missed with a delay in force.
    delay_failed: bool,
}

impl Pacer {
    pub fn new(reported_hz: Option<f64>) -> Self {
        let mode = Mode::Vsync { hz: reported_hz.unwrap_or(Monitor::UNKNOWN.hz) };
        Self { reported_hz, mode, delay: Duration::ZERO, delay_failed: false }
    }

    /// Starts afresh if the monitor says something new.
    pub fn report(&mut self, hz: Option<f64>) {
        if hz != self.reported_hz {
            *self = Self::new(hz);
        }
    }

    fn nominal_hz(&self) -> f64 {
        self.reported_hz.unwrap_or(Monitor::UNKNOWN.hz)
    }

    /// What the monitor says, unless it is seen to deliver more.
    pub fn monitor(&self, stats: &FrameStats) -> Monitor {
        let hz = self.nominal_hz();
        let settled =
            matches!(self.mode, Mode::Vsync { .. }) && stats.frames.len() == FrameStats::KEPT;
        let delivered = stats.measured_hz().filter(|&measured| settled && measured > 1.02 * hz);
        Monitor { hz: delivered.map_or(hz, f64::round) }
    }

    /// When to start the next frame, given that the newest in `stats` was presented at `now`.
    pub fn next_frame(&mut self, now: Instant, stats: &FrameStats) -> Instant {
        let recent_ms: f64 =
            stats.frames.iter().rev().take(SAMPLE).map(|frame| frame.interval_ms).sum();
        let recent_hz = 1000.0 * SAMPLE as f64 / recent_ms;
        // A fresh swap chain takes a few frames without waiting, even with vsync.
        let is_warm = stats.frames.len() > SAMPLE + 3;
        let period = Duration::from_secs_f64(1.0 / self.nominal_hz());
        // Some compositors deliver a sixth more than they report, and that needs no test.
        let allowance = if self.reported_hz.is_some() { 1.2 } else { 1.05 };
        self.mode = match self.mode {
            Mode::Vsync { hz } if is_warm && recent_hz > allowance * hz => {
                Mode::Testing { hz: recent_hz, frames_left: SAMPLE }
            }
            Mode::Testing { hz, frames_left: 1 } if (recent_hz / hz - 1.0).abs() < 0.04 => {
                Mode::Vsync { hz: hz.max(recent_hz) }
            }
            Mode::Testing { frames_left: 1, .. } => Mode::Limiting { deadline: now },
            Mode::Testing { hz, frames_left } => Mode::Testing { hz, frames_left: frames_left - 1 },
            // From the last deadline, so that late wake-ups do not add up, except after a stall.
            Mode::Limiting { deadline } if now > deadline + 2 * period => {
                Mode::Limiting { deadline: now }
            }
            Mode::Limiting { deadline } => Mode::Limiting { deadline: deadline + period },
            vsync @ Mode::Vsync { .. } => vsync,
        };
        match self.mode {
            Mode::Limiting { deadline } => deadline,
            Mode::Testing { hz, .. } => now + Duration::from_secs_f64(0.3 / hz),
            Mode::Vsync { hz } => {
                self.choose_delay(stats, 1000.0 / hz);
                now + self.delay
            }
        }
    }

    /// A frame that is drawn at once and then waits for vsync shows input a whole refresh old. So
    /// wait first instead, though only for half of the time, to leave a wide margin.
    fn choose_delay(&mut self, stats: &FrameStats, period_ms: f64) {
        let worst = |part: fn(&FrameCost) -> f64| stats.frames.iter().map(part).fold(0.0, f64::max);
        let on_time = worst(|frame| frame.interval_ms) < 1.3 * period_ms;
        self.delay_failed |= !on_time && !self.delay.is_zero();
        let waits = stats.mean(|frame| frame.present_ms) + self.delay.as_secs_f64() * 1000.0
            > 0.6 * period_ms;
        let steady =
            on_time && waits && !self.delay_failed && stats.frames.len() == FrameStats::KEPT;
        let spare_ms = period_ms / 2.0 - worst(|frame| frame.update_ms + frame.draw_ms);
        self.delay = Duration::from_secs_f64(if steady { spare_ms.max(0.0) / 1000.0 } else { 0.0 });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs frames that take 1 ms to draw on a made-up clock. `present` gives the time at which a
    /// present that starts at the given time returns, in ms.
    fn run(reported_hz: Option<f64>, present: impl Fn(f64) -> f64) -> (Pacer, FrameStats) {
        let (start, mut pacer, mut stats) =
            (Instant::now(), Pacer::new(reported_hz), FrameStats::default());
        let (mut begin, mut last) = (0.0, 0.0);
        for _ in 0..600 {
            let end = present(begin + 1.0);
            stats.push(FrameCost {
                interval_ms: end - last,
                update_ms: 0.0,
                draw_ms: 1.0,
                present_ms: end - begin - 1.0,
            });
            let next = pacer.next_frame(start + Duration::from_secs_f64(end / 1000.0), &stats);
            (begin, last) = (((next - start).as_secs_f64() * 1000.0).max(end), end);
        }
        (pacer, stats)
    }

    fn vsync(hz: f64) -> impl Fn(f64) -> f64 {
        move |ms| ((ms * hz / 1000.0).floor() + 1.0) * 1000.0 / hz
    }

    #[test]
    fn where_presenting_does_not_wait_the_monitors_rate_is_held_or_60_if_unknown() {
        for (reported, expected) in [(Some(144.0), 144.0), (None, 60.0)] {
            let (_, stats) = run(reported, |ms| ms + 2.0);
            assert!((stats.measured_hz().unwrap() - expected).abs() < 0.01);
        }
    }

    #[test]
    fn vsync_is_left_alone_even_when_it_delivers_more_than_it_reports() {
        for (reported, real) in [(Some(144.0), 160.0), (Some(60.0), 144.0), (None, 165.0)] {
            let (pacer, stats) = run(reported, vsync(real));
            assert_eq!(
                (stats.measured_hz().unwrap().round(), pacer.monitor(&stats).hz),
                (real, real)
            );
        }
    }

    #[test]
    fn under_vsync_input_is_read_later_and_no_frame_is_lost() {
        let (_, stats) = run(Some(60.0), vsync(60.0));
        assert!((stats.measured_hz().unwrap() - 60.0).abs() < 0.01);
        assert!(
            (stats.mean(|frame| frame.draw_ms + frame.present_ms) - (1000.0 / 120.0 + 1.0)).abs()
                < 0.01
        );
    }

    #[test]
    fn a_present_that_is_slow_rather_than_waiting_gets_no_delay() {
        let (_, stats) = run(Some(60.0), |ms| ms + 15.0);
        assert!(stats.measured_hz().unwrap() > 60.0);
    }
}
