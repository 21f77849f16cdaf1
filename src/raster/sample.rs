//! Finding the colour of a sprite under a pixel.
//!
//! Seen from the image, a pixel is a small box, its footprint, and its colour is the average over
//! that box. A magnified sprite's footprint touches at most two by two texels, which is the case
//! made fast here. A shrunken sprite's may touch any number, but then there are few pixels.

use fearless_simd::{Simd, dispatch, f32x8, i32x8, prelude::*, u8x16, u32x8};
use glam::{DVec2, Vec2, Vec4};

use super::blend::Blender;
use super::colour::{self, CLEAR, Pixel, WHOLE};
use super::lanes::{LANES, Lanes};
use super::{Colour, Image};

/// Footprints are taken to be at least this many texels wide, so that dividing by one is safe.
const SMALLEST_FOOTPRINT: f32 = 1e-6;

/// The texels at the top left, top right, bottom left and bottom right of a corner.
type Corner = [Pixel; 4];

/// Samples an image whose texels are no smaller than pixels.
#[derive(Default)]
pub(super) struct Magnifier {
    /// The four texels round every corner, tinted and side by side, so that one load fetches them.
    /// A last row and column of clear corners stands for everything beyond the image.
    corners: Vec<Corner>,
    columns: usize,
    /// The coordinates of the last corner.
    limit: Vec2,
    /// The weight that a texel gains as a footprint moves one texel's width into it.
    gain: Vec2,
}

impl Magnifier {
    pub fn load(&mut self, image: &Image, tint: Colour, footprint: DVec2) {
        let (columns, rows) = (image.width() as usize + 2, image.height() as usize + 2);
        self.columns = columns;
        self.limit = Vec2::new((columns - 1) as f32, (rows - 1) as f32);
        self.gain = f32::from(WHOLE) / footprint.as_vec2().max(Vec2::splat(SMALLEST_FOOTPRINT));

        self.corners.clear();
        self.corners.resize(columns * rows, [CLEAR; 4]);
        for y in image.bounds().rows() {
            let (above, below) = self.corners[y * columns..].split_at_mut(columns);
            for (x, &texel) in image.row(y).iter().enumerate() {
                let texel =
                    if tint == Colour::WHITE { texel } else { colour::multiply(texel, tint.0) };
                (above[x][3], above[x + 1][2]) = (texel, texel);
                (below[x][1], below[x + 1][0]) = (texel, texel);
            }
        }
    }

    /// Samples a row of pixels. The bottom-right corner of the first one's footprint is at `start`,
    /// and each of the others is a `step` further.
    #[inline]
    pub fn sample_row(
        &self,
        blender: Blender,
        out: &mut [[Pixel; LANES]],
        start: Vec2,
        step: Vec2,
    ) {
        match blender {
            Blender::Plain => {
                for (i, out) in out.as_flattened_mut().iter_mut().enumerate() {
                    *out = self.sample(start + step * i as f32);
                }
            }
            Blender::Vector(level) => dispatch!(level, simd => {
                let mut i = f32x8::from_fn(simd, |lane| lane as f32);
                for out in out {
                    self.sample_lanes(i * step.x + start.x, i * step.y + start.y).store(out);
                    i += LANES as f32;
                }
            }),
        }
    }

    /// Which row of corners a footprint that ends at `y` reads, and the weight of the lower texels.
    #[inline]
    pub fn locate_row(&self, y: f32) -> (usize, u16) {
        locate(y, self.limit.y, self.gain.y)
    }

    fn sample(&self, at: Vec2) -> Pixel {
        let (column, rightward) = locate(at.x, self.limit.x, self.gain.x);
        let (row, downward) = self.locate_row(at.y);
        let [top_left, top_right, bottom_left, bottom_right] =
            self.corners[row * self.columns + column];
        let top = colour::mix(top_left, top_right, rightward);
        let bottom = colour::mix(bottom_left, bottom_right, rightward);
        colour::mix(top, bottom, downward)
    }

    #[inline(always)]
    fn sample_lanes<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> Lanes<S> {
        let (column, rightward) = locate_lanes(x, self.limit.x, self.gain.x);
        let (row, downward) = locate_lanes(y, self.limit.y, self.gain.y);
        let [top_left, top_right, bottom_left, bottom_right] =
            self.gather(row * self.columns as u32 + column);
        let top = top_left.mix(top_right, rightward);
        let bottom = bottom_left.mix(bottom_right, rightward);
        top.mix(bottom, downward)
    }

    /// Loads eight corners of four texels, and transposes them into four sets of eight.
    #[inline(always)]
    fn gather<S: Simd>(&self, indices: u32x8<S>) -> [Lanes<S>; 4] {
        let (a, b) = self.pair(indices, 0).deinterleave(self.pair(indices, 2));
        let (c, d) = self.pair(indices, 4).deinterleave(self.pair(indices, 6));
        let ((top_left, bottom_left), (top_right, bottom_right)) =
            (a.deinterleave(c), b.deinterleave(d));
        [
            Lanes::widen(top_left),
            Lanes::widen(top_right),
            Lanes::widen(bottom_left),
            Lanes::widen(bottom_right),
        ]
    }

    #[inline(always)]
    fn pair<S: Simd>(&self, indices: u32x8<S>, lane: usize) -> u32x8<S> {
        let first =
            u8x16::from_slice(indices.simd, self.corners[indices[lane] as usize].as_flattened());
        let second = u8x16::from_slice(
            indices.simd,
            self.corners[indices[lane + 1] as usize].as_flattened(),
        );
        first.combine(second).bitcast()
    }
}

/// The last boundary between texels before `end`, and how much of the footprint lies past it.
#[inline]
fn locate(end: f32, limit: f32, gain: f32) -> (usize, u16) {
    let end = end.clamp(0.0, limit);
    let boundary = end as u32;
    let weight = ((end - boundary as f32) * gain + 0.5).min(WHOLE.into());
    (boundary as usize, weight as u16)
}

#[inline(always)]
fn locate_lanes<S: Simd>(end: f32x8<S>, limit: f32, gain: f32) -> (u32x8<S>, u32x8<S>) {
    let end = end.max(0.0).min(limit);
    let boundary: i32x8<S> = end.to_int();
    let weight = ((end - boundary.to_float::<f32x8<S>>()) * gain + 0.5).min(f32::from(WHOLE));
    (boundary.bitcast(), weight.to_int::<i32x8<S>>().bitcast())
}

/// The average of `image` over a footprint of any size, whose bottom-right corner is at `end`.
pub(super) fn average(image: &Image, end: DVec2, footprint: DVec2) -> Pixel {
    let start = end - footprint;
    let mut sum = Vec4::ZERO;
    for (y, height) in overlaps(start.y, end.y, image.height()) {
        for (x, width) in overlaps(start.x, end.x, image.width()) {
            sum += Vec4::from(image.get(x, y).0.map(f32::from)) * (width * height);
        }
    }
    (sum + 0.5).to_array().map(|channel| channel as u8)
}

/// Each of `count` texels that lies between `start` and `end`, with its share of that interval.
fn overlaps(start: f64, end: f64, count: u32) -> impl Iterator<Item = (u32, f32)> {
    (start as u32..count.min(end.ceil() as u32)).map(move |texel| {
        let overlap = end.min(f64::from(texel) + 1.0) - start.max(texel.into());
        (texel, (overlap / (end - start)) as f32)
    })
}
