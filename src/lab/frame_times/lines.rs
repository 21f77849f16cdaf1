//! The lines of a file that hold something, and the cells of each.

use std::io::{Cursor, SeekFrom};

use crate::text::{Problem, Source};

const MOST_LINES: usize = 2_000_000;
const LONGEST_LINE_BYTES: usize = 16_384;
/// A spreadsheet's failed formulas start like comments, and must not be skipped like them.
const FAILED_FORMULAS: [&str; 6] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"];

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    source: &'a Source,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// Leaves out comments, a spreadsheet's `sep=;`, and lines of nothing but separators.
    pub fn all(source: &'a Source) -> impl Iterator<Item = Self> {
        let holds_something = |text: &&str| {
            let start = text.trim_start_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
            let is_comment = start.starts_with('#')
                && !FAILED_FORMULAS.iter().any(|formula| start.starts_with(formula));
            let is_hint = start.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("sep="));
            !(start.is_empty() || is_comment || is_hint)
        };
        source.text.lines().filter(holds_something).map(move |text| Self { source, text })
    }

    pub fn first(source: &'a Source) -> Self {
        Self::all(source).next().unwrap_or(Self { source, text: source.line_at(0) })
    }

    pub fn blame(self, problem: Problem) -> Problem {
        self.source.locate((problem, self.text))
    }
}

pub(super) fn check_size(source: &Source) -> Result<(), Problem> {
    for (index, text) in source.text.lines().enumerate() {
        let problem = if index == MOST_LINES {
            Problem::new("the file has too many lines").help(format!("the limit is {MOST_LINES}"))
        } else if text.len() > LONGEST_LINE_BYTES {
            Problem::new("this line is too long")
                .help(format!("the limit is {LONGEST_LINE_BYTES} bytes"))
        } else {
            continue;
        };
        return Err(Line { source, text }.blame(problem));
    }
    Ok(())
}

/// Splits one line at a time, so that a stray quote cannot swallow the rows below it.
pub(super) struct Splitter<'a> {
    reader: csv::Reader<Cursor<&'a str>>,
    record: csv::StringRecord,
    cells: Vec<String>,
}

impl<'a> Splitter<'a> {
    pub fn new(separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        // Only a line feed ends a record, and no line holds one.
        builder.terminator(csv::Terminator::Any(b'\n'));
        builder.delimiter(separator).has_headers(false).flexible(true);
        let reader = builder.from_reader(Cursor::new(""));
        Self { reader, record: csv::StringRecord::new(), cells: Vec::new() }
    }

    /// The cells, without the spaces and quotes round them.
    pub fn split(&mut self, line: &'a str) -> &[String] {
        // Building a reader costs far more than a line does, so one is rewound for each.
        *self.reader.get_mut() = Cursor::new(line);
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        if rewound.and_then(|()| self.reader.read_record(&mut self.record)).is_err() {
            self.record.clear();
        }
        self.cells.resize(self.record.len(), String::new());
        for (cell, written) in self.cells.iter_mut().zip(&self.record) {
            written.trim_matches(|c: char| c.is_whitespace() || c == '"').clone_into(cell);
        }
        &self.cells
    }
}
