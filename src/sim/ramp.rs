//! Constant acceleration up to a target speed. Running and gravity are both made of such ramps.

use glam::DVec2;

/// A speed moving toward a target at a constant rate.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    /// In tiles/s.
    pub target: f64,
    /// In tiles/s², never negative.
    pub rate: f64,
}

impl Ramp {
    /// No acceleration.
    pub const COAST: Self = Self { target: 0.0, rate: 0.0 };

    /// Seconds until either ramp gets to its target.
    pub fn first_end([x, y]: [Self; 2], velocity: DVec2) -> f64 {
        x.seconds_left(velocity.x).min(y.seconds_left(velocity.y))
    }

    /// The velocity after `seconds` on the two ramps.
    pub fn both([x, y]: [Self; 2], velocity: DVec2, seconds: f64) -> DVec2 {
        DVec2::new(x.after(velocity.x, seconds), y.after(velocity.y, seconds))
    }

    fn seconds_left(self, speed: f64) -> f64 {
        /// Anything quicker is instant. Otherwise pushing at a wall could make endless pieces.
        const INSTANT: f64 = 1e-5;
        match (self.target - speed).abs() / self.rate {
            _ if speed == self.target => f64::INFINITY,
            ..INSTANT => 0.0,
            seconds => seconds,
        }
    }

    fn after(self, speed: f64, seconds: f64) -> f64 {
        const ROUNDING: f64 = 1e-9;
        if speed == self.target || seconds + ROUNDING >= self.seconds_left(speed) {
            return self.target;
        }
        speed + (self.rate * seconds).copysign(self.target - speed)
    }
}
