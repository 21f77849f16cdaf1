//! The states that are waiting to be tried, and whose turn is next.
//!
//! Each grid has a queue of the states that were new to it, best first, and the queues take turns.
//! So the coarse grids spread quickly over the whole level, and find ways round that lead away
//! from the goal, while the fine ones work at the obstacle that is nearest to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::grids::GRID_COUNT;
use super::pages::Pages;
use super::trial::State;

/// The grids, in the order of their turns. The two coarse ones, 0 and 2, get past most obstacles,
/// so they have most of the turns.
const TURNS: [usize; 15] = [0, 0, 2, 0, 1, 2, 0, 0, 2, 3, 0, 0, 2, 4, 0];

/// A cost, and an index in `states`. The bits of a positive `f32` sort as the number does.
type Entry = Reverse<(u32, u32)>;

#[derive(Default)]
pub(super) struct Frontier {
    queues: [BinaryHeap<Entry>; GRID_COUNT],
    turn: usize,
    /// What was in each queue when the costs last changed, and has yet to be put back.
    unsorted: [Vec<Entry>; GRID_COUNT],
    states: Pages<State>,
    /// Indices in `states` that can be used again.
    free: Vec<u32>,
}

impl Frontier {
    /// An empty one, in the same memory.
    pub fn emptied(mut self) -> Self {
        self.states.clear();
        Self { states: self.states, ..Self::default() }
    }

    /// `grid` is the first to which the state was new. A lower `cost` is tried sooner.
    pub fn push(&mut self, state: State, grid: usize, cost: f64) {
        let reused = self.free.pop().inspect(|&index| self.states[index] = state);
        let index = reused.unwrap_or_else(|| self.states.push(state));
        self.queues[grid].push(Reverse(((cost as f32).to_bits(), index)));
    }

    /// Call when the costs have changed, and then push each state that `pop_unsorted` gives.
    pub fn unsort(&mut self) {
        self.unsorted = std::mem::take(&mut self.queues).map(BinaryHeap::into_vec);
    }

    pub fn pop_unsorted(&mut self) -> Option<(State, usize)> {
        let grid = self.unsorted.iter().position(|entries| !entries.is_empty())?;
        self.unsorted[grid].pop().map(|entry| (self.take(entry), grid))
    }

    /// The next state to try, and its grid.
    pub fn pop(&mut self) -> Option<(State, usize)> {
        TURNS.iter().find_map(|_| {
            let grid = TURNS[self.turn];
            self.turn = (self.turn + 1) % TURNS.len();
            self.queues[grid].pop().map(|entry| (self.take(entry), grid))
        })
    }

    fn take(&mut self, Reverse((_, index)): Entry) -> State {
        self.free.push(index);
        self.states[index]
    }

    pub fn bytes(&self) -> usize {
        self.states.len() * (size_of::<State>() + 2 * size_of::<Entry>())
    }
}
