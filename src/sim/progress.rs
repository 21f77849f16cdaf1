//! What a run has achieved so far.

use glam::{DVec2, IVec2};

use crate::level::{Map, Tile};
use crate::timing::Time;

#[derive(Debug, Default, PartialEq)]
pub struct Progress {
    pub deaths: u32,
    pub checkpoint: Option<IVec2>,
    pub finished_at: Option<Time>,
    /// The spring that last fired, and when. Only for show.
    pub last_spring: Option<(IVec2, Time)>,
    /// One bit for each of the map's coins.
    pub(super) collected: Vec<u64>,
}

impl Clone for Progress {
    fn clone(&self) -> Self {
        Self { collected: self.collected.clone(), ..*self }
    }

    /// Reuses the list, so that saving the previous state allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        let mut collected = std::mem::take(&mut self.collected);
        collected.clone_from(&source.collected);
        *self = Self { collected, ..*source };
    }
}

impl Progress {
    pub(super) fn new(map: &Map) -> Self {
        Self { collected: vec![0; map.coin_count().div_ceil(64)], ..Self::default() }
    }

    pub fn coins(&self) -> u32 {
        self.collected.iter().map(|bits| bits.count_ones()).sum()
    }

    pub fn has_collected(&self, map: &Map, cell: IVec2) -> bool {
        map.coin_number(cell)
            .is_some_and(|number| self.collected[number / 64] >> (number % 64) & 1 == 1)
    }

    /// Returns whether there was a coin to collect.
    pub(super) fn collect(&mut self, map: &Map, cell: IVec2) -> bool {
        let Some(number) = map.coin_number(cell) else { return false };
        let (bits, bit) = (&mut self.collected[number / 64], 1 << (number % 64));
        let is_new = *bits & bit == 0;
        *bits |= bit;
        is_new
    }

    /// The same progress on an edited map: what is still there stays collected or reached.
    pub(super) fn carried_over(&self, old: &Map, new: &Map) -> Self {
        let checkpoint = self.checkpoint.filter(|&cell| new.get(cell) == Tile::Checkpoint);
        let mut progress = Self { checkpoint, collected: Self::new(new).collected, ..*self };
        for (cell, tile) in new.cells_in(DVec2::ZERO, new.size().as_dvec2()) {
            if tile == Tile::Coin && self.has_collected(old, cell) {
                progress.collect(new, cell);
            }
        }
        progress
    }
}
