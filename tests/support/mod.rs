//! What the command-line tests and the window tests share.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// An empty folder to work in, with a flat level whose floor is at y = 8.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("flat.toml", flat_level("run_speed = 9.0  # tiles a second"));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The binary as it would run once installed: no project around it, and no display.
    pub fn hopstep(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hopstep"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        for variable in ["CARGO_MANIFEST_DIR", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(variable);
        }
        command
    }

    /// Standard output of a run that has to succeed.
    pub fn output(&self, arguments: &str) -> String {
        let output = self.hopstep(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }
}

pub fn flat_level(movement: &str) -> String {
    let (sky, floor) = (".\n".repeat(7), "#".repeat(2000));
    format!(
        "# Flat ground\n[movement]\n{movement}\njump_height = 3.5\n\n[map]\ntiles = '''\n\
         {sky}..P\n{floor}\n'''\n"
    )
}

/// One column of a CSV text, leaving out a last row that is still being written.
pub fn column<T: std::str::FromStr<Err: std::fmt::Debug>>(csv: &str, name: &str) -> Vec<T> {
    let mut rows = csv.split_inclusive('\n').filter_map(|row| row.strip_suffix('\n'));
    let Some(header) = rows.next() else { return Vec::new() };
    let index = header.split(',').position(|other| other == name).unwrap();
    rows.map(|row| row.split(',').nth(index).unwrap().parse().unwrap()).collect()
}

/// A PNG's width and its pixels as RGB.
pub fn read_png(path: &Path) -> (usize, Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(std::io::BufReader::new(fs::File::open(path).unwrap()))
        .read_info()
        .unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let pixels =
        bytes.chunks(frame.color_type.samples()).map(|pixel| [pixel[0], pixel[1], pixel[2]]);
    (frame.width as usize, pixels.collect())
}
