//! Tiled maps: one tile layer, finite or in chunks, and the objects of every object layer.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::Path;

use glam::{DVec2, I64Vec2};

use super::element::{self, Element};
use super::grid::{Grid, Marker};
use super::rules::{Rules, usual_layer};
use super::{Report, beside, cells, choose};
use crate::level::Tile;
use crate::level::map::MOST_TILES;
use crate::level::section::Section;
use crate::text::{Problem, Source};

/// The top four bits of a tile's number flip and turn its picture.
const ID_BITS: u32 = u32::MAX >> 4;
const MOST_DEPTH: usize = 64;
const MOST_TILESETS: usize = 256;
const MOST_TILESET_MEGABYTES: u64 = 4;

/// Each tile's class, by its id in the map.
type Classes = BTreeMap<u32, String>;

/// A layer, and its offset in pixels with those of the groups round it.
struct Layer<'a> {
    element: Element<'a>,
    name: String,
    offset: DVec2,
}

/// A whole finite layer, or one chunk of an infinite one.
struct Block<'a> {
    element: Element<'a>,
    corner: I64Vec2,
    size: I64Vec2,
}

pub(super) fn read<'a>(
    path: &Path,
    source: &mut Source,
    section: &Section,
    rules: &'a Rules,
    report: &mut Report,
) -> Result<Grid<'a>, Problem> {
    if section.table.contains_key("level") {
        let problem = Problem::new("a Tiled map has no levels").help("`level` is for LDtk");
        return Err(section.at_key("level", problem));
    }
    if source.text.trim_start().starts_with('{') {
        let problem = Problem::new("Tiled's JSON format is not supported");
        return Err(problem.help("save the map as TMX").at(source, 0..0));
    }
    let document = element::parse(source)?;
    let map = Element::root(&document);
    check_orthogonal(map)?;
    let mut layers = Vec::new();
    gather_layers(map, DVec2::ZERO, 0, &mut layers)?;
    let of_kind = |kind| layers.iter().filter(move |layer| layer.element.is(kind));
    let grids: Vec<_> = of_kind("layer").collect();
    if grids.is_empty() {
        let problem = Problem::new("the map has no tile layer");
        return Err(map.blame(problem.help("collision comes from one: add it in Tiled")));
    }
    let names: Vec<_> = grids.iter().map(|layer| layer.name.as_str()).collect();
    let grid = grids[choose(section, "layer", &names, usual_layer(&names), report)?];
    report.note_all("ignored picture layers", of_kind("imagelayer").map(|layer| &layer.name));

    let classes = tile_classes(path, map, report)?;
    let side = |key| map.number::<NonZeroU32>(key, None).map(|side| f64::from(side.get()));
    let tile_pixels = DVec2::new(side("tilewidth")?, side("tileheight")?);
    let mut markers = Vec::new();
    for layer in of_kind("objectgroup") {
        for object in layer.element.all("object") {
            let mut marker = marker(object, layer, &classes, rules)?;
            marker.corner = (marker.corner + layer.offset - grid.offset) / tile_pixels;
            marker.size /= tile_pixels;
            markers.push(marker);
        }
    }

    let at_grid = |problem| grid.element.blame(problem);
    let data = grid.element.all("data").next();
    let data = data.ok_or_else(|| at_grid(Problem::new("the layer has no data")))?;
    let is_infinite = map.number("infinite", Some(0))? != 0;
    let blocks = blocks(grid.element, data, is_infinite)?;
    let (origin, size) = bounds(&blocks, if is_infinite { &markers } else { &[] });
    let mut painted = Grid::new(origin, size, classes, markers, rules).map_err(at_grid)?;
    if blocks.iter().map(|block| block.size.element_product()).sum::<i64>() > MOST_TILES as i64 {
        return Err(at_grid(Problem::new(format!("the chunks hold over {MOST_TILES} tiles"))));
    }
    for block in blocks {
        let ids = tile_ids(data, &block).map_err(|problem| block.element.blame(problem))?;
        painted.paint(block.corner, block.size.x as u32, &ids);
    }
    Ok(painted)
}

fn check_orthogonal(map: Element) -> Result<(), Problem> {
    match map.text("orientation").as_deref() {
        _ if !map.is("map") => Err(map.blame(Problem::new("this is not a Tiled map"))),
        None | Some("orthogonal") => Ok(()),
        Some(other) => {
            let problem = Problem::new(format!("{other} maps are not supported"));
            Err(map.blame(problem.help("a platformer needs an orthogonal one")))
        }
    }
}

fn gather_layers<'a>(
    group: Element<'a>,
    offset: DVec2,
    depth: usize,
    layers: &mut Vec<Layer<'a>>,
) -> Result<(), Problem> {
    if depth == MOST_DEPTH {
        return Err(group.blame(Problem::new(format!("groups are nested {MOST_DEPTH} deep"))));
    }
    for element in group.children() {
        let offset = offset + vector(element, ["offsetx", "offsety"])?;
        if element.is("group") {
            gather_layers(element, offset, depth + 1, layers)?;
        } else {
            layers.push(Layer { element, name: element.text("name").unwrap_or_default(), offset });
        }
    }
    Ok(())
}

