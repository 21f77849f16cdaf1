//! The game's clock and controls: time and keys come in here, and go to every pane.

use std::sync::Arc;

use super::autopilot::Autopilot;
use super::comparing::Lineup;
use super::display::{Cadence, FrameInterval, Monitor};
use super::replay::{Playback, Recorder};
use super::runner::{Observer, Runner};
use super::{Pane, PaneSpec, Replay, Setup, Tuner};
use crate::level::LevelFile;
use crate::net::{LinkSettings, Remote};
use crate::sim::{Cues, Keys, World};
use crate::timing::{GameLoop, Smoother, Time};

const HITCH: Time = Time::from_millis(200);
/// A frame this late was a stall, during which an emulated display would have got nothing either.
const STALL: Time = Time::from_millis(100);

#[derive(Clone, Debug)]
pub struct Game {
    /// `None` with no window, where every emulated display is exact.
    pub monitor: Option<Monitor>,
    pub smoothing: bool,
    /// 1 is full speed.
    pub slowdown: u32,
    /// Whether the refresh rate drifts up and down.
    pub wandering: bool,
    /// Game time since the start: smoothed, slowed, and without pauses.
    pub clock: Time,
    pub(super) panes: Vec<Pane>,
    pub(super) lineup: Lineup,
    pub(super) autopilot: Option<Autopilot>,
    pub(super) follows_recording: bool,
    /// What the user is holding.
    pub(super) keys: Keys,
    tuner: Tuner,
    pub(super) replay: Option<Arc<Replay>>,
    smoother: Smoother,
    last_reading: Option<Time>,
    paused: bool,
    hitch_until: Option<Time>,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        let recorded = setup.overrides().replay.clone();
        let tuner = Tuner::new(setup.file, recorded, setup.flags);
        let mut runner = Runner::new(Arc::new(tuner.level()), setup.spec);
        runner.follows_recording = setup.follows_recording;
        let mut game = Self {
            monitor: None,
            smoothing: setup.smoothing,
            slowdown: 1,
            wandering: false,
            clock: Time::ZERO,
            panes: vec![Pane::new(runner)],
            lineup: Lineup::default(),
            autopilot: None,
            follows_recording: setup.follows_recording,
            keys: Keys::NONE,
            tuner,
            replay: setup.replay,
            smoother: Smoother::new(),
            last_reading: None,
            paused: false,
            hitch_until: None,
        };
        game.rewind_replay();
        game
    }

    /// One frame of the window, at which the clock read `reading`. `observer` is told of each of
    /// the first pane's updates.
    pub fn frame(&mut self, reading: Time, observer: Observer) {
        if self.paused {
            return;
        }
        let raw = self.last_reading.replace(reading).map_or(Time::ZERO, |last| reading - last);
        let smoothed = self.smoother.elapsed(reading);
        let mut elapsed = if self.smoothing { smoothed } else { raw.max(Time::ZERO) };
        if self.is_comparing() {
            // Dropped once for all, so that the panes stay in step.
            elapsed = elapsed.min(GameLoop::STALL_LIMIT);
        }
        self.clock += elapsed / self.slowdown;
        if self.hitch_until.is_some_and(|until| !self.clock.reaches(until)) {
            return;
        }
        let stalled =
            self.hitch_until.take().is_some() || (self.monitor.is_some() && elapsed > STALL);

        self.steer_autopilot();
        for index in 0..self.panes.len() {
            let interval = if stalled {
                FrameInterval::AtLeast(Time::ZERO)
            } else {
                self.interval(self.panes[index].spec())
            };
            let (pane, mut nobody) = (&mut self.panes[index], |_: super::Update| {});
            let observer: Observer = if index == 0 { observer } else { &mut nobody };
            if pane.frames == 0 {
                pane.frame(Time::ZERO, observer);
            }
            while let Some(elapsed) = pane.display.next_frame(self.clock, interval) {
                pane.frame(elapsed, observer);
            }
        }
    }

    fn interval(&self, spec: PaneSpec) -> FrameInterval {
        let own_rate =
            self.monitor.filter(|_| self.slowdown > 1 || self.wandering).map(|monitor| monitor.hz);
        let Some(hz) = spec.refresh_hz.or(own_rate) else {
            return FrameInterval::AtLeast(Time::ZERO);
        };
        if self.wandering {
            // Between the full rate and half of it, every two seconds.
            let stretch = 1.5 - 0.5 * (self.clock.as_secs_f64() * std::f64::consts::PI).cos();
            return FrameInterval::Every(Time::from_secs_f64(stretch / hz));
        }
        match self.monitor.map(|monitor| monitor.cadence(hz, self.slowdown)) {
            // Counted in the monitor's frames, or 30 Hz would slip against a monitor of 59.95.
            Some(Cadence::Held(frames)) => {
                FrameInterval::AtLeast(Time::from_secs_f64((frames - 0.5) / frames / hz))
            }
            _ => FrameInterval::Every(Time::from_secs_f64(1.0 / hz)),
        }
    }

    /// Says which keys are down now. Call it on every change, so that no tap is missed.
    pub fn set_keys(&mut self, keys: Keys) {
        if std::mem::replace(&mut self.keys, keys) != keys {
            self.autopilot = None;
            self.push_keys(keys);
        }
    }

    pub(super) fn push_keys(&mut self, keys: Keys) {
        self.panes.iter_mut().for_each(|pane| pane.runner.keys.push(self.clock, keys));
    }

    /// How many changes of the keys there have been; see `Pane::key_changes_shown`.
    pub fn key_changes(&self) -> u64 {
        self.panes[0].runner.keys.pushed()
    }

    /// The time until the next frame is owed by no loop: the window is hidden, or play is paused.
    pub fn suspend(&mut self) {
        (self.last_reading, self.smoother) = (None, Smoother::new());
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.suspend();
    }

    /// Pauses, and moves every pane on by one tick of the first.
    pub fn step(&mut self) {
        self.set_paused(true);
        let tick = self.panes[0].tick_rate().period();
        self.clock += tick;
        self.steer_autopilot();
        for pane in &mut self.panes {
            pane.display.last_frame += tick;
            pane.frame(tick, &mut |_| {});
        }
    }

    /// Lets 200 ms go by with no frame.
    pub fn hitch(&mut self) {
        self.hitch_until = Some(self.clock + HITCH);
    }

    pub fn restart(&mut self) {
        self.panes[0].runner.set_level(Arc::new(self.tuner.level()));
        self.panes[0].restart(self.clock);
        self.rewind_replay();
        self.bring_panes_together();
    }

    fn rewind_replay(&mut self) {
        let in_force = self.tuner.level().tuning.simulation.tick_rate;
        let runner = &mut self.panes[0].runner;
        runner.playback = self.replay.clone().map(|replay| Playback::new(replay, in_force));
        runner.apply_recorded_changes();
    }

    pub fn tuner(&self) -> &Tuner {
        &self.tuner
    }

    /// Changes the level or its constants under the player.
    pub fn tune<T>(&mut self, change: impl FnOnce(&mut Tuner) -> T) -> T {
        let (before, in_file) = (self.tuner.level(), self.tuner.file.as_written());
        let result = change(&mut self.tuner);
        if let Some(recorder) = &mut self.panes[0].runner.recorder
            && self.tuner.file.as_written() != in_file
        {
            recorder.keep_first_level();
        }
        let level = self.tuner.level();
        if level != before {
            self.panes[0].runner.set_level(Arc::new(level));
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

    /// The pane that is heard, recorded and measured, and alone the only one.
    pub fn first_pane(&self) -> &Pane {
        &self.panes[0]
    }

    /// The first pane's.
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
        std::mem::take(&mut self.panes[0].runner.cues)
    }

    /// Adds, changes or removes the remote player.
    pub fn set_link(&mut self, settings: Option<LinkSettings>) {
        for Runner { remote, current, .. } in self.panes.iter_mut().map(|pane| &mut pane.runner) {
            *remote = settings.map(|settings| {
                let mut remote = remote.take().unwrap_or_else(|| Remote::new(settings, current));
                remote.settings = settings;
                remote
            });
        }
    }

    /// Records the first pane. Call it before the first frame.
    pub fn start_recording(&mut self) {
        let (file, runner) = (&self.tuner.file, &mut self.panes[0].runner);
        let kind = runner.spec.kind;
        runner.recorder = Some(Recorder::new(file.as_written(), &runner.current, kind));
    }

    /// The recording's new lines; at the `end`, all that are left.
    pub fn take_recording(&mut self, end: bool) -> String {
        self.panes[0]
            .runner
            .recorder
            .as_mut()
            .map(|recorder| recorder.take_text(end))
            .unwrap_or_default()
    }
}
