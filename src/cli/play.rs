//! `hopstep` and `hopstep compare`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use glam::UVec2;

use super::options::{GameOptions, RemoteOptions, parse_duration, parse_size};
use super::{Failure, Outcome};
use crate::platform::{self, Present, WindowOptions};
use crate::play::{Game, MOST_PANES, PaneSpec};
use crate::text::Problem;
use crate::ui::Screen;

#[derive(Args)]
pub struct PlayArgs {
    /// A .toml, .ldtk or .tmx file, or meadow, works, dunes or gym
    level: Option<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
    /// The window's size in physical pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
    /// How frames reach the screen
    #[arg(long, value_enum, value_name = "HOW", default_value_t)]
    present: Present,
    /// Record the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a CSV row for each frame, with what it cost
    #[arg(long, value_name = "FILE")]
    frame_log: Option<PathBuf>,
    /// Close the window after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_duration)]
    exit_after: Option<Duration>,
    #[command(flatten)]
    remote: RemoteOptions,
}

/// `panes` is `None` for ordinary play.
pub(super) fn run(arguments: PlayArgs, panes: Option<Vec<PaneSpec>>) -> Outcome {
    if panes.as_ref().is_some_and(|panes| panes.len() == 1 || panes.len() > MOST_PANES) {
        return Err(Failure::Arguments(Problem::new(format!(
            "`compare` takes 2 to {MOST_PANES} of --pane, or none"
        ))));
    }
    let PlayArgs { level, game, remote, size, present, record, frame_log, exit_after } = arguments;
    // The gym's long straight and fine fence show judder best.
    let default_level = if panes.is_some() && game.run.replay.is_none() { "gym" } else { "meadow" };
    let mut setup = game.setup(level.as_deref().unwrap_or(Path::new(default_level)))?;
    setup.spec.refresh_hz = game.run.refresh;
    let asked_loop = game.kind;
    let options =
        WindowOptions { size, present, replay: game.run.replay, record, frame_log, exit_after };
    let (spec, mut game, mut screen) = (setup.spec, Game::new(setup), Screen::default());
    match panes {
        Some(panes) if panes.is_empty() => {
            asked_loop.into_iter().for_each(|kind| game.challenge_with(kind));
            game.toggle_comparing();
        }
        Some(panes) => {
            let at_rate = |pane: &PaneSpec| PaneSpec {
                refresh_hz: pane.refresh_hz.or(spec.refresh_hz),
                ..*pane
            };
            game.set_panes(&panes.iter().map(at_rate).collect::<Vec<_>>());
            game.start_autopilot();
        }
        None => {}
    }
    remote.show(&mut game, &mut screen);
    game.tuner().file.notes.iter().for_each(|text| screen.state.notify(text));
    Ok(platform::play(game, screen, options)?)
}
