//! `hopstep new`.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::{Failure, Outcome};
use crate::level::{is_editors_file, template};
use crate::text::{Problem, note, printable_path};

#[derive(Args)]
pub struct NewArgs {
    /// Never overwritten
    file: PathBuf,
}

pub(super) fn run(arguments: NewArgs) -> Outcome {
    let path = &arguments.file;
    if is_editors_file(path) {
        return Err(Failure::Arguments(
            Problem::new("that is the name of an editor's map").help("a level is a .toml file"),
        ));
    }
    File::create_new(path).and_then(|mut file| file.write_all(template().as_bytes())).map_err(
        |error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                Problem::new(format!("{} already exists", path.display()))
                    .help("`new` never overwrites: choose another name")
            }
            _ => Problem::io("write", path, &error),
        },
    )?;
    note(format!("Wrote {0}. Play it with: hopstep {0}", printable_path(path)));
    Ok(())
}
