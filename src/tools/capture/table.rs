//! A CSV table as people save it: with any separator, letter case or decimal mark, and with titles,
//! comments and blank rows. Nothing here knows what the columns mean.

use super::numbers::number;
use crate::text::{Problem, Source, counted};

/// How far down a header, or a list's first number, is looked for.
pub(super) const MOST_TITLE_LINES: usize = 100;
/// A spreadsheet's failed formulas start like comments, and must not be skipped like them.
const FAILED_FORMULAS: [&str; 6] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"];
/// Unreal's header, the longest line that any tool writes, is some tens of thousands.
const LONGEST_LINE_BYTES: usize = 1 << 18;

pub struct Table<'a> {
    header: Row<'a>,
    names: Vec<String>,
    separator: u8,
    ragged_from: Option<usize>,
}

impl<'a> Table<'a> {
    /// The widest header near the top that `is_wanted`, since a title may use a column's name too.
    pub fn find(
        source: &'a Source,
        is_wanted: impl Fn(&Self) -> bool,
    ) -> Result<Option<Self>, Problem> {
        let mut widest: Option<Self> = None;
        for line in source.text.lines().filter(|line| holds_something(line)).take(MOST_TITLE_LINES)
        {
            // With a single column, a comma below can only be part of a number.
            for separator in b";,\t".iter().filter(|&&it| it == b';' || line.contains(it as char)) {
                // One line at a time, since a title may have a stray quote in it.
                each_row(source, line, Some(*separator), |row| {
                    let (header, names) = (row.clone(), row.names());
                    let table = Self { header, names, separator: *separator, ragged_from: None };
                    let width = |it: &Self| (it.names.len(), it.header.cells.len());
                    if is_wanted(&table)
                        && widest.as_ref().is_none_or(|it| width(it) < width(&table))
                    {
                        widest = Some(table);
                    }
                    Ok(())
                })?;
            }
            // No title is that wide. Unreal writes its header again at the end, with more columns.
            if widest.as_ref().is_some_and(|table| table.names.len() > 2) {
                break;
            }
        }
        Ok(widest)
    }

    /// The first of `names` that the table has. Give them in lower case, with no spaces or signs.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|wanted| self.names.iter().position(|name| name == wanted))
    }

    pub fn refuse_twins_of(&self, column: usize) -> Result<(), Problem> {
        let name = &self.names[column];
        if !self.names[column + 1..].contains(name) {
            return Ok(());
        }
        let help = "rename the one that is not wanted";
        Err(self.header.problem(format!("there are two `{name}` columns"), help))
    }

    /// Lets rows stop before `column` or go on past the header, and a `[footer]` follow them.
    pub fn allow_ragged_rows_from(&mut self, column: usize) {
        self.ragged_from = Some(column);
    }

    /// Visits the rows below the header. Returns whether the last was left out for being cut off.
    pub fn each_row(
        &self,
        mut visit: impl FnMut(&Row<'a>) -> Result<(), Problem>,
    ) -> Result<bool, Problem> {
        let (source, width) = (self.header.source, self.names.len());
        let named = self.names.iter().position(|name| !name.is_empty()).unwrap_or(0);
        let (mut was_cut, mut cells_above) = (false, 0);
        let rows = &source.text[source.span_of(self.header.text).end..];
        each_row(source, rows, Some(self.separator), |row| {
            let is_footer = self.ragged_from.is_some() && row.cell(0).starts_with('[');
            // Files that were joined end to end repeat their header.
            if row.cell(named).eq_ignore_ascii_case(self.header.cell(named))
                || (is_footer && row.cell(0).ends_with(']'))
            {
                return Ok(());
            }
            let (cells, rest) = (row.cells.len(), row.text_after());
            let is_short = cells < self.ragged_from.unwrap_or(width);
            let is_shorter = cells < std::mem::replace(&mut cells_above, cells).min(width);
            was_cut = (is_short && rest.trim().is_empty()) || (is_shorter && rest.is_empty());
            let help = if was_cut {
                return Ok(());
            } else if is_short {
                "complete it, or delete it and the rows below"
            } else if cells > width && self.ragged_from.is_none() && row.width() > width {
                "a cell with a comma needs quotes"
            } else {
                return visit(row);
            };
            let cells = counted(cells, "cell");
            Err(row.problem(format!("this row has {cells}, and the header {width}"), help))
        })?;
        Ok(was_cut)
    }
}

