//! Dijkstra's search over places, for the route whose tightest press is the widest.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::hops::{Finder, Hop, Moveset, Outcomes, Spot};
use super::pilot::{Field, Moment, Pilot, Plan};
use super::place::Place;
use super::technique::{Action, Technique};
use super::window::{Window, is_as_good, sweep, time_presses};
use super::{FairRoute, Press, WIDEST_MS, end_slice};
use crate::level::Level;
use crate::sim::{Input, Keys, Scout, World};
use crate::tools::solve::search::WORK_A_SLICE;
use crate::tools::solve::solution::Proof;
use crate::tools::solve::{Aim, Search, Solution, discard};

/// Routes are compared by each of these in turn.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// By how many microseconds the tightest window is short of the widest.
    tightness: u32,
    /// 100 for each easy jump, and far more for a tight one.
    effort: u64,
    ticks: usize,
}

/// The end of a route from the start.
struct Node {
    parent: Option<usize>,
    /// From the parent to here. The presses' ticks count from the start.
    inputs: Vec<Input>,
    presses: Vec<Press>,
    pilot: Pilot,
    /// The last ticks before landing, in which the next jump can already be buffered.
    landing: Vec<Pilot>,
    spot: Spot,
    cost: Cost,
}

/// Work is queued at the least cost that could come of it, so most is never done.
enum Task {
    Arrive,
    Look(Moveset),
    Measure(Hop),
}

pub(super) struct Planner {
    start: World,
    field: Field,
    outcomes: Outcomes,
    /// A mechanic counts as a press of no more than this window, so it is not used without need.
    mechanic_ms: f64,
    nodes: Vec<Node>,
    /// By cost and then by age, each with its node.
    queue: BTreeMap<(Cost, u64), (usize, Task)>,
    tasks_queued: u64,
    settled: HashSet<Spot>,
    /// The first node that was settled in each.
    places: HashMap<Place, usize>,
    fewest_tiles_to_goal: f64,
    /// Some route to the goal, and the node that it starts from.
    guide: (usize, Vec<Input>),
}

impl Planner {
    pub fn new(level: Arc<Level>, known: &Solution, mechanic_ms: f64) -> Self {
        let start = World::new(level);
        let (outcomes, nodes, queue, settled, places) = Default::default();
        let (field, guide) = (Field::new(&start), (0, known.inputs().to_vec()));
        Self {
            start,
            field,
            outcomes,
            mechanic_ms,
            nodes,
            queue,
            tasks_queued: 0,
            settled,
            places,
            fewest_tiles_to_goal: f64::INFINITY,
            guide,
        }
    }

    pub async fn plan(mut self) -> Option<FairRoute> {
        let pilot = Pilot::new(Scout::of(&self.start), Keys::NONE, 1.0);
        let place = self.field.place_of(&pilot, None).unwrap_or(Place::Start);
        self.add_node(None, Leg::walked(Vec::new(), pilot, place)).await;
        let mut looked_thoroughly = HashSet::new();
        loop {
            let Some(((cost, _), (node, task))) = self.queue.pop_first() else {
                let nearest = self.furthest_along_the_guide().await;
                if looked_thoroughly.insert(nearest) {
                    self.look(nearest, Moveset::Thorough).await;
                } else {
                    self.follow_a_search(nearest).await?;
                }
                continue;
            };
            if let Some(effort) = self.postponed(cost.effort, node, &task) {
                self.push(Cost { effort, ..cost }, node, task);
                continue;
            }
            match task {
                Task::Arrive if self.nodes[node].spot.place == Place::Goal => {
                    return self.prove(node).await;
                }
                Task::Arrive => self.arrive(node),
                Task::Look(moveset) => self.look(node, moveset).await,
                Task::Measure(hop) if is_wanted(&self.settled, hop.spot) => {
                    self.measure(node, &hop).await;
                }
                Task::Measure(_) => {}
            }
        }
    }

