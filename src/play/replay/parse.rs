//! A replay's text to a `Replay`.

use std::iter::Peekable;
use std::path::Path;
use std::str::Lines;
use std::sync::Arc;

use super::{Change, Entry, FORMAT, LETTERS, Length, Nanos, Replay, Stretch};
use crate::level::{Home, Layer, Level, LevelFile};
use crate::play::parse_loop;
use crate::sim::{Key, Keys};
use crate::text::{Problem, Source, list};
use crate::timing::{TickRate, Time};

const MOST_MEGABYTES: u64 = 180;
/// A day of variable steps, each on a line of its own, is under nine million.
const MOST_LINES: usize = 10_000_000;
const MOST_HOURS: u32 = 72;
const DIRECTIVES: [&str; 7] =
    ["@format", "@level_hash", "@set", "@loop", "@restart", "@level", "@first_level"];

/// A fault, and the slice of the text that holds it.
type Fault<'a> = (Problem, &'a str);

impl Replay {
    /// `in_force` is the rate at which it counts ticks unless it says otherwise.
    pub fn read(path: &Path, in_force: TickRate) -> Result<Self, Problem> {
        Self::parse(&Source::read(path, MOST_MEGABYTES)?, in_force)
    }

    pub fn parse(source: &Source, in_force: TickRate) -> Result<Self, Problem> {
        if source.line_number(source.text.len()) > MOST_LINES {
            return Err(Problem::new(format!("{} has too many lines", source.name))
                .help(format!("the limit is {MOST_LINES}")));
        }
        let mut replay = Self { name: source.name.clone(), ..Self::default() };
        let mut lines = source.text.lines().peekable();
        let (mut timed, mut length) = (0, Length::default());
        while let Some(line) = lines.next() {
            let line = line.split('#').next().unwrap_or(line).trim();
            let read = match line.starts_with('@') {
                true => replay.directive(line, &mut lines),
                false => {
                    stretch(line).map(|stretch| replay.entries.extend(stretch.map(Entry::Keys)))
                }
            };
            read.map_err(|(problem, part)| problem.at(source, source.span_of(part)))?;
            for entry in &replay.entries[std::mem::replace(&mut timed, replay.entries.len())..] {
                length.add(entry, || replay.counting_rate(in_force));
            }
            if length.total > Time::from_millis(3_600_000) * MOST_HOURS {
                let problem = Problem::new("the replay is too long")
                    .help(format!("the limit is {MOST_HOURS} hours"));
                return Err(problem.at(source, source.span_of(line)));
            }
        }
        Ok(replay)
    }

    fn directive<'a>(
        &mut self,
        line: &'a str,
        lines: &mut Peekable<Lines<'a>>,
    ) -> Result<(), Fault<'a>> {
        let (name, rest) =
            line.split_once(char::is_whitespace).unwrap_or((line, &line[line.len()..]));
        let rest = rest.trim_start();
        let fault = |problem: Problem| (problem, rest);
        let in_header = self.entries.is_empty();
        let change = match (name, rest) {
            ("@format", _) => return check_format(rest).map_err(fault),
            ("@level_hash", _) => {
                let hash = u64::from_str_radix(rest, 16);
                self.level_hash =
                    Some(hash.map_err(|_| fault(Problem::new("a hash is 16 hexadecimal digits")))?);
                return Ok(());
            }
            ("@first_level", "") => {
                self.first_level = Some(level(line, lines)?);
                return Ok(());
            }
            ("@loop", _) => Change::Loop(parse_loop(rest).map_err(|why| fault(Problem::new(why)))?),
            ("@set", _) => Change::Constants(constants(rest)?),
            ("@level", "") => Change::Level(Arc::new(level(line, lines)?)),
            ("@restart", "") => Change::Restart,
            _ => {
                let problem = Problem::new(format!("cannot read `{line}`"));
                return Err((problem.help(format!("allowed: {}", list(DIRECTIVES))), line));
            }
        };
        match change {
            Change::Loop(kind) if in_header && self.kind.is_none() => self.kind = Some(kind),
            Change::Constants(layer) if in_header && self.constants == Layer::default() => {
                self.constants = layer
            }
            change => self.entries.push(Entry::Change(Box::new(change))),
        }
        Ok(())
    }
}

