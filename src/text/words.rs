//! The pieces that messages are made of: safe text, numbers, lists and suggestions.

use std::path::Path;

/// No name that is worth a suggestion is longer.
const LONGEST_NAME: usize = 50;
const MOST_LISTED: usize = 12;

/// Text from a file, made safe to show: nothing in it can steer a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let shown = |character| match character {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if char::is_control(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}

pub(super) fn clipped(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((cut, _)) => format!("{}...", printable(&text[..cut])),
        None => printable(text),
    }
}

pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The name that `typed` was most likely meant to be, if any is close.
pub fn closest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = clipped(typed, LONGEST_NAME).to_lowercase().replace(['-', ' '], "_");
    let likeness = |name: &str| {
        let spelling = strsim::normalized_damerau_levenshtein(&typed, name);
        let is_part =
            typed.len() >= 4 && name.len() >= 3 && (name.contains(&typed) || typed.contains(name));
        if is_part { 0.6 + 0.4 * spelling } else { spelling }
    };
    let scored = names.into_iter().map(|name| (likeness(name), name));
    scored.filter(|&(score, _)| score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// The help for an unknown name: what was probably meant, then all that are allowed.
pub fn suggest(typed: &str, names: &[&str]) -> String {
    let meant =
        closest(typed, names.iter().copied()).map(|name| format!("did you mean `{name}`? "));
    format!("{}allowed: {}", meant.unwrap_or_default(), list(names.iter().copied()))
}

/// `a, b or c`.
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    list_with("or", names)
}

/// The same with another `conjunction`, such as `and`.
pub fn list_with<'a>(conjunction: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    match names.into_iter().collect::<Vec<_>>().split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        Some((only, [])) => (*only).to_owned(),
        None => String::new(),
    }
}

/// For names from a file, which may be many and long: the first few, and how many more there are.
pub fn first_few(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let shown = names.by_ref().take(MOST_LISTED).map(|name| format!("{:.110}", name.as_ref()));
    let shown = shown.collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// `text` in lines of `width` characters, the first behind one margin and the rest behind the
/// other. A figure keeps its unit beside it.
pub fn wrap(text: &str, width: usize, [first, later]: [&str; 2]) -> String {
    let is_unit =
        |word: &str| ["s", "ms", "Hz"].contains(&word.trim_end_matches([',', '.', ':', ';']));
    let words: Vec<_> = text.split(' ').collect();
    let (mut wrapped, mut line) = (String::new(), first.to_owned());
    for phrase in words.chunk_by(|_, next| is_unit(next)).map(|words| words.join(" ")) {
        if line.chars().count() + phrase.chars().count() > width {
            wrapped = wrapped + line.trim_end() + "\n";
            line = later.to_owned();
        }
        line = line + &phrase + " ";
    }
    wrapped + line.trim_end()
}

/// `1 value`, `2 values`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number as a person would write it: at most `decimals` places, and no trailing zeros.
pub fn short(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    let text = if decimals == 0 { &text } else { text.trim_end_matches('0').trim_end_matches('.') };
    if text == "-0" { "0" } else { text }.to_owned()
}
