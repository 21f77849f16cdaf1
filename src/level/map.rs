//! The grid of tiles, and its text form.

use glam::{DVec2, IVec2};

use super::Tile;
use crate::text::{Fault, Problem};

pub const MOST_COLUMNS: usize = 65_536;
pub const MOST_ROWS: usize = 16_384;
pub const MOST_TILES: usize = 8192 * 1024;
const MOST_COINS: usize = 65_536;

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    width: usize,
    tiles: Vec<Tile>,
    /// The middle of the feet at the start.
    pub spawn: DVec2,
    /// Each coin's index in `tiles`, ascending. A coin's number is its place in this list.
    coins: Vec<u32>,
}

impl Map {
    /// Refuses a size past the limits, before anything of that size is allocated.
    pub fn check_size(width: usize, height: usize) -> Result<(), Problem> {
        if width <= MOST_COLUMNS && height <= MOST_ROWS && width * height <= MOST_TILES {
            return Ok(());
        }
        let height =
            if height > MOST_ROWS { format!("over {MOST_ROWS}") } else { height.to_string() };
        Err(Problem::new(format!("the map is too large: {width} x {height} tiles")).help(format!(
            "the limits are {MOST_COLUMNS} columns, {MOST_ROWS} rows and {MOST_TILES} tiles in all"
        )))
    }

    /// `tiles` is row after row of `width`, and holds one start.
    pub fn new(width: usize, tiles: Vec<Tile>) -> Result<Self, Problem> {
        let Some(start) = tiles.iter().position(|&tile| tile == Tile::Start) else {
            return Err(
                Problem::new("the map has no start").help("put one P where the player begins")
            );
        };
        let spawn = Self::feet_in(IVec2::new((start % width) as i32, (start / width) as i32));
        Self::with_spawn(width, tiles, spawn)
    }

    /// For tiles that hold no start. `spawn` may be on the map's top edge, which no cell can mark.
    pub fn with_spawn(width: usize, tiles: Vec<Tile>, spawn: DVec2) -> Result<Self, Problem> {
        let Some(height) = tiles.len().checked_div(width).filter(|&height| height > 0) else {
            return Err(Problem::new("the map has no tiles"));
        };
        if spawn.min_element() < 0.0 || spawn.x > width as f64 || spawn.y > height as f64 {
            return Err(Problem::new("`start` is outside the map")
                .help(format!("allowed: [0, 0] to [{width}, {height}]")));
        }
        let coins: Vec<u32> =
            (0..).zip(&tiles).filter(|(_, tile)| **tile == Tile::Coin).map(|(i, _)| i).collect();
        if coins.len() > MOST_COINS {
            return Err(Problem::new(format!("the map has too many coins: {}", coins.len()))
                .help(format!("the limit is {MOST_COINS}")));
        }
        Ok(Self { width, tiles, spawn, coins })
    }

    pub fn parse(text: &str, start: Option<DVec2>) -> Result<Self, Fault<'_>> {
        let blank = &text[..text.len() - text.trim_start().len()];
        let body = text[blank.rfind('\n').map_or(0, |end| end + 1)..].trim_end();
        // One row too many is enough to refuse it.
        let rows = || body.lines().take(MOST_ROWS + 1).map(str::trim_end);
        let indent = rows().filter(|row| !row.is_empty()).map(indentation).reduce(shared_start);
        let rows = || rows().map(|row| row.get(indent.map_or(0, str::len)..).unwrap_or(row));
        let first_row = rows().next().unwrap_or(text);
        let width = rows().map(|row| row.chars().count()).max().unwrap_or(0);
        let height = rows().count();
        Self::check_size(width, height).map_err(|problem| (problem, first_row))?;