#[derive(Clone)]
pub struct Row<'a> {
    source: &'a Source,
    text: &'a str,
    cells: csv::StringRecord,
}

impl<'a> Row<'a> {
    /// Without the spaces and quotes round it. A cell that the row lacks is empty.
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or("");
        // Nearly every cell has nothing to trim, and this is the quickest way to see that.
        let is_plain = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
        if is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last()) {
            return cell;
        }
        cell.trim_matches(|c: char| c.is_whitespace() || c == '"')
    }

    /// With either decimal mark. `None` if there is no such column, or no number in it.
    pub fn number(&self, column: Option<usize>) -> Option<f64> {
        number(self.cell(column?))
    }

    /// A problem that points at this row.
    pub fn problem(&self, message: impl AsRef<str>, help: impl AsRef<str>) -> Problem {
        self.source.locate((Problem::new(message).help(help), self.text))
    }

    /// The cells as the names of columns: without their case, spaces and signs.
    pub(super) fn names(&self) -> Vec<String> {
        let plain = |at| self.cell(at).replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        (0..self.width()).map(plain).collect()
    }

    /// How many cells there are, without the empty ones that a spreadsheet pads a row with.
    pub(super) fn width(&self) -> usize {
        (0..self.cells.len()).rposition(|at| !self.cell(at).is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    pub(super) fn text_after(&self) -> &'a str {
        &self.source.text[self.source.span_of(self.text).end..]
    }

    /// Of the file's last row: whether it stops in `column`, with fewer digits than the line above ends in. Tools
    /// write a fixed number of decimals, and their clocks never get shorter.
    pub(super) fn lost_digits_in(&self, column: Option<usize>) -> bool {
        if column != Some(self.cells.len() - 1) {
            return false;
        }
        let above = self.source.text.lines().nth_back(1).unwrap_or("");
        let digits = |line: &str| line.bytes().rev().take_while(u8::is_ascii_digit).count();
        let is_padded =
            !above.trim_end_matches(char::is_numeric).ends_with('.') || digits(above) < 7;
        is_padded && digits(above) > digits(self.text).max(2) && !self.text.ends_with("NA")
    }
}

/// Visits each row of `text`, which is a slice of `source`. With no separator, a row is a line.
pub(super) fn each_row<'a>(
    source: &'a Source,
    text: &'a str,
    separator: Option<u8>,
    mut visit: impl FnMut(&Row<'a>) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).terminator(csv::Terminator::Any(b'\n'));
    builder.delimiter(separator.unwrap_or(0)).quoting(separator.is_some());
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut row, mut start) = (Row { source, text, cells: csv::StringRecord::new() }, 0);
    while reader.read_record(&mut row.cells).map_err(|error| Problem::new(error.to_string()))? {
        let end = reader.position().byte() as usize;
        row.text = text[std::mem::replace(&mut start, end)..end].trim_matches(['\n', '\r']);
        if memchr::memchr(b'\n', row.text.as_bytes()).is_some() {
            return Err(row.problem("a quote on this line is not closed", "close it or delete it"));
        }
        if row.text.len() > LONGEST_LINE_BYTES {
            let limit = format!("the limit is {LONGEST_LINE_BYTES} bytes");
            return Err(row.problem("this line is too long", limit));
        }
        if holds_something(row.text) {
            visit(&row)?;
        }
    }
    Ok(())
}

/// Comments, a spreadsheet's `sep=;`, and lines of nothing but separators do not.
pub(super) fn holds_something(line: &str) -> bool {
    let start =
        line.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let is_comment =
        start.starts_with('#') && !FAILED_FORMULAS.iter().any(|formula| start.starts_with(formula));
    let is_hint = start.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("sep="));
    !(start.is_empty() || is_comment || is_hint)
}
