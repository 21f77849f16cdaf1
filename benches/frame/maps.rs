//! Opening maps from Tiled and LDtk.

use std::hint::black_box;
use std::path::Path;

use hopstep::internals::{Disk, LevelFile, Tile};

use crate::{Work, at_most, race, row};

const FEW: usize = 10_000;
const MANY: usize = 100_000;
/// In tiles.
const MAP_SIDE: usize = 1000;

/// Left, top, width and height of each wall, in pixels.
fn walls(count: usize, side: usize) -> impl Iterator<Item = [usize; 4]> {
    (0..count).map(move |index| [index % 500 * 32, index / 500 * 32 + 32, side * 16, side * 16])
}

fn tmx(count: usize, side: usize) -> String {
    let objects = walls(count, side).map(|[x, y, width, height]| {
        format!("<object name='wall {x}' x='{x}' y='{y}' width='{width}' height='{height}'/>\n")
    });
    format!(
        "<map width='{MAP_SIDE}' height='{MAP_SIDE}' tilewidth='16' tileheight='16'>\
         <objectgroup name='Collision'>{}</objectgroup></map>",
        String::from_iter(objects)
    )
}

fn tmj(count: usize) -> String {
    let objects = walls(count, 1).map(|[x, y, width, height]| {
        format!(
            r#"{{"name": "wall {x}", "x": {x}, "y": {y}, "width": {width}, "height": {height}}}"#
        )
    });
    format!(
        r#"{{"width": {MAP_SIDE}, "height": {MAP_SIDE}, "tilewidth": 16, "tileheight": 16,
        "layers": [{{"type": "objectgroup", "name": "Collision", "objects": [{}]}}]}}"#,
        Vec::from_iter(objects).join(",\n")
    )
}

/// Writes the map, and checks that it has at least `solid` solid tiles.
fn opening(folder: &Path, name: &str, text: &str, solid: usize) -> Work<'static> {
    let path = folder.join(name);
    std::fs::write(&path, text).expect("the temporary folder has room");
    let open = move || LevelFile::read(&path, &Disk).expect("the map is valid");
    assert!(open().course.map.count(Tile::Solid) >= solid);
    Box::new(move || drop(black_box(open())))
}

pub fn run() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let folder = folder.path();
    let [few, many, large, few_json, many_json] = race(
        5,
        1,
        [
            opening(folder, "few.tmx", &tmx(FEW, 1), FEW),
            opening(folder, "many.tmx", &tmx(MANY, 1), MANY),
            opening(folder, "large.tmx", &tmx(MANY, 500), 500 * MAP_SIDE),
            opening(folder, "few.tmj", &tmj(FEW), FEW),
            opening(folder, "many.tmj", &tmj(MANY), MANY),
        ],
    );
    row("100,000 objects, TMX", many, many / few, "times 10,000", at_most(12.0));
    row("  as JSON", many_json, many_json / few_json, "times 10,000", at_most(12.0));
    row("  each 500 tiles across", large, large / many, "times one tile each", at_most(1.5));
}
