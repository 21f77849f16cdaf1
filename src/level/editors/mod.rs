//! Maps drawn in LDtk and Tiled. Each reader makes a `Grid`, and the rest is common to both.

mod cells;
mod element;
mod grid;
mod ldtk;
mod rules;
mod start;
#[cfg(test)]
mod tests;
mod tiled;

use std::path::{Path, PathBuf};

use glam::DVec2;

use super::section::Section;
use super::{FORMAT, Map};
use crate::text::{Files, Problem, Source, first_few, printable};
use rules::Rules;

const MOST_MEGABYTES: u64 = 64;

/// What reading a map has to tell.
pub(super) struct Report<'a> {
    pub notes: Vec<String>,
    /// Every file that was asked for.
    pub read: Vec<PathBuf>,
    files: &'a dyn Files,
}

impl<'a> Report<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { notes: Vec::new(), read: Vec::new(), files }
    }

    fn note(&mut self, note: String) {
        self.notes.push(printable(&note));
    }

    /// Notes `heading: a, b, c`, unless there are no names.
    fn note_all(&mut self, heading: &str, names: impl IntoIterator<Item = impl AsRef<str>>) {
        let names = first_few(names);
        if !names.is_empty() {
            self.note(format!("{heading}: {names}"));
        }
    }

    fn read(&mut self, path: &Path, most_megabytes: u64) -> Result<Source, Problem> {
        let source = Source::read(path, most_megabytes, self.files)?;
        self.read.push(path.to_owned());
        Ok(source)
    }
}

enum Editor {
    Ldtk,
    Tiled,
}

impl Editor {
    fn of(path: &Path) -> Result<Option<Self>, Problem> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let (kind, cure) = match extension.as_str() {
            "ldtk" => return Ok(Some(Self::Ldtk)),
            "tmx" => return Ok(Some(Self::Tiled)),
            "tmj" | "json" => ("Tiled's JSON format", "save it as .tmx, or give an .ldtk project"),
            "ldtkl" => ("a lone LDtk level", "give its .ldtk project, which names the values"),
            _ => return Ok(None),
        };
        Err(Problem::new(format!("{}: {kind} is not supported", path.display())).help(cure))
    }
}

/// Whether a file of this name would be taken for an editor's, supported or not.
pub fn is_editors_file(path: &Path) -> bool {
    !matches!(Editor::of(path), Ok(None))
}

/// If `path` is an editor's file, the text of a level beside it that plays it.
pub(super) fn level_for(path: &Path) -> Result<Option<Source>, Problem> {
    Ok(Editor::of(path)?.map(|_| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let file = toml_edit::Value::from(name.as_ref());
        Source::new(
            path.display().to_string(),
            format!("format = {FORMAT}\n\n[map]\nfile = {file}\n"),
        )
    }))
}

/// The path that the file at `own` means by `relative`, even if it was written on Windows.
pub(super) fn beside(own: &Path, relative: &str) -> PathBuf {
    own.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
}

/// Reads the map at `path` as the level's `[map]` asks.
pub(super) fn read(
    path: &Path,
    section: &Section,
    start: Option<DVec2>,
    report: &mut Report,
) -> Result<Map, Problem> {
    let at_file = |problem| section.at_value("file", problem);
    let Some(editor) = Editor::of(path)? else {
        let problem = Problem::new("`file` is neither an LDtk project nor a Tiled map");
        return Err(at_file(problem.help("its name must end in .ldtk or .tmx")));
    };
    let rules = Rules::read(section)?;
    let mut source = report.read(path, MOST_MEGABYTES)?;
    let grid = match editor {
        Editor::Ldtk => ldtk::read(path, &source, section, &rules, report)?,
        Editor::Tiled => tiled::read(path, &mut source, section, &rules, report)?,
    };
    let map = grid.finish(start, report);
    report.note_all("these [map.glyphs] match nothing", rules.unused());
    map.map_err(
        |problem| if start.is_some() { section.at_value("start", problem) } else { problem },
    )
}

/// Which of `names` the level asks for under `key`, or else `usual`.
fn choose(
    section: &Section,
    key: &str,
    names: &[&str],
    usual: usize,
    report: &mut Report,
) -> Result<usize, Problem> {
    let asked = section.text(key)?.map(|asked| {
        let exact = names.iter().position(|&name| name == asked);
        let found =
            exact.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(asked)));
        found.ok_or_else(|| {
            let problem = Problem::new(format!("the map has no usable {key} `{asked}`"));
            section.at_value(key, problem.help(format!("it has: {}", first_few(names))))
        })
    });
    let chosen = asked.transpose()?.unwrap_or(usual);
    let others = first_few(names[..chosen].iter().chain(&names[chosen + 1..]));
    let using = format!("using {key} `{:.60}`", names[chosen]);
    report.note(match others.is_empty() {
        true => using,
        false => format!("{using}; [map] `{key}` can choose another: {others}"),
    });
    Ok(chosen)
}
