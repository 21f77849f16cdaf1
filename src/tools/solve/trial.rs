//! One choice of keys, held from one state: the search's only kind of move.

use super::pages::Pages;
use crate::level::Level;
use crate::sim::{Cue, Cues, Input, Key, Keys, Player, Progress, Scout};

/// A moment at which the search may change keys.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub scout: Scout,
    /// The keys that were down in the tick before.
    pub held: Keys,
    /// The last move on the way here, as an index in the trail. The start has none.
    pub last_move: Option<u32>,
    /// A tick later it would be too late to jump from the ground.
    pub is_last_chance: bool,
    /// A spring has just fired.
    pub is_sprung: bool,
}

impl State {
    pub fn start(scout: Scout) -> Self {
        Self { scout, held: Keys::NONE, last_move: None, is_last_chance: false, is_sprung: false }
    }

    pub fn is_against_a_wall(&self) -> bool {
        Input::holding(self.held).sideways() != 0.0 && self.scout.player.velocity.x == 0.0
    }

    /// Whether a flight begins here.
    pub fn is_takeoff(&self) -> bool {
        self.scout.can_jump_from_ground() || self.is_sprung
    }

    /// Every set of keys that can do something here that the others cannot.
    pub fn choices(&self, level: &Level, forward: f64, mut choose: impl FnMut(Keys)) {
        let (m, player, now) = (&level.tuning.movement, &self.scout.player, self.scout.time);
        let can_hold_jump = self.held.has(Key::Jump) && player.can_cut_jump();
        let can_press_jump = !self.held.has(Key::Jump)
            && (self.scout.can_jump_from_ground()
                || player.air_jumps_used < m.air_jumps
                || self.scout.can_wall_jump(level));
        let can_dive = m.fast_fall > 1.0 && !player.is_grounded() && player.velocity.y >= 0.0;
        let can_dash = m.dash_distance > 0.0 && player.can_dash(now) && !self.held.has(Key::Dash);

        for steer in [forward, -forward, 0.0].map(steering) {
            choose(steer);
            if can_hold_jump || can_press_jump {
                choose(steer.with(Key::Jump));
            }
            if can_press_jump && player.is_on_a_one_way() {
                choose(steer.with(Key::Down).with(Key::Jump));
            }
            if can_dive {
                choose(steer.with(Key::Down));
            }
            if can_dash {
                let dash = steer.with(Key::Dash);
                choose(dash.with(Key::Up));
                if steer != Keys::NONE {
                    choose(dash);
                }
                if !player.is_grounded() {
                    choose(dash.with(Key::Down));
                }
            }
        }
    }
}

/// The key that steers toward the side with this sign, if any.
pub(super) fn steering(side: f64) -> Keys {
    match side {
        0.0 => Keys::NONE,
        ..0.0 => Key::Left.into(),
        _ => Key::Right.into(),
    }
}

/// What a tick costs, against one in a plain level. It is cut into a piece for each half tile of
/// travel, and each piece looks at every mover.
pub(super) fn work_of_a_tick(level: &Level, player: &Player) -> u32 {
    const MOVERS_PER_WORK: usize = 10;
    let (course, hz) = (&level.course, level.tuning.simulation.tick_rate.hz());
    let pieces = 1 + (2.0 * player.velocity.abs().max_element()) as u32 / hz;
    pieces * (1 + (course.platforms.len() + course.saws.len()) / MOVERS_PER_WORK) as u32
}

/// The keys that stay down after a tick. Those that have done their work are let go, so that they
/// can be pressed again.
fn keys_still_held(keys: Keys, can_cut_jump: bool) -> Keys {
    let keys = keys.without(Key::Dash).without(Key::Up);
    if can_cut_jump { keys } else { keys.without(Key::Jump) }
}

/// Keys that were held for some ticks.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// The move before it, as an index in the trail.
    pub after: Option<u32>,
    keys: Keys,
    pub ticks: u32,
    /// For how many of them Jump stayed down.
    jump_ticks: u32,
}

impl Move {
    /// The input of each tick from the search's start to the end of this move.
    pub fn inputs(self, trail: &Pages<Self>) -> Vec<Input> {
        let earlier = |later: &Self| Some(trail[later.after?]);
        let moves: Vec<_> = std::iter::successors(Some(self), earlier).collect();
        let (mut inputs, mut input) = (Vec::new(), Input::default());
        for Self { mut keys, ticks, jump_ticks, .. } in moves.into_iter().rev() {
            for tick in 1..=ticks {
                input = input.then(keys);
                inputs.push(input);
                keys = keys_still_held(keys, tick < jump_ticks);
            }
        }
        inputs
    }

    pub fn a_tick_shorter(self) -> Self {
        Self { ticks: self.ticks - 1, ..self }
    }
}

pub(super) struct Trial {
    pub state: State,
    pub so_far: Move,
    /// Those for the next tick.
    keys: Keys,
}

impl Trial {
    pub fn new(from: &State, chosen: Keys) -> Self {
        let state = State { is_last_chance: false, ..*from };
        let so_far = Move { after: from.last_move, keys: chosen, ticks: 0, jump_ticks: 0 };
        Self { state, so_far, keys: chosen }
    }

    pub fn tick(&mut self, level: &Level, progress: &mut Progress) -> Cues {
        let input = Input::holding(self.state.held).then(self.keys);
        let cues = self.state.scout.tick(level, input, progress);
        self.so_far.ticks += 1;
        self.so_far.jump_ticks += u32::from(self.keys.has(Key::Jump));
        self.state.held = self.keys;
        self.state.is_sprung = cues.has(Cue::Spring);
        self.keys = keys_still_held(self.keys, self.state.scout.player.can_cut_jump());
        cues
    }

    /// Whether the player is in the air, in a dash, or still gathering speed.
    pub fn is_under_way(&self, level: &Level) -> bool {
        let (player, steer) = (&self.state.scout.player, Input::holding(self.keys).sideways());
        let is_speeding_up = steer != 0.0
            && steer * player.velocity.x < level.tuning.movement.run_speed
            && !self.state.is_against_a_wall();
        !self.state.is_sprung && (!player.is_grounded() || player.dash.is_some() || is_speeding_up)
    }
}
