//! A text file in memory, which can be written back byte for byte.

use std::ops::Range;
use std::path::Path;

use yore::code_pages::CP1252;

use super::{Files, Problem};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Any other encoding than UTF-8 is converted into a second copy, up to three times as large.
const MOST_CONVERTED_MEGABYTES: usize = 40;

/// A problem, and the slice of a text that holds it.
pub type Fault<'a> = (Problem, &'a str);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    pub text: String,
    /// The file's bytes, if they had to be converted.
    original: Vec<u8>,
    marked: bool,
    /// Every line ended in a lone carriage return, which `text` has as a line feed.
    carriage_returns: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), ..Self::default() }
    }

    pub fn read(path: &Path, most_megabytes: u64, files: &dyn Files) -> Result<Self, Problem> {
        Self::decode(path.display().to_string(), files.read(path, most_megabytes)?)
    }

    pub fn decode(name: String, bytes: Vec<u8>) -> Result<Self, Problem> {
        let (mut text, original) = match String::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => (text, Vec::new()),
            Ok(text) => (convert(&name, text.as_bytes())?, text.into_bytes()),
            Err(error) => (convert(&name, error.as_bytes())?, error.into_bytes()),
        };
        let marked = text.starts_with(BYTE_ORDER_MARK);
        if marked {
            text.remove(0);
        }
        let carriage_returns = !text.contains('\n') && text.contains('\r');
        if carriage_returns {
            // This reuses the text's memory, where `replace` would copy it.
            let bytes = text.into_bytes().into_iter().map(|b| if b == b'\r' { b'\n' } else { b });
            text = String::from_utf8(bytes.collect()).expect("only ASCII was changed");
        }
        Ok(Self { name, text, original, marked, carriage_returns })
    }

    /// The bytes of `text`, saved the way the file was. Edits may have changed only its ASCII.
    pub fn encode(&self) -> Vec<u8> {
        let mut text = self.text.replace('\n', if self.carriage_returns { "\r" } else { "\n" });
        if self.marked {
            text.insert(0, BYTE_ORDER_MARK);
        }
        if let Some(order) = utf_16(&self.original) {
            return text.encode_utf16().flat_map(order.to_bytes).collect();
        }
        // Each run of other characters gets back the bytes that it was read from.
        let mut originals = self.original.split(u8::is_ascii).filter(|run| !run.is_empty());
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii() == b.is_ascii());
        let restored =
            |run| if <[u8]>::is_ascii(run) { run } else { originals.next().unwrap_or(run) };
        runs.flat_map(restored).copied().collect()
    }

    /// Where `part`, a slice of this text, lies in it.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        start..start + part.len()
    }

    /// The problem, pointing at its slice of this text.
    pub fn locate(&self, (problem, part): Fault) -> Problem {
        problem.at(self, self.span_of(part))
    }

    /// The line that holds byte `offset`, without its line end.
    pub fn line_at(&self, offset: usize) -> &str {
        let offset = self.text.floor_char_boundary(offset);
        let start = self.text[..offset].rfind('\n').map_or(0, |end| end + 1);
        self.text[start..].lines().next().unwrap_or(&self.text[start..])
    }

    /// The number, from 1, of the line that holds byte `offset`.
    pub fn line_number(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

struct ByteOrder {
    from_bytes: fn([u8; 2]) -> u16,
    to_bytes: fn(u16) -> [u8; 2],
}

const LITTLE: ByteOrder = ByteOrder { from_bytes: u16::from_le_bytes, to_bytes: u16::to_le_bytes };
const BIG: ByteOrder = ByteOrder { from_bytes: u16::from_be_bytes, to_bytes: u16::to_be_bytes };

/// UTF-16 starts with a byte-order mark, or with an ASCII character and its zero byte.
fn utf_16(bytes: &[u8]) -> Option<ByteOrder> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(LITTLE),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(BIG),
        _ => None,
    }
}

