//! Stretching one row of a layer's texels into pixels.
//!
//! At a whole scale, every texel starts at the same fraction of a pixel. A texel is therefore one
//! pixel that it shares with its neighbour, the seam, followed by `scale - 1` pixels of its own,
//! and all seams have the same weight. The blending is done once per texel, not once per pixel.

use std::ops::Range;

use fearless_simd::dispatch;

use super::Layer;
use super::blend::Blender;
use super::blocks::{Blocks, STRIP_WIDTH};
use super::colour::{CLEAR, Pixel, WHOLE};
use super::lanes::LANES;
use super::layer::Opacity;

/// The most pixels per texel.
pub(super) const MAX_SCALE: u32 = 32;

/// Room on each side of a row for the texels that its ends cut through.
const MARGIN: usize = MAX_SCALE as usize;

/// Origins are held within this many pixels, which keeps the arithmetic far from overflow.
const FARTHEST: f64 = 1e15;

/// Where a layer's texels fall among the pixels, along one axis.
#[derive(Clone, Copy, Default)]
pub(super) struct Axis {
    /// The pixel in which texel 0 starts.
    start: i64,
    scale: i64,
    /// How much of its seam a texel covers. The texel before it covers the rest.
    pub seam_weight: u16,
}

impl Axis {
    /// An axis whose texel 0 starts at `origin`, with its pixels counted from `first_pixel`.
    pub fn new(origin: f64, first_pixel: usize, scale: u32) -> Self {
        let whole = i64::from(WHOLE);
        let origin = (origin.clamp(-FARTHEST, FARTHEST) * f64::from(WHOLE)).round() as i64;
        Self {
            start: origin.div_euclid(whole) - first_pixel as i64,
            scale: scale.into(),
            seam_weight: WHOLE - origin.rem_euclid(whole) as u16,
        }
    }

    /// The last texel that reaches into `pixel`.
    #[inline]
    pub fn texel_at(self, pixel: usize) -> i64 {
        (pixel as i64 - self.start).div_euclid(self.scale)
    }

    /// The pixel in which `texel` starts.
    #[inline]
    pub fn seam_of(self, texel: i64) -> i64 {
        self.start + texel * self.scale
    }

    /// Every texel that can show in `pixels`, beginning with the one before the first seam.
    #[inline]
    fn texels_under(self, pixels: &Range<usize>) -> Range<i64> {
        self.texel_at(pixels.start) - 1..self.texel_at(pixels.end - 1) + 1
    }
}

/// Working memory at the resolution of texels.
pub(super) struct TexelScratch {
    texels: Vec<Pixel>,
    seams: Vec<Pixel>,
}

impl Default for TexelScratch {
    fn default() -> Self {
        let row = vec![CLEAR; STRIP_WIDTH + 2 * MARGIN];
        Self { texels: row.clone(), seams: row }
    }
}

/// One row of texels, as wide as a strip of the canvas. Blocks are magnified when first wanted.
pub(super) struct MagnifiedRow {
    /// Which of the layer's rows this is.
    y: Option<i64>,
    /// Blocks that may have something to draw.
    pub visible: Blocks,
    /// Blocks that are sure to hide what is behind them.
    pub opaque: Blocks,
    magnified: Blocks,
    pixels: Vec<Pixel>,
}

impl Default for MagnifiedRow {
    fn default() -> Self {
        Self {
            y: None,
            visible: Blocks::NONE,
            opaque: Blocks::NONE,
            magnified: Blocks::NONE,
            pixels: vec![CLEAR; STRIP_WIDTH + 2 * MARGIN],
        }
    }
}

impl MagnifiedRow {
    pub fn forget(&mut self) {
        self.y = None;
    }

    /// Becomes row `y` of the layer, unless it is that already.
    #[inline]
    pub fn select(&mut self, layer: &Layer, y: i64, across: Axis, width: usize) {
        if self.y == Some(y) {
            return;
        }
        let (mut visible, mut see_through) = (Blocks::NONE, Blocks::NONE);
        layer.survey(y, across.texels_under(&(0..width)), |texels, opacity| {
            // A span also shows in the seam of the texel that follows it.
            let blocks =
                Blocks::touching(across.seam_of(texels.start)..across.seam_of(texels.end) + 1);
            if opacity != Opacity::Clear {
                visible = visible | blocks;
            }
            if opacity != Opacity::Opaque {
                see_through = see_through | blocks;
            }
        });
        self.y = Some(y);
        (self.visible, self.opaque, self.magnified) = (visible, !see_through, Blocks::NONE);
    }

    /// Makes sure that [`Self::pixels`] is right in the blocks that are `wanted`.
    #[inline]
    pub fn magnify(
        &mut self,
        blender: Blender,
        layer: &Layer,
        across: Axis,
        width: usize,
        wanted: Blocks,
        scratch: &mut TexelScratch,
    ) {
        let Some(y) = self.y else { return };
        for run in (wanted & !self.magnified).runs(width) {
            let under = across.texels_under(&run);
            let count = (under.end - under.start) as usize - 1;
            layer.read(under.start, y, &mut scratch.texels[..count + 1]);

            // Mixing a few texels too many is quicker than finishing one at a time.
            let seams = &mut scratch.seams[..count.next_multiple_of(LANES)];
            let (before, texels) = (&scratch.texels, &scratch.texels[1..]);
            blender.mix(seams, before, texels, across.seam_weight);

            let start = (MARGIN as i64 + across.seam_of(under.start + 1)) as usize;
            let scale = across.scale as usize;
            spread(blender, &mut self.pixels[start..][..count * scale], seams, texels, scale);
        }
        self.magnified = self.magnified | wanted;
    }

    #[inline]
    pub fn pixels(&self, run: &Range<usize>) -> &[Pixel] {
        &self.pixels[MARGIN..][run.clone()]
    }
}

/// Writes each seam, followed by `scale - 1` copies of its texel.
fn spread(blender: Blender, out: &mut [Pixel], seams: &[Pixel], texels: &[Pixel], scale: usize) {
    #[inline(always)]
    fn by(scale: usize, out: &mut [Pixel], seams: &[Pixel], texels: &[Pixel]) {
        for (out, (seam, texel)) in out.chunks_exact_mut(scale).zip(seams.iter().zip(texels)) {
            out.fill(*texel);
            out[0] = *seam;
        }
    }
    match blender {
        Blender::Plain => by(scale, out, seams, texels),
        // Given a constant scale, the compiler turns the loop into shuffles.
        Blender::Vector(level) => dispatch!(level, _ => match scale {
            2 => by(2, out, seams, texels),
            3 => by(3, out, seams, texels),
            4 => by(4, out, seams, texels),
            8 => by(8, out, seams, texels),
            _ => by(scale, out, seams, texels),
        }),
    }
}