fn check_format(text: &str) -> Result<(), Problem> {
    match text.parse::<u32>() {
        Ok(FORMAT) => Ok(()),
        Ok(format) if format > FORMAT => {
            Err(Problem::new(format!("this replay is format {format}, from a newer hopstep"))
                .help(format!("this one reads format {FORMAT}: update hopstep")))
        }
        _ => {
            Err(Problem::new(format!("there is no format `{text}`"))
                .help(format!("allowed: {FORMAT}")))
        }
    }
}

fn constants(text: &str) -> Result<Layer, Fault<'_>> {
    let mut layer = Layer::default();
    for assignment in text.split_whitespace() {
        layer.assign(assignment).map_err(|problem| (problem, assignment))?;
        if layer.preset.is_some() {
            return Err((
                Problem::new("a replay sets constants one by one, not by preset"),
                assignment,
            ));
        }
    }
    Ok(layer)
}

/// The level on the lines that follow, each behind a `|`.
fn level<'a>(heading: &'a str, lines: &mut Peekable<Lines<'a>>) -> Result<Level, Fault<'a>> {
    let mut text = String::new();
    while let Some(line) = lines.next_if(|line| line.trim_start().starts_with('|')) {
        text.extend([&line.trim_start()[1..], "\n"]);
    }
    let file = LevelFile::parse(Source::new("level", text), Home::Unsaved("level.toml".into()));
    let damaged = |problem: Problem| {
        Problem::new("the level below this line is damaged").help(problem.brief())
    };
    file.map(|file| file.level(file.tuning())).map_err(|problem| (damaged(problem), heading))
}

/// `None` for a line that lasts no time.
fn stretch(line: &str) -> Result<Option<Stretch>, Fault<'_>> {
    let mut fields = line.split(',').map(str::trim).filter(|field| !field.is_empty());
    let Some(count) = fields.next() else { return Ok(None) };
    let updates = count.parse().map_err(|_| (bad_count(count), count))?;
    let mut stretch = Stretch { updates, held: Keys::NONE, tapped: Keys::NONE, step: None };
    for field in fields {
        if let Some(seconds) = field.strip_prefix("dt=") {
            let is_allowed =
                |&seconds: &f64| (0.001..=1.0).contains(&seconds) || (seconds, updates) == (0.0, 1);
            let seconds = seconds.parse().ok().filter(is_allowed);
            let seconds = seconds.ok_or((
                Problem::new("`dt` is a number of seconds from 0.001 to 1, or 0 for one update"),
                field,
            ))?;
            stretch.step = Some(Nanos::of(Time::from_secs_f64(seconds)));
        } else if let Some(letter) = field.strip_prefix('!') {
            stretch.tapped = stretch.tapped.with(key(letter)?);
        } else {
            stretch.held = stretch.held.with(key(field)?);
        }
    }
    Ok((updates > 0).then_some(stretch))
}

fn bad_count(text: &str) -> Problem {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Problem::new("this line is too long a time")
            .help(format!("the limit is {} ticks", u32::MAX));
    }
    Problem::new(format!("`{text}` is not a whole number of ticks"))
        .help("a line is ticks, then keys, with commas between: 12,R,J")
}

fn key(text: &str) -> Result<Key, Fault<'_>> {
    let is_it =
        |letter: &char| text.len() == 1 && text.starts_with([*letter, letter.to_ascii_lowercase()]);
    LETTERS.iter().position(is_it).map(|index| Key::ALL[index]).ok_or_else(|| {
        let help = match text.parse::<u32>() {
            Ok(_) => "ticks are whole numbers, with no decimal comma or separator",
            Err(_) => "allowed, with commas between: L, R, U, D, J (jump) or X (dash)",
        };
        (Problem::new(format!("unknown key `{text}`")).help(help), text)
    })
}
