//! The time that has passed but has not been simulated yet.

use super::Time;

#[derive(Clone, Debug)]
pub(super) struct Accumulator {
    pub tick: Time,
    /// Dips below zero, by a microsecond at most, when a tick runs on a tie.
    pub owed: Time,
    /// `None` when the caller drops stalls itself.
    pub stall_limit: Option<Time>,
}

impl Accumulator {
    pub fn owe(&mut self, elapsed: Time) {
        self.owed += elapsed;
    }

    /// Owes `elapsed`, unless it is a stall: catching up on all of one would cause the next.
    pub fn owe_unless_stalled(&mut self, elapsed: Time) {
        match self.stall_limit.map(|limit| limit.max(self.tick)) {
            Some(limit) if elapsed > limit => self.owed = limit,
            _ => self.owe(elapsed),
        }
    }

    /// Pays off one tick, if a whole one is owed.
    pub fn take_tick(&mut self) -> bool {
        let due = self.owed.reaches(self.tick);
        if due {
            self.owed -= self.tick;
        }
        due
    }

    /// Pays off everything, to the nanosecond.
    pub fn take_all(&mut self) -> Time {
        let taken = self.owed.round_to_nanos();
        self.owed -= taken;
        taken
    }

    pub fn leftover(&self) -> Time {
        self.owed.max(Time::ZERO)
    }

    pub fn alpha(&self) -> f64 {
        self.leftover().as_secs_f64() / self.tick.as_secs_f64()
    }
}
