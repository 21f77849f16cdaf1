//! One redraw of the window: update, draw, present.

use std::time::Instant;

use super::app::App;
use crate::sim::Cues;
use crate::ui::Status;

impl App {
    pub fn redraw(&mut self) -> Result<(), String> {
        let began = Instant::now();
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let (size, divisor) = (surface.size(), 1 + u32::from(self.screen.state.half_resolution));
        if size.min_element() == 0 {
            self.suspend();
            return Ok(());
        }
        if self.game.first_pane().frames == 0 {
            self.started = began;
        }
        let reading = began - self.started;
        surface.presenter.resize(size, divisor)?;

        let updating = Instant::now();
        self.game.frame(reading.into(), &mut |_| {});

        let drawing = Instant::now();
        let status = Status::of_window(&self.timer.stats, self.speakers.is_some());
        let input = surface.gui_input(divisor);
        let drawn = self.screen.draw(&self.game, status, input, &mut surface.presenter.canvas());

        let presenting = Instant::now();
        surface.window.pre_present_notify();
        let arrived = surface.presenter.present();
        let presented = Instant::now();

        surface.gui.handle_platform_output(&surface.window, drawn.platform_output);
        let cost = self.timer.add([updating, drawing, presenting, presented], &self.game);
        if let Some(problem) = self.outputs.log_frame(&mut self.game, reading, cost, size / divisor)
        {
            self.screen.state.failure = Some(problem.to_string());
        }
        self.schedule.not_before = self.timer.next_frame(presented);
        self.schedule.next_frame = if self.game.is_paused() && arrived {
            presented.checked_add(drawn.repaint_delay)
        } else {
            Some(presented)
        };
        drawn.commands.into_iter().for_each(|command| self.obey(command));
        self.play_sounds();
        self.timer.check_monitor(presented, self.surface.as_ref(), &mut self.game);
        self.reloader.follow(&self.game.tuner().file);
        Ok(())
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
