//! What moving platforms do to the player: carry, push and crush.

use glam::DVec2;

use super::aabb::{Aabb, Axis, TOUCH};
use super::solids::{Solids, territory};
use super::step::Step;
use crate::timing::Time;

impl Step<'_> {
    pub(super) fn fastest_platform(&self) -> f64 {
        self.level
            .course
            .platforms
            .iter()
            .map(|platform| platform.route.tiles_per_second)
            .fold(0.0, f64::max)
    }

    /// Brings every platform, and the clock, to `next`.
    pub(super) fn move_platforms(&mut self, next: Time) {
        for (index, platform) in self.level.course.platforms.iter().enumerate() {
            if !self.is_alive()
                || !territory(platform).meets(self.body().grown(DVec2::splat(2.0 * TOUCH)))
            {
                continue;
            }
            let (from, to) = (platform.route.position(self.now), platform.route.position(next));
            let others = self.solids().while_moving(index, next);
            let ridden = self.player.ground.is_some_and(|ground| ground.platform == Some(index));
            let at = |corner| Aabb::from_corner(corner, platform.size);
            self.move_across(others, at(from), to.x - from.x, ridden);
            self.move_up_or_down(others, at(from.with_x(to.x)), to.y - from.y);
        }
        self.now = next;
    }

    fn move_across(&mut self, others: Solids, platform: Aabb, distance: f64, ridden: bool) {
        if let Some(push) = self.push_from(platform, Axis::X, distance) {
            let blocked = self.walk(others, push);
            self.crush_if(blocked.is_some_and(|(_, left)| left.abs() > TOUCH / 2.0));
        } else if ridden && self.stands_on(platform) {
            self.walk(others, distance);
        }
    }

    fn move_up_or_down(&mut self, others: Solids, platform: Aabb, distance: f64) {
        if let Some(push) = self.push_from(platform, Axis::Y, distance) {
            let blocked = self.slide(others, Axis::Y, push);
            self.crush_if(blocked.is_some_and(|(_, left)| left.abs() > TOUCH / 2.0));
        } else if self.stands_on(platform) {
            self.slide(others, Axis::Y, distance);
        }
    }

    /// How far the player has to go to stay ahead of a platform that moves by `distance`.
    fn push_from(&self, platform: Aabb, axis: Axis, distance: f64) -> Option<f64> {
        let gap = platform.gap_to(self.body(), axis, distance)?;
        let reaches = distance != 0.0 && gap < distance.abs();
        if reaches { Some(distance - gap * distance.signum()) } else { None }
    }

    fn stands_on(&self, platform: Aabb) -> bool {
        self.player.is_grounded()
            && self.body().gap_to(platform, Axis::Y, 1.0).is_some_and(|gap| gap < TOUCH)
    }

    fn crush_if(&mut self, trapped: bool) {
        if trapped {
            self.die();
        }
    }

    /// Notes the velocity of the platform underfoot, for a jump to keep.
    pub(super) fn feel_platform(&mut self) {
        let ridden =
            self.player.ground.and_then(|ground| self.level.course.platforms.get(ground.platform?));
        self.player.carried =
            ridden.map_or(DVec2::ZERO, |platform| platform.route.motion(self.now).1);
        if self.player.carried != DVec2::ZERO {
            self.player.ride = (self.player.carried, self.now);
        }
    }
}
