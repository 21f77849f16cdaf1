//! Exact time. Floats drift and miscount (0.2 s counted down in sixtieths takes 13 steps), and a
//! sixtieth rounded to nanoseconds is 1.7 ms out after a day, so time is a wide integer.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};
use std::time::Duration;

const PER_SECOND: i128 = 1_000_000_000_000_000_000;
const PER_NANOSECOND: i128 = 1_000_000_000;

/// Two times this close are the same moment: clocks round, and a tick that is due exactly at a
/// frame has to run in that frame.
const TIE: Time = Time(1_000 * PER_NANOSECOND);

/// A length of time, or a moment counted from some start, in whole attoseconds. May be negative.
///
/// ```
/// use hopstep::timing::{TickRate, Time};
///
/// let tick = TickRate::default().period();
/// assert!((tick * 12).reaches(Time::from_millis(200)));
/// assert!(!(tick * 11).reaches(Time::from_millis(200)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i128);

impl Time {
    /// No time at all.
    pub const ZERO: Self = Self(0);

    /// A whole number of milliseconds.
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis as i128 * 1_000_000 * PER_NANOSECOND)
    }

    /// A number of seconds. NaN is zero, and anything beyond 30,000 years is held to that.
    pub fn from_secs_f64(seconds: f64) -> Self {
        Self((seconds.clamp(-1e12, 1e12) * PER_SECOND as f64) as i128)
    }

    /// This time in seconds.
    pub fn as_secs_f64(self) -> f64 {
        self.0 as f64 / PER_SECOND as f64
    }

    /// A number of seconds, as [`Self::from_secs_f64`] takes them.
    pub fn from_secs_f32(seconds: f32) -> Self {
        Self::from_secs_f64(seconds.into())
    }

    /// This time in seconds.
    pub fn as_secs_f32(self) -> f32 {
        self.as_secs_f64() as f32
    }

    /// This time to the nearest nanosecond. A negative one is zero.
    pub fn to_duration(self) -> Duration {
        let nanos = self.max(Self::ZERO).round_to_nanos().0 / PER_NANOSECOND;
        Duration::new((nanos / 1_000_000_000) as u64, (nanos % 1_000_000_000) as u32)
    }

    /// Whether this time is at or past `other`, counting a microsecond short as a tie.
    pub fn reaches(self, other: Self) -> bool {
        self + TIE >= other
    }

    /// Rounded to whole nanoseconds, which nine decimals of a second write down exactly.
    pub(crate) fn round_to_nanos(self) -> Self {
        Self((self.0 + PER_NANOSECOND / 2).div_euclid(PER_NANOSECOND) * PER_NANOSECOND)
    }
}

/// In seconds: `0.25s`.
impl fmt::Debug for Time {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.as_secs_f64(), out)?;
        out.write_str("s")
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Self {
        Self(duration.as_nanos() as i128 * PER_NANOSECOND)
    }
}

impl Add for Time {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Time {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Time {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Mul<u32> for Time {
    type Output = Self;
    fn mul(self, count: u32) -> Self {
        Self(self.0 * i128::from(count))
    }
}

/// Panics if `parts` is zero, as integers do.
impl Div<u32> for Time {
    type Output = Self;
    fn div(self, parts: u32) -> Self {
        Self(self.0 / i128::from(parts))
    }
}

/// Fixed ticks a second, from 1 to 1000. The default is 60.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TickRate(u32);

impl TickRate {
    /// The rate of `hz` ticks a second, or `None` outside 1 to 1000.
    pub const fn new(hz: u32) -> Option<Self> {
        match hz {
            1..=1000 => Some(Self(hz)),
            _ => None,
        }
    }

    /// Ticks a second.
    pub const fn hz(self) -> u32 {
        self.0
    }

    /// The length of one tick.
    pub const fn period(self) -> Time {
        Time((PER_SECOND as u64 / self.0 as u64) as i128)
    }
}

impl Default for TickRate {
    fn default() -> Self {
        Self(60)
    }
}
