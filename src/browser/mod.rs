//! The game in a web page: what `platform` and `cli` are to the desktop. The page's own scripts are
//! in `web/page/`. They pass events to `App`, and do for it what `Page` lists. Start with `redraw.rs`.

// Plain Rust, which the native tests cover too.
mod folder;
mod link;
mod packed;
mod refresh;
mod work;

#[cfg(target_family = "wasm")]
mod app;
#[cfg(target_family = "wasm")]
mod controls;
#[cfg(target_family = "wasm")]
mod diagnosis;
#[cfg(target_family = "wasm")]
mod downloads;
#[cfg(target_family = "wasm")]
mod effects;
#[cfg(target_family = "wasm")]
mod events;
#[cfg(target_family = "wasm")]
mod files;
#[cfg(target_family = "wasm")]
mod frames;
#[cfg(target_family = "wasm")]
mod gui_input;
#[cfg(target_family = "wasm")]
mod inspect;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(target_family = "wasm")]
mod redraw;
