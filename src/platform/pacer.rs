//! When to start the next frame. Vsync sets the pace where it works; where presenting does not
//! wait for the monitor, this does.

use std::time::{Duration, Instant};

use crate::play::Monitor;
use crate::ui::{FrameCost, FrameStats};

/// Frames over which the rate is judged.
const SAMPLE: usize = 12;

pub(super) struct Pacer {
    reported_hz: Option<f64>,
    /// The limiter's next deadline, once presenting has been seen not to wait.
    deadline: Option<Instant>,
    /// How long input is left to gather after a present that waited for vsync.
    delay: Duration,
    /// Set for good if a frame is ever missed with a delay in force.
    delay_failed: bool,
}

impl Pacer {
    pub fn new(reported_hz: Option<f64>) -> Self {
        Self { reported_hz, deadline: None, delay: Duration::ZERO, delay_failed: false }
    }

    /// Starts afresh if the monitor says something new.
    pub fn report(&mut self, hz: Option<f64>) {
        if hz != self.reported_hz {
            *self = Self::new(hz);
        }
    }

    /// What the monitor says, unless it is seen to deliver more.
    pub fn monitor(&self, stats: &FrameStats) -> Monitor {
        let hz = self.reported_hz.unwrap_or(Monitor::UNKNOWN.hz);
        let delivered = stats
            .measured_hz()
            .filter(|_| self.deadline.is_none() && stats.frames.len() == FrameStats::KEPT);
        Monitor { hz: delivered.filter(|&measured| measured > 1.02 * hz).map_or(hz, f64::round) }
    }

    /// When to start the next frame, given that the newest in `stats` was presented at `now`.
    pub fn next_frame(&mut self, now: Instant, stats: &FrameStats) -> Instant {
        let period = Duration::from_secs_f64(1.0 / self.reported_hz.unwrap_or(Monitor::UNKNOWN.hz));
        if let Some(deadline) = &mut self.deadline {
            // From the last deadline, so that late wake-ups do not add up; but no rush after a stall.
            *deadline = if now > *deadline + 2 * period { now } else { *deadline + period };
            return *deadline;
        }
        // Some compositors deliver a sixth more than they report, and that is still vsync.
        let allowance = if self.reported_hz.is_some() { 1.2 } else { 1.02 };
        let period_ms = period.as_secs_f64() * 1000.0;
        let recent_ms: f64 =
            stats.frames.iter().rev().take(SAMPLE).map(|frame| frame.interval_ms).sum();
        // A fresh swap chain takes a few frames without waiting, even with vsync.
        if stats.frames.len() > SAMPLE + 3 && recent_ms * allowance < SAMPLE as f64 * period_ms {
            self.deadline = Some(now);
        }
        self.choose_delay(stats, period_ms);
        now + self.delay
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
        let (pacer, stats) = run(Some(144.0), vsync(160.0));
        assert_eq!(pacer.deadline, None);
        assert_eq!(pacer.monitor(&stats).hz, 160.0);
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
