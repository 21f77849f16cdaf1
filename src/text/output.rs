//! Making sure of an output file before any work is put into it.

use std::fs::{self, OpenOptions};
use std::path::{Path, PathBuf};

use super::Problem;

/// Refuses a path that cannot be written, or that is one of the files `taken`. It leaves an
/// existing file as it is, and no new one behind.
pub fn check_output(path: &Path, taken: &[PathBuf]) -> Result<(), Problem> {
    let real = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    // Hard links have paths of their own. Only plain files are opened to tell: a pipe would wait.
    let is_linked = |other| {
        path.is_file()
            && Path::is_file(other)
            && same_file::is_same_file(path, other).unwrap_or(false)
    };
    if taken.iter().any(|other| real(other) == real(path) || is_linked(other)) {
        return Err(Problem::new(format!("{} is already in use by this command", path.display()))
            .help("writing to it would destroy it: choose another name"));
    }
    let existed = path.symlink_metadata().is_ok();
    OpenOptions::new()
        .append(true)
        .create(true)
        .open(path)
        .map_err(|error| Problem::io("write", path, &error))?;
    if !existed {
        _ = fs::remove_file(path);
    }
    Ok(())
}
