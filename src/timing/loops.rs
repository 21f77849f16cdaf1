//! The six game loops. Each takes the time since the last frame, calls `update` with the length
//! of every step to run, and says what to draw. Start with `interpolate`.

use super::accumulator::Accumulator;
use super::{TickRate, Time};

/// Fixed ticks, drawn part of the way from the previous state to the current one.
fn interpolate(clock: &mut Accumulator, elapsed: Time, mut update: impl FnMut(Time)) -> Show {
    clock.owe_unless_stalled(elapsed);
    while clock.take_tick() {
        update(clock.tick); // The game saves its state as `previous`, then steps.
    }
    Show::Blend(clock.alpha())
}

/// The same ticks, with the leftover time ignored. That is the stutter.
fn latest(clock: &mut Accumulator, elapsed: Time, mut update: impl FnMut(Time)) -> Show {
    clock.owe_unless_stalled(elapsed);
    while clock.take_tick() {
        update(clock.tick);
    }
    Show::Current
}

/// One tick a frame, however long the frame took.
fn locked(clock: &mut Accumulator, elapsed: Time, mut update: impl FnMut(Time)) -> Show {
    if elapsed > Time::ZERO {
        update(clock.tick);
    }
    Show::Current
}

/// Koen Witters' loop: a few ticks a frame at most, and a guess at the rest from velocity.
fn extrapolate(clock: &mut Accumulator, elapsed: Time, mut update: impl FnMut(Time)) -> Show {
    const MOST_TICKS_A_FRAME: u32 = 5;
    clock.owe(elapsed);
    for _ in 0..MOST_TICKS_A_FRAME {
        if clock.take_tick() {
            update(clock.tick);
        }
    }
    Show::Extrapolate(clock.leftover())
}

/// No ticks: one update as long as the time since the last, unless that is very short.
fn variable(clock: &mut Accumulator, elapsed: Time, mut update: impl FnMut(Time)) -> Show {
    const SHORTEST: Time = Time::from_millis(10);
    const LONGEST: Time = Time::from_millis(1000);
    clock.owe(elapsed);
    if clock.owed.reaches(SHORTEST) {
        update(clock.take_all().min(LONGEST));
    }
    Show::Extrapolate(clock.leftover())
}

/// Jakub Tomšů's render tick: fixed ticks, then the leftover simulated on a throwaway copy.
fn predict(clock: &mut Accumulator, elapsed: Time, mut update: impl FnMut(Time)) -> Show {
    clock.owe_unless_stalled(elapsed);
    while clock.take_tick() {
        update(clock.tick);
    }
    Show::Predict(clock.leftover())
}

/// What to draw for a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Show {
    /// The current state as it is.
    Current,
    /// The previous state blended toward the current one by this factor, in `[0, 1)`.
    Blend(f64),
    /// The current state moved along its velocities for this long.
    Extrapolate(Time),
    /// A throwaway copy of the current state, stepped by this long with the newest input.
    Predict(Time),
}

/// Which loop to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoopKind {
    /// Fixed ticks, blended. Smooth and deterministic, one tick behind.
    #[default]
    Interpolate,
    /// Fixed ticks, not blended. Deterministic, but stutters.
    Latest,
    /// One tick a frame. The game's speed follows the monitor.
    Locked,
    /// At most five fixed ticks a frame, drawn ahead by velocity. No lag, but overshoots.
    Extrapolate,
    /// One update of 10 ms to 1 s. Results depend on the frame rate.
    Variable,
    /// Fixed ticks and a throwaway step. No lag or overshoot, for one more step a frame.
    Predict,
}

impl LoopKind {
    /// Every loop, the default first.
    pub const ALL: &[Self] = &[
        Self::Interpolate,
        Self::Latest,
        Self::Locked,
        Self::Extrapolate,
        Self::Variable,
        Self::Predict,
    ];

    /// The loop's name in lower case, such as `interpolate`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Interpolate => "interpolate",
            Self::Latest => "latest",
            Self::Locked => "locked",
            Self::Extrapolate => "extrapolate",
            Self::Variable => "variable",
            Self::Predict => "predict",
        }
    }
}

/// One running loop. It keeps the time that is owed; the game keeps its own states.
///
/// ```
/// use hopstep::timing::{GameLoop, LoopKind, Show, TickRate, Time};
///
/// let mut game_loop = GameLoop::new(LoopKind::Interpolate, TickRate::new(50).unwrap());
/// let mut ticks = 0;
/// let show = game_loop.frame(Time::from_millis(50), |_| ticks += 1);
/// assert_eq!((ticks, show), (2, Show::Blend(0.5)));
/// ```
#[derive(Clone, Debug)]
pub struct GameLoop {
    kind: LoopKind,
    clock: Accumulator,
    started: bool,
}

impl GameLoop {
    /// The most that `Interpolate`, `Latest` and `Predict` owe after a stall (one tick, if that
    /// is longer). The rest is dropped.
    pub const STALL_LIMIT: Time = Time::from_millis(250);

    /// A loop that owes nothing: its first fixed tick is due one period from now.
    pub fn new(kind: LoopKind, tick_rate: TickRate) -> Self {
        let clock = Accumulator {
            tick: tick_rate.period(),
            owed: Time::ZERO,
            stall_limit: Some(Self::STALL_LIMIT),
        };
        Self { kind, clock, started: false }
    }

    /// Replaces [`Self::STALL_LIMIT`]. `None` never drops time, which suits loops that must stay
    /// in step, whose owner drops a stall once for all of them.
    pub fn set_stall_limit(&mut self, limit: Option<Time>) {
        self.clock.stall_limit = limit;
    }

    /// Runs one frame, `elapsed` after the last. Calls `update` with the length of each step.
    ///
    /// While the game is paused, pass no time or do not call it. Negative time counts as none.
    pub fn frame(&mut self, elapsed: Time, mut update: impl FnMut(Time)) -> Show {
        if !self.started && self.kind == LoopKind::Variable {
            update(Time::ZERO);
        }
        self.started = true;
        let (clock, elapsed) = (&mut self.clock, elapsed.max(Time::ZERO));
        match self.kind {
            LoopKind::Interpolate => interpolate(clock, elapsed, update),
            LoopKind::Latest => latest(clock, elapsed, update),
            LoopKind::Locked => locked(clock, elapsed, update),
            LoopKind::Extrapolate => extrapolate(clock, elapsed, update),
            LoopKind::Variable => variable(clock, elapsed, update),
            LoopKind::Predict => predict(clock, elapsed, update),
        }
    }

    /// Changes the loop or its tick rate during play, keeping the leftover time.
    pub fn switch(&mut self, kind: LoopKind, tick_rate: TickRate) {
        if kind == LoopKind::Locked {
            self.clock.owed = Time::ZERO;
        } else if let Some(limit) = self.clock.stall_limit.filter(|_| kind != self.kind) {
            // `Extrapolate` can run up a debt that another loop would pay in one frame.
            self.clock.owed = self.clock.owed.min(limit.max(self.clock.tick));
        }
        self.kind = kind;
        self.clock.tick = tick_rate.period();
    }

    /// The loop that is running.
    pub fn kind(&self) -> LoopKind {
        self.kind
    }

    /// The time that has passed but has not been simulated.
    pub fn leftover(&self) -> Time {
        self.clock.leftover()
    }
}
