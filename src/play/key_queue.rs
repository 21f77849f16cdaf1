//! Key changes waiting for an update. A frame may run no update or several, so a press is kept
//! until one takes it, exactly once, however short it was.

use std::collections::VecDeque;

use crate::sim::{Input, Keys};
use crate::timing::Time;

#[derive(Clone, Debug, Default)]
pub(super) struct KeyQueue {
    /// The keys that were down after each change, with the game's clock at the time.
    changes: VecDeque<(Time, Keys)>,
    held: Keys,
    /// How many changes have ever been taken.
    pub taken: u64,
}

impl KeyQueue {
    pub fn push(&mut self, now: Time, held: Keys) {
        self.changes.push_back((now, held));
    }

    /// The input for an update: every change so far, or only those from before it was `due`.
    pub fn take(&mut self, due: Option<Time>) -> Input {
        let count =
            self.changes.partition_point(|&(stamp, _)| due.is_none_or(|due| !stamp.reaches(due)));
        let input = self.after(count);
        self.changes.drain(..count);
        self.held = input.held;
        self.taken += count as u64;
        input
    }

    /// The newest input, left for the next update to take.
    pub fn peek(&self) -> Input {
        self.after(self.changes.len())
    }

    pub fn pushed(&self) -> u64 {
        self.taken + self.changes.len() as u64
    }

    fn after(&self, count: usize) -> Input {
        self.changes.iter().take(count).fold(Input::holding(self.held), |input, &(_, held)| Input {
            held,
            pressed: input.pressed.with(input.then(held).pressed),
        })
    }
}
