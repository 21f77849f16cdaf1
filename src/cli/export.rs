//! `hopstep export`.

use std::io::Write;

use clap::Args;

use super::Outcome;
use crate::text::Problem;

#[derive(Args)]
pub struct ExportArgs {}

pub(super) fn run(_: ExportArgs, _: &mut impl Write) -> Outcome {
    Err(Problem::new("`export` is not built yet").into())
}