/// Reads what is not plain UTF-8: UTF-16, Windows-1252, or UTF-8 with some bad bytes. Format 1 of
/// levels and replays allows all three, and PowerShell writes captures in the first two.
fn convert(name: &str, bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() > MOST_CONVERTED_MEGABYTES << 20 {
        let help = format!("the limit is {MOST_CONVERTED_MEGABYTES} MB: save it as UTF-8");
        let problem = Problem::new(format!("{name} is too large for a file that is not UTF-8"));
        return Err(problem.help(help));
    }
    let text = match utf_16(bytes) {
        Some(_) if !bytes.len().is_multiple_of(2) => None,
        Some(order) => {
            let units = bytes.as_chunks().0.iter().copied().map(order.from_bytes);
            char::decode_utf16(units).map(Result::ok).collect()
        }
        None if is_mostly_utf_8(bytes) => Some(String::from_utf8_lossy(bytes).into_owned()),
        None => Some(CP1252.decode(bytes).into_owned()),
    };
    text.filter(|text| !text.contains('\0')).ok_or_else(|| {
        Problem::new(format!("{name} is not a text file"))
            .help("save it as plain text, in UTF-8 or UTF-16")
    })
}

/// Windows-1252 text is valid UTF-8 only here and there by chance, as `É”` is.
fn is_mostly_utf_8(bytes: &[u8]) -> bool {
    let good =
        bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii());
    let bad = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty());
    bytes.starts_with(b"\xef\xbb\xbf") || good.count() >= bad.count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_the_same_and_is_written_back_unchanged() {
        let text = "name = \"Café\"\nx = 1\n";
        let marked = format!("\u{feff}{text}");
        let files: [Vec<u8>; 8] = [
            text.into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            b"name = \"Caf\xe9\"\nx = 1\n".into(),
            text.replace('\n', "\r").into(),
        ];
        for bytes in files {
            let source = Source::decode("f".into(), bytes.clone()).unwrap();
            assert_eq!(source.text, text);
            assert_eq!(source.encode(), bytes);
        }
    }

    fn decoded(bytes: &[u8]) -> Source {
        Source::decode("f".into(), bytes.into()).unwrap()
    }

    #[test]
    fn a_bad_byte_spoils_only_itself_and_is_saved_as_it_was() {
        for mark in ["", "\u{feff}"] {
            let file = |value: &str| {
                [mark.as_bytes(), "Café ".as_bytes(), value.as_bytes(), b" # \xe9\n"].concat()
            };
            let mut source = decoded(&file("1"));
            assert_eq!(source.text, "Café 1 # \u{fffd}\n");
            source.text = source.text.replace('1', "2.5");
            assert_eq!(source.encode(), file("2.5"));
        }
        assert_eq!(decoded(b"\xef\xbb\xbfa\xe9 \xe9").text, "a\u{fffd} \u{fffd}");
    }

    #[test]
    fn windows_1252_is_read_as_such_where_some_of_it_happens_to_be_valid_utf_8() {
        let bytes = b"\x93CAF\xc9\x94 \xe0 \x80 \x81";
        assert_eq!(decoded(bytes).text, "“CAFÉ” à € \u{81}");
        assert_eq!(decoded(bytes).encode(), bytes);
    }

    #[test]
    fn utf_8_is_not_copied() {
        for text in ["é\n", "\u{feff}é\r\n", "é\ré\r"] {
            let (name, bytes) = (String::from("f"), text.repeat(1000).into_bytes());
            let allocated = allocation_counter::measure(|| drop(Source::decode(name, bytes)));
            assert_eq!(allocated.bytes_total, 0, "{text:?}");
        }
    }

    #[test]
    fn only_utf_8_may_be_very_large() {
        let mut bytes = vec![b'#'; (MOST_CONVERTED_MEGABYTES << 20) + 1];
        assert!(Source::decode("f".into(), bytes.clone()).is_ok());
        bytes[9] = 0xe9;
        assert!(
            Source::decode("f".into(), bytes).unwrap_err().brief().contains("save it as UTF-8")
        );
    }

    #[test]
    fn a_binary_file_is_refused() {
        let problem = Source::decode("a.png".into(), b"\x89PNG\r\n\x1a\n\0\0".into()).unwrap_err();
        assert!(problem.to_string().contains("a.png is not a text file"));
    }

    #[test]
    fn utf_16_that_stops_inside_a_character_is_refused() {
        assert_eq!(decoded(b"a\0\x3d\xd8\x07\xdc").text, "a\u{1f407}");
        for bytes in [&b"a\0\x3d"[..], b"a\0\x3d\xd8"] {
            assert!(Source::decode("f".into(), bytes.into()).is_err(), "{bytes:?}");
        }
    }
}
