//! Keys that reach the goal, proved by playing them.

use crate::level::Level;
use crate::sim::{Cue, Cues, Input, Key, Scout, World};
use crate::timing::Time;

/// Keys that take the player from the start to the goal, with no death on the way.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    inputs: Vec<Input>,
    uses: Vec<Mechanic>,
    tick: Time,
}

impl Solution {
    /// One for each tick of a new world. The last touches the goal.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// In the order of their first use.
    pub fn uses(&self) -> &[Mechanic] {
        &self.uses
    }

    pub fn duration(&self) -> Time {
        self.tick * self.inputs.len() as u32
    }
}

/// A move that is off unless the level turns it on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mechanic {
    Dash,
    AirJump,
    WallJump,
    WallSlide,
    FastFall,
}

impl Mechanic {
    pub fn name(self) -> &'static str {
        ["dash", "air-jump", "wall-jump", "wall-slide", "fast-fall"][self as usize]
    }

    /// The one that launched the player in the tick after `before`, which gave `cues`.
    pub(super) fn of_launch(level: &Level, before: &Scout, cues: Cues) -> Option<Self> {
        if cues.has(Cue::Dash) {
            Some(Self::Dash)
        } else if !cues.has(Cue::Jump) || before.can_jump_from_ground() {
            None
        } else if before.can_wall_jump(level) {
            Some(Self::WallJump)
        } else {
            Some(Self::AirJump)
        }
    }
}

/// A route being played in a whole world.
pub(super) struct Proof {
    world: World,
    route: Solution,
    played: usize,
}

impl Proof {
    pub fn new(world: World, inputs: Vec<Input>) -> Self {
        let tick = world.level.tuning.simulation.tick_rate.period();
        Self { world, route: Solution { inputs, uses: Vec::new(), tick }, played: 0 }
    }

    /// Plays one tick. Returns false if there was none left.
    pub fn tick(&mut self) -> bool {
        let Some(&input) = self.route.inputs.get(self.played) else { return false };
        let before = Scout::of(&self.world);
        let cues = self.world.step(input, self.route.tick);
        self.played += 1;

        let World { level, player, .. } = &self.world;
        let dives = level.tuning.movement.fast_fall > 1.0
            && input.is_down(Key::Down)
            && player.velocity.y > 0.0
            && player.dash.is_none();
        let used = [
            Mechanic::of_launch(level, &before, cues),
            player.wall_sliding.then_some(Mechanic::WallSlide),
            dives.then_some(Mechanic::FastFall),
        ];
        for mechanic in used.into_iter().flatten() {
            if !self.route.uses.contains(&mechanic) {
                self.route.uses.push(mechanic);
            }
        }
        true
    }

    /// The keys that were played, if they did finish the level.
    pub fn into_solution(self) -> Option<Solution> {
        let progress = &self.world.progress;
        (progress.finished_at.is_some() && progress.deaths == 0).then_some(self.route)
    }
}
