//! The window's frame: update, draw, present.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use winit::event_loop::EventLoopProxy;

use super::keyboard::Keyboard;
use super::outputs::Outputs;
use super::pacer::Pacer;
use super::surface::Surface;
use super::watcher::Watcher;
use super::{Message, WindowOptions};
use crate::level::LevelFile;
use crate::play::Game;
use crate::sim::{Cues, Keys};
use crate::text::{Problem, note};
use crate::ui::{FrameCost, FrameStats, Screen, Status};

/// No event says that the window has moved to another monitor, so it is asked this often.
const MONITOR_CHECK: Duration = Duration::from_secs(1);

pub(super) struct App {
    pub game: Game,
    pub screen: Screen,
    pub options: WindowOptions,
    pub surface: Option<Surface>,
    pub keyboard: Keyboard,
    pub gamepad_keys: Keys,
    pub failure: Option<Problem>,
    /// When the first frame began; until then, when the window opened.
    pub started: Instant,
    /// When the next frame is wanted. `None` while there is nothing new to draw.
    pub next_frame: Option<Instant>,
    /// No frame starts before this, however much is happening.
    pub not_before: Instant,
    /// When a redraw was asked for that has not come yet.
    pub awaited_since: Option<Instant>,
    pub occluded: bool,
    /// The oldest key event that has not been shown: its number and its time.
    pub unshown_key: Option<(u64, Instant)>,
    pub watcher_number: u64,
    watcher: Option<Watcher>,
    proxy: EventLoopProxy<Message>,
    speakers: Option<mpsc::Sender<Cues>>,
    outputs: Outputs,
    pacer: Pacer,
    stats: FrameStats,
    monitor_checked: Option<Instant>,
    /// When the last frame was presented, unless play has been suspended since.
    last_frame: Option<Instant>,
}

impl App {
    pub fn new(
        game: Game,
        screen: Screen,
        options: WindowOptions,
        proxy: EventLoopProxy<Message>,
    ) -> Self {
        Self {
            game,
            screen,
            options,
            surface: None,
            keyboard: Keyboard::default(),
            gamepad_keys: Keys::NONE,
            failure: None,
            started: Instant::now(),
            next_frame: Some(Instant::now()),
            not_before: Instant::now(),
            awaited_since: None,
            occluded: false,
            unshown_key: None,
            watcher_number: 0,
            watcher: None,
            proxy,
            speakers: None,
            outputs: Outputs::default(),
            pacer: Pacer::new(None),
            stats: FrameStats::default(),
            monitor_checked: None,
            last_frame: None,
        }
    }

