//! One view of the game: a loop, the states that it steps, and the scene that it last drew.

use super::PaneSpec;
use super::display::EmulatedDisplay;
use super::meter::{DrawnFrame, Meter, SteadyRun};
use super::runner::{Observer, Runner};
use crate::net::Remote;
use crate::scene::Scene;
use crate::sim::World;
use crate::timing::{GameLoop, LoopKind, Show, TickRate, Time};

#[derive(Clone, Debug)]
pub struct Pane {
    /// What this pane's display is showing.
    pub scene: Scene,
    pub meter: Meter,
    /// Frames drawn so far.
    pub frames: u64,
    pub(super) runner: Runner,
    pub(super) display: EmulatedDisplay,
    game_loop: GameLoop,
    show: Show,
    /// Loops draw different moments. After a switch the gap is closed gradually.
    easing_seconds: f64,
    /// Kept so that a frame allocates nothing.
    past: Scene,
    throwaway: World,
}

impl Pane {
    pub(super) fn new(runner: Runner) -> Self {
        let (kind, tick_rate) = runner.timing();
        let mut pane = Self {
            scene: Scene::default(),
            meter: Meter::default(),
            frames: 0,
            display: EmulatedDisplay::default(),
            game_loop: GameLoop::new(kind, tick_rate),
            show: Show::Current,
            easing_seconds: 0.0,
            past: Scene::default(),
            throwaway: runner.current.clone(),
            runner,
        };
        pane.compose();
        pane
    }

    /// One frame of this pane's display, `elapsed` after the last.
    pub(super) fn frame(&mut self, elapsed: Time, observer: Observer) {
        self.run_updates(elapsed, observer);
        let closed = elapsed.as_secs_f64() * (0.1 + 4.0 * self.easing_seconds.abs());
        self.easing_seconds -= self.easing_seconds.clamp(-closed, closed);
        self.compose();

        self.frames += 1;
        self.meter.observe(self.drawn_frame());
        let now = self.runner.current.time + self.leftover();
        if let Some(remote) = &mut self.runner.remote {
            remote.frame(now);
        }
    }

    fn run_updates(&mut self, mut elapsed: Time, observer: Observer) {
        // Once round, unless a recording changes the loop or the tick rate in the middle of the
        // frame. Then the time that is left goes to the new one.
        loop {
            let (timing, runner) = (self.runner.timing(), &mut self.runner);
            self.game_loop.switch(timing.0, timing.1);
            self.show = self.game_loop.frame(elapsed, |step| match runner.timing() == timing {
                true => runner.spend(step, observer),
                false => runner.unspent += step,
            });
            if runner.timing() == timing {
                return;
            }
            elapsed = std::mem::take(&mut runner.unspent);
        }
    }

    /// Turns the loop's verdict into the scene to draw.
    pub(super) fn compose(&mut self) {
        let Runner { previous, current, unspent, .. } = &self.runner;
        match self.show {
            Show::Current => self.scene.capture(current),
            Show::Blend(alpha) => {
                self.past.capture(previous);
                self.scene.capture(current);
                self.scene.blend_from(&self.past, alpha);
            }
            Show::Extrapolate(ahead) => {
                self.scene.capture(current);
                self.scene.extrapolate((ahead + *unspent).as_secs_f64());
            }
            Show::Predict(ahead) => {
                self.throwaway.clone_from(current);
                if !Time::ZERO.reaches(ahead) {
                    self.throwaway.preview(self.runner.newest_input(ahead), ahead);
                }
                self.scene.capture(&self.throwaway);
            }
        }
        if self.easing_seconds != 0.0 {
            self.scene.extrapolate(self.easing_seconds);
        }
    }

    /// Switches during play, with no jump in what is drawn.
    pub(super) fn set_spec(&mut self, spec: PaneSpec, shared: bool) {
        let drawn_seconds = self.scene.seconds;
        let elapsed = std::mem::take(&mut self.runner.unspent);
        self.runner.shared_clock =
            shared.then(|| self.display.last_frame - self.leftover() - elapsed);
        self.runner.set_spec(spec);
        self.game_loop.set_stall_limit((!shared).then_some(GameLoop::STALL_LIMIT));
        if self.frames == 0 {
            return self.compose();
        }
        self.run_updates(elapsed, &mut |_| {});
        self.easing_seconds = 0.0;
        self.compose();
        self.easing_seconds = drawn_seconds - self.scene.seconds;
        self.compose();
    }

    /// Starts the level and the loop afresh at `now`.
    pub(super) fn restart(&mut self, now: Time) {
        self.runner.restart();
        self.runner.unspent = Time::ZERO;
        let (kind, tick_rate) = self.runner.timing();
        self.game_loop = GameLoop::new(kind, tick_rate);
        self.display.last_frame = now;
        (self.show, self.easing_seconds) = (Show::Current, 0.0);
        self.compose();
    }

    /// What was drawn, and the truth to hold it against.
    pub fn drawn_frame(&self) -> DrawnFrame {
        let player = &self.runner.current.player;
        let speed = player.travel_velocity().x;
        let undisturbed =
            self.easing_seconds == 0.0 && self.scene.player.motion.velocity.x == speed;
        let run = self.runner.steady_since.filter(|_| undisturbed).map(|since| SteadyRun {
            since,
            speed,
            true_x: (self.spec().kind != LoopKind::Locked)
                .then(|| player.position.x + speed * self.leftover().as_secs_f64()),
        });
        let seconds = self.display.last_frame.as_secs_f64();
        DrawnFrame {
            seconds,
            position: self.scene.player.position(),
            teleports: self.scene.teleports,
            run,
        }
    }

    /// The state stepped to the instant of the last frame.
    pub fn true_world(&self) -> World {
        let mut world = self.runner.current.clone();
        world.preview(self.runner.newest_input(self.leftover()), self.leftover());
        world
    }

    /// How many key changes have had an effect on the scene.
    pub fn key_changes_shown(&self) -> u64 {
        match self.show {
            Show::Blend(..1e-4) => self.runner.keys_in_previous,
            Show::Predict(ahead) if !Time::ZERO.reaches(ahead) => self.runner.keys.pushed(),
            _ => self.runner.keys.taken,
        }
    }

    pub fn spec(&self) -> PaneSpec {
        self.runner.spec
    }

    pub fn tick_rate(&self) -> TickRate {
        self.runner.timing().1
    }

    pub fn world(&self) -> &World {
        &self.runner.current
    }

    pub fn previous_world(&self) -> &World {
        &self.runner.previous
    }

    pub fn remote(&self) -> Option<&Remote> {
        self.runner.remote.as_ref()
    }

    /// Updates run since play began.
    pub fn updates(&self) -> u64 {
        self.runner.updates
    }

    /// Game time since play began, up to the instant of the last frame.
    pub fn played(&self) -> Time {
        self.runner.played + self.leftover()
    }

    pub fn is_replaying(&self) -> bool {
        self.runner.playback.is_some()
    }

    /// The time since the last update, in ticks.
    pub fn alpha(&self) -> f64 {
        self.leftover().as_secs_f64() * f64::from(self.tick_rate().hz())
    }

    fn leftover(&self) -> Time {
        self.game_loop.leftover() + self.runner.unspent
    }
}
