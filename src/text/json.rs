//! JSON from a user's file, with faults that point into it.

use serde::Deserialize;

use super::{Problem, Source};

impl Source {
    /// Parses `part`, a slice of this text, which the program `writer` is meant to have saved.
    pub fn json<'a, T: Deserialize<'a>>(&self, part: &'a str, writer: &str) -> Result<T, Problem> {
        serde_json::from_str(part).map_err(|error| {
            let lines_above = part.split_inclusive('\n').take(error.line().saturating_sub(1));
            let within =
                lines_above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let offset = self.span_of(part).start + within;
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let cause = if error.is_eof() { "it was cut off" } else { cause };
            let problem = Problem::new(format!("this is not a whole {writer} file: {cause}"));
            problem.at(self, offset..offset + 1)
        })
    }
}
