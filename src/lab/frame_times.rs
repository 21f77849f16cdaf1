//! Recorded frame times: a list of milliseconds, or the log of PresentMon, MangoHud or this game,
//! as the tool wrote it or as a spreadsheet saved it again.

mod lines;
mod numbers;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::text::{Problem, Source, counted, printable, short};
use crate::timing::Time;
use lines::{Line, Splitter};
use numbers::Numbers;
use table::Table;

const MOST_MEGABYTES: u64 = 128;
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
    pub fn read(path: &Path, process: Option<&str>) -> Result<Self, Problem> {
        Self::parse(&Source::read(path, MOST_MEGABYTES)?, process)
    }

    fn parse(source: &Source, process: Option<&str>) -> Result<Self, Problem> {
        lines::check_size(source)?;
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
            None => read_list(source)?,
        };

        let total: f64 = millis.iter().sum();
        let first = Line::first(source);
        if millis.is_empty() {
            return Err(first.blame(Problem::new("the file has no frame times").help(KINDS)));
        }
        let mean = total / millis.len() as f64;
        if mean < SHORTEST_MEAN_MS {
            let problem = Problem::new(format!("frames last {} ms on average", short(mean, 6)));
            return Err(first.blame(problem.help(format!(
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

/// One number a line, below any titles.
fn read_list(source: &Source) -> Result<Reading, Problem> {
    // A comma may be a decimal one, so it never splits a line here.
    let mut splitter = Splitter::new(b';');
    let (mut numbers, mut millis, mut titles) = (Numbers::default(), Vec::new(), Vec::new());
    for line in Line::all(source) {
        let uncommented = line.text.split(" #").next().unwrap_or(line.text);
        let cells = splitter.split(uncommented.trim_matches([',', ';', '\t', ' ']));
        let first = cells.first().map_or("", String::as_str);
        if millis.is_empty() && titles.len() < MOST_TITLE_LINES && is_title(first) {
            titles.push(line);
        } else if cells.len() > 1 || first.contains('\t') || first.matches(',').count() > 1 {
            let problem = Problem::new("this line has several cells, and no known header is above");
            return Err(line.blame(problem.help(KINDS)));
        } else {
            let number = numbers.read(first.strip_suffix("ms").unwrap_or(first).trim(), line)?;
            millis.push(checked_interval(number, line)?);
        }
    }
    if let Some(heading) = titles.last().filter(|title| names_another_unit(title.text)) {
        let problem = Problem::new("this heading names a unit other than milliseconds");
        return Err(heading.blame(problem.help(KINDS)));
    }
    let remarks = numbers.finish()?.into_iter().chain(skipped(titles.len(), "title line"));
    Ok(Reading { millis, origin: None, remarks: remarks.collect() })
}

/// Words, as opposed to a number with a slip in it or a mark for a missing one.
fn is_title(cell: &str) -> bool {
    let is_missing = ["NA", "N/A"].iter().any(|mark| cell.eq_ignore_ascii_case(mark));
    let starts_as_number = |c: char| c.is_numeric() || "+-−.#".contains(c);
    let is_ruler = !cell.contains(char::is_alphanumeric);
    is_ruler || !(is_missing || cell.starts_with(starts_as_number) || cell.parse::<f64>().is_ok())
}

fn names_another_unit(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let words: Vec<_> =
        heading.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let units = ["fps", "hz", "s", "sec", "seconds", "us", "µs", "microseconds", "ns"];
    // In "144 Hz" the unit belongs to that number, not to the column.
    !heading.contains(|c: char| c.is_ascii_digit())
        && words.last().is_some_and(|word| units.contains(word))
}

fn checked_interval(millis: f64, line: Line) -> Result<f64, Problem> {
    let problem = if millis < 0.0 {
        Problem::new(format!("a frame cannot last a negative time: {} ms", short(millis, 6)))
    } else if millis > LONGEST_INTERVAL_MS {
        Problem::new("this frame lasts over an hour")
    } else {
        return Ok(millis);
    };
    Err(line.blame(problem.help(format!("allowed: 0 to {LONGEST_INTERVAL_MS} ms"))))
}

fn skipped(count: usize, noun: &str) -> Option<String> {
    (count > 0).then(|| format!("skipped {}", counted(count, noun)))
}