    /// Mechanics, and other speeds in a settled place, are most of the work and seldom of use. They
    /// wait a little, and if the search has moved on by then, until all else as forgiving is done.
    fn postponed(&self, effort: u64, node: usize, task: &Task) -> Option<u64> {
        const A_LITTLE: u64 = 400;
        const LAST: u64 = 1 << 40;
        const SECONDS_BEHIND: f64 = 1.5;
        let Node { pilot, spot, cost, .. } = &self.nodes[node];
        let is_settled_at_any_pace =
            |spot: Spot| (-2..=2).any(|pace| !is_wanted(&self.settled, Spot { pace, ..spot }));
        let is_spare = match task {
            Task::Arrive => is_settled_at_any_pace(*spot),
            Task::Look(moveset) => *moveset == Moveset::Mechanics,
            Task::Measure(hop) => is_settled_at_any_pace(hop.spot),
        };
        let tiles_behind = self.tiles_to_goal(pilot) - self.fewest_tiles_to_goal;
        let is_behind = tiles_behind > SECONDS_BEHIND * self.field.level.tuning.movement.run_speed;
        let due = cost.effort + if is_behind { LAST } else { A_LITTLE };
        (is_spare && effort < due).then_some(due)
    }

    fn tiles_to_goal(&self, pilot: &Pilot) -> f64 {
        self.field.survey.tiles_to_goal(pilot.scout.player.position)
    }

    fn push(&mut self, cost: Cost, node: usize, task: Task) {
        self.tasks_queued += 1;
        self.queue.insert((cost, self.tasks_queued), (node, task));
    }

    /// What `cost` comes to after one more press.
    fn with_press(&self, cost: Cost, window_ms: f64, is_mechanic: bool) -> Cost {
        let counted_ms = if is_mechanic { window_ms.min(self.mechanic_ms) } else { window_ms };
        let tightness = (1000.0 * (WIDEST_MS - counted_ms)) as u32;
        let effort =
            100.0 * (WIDEST_MS / window_ms).powi(2) + if is_mechanic { 300.0 } else { 0.0 };
        Cost {
            tightness: cost.tightness.max(tightness),
            effort: cost.effort + effort as u64,
            ..cost
        }
    }

    fn arrive(&mut self, node: usize) {
        let Node { spot, cost, .. } = self.nodes[node];
        if is_wanted(&self.settled, spot) {
            self.settled.insert(spot);
            let tiles = self.tiles_to_goal(&self.nodes[node].pilot);
            self.fewest_tiles_to_goal = self.fewest_tiles_to_goal.min(tiles);
            self.places.entry(spot.place).or_insert(node);
            self.push(cost, node, Task::Look(Moveset::Walking));
            self.push(self.with_press(cost, WIDEST_MS, false), node, Task::Look(Moveset::Jumping));
            self.push(self.with_press(cost, WIDEST_MS, true), node, Task::Look(Moveset::Mechanics));
        }
    }

    async fn look(&mut self, node: usize, moveset: Moveset) {
        let Node { pilot, cost, .. } = self.nodes[node];
        let is_wanted = |spot| is_wanted(&self.settled, spot);
        let (walks, hops) =
            Finder::new(&mut self.field, &mut self.outcomes, moveset, &is_wanted).find(pilot).await;
        for (inputs, pilot, place) in walks {
            self.add_node(Some(node), Leg::walked(inputs, pilot, place)).await;
        }
        for hop in hops {
            let is_plain = moveset != Moveset::Walking && hop.mechanics == 0;
            let mut least = if is_plain { self.with_press(cost, WIDEST_MS, false) } else { cost };
            (0..hop.mechanics).for_each(|_| least = self.with_press(least, WIDEST_MS, true));
            // One that turns out to be as good as it could be goes ahead of the rest.
            self.push(Cost { ticks: usize::MAX, ..least }, node, Task::Measure(hop));
        }
    }

