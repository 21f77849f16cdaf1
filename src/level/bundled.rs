//! The levels that come with the game.

use std::path::{Path, PathBuf};

use super::{Home, LevelFile};
use crate::text::{Problem, Source};

#[derive(Debug, PartialEq)]
pub struct Bundled {
    pub name: &'static str,
    pub summary: &'static str,
    text: &'static str,
}

/// In the order of play.
pub static BUNDLED: [Bundled; 4] = [
    Bundled {
        name: "meadow",
        summary: "Learn to run and jump",
        text: include_str!("../../levels/meadow.toml"),
    },
    Bundled {
        name: "works",
        summary: "Precision and moving machinery",
        text: include_str!("../../levels/works.toml"),
    },
    Bundled { name: "dunes", summary: "Speed", text: include_str!("../../levels/dunes.toml") },
    Bundled {
        name: "gym",
        summary: "Measured gaps, and a long straight",
        text: include_str!("../../levels/gym.toml"),
    },
];

impl Bundled {
    /// The file under `levels/` where there is one, so that it can be edited during play, and
    /// the built-in copy otherwise.
    pub fn open(&self) -> Result<LevelFile, Problem> {
        let here = Path::new("levels").join(self.file_name());
        // `cargo run` sets this, and may be run from any folder of the project.
        let project =
            std::env::var_os("CARGO_MANIFEST_DIR").map(|root| Path::new(&root).join(&here));
        match [Some(here), project].into_iter().flatten().find(|path| path.is_file()) {
            Some(path) => LevelFile::read(&path),
            None => {
                // That is where saving a built-in level puts it.
                let (name, copy) = (self.name, self.file_name());
                let hint = format!(
                    "this is the built-in {name}; `hopstep {name}.toml` plays the file here"
                );
                Ok(LevelFile {
                    notes: copy.is_file().then_some(hint).into_iter().collect(),
                    ..self.built_in()?
                })
            }
        }
    }

    pub fn built_in(&self) -> Result<LevelFile, Problem> {
        let source = Source::new(format!("{} (built in)", self.name), self.text);
        LevelFile::parse(source, Home::Unsaved(self.file_name()))
    }

    /// The one that `file` is, or is a copy of under the same name.
    pub fn of(file: &LevelFile) -> Option<&'static Self> {
        BUNDLED.iter().find(|bundled| file.home.path().ends_with(bundled.file_name()))
    }

    pub fn next(&self) -> &'static Self {
        BUNDLED.iter().skip_while(|&other| other != self).nth(1).unwrap_or(&BUNDLED[0])
    }

    fn file_name(&self) -> PathBuf {
        format!("{}.toml", self.name).into()
    }
}
