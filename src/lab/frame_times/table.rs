//! Frame times in a table with a header: which column holds them, and which rows belong together.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::numbers::{Numbers, number};
use super::rows::{Row, each_row, holds_something};
use super::{MOST_TITLE_LINES, Reading, checked_interval, skipped};
use crate::text::{Problem, Source, counted, first_few};

/// As `plain` spells them, best first.
const INTERVAL_COLUMNS: [&str; 3] = ["msbetweenpresents", "frametime", "frametimems"];
const CHAIN_COLUMNS: [&str; 3] = ["application", "processid", "swapchainaddress"];

/// A row's cells under `CHAIN_COLUMNS`, empty where the table lacks one.
type Chain = [String; 3];

pub(super) struct Table<'a> {
    source: &'a Source,
    separator: u8,
    lines_above: usize,
    header: &'a str,
    names: Vec<String>,
    time_column: usize,
    /// In our own log, whose times are seconds since the start.
    frame_column: Option<usize>,
    chain_columns: [Option<usize>; 3],
}

impl<'a> Table<'a> {
    /// The widest header near the top wins, since a title may use a column's name too.
    pub fn find(source: &'a Source) -> Result<Option<Self>, Problem> {
        let mut tables = Vec::new();
        for separator in *b",;\t" {
            let lines = source.text.lines().filter(|line| holds_something(line));
            // One line at a time, since a title may have a stray quote in it.
            for (lines_above, line) in lines.take(MOST_TITLE_LINES).enumerate() {
                each_row(source, line, Some(separator), |row| {
                    let names = (0..row.width()).map(|column| plain(row.cell(column))).collect();
                    tables.extend(Self::with_header(source, separator, lines_above, line, names));
                    Ok(())
                })?;
            }
        }
        let rank = |table: &Self| (Reverse(table.names.len()), table.lines_above);
        let Some(mut table) = tables.into_iter().min_by_key(rank) else { return Ok(None) };
        let name = &table.names[table.time_column];
        if table.names.iter().filter(|&other| other == name).count() > 1 {
            let problem = Problem::new(format!("there are two `{name}` columns"));
            return Err(source.locate((problem.help("keep one"), table.header)));
        }
        if table.names.len() == 1 && !table.header.contains([',', '\t']) {
            // Nothing separates one column, so a comma below can only be part of a number.
            table.separator = b';';
        }
        Ok(Some(table))
    }

    fn with_header(
        source: &'a Source,
        separator: u8,
        lines_above: usize,
        header: &'a str,
        names: Vec<String>,
    ) -> Option<Self> {
        let column = |name: &str| names.iter().position(|other| other == name);
        let (time_column, frame_column) = match INTERVAL_COLUMNS.into_iter().find_map(column) {
            Some(intervals) => (intervals, None),
            None => (column("time")?, Some(column("updates").and(column("frame"))?)),
        };
        let chain_columns = CHAIN_COLUMNS.map(column);
        Some(Self {
            source,
            separator,
            lines_above,
            header,
            names,
            time_column,
            frame_column,
            chain_columns,
        })
    }

    pub fn has_processes(&self) -> bool {
        self.chain_columns[..2].iter().any(Option::is_some)
    }

    pub fn read(&self, process: Option<&str>) -> Result<Reading, Problem> {
        let mut reading = match self.frame_column {
            Some(frame_column) => self.read_frame_log(frame_column)?,
            None => self.read_intervals(process)?,
        };
        reading.remarks.extend(skipped(self.lines_above, "title line"));
        Ok(reading)
    }

    /// Visits each row below the header. Every row has a cell for every name.
    fn each_row(&self, mut visit: impl FnMut(&Row) -> Result<(), Problem>) -> Result<(), Problem> {
        let body = &self.source.text[self.source.span_of(self.header).end..];
        let wanted = self.names.len();
        each_row(self.source, body, Some(self.separator), |row| {
            let (found, help) = match (row.cells.len(), row.width()) {
                // Captures that were joined end to end repeat their header.
                _ if row.text == self.header => return Ok(()),
                (found, _) if found < wanted => (found, "if the log was cut off, delete this row"),
                (_, found) if found > wanted => (found, "a cell with a comma in it needs quotes"),
                _ => return visit(row),
            };
            let cells = counted(found, "cell");
            let problem = Problem::new(format!("this row has {cells}, and the header {wanted}"));
            Err(row.blame(problem.help(help)))
        })
    }

