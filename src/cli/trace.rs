//! `hopstep trace`.

use std::io::Write;

use super::Outcome;
use super::args::{TraceArgs, TracePer};
use crate::lab::{self, Per};

pub(super) fn run(arguments: TraceArgs, out: &mut impl Write) -> Outcome {
    let setup = arguments.game.setup(&arguments.level)?;
    let display = arguments.display.display(arguments.game.run.refresh, &setup)?;
    let per = if arguments.per == TracePer::Tick { Per::Tick } else { Per::Frame(arguments.size) };
    Ok(lab::trace(setup, display, per, out)?)
}
