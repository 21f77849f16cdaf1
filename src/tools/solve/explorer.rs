//! The search's inner loop: take a state, try each choice of keys from it, and keep what is new.

use std::sync::Arc;

use glam::DVec2;
use nohash_hasher::IntSet;

use super::frontier::Frontier;
use super::grids::{Cells, Grids};
use super::heading::Heading;
use super::pages::Pages;
use super::reached::Reached;
use super::survey::Survey;
use super::trial::{Move, State, Trial};
use crate::level::Level;
use crate::sim::{Cue, Input, Keys, Player, Scout};

/// Keys can change whenever the player has gone this many tiles, or this many seconds have passed.
const DECISION_TILES: f64 = 0.4999;
const DECISION_SECONDS: f64 = 0.0666;
/// No keys are held for longer, waiting for something to change.
const LONGEST_TRIAL_SECONDS: u32 = 600;
/// Turning to other coins sorts every waiting state again, so this many are tried between turns.
const STATES_BETWEEN_TURNS: u64 = 100;

/// A hash set stops to copy all that it holds when it grows, so the cells are spread over many.
const SETS_OF_CELLS: usize = 512;

/// What came of a little exploring.
pub(super) enum Finding {
    Nothing,
    Coin,
    /// The last move of a route.
    Goal(Move),
    /// There is no state left to try.
    Exhausted,
}

/// A state whose choices are being tried.
struct Origin {
    state: State,
    cells: Cells,
    choices_left: Vec<Keys>,
    /// Whether its trials go on through cells that have been seen, to the end of the jump or the
    /// run-up. The longest jump of all passes through the same cells as many that fall short.
    follows_through: bool,
}

/// All that grows as the search goes on. Freeing it can take several frames, so the next search
/// fills it again.
#[derive(Default)]
pub(super) struct Memory {
    /// The cells that some state has been in, by region. They are hashes already.
    seen: Vec<IntSet<u64>>,
    frontier: Frontier,
    /// The move that led to each state that has been kept.
    trail: Pages<Move>,
}

impl Memory {
    fn emptied(mut self) -> Self {
        self.seen.iter_mut().for_each(IntSet::clear);
        self.seen.resize_with(SETS_OF_CELLS, IntSet::default);
        self.trail.clear();
        Self { frontier: self.frontier.emptied(), ..self }
    }

    /// About how much of it is in use.
    pub fn bytes(&self) -> usize {
        const FOR_A_MOVE_AND_ITS_CELLS: usize = 60;
        self.trail.len() * FOR_A_MOVE_AND_ITS_CELLS + self.frontier.bytes()
    }
}

pub(super) struct Explorer {
    level: Arc<Level>,
    pub survey: Survey,
    grids: Grids,
    fineness: f64,
    pub memory: Memory,
    heading: Heading,
    /// The count of `states_tried` from which the heading may change again.
    next_turn: u64,
    origin: Origin,
    trial: Option<Trial>,
    /// Where the trial's keys could last have changed, and how many ticks into it that was.
    last_decision: (DVec2, u32),
    pub states_tried: u64,
}

impl Explorer {
    /// At a `fineness` of 2, cells are half the size, and keys can change twice as often.
    pub fn new(
        level: Arc<Level>,
        start: Scout,
        fineness: f64,
        memory: Memory,
        reached: &mut Reached,
    ) -> Self {
        let (state, grids) = (State::start(start), Grids::new(&level, fineness));
        let survey = Survey::of(&level.course);
        let cells = grids.cells(&state, &survey);
        let mut explorer = Self {
            level,
            survey,
            grids,
            fineness,
            memory: memory.emptied(),
            heading: Heading::default(),
            next_turn: 0,
            origin: Origin { state, cells, choices_left: Vec::new(), follows_through: false },
            trial: None,
            last_decision: (DVec2::ZERO, 0),
            states_tried: 0,
        };
        explorer.see(&cells);
        explorer.keep(state, 0, reached);
        explorer
    }

    /// Makes for the coins that have not been reached, and no longer for the goal.
    pub fn seek_coins(&mut self, reached: &Reached) {
        if self.states_tried < self.next_turn {
            return;
        }
        self.next_turn = self.states_tried + STATES_BETWEEN_TURNS;
        if self.heading.turn_to_coins(&self.level.course.map, &self.survey, &reached.progress) {
            self.memory.frontier.unsort();
        }
    }

