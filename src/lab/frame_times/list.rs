//! Frame times as a bare list: one number a line, below any titles.

use super::numbers::Numbers;
use super::rows::each_row;
use super::{KINDS, MOST_TITLE_LINES, Reading, checked_interval, skipped};
use crate::text::{Problem, Source};

pub(super) fn read(source: &Source) -> Result<Reading, Problem> {
    let (mut numbers, mut millis, mut titles) = (Numbers::default(), Vec::new(), Vec::new());
    // A comma may be a decimal one, so nothing splits a line here.
    each_row(source, &source.text, None, |row| {
        let uncommented = row.text.split(" #").next().unwrap_or(row.text);
        let cell = uncommented.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        if millis.is_empty() && titles.len() < MOST_TITLE_LINES && is_title(cell) {
            titles.push(row.text);
        } else if cell.contains([';', '\t']) || cell.matches(',').count() > 1 {
            let problem = Problem::new("this line has several cells, and no known header is above");
            return Err(row.blame(problem.help(KINDS)));
        } else {
            let number = numbers.read(cell.strip_suffix("ms").unwrap_or(cell).trim(), row)?;
            millis.push(checked_interval(number, row)?);
        }
        Ok(())
    })?;
    if let Some(heading) = titles.last().filter(|title| names_another_unit(title)) {
        let problem = Problem::new("this heading names a unit other than milliseconds");
        return Err(source.locate((problem.help(KINDS), heading)));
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
