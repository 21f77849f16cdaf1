//! XML as people save it, within limits, and elements whose faults point into the file.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use crate::text::{Fault, Problem, Source};

const MOST_ELEMENTS: usize = 250_000;
const MOST_ATTRIBUTES_EACH: usize = 64;
const MOST_ATTRIBUTES: usize = 1_000_000;
const MOST_DEPTH: usize = 64;

pub(super) trait FromXml: Sized {
    fn from_xml(element: Element) -> Result<Self, Problem>;
}

/// The marks of a text editor are allowed for: lines round the XML, and a bare `&`.
pub(super) fn parse<T: FromXml>(source: &mut Source) -> Result<T, Problem> {
    // This also leaves a DOCTYPE's own entities as plain text, so that none can swell the file.
    let escapes = ["amp;", "lt;", "gt;", "quot;", "apos;", "#"];
    let mut pieces = source.text.split('&');
    let first = pieces.next().unwrap_or_default().to_owned();
    source.text = pieces.fold(first, |text, piece| {
        let is_escape = escapes.iter().any(|escape| piece.starts_with(escape));
        text + if is_escape { "&" } else { "&amp;" } + piece
    });
    check_limits(&source.text).map_err(|fault| source.locate(fault))?;
    let text = &source.text[source.text.find("<?xml ").unwrap_or(0)..];
    let text = text.rfind("</map>").map_or(text, |end| &text[..end + "</map>".len()]);
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 1 << 20, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let line = text.lines().nth(error.pos().row as usize - 1).unwrap_or(text);
        source.locate((Problem::new(format!("cannot read this as XML: {error}")), line))
    })?;
    T::from_xml(Element { node: document.root_element(), source })
}

fn check_limits(text: &str) -> Result<(), Fault<'_>> {
    let tags = text.split('<').skip(1).filter(|tag| !tag.starts_with(['/', '!', '?']));
    let mut in_all = 0;
    for (index, tag) in tags.enumerate() {
        let here = tag.split('=').filter(|rest| rest.trim_start().starts_with(['"', '\''])).count();
        in_all += here;
        if index == MOST_ELEMENTS || here > MOST_ATTRIBUTES_EACH || in_all > MOST_ATTRIBUTES {
            let help = format!(
                "the limits are {MOST_ELEMENTS} elements, with {MOST_ATTRIBUTES_EACH} attributes \
                 each and {MOST_ATTRIBUTES} in all"
            );
            return Err((Problem::new("the XML is too large").help(help), tag));
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    node: Node<'a, 'a>,
    source: &'a Source,
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// What is written between its tags.
    pub fn content(self) -> &'a str {
        self.node.text().unwrap_or_default()
    }

    /// An attribute, which is empty if it is missing.
    pub fn text(self, key: &str) -> &'a str {
        self.node.attribute(key).unwrap_or_default()
    }

    pub fn number<T: FromStr>(self, key: &str) -> Result<Option<T>, Problem> {
        let fault = || self.problem(format!("`{key}` needs a number in range"));
        let text = Some(self.text(key)).filter(|text| !text.is_empty());
        text.map(|text| number(text).ok_or_else(fault)).transpose()
    }

    pub fn or_zero<T: FromStr + Default>(self, key: &str) -> Result<T, Problem> {
        self.number(key).map(Option::unwrap_or_default)
    }

    pub fn children(self, tags: &[&str]) -> impl Iterator<Item = Self> {
        let children = self.node.children().map(move |node| Self { node, ..self });
        children.filter(|child| tags.contains(&child.tag()))
    }

    pub fn child(self, tag: &str) -> Option<Self> {
        self.children(&[tag]).next()
    }

    /// Reads each child that has one of `tags`.
    pub fn all<T: FromXml>(self, tags: &[&str]) -> Result<Vec<T>, Problem> {
        let read = |child: Self| match child.node.ancestors().nth(MOST_DEPTH) {
            Some(_) => Err(child.problem(format!("elements are nested over {MOST_DEPTH} deep"))),
            None => T::from_xml(child),
        };
        self.children(tags).map(read).collect()
    }

    pub fn one<T: FromXml>(self, tag: &str) -> Result<Option<T>, Problem> {
        Ok(self.all(&[tag])?.pop())
    }

    /// Points at the opening tag.
    pub fn problem(self, message: String) -> Problem {
        let written = &self.node.document().input_text()[self.node.range()];
        let tag = written.split_inclusive('>').next().unwrap_or(written);
        self.source.locate((Problem::new(message), tag))
    }
}

/// `None` unless it is finite, and fits in a `T`.
pub(super) fn number<T: FromStr>(text: &str) -> Option<T> {
    text.trim().parse().ok().filter(|_| text.trim().parse().is_ok_and(f64::is_finite))
}
