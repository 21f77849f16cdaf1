//! How much a replay may hold. This pass reads only what bears on time and keeps nothing, so that
//! a refusal is quick and small. Whatever it cannot read, it leaves for the parser to report.

use super::stretch::{Nanos, fields};
use crate::text::{Problem, Source};
use crate::timing::TickRate;

pub(super) const MOST_MEGABYTES: u64 = 180;
/// A day of variable steps, each on a line of its own, is under nine million.
const MOST_LINES: usize = 10_000_000;
const MOST_HOURS: u64 = 72;

pub(super) fn check(source: &Source, in_force: TickRate) -> Result<(), Problem> {
    if source.line_number(source.text.len().saturating_sub(1)) > MOST_LINES {
        return Err(Problem::new(format!("{} has too many lines", source.name))
            .help(format!("the limit is {MOST_LINES}")));
    }
    let (mut nanos, mut tick) = (0, Nanos::tick_at(in_force));
    for line in source.trimmed_lines() {
        if line.starts_with("@set") {
            tick = tick_rate_set_by(line).map_or(tick, Nanos::tick_at);
        } else if !line.starts_with(['@', '|']) {
            nanos += nanos_in(line, tick).unwrap_or(0);
        }
        if nanos > MOST_HOURS * 3_600_000_000_000 {
            return Err(Problem::new("the replay is too long")
                .help(format!("the limit is {MOST_HOURS} hours, which this line passes"))
                .at(source, source.span_of(line)));
        }
    }
    Ok(())
}

/// The plain forms that a recorder writes are tried first, since there may be millions.
fn nanos_in(line: &str, tick: Nanos) -> Option<u64> {
    let updates = match *line.as_bytes() {
        [digit @ b'0'..=b'9', b',', ..] => (digit - b'0').into(),
        _ => fields(line).next()?.parse().ok()?,
    };
    let mark = line.bytes().position(|byte| matches!(byte, b'=' | b'#'));
    let step = match mark.and_then(|mark| line[mark..].strip_prefix('=')) {
        Some(rest) => {
            Nanos::parse(rest, updates).or_else(|| Nanos::parse(fields(rest).next()?, updates))?
        }
        None => tick,
    };
    Some(u64::from(step.0) * u64::from(updates))
}

fn tick_rate_set_by(line: &str) -> Option<TickRate> {
    let mut rest = &line[..memchr::memchr(b'#', line.as_bytes()).unwrap_or(line.len())];
    loop {
        let sign = rest.bytes().rposition(|byte| byte == b'=')?;
        let value = &rest[sign + 1..];
        rest = rest[..sign].trim_end();
        if rest.ends_with("simulation.tick_rate") {
            return TickRate::new(whole_number(value.split_whitespace().next()?)?);
        }
    }
}

/// In any of TOML's spellings. Its own parser would take seconds over millions of lines.
fn whole_number(text: &str) -> Option<u32> {
    let (radix, digits) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, text.strip_suffix(".0").unwrap_or(text)),
    };
    let mut plain = digits.chars().filter(|&digit| digit != '_');
    let whole = plain
        .try_fold(0_u32, |sum, digit| sum.checked_mul(radix)?.checked_add(digit.to_digit(radix)?));
    whole.or_else(|| {
        Some(text.parse::<f64>().or_else(|_| text.replace('_', "").parse()).ok()? as u32)
    })
}
