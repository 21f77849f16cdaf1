//! A constant's value apart from its Rust type, and the checks on what a user wrote for it.

use std::fmt;

use super::constants::{Constant, Integrator};
use crate::text::{Problem, list, suggest};
use crate::timing::TickRate;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Decimal,
    Whole,
    Choice(&'static [&'static str]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Decimal(f64),
    Whole(u64),
    Choice(&'static str),
}

/// As TOML, and exactly: it reads back to the same bits.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Decimal(number) => write!(out, "{number:?}"),
            Self::Whole(number) => write!(out, "{number}"),
            Self::Choice(name) => write!(out, "\"{name}\""),
        }
    }
}

/// A Rust type that a constant can have.
pub trait Field {
    const KIND: Kind;
    fn to_value(&self) -> Value;
    /// Takes a value that the constant has accepted.
    fn assign(&mut self, value: Value);
}

macro_rules! field {
    ($Type:ty, $kind:expr, $Variant:ident, $to:expr, $from:expr) => {
        impl Field for $Type {
            const KIND: Kind = $kind;
            fn to_value(&self) -> Value {
                Value::$Variant($to(*self))
            }
            fn assign(&mut self, value: Value) {
                if let Value::$Variant(inner) = value {
                    *self = $from(inner).unwrap_or(*self);
                }
            }
        }
    };
}

field!(f64, Kind::Decimal, Decimal, f64::from, Some);
field!(u64, Kind::Whole, Whole, u64::from, Some);
field!(u32, Kind::Whole, Whole, u64::from, u32::try_from);
field!(TickRate, Kind::Whole, Whole, |rate: Self| rate.hz().into(), |hz| TickRate::new(hz as u32));
field!(Integrator, Kind::Choice(&Self::NAMES), Choice, Self::name, |name| {
    Self::ALL.into_iter().find(|integrator| integrator.name() == name)
});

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
