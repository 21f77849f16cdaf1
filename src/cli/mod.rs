//! The command line: arguments in, and data on standard output.

mod args;
mod check;
mod measure;
mod net;
mod options;
mod pictures;
mod shot;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Arguments, Command, PlayArgs, RemoteOptions, TraceArgs, TracePer};
use crate::lab::{self, Per};
use crate::level::{is_editors_file, template};
use crate::net::Method;
use crate::platform::{self, WindowOptions};
use crate::play::{Game, MOST_PANES, PaneSpec};
use crate::text::{Problem, closest, note, printable_path};
use crate::ui::Screen;

/// Why a command did not succeed.
enum Failure {
    /// A bad file, or something that could not be done.
    Problem(Problem),
    Arguments(Problem),
    Output(io::Error),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

type Outcome<T = ()> = Result<T, Failure>;

/// Runs the `hopstep` command.
pub fn main() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| with_meant_command(error).exit());
    let out = &mut BufWriter::new(io::stdout());
    let outcome = match arguments.command {
        None => play(arguments.play, None),
        Some(Command::Compare { play: arguments, panes }) => play(arguments, Some(panes)),
        Some(Command::Check(arguments)) => check::run(arguments, out),
        Some(Command::Trace(arguments)) => trace(arguments, out),
        Some(Command::Shot(arguments)) => shot::run(arguments),
        Some(Command::Measure(arguments)) => measure::run(arguments, out),
        Some(Command::Net(arguments)) => net::run(arguments, out),
        Some(Command::New { file }) => new(&file),
    };
    let (problem, status) = match outcome.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has all that it wanted, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => {
            (Problem::new(format!("cannot write the output: {error}")), 1)
        }
        Err(Failure::Problem(problem)) => (problem, 1),
        Err(Failure::Arguments(problem)) => (problem, 2),
    };
    note(problem);
    ExitCode::from(status)
}

/// A mistyped command is taken for a level's name, and clap then blames whatever follows it.
fn with_meant_command(error: clap::Error) -> clap::Error {
    let (mut command, typed) =
        (Arguments::command(), std::env::args_os().nth(1).unwrap_or_default());
    let typed = typed.to_string_lossy();
    let meant =
        closest(&typed, command.get_subcommands().map(clap::Command::get_name)).map(String::from);
    match meant.filter(|meant| {
        *meant != typed && error.use_stderr() && typed.chars().all(char::is_alphabetic)
    }) {
        Some(meant) => command.error(
            clap::error::ErrorKind::InvalidSubcommand,
            format!("unknown command `{typed}`: did you mean `{meant}`?"),
        ),
        None => error,
    }
}

fn play(arguments: PlayArgs, panes: Option<Vec<PaneSpec>>) -> Outcome {
    if panes.as_ref().is_some_and(|panes| panes.len() == 1 || panes.len() > MOST_PANES) {
        return Err(Failure::Arguments(Problem::new(format!(
            "`compare` takes 2 to {MOST_PANES} of --pane, or none"
        ))));
    }
    let PlayArgs { level, game, remote, size, record, frame_log, exit_after } = arguments;
    // The gym's long straight and fine fence show judder best.
    let default_level = if panes.is_some() && game.replay.is_none() { "gym" } else { "meadow" };
    let mut setup = game.setup(level.as_deref().unwrap_or(Path::new(default_level)))?;
    setup.spec.refresh_hz = game.refresh;
    let options = WindowOptions { size, replay: game.replay, record, frame_log, exit_after };
    let (spec, mut game, mut screen) = (setup.spec, Game::new(setup), Screen::default());
    match panes {
        Some(panes) if panes.is_empty() => game.toggle_comparing(),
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
    show_remote(&mut game, &mut screen, &remote);
    game.tuner().file.notes.iter().for_each(|text| screen.state.notify(text));
    Ok(platform::play(game, screen, options)?)
}

/// Any option of the link asks for the remote player too.
fn show_remote(game: &mut Game, screen: &mut Screen, remote: &RemoteOptions) {
    let RemoteOptions { methods, link } = remote;
    screen.state.link = link.settings();
    game.set_link((link.is_given() || methods.is_some()).then_some(screen.state.link));
    if let Some(names) = methods {
        screen.state.methods = Method::ALL
            .map(|method| names.iter().any(|name| name == "all" || name == method.name()));
    }
}

fn trace(arguments: TraceArgs, out: &mut impl Write) -> Outcome {
    let setup = arguments.game.setup(&arguments.level)?;
    let display = arguments.display.display(arguments.game.refresh, &setup)?;
    let per = if arguments.per == TracePer::Tick { Per::Tick } else { Per::Frame(arguments.size) };
    Ok(lab::trace(setup, display, per, out)?)
}

fn new(path: &Path) -> Outcome {
    if is_editors_file(path) {
        return Err(Failure::Arguments(
            Problem::new("that is the name of an editor's map").help("a level is a .toml file"),
        ));
    }
    File::create_new(path).and_then(|mut file| file.write_all(template().as_bytes())).map_err(
        |error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                Problem::new(format!("{} already exists", path.display()))
                    .help("`new` never overwrites: choose another name")
            }
            _ => Problem::io("write", path, &error),
        },
    )?;
    note(format!("Wrote {0}. Play it with: hopstep {0}", printable_path(path)));
    Ok(())
}

fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> Outcome {
    serde_json::to_writer_pretty(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Wraps `text` to 80 columns, with later lines indented.
fn write_sentence(out: &mut impl Write, text: &str) -> io::Result<()> {
    let mut line = String::new();
    for word in text.split(' ') {
        if line.chars().count() + word.chars().count() > 80 {
            writeln!(out, "{}", line.trim_end())?;
            line = "  ".into();
        }
        line = line + word + " ";
    }
    writeln!(out, "{}", line.trim_end())
}

/// A figure for a table, or a dash where there is none.
fn cell(figure: Option<f64>, decimals: usize) -> String {
    let tidy =
        |figure: f64| if figure.abs() < 0.5 * 0.1_f64.powi(decimals as i32) { 0.0 } else { figure };
    figure.map_or("-".into(), |figure| format!("{:.decimals$}", tidy(figure)))
}
