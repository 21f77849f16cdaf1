//! A running game and its controls: keys, pausing, restarting, tuning and recording.

use std::sync::Arc;

use super::autopilot::Autopilot;
use super::clock::Clock;
use super::display::Monitor;
use super::replay::{Playback, Recorder};
use super::spec::Lineup;
use super::{Pane, PaneSpec, Replay, Setup, Tuner};
use crate::level::LevelFile;
use crate::net::{LinkSettings, Remote};
use crate::sim::{Cues, Keys, World};

#[derive(Clone, Debug)]
pub struct Game {
    pub clock: Clock,
    /// One in ordinary play. The first is the one that is heard, recorded and measured.
    pub(super) panes: Vec<Pane>,
    tuner: Tuner,

    /// What the user is holding.
    pub(super) keys: Keys,
    pub(super) autopilot: Option<Autopilot>,
    pub(super) replay: Option<Arc<Replay>>,
    pub(super) follows_recording: bool,

    /// `None` with no window, where every emulated display is exact.
    pub monitor: Option<Monitor>,
    /// Whether the refresh rate drifts up and down.
    pub wandering: bool,
    pub(super) lineup: Lineup,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        let recorded = setup.overrides().replay.clone();
        let tuner = Tuner::new(setup.file, recorded, setup.flags);
        let mut pane = Pane::new(Arc::new(tuner.level()), setup.spec);
        pane.follows_recording = setup.follows_recording;
        let mut game = Self {
            clock: Clock::new(setup.smoothing),
            panes: vec![pane],
            tuner,
            keys: Keys::NONE,
            autopilot: None,
            replay: setup.replay,
            follows_recording: setup.follows_recording,
            monitor: None,
            wandering: false,
            lineup: Lineup::default(),
        };
        game.start_replay();
        game
    }

    /// Says which keys are down now. Call it on every change, so that no tap is missed.
    pub fn set_keys(&mut self, keys: Keys) {
        if std::mem::replace(&mut self.keys, keys) != keys {
            self.autopilot = None;
            self.press_in_every_pane(keys);
        }
    }

    pub(super) fn press_in_every_pane(&mut self, keys: Keys) {
        self.panes.iter_mut().for_each(|pane| pane.input.set_keys(keys, self.clock.now()));
    }

    /// How many changes of the keys there have been; see `Pane::key_changes_shown`.
    pub fn key_changes(&self) -> u64 {
        self.panes[0].input.changes()
    }

    pub fn is_paused(&self) -> bool {
        self.clock.is_paused()
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.clock.set_paused(paused);
    }

    /// Pauses, and moves every pane on by one tick of the first.
    pub fn step(&mut self) {
        self.set_paused(true);
        let tick = self.panes[0].tick_rate().period();
        self.clock.skip(tick);
        self.steer_autopilot();
        self.panes.iter_mut().for_each(|pane| pane.advance(tick, &mut |_| {}));
    }

    pub fn restart(&mut self) {
        let pane = &mut self.panes[0];
        pane.set_level(Arc::new(self.tuner.level()));
        pane.restart_world();
        pane.restart_loop(self.clock.now());
        self.start_replay();
        self.bring_panes_together();
    }

    fn start_replay(&mut self) {
        let in_force = self.tuner.level().tuning.simulation.tick_rate;
        let pane = &mut self.panes[0];
        pane.input.replay = self.replay.clone().map(|replay| Playback::new(replay, in_force));
        pane.apply_recorded_changes();
    }

    pub fn tuner(&self) -> &Tuner {
        &self.tuner
    }

    /// Changes the level or its constants under the player.
    pub fn tune<T>(&mut self, change: impl FnOnce(&mut Tuner) -> T) -> T {
        let (before, in_file) = (self.tuner.level(), self.tuner.file.as_written());
        let result = change(&mut self.tuner);
        if let Some(recorder) = &mut self.panes[0].observers.recorder
            && self.tuner.file.as_written() != in_file
        {
            recorder.keep_first_level();
        }
        let level = self.tuner.level();
        if level != before {
            self.panes[0].set_level(Arc::new(level));
            self.bring_panes_together();
        }
        result
    }

    /// Starts another level, with its own movement or, if `carry`, the present one.
    pub fn open(&mut self, file: LevelFile, carry: bool) {
        self.tuner.open(file, carry);
        self.replay = None;
        self.restart();
    }

    pub fn first_pane(&self) -> &Pane {
        &self.panes[0]
    }

    /// The first pane's current state.
    pub fn world(&self) -> &World {
        self.first_pane().world()
    }

    /// The rate of a pane's display, if it is known.
    pub fn refresh_hz(&self, spec: PaneSpec) -> Option<f64> {
        spec.refresh_hz.or(self.monitor.map(|monitor| monitor.hz))
    }

    pub fn panes(&self) -> &[Pane] {
        &self.panes
    }

    /// What has happened since the last call, in the first pane only, so that it is heard once.
    pub fn take_cues(&mut self) -> Cues {
        std::mem::take(&mut self.panes[0].observers.cues)
    }

    /// Adds, changes or removes the remote player.
    pub fn set_link(&mut self, settings: Option<LinkSettings>) {
        for Pane { observers, states, .. } in &mut self.panes {
            let old = observers.remote.take();
            observers.remote = settings.map(|settings| {
                let mut remote = old.unwrap_or_else(|| Remote::new(settings, states.current()));
                remote.settings = settings;
                remote
            });
        }
    }

    /// Records the first pane. Call it before the first frame.
    pub fn start_recording(&mut self) {
        let (in_file, pane) = (self.tuner.file.as_written(), &mut self.panes[0]);
        pane.observers.recorder = Some(Recorder::new(in_file, pane.world(), pane.spec().kind));
    }

    /// The recording's new lines; at the `end`, all that are left.
    pub fn take_recording(&mut self, end: bool) -> String {
        let recorder = self.panes[0].observers.recorder.as_mut();
        recorder.map(|recorder| recorder.take_text(end)).unwrap_or_default()
    }

    /// Ends the line that is still counting held keys, so that `take_recording` has it too.
    pub fn end_recorded_line(&mut self) {
        self.panes[0].observers.recorder.iter_mut().for_each(Recorder::close_stretch);
    }
}
