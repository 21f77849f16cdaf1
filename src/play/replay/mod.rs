//! Replays: stretches of held keys, and in a recording whatever else changed the game.

mod parse;
mod playback;
mod recorder;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

pub(super) use playback::Playback;
pub(super) use recorder::Recorder;

use crate::level::{Layer, Level};
use crate::sim::{Key, Keys};
use crate::timing::{LoopKind, TickRate, Time};

const FORMAT: u32 = 1;
const LETTERS: [char; Key::ALL.len()] = ['L', 'R', 'U', 'D', 'J', 'X'];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    pub name: String,
    /// The constants that a recording started with, where they were not its level file's.
    pub constants: Layer,
    pub kind: Option<LoopKind>,
    pub level_hash: Option<u64>,
    /// The level as it first was, kept if it changed during the recording.
    pub first_level: Option<Level>,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
enum Entry {
    Keys(Stretch),
    Change(Box<Change>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stretch {
    updates: u32,
    held: Keys,
    /// Pressed afresh for the first update, which `held` alone would not show.
    tapped: Keys,
    /// The length of each update, if they are not ticks.
    step: Option<Nanos>,
}

/// A step's length in a quarter of the room, since a recording may have millions.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Nanos(u32);

impl Nanos {
    fn of(time: Time) -> Self {
        Self((time.as_secs_f64() * 1e9).round() as u32)
    }

    fn time(self) -> Time {
        Duration::from_nanos(self.0.into()).into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    Constants(Layer),
    Level(Arc<Level>),
    Loop(LoopKind),
    Restart,
}

impl Change {
    fn tick_rate(&self) -> Option<TickRate> {
        match self {
            Self::Constants(layer) => layer.tick_rate(),
            Self::Level(level) => Some(level.tuning.simulation.tick_rate),
            Self::Loop(_) | Self::Restart => None,
        }
    }
}

/// The game time of the entries so far.
#[derive(Default)]
struct Length {
    total: Time,
    rate: Option<TickRate>,
}

impl Length {
    fn add(&mut self, entry: &Entry, first_rate: impl FnOnce() -> TickRate) {
        let tick = self.rate.get_or_insert_with(first_rate).period();
        match entry {
            Entry::Keys(stretch) => {
                self.total += stretch.step.map_or(tick, Nanos::time) * stretch.updates
            }
            Entry::Change(change) => self.rate = change.tick_rate().or(self.rate),
        }
    }
}

impl Replay {
    /// Holds each set of keys for about that many seconds.
    pub fn from_seconds(stretches: &[(f64, &[Key])], tick_rate: TickRate) -> Self {
        let entry = |&(seconds, keys): &(f64, &[Key])| {
            let updates = (seconds * f64::from(tick_rate.hz())).round().max(1.0) as u32;
            Entry::Keys(Stretch {
                updates,
                held: keys.iter().copied().collect(),
                tapped: Keys::NONE,
                step: None,
            })
        };
        Self { entries: stretches.iter().map(entry).collect(), ..Self::default() }
    }

    /// The rate at which the first lines count ticks, given the one in force.
    fn counting_rate(&self, in_force: TickRate) -> TickRate {
        self.constants.tick_rate().unwrap_or(in_force)
    }

    /// In game time.
    pub fn duration(&self, in_force: TickRate) -> Time {
        let mut length = Length::default();
        self.entries.iter().for_each(|entry| length.add(entry, || self.counting_rate(in_force)));
        length.total
    }

    pub fn ever_switches_to(&self, kind: LoopKind) -> bool {
        self.entries.contains(&Entry::Change(Box::new(Change::Loop(kind))))
    }
}