        let mut tiles = vec![Tile::Empty; width * height];
        let mut started = start.is_some();
        for (row, cells) in rows().zip(tiles.chunks_mut(width.max(1))) {
            for ((offset, glyph), cell) in row.char_indices().zip(cells) {
                let here = &row[offset..offset + glyph.len_utf8()];
                *cell = Tile::from_glyph(glyph).ok_or_else(|| (unknown_glyph(glyph), here))?;
                if *cell == Tile::Start && std::mem::replace(&mut started, true) {
                    let problem = Problem::new("the map has a second start");
                    let help = "keep one P, or the `start` key; C is a checkpoint";
                    return Err((problem.help(help), here));
                }
            }
        }
        let map = match start {
            Some(spawn) => Self::with_spawn(width, tiles, spawn),
            None => Self::new(width, tiles),
        };
        map.map_err(|problem| (problem, first_row))
    }

    /// With one goal, which stands at `foot`.
    pub fn with_goal(self, foot: DVec2) -> Result<Self, Problem> {
        let (size, cell) =
            (self.size(), DVec2::new(foot.x.floor(), foot.y.ceil() - 1.0).as_ivec2());
        let Some(index) = self.index(cell).filter(|&index| index < self.tiles.len()) else {
            return Err(Problem::new("`goal` is outside the map").help(format!(
                "allowed: [0.5, 1] to [{}.5, {}]",
                size.x - 1,
                size.y
            )));
        };
        let mut tiles = self.tiles;
        tiles.iter_mut().filter(|tile| **tile == Tile::Goal).for_each(|tile| *tile = Tile::Empty);
        tiles[index] = Tile::Goal;
        Self::with_spawn(self.width, tiles, self.spawn)
    }

    /// The spawn, if no tile marks it.
    pub fn unmarked_spawn(&self) -> Option<DVec2> {
        (!self.tiles.contains(&Tile::Start)).then_some(self.spawn)
    }

    pub fn size(&self) -> IVec2 {
        IVec2::new(self.width as i32, (self.tiles.len() / self.width) as i32)
    }

    /// The tile in a cell. Everything outside the map is empty.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Tile {
        self.index(cell).and_then(|index| self.tiles.get(index)).copied().unwrap_or_default()
    }

    #[inline]
    fn index(&self, cell: IVec2) -> Option<usize> {
        let (column, row) = (usize::try_from(cell.x).ok()?, usize::try_from(cell.y).ok()?);
        (column < self.width).then(|| row.saturating_mul(self.width).saturating_add(column))
    }

    /// The cells of the map that the box from `min` to `max` touches, row by row.
    #[inline]
    pub fn cells_in(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = (IVec2, Tile)> {
        // A cast rounds toward zero, which is down for every cell that is in the map.
        let (first, end) =
            (min.as_ivec2().max(IVec2::ZERO), max.as_ivec2().min(self.size() - 1) + 1);
        (first.y..end.y).flat_map(move |y| {
            let row = &self.tiles[y as usize * self.width..];
            (first.x..end.x).map(move |x| (IVec2::new(x, y), row[x as usize]))
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.width)
    }

    pub fn count(&self, tile: Tile) -> usize {
        self.tiles.iter().filter(|&&other| other == tile).count()
    }

    pub fn coin_count(&self) -> usize {
        self.coins.len()
    }

    pub fn coin_number(&self, cell: IVec2) -> Option<usize> {
        self.coins.binary_search(&u32::try_from(self.index(cell)?).ok()?).ok()
    }

    /// The middle of a cell's bottom edge.
    pub fn feet_in(cell: IVec2) -> DVec2 {
        cell.as_dvec2() + DVec2::new(0.5, 1.0)
    }
}

fn indentation(row: &str) -> &str {
    &row[..row.len() - row.trim_start_matches([' ', '\t']).len()]
}

fn shared_start<'a>(a: &'a str, b: &str) -> &'a str {
    &a[..a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()]
}

fn unknown_glyph(glyph: char) -> Problem {
    let problem = match glyph {
        '\t' => return Problem::new("a tab in the map has no fixed width").help("use . or spaces"),
        '!'..='~' => Problem::new(format!("unknown glyph `{glyph}` in the map")),
        _ => Problem::new(format!("unknown glyph `{glyph}` (U+{:04X}) in the map", glyph as u32)),
    };
    problem.help(format!("allowed: {}", Tile::legend()))
}