    /// Finds the widest window of `hop`, and adds the flight from the middle of it.
    async fn measure(&mut self, node: usize, hop: &Hop) {
        let (approach, target) = (&hop.approach, hop.spot.place);
        let run = approach.run(&mut self.field).await;
        let landing = self.nodes[node].landing.iter().filter(|_| approach.preparation.is_empty());
        let mut line: Vec<_> = landing.map(|pilot| pilot.toward(approach.start.forward)).collect();
        let first = line.len();
        line.extend(run.moments.iter().map(|moment| moment.before));

        let (tick, seed) = hop.flights[0];
        let is_timed = !matches!(seed.moves.first, Action::Fall | Action::DropThrough);
        let (ticks, known_ms, techniques): (_, _, Vec<_>) = if is_timed {
            let (window, seed) = self.widest_window(&line, first, hop).await;
            // From the middle outward. A press before landing, or one so late that it is an air
            // jump, widens the window, but is not the one to make.
            let can_jump = |tick: usize| line[tick].scout.can_jump_from_ground();
            let is_usual = |&tick: &usize| tick >= first && can_jump(tick) == can_jump(seed);
            let mut ticks: Vec<_> = window.ticks.filter(is_usual).collect();
            let middle = ticks[ticks.len() / 2];
            ticks.sort_by_key(|tick| tick.abs_diff(middle));
            let found = hop.flights.iter().map(|&(_, technique)| technique);
            (
                ticks,
                Some(window.ms),
                hop.flights[0].1.variations().into_iter().chain(found).collect(),
            )
        } else {
            (vec![first + tick], None, vec![seed])
        };

        for tick in ticks {
            let mut has_arrived = false;
            for &technique in &techniques {
                let (mut pilot, mut track) = (line[tick], Vec::new());
                let plan = Plan::Technique(technique);
                let place = self.field.fly(&mut pilot, plan, Some(&mut track)).await;
                let Some(place) = place.filter(|_| is_as_good(place, target)) else { continue };
                // The plainest flight keeps its speed, but may land too fast to stay.
                let is_safe = !pilot.scout.player.is_grounded() || self.field.can_stop(pilot).await;
                if is_safe || !has_arrived {
                    let presses = time_presses(&mut self.field, &track, technique, place, known_ms);
                    let (presses, before) = (presses.await, approach.inputs(&run, tick - first));
                    let backs_up = approach.backed_up > 0;
                    let leg = Leg { before, track, presses, backs_up, pilot, place };
                    self.add_node(Some(node), leg).await;
                }
                has_arrived = true;
                if is_safe {
                    break;
                }
            }
            if has_arrived {
                break;
            }
        }
    }

    /// Also returns a tick in it that is known to work. The run starts at `first` in `line`.
    async fn widest_window(&mut self, line: &[Pilot], first: usize, hop: &Hop) -> (Window, usize) {
        let plans: Vec<_> =
            hop.flights[0].1.variations().into_iter().map(Plan::Technique).collect();
        let mut widest = (Window { ticks: 0..=0, ms: 0.0 }, 0);
        let mut swept_to = None;
        for seed in hop.flights.iter().map(|&(tick, _)| first + tick) {
            if swept_to < Some(seed) && widest.0.ms < WIDEST_MS {
                let window = sweep(&mut self.field, line, seed, &plans, hop.spot.place).await;
                swept_to = Some(*window.ticks.end());
                if window.ms > widest.0.ms {
                    widest = (window, seed);
                }
            }
        }
        widest
    }

    async fn add_node(&mut self, parent: Option<usize>, leg: Leg) -> usize {
        let Leg { before, track, mut presses, backs_up, pilot, place } = leg;
        let mut cost = parent.map_or(Cost::default(), |parent| self.nodes[parent].cost);
        cost.ticks += before.len();
        for press in &mut presses {
            press.tick += cost.ticks;
            // Where a run starts can alone be worth a tick, which is no reason to back up.
            let luck =
                if backs_up && press.window_ms < WIDEST_MS { self.field.ms_of(1.0) } else { 0.0 };
            let window_ms = (press.window_ms - luck).max(self.field.ms_of(0.5).min(WIDEST_MS));
            cost = self.with_press(cost, window_ms, press.mechanic.is_some());
        }
        cost.ticks += track.len();

        let buffer = self.field.level.tuning.movement.jump_buffer.min(WIDEST_MS / 1000.0);
        let last = track.iter().rev().take(self.field.ticks_in(buffer) + 1);
        let mut landing: Vec<_> =
            last.take_while(|it| !it.tick.has_launched).map(|it| it.before).collect();
        landing.reverse();
        let spot = Spot::of(&self.field, &pilot, place);
        let spot = Spot { can_stop: self.field.can_stop(pilot).await, ..spot };
        let inputs = before.into_iter().chain(track.iter().map(|it| it.tick.input)).collect();
        self.nodes.push(Node { parent, inputs, presses, pilot, landing, spot, cost });
        self.push(cost, self.nodes.len() - 1, Task::Arrive);
        self.nodes.len() - 1
    }