    /// What waits until there really is a window, so that failing to get one empties no file.
    pub fn start(&mut self) -> Result<(), Problem> {
        self.started = Instant::now();
        self.check_monitor(self.started);
        self.outputs = Outputs::create(&self.options, &mut self.game)?;
        self.screen.rasteriser.set_threads(
            std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4)),
        );
        #[cfg(any(feature = "sound", not(target_os = "linux")))]
        {
            self.speakers = Some(super::sound::start());
        }
        #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
        {
            let proxy = self.proxy.clone();
            super::gamepad::start(move |keys, command| {
                _ = proxy.send_event(Message::Gamepad(keys, command))
            });
        }
        Ok(())
    }

    pub fn frame(&mut self) -> Result<(), String> {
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
        let started = self.started;
        surface.presenter.resize(size, divisor)?;

        let updating = Instant::now();
        self.game.frame((began - started).into(), &mut |_| {});

        let drawing = Instant::now();
        let status = Status {
            refresh_hz: self.stats.measured_hz(),
            stats: Some(&self.stats),
            has_sound: self.speakers.is_some(),
        };
        let output = self.screen.draw(
            &mut self.game,
            status,
            surface.gui_input(divisor),
            &mut surface.presenter.canvas(),
        );

        let presenting = Instant::now();
        surface.window.pre_present_notify();
        let arrived = surface.presenter.present();
        let presented = Instant::now();

        surface.gui.handle_platform_output(&surface.window, output.platform_output);
        let millis = |from: Instant, to: Instant| (to - from).as_secs_f64() * 1000.0;
        let cost = FrameCost {
            interval_ms: self.last_frame.map_or(0.0, |last| millis(last, presented)),
            update_ms: millis(updating, drawing),
            draw_ms: millis(drawing, presenting),
            present_ms: millis(presenting, presented),
        };
        if let Some(problem) =
            self.outputs.frame(&mut self.game, began - started, cost, size / divisor)
        {
            self.screen.state.failure = Some(problem.to_string());
        }
        self.note_costs(cost, presented);

        let repaint = output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        self.next_frame = match self.game.is_paused() && arrived {
            true => repaint.and_then(|delay| presented.checked_add(delay)),
            false => Some(presented),
        };
        self.after_frame(presented);
        Ok(())
    }

    fn note_costs(&mut self, cost: FrameCost, presented: Instant) {
        let running = !self.game.is_paused();
        if std::mem::replace(&mut self.last_frame, running.then_some(presented)).is_some()
            && running
        {
            self.stats.push(cost);
        }
        self.not_before = self.pacer.next_frame(presented, &self.stats);
        let shown = self.game.first_pane().key_changes_shown();
        if let Some((_, pressed)) = self.unshown_key.take_if(|&mut (number, _)| number <= shown) {
            self.stats.key_to_present_ms = Some((presented - pressed).as_secs_f64() * 1000.0);
        }
    }

    fn after_frame(&mut self, now: Instant) {
        let cues = self.game.take_cues();
        if let Some(speakers) =
            self.speakers.as_ref().filter(|_| cues != Cues::default() && !self.screen.state.muted)
        {
            _ = speakers.send(cues);
        }
        if self.monitor_checked.is_none_or(|checked| now > checked + MONITOR_CHECK) {
            self.check_monitor(now);
        }
        let file = &self.game.tuner().file;
        if self.watcher.as_ref().is_none_or(|watcher| watcher.files != file.files()) {
            self.watcher_number += 1;
            let (proxy, number) = (self.proxy.clone(), self.watcher_number);
            let deliver =
                move |read| _ = proxy.send_event(Message::Reloaded(number, Box::new(read)));
            self.watcher = Some(Watcher::start(file.clone(), deliver));
        }
    }

    fn check_monitor(&mut self, now: Instant) {
        let reported = self.surface.as_ref().and_then(Surface::reported_hz);
        // On Wayland there is no answer until the window has been shown, so ask again soon.
        let is_early = self.stats.frames.len() < 10;
        self.monitor_checked = (reported.is_some() || !is_early).then_some(now);
        self.pacer.report(reported);
        let monitor = self.pacer.monitor(&self.stats);
        if self.game.monitor.is_none_or(|known| (monitor.hz / known.hz - 1.0).abs() > 0.03) {
            self.game.set_monitor(monitor);
        }
    }

    /// The window cannot be seen: the game waits, and the time until it can is owed by no one.
    pub fn suspend(&mut self) {
        self.game.suspend();
        (self.last_frame, self.next_frame, self.unshown_key) = (None, None, None);
    }

    pub fn reload(&mut self, read: Result<LevelFile, Problem>) {
        let tuner = self.game.tuner();
        match &read {
            Ok(file)
                if tuner.broken.is_none()
                    && (&file.source, &file.course) == (&tuner.file.source, &tuner.file.course) =>
            {
                return;
            }
            Ok(file) => self.screen.state.notify(format!("Reloaded {}", file.name)),
            Err(problem) if tuner.broken.as_ref() == Some(problem) => return,
            Err(problem) => {
                note(problem);
                self.screen.state.notices.clear();
            }
        }
        self.game.tune(|tuner| tuner.reload(read));
        self.want_frame();
    }

    pub fn want_frame(&mut self) {
        self.next_frame = Some(Instant::now());
    }

    /// Completes the files, and prints any tuning that would otherwise be lost.
    pub fn finish(mut self) -> Result<(), Problem> {
        let written = self.outputs.finish(&mut self.game);
        let unsaved = self.game.tuner().unsaved();
        if !unsaved.is_empty() {
            let flags: String = unsaved
                .iter()
                .map(|(constant, value)| format!(" --set {}={value}", constant.path()))
                .collect();
            note(format!("note: these changes were not saved:{flags}"));
        }
        self.failure.map_or(written, Err)
    }
}
