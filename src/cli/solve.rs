//! `hopstep solve`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Args;
use glam::DVec2;
use serde_json::{Value, json};

use super::Outcome;
use super::options::{Sets, parse_duration};
use super::print::{write_json, write_sentence};
use crate::platform::desktop::{OutputFile, OutputKind};
use crate::playthrough::Setup;
use crate::replay::Recorder;
use crate::sim::World;
use crate::text::{Problem, counted, first_few, list_with, note, printable, printable_path, short};
use crate::timing::LoopKind;
use crate::tools::solve::{Aim, Ending, FairRoute, FairSearch, Press, Search, Solution, WIDEST_MS};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Args)]
pub struct SolveArgs {
    /// A file, or a bundled level's name
    level: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write the route as a replay, if one is found
    #[arg(short, long, value_name = "FILE.replay")]
    output: Option<PathBuf>,
    /// Fail if the route has a jump or a dash with less time than this in which to press
    #[arg(long, value_name = "MS", value_parser = parse_window)]
    min_window: Option<f64>,
    /// Also look for a route to each coin
    #[arg(long)]
    coins: bool,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_duration)]
    time_limit: Duration,
    #[command(flatten)]
    sets: Sets,
}

fn parse_window(text: &str) -> Result<f64, String> {
    let ms = text.trim().trim_end_matches("ms").trim_end().parse().ok();
    ms.filter(|ms| (0.0..=WIDEST_MS).contains(ms))
        .ok_or(format!("give a number of milliseconds, from 0 to {WIDEST_MS}"))
}

pub(super) fn run(arguments: SolveArgs, out: &mut impl Write) -> Outcome {
    let setup = arguments.sets.setup(&arguments.level, None, None)?;
    let output = arguments.output.map(|path| OutputFile::claim(&path, OutputKind::RECORDING));
    let output = output.transpose()?;
    let (level, clock) = (Arc::new(setup.level()), Clock::new(arguments.time_limit));
    let aim = if arguments.coins { Aim::GoalAndCoins } else { Aim::Goal };
    let mut search = Search::new(level.clone(), aim);
    clock.run(
        &mut search,
        |it| it.solution().is_some() || it.ending().is_some(),
        Search::work,
        searching,
    );
    // Each answer is printed as soon as it is known. The status has to give them even if nobody is
    // reading, so a failure to print waits until the end.
    let mut printed = Ok(());
    let mut say = |text: String| {
        if !arguments.json && printed.is_ok() {
            printed = write_sentence(out, &text).and_then(|()| out.flush());
        }
    };
    say(format!("{}: {}", printable(&setup.file.source.name), about_the_goal(&search)));

    let fair = search.solution().and_then(|known| {
        let mut fair = FairSearch::new(level, known, arguments.min_window.unwrap_or(0.0));
        clock.run(&mut fair, FairSearch::is_over, FairSearch::work, |_| "timing the jumps".into());
        about_the_windows(fair.route()).into_iter().for_each(&mut say);
        fair.route().cloned()
    });
    if arguments.coins {
        clock.run(&mut search, |it| it.ending().is_some(), Search::work, searching);
        say(about_the_coins(&search));
    }

    let route = fair.as_ref().map(|fair| &fair.solution).or(search.solution());
    if let (Some(file), Some(route)) = (&output, route) {
        write_replay(file, &setup, route)?;
    }
    let printed = match arguments.json {
        true => write_json(out, &as_json(&search, route, fair.as_ref(), arguments.coins)),
        false => printed.map_err(Into::into),
    };
    _ = out.flush();
    route.ok_or_else(|| Problem::new("no route found"))?;
    arguments.min_window.map_or(Ok(()), |ms| check_windows(fair.as_ref(), ms))?;
    printed
}

fn check_windows(fair: Option<&FairRoute>, least_ms: f64) -> Result<(), Problem> {
    let unknown = || Problem::new("the jumps were not timed").help("try a longer --time-limit");
    // A window of 33.333... ms is printed as 33.3, and one of 16.666... as 16.7.
    match fair.ok_or_else(unknown)?.tightest().filter(|press| press.window_ms + 0.05 < least_ms) {
        Some(press) => {
            Err(Problem::new(format!("{}, under --min-window {least_ms}", describe(press))))
        }
        None => Ok(()),
    }
}

/// The time limit, which all the searches share.
struct Clock {
    start: Instant,
    limit: Duration,
}

impl Clock {
    fn new(limit: Duration) -> Self {
        Self { start: Instant::now(), limit }
    }

    /// Works until `is_done` or the time is up, with a line of progress on a terminal.
    fn run<T>(
        &self,
        job: &mut T,
        is_done: fn(&T) -> bool,
        work: fn(&mut T),
        doing: fn(&T) -> String,
    ) {
        let (start, is_watched) = (self.start, io::stderr().is_terminal());
        let (mut next_progress, mut width) = (start.elapsed() + PROGRESS_INTERVAL, 0);
        while !is_done(job) && start.elapsed() < self.limit {
            work(job);
            if is_watched && start.elapsed() >= next_progress {
                next_progress += PROGRESS_INTERVAL;
                let (elapsed, limit) =
                    (start.elapsed().as_secs(), short(self.limit.as_secs_f64(), 1));
                let line = format!("Searching, {elapsed} s of {limit}: {}", doing(job));
                width = width.max(line.len());
                _ = write!(io::stderr(), "\r{line:width$}");
            }
        }
        if width > 0 {
            _ = write!(io::stderr(), "\r{:width$}\r", "");
        }
    }
}

fn searching(search: &Search) -> String {
    let tried = format!("{} places tried", search.places_tried());
    match search.tiles_to_goal().filter(|_| search.solution().is_none()) {
        Some(tiles) => format!("{tried}, {tiles:.0} tiles from the goal"),
        None => tried,
    }
}

