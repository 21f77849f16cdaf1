//! The real window, keyboard, gamepad, speakers and file system. The only place that reads the
//! wall clock to drive the game.

mod app;
mod events;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepad;
mod keyboard;
mod outputs;
mod pacer;
mod presenter;
#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod sound;
mod surface;
mod watcher;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::time::Duration;

use glam::UVec2;
use winit::event_loop::EventLoop;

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

/// Window libraries panic when a system library is missing or the display goes away. That is
/// turned into a message, and the files that are open are still completed.
fn without_panic<T, E: ToString>(attempt: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(attempt));
    panic::set_hook(hook);
    match outcome {
        Ok(result) => result.map_err(|error| error.to_string()),
        Err(panic) => Err(panic
            .downcast_ref::<String>()
            .cloned()
            .or(panic.downcast_ref::<&str>().map(|&text| text.into()))
            .unwrap_or_default()),
    }
}

fn no_window(why: String) -> Problem {
    // winit starts its messages with the place in its own source that they came from.
    let why = why
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*why, |(_, why)| why);
    let cure = if ["librar", ".so"].iter().any(|word| why.to_lowercase().contains(word)) {
        "install the missing library (on Debian and Ubuntu: libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 libwayland-client0)"
    } else {
        "run it on a desktop, with DISPLAY or WAYLAND_DISPLAY set to a running display"
    };
    Problem::new(format!("cannot open a window: {why}")).help(format!(
        "{cure}. These commands need no window: check, trace, shot, measure, net and new"
    ))
}
