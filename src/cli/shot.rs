//! `hopstep shot`.

use std::path::PathBuf;

use clap::Args;
use glam::UVec2;

use super::gif::Gif;
use super::options::{DisplayOptions, GameOptions, RemoteOptions, number_in, parse_size};
use super::{Failure, Outcome, pictures};
use crate::lab::VirtualDisplay;
use crate::play::{Game, MOST_PANES, PaneSpec};
use crate::scene::View;
use crate::text::{Problem, note, printable_path, short};
use crate::timing::Time;
use crate::ui::{Picture, Screen, Status, headless_input};

const GIF_SIZE: UVec2 = UVec2::new(640, 560);
/// Pixels in all of a GIF's frames: 4,000 frames of 640x400.
const MOST_GIF_PIXELS: f64 = 1.024e9;

struct Studio {
    game: Game,
    screen: Screen,
    picture: Picture,
    refresh_hz: Option<f64>,
}

/// A pane has its own loop and an exact clock.
const NOT_WITH_PANES: [&str; 4] = ["kind", "clock_noise", "clock_readings", "frame_times"];

#[derive(Args)]
pub struct ShotArgs {
    /// A file, or a bundled level's name
    level: PathBuf,
    /// A .png, or with --duration a .gif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The moment to draw, or to start from
    #[arg(long, value_name = "SECONDS", default_value = "0")]
    #[arg(value_parser = number_in(0.0..=259_200.0))]
    at: f64,
    /// How much game time the GIF covers
    #[arg(long, value_name = "SECONDS", value_parser = number_in(0.001..=60.0))]
    duration: Option<f64>,
    /// In pixels [default: 1280x720, or 640x560 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
    /// LOOP@HZ, then any of ,tick=HZ and ,integrator=NAME; up to four
    #[arg(long = "pane", value_name = "SPEC", conflicts_with_all = NOT_WITH_PANES)]
    panes: Vec<PaneSpec>,
    /// Draw the game alone
    #[arg(long)]
    no_hud: bool,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    display: DisplayOptions,
    #[command(flatten)]
    remote: RemoteOptions,
}

pub(super) fn run(arguments: ShotArgs) -> Outcome {
    let ShotArgs { output, at, duration, panes, .. } = &arguments;
    if panes.len() > MOST_PANES {
        return Err(Failure::Arguments(Problem::new(format!(
            "there can be at most {MOST_PANES} of --pane"
        ))));
    }
    let mut setup = arguments.game.setup(&arguments.level)?;
    let inputs = [arguments.game.run.replay.as_ref(), arguments.display.file()];
    pictures::check(output, if duration.is_some() { "gif" } else { "png" }, &setup, &inputs)?;
    let mut display = arguments.display.display(arguments.game.run.refresh, &setup)?;
    let rates: Vec<f64> = panes.iter().map(|pane| pane.refresh_hz.unwrap_or(display.hz)).collect();
    let grid = Grid::through(&if rates.is_empty() { vec![display.hz] } else { rates.clone() });

    // Panes have displays of their own, and need only an exact clock.
    setup.smoothing &= panes.is_empty();
    let size =
        arguments.size.unwrap_or(if duration.is_some() { GIF_SIZE } else { View::DEFAULT_SIZE });
    if duration.unwrap_or(0.0) * grid.hz * f64::from(size.x * size.y) > MOST_GIF_PIXELS {
        let problem = Problem::new("that GIF would be too large")
            .help("the limit is 4,000 frames of 640x400: lower --duration or --size");
        return Err(Failure::Arguments(problem));
    }
    let refresh_hz = panes.is_empty().then_some(display.hz);
    let mut studio = Studio {
        game: Game::new(setup),
        screen: Screen::default(),
        picture: Picture::new(size),
        refresh_hz,
    };
    if !panes.is_empty() {
        let specs =
            panes.iter().zip(&rates).map(|(pane, &hz)| PaneSpec { refresh_hz: Some(hz), ..*pane });
        studio.game.set_panes(&specs.collect::<Vec<_>>());
        display = VirtualDisplay::steady(grid.hz);
    }
    if panes.len() > 1 || duration.is_some() {
        studio.game.start_autopilot();
    }
    arguments.remote.show(&mut studio.game, &mut studio.screen);
    studio.screen.state.hud = !arguments.no_hud;

    let start = Time::from_secs_f64(*at);
    let mut frames = display.until(start + Time::from_secs_f64(duration.unwrap_or(0.0))).peekable();
    while let Some(frame) = frames.next_if(|frame| start.reaches(frame.shown)) {
        studio.game.frame(frame.reading, &mut |_| {});
    }
    if duration.is_none() {
        studio.draw(Picture::PASSES_TO_SETTLE);
        return Ok(pictures::write_png(output, &studio.picture)?);
    }

    studio.screen.state.caption = Some(grid.caption());
    studio.draw(Picture::PASSES_TO_SETTLE);
    let mut gif = Gif::start(&studio.picture, grid.centiseconds)?;
    for frame in frames {
        studio.game.frame(frame.reading, &mut |_| {});
        studio.draw(1);
        gif.add(&studio.picture)?;
    }
    let megabytes = gif.save(output)? as f64 / 1e6;
    let advice = if megabytes > 10.0 {
        "; many chats stop at 10 MB, so lower --duration or --size"
    } else {
        ""
    };
    note(format!("Wrote {}: {megabytes:.1} MB{advice}", printable_path(output)));
    Ok(())
}

impl Studio {
    fn draw(&mut self, passes: usize) {
        for _ in 0..passes {
            let input = headless_input(self.picture.size, self.game.clock.now().as_secs_f64());
            let status = Status { refresh_hz: self.refresh_hz, ..Status::default() };
            self.screen.draw(&self.game, status, input, &mut self.picture.canvas());
        }
    }
}

/// Even moments on which every pane's frames fall. A GIF shows each for the same time.
struct Grid {
    hz: f64,
    centiseconds: u16,
    exact: bool,
}

impl Grid {
    fn through(rates: &[f64]) -> Self {
        const FINEST: u8 = 12;
        let fastest = rates.iter().copied().fold(0.0, f64::max);
        let fits =
            |grid: &f64| rates.iter().all(|hz| (grid / hz - (grid / hz).round()).abs() < 1e-6);
        let found = (1..=FINEST).map(|parts| fastest * f64::from(parts)).find(fits);
        let hz = found.unwrap_or(fastest * 4.0);
        // Viewers stretch any delay under 2 cs. The fastest pane gets 4 cs a frame, or real time.
        let centiseconds = (4.0 * fastest / hz).max(100.0 / hz).max(2.0).ceil() as u16;
        Self { hz, centiseconds, exact: found.is_some() }
    }

    fn caption(&self) -> String {
        let slowdown = short(f64::from(self.centiseconds) / 100.0 * self.hz, 1);
        let timing = if self.exact {
            "so that every frame is evenly timed"
        } else {
            "but these rates share no even timing"
        };
        format!("Slowed {slowdown} times, {timing}")
    }
}
