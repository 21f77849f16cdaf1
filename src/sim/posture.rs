//! How the player carries itself: lean, squash and stretch, and its stride. Only for show.

use glam::DVec2;

use super::Player;
use super::camera::trail;
use super::step::{Cue, Cues};

const FULL_LEAN_RADIANS: f64 = 0.14;
const LEAN_SECONDS: f64 = 0.06;
const STRETCH_SECONDS: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Posture {
    /// Radians, clockwise.
    pub lean: f64,
    /// Tiles run on the ground, which the legs keep time with.
    pub stride: f64,
    /// The logarithm of the height's scale.
    stretch: f64,
    lean_target: f64,
}

impl Posture {
    /// Of width and height. One shrinks as the other grows, so that the area stays the same.
    pub fn scale(&self) -> DVec2 {
        let height = libm::exp(self.stretch);
        DVec2::new(1.0 / height, height)
    }

    /// `impact` is the speed of any landing.
    pub(super) fn react(&mut self, cues: Cues, impact: f64) {
        let stretches = [
            (Cue::Spring, 0.45),
            (Cue::Jump, 0.35),
            (Cue::Dash, -0.3),
            (Cue::Respawn, -0.4),
            (Cue::Land, -(0.02 * impact).min(0.45)),
        ];
        if let Some((_, stretch)) = stretches.into_iter().find(|&(cue, _)| cues.has(cue)) {
            self.stretch = stretch;
        }
    }

    pub(super) fn relax(&mut self, player: &Player, run_speed: f64, seconds: f64) {
        let target = (player.velocity.x / run_speed).clamp(-1.5, 1.5) * FULL_LEAN_RADIANS;
        self.lean = trail(self.lean, (self.lean_target, target), LEAN_SECONDS, seconds);
        self.lean_target = target;
        self.stretch = trail(self.stretch, (0.0, 0.0), STRETCH_SECONDS, seconds);
        if player.is_grounded() {
            self.stride += player.velocity.x.abs() * seconds;
        }
    }
}
