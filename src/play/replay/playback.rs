//! A place in a replay. It is read by game time, so one replay can drive any loop and tick rate.

use std::sync::Arc;

use super::stretch::{Nanos, Stretch};
use super::{Change, Entry, Replay};
use crate::sim::{Input, Keys};
use crate::timing::{TickRate, Time};

#[derive(Clone, Debug)]
pub struct Playback {
    replay: Arc<Replay>,
    entry: usize,
    /// Updates already read from that entry.
    read: u32,
    /// When the next unread update starts.
    read_until: Time,
    /// How far the game has got.
    played: Time,
    tick: Time,
    held: Keys,
}

impl Playback {
    pub fn new(replay: Arc<Replay>, in_force: TickRate) -> Self {
        let tick = replay.first_tick(in_force);
        Self {
            replay,
            entry: 0,
            read: 0,
            read_until: Time::ZERO,
            played: Time::ZERO,
            tick,
            held: Keys::NONE,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.entry == self.replay.entries.len() && self.played.reaches(self.read_until)
    }

    fn stretch(&self) -> Option<Stretch> {
        match self.replay.entries.get(self.entry) {
            Some(Entry::Keys(stretch)) => Some(*stretch),
            _ => None,
        }
    }

    /// The recorded length of the next update, if it is not a tick.
    pub fn recorded_step(&self) -> Option<Time> {
        self.stretch()?.step.map(Nanos::time)
    }

    /// The input for the next update, of length `step`: the keys at its end, and every press on
    /// the way there.
    pub fn take(&mut self, step: Time) -> Input {
        let mut input = Input::holding(self.held);
        self.played += step;
        // A recorded step of no length is read by an update of no length.
        let mut empty = step == Time::ZERO && self.recorded_step() == Some(step);
        while let Some(stretch) = self.stretch()
            && (std::mem::take(&mut empty) || !self.read_until.reaches(self.played))
        {
            if self.read == 0 {
                let pressed =
                    input.pressed.with(stretch.tapped).with(input.then(stretch.held).pressed);
                input = Input { held: stretch.held, pressed };
            }
            self.read_until += stretch.step_or(self.tick);
            self.read += 1;
            if self.read == stretch.updates {
                (self.entry, self.read) = (self.entry + 1, 0);
            }
        }
        self.held = input.held;
        input
    }

    pub fn peek(&self, step: Time) -> Input {
        self.clone().take(step)
    }

    pub(in crate::play) fn take_due_change(&mut self) -> Option<Change> {
        match self.replay.entries.get(self.entry) {
            Some(Entry::Change(change)) if self.played.reaches(self.read_until) => {
                self.entry += 1;
                self.tick = change.tick().unwrap_or(self.tick);
                Some((**change).clone())
            }
            _ => None,
        }
    }
}
