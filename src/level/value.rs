//! A constant's value apart from its Rust type.

use std::fmt;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integrator {
    Exact,
    /// Velocity first, then position.
    Euler,
}

impl Integrator {
    pub const ALL: [Self; 2] = [Self::Exact, Self::Euler];
    pub const NAMES: [&str; 2] = ["exact", "euler"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
