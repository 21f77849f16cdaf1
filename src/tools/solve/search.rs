//! The search as its callers see it: a value that is run in slices, and asked what it has found.

use std::mem::take;
use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::explorer::{Explorer, Finding, Memory};
use super::reached::Reached;
use super::solution::{Proof, Solution};
use super::trial::work_of_a_tick;
use crate::level::Level;
use crate::sim::{Scout, World};

/// About a tenth of a millisecond.
pub(super) const WORK_A_SLICE: u32 = 200;
/// A search that runs out of places starts again, at each of these in turn.
const FINER: [f64; 2] = [2.0, 4.0];
/// Those passes would take hundreds of times as long as the first, so they get this much in all.
const WORK_FOR_FINER_PASSES: u64 = 3_000_000;

/// What a search goes on until it has reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Goal,
    /// Each coin by some route, which need not be the one to the goal.
    GoalAndCoins,
    /// Those, and then all the ground that it can.
    Everything,
}

/// Why a search is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// It reached all that it aimed for.
    Complete,
    /// The level has no goal. Any coins that were aimed for have been reached.
    NoGoal,
    /// It ran out of places to try. That is no proof that there is no way.
    Exhausted,
    /// It holds `Search::MOST_MEGABYTES`.
    OutOfMemory,
}

#[derive(Default)]
struct FinerPasses {
    /// How many of `FINER`.
    begun: usize,
    /// The `work_done` at which they are given up.
    end: Option<u64>,
}

/// However it is sliced, a search of one level does the same things in the same order.
pub struct Search {
    level: Arc<Level>,
    aim: Aim,
    start: World,
    explorer: Explorer,
    finer_passes: FinerPasses,
    reached: Reached,
    proof: Option<Box<Proof>>,
    solution: Option<Solution>,
    ending: Option<Ending>,
    pub(super) most_bytes: usize,
    pub(super) work_done: u64,
    work_at_new_ground: u64,
}

impl Search {
    /// The most memory that a search holds, besides the level.
    pub const MOST_MEGABYTES: usize = 256;

    pub fn new(level: Arc<Level>, aim: Aim) -> Self {
        Self::starting_at(World::new(level), aim, Memory::default())
    }

    /// A new search with the same aim, in this one's memory.
    pub fn again(self, level: Arc<Level>) -> Self {
        Self::starting_at(World::new(level), self.aim, self.explorer.memory)
    }

    pub(super) fn starting_at(start: World, aim: Aim, memory: Memory) -> Self {
        let level = start.level.clone();
        let mut reached = Reached { progress: start.progress.clone(), ..Reached::default() };
        let mut search = Self {
            aim,
            explorer: Explorer::new(level.clone(), Scout::of(&start), 1.0, memory, &mut reached),
            start,
            finer_passes: FinerPasses::default(),
            reached,
            proof: None,
            solution: None,
            ending: None,
            most_bytes: Self::MOST_MEGABYTES << 20,
            work_done: 0,
            work_at_new_ground: 0,
            level,
        };
        search.end_if_done();
        search
    }

    /// Does a slice of the work, short enough to fit between two frames.
    pub fn work(&mut self) {
        self.run(WORK_A_SLICE);
    }

    /// Goes on for about as long as `work` ticks of a plain level take, unless it is over.
    pub fn run(&mut self, work: u32) {
        let until = self.work_done + u64::from(work);
        while self.ending.is_none() && self.work_done < until {
            self.work_done += u64::from(work_of_a_tick(&self.level, self.explorer.player()));
            match self.proof.take() {
                Some(proof) => self.prove(proof),
                None => self.explore(),
            }
        }
    }

    fn prove(&mut self, mut proof: Box<Proof>) {
        if proof.tick() {
            self.proof = Some(proof);
        } else {
            self.solution = proof.into_solution();
            self.end_if_done();
        }
    }

