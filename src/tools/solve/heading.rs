//! What the search makes for, which decides the order in which states are tried: first the goal,
//! and then the coins that it has missed.

use glam::DVec2;

use super::survey::{MOST_TARGETS, Survey, tiles_to_nearest};
use crate::level::{Level, Map};
use crate::sim::{Progress, Scout};

/// What time spent counts for against a state, as a share of the tiles that could be run in it.
/// Zero would give routes that dawdle, and one would try every way to get anywhere sooner.
const TIME_WEIGHT: f64 = 0.1;

#[derive(Default)]
pub(super) struct Heading {
    /// The middle of each one's foot. Empty while it makes for the goal.
    coins: Vec<DVec2>,
    /// How many of the survey's coins have had their turn.
    coins_taken: usize,
}

impl Heading {
    /// A state with a lower cost is tried sooner.
    pub fn cost(&self, scout: &Scout, level: &Level, survey: &Survey) -> f64 {
        let feet = scout.player.position;
        if self.coins.is_empty() {
            let tiles_of_time = scout.time.as_secs_f64() * level.tuning.movement.run_speed;
            survey.tiles_to_goal(feet) + TIME_WEIGHT * tiles_of_time
        } else {
            tiles_to_nearest(&self.coins, feet)
        }
    }

    /// Turns to the coins that `progress` still lacks. Returns whether that changes any cost.
    pub fn turn_to_coins(&mut self, map: &Map, survey: &Survey, progress: &Progress) -> bool {
        let before = self.coins.clone();
        let is_missed = |foot: &DVec2| !progress.has_collected(map, (foot - 0.5).as_ivec2());
        self.coins.retain(is_missed);
        while self.coins.len() < MOST_TARGETS
            && let Some(&coin) = survey.coins.get(self.coins_taken)
        {
            self.coins_taken += 1;
            self.coins.extend(Some(Map::feet_in(coin)).filter(is_missed));
        }
        self.coins != before
    }
}
