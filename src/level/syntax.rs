//! Text to a TOML document, with the usual slips explained in a level designer's terms.

use toml_edit::Document;

use crate::text::{Problem, Source};

/// A token costs the parser far more memory than a byte of map, so it has its own limit.
const MOST_TOKENS: usize = 300_000;

pub(super) fn parse(source: &Source) -> Result<Document<&str>, Problem> {
    let mut tokens = toml_parser::Source::new(&source.text).lex();
    for token in tokens.by_ref().take(MOST_TOKENS) {
        let span = token.span().start()..token.span().end();
        let text = source.text.get(span.clone()).unwrap_or_default();
        // Even a valid escape would shift a row, or join two, without a word.
        if let Some(offset) = text.find('\\').filter(|_| text.starts_with("\"\"\"")) {
            return Err(Problem::new("a backslash inside \"\"\" is an escape, not a slope")
                .help("put the map between ''' marks instead")
                .at(source, span.start + offset..span.start + offset + 1));
        }
    }
    if let Some(token) = tokens.next() {
        return Err(Problem::new("the level has too many keys and values")
            .help(format!("the limit is {MOST_TOKENS} words and signs, apart from the map"))
            .at(source, token.span().start()..token.span().end()));
    }
    Document::parse(source.text.as_str()).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let line = source.line_at(span.start);
        let code = line.split('#').next().unwrap_or(line);
        let value = code.split_once('=').map(|(_, value)| value.trim());
        match value.and_then(|value| Some((near_miss(value)?, value))) {
            Some((problem, value)) => problem.at(source, source.span_of(value)),
            None => explain(error.message(), code).at(source, span),
        }
    })
}

fn explain(message: &str, line: &str) -> Problem {
    let problem = Problem::new(message.replace('\n', ": "));
    if message.contains("recurs") {
        Problem::new("values are nested too deeply").help("a level needs two levels of brackets")
    } else if message.contains("duplicate") {
        problem.help("each key and [table] may be given once")
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{feff}']) {
        problem.help("this line has an invisible or non-breaking space: retype it")
    } else {
        problem.help("a level is TOML: `key = value` lines under [table] headings")
    }
}

/// Explains a value that is not valid TOML but is clearly meant as one.
pub(super) fn near_miss(value: &str) -> Option<Problem> {
    let digits_end = value.find(|c: char| !c.is_ascii_digit() && !"+-.,".contains(c));
    let (digits, rest) = value.split_at(digits_end.unwrap_or(value.len()));
    let as_number = digits.replace(',', ".").parse::<f64>().ok();
    let (fault, cure) = match as_number {
        _ if value.parse::<toml_edit::Value>().is_ok() => return None,
        _ if value.contains(['“', '”', '„', '‘', '’']) => {
            ("has curly quotes", "use straight quotes: \" or '".to_owned())
        }
        _ if value.starts_with(['−', '–']) => ("has a dash for a minus", "use -".to_owned()),
        Some(number) if digits.contains(',') && !digits.ends_with(',') => {
            ("has a decimal comma", format!("use a point, and no other separator: {number}"))
        }
        Some(number) if rest.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '%') => (
            "has a unit after the number",
            format!(
                "write only the number, such as {number}: lengths are in tiles, times in seconds"
            ),
        ),
        Some(number) if rest.is_empty() => ("is not a number in TOML", format!("write {number:?}")),
        None if !value.is_empty() && value.chars().all(|c| c.is_alphabetic() || c == ' ') => (
            "is neither a number nor in quotes",
            format!("write a number, or for a name write \"{value}\""),
        ),
        _ => return None,
    };
    Some(Problem::new(format!("`{value}` {fault}")).help(cure))
}
