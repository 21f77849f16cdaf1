//! Recorded frame times: a list of milliseconds, or the log of PresentMon, MangoHud or this game,
//! as the tool wrote it or as a spreadsheet saved it again.

mod list;
mod numbers;
mod rows;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::text::{Files, Problem, Source, counted, printable, short};
use crate::timing::Time;
use rows::{Row, holds_something};
use table::Table;

const MOST_MEGABYTES: u64 = 128;
const MOST_LINES: usize = 2_000_000;
const LONGEST_LINE_BYTES: usize = 16_384;
const LONGEST_INTERVAL_MS: f64 = 3_600_000.0;
const SHORTEST_MEAN_MS: f64 = 0.1;
/// How far down a header, or a list's first number, is looked for.
const MOST_TITLE_LINES: usize = 100;
const KINDS: &str = "give one number of milliseconds a line, a PresentMon CSV (MsBetweenPresents \
                     or FrameTime), a MangoHud CSV (frametime), or a --frame-log file";

#[derive(Clone, Debug, PartialEq)]
pub struct FrameTimes {
    /// Never empty, none negative, and their sum is above zero.
    pub intervals: Vec<Time>,
    /// What was chosen and skipped. A bare list has nothing to say.
    pub note: Option<String>,
}

/// Frame times on their way out of a file.
struct Reading {
    millis: Vec<f64>,
    /// Where they came from, if not from a bare list.
    origin: Option<String>,
    remarks: Vec<String>,
}

impl FrameTimes {
    /// `process` is a name or an id, for a capture that holds several.
    pub fn read(path: &Path, process: Option<&str>, files: &dyn Files) -> Result<Self, Problem> {
        Self::parse(&Source::read(path, MOST_MEGABYTES, files)?, process)
    }

    fn parse(source: &Source, process: Option<&str>) -> Result<Self, Problem> {
        if let Some(line) = source.text.lines().nth(MOST_LINES) {
            let problem = Problem::new("the file has too many lines");
            return Err(source.locate((problem.help(format!("the limit is {MOST_LINES}")), line)));
        }
        if let Some(line) = source.text.lines().find(|line| line.len() > LONGEST_LINE_BYTES) {
            let limit = format!("the limit is {LONGEST_LINE_BYTES} bytes");
            return Err(source.locate((Problem::new("this line is too long").help(limit), line)));
        }
        let table = Table::find(source)?;
        if let Some(process) = process
            && !table.as_ref().is_some_and(Table::has_processes)
        {
            let name = &source.name;
            return Err(Problem::new(format!(
                "cannot choose `{process}`: {name} has no processes"
            ))
            .help("--process is for PresentMon captures; leave it out"));
        }
        let Reading { millis, origin, remarks } = match table {
            Some(table) => table.read(process)?,
            None => list::read(source)?,
        };

        let total: f64 = millis.iter().sum();
        let first = source.text.lines().find(|line| holds_something(line));
        let blame = |problem| source.locate((problem, first.unwrap_or(source.line_at(0))));
        if millis.is_empty() {
            return Err(blame(Problem::new("the file has no frame times").help(KINDS)));
        }
        let mean = total / millis.len() as f64;
        if mean < SHORTEST_MEAN_MS {
            let problem = Problem::new(format!("frames last {} ms on average", short(mean, 6)));
            return Err(blame(problem.help(format!(
                "the least is {SHORTEST_MEAN_MS} ms: if these are seconds, multiply them by 1000"
            ))));
        }
        let note = (origin.is_some() || !remarks.is_empty()).then(|| {
            let origin = origin.map(|origin| format!(" from {origin}")).unwrap_or_default();
            let frames = counted(millis.len(), "frame");
            let summary = format!("{frames} over {} ms{origin}", short(total, 2));
            printable(&[vec![summary], remarks].concat().join("; "))
        });
        let time = |millis: f64| Time::from_secs_f64(millis / 1000.0).round_to_nanos();
        Ok(Self { intervals: millis.into_iter().map(time).collect(), note })
    }
}

fn checked_interval(millis: f64, row: &Row) -> Result<f64, Problem> {
    let problem = if millis < 0.0 {
        Problem::new(format!("a frame cannot last a negative time: {} ms", short(millis, 6)))
    } else if millis > LONGEST_INTERVAL_MS {
        Problem::new("this frame lasts over an hour")
    } else {
        return Ok(millis);
    };
    Err(row.blame(problem.help(format!("allowed: 0 to {LONGEST_INTERVAL_MS} ms"))))
}

fn skipped(count: usize, noun: &str) -> Option<String> {
    (count > 0).then(|| format!("skipped {}", counted(count, noun)))
}
