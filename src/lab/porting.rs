//! A level's movement as the numbers that another engine wants: pixels and seconds, solved for the
//! order in which that engine updates, so that its jump comes out the same height.

use serde::Serialize;

use crate::level::{BASIC_COUNT, CONSTANTS, Movement, Tuning};

/// Speeds are in px/s and accelerations in px/s².
#[derive(Clone, Debug, Serialize)]
pub struct Port {
    pub tile_size: f64,
    pub tick_rate: u32,
    pub run_speed: f64,
    /// `None` is instant.
    pub acceleration: Option<f64>,
    pub deceleration: Option<f64>,
    pub gravity_up: f64,
    pub gravity_down: f64,
    pub max_fall_speed: f64,
    /// `v += g * dt; y += v * dt`
    pub velocity_first: Launch,
    /// `y += v * dt; v += g * dt`
    pub position_first: Launch,
    /// `y += v * dt + g * dt * dt / 2; v += g * dt`
    pub exact: Launch,
    /// The constants in use that these numbers do not carry.
    pub left_out: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Launch {
    pub launch_speed: f64,
    /// What the upward speed is capped at when the key is let go.
    pub cut_off_speed: f64,
}

impl Port {
    pub fn of(tuning: &Tuning, tile_size: f64) -> Self {
        let (movement, tick_rate) = (&tuning.movement, tuning.simulation.tick_rate.hz());
        let step = 1.0 / f64::from(tick_rate);
        // With a whole number of ticks in the rise, one of them lands on the apex.
        let rise_seconds = (movement.time_to_apex / step).round().max(1.0) * step;
        let speed = 2.0 * movement.jump_height * tile_size / rise_seconds;
        let gravity = speed / rise_seconds;

        // Each order moves at its speed less this share of one step's gravity.
        let launch = |share: f64| {
            let tap_left =
                movement.min_jump_height * tile_size - (speed - gravity * step / 2.0) * step;
            Launch {
                launch_speed: speed + (share - 0.5) * gravity * step,
                cut_off_speed: speed_to_rise(tap_left, gravity, step, share),
            }
        };
        let rate = |seconds: f64| (seconds > 0.0).then(|| movement.run_speed * tile_size / seconds);
        let forgiving =
            [("coyote_time", movement.coyote_time), ("jump_buffer", movement.jump_buffer)];
        let extras = &CONSTANTS[BASIC_COUNT..];
        let extras = extras.iter().filter(|extra| {
            extra.table == "movement" && (extra.get)(tuning) != extra.default_value()
        });
        Self {
            tile_size,
            tick_rate,
            run_speed: movement.run_speed * tile_size,
            acceleration: rate(movement.accel_time),
            deceleration: rate(movement.stop_time),
            gravity_up: gravity,
            gravity_down: gravity * movement.fall_gravity,
            max_fall_speed: movement.max_fall_speed * tile_size,
            velocity_first: launch(1.0),
            position_first: launch(0.0),
            exact: launch(0.5),
            left_out: forgiving
                .iter()
                .filter(|used| used.1 > 0.0)
                .map(|used| used.0)
                .chain(extras.map(|extra| extra.key))
                .collect(),
        }
    }
}

/// The speed from which whole steps rise by `height`. In `n` rising steps they rise
/// `n * step * (first - gravity * step * (n - 1) / 2)`, where `first` is the first step's speed.
fn speed_to_rise(height: f64, gravity: f64, step: f64, share: f64) -> f64 {
    if height <= 0.0 {
        return 0.0;
    }
    let steps = ((2.0 * height / (gravity * step * step) + 0.25).sqrt() - 0.5).ceil();
    height / (steps * step) + gravity * step * ((steps - 1.0) / 2.0 + share)
}

/// The jump's gravity and launch speed in pixels, for time that is continuous rather than stepped.
pub fn gravity_and_speed(movement: &Movement, tile_size: f64) -> (f64, f64) {
    let speed = 2.0 * movement.jump_height * tile_size / movement.time_to_apex;
    (speed / movement.time_to_apex, speed)
}

/// The other way: `jump_height` and `time_to_apex`. Eight digits are tidy enough for a file, and
/// give back the numbers that were typed.
pub fn height_and_time(gravity: f64, launch_speed: f64, tile_size: f64) -> (f64, f64) {
    let tidy = |number: f64| format!("{number:.7e}").parse().unwrap_or(number);
    (tidy(launch_speed * launch_speed / (2.0 * gravity * tile_size)), tidy(launch_speed / gravity))
}