/// A recording of the route, which carries any `--set` values with it.
fn write_replay(file: &OutputFile, setup: &Setup, solution: &Solution) -> Result<(), Problem> {
    let mut world = World::new(Arc::new(setup.level()));
    let mut recorder = Recorder::new(setup.file.as_written(), &world, LoopKind::default());
    for &input in solution.inputs() {
        world.step(input, setup.tick_rate().period());
        recorder.update(input, setup.tick_rate().period(), &world);
    }
    file.write(recorder.take_text(true).as_bytes())?;
    note(format!("Wrote {}", printable_path(file.path())));
    Ok(())
}

fn as_json(
    search: &Search,
    route: Option<&Solution>,
    fair: Option<&FairRoute>,
    coins: bool,
) -> Value {
    let reason = match search.ending() {
        _ if route.is_some() => None,
        _ if !search.has_goal() => Some("no-goal"),
        Some(_) => Some("exhausted"),
        None => Some("time-limit"),
    };
    let presses = |are_jumps: bool| {
        fair.map(|fair| fair.presses.iter().filter(move |press| press.is_jump() == are_jumps))
    };
    let listed = |are_jumps| {
        let entry =
            |press: &Press| json!({ "at": press.at.to_array(), "window_ms": press.window_ms });
        presses(are_jumps).map(|presses| presses.map(entry).collect::<Value>())
    };
    json!({
        "found": route.is_some(),
        "reason": reason,
        "ticks": route.map(|route| route.inputs().len()),
        "seconds": route.map(|route| route.duration().as_secs_f64()),
        "furthest": search.furthest().map(|feet| feet.to_array()),
        "places_tried": search.places_tried(),
        "out_of_memory": search.ending() == Some(Ending::OutOfMemory),
        "jumps": listed(true),
        "tightest_ms": presses(true).and_then(|it| it.map(|jump| jump.window_ms).reduce(f64::min)),
        "dashes": listed(false),
        "uses": route.map(|route| route.uses().iter().map(|it| it.name()).collect::<Value>()),
        "coins_missed": coins.then(|| coins_missed(search).map(|it| it.to_array()).collect::<Vec<_>>()),
        "out_of_time": search.ending().is_none() || (route.is_some() && fair.is_none()),
    })
}

/// The middle of each.
fn coins_missed(search: &Search) -> impl Iterator<Item = DVec2> {
    search.coins_missed().map(|cell| cell.as_dvec2() + 0.5)
}

fn place(at: DVec2) -> String {
    format!("({}, {})", short(at.x, 2), short(at.y, 2))
}

fn describe(press: &Press) -> String {
    let (name, ms) = (press.name(), short(press.window_ms, 1));
    format!("the {name} at {} has a window of {ms} ms", place(press.at))
}

/// A sentence, a line for each press, and the tightest.
fn about_the_windows(fair: Option<&FairRoute>) -> Vec<String> {
    let Some(fair @ FairRoute { solution, presses }) = fair else {
        return vec!["The time ran out before the jumps were timed: raise --time-limit.".into()];
    };
    let jumps = match presses.iter().filter(|press| press.is_jump()).count() {
        0 => "no jump".into(),
        jumps => counted(jumps, "jump"),
    };
    let names: Vec<_> = solution.uses().iter().map(|it| format!("the {}", it.name())).collect();
    let uses = list_with("and", names.iter().map(String::as_str));
    let uses = if uses.is_empty() { "no optional mechanic" } else { &uses };
    let (ticks, seconds) = (solution.inputs().len(), short(solution.duration().as_secs_f64(), 2));
    let mut lines = vec![format!(
        "The most forgiving route found takes {} ({seconds} s), with {jumps}. It uses {uses}.",
        counted(ticks, "tick")
    )];
    lines.extend(presses.iter().map(|press| {
        let (ms, difficulty) = (short(press.window_ms, 1), press.difficulty().name());
        format!("- {} at {}: {ms} ms, {difficulty}", press.name(), place(press.at))
    }));
    lines.extend(fair.tightest().map(|press| format!("Tightest: {}.", describe(press))));
    lines
}

fn about_the_coins(search: &Search) -> String {
    let (reached, missed) = (search.coins_reached() as usize, coins_missed(search).count());
    let before = match search.ending() {
        _ if reached + missed == 0 => return "The level has no coins.".into(),
        _ if missed == 0 => return format!("Every coin can be reached ({reached})."),
        None => " before the time ran out",
        Some(Ending::OutOfMemory) => " before memory ran out",
        Some(_) => "",
    };
    let (all, places) =
        (counted(reached + missed, "coin"), first_few(coins_missed(search).map(place)));
    format!("No route was found to {missed} of {all}{before}: {places}.")
}

fn about_the_goal(search: &Search) -> String {
    if search.solution().is_some() {
        return "found a route, and proved it by replaying it.".into();
    }
    let (lack, advice) = match search.ending() {
        _ if !search.has_goal() => {
            return "no route found, since the level has no goal. Put a G in its map.".into();
        }
        Some(Ending::OutOfMemory) => (format!("memory ({} MB)", Search::MOST_MEGABYTES), ""),
        Some(_) => ("places".into(), ""),
        None => ("time".into(), " A longer --time-limit may find one."),
    };
    let how_far = match search.furthest().zip(search.tiles_to_goal()) {
        Some((feet, tiles)) => format!(
            "The nearest that it stood to the goal was {}, {} tiles away.",
            place(feet),
            short(tiles, 1)
        ),
        None => "It never stood on anything.".into(),
    };
    format!(
        "no route found. The search ran out of {lack} after trying {}. {how_far} That is not \
         proof that there is no route.{advice}",
        counted(search.places_tried() as usize, "place")
    )
}
