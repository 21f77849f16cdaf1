//! What a game starts from: a level, the flags over it, and any replay.

use std::sync::Arc;

use super::{PaneSpec, Replay};
use crate::level::{BUNDLED, Bundled, Layer, Layers, Level, LevelFile, NO_VALUES};
use crate::sim::level_hash;
use crate::text::{Problem, printable};
use crate::timing::{TickRate, Time};

#[derive(Clone, Debug)]
pub struct Setup {
    pub file: LevelFile,
    pub flags: Layer,
    pub replay: Option<Arc<Replay>>,
    pub spec: PaneSpec,
    /// Whether a recording's loops and variable steps are followed.
    pub follows_recording: bool,
    pub smoothing: bool,
}

impl Setup {
    pub fn new(file: LevelFile) -> Self {
        Self {
            file,
            flags: Layer::default(),
            replay: None,
            spec: PaneSpec::default(),
            follows_recording: false,
            smoothing: true,
        }
    }

    /// Starts as `replay` did, except where a flag says otherwise. Returns any warning.
    pub fn play_back(&mut self, replay: Replay) -> Result<Option<String>, Problem> {
        let duration = replay.duration(self.tick_rate());
        let differs = |&recorded: &u64| recorded != level_hash(&self.file.as_written());
        let mut warning = replay.level_hash.filter(differs).map(|_| {
            format!(
                "{} was recorded on a different level from {}",
                replay.name, self.file.source.name
            )
        });
        match (&mut warning, &replay.first_level) {
            (Some(warning), Some(level)) => {
                *warning += "; a level file changed during the recording, so the recording's own \
                     copy is played";
                self.file = LevelFile::of_level(level)?;
            }
            (Some(warning), None) => {
                *warning += ", so the run may differ";
                let is_it = |bundled: &&Bundled| {
                    bundled
                        .built_in()
                        .is_ok_and(|file| Some(level_hash(&file.as_written())) == replay.level_hash)
                };
                warning
                    .extend(BUNDLED.iter().find(is_it).map(|it| format!(": it is of {}", it.name)));
            }
            (None, _) => {}
        }
        let empty = (duration == Time::ZERO).then(|| format!("{} has no ticks in it", replay.name));
        self.replay = Some(Arc::new(replay));
        Ok(warning.or(empty).map(|text| printable(&text)))
    }

    pub fn level(&self) -> Level {
        self.file.level(self.layers().requested())
    }

    pub fn layers(&self) -> Layers<'_> {
        let replay = self.replay.as_ref().map_or(&NO_VALUES, |replay| &replay.constants);
        Layers { replay, flags: &self.flags, ..Layers::of_file(&self.file.values) }
    }

    pub fn tick_rate(&self) -> TickRate {
        self.layers().requested().simulation.tick_rate
    }
}