    /// Runs one tick of one trial, unless there is a state to sort first.
    pub fn advance(&mut self, reached: &mut Reached) -> Finding {
        if let Some((state, grid)) = self.memory.frontier.pop_unsorted() {
            self.enqueue(state, grid);
            return Finding::Nothing;
        }
        let Some(mut trial) = self.trial.take().or_else(|| self.next_trial()) else {
            return Finding::Exhausted;
        };
        let before = trial.state;
        // Cleared so that every trial which touches the goal is told so.
        reached.progress.finished_at = None;
        let cues = trial.tick(&self.level, &mut reached.progress);
        let mut finding = if cues.has(Cue::Coin) { Finding::Coin } else { Finding::Nothing };
        if cues.has(Cue::Death) {
            return finding;
        }
        if cues.has(Cue::Goal) {
            finding = Finding::Goal(trial.so_far);
        }

        let (was, now) = (&before.scout, &trial.state.scout);
        if now.player.is_grounded() && now.player.footing() != was.player.footing() {
            reached.mark_ground(&self.level, now.player.position);
        }
        if trial.so_far.ticks > 1 && was.can_jump_from_ground() && !now.can_jump_from_ground() {
            let last_chance = State { is_last_chance: true, ..before };
            self.offer(last_chance, trial.so_far.a_tick_shorter(), reached);
        }
        if !self.is_at_a_decision(&trial, &before) || self.decide(&trial, reached) {
            self.trial = Some(trial);
        }
        finding
    }

    fn next_trial(&mut self) -> Option<Trial> {
        let origin = &mut self.origin;
        if origin.choices_left.is_empty() {
            let (state, grid) = self.memory.frontier.pop()?;
            state.choices(&self.level, self.survey.forward, |keys| origin.choices_left.push(keys));
            // They are taken from the end, and the plainest should be the first into a cell.
            origin.choices_left.reverse();
            origin.cells = self.grids.cells(&state, &self.survey);
            origin.follows_through = state.is_takeoff() || grid == 0;
            origin.state = state;
            self.states_tried += 1;
        }
        self.last_decision = (origin.state.scout.player.position, 0);
        Some(Trial::new(&origin.state, origin.choices_left.pop()?))
    }

    fn is_at_a_decision(&self, trial: &Trial, before: &State) -> bool {
        let (player, (place, ticks)) = (&trial.state.scout.player, self.last_decision);
        let tick_rate = f64::from(self.level.tuning.simulation.tick_rate.hz());
        player.is_grounded() != before.scout.player.is_grounded()
            || trial.state.is_sprung
            || (player.position - place).abs().max_element() >= DECISION_TILES / self.fineness
            || f64::from(trial.so_far.ticks - ticks) >= DECISION_SECONDS * tick_rate / self.fineness
    }

    /// Offers the trial's state to the search, and returns whether the trial should go on.
    fn decide(&mut self, trial: &Trial, reached: &mut Reached) -> bool {
        let Scout { player, time } = &trial.state.scout;
        let has_moved = player.position != self.last_decision.0;
        self.last_decision = (player.position, trial.so_far.ticks);
        let cells = self.offer(trial.state, trial.so_far, reached);

        let is_waiting = cells.is_near_a_mover || !time.reaches(player.dash_ready_at);
        let has_yet_to_leave = cells == self.origin.cells && (has_moved || is_waiting);
        let follows_through = self.origin.follows_through && trial.is_under_way(&self.level);
        let most_ticks = LONGEST_TRIAL_SECONDS * self.level.tuning.simulation.tick_rate.hz();
        (has_yet_to_leave || follows_through) && trial.so_far.ticks < most_ticks
    }

    /// Keeps `state`, which `last` led to, if it is new. Returns its cells.
    fn offer(&mut self, state: State, last: Move, reached: &mut Reached) -> Cells {
        let cells = self.grids.cells(&state, &self.survey);
        if let Some(grid) = self.see(&cells) {
            let last_move = self.memory.trail.push(last);
            self.keep(State { last_move: Some(last_move), ..state }, grid, reached);
        }
        cells
    }

    /// Marks `cells` as seen, and returns the first grid in which the cell was new.
    fn see(&mut self, cells: &Cells) -> Option<usize> {
        let set = &mut self.memory.seen[cells.region % SETS_OF_CELLS];
        cells.hashes.map(|hash| set.insert(hash)).iter().position(|&is_new| is_new)
    }

    fn keep(&mut self, state: State, grid: usize, reached: &mut Reached) {
        let player = &state.scout.player;
        if player.is_grounded() {
            reached.stand(&self.level, player.position, self.survey.tiles_to_goal(player.position));
        }
        self.enqueue(state, grid);
    }

    fn enqueue(&mut self, state: State, grid: usize) {
        let cost = self.heading.cost(&state.scout, &self.level, &self.survey);
        self.memory.frontier.push(state, grid, cost);
    }

    /// The keys of the route that ends with `last`.
    pub fn inputs(&self, last: Move) -> Vec<Input> {
        last.inputs(&self.memory.trail)
    }

    /// That of the present trial.
    pub fn player(&self) -> &Player {
        &self.trial.as_ref().map_or(&self.origin.state, |trial| &trial.state).scout.player
    }
}
