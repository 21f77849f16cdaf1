//! The real window, keyboard, gamepad, speakers and file system. The only place that reads the
//! wall clock to drive the game.

mod app;
mod controls;
mod disk;
mod effects;
mod events;
mod failure;
mod frame_timer;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepad;
mod keyboard;
mod outputs;
mod pacer;
mod presenter;
mod redraw;
mod reloader;
mod schedule;
#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod sound;
mod surface;
mod watcher;

use std::path::PathBuf;
use std::time::Duration;

use glam::UVec2;
use winit::event_loop::EventLoop;

#[cfg(test)]
pub use self::disk::save_level;
pub use self::disk::{Disk, check_output, open_level, write_file};
use self::failure::{no_window, without_panic};
use crate::level::LevelFile;
use crate::play::Game;
use crate::sim::Keys;
use crate::text::Problem;
use crate::ui::{Command, Screen};

pub struct WindowOptions {
    /// In physical pixels.
    pub size: Option<UVec2>,
    /// The replay being played, which no output may overwrite.
    pub replay: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub frame_log: Option<PathBuf>,
    pub exit_after: Option<Duration>,
}

/// What other threads tell the window.
enum Message {
    /// From the watcher with this number.
    Reloaded(u64, Box<Result<LevelFile, Problem>>),
    #[cfg_attr(all(target_os = "linux", not(feature = "gamepad")), expect(dead_code))]
    Gamepad(Keys, Option<Command>),
    Interrupted,
}

/// Plays until the window is closed.
pub fn play(game: Game, screen: Screen, options: WindowOptions) -> Result<(), Problem> {
    outputs::check(&options, &game)?;
    let event_loop = without_panic(|| EventLoop::with_user_event().build()).map_err(no_window)?;
    let proxy = event_loop.create_proxy();
    // If this fails, Ctrl-C just ends the program, as it does by default.
    _ = ctrlc::set_handler(move || _ = proxy.send_event(Message::Interrupted));
    let mut app = app::App::new(game, screen, options, event_loop.create_proxy());
    let ran = without_panic(|| event_loop.run_app(&mut app));
    app.finish().and(ran.map_err(|why| Problem::new(format!("the window stopped: {why}"))))
}
