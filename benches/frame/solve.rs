//! Solving levels on one core: whole, as the command does, and in slices, as the panel does.

use std::sync::Arc;
use std::time::Instant;

use hopstep::internals::{
    Aim, BUNDLED, FairSearch, LevelFile, Map, Reach, ReachCommand, Search, Tile,
};
use hopstep::timing::Time;

use crate::scenes::first_level;
use crate::{at_most, race, row};

pub fn run() {
    for bundled in &BUNDLED {
        let file = bundled.built_in().expect("a bundled level is valid");
        solve(&format!("Solving {}", bundled.name), &file);
    }
    let width = |file: &LevelFile| file.course.map.size().x as usize;
    let files = BUNDLED.iter().flat_map(|bundled| bundled.built_in());
    let longest = files.map(|file| width(&file)).max().unwrap_or_default();
    solve(&format!("Solving a plain {} tiles", 10 * longest), &plain(10 * longest));
    slices();
}

fn solve(name: &str, file: &LevelFile) {
    let level = Arc::new(file.as_written());
    let search = || {
        let mut search = Search::new(level.clone(), Aim::Goal);
        search.run(u32::MAX);
        search.solution().cloned().unwrap_or_else(|| panic!("{name}: no route"))
    };
    let [ms] = race(3, 1, [Box::new(|| _ = search())]);
    row(name, ms, ms / 1000.0, "seconds", at_most(5.0));

    let known = search();
    let windows = || {
        let mut fair = FairSearch::new(level.clone(), &known, 0.0);
        while !fair.is_over() {
            fair.work();
        }
        assert!(fair.route().is_some(), "{name}: no forgiving route");
    };
    let [ms] = race(1, 1, [Box::new(windows)]);
    row("  its forgiving route and windows", ms, ms / 1000.0, "seconds", at_most(5.0));
}

/// The first level's constants on ground with a gap, a wall and spikes in every 30 tiles.
fn plain(width: usize) -> LevelFile {
    const ROWS: [&str; 5] = [
        "..............................",
        "................##............",
        "................##............",
        "................##......^^....",
        "######.....###################",
    ];
    let repeated = ROWS.iter().flat_map(|row| row.chars().cycle().take(width));
    let mut tiles: Vec<Tile> = repeated.filter_map(Tile::from_glyph).collect();
    (tiles[3 * width], tiles[4 * width - 1]) = (Tile::Start, Tile::Goal);
    let map = Map::new(width, tiles).expect("it is within the limits");
    LevelFile { course: Arc::new(map.into()), ..first_level() }
}

/// Every piece of the panel's work on each bundled level: as it is, which takes in the windows, and
/// with a low jump, which takes the search further. Each level takes over from the last.
fn slice_times_ms() -> Vec<f64> {
    let (mut reach, mut times) = (Reach::default(), Vec::new());
    let mut timed = |reach: &mut Reach, work: &dyn Fn(&mut Reach)| {
        let start = Instant::now();
        work(reach);
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    };
    reach.obey(ReachCommand::Switch(true));
    let files = BUNDLED.iter().flat_map(|bundled| bundled.built_in());
    for (mut level, is_low) in
        files.flat_map(|file| [false, true].map(|it| (file.as_written(), it)))
    {
        if is_low {
            level.tuning.movement.jump_height = 1.5;
        }
        let level = Arc::new(level);
        timed(&mut reach, &|reach| reach.update(&level, Time::ZERO));
        while reach.has_work() {
            timed(&mut reach, &Reach::work);
        }
    }
    times
}

fn slices() {
    // A slice does the same work each time, so the quicker of two leaves out other programs' turns.
    let pairs = slice_times_ms().into_iter().zip(slice_times_ms());
    let mut times: Vec<f64> = pairs.map(|(first, second)| first.min(second)).collect();
    times.sort_by(f64::total_cmp);
    let frame_ms = 1000.0 / 240.0;
    let at = |share: f64| times[((times.len() - 1) as f64 * share) as usize];
    for (name, ms, target) in [
        ("The panel's search: median slice", at(0.5), None),
        ("  p99.9", at(0.999), at_most(0.25)),
        ("  longest", at(1.0), at_most(0.5)),
    ] {
        row(name, ms, ms / frame_ms, "frames at 240 Hz", target);
    }
}