fn vector(element: Element, [x, y]: [&str; 2]) -> Result<DVec2, Problem> {
    Ok(DVec2::new(element.number(x, Some(0.0))?, element.number(y, Some(0.0))?))
}

/// Tiled has called this attribute both `type` and `class`.
fn class(element: Element) -> Option<String> {
    element.text("type").or_else(|| element.text("class")).map(|class| format!("{class:.200}"))
}

fn tile_classes(path: &Path, map: Element, report: &mut Report) -> Result<Classes, Problem> {
    if let Some(extra) = map.all("tileset").nth(MOST_TILESETS) {
        return Err(extra.blame(Problem::new(format!("the map has over {MOST_TILESETS} tilesets"))));
    }
    let (mut classes, mut unread) = (Classes::new(), Vec::new());
    for tileset in map.all("tileset") {
        let first_id: u32 = tileset.number("firstgid", Some(1))?;
        let mut add = |tileset: Element| {
            for tile in tileset.all("tile") {
                let id = first_id.saturating_add(tile.number("id", None)?);
                classes.extend(class(tile).map(|class| (id, class)));
            }
            Ok(())
        };
        match tileset.text("source") {
            None => add(tileset)?,
            Some(file) => {
                let source = report.read(&beside(path, &file), MOST_TILESET_MEGABYTES);
                if source
                    .and_then(|mut source| add(Element::root(&element::parse(&mut source)?)))
                    .is_err()
                {
                    unread.push(file);
                }
            }
        }
    }
    report.note_all("cannot read these tilesets, so their tiles count as solid", unread);
    Ok(classes)
}

/// An object, with its box still in pixels.
fn marker(
    object: Element,
    layer: &Layer,
    classes: &Classes,
    rules: &Rules,
) -> Result<Marker, Problem> {
    let id = object.number("gid", Some(0))? & ID_BITS;
    let template = object.text("template");
    let template = template.and_then(|file| Some(Path::new(&file).file_stem()?.to_str()?.into()));
    let own_names = [class(object), object.text("name"), classes.get(&id).cloned(), template];
    let mut names: Vec<String> = own_names.into_iter().flatten().collect();
    if names.is_empty() {
        names.push(format!("{:.200}", layer.name));
    }
    let name = names[0].clone();
    let (mut corner, size) = (vector(object, ["x", "y"])?, vector(object, ["width", "height"])?);
    if id != 0 {
        names.push(id.to_string());
        // An object that shows a tile is placed by its bottom edge.
        corner.y -= size.y;
    }
    Ok(Marker { name, tile: rules.marker(&names), corner, size })
}

fn blocks<'a>(
    layer: Element,
    data: Element<'a>,
    is_infinite: bool,
) -> Result<Vec<Block<'a>>, Problem> {
    let size = |element: Element| -> Result<_, Problem> {
        let side = |key| element.number::<u32>(key, None).map(i64::from);
        Ok(I64Vec2::new(side("width")?, side("height")?))
    };
    if !is_infinite {
        return Ok(vec![Block { element: data, corner: I64Vec2::ZERO, size: size(layer)? }]);
    }
    let block = |element: Element<'a>| {
        let place = |key| element.number::<i32>(key, None).map(i64::from);
        Ok(Block { element, corner: I64Vec2::new(place("x")?, place("y")?), size: size(element)? })
    };
    data.all("chunk").map(block).collect()
}

/// The corner and size of the smallest box round the blocks and the markers in use.
fn bounds(blocks: &[Block], markers: &[Marker]) -> (I64Vec2, I64Vec2) {
    let used = markers.iter().filter(|marker| marker.tile.is_some_and(|tile| tile != Tile::Empty));
    let boxes = blocks.iter().map(|block| (block.corner, block.corner + block.size));
    let boxes = boxes.chain(used.map(|marker| (marker.cell(), marker.cell() + 1)));
    let (min, max) = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    (min, max - min)
}

fn tile_ids(data: Element, block: &Block) -> Result<Vec<u32>, Problem> {
    let (text, count) = (block.element.content(), block.size.element_product() as usize);
    let mut ids = match data.text("encoding").as_deref() {
        Some("csv") => cells::from_csv(text, count)?,
        Some("base64") => {
            cells::from_base64(text, &data.text("compression").unwrap_or_default(), count)?
        }
        Some(other) => return Err(Problem::new(format!("`{other}` encoding is not supported"))),
        None => {
            let ids: Vec<_> = block.element.all("tile").map(|tile| tile.text("gid")).collect();
            cells::from_words(ids.iter().map(|id| id.as_deref().unwrap_or("0")), count)?
        }
    };
    ids.iter_mut().for_each(|id| *id &= ID_BITS);
    Ok(ids)
}
