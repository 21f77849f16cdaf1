//! The art that scrolls: backdrops and grids of tiles. Each is studied once, when it is made, for
//! where it is clear and where it is opaque, so that no frame has to look at hidden texels.

use std::ops::Range;

use glam::DVec2;

use super::colour::{CLEAR, Pixel};
use super::{Colour, Image};

/// The width and height of a tile, in texels.
const TILE: usize = 16;

/// A backdrop's opacity is judged this many texels at a time, so that dithering makes few spans.
const SPAN_STEP: usize = 8;

/// One plane of scrolling art. `origin` is where its top-left corner falls, in fractional pixels
/// from the top-left corner of the viewport.
#[derive(Clone, Copy)]
pub enum Layer<'a> {
    /// A picture that has no edges.
    Backdrop {
        /// What to draw.
        image: &'a Backdrop,
        /// Where one of its repeats begins.
        origin: DVec2,
    },
    /// A grid of tiles, transparent outside.
    Tiles {
        /// The tiles that `cells` refers to.
        set: &'a TileSet,
        /// Indices into `set`, row by row. An index that it lacks counts as empty.
        cells: &'a [Option<u16>],
        /// How many cells make a row.
        columns: usize,
        /// Where the first cell begins.
        origin: DVec2,
    },
}

/// How a run of texels treats what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opacity {
    Clear,
    Mixed,
    Opaque,
}

impl Opacity {
    fn of(texels: &[Pixel]) -> Self {
        if texels.iter().all(|texel| *texel == CLEAR) {
            Self::Clear
        } else if texels.iter().all(|texel| texel[3] == 255) {
            Self::Opaque
        } else {
            Self::Mixed
        }
    }
}

impl Layer<'_> {
    pub(super) fn origin(&self) -> DVec2 {
        let (Self::Backdrop { origin, .. } | Self::Tiles { origin, .. }) = self;
        *origin
    }

    /// A row that looks the same as row `y`. Equal neighbours, such as the rows of a plain sky,
    /// give the same answer, so that only one of them is ever magnified.
    #[inline]
    pub(super) fn representative_row(&self, y: i64) -> i64 {
        match self {
            Self::Backdrop { image, .. } => image.first_equal_row[image.nearest_row(y)],
            Self::Tiles { .. } => y,
        }
    }

    /// Reports the opacity of the texels `xs` of row `y`, in spans that may reach beyond `xs`.
    #[inline]
    pub(super) fn survey(&self, y: i64, xs: Range<i64>, report: impl FnMut(Range<i64>, Opacity)) {
        match *self {
            Self::Backdrop { image, .. } => image.survey(y, xs, report),
            Self::Tiles { set, cells, columns, .. } => {
                TileRow::new(set, cells, columns, y).survey(xs, report)
            }
        }
    }

    /// As many texels as `scratch` has room for, from column `x` of row `y` on. They are copied
    /// into it only if they are not side by side already.
    #[inline]
    pub(super) fn read<'s>(&'s self, x: i64, y: i64, scratch: &'s mut [Pixel]) -> &'s [Pixel] {
        match *self {
            Self::Backdrop { image, .. } => image.read(x, y, scratch),
            Self::Tiles { set, cells, columns, .. } => {
                TileRow::new(set, cells, columns, y).read(x, scratch);
                scratch
            }
        }
    }
}

/// A picture that repeats left to right. Its top and bottom rows repeat upward and downward.
#[derive(Clone)]
pub struct Backdrop {
    image: Image,
    /// For each row, its columns grouped by opacity.
    spans: Vec<Vec<(Range<i64>, Opacity)>>,
    /// For each row, the top of the run of equal rows that it is in.
    first_equal_row: Vec<i64>,
}

impl Backdrop {
    /// The image that it repeats.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Prepares an image for scrolling. An empty one becomes a single clear texel.
    pub fn new(mut image: Image) -> Self {
        if image.bounds().is_empty() {
            image = Image::from_fn(1, 1, |_, _| Colour::CLEAR);
        }
        let spans = image.bounds().rows().map(|y| spans_of(image.row(y))).collect();
        let mut first_equal_row = vec![0];
        for y in 1..image.height() as usize {
            let repeated = image.row(y) == image.row(y - 1);
            first_equal_row.push(if repeated { first_equal_row[y - 1] } else { y as i64 });
        }
        Self { image, spans, first_equal_row }
    }

    /// The width of one repeat, in texels.
    pub fn width(&self) -> u32 {
        self.image.width()
    }

    /// The height in texels.
    pub fn height(&self) -> u32 {
        self.image.height()
    }

    #[inline]
    fn nearest_row(&self, y: i64) -> usize {
        y.clamp(0, i64::from(self.height()) - 1) as usize
    }

