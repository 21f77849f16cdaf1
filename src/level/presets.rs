//! Named feels. Each sets only what differs from the defaults.

use super::constants::{Movement, Tuning};

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub summary: &'static str,
    apply: fn(&mut Movement),
}

impl Preset {
    pub fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::default();
        (self.apply)(&mut tuning.movement);
        tuning
    }
}

impl PartialEq for Preset {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub static PRESETS: [Preset; 4] = [
    Preset {
        name: "tight",
        summary: "Modelled on Celeste: instant and forgiving, with wall jumps and a dash",
        apply: |m| {
            (m.run_speed, m.accel_time, m.stop_time) = (11.25, 0.09, 0.09);
            (m.jump_height, m.min_jump_height, m.time_to_apex) = (3.34, 0.875, 0.333);
            (m.fall_gravity, m.max_fall_speed, m.fast_fall) = (1.2, 20.0, 1.5);
            (m.air_accel, m.air_stop, m.air_turn, m.overspeed_stop) = (0.65, 0.65, 0.65, 0.4);
            (m.apex_gravity, m.apex_band, m.jump_buffer) = (0.5, 0.2, 0.08);
            (m.wall_slide_speed, m.wall_jump_height, m.wall_jump_speed) = (4.0, 3.0, 13.0);
            (m.dash_distance, m.dash_time) = (5.0, 0.1666);
            (m.corner_correction, m.ledge_correction, m.platform_momentum) = (0.5, 0.25, 1.0);
        },
    },
    Preset {
        name: "classic",
        summary: "Modelled on Super Mario Bros.: a run-up, a higher running jump, a heavy fall",
        apply: |m| {
            (m.run_speed, m.accel_time, m.stop_time, m.turn_accel) = (9.375, 0.75, 0.8, 2.0);
            (m.jump_height, m.run_jump_bonus, m.time_to_apex) = (4.125, 1.035, 0.533);
            (m.min_jump_height, m.fall_gravity, m.max_fall_speed) = (1.3, 3.5, 15.0);
            (m.coyote_time, m.jump_buffer, m.air_stop) = (0.0, 0.0, 0.0);
        },
    },
    Preset {
        name: "momentum",
        summary: "Modelled on Sonic the Hedgehog: slow to build great speed, quick to brake",
        apply: |m| {
            (m.run_speed, m.accel_time, m.stop_time, m.turn_accel) = (22.5, 2.133, 2.133, 10.7);
            (m.air_accel, m.air_stop, m.air_turn) = (2.0, 0.0, 0.187);
            (m.jump_height, m.min_jump_height, m.time_to_apex) = (6.24, 2.5, 0.503);
            (m.fall_gravity, m.max_fall_speed, m.spring_height) = (1.0, 60.0, 14.0);
        },
    },
    Preset {
        name: "floaty",
        summary: "Low gravity, a long hang at the top, and a second jump",
        apply: |m| {
            (m.run_speed, m.accel_time, m.stop_time) = (7.5, 0.3, 0.25);
            (m.jump_height, m.min_jump_height, m.time_to_apex) = (4.5, 1.2, 0.65);
            (m.fall_gravity, m.max_fall_speed, m.fast_fall) = (0.9, 8.0, 2.5);
            (m.apex_gravity, m.air_stop, m.air_jumps) = (0.45, 0.4, 1);
            (m.coyote_time, m.jump_buffer) = (0.18, 0.18);
            (m.corner_correction, m.ledge_correction) = (0.4, 0.3);
        },
    },
];
