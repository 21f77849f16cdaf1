//! What the window libraries do when they fail, turned into messages.

use std::panic::{self, AssertUnwindSafe};

use crate::text::Problem;

/// Window libraries panic when a system library is missing or the display goes away. That is
/// turned into a message, and the files that are open are still completed.
pub(super) fn without_panic<T, E: ToString>(
    attempt: impl FnOnce() -> Result<T, E>,
) -> Result<T, String> {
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

pub(super) fn no_window(why: String) -> Problem {
    // winit starts its messages with the place in its own source that they came from.
    let why = why
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*why, |(_, why)| why);
    let cure = if ["librar", ".so"].iter().any(|word| why.to_lowercase().contains(word)) {
        "install the missing library (on Debian and Ubuntu: libxkbcommon-x11-0 libxcursor1 \
         libxi6 libx11-xcb1 libwayland-client0)"
    } else {
        "run it on a desktop, with DISPLAY or WAYLAND_DISPLAY set to a running display"
    };
    Problem::new(format!("cannot open a window: {why}")).help(format!(
        "{cure}. These commands need no window: check, trace, shot, measure, net and new"
    ))
}
