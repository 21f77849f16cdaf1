//! Game loops and frame-time smoothing, for any game.
//!
//! Elapsed time goes in; updates to run and what to draw come out. Nothing here reads a clock,
//! owns the game or needs more than `std`: depend on the crate with `default-features = false`.
//!
//! ```
//! use hopstep::timing::{GameLoop, LoopKind, Show, Smoother, TickRate, Time};
//!
//! let mut smoother = Smoother::new();
//! let mut game_loop = GameLoop::new(LoopKind::Interpolate, TickRate::default());
//! let (mut previous, mut current) = (0.0, 0.0);
//! let mut drawn = 0.0;
//!
//! for frame in 0..=144 {
//!     // In a real game: `Time::from(start.elapsed())`.
//!     let reading = Time::from_secs_f64(f64::from(frame) / 144.0);
//!     let show = game_loop.frame(smoother.elapsed(reading), |step| {
//!         previous = current;
//!         current += 9.0 * step.as_secs_f64();
//!     });
//!     if let Show::Blend(alpha) = show {
//!         drawn = previous + (current - previous) * alpha;
//!     }
//! }
//!
//! // One second at 9 units a second, drawn one tick behind.
//! assert!((current - 9.0).abs() < 1e-9);
//! assert!((drawn - 8.85).abs() < 1e-6);
//! ```

mod accumulator;
mod loops;
mod smoother;
#[cfg(test)]
mod tests;
mod time;

pub use loops::{GameLoop, LoopKind, Show};
pub use smoother::Smoother;
pub use time::{TickRate, Time};
