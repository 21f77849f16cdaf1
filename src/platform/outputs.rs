//! The files that play writes: the recording and the frame log.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::WindowOptions;
use crate::play::Game;
use crate::text::{Problem, check_output};

/// Unbuffered, so that whatever ends the program, the lines so far are there.
pub(super) struct Output {
    path: PathBuf,
    file: File,
    /// Play goes on after a failed write, and the failure is reported at the end.
    failure: Option<Problem>,
}

/// Finds out, before a window opens and without emptying them, whether the files can be written.
pub(super) fn check(options: &WindowOptions, game: &Game) -> Result<(), Problem> {
    let mut taken = game.tuner().file.files();
    taken.extend(options.replay.clone());
    for path in options.record.iter().chain(&options.frame_log) {
        check_output(path, &taken)?;
        taken.push(path.clone());
    }
    Ok(())
}

impl Output {
    pub fn create(path: &Path) -> Result<Self, Problem> {
        let file = File::create(path).map_err(|error| Problem::io("write", path, &error))?;
        Ok(Self { path: path.to_owned(), file, failure: None })
    }

    /// Returns the failure, the first time that there is one.
    pub fn write(&mut self, text: &str) -> Option<&Problem> {
        if self.failure.is_some() {
            return None;
        }
        self.failure = self
            .file
            .write_all(text.as_bytes())
            .err()
            .map(|error| Problem::io("write", &self.path, &error));
        self.failure.as_ref()
    }

    pub fn finish(self) -> Result<(), Problem> {
        self.failure.map_or(Ok(()), Err)
    }
}
