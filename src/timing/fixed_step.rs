//! The fixed timestep on its own, for a game that wants just that loop.

use super::accumulator::Accumulator;
use super::{GameLoop, TickRate, Time};

/// Runs fixed ticks as time passes, and says how far the next one has got.
///
/// ```
/// use hopstep::timing::{FixedStep, TickRate};
/// use std::time::Duration;
///
/// let mut fixed = FixedStep::new(TickRate::new(50).unwrap());
/// let mut ticks = 0;
/// let alpha = fixed.advance(Duration::from_millis(50), |_| ticks += 1);
/// assert_eq!((ticks, alpha), (2, 0.5));
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    pub(super) accumulator: Accumulator,
}

impl FixedStep {
    /// The first tick is due one period from now.
    pub fn new(tick_rate: TickRate) -> Self {
        let accumulator = Accumulator {
            tick: tick_rate.period(),
            owed: Time::ZERO,
            stall_limit: Some(GameLoop::STALL_LIMIT),
        };
        Self { accumulator }
    }

    /// Takes the time since the last frame, and calls `update` with the tick's length for each
    /// tick that is due. Returns alpha, in `[0, 1)`: draw that far from the previous state to the
    /// current one. Of a stall, only [`GameLoop::STALL_LIMIT`] is caught up.
    pub fn advance(&mut self, elapsed: impl Into<Time>, mut update: impl FnMut(Time)) -> f32 {
        self.accumulator.owe_unless_stalled(elapsed.into().max(Time::ZERO));
        while self.accumulator.take_tick() {
            update(self.accumulator.tick);
        }
        self.alpha() as f32
    }

    /// What [`Self::advance`] last returned, at full precision.
    pub fn alpha(&self) -> f64 {
        self.accumulator.alpha()
    }
}

/// 60 ticks a second.
impl Default for FixedStep {
    fn default() -> Self {
        Self::new(TickRate::default())
    }
}