    #[inline]
    fn survey(&self, y: i64, xs: Range<i64>, mut report: impl FnMut(Range<i64>, Opacity)) {
        let width = i64::from(self.width());
        let mut repeat = xs.start - xs.start.rem_euclid(width);
        while repeat < xs.end {
            for (span, opacity) in &self.spans[self.nearest_row(y)] {
                report(repeat + span.start..repeat + span.end, *opacity);
            }
            repeat += width;
        }
    }

    #[inline]
    fn read<'s>(&'s self, x: i64, y: i64, scratch: &'s mut [Pixel]) -> &'s [Pixel] {
        let row = self.image.row(self.nearest_row(y));
        let rest_of_row = &row[x.rem_euclid(row.len() as i64) as usize..];
        if let Some(texels) = rest_of_row.get(..scratch.len()) {
            return texels;
        }
        let (first, repeats) = scratch.split_at_mut(rest_of_row.len());
        first.copy_from_slice(rest_of_row);
        for repeat in repeats.chunks_mut(row.len()) {
            repeat.copy_from_slice(&row[..repeat.len()]);
        }
        scratch
    }
}

fn spans_of(row: &[Pixel]) -> Vec<(Range<i64>, Opacity)> {
    let mut spans: Vec<(Range<i64>, Opacity)> = Vec::new();
    for (start, texels) in (0..).step_by(SPAN_STEP).zip(row.chunks(SPAN_STEP)) {
        let (end, opacity) = (start + texels.len() as i64, Opacity::of(texels));
        match spans.last_mut() {
            Some((span, same)) if *same == opacity => span.end = end,
            _ => spans.push((start..end, opacity)),
        }
    }
    spans
}

/// The tiles that a [`Layer::Tiles`] is built from.
#[derive(Clone)]
pub struct TileSet {
    tiles: Vec<Tile>,
}

#[derive(Clone)]
struct Tile {
    rows: [[Pixel; TILE]; TILE],
    opacities: [Opacity; TILE],
}

impl TileSet {
    /// A copy of one tile.
    pub fn tile(&self, number: u16) -> Option<Image> {
        let tile = self.tiles.get(usize::from(number))?;
        Some(Image::from_fn(TILE as u32, TILE as u32, |x, y| {
            Colour(tile.rows[y as usize][x as usize])
        }))
    }

    /// Prepares tiles of 16 by 16 texels. One of another size is cut down, or padded with clear.
    pub fn new(tiles: Vec<Image>) -> Self {
        let prepare = |image: Image| {
            let rows =
                std::array::from_fn(|y| std::array::from_fn(|x| image.get(x as u32, y as u32).0));
            Tile { rows, opacities: rows.map(|row| Opacity::of(&row)) }
        };
        Self { tiles: tiles.into_iter().map(prepare).collect() }
    }
}

/// One row of texels, running through one row of cells.
struct TileRow<'a> {
    set: &'a TileSet,
    cells: &'a [Option<u16>],
    y_in_tile: usize,
}

impl<'a> TileRow<'a> {
    #[inline]
    fn new(set: &'a TileSet, grid: &'a [Option<u16>], columns: usize, y: i64) -> Self {
        let cells = usize::try_from(y)
            .ok()
            .filter(|_| columns > 0)
            .and_then(|y| grid.chunks(columns).nth(y / TILE));
        Self {
            set,
            cells: cells.unwrap_or_default(),
            y_in_tile: y.rem_euclid(TILE as i64) as usize,
        }
    }

    #[inline]
    fn tile(&self, column: i64) -> Option<&'a Tile> {
        let index = (*self.cells.get(usize::try_from(column).ok()?)?)?;
        self.set.tiles.get(usize::from(index))
    }

    #[inline]
    fn survey(&self, xs: Range<i64>, mut report: impl FnMut(Range<i64>, Opacity)) {
        let size = TILE as i64;
        let (mut start, mut current) = (xs.start, Opacity::Clear);
        for column in xs.start.div_euclid(size)..(xs.end - 1).div_euclid(size) + 1 {
            let opacity =
                self.tile(column).map_or(Opacity::Clear, |tile| tile.opacities[self.y_in_tile]);
            if opacity != current {
                if start < column * size {
                    report(start..column * size, current);
                }
                (start, current) = (column * size, opacity);
            }
        }
        report(start..xs.end, current);
    }

    #[inline]
    fn texels(&self, column: i64) -> &'a [Pixel; TILE] {
        self.tile(column).map_or(&[CLEAR; TILE], |tile| &tile.rows[self.y_in_tile])
    }

    #[inline]
    fn read(&self, x: i64, out: &mut [Pixel]) {
        let (mut column, start) = (x.div_euclid(TILE as i64), x.rem_euclid(TILE as i64) as usize);
        let (first, rest) = out.split_at_mut(out.len().min(TILE - start));
        first.copy_from_slice(&self.texels(column)[start..][..first.len()]);
        let (whole_tiles, last) = rest.as_chunks_mut();
        for out in whole_tiles {
            column += 1;
            *out = *self.texels(column);
        }
        last.copy_from_slice(&self.texels(column + 1)[..last.len()]);
    }
}
