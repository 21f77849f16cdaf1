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
        }
        nanos += nanos_in(line, tick).unwrap_or(0);
        if nanos > MOST_HOURS * 3_600_000_000_000 {
            return Err(Problem::new("the replay is too long")
                .help(format!("the limit is {MOST_HOURS} hours, which this line passes"))
                .at(source, source.span_of(line)));
        }
    }
    Ok(())
}

fn nanos_in(line: &str, tick: Nanos) -> Option<u64> {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let updates = line[..digits].parse().ok()?;
    let step =
        match memchr::memchr2(b'=', b'#', line.as_bytes()).map(|mark| line.split_at(mark + 1)) {
            Some((before, rest)) if before.ends_with('=') => Nanos::parse(rest, updates)
                .or_else(|| Nanos::parse(fields(rest).next()?, updates))?,
            _ => tick,
        };
    Some(u64::from(step.0) * u64::from(updates))
}

fn tick_rate_set_by(line: &str) -> Option<TickRate> {
    let assignments = fields(line).next()?.split_ascii_whitespace();
    let hz = assignments.rev().find_map(|word| word.strip_prefix("simulation.tick_rate="))?;
    TickRate::new(hz.parse::<f64>().ok()? as u32)
}
