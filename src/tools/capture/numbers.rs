//! The numbers of one column, written with decimal points or with decimal commas.

use super::table::Row;
use crate::text::Problem;

const CURE: &str = "write every number with the same decimal mark, and no thousands separator";

/// What a column has shown so far about how its numbers are written.
#[derive(Default)]
pub(super) struct Numbers {
    decimal_mark: Option<u8>,
    /// Points at the first number like `1,234`, whose comma could also be a thousands separator.
    doubt: Option<Problem>,
    has_certain_comma: bool,
    has_whole_number: bool,
}

impl Numbers {
    pub fn read(&mut self, cell: &str, row: &Row) -> Result<f64, Problem> {
        let refuse = |message: String, help| Err(row.problem(message, help));
        let Some(number) = number(cell) else {
            return match number(&cell.replace([',', '.', '\'', ' ', '\u{a0}', '\u{202f}'], "")) {
                Some(_) => refuse(format!("`{cell}` has a separator among its digits"), CURE),
                None if cell.is_empty() => refuse("a time is missing".into(), "fill in the cell"),
                None => refuse(format!("`{cell}` is not a number"), "write one such as 16.67"),
            };
        };
        match cell.bytes().find(|byte| matches!(byte, b'.' | b',')) {
            Some(mark) if *self.decimal_mark.get_or_insert(mark) != mark => {
                let doubt = "one of them could be a thousands separator";
                return refuse(format!("`{cell}` mixes commas with points above: {doubt}"), CURE);
            }
            Some(b',') if could_be_thousands(cell) => {
                self.doubt.get_or_insert_with(|| {
                    let doubt = "this comma could be a decimal comma or a thousands separator";
                    row.problem(doubt, "use a decimal point, or no separator")
                });
            }
            Some(b',') => self.has_certain_comma = true,
            Some(_) => {}
            None => self.has_whole_number |= number != 0.0,
        }
        Ok(number)
    }

    /// Refuses a column that could be read two ways, and remarks on one that nearly could.
    pub fn finish(self) -> Result<Option<String>, Problem> {
        match self.doubt {
            Some(_) if self.has_certain_comma => Ok(None),
            Some(doubt) if self.has_whole_number => Err(doubt),
            // As thousands, every single frame would last over a second.
            Some(_) => Ok(Some("commas were read as decimal commas".to_owned())),
            None => Ok(None),
        }
    }
}

/// A finite number with either decimal mark.
pub(super) fn number(cell: &str) -> Option<f64> {
    let parsed = match cell.parse::<f64>() {
        Err(_) if cell.contains([',', '−']) => cell.replace(',', ".").replace('−', "-").parse(),
        parsed => parsed,
    };
    parsed.ok().filter(|number| number.is_finite())
}

fn could_be_thousands(cell: &str) -> bool {
    cell.split_once(',').is_some_and(|(before, after)| {
        (1..=3).contains(&before.len()) && !before.starts_with('0') && after.len() == 3
    })
}
