//! A map on its way from an editor: a layer's cells first, then the things placed on them.

use std::collections::BTreeMap;

use glam::{DVec2, I64Vec2, IVec2};

use super::rules::Rules;
use super::{Report, start};
use crate::level::{Map, Tile};
use crate::text::Problem;

/// An entity or an object. Its box is in tiles.
pub(super) struct Marker {
    pub name: String,
    pub tile: Option<Tile>,
    pub corner: DVec2,
    pub size: DVec2,
}

impl Marker {
    /// The cell at its middle for a coin, and at its feet for whatever stands.
    pub fn cell(&self) -> I64Vec2 {
        // Things placed by eye often sink a little into the floor.
        let lift = if self.tile == Some(Tile::Coin) { self.size.y / 2.0 } else { 0.25 };
        let point = self.corner + DVec2::new(self.size.x / 2.0, self.size.y - lift);
        point.floor().as_ivec2().as_i64vec2()
    }
}

pub(super) struct Grid<'a> {
    rules: &'a Rules,
    /// The editor's cell that is our top-left one.
    origin: I64Vec2,
    size: I64Vec2,
    tiles: Vec<Tile>,
    /// Each number with a name or an override, and its tile once it has been met.
    palette: BTreeMap<u32, (String, Option<Tile>)>,
    markers: Vec<Marker>,
}

impl<'a> Grid<'a> {
    pub fn new(
        origin: I64Vec2,
        size: I64Vec2,
        names: impl IntoIterator<Item = (u32, String)>,
        markers: Vec<Marker>,
        rules: &'a Rules,
    ) -> Result<Self, Problem> {
        if size.min_element() <= 0 {
            return Err(Problem::new("the layer has no cells").help("draw something in it"));
        }
        let [width, height] = size.to_array().map(|side| side.try_into().unwrap_or(usize::MAX));
        Map::check_size(width, height)?;
        let numbers = rules.numbers().map(|number| (number, String::new()));
        let palette = numbers.chain(names).map(|(number, name)| (number, (name, None))).collect();
        Ok(Self { rules, origin, size, tiles: vec![Tile::Empty; width * height], palette, markers })
    }

    fn index(&self, cell: I64Vec2) -> Option<usize> {
        let cell = cell - self.origin;
        let is_inside = cell.min_element() >= 0 && cell.cmplt(self.size).all();
        is_inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    /// Fills a block of `width` columns, row after row. Zero is an empty cell.
    pub fn paint(&mut self, corner: I64Vec2, width: u32, numbers: &[u32]) {
        for (row, numbers) in (0..).zip(numbers.chunks(width.max(1) as usize)) {
            for (column, &number) in (0..).zip(numbers).filter(|(_, number)| **number != 0) {
                let tile = self.palette.get_mut(&number).map_or(Tile::Solid, |(name, tile)| {
                    *tile.get_or_insert_with(|| self.rules.cell(number, name))
                });
                if let Some(index) = self.index(corner + I64Vec2::new(column, row)) {
                    self.tiles[index] = tile;
                }
            }
        }
    }

    /// `given` is the level file's own start, which wins over the editor's.
    pub fn finish(mut self, given: Option<DVec2>, report: &mut Report) -> Result<Map, Problem> {
        let meanings = self.palette.iter().filter_map(|(number, (name, tile))| {
            let meaning = (*tile)?.meaning();
            Some(format!("{} is {meaning}", format!("{number} {name:.40}").trim_end()))
        });
        report.note_all("cells", meanings);
        if self.origin != I64Vec2::ZERO {
            report.note(format!("the editor's cell {} is [0, 0] here", self.origin));
        }
        let (mut starts, width) = (self.place_markers(report), self.size.x as usize);
        for (index, tile) in self.tiles.iter_mut().enumerate().filter(|(_, t)| **t == Tile::Start) {
            *tile = Tile::Empty;
            starts.push(IVec2::new((index % width) as i32, (index / width) as i32));
        }
        let spawn = given.unwrap_or_else(|| start::choose(&starts, width, &self.tiles, report));
        Map::with_spawn(width, self.tiles, spawn)
    }

    /// Returns the cells of the starts among them.
    fn place_markers(&mut self, report: &mut Report) -> Vec<IVec2> {
        let mut starts = Vec::new();
        let mut ignored: BTreeMap<&str, BTreeMap<&str, usize>> = BTreeMap::new();
        for marker in &self.markers {
            let mut cell = marker.cell();
            if marker.tile == Some(Tile::Start) && cell.y < self.origin.y {
                // The top is open, so a start above it drops in.
                cell.y = self.origin.y;
                if self.index(cell).is_some() {
                    starts.push((cell - self.origin).as_ivec2().with_y(-1));
                    continue;
                }
            }
            let why = match (marker.tile, self.index(cell)) {
                (None, _) => "ignored, as no rule names them",
                (Some(Tile::Empty), _) => continue,
                (_, None) => "ignored, as they are outside the map",
                (_, Some(index)) if self.tiles[index] == Tile::Solid => {
                    "ignored, as they are inside solid tiles"
                }
                (Some(Tile::Start), _) => {
                    starts.push((cell - self.origin).as_ivec2());
                    continue;
                }
                (Some(tile), Some(index)) if self.tiles[index] == Tile::Empty => {
                    self.tiles[index] = tile;
                    continue;
                }
                _ => "ignored, as their cells are taken",
            };
            *ignored.entry(why).or_default().entry(&marker.name).or_default() += 1;
        }
        for (why, counts) in ignored {
            report.note_all(why, counts.iter().map(|(name, count)| format!("{count} {name}")));
        }
        starts
    }
}
