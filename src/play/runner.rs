//! The previous and current states, and the one function through which input reaches them. It is
//! also the one that records and replays.

use std::sync::Arc;

use super::PaneSpec;
use super::key_queue::KeyQueue;
use super::replay::{Change, Playback, Recorder};
use crate::level::Level;
use crate::net::Remote;
use crate::sim::{Cues, Input, World};
use crate::timing::{LoopKind, TickRate, Time};

/// An update that has just run.
pub struct Update<'a> {
    /// From 1, and not reset by a restart.
    pub number: u64,
    /// Game time since play began.
    pub played: Time,
    pub input: Input,
    pub before: &'a World,
    pub after: &'a World,
    /// Whether a replay gave the input.
    pub replayed: bool,
}

pub type Observer<'a> = &'a mut dyn FnMut(Update);

#[derive(Clone, Debug)]
pub(super) struct Runner {
    pub spec: PaneSpec,
    pub previous: World,
    pub current: World,
    pub updates: u64,
    pub played: Time,
    pub keys: KeyQueue,
    /// How many key changes `previous` has seen.
    pub keys_in_previous: u64,
    /// With several panes: how far this one has got on the clock that they share.
    pub shared_clock: Option<Time>,
    pub playback: Option<Playback>,
    /// Whether a recording's loops and variable steps are followed.
    pub follows_recording: bool,
    /// Time given by the loop that the recorded steps have not used yet.
    pub unspent: Time,
    pub recorder: Option<Recorder>,
    pub remote: Option<Remote>,
    pub cues: Cues,
    /// The update since which the player has moved sideways at one speed.
    pub steady_since: Option<u64>,
    /// Before `spec` has its say.
    level: Arc<Level>,
}

impl Runner {
    pub fn new(level: Arc<Level>, spec: PaneSpec) -> Self {
        let world = World::new(as_specified(&level, spec));
        Self {
            spec,
            previous: world.clone(),
            current: world,
            updates: 0,
            played: Time::ZERO,
            keys: KeyQueue::default(),
            keys_in_previous: 0,
            shared_clock: None,
            playback: None,
            follows_recording: false,
            unspent: Time::ZERO,
            recorder: None,
            remote: None,
            cues: Cues::default(),
            steady_since: None,
            level,
        }
    }

    pub fn timing(&self) -> (LoopKind, TickRate) {
        (self.spec.kind, self.current.level.tuning.simulation.tick_rate)
    }

    /// Runs an update of length `step`, or as many recorded variable steps as that pays for.
    pub fn spend(&mut self, step: Time, observer: Observer) {
        self.unspent += step;
        if self.recorded_step().is_none() {
            let step = std::mem::take(&mut self.unspent);
            return self.update(step, observer);
        }
        while let Some(recorded) =
            self.recorded_step().filter(|&recorded| self.unspent.reaches(recorded))
        {
            self.unspent -= recorded;
            self.update(recorded, observer);
        }
    }

    fn recorded_step(&self) -> Option<Time> {
        let follows = self.follows_recording && self.spec.kind == LoopKind::Variable;
        self.playback.as_ref().filter(|_| follows)?.recorded_step()
    }

    fn update(&mut self, step: Time, observer: Observer) {
        let replayed = self.playback.is_some();
        let input = self.take_input(step);

        self.previous.clone_from(&self.current);
        self.cues = self.cues.with(self.current.step(input, step));

        self.updates += 1;
        self.played += step;
        self.note_steadiness(step);
        if let Some(recorder) = &mut self.recorder {
            recorder.update(
                input,
                (self.spec.kind == LoopKind::Variable).then_some(step),
                &self.current,
            );
        }
        if let Some(remote) = &mut self.remote {
            remote.send(&self.current, input);
        }
        let (number, played) = (self.updates, self.played);
        observer(Update {
            number,
            played,
            input,
            before: &self.previous,
            after: &self.current,
            replayed,
        });
        self.apply_recorded_changes();
    }

    fn take_input(&mut self, step: Time) -> Input {
        // Alone, a press goes to the very next update. Panes run their ticks at different moments,
        // so there it goes to the first tick that was not yet due on the clock they share.
        self.shared_clock = self.shared_clock.map(|clock| clock + step);
        let ticks_on_time = !matches!(self.spec.kind, LoopKind::Locked | LoopKind::Variable);
        self.keys_in_previous = self.keys.taken;
        let live = self.keys.take(self.shared_clock.filter(|_| ticks_on_time));
        self.playback.as_mut().map_or(live, |playback| playback.take(step))
    }

    /// The input that an update of length `step` would get now.
    pub fn newest_input(&self, step: Time) -> Input {
        self.playback.as_ref().map_or_else(|| self.keys.peek(), |playback| playback.peek(step))
    }

    fn note_steadiness(&mut self, step: Time) {
        let [before, after] = [&self.previous, &self.current].map(|world| world.player);
        let speed = after.travel_velocity().x;
        let slip = after.position.x - before.position.x - speed * step.as_secs_f64();
        let steady = speed != 0.0 && speed == before.travel_velocity().x && slip.abs() < 1e-7;
        self.steady_since = steady.then(|| self.steady_since.unwrap_or(self.updates));
    }

    /// Also hands control back to the keys when the replay is over.
    pub fn apply_recorded_changes(&mut self) {
        while let Some(change) = self.playback.as_mut().and_then(Playback::take_due_change) {
            match change {
                Change::Constants(overrides) => {
                    let mut level = Level::clone(&self.level);
                    overrides.apply_to(&mut level.tuning);
                    self.set_level(Arc::new(level.reconciled()));
                }
                Change::Level(level) => self.set_level(level),
                Change::Loop(kind) if self.follows_recording => {
                    self.set_spec(PaneSpec { kind, ..self.spec })
                }
                Change::Loop(_) => {}
                Change::Restart => self.restart(),
            }
        }
        self.playback.take_if(|playback| playback.is_finished());
    }

    pub fn set_level(&mut self, level: Arc<Level>) {
        let played = as_specified(&level, self.spec);
        self.level = level;
        if played == self.current.level {
            return;
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.change_level(&played);
        }
        self.current.change_level(played);
    }

    pub fn set_spec(&mut self, spec: PaneSpec) {
        if let Some(recorder) = self.recorder.as_mut().filter(|_| spec.kind != self.spec.kind) {
            recorder.change_loop(spec.kind);
        }
        self.spec = spec;
        self.set_level(self.level.clone());
    }

    pub fn restart(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.restart();
        }
        self.current = World {
            teleports: self.current.teleports + 1,
            ..World::new(self.current.level.clone())
        };
        self.previous.clone_from(&self.current);
        self.steady_since = None;
        self.remote = self.remote.take().map(|remote| Remote::new(remote.settings, &self.current));
    }
}

fn as_specified(level: &Level, spec: PaneSpec) -> Arc<Level> {
    let mut level = level.clone();
    spec.apply_to(&mut level.tuning);
    Arc::new(level)
}
