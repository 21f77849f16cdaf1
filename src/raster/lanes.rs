//! The arithmetic of `colour`, on eight pixels at once and with the same results to the bit.
//!
//! Everything here must be inlined into a `dispatch!`, which is what compiles it for the
//! processor's own instructions. A call left standing would be many times slower.

use fearless_simd::{Simd, prelude::*, u8x32, u16x16, u32x8};

use super::colour::{BLACK, Pixel, WHOLE};

/// How many pixels are worked on at once.
pub(super) const LANES: usize = 8;

/// Eight pixels, with each channel widened to 16 bits so that there is room to multiply.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd> {
    red_blue: u16x16<S>,
    green_alpha: u16x16<S>,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn load(simd: S, pixels: &[Pixel; LANES]) -> Self {
        Self::widen(u8x32::from_slice(simd, pixels.as_flattened()).bitcast())
    }

    #[inline(always)]
    pub fn splat(simd: S, pixel: Pixel) -> Self {
        Self::widen(u32x8::splat(simd, u32::from_le_bytes(pixel)))
    }

    #[inline(always)]
    pub fn widen(pixels: u32x8<S>) -> Self {
        let pairs: u16x16<S> = pixels.bitcast();
        Self { red_blue: pairs & 0xff, green_alpha: pairs >> 8 }
    }

    #[inline(always)]
    fn narrow(self) -> u8x32<S> {
        (self.red_blue | (self.green_alpha << 8)).bitcast()
    }

    #[inline(always)]
    pub fn store(self, pixels: &mut [Pixel; LANES]) {
        self.narrow().store_slice(pixels.as_flattened_mut());
    }

    #[inline(always)]
    pub fn multiply(self, other: Self) -> Self {
        Self {
            red_blue: multiply(self.red_blue, other.red_blue),
            green_alpha: multiply(self.green_alpha, other.green_alpha),
        }
    }

    /// Mixes each pixel by its own weight.
    #[inline(always)]
    pub fn mix(self, to: Self, weights: u32x8<S>) -> Self {
        let weights = for_both_channels(weights);
        Self {
            red_blue: mix(self.red_blue, to.red_blue, weights),
            green_alpha: mix(self.green_alpha, to.green_alpha, weights),
        }
    }

    /// Lays these pixels over `back`, in place.
    #[inline(always)]
    pub fn over(self, back: &mut [Pixel; LANES]) {
        let simd = self.red_blue.simd;
        let alpha = self.green_alpha.bitcast::<u32x8<S>>() >> 16;
        let transparency = for_both_channels(alpha) ^ 0xff;
        let showing = Self::load(simd, back)
            .multiply(Self { red_blue: transparency, green_alpha: transparency });
        let sum = self.narrow().saturating_add(showing.narrow());
        (sum | Self::splat(simd, BLACK).narrow()).store_slice(back.as_flattened_mut());
    }
}

#[inline(always)]
fn for_both_channels<S: Simd>(per_pixel: u32x8<S>) -> u16x16<S> {
    (per_pixel | (per_pixel << 16)).bitcast()
}

#[inline(always)]
fn multiply<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

#[inline(always)]
fn mix<S: Simd>(from: u16x16<S>, to: u16x16<S>, weights: u16x16<S>) -> u16x16<S> {
    // This form needs one multiplication. The difference may wrap round, but the sum wraps back.
    ((from << 8) + (to - from) * weights + WHOLE / 2) >> 8
}
