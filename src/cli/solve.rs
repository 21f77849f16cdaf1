//! `hopstep solve`.

use std::io::Write;

use clap::Args;

use super::Outcome;
use crate::text::Problem;

#[derive(Args)]
pub struct SolveArgs {}

pub(super) fn run(_: SolveArgs, _: &mut impl Write) -> Outcome {
    Err(Problem::new("`solve` is not built yet").into())
}
