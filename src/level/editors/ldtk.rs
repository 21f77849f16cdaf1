//! LDtk projects: one level's IntGrid layer and entities. Large parts stay unparsed until chosen.

use std::path::Path;

use glam::{DVec2, I64Vec2};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::grid::{Grid, Marker};
use super::rules::{Rules, usual_layer};
use super::{MOST_MEGABYTES, Report, beside, cells, choose};
use crate::level::section::Section;
use crate::text::{Problem, Source};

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
    value: u32,
    identifier: Option<String>,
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
    tile_pixels: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: f64,
    #[serde(rename = "intGridCsv", borrow)]
    cells: Option<&'a RawValue>,
    #[serde(rename = "entityInstances", borrow)]
    entities: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    px: [f64; 2],
    width: f64,
    height: f64,
}

pub(super) fn read<'a>(
    path: &Path,
    source: &Source,
    section: &Section,
    rules: &'a Rules,
    report: &mut Report,
) -> Result<Grid<'a>, Problem> {
    let project: Project = parse(source, &source.text)?;
    let level = choose_level(&project, source, section, report)?;
    let (level_file, external): (Source, Level);
    let (source, layers) = match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(relative)) => {
            level_file = report.read(&beside(path, relative), MOST_MEGABYTES)?;
            external = parse(&level_file, &level_file.text)?;
            (&level_file, &external.layer_instances)
        }
        (layers, _) => (source, layers),
    };
    let layers = layers.as_deref().unwrap_or_default();

    let grids: Vec<_> = layers.iter().filter(|layer| layer.kind == "IntGrid").collect();
    if grids.is_empty() {
        let (level, file) = (&level.identifier, &source.name);
        return Err(Problem::new(format!("level `{level}` of {file} has no IntGrid layer"))
            .help("collision comes from one: add it in LDtk and paint the walls"));
    }
    let names: Vec<_> = grids.iter().map(|layer| layer.name.as_str()).collect();
    let grid = grids[choose(section, "layer", &names, usual_layer(&names), report)?];
    let pictures = layers.iter().filter(|layer| !["IntGrid", "Entities"].contains(&&*layer.kind));
    report.note_all("ignored picture layers", pictures.map(|layer| &layer.name));

    let Some(written) = grid.cells.map(RawValue::get) else {
        return Err(Problem::new(format!("{} has no `intGridCsv`", source.name))
            .help("it is from an old LDtk: save it again in a current one"));
    };
    let at_cells = |problem| source.locate((problem, written));
    let definition = project.defs.layers.iter().find(|layer| layer.identifier == grid.name);
    let values = definition.into_iter().flat_map(|layer| &layer.int_grid_values);
    let names = values.map(|value| (value.value, value.identifier.clone().unwrap_or_default()));
    let size = I64Vec2::new(grid.width.into(), grid.height.into());
    let markers = markers(source, layers, grid, rules)?;
    let mut painted = Grid::new(I64Vec2::ZERO, size, names, markers, rules).map_err(at_cells)?;
    let numbers =
        cells::from_csv(written.trim_matches(['[', ']']), size.element_product() as usize);
    painted.paint(I64Vec2::ZERO, grid.width, &numbers.map_err(at_cells)?);
    Ok(painted)
}

/// In a project of several worlds, a level is called `World/Level`.
fn choose_level<'a, 'text>(
    project: &'a Project<'text>,
    source: &Source,
    section: &Section,
    report: &mut Report,
) -> Result<&'a Level<'text>, Problem> {
    let mut levels: Vec<_> = project.levels.iter().map(|l| (l.identifier.clone(), l)).collect();
    for world in &project.worlds {
        let several = project.worlds.len() > 1;
        let prefix = if several { format!("{:.80}/", world.identifier) } else { String::new() };
        levels.extend(world.levels.iter().map(|level| (prefix.clone() + &level.identifier, level)));
    }
    if levels.is_empty() {
        return Err(Problem::new(format!("{} has no levels", source.name)));
    }
    let names: Vec<_> = levels.iter().map(|(name, _)| name.as_str()).collect();
    Ok(levels[choose(section, "level", &names, 0, report)?].1)
}

fn markers(
    source: &Source,
    layers: &[Layer],
    grid: &Layer,
    rules: &Rules,
) -> Result<Vec<Marker>, Problem> {
    let tile_pixels = f64::from(grid.tile_pixels.get());
    let marker = |layer: &Layer, entity: &Entity| {
        let offset = DVec2::new(layer.offset_x - grid.offset_x, layer.offset_y - grid.offset_y);
        let size = DVec2::new(entity.width, entity.height);
        let corner = DVec2::from(entity.px) + offset - DVec2::from(entity.pivot) * size;
        Marker {
            name: entity.name.clone(),
            tile: rules.marker(std::slice::from_ref(&entity.name)),
            corner: corner / tile_pixels,
            size: size / tile_pixels,
        }
    };
    let mut markers = Vec::new();
    for layer in layers {
        let entities: Vec<Entity> = parse(source, layer.entities.map_or("[]", RawValue::get))?;
        markers.extend(entities.iter().map(|entity| marker(layer, entity)));
    }
    Ok(markers)
}

/// Parses `part`, a slice of `source`.
fn parse<'a, T: Deserialize<'a>>(source: &Source, part: &'a str) -> Result<T, Problem> {
    serde_json::from_str(part).map_err(|error| {
        let lines_above = part.split_inclusive('\n').take(error.line().saturating_sub(1));
        let within = lines_above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let (offset, message) = (source.span_of(part).start + within, error.to_string());
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Problem::new(format!("this is not a whole LDtk file: {cause}"))
            .at(source, offset..offset + 1)
    })
}
