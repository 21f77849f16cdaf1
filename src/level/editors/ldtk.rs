//! LDtk projects: choosing a level, and its layers and entities as a `Drawing`.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::Path;
use std::rc::Rc;

use glam::{DVec2, I64Vec2};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::cells::Encoded;
use super::drawing::{
    Block, Drawing, Label, LayerKind, Object, ObjectLayer, Palette, Shape, Swatch, TileLayer,
};
use super::names::{Flags, Sense};
use super::rules::{Claim, Rules};
use super::{MOST_MEGABYTES, ProjectLevels, Report, beside, json, selection};
use crate::level::Tile;
use crate::level::section::Section;
use crate::text::{Problem, Source, first_few};

/// How much of the levels' own files is read in search of one with a start.
const MOST_SEARCHED_BYTES: usize = 128 << 20;

#[derive(Deserialize)]
struct Project<'a> {
    defs: Definitions,
    #[serde(borrow, default)]
    levels: Vec<Level<'a>>,
    #[serde(borrow, default)]
    worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
    #[serde(default)]
    tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    #[serde(default)]
    int_grid_values: Vec<GridValue>,
}

#[derive(Deserialize)]
struct GridValue {
    /// Before LDtk 0.8, a value's number was its place in the list.
    value: Option<u32>,
    identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Tileset {
    uid: i64,
    enum_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tag {
    enum_value_id: String,
    tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
struct World<'a> {
    identifier: String,
    #[serde(borrow)]
    levels: Vec<Level<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level<'a> {
    identifier: String,
    external_rel_path: Option<String>,
    #[serde(borrow)]
    layer_instances: Option<Vec<Layer<'a>>>,
}

/// Its large parts stay unparsed until its level is looked at.
#[derive(Deserialize)]
struct Layer<'a> {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: u32,
    #[serde(rename = "__cHei")]
    height: u32,
    #[serde(rename = "__gridSize")]
    cell_pixels: NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    #[serde(rename = "intGridCsv", borrow)]
    cells: Option<&'a RawValue>,
    /// What LDtk wrote before 0.8, in place of `intGridCsv`.
    #[serde(rename = "intGrid", borrow)]
    old_cells: Option<&'a RawValue>,
    #[serde(rename = "gridTiles", borrow)]
    tiles: Option<&'a RawValue>,
    #[serde(rename = "entityInstances", borrow)]
    entities: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct OldCell {
    #[serde(rename = "coordId")]
    index: usize,
    /// From 0.
    v: u32,
}

#[derive(Deserialize)]
struct PlacedTile {
    px: [i64; 2],
    #[serde(rename = "t", default)]
    id: u32,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot", default)]
    pivot: [f64; 2],
    px: [f64; 2],
    width: Option<f64>,
    height: Option<f64>,
}

struct Palettes {
    by_layer: BTreeMap<String, Rc<Palette>>,
    by_tileset: BTreeMap<i64, Rc<Palette>>,
}

/// The chosen level, and its own file if it has one.
pub(super) fn read(
    path: &Path,
    source: &Source,
    section: &Section,
    rules: &Rules,
    report: &mut Report,
) -> Result<(Drawing, Option<Source>), Problem> {
    let project: Project = parse(source, &source.text)?;
    let (names, levels) = levels_of(&project);
    if levels.is_empty() {
        return Err(Problem::new(format!("{} has no levels", source.name)));
    }
    let palettes = Palettes::of(&project.defs);
    let open = |level: &Level, report: &mut Report| match &level.external_rel_path {
        Some(relative) if level.layer_instances.is_none() => {
            let file = report.read(&beside(path, relative), MOST_MEGABYTES)?;
            let drawing = draw(&parse(&file, &file.text)?, &file, &palettes)?;
            Ok((drawing, Some(file)))
        }
        _ => Ok((draw(level, source, &palettes)?, None)),
    };

    let borrowed: Vec<_> = names.iter().map(String::as_str).collect();
    let current = match section.text("level")? {
        Some(asked) => selection::position(&borrowed, asked).ok_or_else(|| {
            let problem = Problem::new(format!("the map has no usable level `{asked}`"));
            section.at_value("level", problem.help(format!("it has: {}", first_few(&names))))
        })?,
        None if levels.len() == 1 => 0,
        // A report of its own, so that the levels passed over are not watched for changes.
        None => best(levels.iter().map(|it| open(it, &mut Report::new(report.files))), rules),
    };
    let using = format!("using level `{:.60}`", names[current]);
    report.detail(match first_few(names[..current].iter().chain(&names[current + 1..])) {
        none if none.is_empty() => using,
        others => format!("{using}; [map] `level` can choose another: {others}"),
    });

    let (drawing, file) = open(levels[current], report)?;
    if drawing.tile_layers.is_empty() && !has_solid_entities(&drawing, rules) {
        let (level, file) = (&names[current], &source.name);
        return Err(Problem::new(format!("level `{level}` of {file} has no IntGrid layer"))
            .help("collision comes from one: add it in LDtk and paint the walls"));
    }
    report.levels = ProjectLevels { names, current };
    Ok((drawing, file))
}

/// In a project of several worlds, a level is called `World/Level`.
fn levels_of<'a, 'text>(project: &'a Project<'text>) -> (Vec<String>, Vec<&'a Level<'text>>) {
    let mut levels: Vec<_> = project.levels.iter().map(|l| (l.identifier.clone(), l)).collect();
    for world in &project.worlds {
        let several = project.worlds.len() > 1;
        let prefix = if several { format!("{:.80}/", world.identifier) } else { String::new() };
        levels.extend(world.levels.iter().map(|level| (prefix.clone() + &level.identifier, level)));
    }
    levels.into_iter().unzip()
}

/// The index of the first level with a start and ground, or else a start, or else ground.
fn best(
    levels: impl Iterator<Item = Result<(Drawing, Option<Source>), Problem>>,
    rules: &Rules,
) -> usize {
    const MOST_UNREADABLE: usize = 16;
    let (mut best, mut searched, mut unreadable) = (((false, false), 0), 0, 0);
    for (index, level) in levels.enumerate() {
        match level {
            Ok((drawing, file)) => {
                searched += file.map_or(0, |file| file.text.len());
                let merit = start_and_ground(&drawing, rules);
                if merit > best.0 {
                    best = (merit, index);
                }
            }
            Err(_) => unreadable += 1,
        }
        if best.0 == (true, true) || searched > MOST_SEARCHED_BYTES || unreadable > MOST_UNREADABLE
        {
            break;
        }
    }
    best.1
}

fn start_and_ground(drawing: &Drawing, rules: &Rules) -> (bool, bool) {
    let mut entities = drawing.object_layers.iter().flat_map(|layer| &layer.objects);
    let mut has_start = entities.any(|entity| {
        let overridden = rules.overridden_object(entity).map(Sense::Tile);
        overridden.unwrap_or(rules.first_sense(&entity.names)) == Sense::Tile(Tile::Start)
    });
    let mut has_ground = has_solid_entities(drawing, rules);
    let has_int_grid = drawing.tile_layers.iter().any(|layer| layer.kind == LayerKind::IntGrid);
    for layer in &drawing.tile_layers {
        if matches!(rules.layer(&layer.label), Sense::Scenery | Sense::Art) {
            continue;
        }
        let mut note = |number| {
            let swatch = layer.palette.get(&number);
            match swatch.map(|swatch| rules.claim(swatch, layer.kind)) {
                Some(Claim::Is(Tile::Start)) => has_start = true,
                Some(Claim::Is(tile)) => has_ground |= tile.is_floor(),
                _ => has_ground |= layer.kind == LayerKind::IntGrid || !has_int_grid,
            }
        };
        match &layer.blocks[0].cells {
            // Unpacking would cost the layer's whole area, however little of it is written.
            Encoded::Sparse(filled) => filled.iter().for_each(|&(_, number)| note(number)),
            _ => layer.unpack().iter().flat_map(|it| it.filled()).for_each(|it| note(it.number)),
        }
    }
    (has_start, has_ground)
}

fn has_solid_entities(drawing: &Drawing, rules: &Rules) -> bool {
    let is_solid = |sense| {
        matches!(sense, Sense::Collision | Sense::Ground | Sense::Platform | Sense::Block)
            || matches!(sense, Sense::Tile(tile) if tile.is_floor())
    };
    drawing.object_layers.iter().any(|layer| {
        let says_solid = is_solid(rules.layer(&layer.label));
        layer.objects.iter().any(|entity| {
            says_solid
                || is_solid(rules.first_sense(&entity.names))
                || rules.overridden_object(entity).is_some_and(Tile::is_floor)
        })
    })
}

impl Palettes {
    fn of(definitions: &Definitions) -> Self {
        let values = |layer: &LayerDefinition| {
            let swatches = (1..).zip(&layer.int_grid_values).map(|(place, value)| {
                let name = value.identifier.as_deref().unwrap_or_default();
                (value.value.unwrap_or(place), Swatch::named(name))
            });
            (layer.identifier.clone(), Rc::new(swatches.collect()))
        };
        // A tag on a tile is like a property that is true.
        let tags = |tileset: &Tileset| {
            let mut palette = Palette::new();
            for tag in &tileset.enum_tags {
                let mut flags = Flags::default();
                flags.add(&tag.enum_value_id, "true");
                for id in &tag.tile_ids {
                    let swatch = palette.entry(id.saturating_add(1)).or_default();
                    swatch.flags = swatch.flags.or(flags);
                }
            }
            (tileset.uid, Rc::new(palette))
        };
        Self {
            by_layer: definitions.layers.iter().rev().map(values).collect(),
            by_tileset: definitions.tilesets.iter().map(tags).collect(),
        }
    }
}

fn draw(level: &Level, source: &Source, palettes: &Palettes) -> Result<Drawing, Problem> {
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    let grid = layers.iter().find(|layer| layer.kind == "IntGrid").or(layers.last());
    let mut drawing = Drawing {
        cell_pixels: grid.map_or(DVec2::ONE, Layer::cell_pixels),
        size: Some(grid.map_or(I64Vec2::ZERO, Layer::size)),
        tile_layers: Vec::new(),
        object_layers: Vec::new(),
        image_layers: Vec::new(),
    };
    for layer in layers {
        let label = Label { name: layer.name.clone(), ..Label::default() };
        let offset = DVec2::new(layer.offset_x, layer.offset_y);
        let (kind, cells, palette) = match layer.kind.as_str() {
            "Entities" => {
                let entities: Vec<Entity> = parse_list(source, layer.entities)?;
                let objects = entities.into_iter().map(|entity| entity.object(layer)).collect();
                drawing.object_layers.push(ObjectLayer { label, offset, objects });
                continue;
            }
            "IntGrid" => {
                (LayerKind::IntGrid, layer.values(source)?, palettes.by_layer.get(&layer.name))
            }
            _ => {
                let tiles = layer.placed_tiles(source)?;
                if tiles.is_empty() {
                    drawing.image_layers.push(label.name);
                    continue;
                }
                let palette = layer.tileset.and_then(|uid| palettes.by_tileset.get(&uid));
                (LayerKind::Picture, Encoded::Sparse(tiles), palette)
            }
        };
        let span = layer.cells.map(|cells| source.span_of(cells.get()));
        let blocks = vec![Block { corner: I64Vec2::ZERO, size: layer.size(), cells, span }];
        let (cell_pixels, palette) = (layer.cell_pixels(), palette.cloned().unwrap_or_default());
        drawing.tile_layers.push(TileLayer { label, kind, offset, cell_pixels, blocks, palette });
    }
    Ok(drawing)
}

impl Layer<'_> {
    fn size(&self) -> I64Vec2 {
        I64Vec2::new(self.width.into(), self.height.into())
    }

    fn cell_pixels(&self) -> DVec2 {
        DVec2::splat(self.cell_pixels.get().into())
    }

    fn values(&self, source: &Source) -> Result<Encoded, Problem> {
        Ok(match (self.cells, self.old_cells) {
            (Some(cells), _) => Encoded::Csv(cells.get().trim_matches(['[', ']']).to_owned()),
            (None, None) => Encoded::Missing,
            (None, old) => {
                let cells = parse_list::<OldCell>(source, old)?.into_iter();
                Encoded::Sparse(cells.map(|it| (it.index, it.v.saturating_add(1))).collect())
            }
        })
    }

    /// The index of each cell that has a tile, and the tile's id plus one.
    fn placed_tiles(&self, source: &Source) -> Result<Vec<(usize, u32)>, Problem> {
        let tiles = parse_list::<PlacedTile>(source, self.tiles)?.into_iter().filter_map(|tile| {
            let [x, y] = tile.px.map(|pixels| u32::try_from(pixels).ok());
            let (column, row) = (x? / self.cell_pixels, y? / self.cell_pixels);
            let index = row.checked_mul(self.width)?.checked_add(column)?;
            (column < self.width).then_some((index as usize, tile.id.saturating_add(1)))
        });
        Ok(tiles.collect())
    }
}

impl Entity {
    fn object(self, layer: &Layer) -> Object {
        let cell = layer.cell_pixels();
        Object {
            names: vec![self.name],
            has_class: false,
            flags: Flags::default(),
            shows_tile: false,
            number: None,
            position: self.px.into(),
            pivot: self.pivot.into(),
            size: DVec2::new(self.width.unwrap_or(cell.x), self.height.unwrap_or(cell.y)),
            degrees_clockwise: 0.0,
            shape: Shape::Rectangle,
        }
    }
}

fn parse<'a, T: Deserialize<'a>>(source: &Source, part: &'a str) -> Result<T, Problem> {
    json::parse(source, part, "LDtk")
}

fn parse_list<'a, T: Deserialize<'a>>(
    source: &Source,
    list: Option<&'a RawValue>,
) -> Result<Vec<T>, Problem> {
    list.map_or(Ok(Vec::new()), |list| parse(source, list.get()))
}
