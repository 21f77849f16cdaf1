//! Tiled maps, in XML or JSON, as a `Drawing`.

mod classes;
mod file;
mod library;
mod tileset;
mod tmx;
mod xml;

use std::path::Path;

use glam::{DVec2, I64Vec2};
use serde::de::DeserializeOwned;

use super::Report;
use super::drawing::{Drawing, Label, Layer, Medium, Spent};
use super::encoding::Encoded;
use crate::text::{Problem, Source};
use library::Library;
use xml::FromXml;

const MOST_JSON_OBJECTS: usize = 1_000_000;

pub(super) fn read(
    path: &Path,
    source: &mut Source,
    report: &mut Report,
) -> Result<Drawing, Problem> {
    let map: file::Map = parse(source)?;
    let in_file = |problem: Problem| problem.at(source, 0..0);
    if !["", "orthogonal"].contains(&map.orientation.as_str()) {
        let problem = Problem::new(format!("{:.40} maps are not supported", map.orientation));
        return Err(in_file(problem.help("a platformer needs an orthogonal one")));
    }
    let cell_pixels = DVec2::new(map.tilewidth.get().into(), map.tileheight.get().into());
    let edges = (DVec2::ZERO, DVec2::new(map.width.into(), map.height.into()) * cell_pixels);
    let areas = if map.infinite { Vec::new() } else { vec![edges] };
    let mut reader = Reader {
        library: Library::new(path, map.tilesets, cell_pixels, report).map_err(in_file)?,
        drawing: Drawing { cell_pixels, areas, ..Drawing::default() },
        spent: Spent::default(),
    };
    reader.add(&map.layers, &Label::default(), DVec2::ZERO).map_err(in_file)?;
    reader.library.finish();
    Ok(reader.drawing)
}

/// Reads a map, tileset or template in whichever format it is.
fn parse<T: DeserializeOwned + FromXml>(source: &mut Source) -> Result<T, Problem> {
    if !source.text.trim_start().starts_with(['{', '[']) {
        return xml::parse(source);
    }
    // Two bytes make an object, which takes a hundred times that in memory.
    if let Some((extra, _)) = source.text.match_indices(['{', '[']).nth(MOST_JSON_OBJECTS) {
        let limit = format!("the limit is {MOST_JSON_OBJECTS} objects and lists");
        return Err(Problem::new("the JSON is too large").help(limit).at(source, extra..extra + 1));
    }
    source.json(&source.text, "Tiled")
}

struct Reader<'a, 'b> {
    library: Library<'a, 'b>,
    drawing: Drawing,
    spent: Spent,
}

impl Reader<'_, '_> {
    /// Adds the layers of a group, which inherit its name, properties, parallax and offset.
    fn add(&mut self, layers: &[file::Layer], group: &Label, offset: DVec2) -> Result<(), Problem> {
        for written in layers {
            let offset = offset + DVec2::new(written.offsetx, written.offsety);
            let classes = &self.library.classes;
            let properties =
                classes.read("", &written.properties).or(classes.defaults(&written.class));
            let factors = [written.parallaxx, written.parallaxy];
            let scrolls = group.has_parallax || factors.iter().flatten().any(|&it| it != 1.0);
            let label = Label {
                name: format!("{:.200}", written.name),
                class: format!("{:.200}", written.class),
                groups: group.groups.clone(),
                properties: properties.or(group.properties),
                has_parallax: scrolls && properties.collides != Some(true),
            };
            let cell_pixels = self.drawing.cell_pixels;
            let mut layer = Layer { label, cell_pixels, offset, ..Layer::default() };
            match written.r#type.as_str() {
                "tilelayer" => {
                    let is_infinite = self.drawing.areas.is_empty();
                    let chunks =
                        if is_infinite { &written.chunks } else { std::slice::from_ref(written) };
                    let blocks = chunks.iter().map(|it| {
                        let first = if is_infinite { DVec2::new(it.x, it.y) } else { DVec2::ZERO };
                        let cells = Encoded::Json(
                            it.data.as_deref(),
                            &written.encoding,
                            &written.compression,
                        );
                        (first, I64Vec2::new(it.width.into(), it.height.into()), cells)
                    });
                    layer.fill(blocks, |number| self.library.tile(number), &mut self.spent);
                    self.spent.check()?;
                }
                "objectgroup" => {
                    let objects = written.objects.iter().map(|it| self.library.object(it, offset));
                    (layer.medium, layer.kinds) =
                        (Medium::Objects, objects.collect::<Result<_, _>>()?);
                }
                _ => {
                    let mut label = layer.label;
                    label.groups =
                        [&label.name].into_iter().chain(&*group.groups).cloned().collect();
                    self.add(&written.layers, &label, offset)?;
                    continue;
                }
            }
            self.drawing.layers.push(layer);
        }
        Ok(())
    }
}
