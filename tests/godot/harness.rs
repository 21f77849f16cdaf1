//! Plays the same keys in hopstep and in Godot.

use std::process::Command;

use crate::support::{Folder, column};

/// The feet after each tick, in tiles.
pub type Path = Vec<(f64, f64)>;

pub struct Run {
    pub ours: Path,
    pub theirs: Path,
}

/// A level from some lines of `[movement]` and rows of glyphs.
pub fn level(movement: &str, rows: &[&str]) -> String {
    format!("[movement]\n{movement}\n[map]\ntiles = '''\n{}\n'''\n", rows.join("\n"))
}

impl Run {
    pub fn of(level: &str, keys: &str, flags: &str) -> Self {
        Self::in_folder(&Folder::new(), level, keys, flags)
    }

    /// Leaves the project in the folder's `out`.
    pub fn in_folder(folder: &Folder, level: &str, keys: &str, flags: &str) -> Self {
        folder.write("level.toml", level);
        folder.write("run.replay", keys);
        folder.output(&format!(
            "export level.toml --engine godot3 --replay run.replay -o out {flags}"
        ));
        let ours = path(&folder.output("trace level.toml --replay run.replay --per tick"));
        Self { ours, theirs: run_in_godot(folder) }
    }

    /// The greatest distance between the two, and its tick.
    pub fn worst(&self) -> (f64, usize) {
        assert_eq!(self.ours.len(), self.theirs.len());
        let pairs = self.ours.iter().zip(&self.theirs);
        let distances = pairs.map(|(ours, theirs)| (ours.0 - theirs.0).hypot(ours.1 - theirs.1));
        distances.zip(0..).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    }

    #[track_caller]
    pub fn assert_within(&self, tiles: f64, case: &str) {
        let (distance, tick) = self.worst();
        let (ours, theirs) = (self.ours[tick], self.theirs[tick]);
        let report = format!("{distance:.4} tiles at tick {tick}: {ours:?} and {theirs:?}");
        println!("{report}, for {}", case.replace('\n', ", "));
        assert!(distance <= tiles, "{case}: {report}");
    }

    /// How far above its start the player got in Godot.
    pub fn height(&self) -> f64 {
        self.theirs.iter().map(|feet| self.theirs[0].1 - feet.1).fold(0.0, f64::max)
    }
}

pub fn run_in_godot(folder: &Folder) -> Path {
    let printed = godot(folder, &["--fixed-fps", "60"]);
    let csv = &printed[printed.find("tick,x,y").expect(&printed)..];
    assert!(column::<usize>(csv, "tick").into_iter().enumerate().all(|(row, tick)| row == tick));
    path(csv)
}

/// What the project in `out` prints. It has to end by itself, with no error.
pub fn godot(folder: &Folder, arguments: &[&str]) -> String {
    let output = Command::new("timeout")
        .args(["60", "godot3-server", "--path"])
        .arg(folder.path("out"))
        .args(arguments)
        .env("XDG_DATA_HOME", folder.path(""))
        // Godot reports the C locale as an error.
        .env("LANG", "en_US.UTF-8")
        .output()
        .unwrap();
    let [printed, said] = [&output.stdout, &output.stderr].map(|out| String::from_utf8_lossy(out));
    assert!(output.status.success() && !said.contains("ERROR"), "{}: {said:.2000}", output.status);
    printed.into()
}

fn path(csv: &str) -> Path {
    column(csv, "x").into_iter().zip(column(csv, "y")).collect()
}
