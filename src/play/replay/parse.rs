//! A replay's text to a `Replay`.

use std::iter::Peekable;
use std::path::Path;
use std::sync::Arc;

use super::{Change, Entry, FORMAT, Replay, Stretch, limits};
use crate::level::{Home, Level, LevelFile, Overrides};
use crate::play::parse_loop;
use crate::text::{Fault, Files, NO_FILES, Problem, Source, list};
use crate::timing::TickRate;

const DIRECTIVES: [&str; 7] =
    ["@format", "@level_hash", "@set", "@loop", "@restart", "@level", "@first_level"];

impl Replay {
    /// `in_force` is the rate at which it counts ticks unless it says otherwise.
    pub fn read(path: &Path, in_force: TickRate, files: &dyn Files) -> Result<Self, Problem> {
        Self::parse(&Source::read(path, limits::MOST_MEGABYTES, files)?, in_force)
    }

    pub fn parse(source: &Source, in_force: TickRate) -> Result<Self, Problem> {
        limits::check(source, in_force)?;
        let mut replay = Self { name: source.name.clone(), ..Self::default() };
        let mut lines = source.trimmed_lines().peekable();
        while let Some(line) = lines.next() {
            let read = if line.starts_with('@') {
                replay.directive(line, &mut lines)
            } else {
                Stretch::parse(line).map(|stretch| replay.entries.extend(stretch.map(Entry::Keys)))
            };
            read.map_err(|fault| source.locate(fault))?;
        }
        Ok(replay)
    }

    fn directive<'a>(
        &mut self,
        line: &'a str,
        lines: &mut Peekable<impl Iterator<Item = &'a str>>,
    ) -> Result<(), Fault<'a>> {
        let line = line.split('#').next().unwrap_or(line).trim_end();
        let (name, rest) =
            line.split_once(char::is_whitespace).unwrap_or((line, &line[line.len()..]));
        let rest = rest.trim_start();
        let fault = |problem: Problem| (problem, rest);
        let in_header = self.entries.is_empty();
        let change = match (name, rest) {
            ("@format", _) if rest.parse() == Ok(FORMAT) => return Ok(()),
            ("@format", _) => return Err(fault(Problem::format("replay", rest, FORMAT))),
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
            Change::Constants(overrides) if in_header && self.constants == Overrides::default() => {
                self.constants = overrides
            }
            change => self.entries.push(Entry::Change(Box::new(change))),
        }
        Ok(())
    }
}

fn constants(text: &str) -> Result<Overrides, Fault<'_>> {
    let mut overrides = Overrides::default();
    let mut rest = text;
    while !rest.is_empty() {
        // It runs up to the next word with an `=`, so that a unit stays with its number.
        let next = rest.match_indices('=').nth(1);
        let end = next
            .and_then(|(sign, _)| rest[..sign].trim_end().rfind(char::is_whitespace))
            .unwrap_or(rest.len());
        let assignment = rest[..end].trim_end();
        rest = rest[end..].trim_start();
        overrides.assign(assignment).map_err(|problem| (problem, assignment))?;
        if overrides.preset.is_some() {
            return Err((
                Problem::new("a replay sets constants one by one, not by preset"),
                assignment,
            ));
        }
    }
    Ok(overrides)
}

/// The level on the lines that follow, each behind a `|`.
fn level<'a>(
    heading: &'a str,
    lines: &mut Peekable<impl Iterator<Item = &'a str>>,
) -> Result<Level, Fault<'a>> {
    let mut text = String::new();
    while let Some(line) = lines.next_if(|line| line.starts_with('|')) {
        text.extend([&line[1..], "\n"]);
    }

    let damaged =
        |why: &str| (Problem::new("the level below this line is damaged").help(why), heading);
    let file =
        LevelFile::parse(Source::new("level", text), Home::Unsaved("level.toml".into()), &NO_FILES)
            .map_err(|problem| damaged(&problem.brief()))?;
    // Short rows are padded, so without this a small replay could unpack to any amount of memory.
    let tiles = file.course.map.size().element_product() as usize;
    if tiles > file.source.text.len() {
        return Err(damaged(
            "a replay's own map is written out in full, with every tile of every row",
        ));
    }
    Ok(file.as_written())
}
