//! `hopstep diagnose`.

use std::io::Write;

use clap::Args;

use super::Outcome;
use crate::text::Problem;

#[derive(Args)]
pub struct DiagnoseArgs {}

pub(super) fn run(_: DiagnoseArgs, _: &mut impl Write) -> Outcome {
    Err(Problem::new("`diagnose` is not built yet").into())
}
