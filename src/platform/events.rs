//! winit's events, and sleeping between frames.

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::Message;
use super::app::App;
use super::failure::no_window;
use super::surface::Surface;
use crate::text::{Problem, note};
use crate::ui::Command;

/// Wayland never says that a window is hidden; it just stops asking for frames for this long.
const UNANSWERED: Duration = Duration::from_millis(200);
/// How often a minimised window is asked whether it still is.
const MINIMISED_CHECK: Duration = Duration::from_millis(250);

impl ApplicationHandler<Message> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_some() {
            return;
        }
        let opened =
            Surface::open(event_loop, self.options.size, self.screen.context()).map_err(no_window);
        let started = opened.and_then(|(surface, fallback)| {
            self.surface = Some(surface);
            if let Some(fallback) = fallback {
                note(format!("note: {fallback}"));
                self.screen.state.notify(fallback);
            }
            self.start()
        });
        self.outcome = started.err().map(Err);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        // The panel gets keys only while a field is being typed in; otherwise they are the game's.
        let typing = self.screen.context().text_edit_focused();
        let for_gui = match &event {
            WindowEvent::KeyboardInput { event, .. } => typing || !event.state.is_pressed(),
            _ => event != WindowEvent::RedrawRequested,
        };
        if let Some(surface) = &mut self.surface
            && for_gui
            && surface.gui.on_window_event(&surface.window, &event).repaint
        {
            self.schedule.want_frame();
        }
        match event {
            WindowEvent::RedrawRequested if self.outcome.is_none() => {
                self.schedule.awaited_since = None;
                if let Err(why) = self.redraw() {
                    self.outcome =
                        Some(Err(Problem::new(format!("cannot draw to the window: {why}"))));
                }
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                self.key(&event, is_synthetic, typing)
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.controls.keyboard.modifiers = modifiers.state()
            }
            WindowEvent::Focused(false) => {
                self.controls.keyboard.release_all();
                self.send_keys();
            }
            WindowEvent::Occluded(occluded) => self.schedule.occluded = occluded,
            WindowEvent::CloseRequested => self.obey(Command::Quit),
            WindowEvent::Destroyed => self.quit(),
            _ => {}
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match message {
            Message::Reloaded(number, read) if number == self.reloader.number => {
                if self.screen.state.reloaded(*read, &mut self.game) {
                    self.game.tuner().broken.iter().for_each(note);
                    self.schedule.want_frame();
                }
            }
            Message::Reloaded(..) => {}
            Message::Gamepad(keys, command) => {
                self.controls.gamepad = keys;
                self.send_keys();
                command.into_iter().for_each(|command| self.obey(command));
            }
            Message::Interrupted => self.quit(),
        }
    }

    /// Every event that has come in has been handled by now, so a frame that is asked for here
    /// has the newest input there is.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        let end = self.options.exit_after.map(|after| self.started + after);
        let is_over = end.is_some_and(|end| now >= end);
        if self.outcome.is_some() || is_over {
            return event_loop.exit();
        }
        let wake = self.ask_for_frame(now).into_iter().chain(end).min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The GPU's surface has to go before the connection to the display does.
        self.surface = None;
    }
}

impl App {
    /// Asks for a frame if one is due. Returns when to look again, if ever.
    fn ask_for_frame(&mut self, now: Instant) -> Option<Instant> {
        if let Some(since) = self.schedule.awaited_since {
            if now < since + UNANSWERED {
                return Some(since + UNANSWERED);
            }
            self.suspend();
            return None;
        }
        let due = self.schedule.due()?;
        if now < due {
            return Some(due);
        }
        if self.is_hidden() {
            self.suspend();
            self.schedule.next_frame = Some(now + MINIMISED_CHECK);
            return self.schedule.next_frame;
        }
        self.surface.as_ref()?.window.request_redraw();
        self.schedule.awaited_since = Some(now);
        Some(now + UNANSWERED)
    }

    fn is_hidden(&self) -> bool {
        self.schedule.occluded
            || self
                .surface
                .as_ref()
                .is_none_or(|surface| surface.window.is_minimized() == Some(true))
    }

    fn key(&mut self, event: &KeyEvent, is_synthetic: bool, typing: bool) {
        if !event.state.is_pressed() {
            self.controls.keyboard.release(event.physical_key);
        } else if !is_synthetic && (!typing || self.controls.keyboard.is_command_held()) {
            match self.controls.keyboard.press(event.physical_key, &event.logical_key, event.repeat)
            {
                Some(Command::Save) if typing => {
                    self.surface.iter_mut().for_each(Surface::finish_typing);
                    self.screen.state.save_after_panel = true;
                }
                _ if typing => {}
                Some(command) => self.obey(command),
                None => {}
            }
        }
        self.send_keys();
    }

    fn send_keys(&mut self) {
        let before = self.game.key_changes();
        self.game.set_keys(self.controls.held());
        if self.game.key_changes() != before && !self.game.is_paused() {
            self.timer.key_changed(self.game.key_changes());
        }
    }
}
