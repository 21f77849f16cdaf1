//! A text file in memory. It remembers its encoding, so that it can be written back byte for byte.

use std::ops::Range;
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Files, Problem};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Any other encoding than UTF-8 is converted into a second copy, up to three times as large.
const MOST_CONVERTED_MEGABYTES: usize = 40;

/// A problem, and the slice of a text that holds it.
pub type Fault<'a> = (Problem, &'a str);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    /// What older Windows tools call "ANSI".
    Windows1252,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    pub text: String,
    encoding: Encoding,
    marked: bool,
    /// Every line ended in a lone carriage return, which `text` has as a line feed.
    carriage_returns: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let (name, text) = (name.into(), text.into());
        Self { name, text, encoding: Encoding::Utf8, marked: false, carriage_returns: false }
    }

    pub fn read(path: &Path, most_megabytes: u64, files: &dyn Files) -> Result<Self, Problem> {
        Self::decode(path.display().to_string(), files.read(path, most_megabytes)?)
    }

    pub fn decode(name: String, bytes: Vec<u8>) -> Result<Self, Problem> {
        let convert = |codec: &'static encoding_rs::Encoding, bytes: &[u8]| {
            if bytes.len() > MOST_CONVERTED_MEGABYTES << 20 {
                let limit =
                    format!("the limit in other encodings is {MOST_CONVERTED_MEGABYTES} MB");
                return Err(Problem::new(format!(
                    "{name} is too large for a file that is not UTF-8"
                ))
                .help(format!("{limit}: save it as UTF-8")));
            }
            Ok(codec.decode_without_bom_handling_and_without_replacement(bytes).map(String::from))
        };
        let (encoding, text) = match bytes[..] {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => (Encoding::Utf16Le, convert(UTF_16LE, &bytes)?),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => (Encoding::Utf16Be, convert(UTF_16BE, &bytes)?),
            _ => match String::from_utf8(bytes) {
                Ok(text) => (Encoding::Utf8, Some(text)),
                Err(error) => (Encoding::Windows1252, convert(WINDOWS_1252, error.as_bytes())?),
            },
        };
        let Some(mut text) = text.filter(|text| memchr::memchr(0, text.as_bytes()).is_none())
        else {
            return Err(Problem::new(format!("{name} is not a text file"))
                .help("save it as plain text, in UTF-8 or UTF-16"));
        };
        let marked = text.starts_with(BYTE_ORDER_MARK);
        if marked {
            text.remove(0);
        }
        let carriage_returns = !text.contains('\n') && text.contains('\r');
        if carriage_returns {
            text = with_line_feeds(text);
        }
        Ok(Self { name, text, encoding, marked, carriage_returns })
    }

    /// The bytes of `text`, saved the way the file was.
    pub fn encode(&self) -> Vec<u8> {
        let mut text = self.text.clone();
        if self.carriage_returns {
            text = text.replace('\n', "\r");
        }
        if self.marked {
            text.insert(0, BYTE_ORDER_MARK);
        }
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Windows1252 => WINDOWS_1252.encode(&text).0.into_owned(),
        }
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
        1 + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..offset.min(self.text.len())]).count()
    }

    /// Every line, without the spaces round it. Quicker than `str::lines` where there are millions.
    pub fn trimmed_lines(&self) -> impl Iterator<Item = &str> {
        let ends = memchr::memchr_iter(b'\n', self.text.as_bytes()).chain([self.text.len()]);
        let mut start = 0;
        ends.map(move |end| {
            self.text[std::mem::replace(&mut start, end + 1)..end].trim_ascii_end().trim_start()
        })
    }
}

/// In place, since the text may be most of the memory in use.
fn with_line_feeds(text: String) -> String {
    let bytes = text.into_bytes().into_iter().map(|byte| if byte == b'\r' { b'\n' } else { byte });
    String::from_utf8(bytes.collect()).expect("one ASCII character took the place of another")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_the_same_and_is_written_back_unchanged() {
        let text = "name = \"Café\"\nx = 1\n";
        let marked = format!("\u{feff}{text}");
        let files: [Vec<u8>; 7] = [
            text.into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            b"name = \"Caf\xe9\"\nx = 1\n".into(),
            text.replace('\n', "\r").into(),
        ];
        for bytes in files {
            let source = Source::decode("f".into(), bytes.clone()).unwrap();
            assert_eq!(source.text, text);
            assert_eq!(source.encode(), bytes);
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
}
