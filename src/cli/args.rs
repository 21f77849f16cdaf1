//! The commands and their own arguments.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use glam::UVec2;

use super::options::{
    DisplayOptions, GameOptions, LinkOptions, RemoteOptions, RunOptions, Sets, Switch, number_in,
    parse_duration, parse_size,
};
use crate::play::{PaneSpec, parse_loop, parse_refresh, parse_tick_rate};
use crate::timing::{LoopKind, TickRate};

const EXAMPLES: &str = "\
Examples:
  hopstep                                    play the first level
  hopstep new my.toml && hopstep my.toml     play your own, and edit it meanwhile
  hopstep compare                            latest above interpolate
  hopstep compare --pane latest@30 --pane predict@30,tick=20
  hopstep measure                            every loop at every refresh rate
  hopstep measure --loop interpolate,latest --tick-rate 60,120
  hopstep check my.toml --tile-size 32       numbers for another engine
  hopstep --record run.replay && hopstep trace meadow --replay run.replay
  hopstep net --tick-rate 25 --loss 10";

/// A pane has its own loop and an exact clock.
const NOT_WITH_PANES: [&str; 4] = ["kind", "clock_noise", "clock_readings", "frame_times"];

/// A platformer that feels the same on every monitor, and a bench for comparing game loops
#[derive(Parser)]
#[command(name = "hopstep", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true)]
// So that `--loss -5` is told its range, and not that there is no option `-5`.
#[command(allow_negative_numbers = true)]
#[command(mut_subcommands = |command| command.allow_negative_numbers(true))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play in two to four panes at once, on the gym unless a level is named
    Compare {
        #[command(flatten)]
        play: PlayArgs,
        /// LOOP@HZ, then any of ,tick=HZ and ,integrator=NAME
        #[arg(long = "pane", value_name = "SPEC", conflicts_with = "kind")]
        panes: Vec<PaneSpec>,
    },
    /// Validate a level; print its constants, the jump they make, and numbers for other engines
    Check(CheckArgs),
    /// Print a replay as CSV, frame by frame or tick by tick
    Trace(TraceArgs),
    /// Draw a frame as a PNG, or a stretch of time as a GIF
    Shot(ShotArgs),
    /// Measure every loop at every refresh rate
    Measure(MeasureArgs),
    /// Measure every way to draw a remote player over one link
    Net(NetArgs),
    /// Write a commented level to start from
    New {
        /// Never overwritten
        file: PathBuf,
    },
}

#[derive(Args)]
pub struct PlayArgs {
    /// A .toml, .ldtk or .tmx file, or meadow, works, dunes or gym
    pub level: Option<PathBuf>,
    #[command(flatten)]
    pub game: GameOptions,
    /// The window's size in physical pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<UVec2>,
    /// Record the run as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write a CSV row for each frame, with what it cost
    #[arg(long, value_name = "FILE")]
    pub frame_log: Option<PathBuf>,
    /// Close the window after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_duration)]
    pub exit_after: Option<Duration>,
    #[command(flatten)]
    pub remote: RemoteOptions,
}

#[derive(Args)]
pub struct CheckArgs {
    /// A file, or a bundled level's name
    pub level: PathBuf,
    /// Print everything as JSON
    #[arg(long)]
    pub json: bool,
    /// The other engine's pixels a tile
    #[arg(long, value_name = "PX", default_value = "16")]
    #[arg(value_parser = number_in(0.001..=100_000.0))]
    pub tile_size: f64,
    /// Ticks a second, instead of the level's
    #[arg(long, value_name = "HZ", value_parser = parse_tick_rate)]
    pub tick_rate: Option<TickRate>,
    #[command(flatten)]
    pub sets: Sets,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TracePer {
    Frame,
    Tick,
}

#[derive(Args)]
#[command(mut_arg("replay", |replay| replay.required(true)))]
pub struct TraceArgs {
    /// A file, or a bundled level's name
    pub level: PathBuf,
    /// What a row is
    #[arg(long, value_enum, default_value = "frame")]
    pub per: TracePer,
    /// The view's size in pixels, on which the camera's place depends
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    pub size: UVec2,
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    pub display: DisplayOptions,
}

#[derive(Args)]
pub struct ShotArgs {
    /// A file, or a bundled level's name
    pub level: PathBuf,
    /// A .png, or with --duration a .gif
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The moment to draw, or to start from
    #[arg(long, value_name = "SECONDS", default_value = "0")]
    #[arg(value_parser = number_in(0.0..=259_200.0))]
    pub at: f64,
    /// How much game time the GIF covers
    #[arg(long, value_name = "SECONDS", value_parser = number_in(0.001..=60.0))]
    pub duration: Option<f64>,
    /// In pixels [default: 1280x720, or 640x560 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<UVec2>,
    /// LOOP@HZ, then any of ,tick=HZ and ,integrator=NAME; up to four
    #[arg(long = "pane", value_name = "SPEC", conflicts_with_all = NOT_WITH_PANES)]
    pub panes: Vec<PaneSpec>,
    /// Draw the game alone
    #[arg(long)]
    pub no_hud: bool,
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    pub display: DisplayOptions,
    #[command(flatten)]
    pub remote: RemoteOptions,
}

#[derive(Args)]
pub struct MeasureArgs {
    /// Whose constants to use on the test course
    #[arg(default_value = "meadow")]
    pub level: PathBuf,
    /// Print every figure as JSON
    #[arg(long)]
    pub json: bool,
    /// Print every figure as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Draw the same jump under each loop
    #[arg(long, value_name = "FILE.png")]
    pub plot: Option<PathBuf>,
    /// [default: all six]
    #[arg(long = "loop", value_name = "NAMES", value_delimiter = ',', value_parser = parse_loop)]
    pub kinds: Vec<LoopKind>,
    /// [default: 30,60,75,120,144,240]
    #[arg(long, value_name = "HZ,...", value_delimiter = ',', value_parser = parse_refresh)]
    pub refresh: Vec<f64>,
    /// [default: the level's]
    #[arg(long, value_name = "HZ,...", value_delimiter = ',', value_parser = parse_tick_rate)]
    pub tick_rate: Vec<TickRate>,
    /// Measure this run, on the level itself
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Take the noise out of the clock's readings
    #[arg(long, value_enum, default_value = "on")]
    pub smoothing: Switch,
    #[command(flatten)]
    pub sets: Sets,
    #[command(flatten)]
    pub display: DisplayOptions,
}

#[derive(Args)]
pub struct NetArgs {
    /// Whose constants to use on the test course
    #[arg(default_value = "meadow")]
    pub level: PathBuf,
    /// Print every figure as JSON
    #[arg(long)]
    pub json: bool,
    /// Draw each method's error over time
    #[arg(long, value_name = "FILE.png")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub run: RunOptions,
    #[command(flatten)]
    pub link: LinkOptions,
}
