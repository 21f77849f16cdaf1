//! Searching the real simulation for a route through a level.
//!
//! From each state of the player, the search tries holding each useful set of keys for a moment
//! (`trial`). A state that comes of it is kept if it is unlike any before it (`grids`), and waits
//! for its own turn (`frontier`), nearest the goal first (`heading`). The keys that reach the goal
//! are then played in a whole world, as proof (`solution`). Nothing here reads a clock: the caller
//! runs the search in slices.
//!
//! That route may be one that no person could play. `fair` then looks for the most forgiving one.

mod explorer;
mod fair;
mod frontier;
mod grids;
mod heading;
mod pages;
mod reached;
mod search;
mod solution;
mod survey;
#[cfg(test)]
mod tests;
mod trial;

pub use fair::{COMFORTABLE_MS, Difficulty, FairRoute, FairSearch, Press, WIDEST_MS};
pub use search::{Aim, Ending, Search};
pub use solution::{Mechanic, Solution};

/// Giving a long search's memory back to the system takes several frames, so a thread does it. A
/// page can start none and gives nothing back, so there it is dropped at once.
pub fn discard(memory: impl Send + 'static) {
    _ = std::thread::Builder::new().spawn(move || drop(memory));
}
