//! Moving the player among solids: walls, forgiven corners, and the ground underfoot.
//! Every move is a sweep, so the player is never inside anything.

use glam::DVec2;

use super::aabb::{Aabb, Axis, TOUCH};
use super::dust::ParticleKind;
use super::solids::{Solid, Solids};
use super::step::{Cue, Step};

impl Step<'_> {
    pub(super) fn collide(&mut self, by: DVec2) {
        let solids = self.solids();
        if let Some((wall, left)) = self.walk_up_and_down(solids, by.x)
            && !self.nudge_onto_ledge(wall, left)
        {
            self.player.velocity.x = 0.0;
            self.player.momentum = 0.0;
        }
        if let Some((ceiling, left)) = self.slide(solids, Axis::Y, by.y)
            && by.y < 0.0
            && !self.nudge_round_corner(ceiling, left)
        {
            self.player.velocity.y = 0.0;
            self.player.jump = None;
        }
    }

    /// Moves in a straight line. Returns what was hit, and the distance that was left.
    pub(super) fn slide(
        &mut self,
        solids: Solids,
        axis: Axis,
        distance: f64,
    ) -> Option<(Solid, f64)> {
        let sweep = solids.sweep(self.body(), axis, distance);
        self.player.position += axis.vector(sweep.distance);
        sweep.hit.map(|solid| (solid, distance - sweep.distance))
    }

    /// Corner correction at ledges: feet that just miss are lifted on.
    fn nudge_onto_ledge(&mut self, wall: Solid, left: f64) -> bool {
        let lift = self.player.position.y - wall.bounds.min.y;
        let is_flying = !self.player.is_grounded()
            && (self.player.velocity.y >= 0.0 || self.player.dash.is_some());
        is_flying
            && lift <= self.movement.ledge_correction
            && self.detour((Axis::Y, -lift), (Axis::X, left))
    }

    /// Corner correction at ceilings: a head that just clips one is slid round it.
    fn nudge_round_corner(&mut self, ceiling: Solid, left: f64) -> bool {
        let (Aabb { min, max }, speed) = (self.body(), self.player.velocity.x);
        [ceiling.bounds.min.x - max.x, ceiling.bounds.max.x - min.x].into_iter().any(|shift| {
            shift.abs() <= self.movement.corner_correction
                && shift * speed >= 0.0
                && self.detour((Axis::X, shift), (Axis::Y, left))
        })
    }

    /// Makes both moves if both are clear, and neither if not.
    fn detour(&mut self, first: (Axis, f64), second: (Axis, f64)) -> bool {
        let (solids, start) = (self.solids(), self.player.position);
        let clear =
            [first, second].into_iter().all(|(axis, by)| self.slide(solids, axis, by).is_none());
        if !clear {
            self.player.position = start;
        }
        clear
    }

    pub(super) fn has_wall_within(&self, distance: f64) -> bool {
        let hit = self.solids().sweep(self.body(), Axis::X, distance).hit;
        hit.is_some_and(|solid| !self.can_climb(solid, distance))
    }

    pub(super) fn find_ground(&mut self) {
        let rising = self.player.velocity.y < 0.0;
        let ground =
            if rising { None } else { self.solids().sweep(self.body(), Axis::Y, TOUCH).hit };
        match (std::mem::replace(&mut self.player.ground, ground), ground) {
            (None, Some(_)) => self.land(),
            (Some(_), None) => {
                self.player.coyote_until = Some(self.seconds_from_now(self.movement.coyote_time))
            }
            _ => {}
        }
        if ground.is_some() {
            self.refill();
        }
        self.feel_platform();

        let steer = self.input.sideways();
        self.player.wall_sliding = self.movement.wall_slide_speed > 0.0
            && ground.is_none()
            && !rising
            && self.has_wall_within(steer * TOUCH);
    }

    fn land(&mut self) {
        /// Below this speed, in tiles a second, a landing is not worth a sound or dust.
        const GENTLE: f64 = 3.0;
        let speed = std::mem::take(&mut self.player.velocity.y);
        self.player.jump = None;
        self.player.momentum = 0.0;
        self.player.coyote_until = None;
        if speed > GENTLE {
            self.impact = self.impact.max(speed);
            self.announce(Cue::Land, ParticleKind::Dust, 6, self.player.position);
        }
    }

    /// Gives back the air jumps and the dash.
    pub(super) fn refill(&mut self) {
        self.player.air_jumps_used = 0;
        self.player.dash_spent = false;
    }
}
