//! The game in its window: what it is made of, and how it starts and finishes.

use std::sync::mpsc;
use std::time::Instant;

use winit::event_loop::EventLoopProxy;

use super::controls::Controls;
use super::frame_timer::FrameTimer;
use super::outputs::Outputs;
use super::reloader::Reloader;
use super::schedule::Schedule;
use super::surface::Surface;
use super::{Message, WindowOptions};
use crate::play::Game;
use crate::sim::Cues;
use crate::text::{Problem, note};
use crate::ui::Screen;

pub(super) struct App {
    pub game: Game,
    pub screen: Screen,
    pub options: WindowOptions,
    pub surface: Option<Surface>,
    pub controls: Controls,
    pub schedule: Schedule,
    pub timer: FrameTimer,
    pub outputs: Outputs,
    pub reloader: Reloader,
    pub speakers: Option<mpsc::Sender<Cues>>,
    /// When the first frame began; until then, when the window opened.
    pub started: Instant,
    /// Set when the window should close.
    pub outcome: Option<Result<(), Problem>>,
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
            controls: Controls::default(),
            schedule: Schedule::new(),
            timer: FrameTimer::new(),
            outputs: Outputs::default(),
            reloader: Reloader::new(proxy),
            speakers: None,
            started: Instant::now(),
            outcome: None,
        }
    }

    /// What waits until there really is a window, so that failing to get one empties no file.
    pub fn start(&mut self) -> Result<(), Problem> {
        self.started = Instant::now();
        self.timer.check_monitor(self.started, self.surface.as_ref(), &mut self.game);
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
            let proxy = self.reloader.proxy.clone();
            super::gamepad::start(move |keys, command| {
                _ = proxy.send_event(Message::Gamepad(keys, command))
            });
        }
        Ok(())
    }

    /// The window cannot be seen: the game waits, and does not catch up afterwards.
    pub fn suspend(&mut self) {
        self.game.clock.suspend();
        self.timer.suspend();
        self.schedule.next_frame = None;
    }

    /// Closes the window, keeping any failure that is already doing so.
    pub fn quit(&mut self) {
        self.outcome.get_or_insert(Ok(()));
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
        self.outcome.unwrap_or(Ok(())).and(written)
    }
}