    fn read_frame_log(&self, frame_column: usize) -> Result<Reading, Problem> {
        let (mut numbers, mut millis, mut last) = (Numbers::default(), Vec::new(), None);
        self.each_row(|row| {
            let seconds = numbers.read(row.cell(self.time_column), row)?;
            let frame = row.cell(frame_column).parse::<u32>().ok().map(u64::from);
            let Some((last_frame, last_seconds)) = last.replace((frame, seconds)) else {
                return Ok(());
            };
            if last_frame.zip(frame).is_some_and(|(last, frame)| last + 1 != frame) {
                let problem = Problem::new("this frame does not follow the one above it");
                return Err(row.blame(problem.help("keep the log's rows whole and in order")));
            }
            millis.push(checked_interval((seconds - last_seconds) * 1000.0, row)?);
            Ok(())
        })?;
        let remarks = numbers.finish()?.into_iter().collect();
        Ok(Reading { millis, origin: Some("a frame log".to_owned()), remarks })
    }

    fn read_intervals(&self, process: Option<&str>) -> Result<Reading, Problem> {
        let chain = self.has_processes().then(|| self.busiest_chain(process)).transpose()?;
        let units_per_milli = if self.is_in_microseconds() { 1000.0 } else { 1.0 };
        let (mut numbers, mut millis) = (Numbers::default(), Vec::new());
        let (mut other_rows, mut timeless_rows) = (0, 0);
        self.each_row(|row| {
            let cell = row.cell(self.time_column);
            if chain.as_ref().is_some_and(|chain| *chain != self.chain_of(row)) {
                other_rows += 1;
            } else if cell.eq_ignore_ascii_case("NA") {
                timeless_rows += 1;
            } else {
                millis.push(checked_interval(numbers.read(cell, row)? / units_per_milli, row)?);
            }
            Ok(())
        })?;
        let others = "from other swap chains (--process chooses)";
        let remarks = [
            numbers.finish()?,
            (units_per_milli > 1.0).then(|| "read as microseconds, to agree with fps".to_owned()),
            skipped(other_rows, "row").map(|rows| format!("{rows} {others}")),
            skipped(timeless_rows, "row").map(|rows| format!("{rows} marked NA")),
        ];
        let origin = match &chain {
            Some(chain @ [.., address]) if address.is_empty() => process_name(chain),
            Some(chain @ [.., address]) => {
                format!("{}, swap chain {address:.40}", process_name(chain))
            }
            None => format!("column {}", self.names[self.time_column]),
        };
        Ok(Reading {
            millis,
            origin: Some(origin),
            remarks: remarks.into_iter().flatten().collect(),
        })
    }

    /// Older MangoHud wrote microseconds under the same name, which only `fps` gives away.
    fn is_in_microseconds(&self) -> bool {
        let Some(fps) = self.names.iter().position(|name| name == "fps") else { return false };
        let mut units_per_second = Vec::new();
        _ = self.each_row(|row| {
            let [fps, time] = [fps, self.time_column].map(|column| number(row.cell(column)));
            units_per_second.extend(fps.zip(time).map(|(fps, time)| fps * time));
            Ok(())
        });
        units_per_second.sort_by(f64::total_cmp);
        units_per_second.get(units_per_second.len() / 2).is_some_and(|&median| median > 100_000.0)
    }

    fn chain_of<'c>(&self, row: &'c Row) -> [&'c str; 3] {
        self.chain_columns.map(|column| column.map_or("", |column| row.cell(column)))
    }

    /// The one with the most rows, and of those the first.
    fn busiest_chain(&self, process: Option<&str>) -> Result<Chain, Problem> {
        let mut chains: HashMap<Chain, (usize, Reverse<usize>)> = HashMap::new();
        self.each_row(|row| {
            let order = Reverse(chains.len());
            chains.entry(self.chain_of(row).map(str::to_owned)).or_insert((0, order)).0 += 1;
            Ok(())
        })?;
        let is_wanted = |[name, id, _]: &Chain| {
            process.is_none_or(|wanted| wanted.trim() == id || program(wanted) == program(name))
        };
        let wanted = chains.iter().filter(|(chain, _)| is_wanted(chain));
        match (wanted.max_by_key(|(_, rank)| **rank), process) {
            (Some((chain, _)), _) => Ok(chain.clone()),
            (None, Some(process)) if !chains.is_empty() => {
                let names: BTreeSet<_> = chains.keys().map(process_name).collect();
                Err(Problem::new(format!("{} has no process `{process}`", self.source.name))
                    .help(format!("choose by name or id: {}", first_few(names))))
            }
            (None, _) => {
                Err(self.source.locate((Problem::new("the file has no frame times"), self.header)))
            }
        }
    }
}

fn process_name([name, id, _]: &Chain) -> String {
    match (name.as_str(), id.as_str()) {
        (only, "") | ("", only) => format!("{only:.80}"),
        _ => format!("{name:.80} ({id:.20})"),
    }
}

fn program(name: &str) -> String {
    name.trim().to_lowercase().trim_end_matches(".exe").to_owned()
}

/// A column's name without its case, spaces and signs.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
