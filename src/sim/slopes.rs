//! Moving sideways over slopes. A sweep is along one axis, so a slope is taken as a stair: up and
//! across, or across and down. Where the stair meets a ceiling that the slope itself would have
//! passed under, the rest of the way is tried again from the slope.

use super::aabb::{Axis, TOUCH};
use super::solids::{Shape, Solid, Solids};
use super::step::Step;

/// What stopped a move, and the distance that was left.
type Blocked = (Solid, f64);

impl Step<'_> {
    /// Moves sideways, up any slope on the way, and down any that the feet are on.
    pub(super) fn walk_up_and_down(&mut self, solids: Solids, distance: f64) -> Option<Blocked> {
        let across_and_down = |step: &mut Self, distance| {
            let start_x = step.player.position.x;
            let blocked = step.walk(solids, distance);
            step.follow_slope_down((step.player.position.x - start_x).abs());
            blocked
        };
        let start_y = self.player.position.y;
        let blocked = across_and_down(self, distance)?;
        if self.player.position.y == start_y {
            return Some(blocked);
        }
        self.try_again(blocked, |step, (_, left)| across_and_down(step, left))
    }

    /// Moves sideways, up any slope on the way.
    pub(super) fn walk(&mut self, solids: Solids, distance: f64) -> Option<Blocked> {
        let (solid, left) = self.slide(solids, Axis::X, distance)?;
        if !self.can_climb(solid, distance) {
            return Some((solid, left));
        }
        let blocked = self.climb(solids, left, f64::INFINITY)?;
        self.try_again(blocked, |step, (obstacle, left)| {
            let headroom = step.headroom_under(obstacle).unwrap_or(f64::INFINITY);
            let (solid, left) = step.slide(solids, Axis::X, left)?;
            if step.can_climb(solid, left) {
                step.climb(solids, left, headroom)
            } else {
                Some((solid, left))
            }
        })
    }

    /// One stair: up by as much as `distance` if there is `headroom`, across, and back down.
    fn climb(&mut self, solids: Solids, distance: f64, headroom: f64) -> Option<Blocked> {
        let start_y = self.player.position.y;
        self.slide(solids, Axis::Y, -(distance.abs() + TOUCH).min(headroom));
        let blocked = self.slide(solids, Axis::X, distance);
        self.slide(solids, Axis::Y, start_y - self.player.position.y);
        blocked
    }

    /// Keeps the feet on a slope that falls away, by as much as they `walked`.
    fn follow_slope_down(&mut self, walked: f64) {
        let Some(ground) = self.player.ground else { return };
        if walked == 0.0 {
            return;
        }
        let drop = self.solids().sweep(self.body(), Axis::Y, walked + TOUCH);
        let is_slope = |solid: Solid| matches!(solid.shape, Shape::Slope(_));
        if drop.hit.is_some_and(|below| is_slope(below) || is_slope(ground)) {
            self.player.position.y += drop.distance;
        }
    }

    /// Repeats `attempt` on the rest of a blocked move for as long as that helps. One that does
    /// not help is undone, so that a real wall stops the player exactly where it first did.
    fn try_again(
        &mut self,
        mut blocked: Blocked,
        attempt: impl Fn(&mut Self, Blocked) -> Option<Blocked>,
    ) -> Option<Blocked> {
        loop {
            let start = self.player.position;
            let again = attempt(self, blocked);
            let has_passed_under = again.is_none() && self.headroom_under(blocked.0).is_some();
            if !has_passed_under && (self.player.position.x - start.x).abs() <= TOUCH {
                self.player.position = start;
                return Some(blocked);
            }
            blocked = again?;
        }
    }

    /// How far the head is below the underside of `solid`. `None` if it is higher than that.
    fn headroom_under(&self, solid: Solid) -> Option<f64> {
        let headroom = self.body().min.y - solid.bounds.max.y;
        if headroom >= -TOUCH { Some(headroom.max(0.0)) } else { None }
    }

    pub(super) fn can_climb(&self, solid: Solid, toward: f64) -> bool {
        solid.shape == Shape::Slope(toward.signum())
            && self.player.position.y <= solid.bounds.max.y + TOUCH
    }

    /// How fast, in tiles a second, running up a slope is lifting the player.
    pub(super) fn climbing_speed(&self) -> f64 {
        let speed = self.player.velocity.x;
        let ahead = self.solids().sweep(self.body(), Axis::X, TOUCH.copysign(speed)).hit;
        let is_climbing =
            self.player.is_grounded() && ahead.is_some_and(|solid| self.can_climb(solid, speed));
        if is_climbing { speed.abs() } else { 0.0 }
    }
}
