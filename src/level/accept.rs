//! The checks on what a user wrote for a constant or another key.

use super::constants::Constant;
use super::value::{Kind, Value};
use crate::text::{Problem, list, suggest};

impl Constant {
    /// What a user may write, in words.
    pub fn allowed_text(&self) -> String {
        let (low, high) = self.allowed;
        match self.kind {
            Kind::Choice(names) => list(names.iter().copied()),
            Kind::Whole if high >= i64::MAX as f64 => format!("{low} or more"),
            Kind::Decimal | Kind::Whole => format!("{low} to {high}"),
        }
    }

    pub(super) fn accept(&self, written: &toml_edit::Value) -> Result<Value, Problem> {
        let number = || number(self.key, written, self.allowed);
        match self.kind {
            Kind::Choice(names) => {
                choice(self.key, written, names).map(|i| Value::Choice(names[i]))
            }
            Kind::Decimal => number().map(Value::Decimal),
            Kind::Whole => match (number(), written.as_integer()) {
                (Ok(_), Some(whole)) => Ok(Value::Whole(whole as u64)),
                (Ok(number), None) if number.fract() == 0.0 => Ok(Value::Whole(number as u64)),
                (Ok(_), None) => {
                    Err(Problem::new(format!("`{}` must be a whole number", self.key)))
                }
                (Err(problem), _) => Err(problem),
            },
        }
        .map_err(|problem| match self.kind {
            Kind::Choice(_) => problem,
            _ => problem.help(format!("allowed: {} {}", self.allowed_text(), self.unit).trim_end()),
        })
    }
}

pub(super) fn number(
    key: &str,
    written: &toml_edit::Value,
    (low, high): (f64, f64),
) -> Result<f64, Problem> {
    let found = written.as_float().or(written.as_integer().map(|whole| whole as f64));
    let fault = match (found, written.as_str()) {
        // Adding zero turns -0 into 0.
        (Some(number), _) if (low..=high).contains(&number) => return Ok(number + 0.0),
        (Some(number), _) if !number.is_finite() => {
            format!("must be a finite number, not {number}")
        }
        (Some(number), _) if number < 0.0 && low >= 0.0 => "cannot be negative".to_owned(),
        (Some(_), _) => "is out of range".to_owned(),
        (None, Some(text)) if text.trim().parse::<f64>().is_ok() => {
            "must be a number: remove the quotes".to_owned()
        }
        (None, _) => format!("must be a number, but this is of type {}", written.type_name()),
    };
    Err(Problem::new(format!("`{key}` {fault}")).help(format!("allowed: {low} to {high}")))
}

/// The index in `names` of the one that was written.
pub(super) fn choice(
    key: &str,
    written: &toml_edit::Value,
    names: &[&str],
) -> Result<usize, Problem> {
    let Some(text) = written.as_str() else {
        return Err(
            Problem::new(format!("`{key}` must be a name in quotes")).help(suggest("", names))
        );
    };
    let unknown = || Problem::new(format!("unknown {key} `{text}`")).help(suggest(text, names));
    names.iter().position(|&name| name == text).ok_or_else(unknown)
}