    /// The guide, cut wherever it arrives somewhere. The presses have yet to be timed.
    async fn legs_of_the_guide(&mut self) -> Vec<Leg> {
        let (mut legs, mut track) = (Vec::new(), Vec::new());
        let Node { mut pilot, spot, .. } = self.nodes[self.guide.0];
        let mut last = Some(spot.place);
        for &input in &self.guide.1 {
            let steer = input.sideways();
            pilot = pilot.toward(if steer == 0.0 { pilot.scout.player.facing } else { steer });
            let before = pilot;
            let tick = self.field.tick(&mut pilot, input).await;
            track.push(Moment { before, tick });
            let place = self.field.place_of(&pilot, tick.touched);
            if std::mem::replace(&mut last, place) != place
                && let Some(place) = place
            {
                let track = std::mem::take(&mut track);
                legs.push(Leg { track, ..Leg::walked(Vec::new(), pilot, place) });
            }
        }
        legs
    }

    /// Of the settled places that the guide passes through, the last one's node.
    async fn furthest_along_the_guide(&mut self) -> usize {
        let legs = self.legs_of_the_guide().await;
        legs.iter()
            .rev()
            .find_map(|leg| self.places.get(&leg.place).copied())
            .unwrap_or(self.guide.0)
    }

    /// For what no technique can do. Takes the keys of the first search, from `node` to the next
    /// new place, or failing that the whole guide. `None` if they lead nowhere.
    async fn follow_a_search(&mut self, node: usize) -> Option<()> {
        let Scout { player, time } = self.nodes[node].pilot.scout;
        let mut search = Search::starting_at(
            World { player, time, ..self.start.clone() },
            Aim::Goal,
            Default::default(),
        );
        while search.ending().is_none() && !search.is_stuck() {
            search.work();
            end_slice().await;
        }
        let is_solved = search.solution().is_some();
        if let Some(solution) = search.solution() {
            self.guide = (node, solution.inputs().to_vec());
        }
        discard(search);
        let mut node = self.guide.0;
        for mut leg in self.legs_of_the_guide().await {
            let place = leg.place;
            leg.presses =
                time_presses(&mut self.field, &leg.track, Technique::PLAIN, place, None).await;
            node = self.add_node(Some(node), leg).await;
            if place == Place::Goal || (is_solved && !self.places.contains_key(&place)) {
                return Some(());
            }
        }
        None
    }

    async fn prove(self, goal: usize) -> Option<FairRoute> {
        let parent = |node: &&Node| node.parent.map(|index| &self.nodes[index]);
        let mut nodes: Vec<_> = std::iter::successors(Some(&self.nodes[goal]), parent).collect();
        nodes.reverse();
        let inputs = nodes.iter().flat_map(|node| node.inputs.iter().copied()).collect();
        let presses = nodes.iter().flat_map(|node| node.presses.iter().copied()).collect();
        let mut proof = Proof::new(self.start.clone(), inputs);
        while (0..WORK_A_SLICE).all(|_| proof.tick()) {
            end_slice().await;
        }
        Some(FairRoute { solution: proof.into_solution()?, presses })
    }
}

/// The way from one node to the next.
struct Leg {
    /// The keys up to the `track`, which has the presses in it.
    before: Vec<Input>,
    track: Vec<Moment>,
    presses: Vec<Press>,
    backs_up: bool,
    pilot: Pilot,
    place: Place,
}

impl Leg {
    fn walked(before: Vec<Input>, pilot: Pilot, place: Place) -> Self {
        Self { before, track: Vec::new(), presses: Vec::new(), backs_up: false, pilot, place }
    }
}

/// Whoever can stop and wait in a place can do all that one who cannot could do.
fn is_wanted(settled: &HashSet<Spot>, spot: Spot) -> bool {
    let stopped = Spot { can_stop: true, ..spot };
    [spot, stopped, Spot { phase: None, ..stopped }].iter().all(|spot| !settled.contains(spot))
}
