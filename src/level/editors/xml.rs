//! An XML file as a tree of bounded size, whose elements know where they lie.

use std::ops::Range;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::text::{Problem, Source};

const MOST_ELEMENTS: usize = 250_000;
const MOST_DEPTH: usize = 64;
const MOST_ATTRIBUTES_EACH: usize = 64;
const MOST_ATTRIBUTES: usize = 1_000_000;

pub(super) struct Element<'a> {
    source: &'a Source,
    tag: BytesStart<'a>,
    span: Range<usize>,
    /// Everything between its tags, as written.
    pub content: &'a str,
    pub children: Vec<Self>,
}

impl<'a> Element<'a> {
    pub fn root(source: &'a Source) -> Result<Self, Problem> {
        let mut reader = Reader::from_str(&source.text);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut count, mut attributes) = (Vec::<Self>::new(), 0, 0);
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event();
            let span = start..reader.buffer_position() as usize;
            let refuse = |cause: &dyn std::fmt::Display| {
                Problem::new(format!("cannot read this as XML: {cause}")).at(source, span.clone())
            };
            match event.map_err(|error| refuse(&error))? {
                Event::Start(_) if open.len() == MOST_DEPTH => {
                    return Err(refuse(&format!("it is nested more than {MOST_DEPTH} deep")));
                }
                Event::Start(_) if count == MOST_ELEMENTS => {
                    return Err(refuse(&format!("it has more than {MOST_ELEMENTS} elements")));
                }
                Event::Start(tag) => {
                    for (index, attribute) in tag.attributes().enumerate() {
                        attribute.map_err(|error| refuse(&error))?;
                        attributes += 1;
                        if index == MOST_ATTRIBUTES_EACH || attributes > MOST_ATTRIBUTES {
                            return Err(refuse(&format!(
                                "over {MOST_ATTRIBUTES_EACH} attributes here, or \
                                 {MOST_ATTRIBUTES} in all"
                            )));
                        }
                    }
                    count += 1;
                    open.push(Self { source, tag, span, content: "", children: Vec::new() });
                }
                Event::End(_) => {
                    let Some(mut element) = open.pop() else { continue };
                    element.content = source.text.get(element.span.end..start).unwrap_or_default();
                    match open.last_mut() {
                        Some(parent) => parent.children.push(element),
                        None => return Ok(element),
                    }
                }
                Event::Eof => return Err(refuse(&"the file ends too early")),
                _ => {}
            }
        }
    }

    pub fn is(&self, name: &str) -> bool {
        self.tag.name().as_ref() == name.as_bytes()
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    /// An attribute, unless it is absent or empty.
    pub fn text(&self, key: &str) -> Option<String> {
        let attribute = self.tag.try_get_attribute(key).ok()??;
        let text = match attribute.normalized_value(XmlVersion::Implicit1_0) {
            Ok(text) => text,
            Err(_) => String::from_utf8_lossy(&attribute.value),
        };
        (!text.is_empty()).then(|| text.into_owned())
    }

    /// An attribute that may be absent only if it has a `default`.
    pub fn number<T: FromStr>(&self, key: &str, default: Option<T>) -> Result<T, Problem> {
        let number = self.text(key).map_or(default, |text| {
            // Floats would accept `nan` and `inf`.
            text.trim().parse().ok().filter(|_| !text.contains(['n', 'N']))
        });
        number.ok_or_else(|| self.blame(Problem::new(format!("`{key}` needs a number in range"))))
    }

    pub fn blame(&self, problem: Problem) -> Problem {
        problem.at(self.source, self.span.clone())
    }
}
