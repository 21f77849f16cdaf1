//! Writing changed constants into a level file, and leaving every other byte as it was.

use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use toml_edit::Item;

use super::{Constant, Home, LevelFile, Value, syntax};
use crate::text::{Problem, Source};

impl LevelFile {
    /// Saves `changes` and returns the level as it now is on disk. The file is read afresh, so
    /// an edit that was made in an editor meanwhile is kept.
    pub fn save(&self, changes: &[(&'static Constant, Value)]) -> Result<Self, Problem> {
        let path = match &self.home {
            Home::File(path) => path.clone(),
            Home::Unsaved(like) => unused_path(like),
        };
        // If the file is gone, what was last read is the best copy of it that there is.
        let mut source =
            if path.exists() { Self::read(&path)?.source } else { self.source.clone() };
        source.name = path.display().to_string();
        for &(constant, value) in changes {
            write_value(&mut source, constant, value)?;
        }
        let saved = Self::parse(source, Home::File(path.clone()))?;
        replace_file(&path, &saved.source.encode())
            .map_err(|error| Problem::io("write", &path, &error))?;
        Ok(saved)
    }
}

/// `like`, or `like` with a number, whichever names no file yet.
fn unused_path(like: &Path) -> PathBuf {
    let stem = like.file_stem().unwrap_or_default().to_string_lossy();
    let mut path = like.to_owned();
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path.set_file_name(format!("{stem}-{number}.toml"));
    }
    path
}

/// Writes beside the file and renames over it, so that it is never half written.
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a symbolic link would replace the link, so find what it points to.
    let target = match fs::canonicalize(path) {
        Ok(target) => target,
        Err(_) => return fs::File::create_new(path)?.write_all(bytes),
    };
    let permissions = fs::metadata(&target)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    file.write_all(bytes)?;
    file.as_file().set_permissions(permissions)?;
    file.as_file().sync_all()?;
    file.persist(&target)?;
    Ok(())
}

pub(super) fn write_value(
    source: &mut Source,
    constant: &Constant,
    value: Value,
) -> Result<(), Problem> {
    let (span, text) = edit_for(source, constant, value)?;
    source.text.replace_range(span, &text);
    Ok(())
}

/// The bytes to replace, and what with. A new key is written in the style of its table.
fn edit_for(
    source: &Source,
    constant: &Constant,
    value: Value,
) -> Result<(Range<usize>, String), Problem> {
    let document = syntax::parse(source)?;
    let Constant { table, key, .. } = constant;
    let item = document.get(table);
    if let Some(span) = item.and_then(|table| table.get(key)).and_then(Item::span) {
        return Ok((span, value.to_string()));
    }

    let newline = if source.text.contains("\r\n") { "\r\n" } else { "\n" };
    let insert = |at: usize, text: String| Ok((at..at, text));
    let Some(item) = item else {
        let gap = if source.text.ends_with('\n') { newline.to_owned() } else { newline.repeat(2) };
        return insert(
            source.text.len(),
            format!("{gap}[{table}]{newline}{key} = {value}{newline}"),
        );
    };
    let values = item.as_table_like().into_iter().flat_map(|table| table.iter());
    let last_end = values.filter_map(|(_, item)| item.span()).map(|span| span.end).max();
    let start = item.span().unwrap_or_default().start;
    match (item, last_end) {
        (Item::Value(_), Some(end)) => insert(end, format!(", {key} = {value}")),
        (Item::Value(_), None) => insert(start + 1, format!(" {key} = {value} ")),
        _ => {
            let line = source.line_at(last_end.unwrap_or(start));
            let indent = &line[..line.len() - line.trim_start().len()];
            let dotted = item.as_table().is_some_and(toml_edit::Table::is_dotted);
            let key = if dotted { constant.path() } else { (*key).to_owned() };
            insert(source.span_of(line).end, format!("{newline}{indent}{key} = {value}"))
        }
    }
}
