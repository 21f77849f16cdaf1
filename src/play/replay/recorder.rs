//! Writes down a run as it happens, with all that is needed to reproduce it bit for bit.

use std::sync::Arc;

use super::FORMAT;
use super::stretch::{Nanos, Stretch};
use crate::level::{Constant, Level, Value};
use crate::sim::{Input, Keys, World, level_hash};
use crate::timing::{LoopKind, Time};

#[derive(Clone, Debug)]
pub struct Recorder {
    /// Lines that have not been collected yet.
    text: String,
    open: Option<Stretch>,
    held: Keys,
    kind: LoopKind,
    level: Arc<Level>,
    /// Until it has been written.
    first_level: Option<Level>,
    updates: u64,
    /// Of the world that the last update left.
    hash: u64,
}

impl Recorder {
    /// `in_file` is the level as its file has it, and `start` the world that is played.
    pub fn new(in_file: Level, start: &World, kind: LoopKind) -> Self {
        let level = start.level.clone();
        let mut constants = level.tuning.changes_from(&in_file.tuning);
        // The file's min_jump_height is capped by its jump_height, so with another it may differ.
        let jumps_otherwise =
            level.tuning.movement.jump_height != in_file.tuning.movement.jump_height;
        let tap = jumps_otherwise.then(|| Constant::named("movement", "min_jump_height"));
        for constant in ["tick_rate", "seed"]
            .map(|key| Constant::named("simulation", key))
            .into_iter()
            .chain(tap)
        {
            constants.retain(|(other, _)| *other != constant);
            constants.push((constant, (constant.get)(&level.tuning)));
        }
        let (hash, set, name) = (level_hash(&in_file), set_line(&constants), kind.name());
        let text = format!(
            "# A hopstep recording\n@format {FORMAT}\n@level_hash {hash:016x}\n{set}@loop {name}\n"
        );
        Self {
            text,
            open: None,
            held: Keys::NONE,
            kind,
            level,
            first_level: Some(in_file),
            updates: 0,
            hash: start.hash(),
        }
    }

    pub fn update(&mut self, input: Input, step: Time, after: &World) {
        (self.updates, self.hash) = (self.updates + 1, after.hash());
        let step = (self.kind == LoopKind::Variable).then(|| Nanos::from_secs(step.as_secs_f64()));
        let tapped = input.pressed.without(Input::holding(self.held).then(input.held).pressed);
        self.held = input.held;
        match &mut self.open {
            Some(open) if (open.held, open.step, tapped) == (input.held, step, Keys::NONE) => {
                open.updates += 1
            }
            _ => {
                self.close_stretch();
                self.open = Some(Stretch { updates: 1, held: input.held, tapped, step });
            }
        }
    }

    pub fn change_level(&mut self, level: &Arc<Level>) {
        let old = std::mem::replace(&mut self.level, level.clone());
        let mut changes = level.tuning.changes_from(&old.tuning);
        if (old.theme, &old.course) != (level.theme, &level.course) {
            self.write_level("@level", level);
            // The level carries its constants, but only `@set` changes how ticks are counted.
            changes.retain(|(constant, _)| constant.key == "tick_rate");
        }
        if !changes.is_empty() {
            self.write(&set_line(&changes));
        }
    }

    /// Call when a level file changes, since it may then no longer be what was played.
    pub fn keep_first_level(&mut self) {
        if let Some(first) = self.first_level.take() {
            self.write_level("@first_level", &first);
        }
    }

    pub fn change_loop(&mut self, kind: LoopKind) {
        if std::mem::replace(&mut self.kind, kind) != kind {
            self.write(&format!("@loop {}\n", kind.name()));
        }
    }

    pub fn restart(&mut self) {
        self.write("@restart\n");
    }

    /// The lines that are complete since the last call, or at the `end` all of them and the last
    /// hash, against which a replay can be checked.
    pub fn take_text(&mut self, end: bool) -> String {
        if end {
            self.write(&format!(
                "# After {} updates the hash was {:016x}\n",
                self.updates, self.hash
            ));
        }
        std::mem::take(&mut self.text)
    }

    fn write_level(&mut self, heading: &str, level: &Level) {
        self.write(&format!("{heading}\n"));
        self.text.extend(level.to_toml().lines().flat_map(|line| ["|", line, "\n"]));
    }

    fn write(&mut self, line: &str) {
        self.close_stretch();
        self.text += line;
    }

    pub fn close_stretch(&mut self) {
        self.text.extend(self.open.take().map(|stretch| format!("{stretch}\n")));
    }
}

/// One line for them all, since constants that changed together have to be applied together.
fn set_line(constants: &[(&'static Constant, Value)]) -> String {
    let assignments: String =
        constants.iter().map(|(constant, value)| format!(" {}={value}", constant.path())).collect();
    format!("@set{assignments}\n")
}