    fn explore(&mut self) {
        if self.aim != Aim::Goal && (self.solution.is_some() || !self.has_goal()) {
            self.explorer.seek_coins(&self.reached);
        }
        let ground = self.reached.ground.len();
        let finding = self.explorer.advance(&mut self.reached);
        if self.reached.ground.len() > ground {
            self.work_at_new_ground = self.work_done;
        }
        match finding {
            Finding::Goal(last) if self.solution.is_none() => {
                let inputs = self.explorer.inputs(last);
                self.proof = Some(Box::new(Proof::new(self.start.clone(), inputs)));
            }
            Finding::Exhausted => self.ending = self.success().or_else(|| self.go_finer()),
            _ if self.explorer.memory.bytes() > self.most_bytes => {
                self.ending = self.success().or(Some(Ending::OutOfMemory));
            }
            _ if self.finer_passes.end.is_some_and(|end| self.work_done > end) => {
                self.ending = self.success().or(Some(Ending::Exhausted));
            }
            Finding::Nothing if !self.is_stuck() => {}
            _ => self.end_if_done(),
        }
    }

    /// Begins the next pass, or says that there is none.
    fn go_finer(&mut self) -> Option<Ending> {
        let passes = &mut self.finer_passes;
        let Some(&fineness) = FINER.get(passes.begun) else { return Some(Ending::Exhausted) };
        passes.begun += 1;
        passes.end.get_or_insert(self.work_done + WORK_FOR_FINER_PASSES);
        let (start, tried) = (Scout::of(&self.start), self.explorer.states_tried);
        let memory = take(&mut self.explorer.memory);
        self.explorer =
            Explorer::new(self.level.clone(), start, fineness, memory, &mut self.reached);
        self.explorer.states_tried = tried;
        None
    }

    fn end_if_done(&mut self) {
        if self.aim != Aim::Everything || self.is_stuck() {
            self.ending = self.success();
        }
    }

    /// How it would end now, if it has the goal and the coins that it aimed for.
    fn success(&self) -> Option<Ending> {
        let ending = if self.has_goal() { Ending::Complete } else { Ending::NoGoal };
        let has_coins = self.aim == Aim::Goal
            || self.coins_reached() as usize == self.level.course.map.coin_count();
        (has_coins && (self.solution.is_some() || !self.has_goal())).then_some(ending)
    }

    /// `None` while it has more to do.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether it has gone for a long while without reaching any new ground. Trying every place
    /// that is left can take far longer.
    pub fn is_stuck(&self) -> bool {
        const PATIENCE: u64 = 1_500_000;
        self.work_done - self.work_at_new_ground > PATIENCE
    }

    /// Whether what it has not reached by now is probably out of reach.
    pub fn is_making_sure(&self) -> bool {
        self.finer_passes.begun > 0 || self.is_stuck()
    }

    /// A proved route to the goal. The search may still be going on, for the coins.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    pub fn has_goal(&self) -> bool {
        !self.goals().is_empty()
    }

    /// Where the feet have stood nearest the goal, in a straight line.
    pub fn furthest(&self) -> Option<DVec2> {
        if self.has_goal() { self.reached.furthest.map(|(feet, _)| feet) } else { None }
    }

    /// How far that is from the goal.
    pub fn tiles_to_goal(&self) -> Option<f64> {
        if self.has_goal() { self.reached.furthest.map(|(_, tiles)| tiles) } else { None }
    }

    /// How many states of the player it has tried every choice of keys from.
    pub fn places_tried(&self) -> u64 {
        self.explorer.states_tried
    }

    /// The tiles that have been stood on. The list only ever grows at its end.
    pub fn ground(&self) -> &[IVec2] {
        &self.reached.ground
    }

    pub fn has_stood_on(&self, cell: IVec2) -> bool {
        self.reached.ground_set.contains(&cell)
    }

    pub fn has_reached_coin(&self, cell: IVec2) -> bool {
        self.reached.progress.has_collected(&self.level.course.map, cell)
    }

    pub fn coins_missed(&self) -> impl Iterator<Item = IVec2> {
        self.explorer.survey.coins.iter().copied().filter(|&coin| !self.has_reached_coin(coin))
    }

    /// The middle of the foot of each goal, or of the first few dozen.
    pub fn goals(&self) -> &[DVec2] {
        &self.explorer.survey.goals
    }

    pub fn coins_reached(&self) -> u32 {
        self.reached.progress.coins()
    }
}
