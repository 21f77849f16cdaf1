//! One redraw of the window: update, draw, present.

use std::ops::Range;
use std::time::{Duration, Instant};

use glam::UVec2;

use super::app::App;
use super::pacer::SpareTime;
use crate::sim::Cues;
use crate::ui::{FrameCost, Screen, Status};

impl App {
    pub fn redraw(&mut self) -> Result<(), String> {
        let began = Instant::now();
        self.schedule.frame_began();
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let divisor = if self.screen.state.half_resolution { 2 } else { 1 };
        let size = surface.size();
        if size.min_element() == 0 {
            self.suspend();
            return Ok(());
        }
        surface.presenter.resize(size, divisor)?;

        // Run the ticks that are due, and blend the last two states.
        let reading = self.timer.reading(began);
        let ((), update) = timed(|| self.game.frame(reading.into(), &mut |_| {}));

        // Paint that scene, and the interface over it.
        let (drawn, draw) = timed(|| {
            let status = Status::of_window(&self.timer.stats, self.speakers.is_some());
            let input = surface.gui_input(divisor);
            let (presenter, mut canvas) = surface.presenter.name_and_canvas();
            let status = Status { presenter: Some(presenter), ..status };
            self.screen.draw(&self.game, status, input, &mut canvas)
        });

        // Show it. With vsync, this is where the loop waits.
        let spare_time = self.timer.spare_time(began);
        let had_work = self.screen.state.has_work();
        if let SpareTime::BeforePresent(end) = spare_time {
            work_until(end, &mut self.screen);
        }
        let (was_shown, present) = timed(|| surface.present());
        let (was_shown, presented) = (was_shown?, present.end);
        if let SpareTime::AfterPresent(end) = spare_time {
            work_until(end, &mut self.screen);
        }

        surface.gui.handle_platform_output(&surface.window, drawn.platform_output);
        let cost = self.timer.add([update, draw, present], &self.game);
        self.log_frame(reading, cost, size / divisor);
        let idle_for = if was_shown && !had_work { drawn.repaint_delay } else { Duration::ZERO };
        self.plan_next_frame(presented, idle_for);
        drawn.commands.into_iter().for_each(|command| self.obey(command));
        self.play_sounds();
        self.reloader.follow(&self.game.tuner().file, &self.proxy);
        Ok(())
    }

    fn log_frame(&mut self, time: Duration, cost: FrameCost, size: UVec2) {
        if let Some(outputs) = &mut self.outputs
            && let Some(problem) = outputs.log_frame(&mut self.game, time, cost, size)
        {
            self.screen.state.failure = Some(problem.to_string());
        }
    }

    /// A paused game draws nothing until the interface needs it, which is after `idle_for`.
    fn plan_next_frame(&mut self, presented: Instant, idle_for: Duration) {
        let wait = if self.game.is_paused() { idle_for } else { Duration::ZERO };
        self.schedule.next_frame = presented.checked_add(wait);
        self.schedule.not_before = self.timer.next_frame(presented);
        if let Some(surface) = &self.surface {
            self.timer.check_monitor(surface, &mut self.game);
        }
    }

    fn play_sounds(&mut self) {
        let cues = self.game.take_cues();
        if let Some(speakers) = &self.speakers
            && cues != Cues::default()
            && !self.screen.state.muted
        {
            _ = speakers.send(cues);
        }
    }
}

fn timed<T>(run: impl FnOnce() -> T) -> (T, Range<Instant>) {
    let start = Instant::now();
    (run(), start..Instant::now())
}

/// Background work, such as the search for a route. One slice is always done, so that a machine
/// with no time to spare still gets an answer.
fn work_until(end: Instant, screen: &mut Screen) {
    while screen.state.has_work() {
        screen.state.do_work();
        if Instant::now() >= end {
            break;
        }
    }
}
