//! Blending runs of pixels. Each operation takes eight pixels at a time while it can and finishes
//! one at a time. The plain blender does all of it one at a time, and so serves as the reference.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use super::colour::{self, Pixel};
use super::lanes::{LANES, Lanes};

/// Which instructions do the blending.
#[derive(Clone, Copy)]
pub(super) enum Blender {
    Plain,
    Vector(Level),
}

impl Blender {
    pub fn fastest() -> Self {
        Self::Vector(Level::new())
    }

    /// Lays one colour over `back`.
    #[inline]
    pub fn fill(self, mut back: &mut [Pixel], front: Pixel) {
        if front[3] == 255 {
            return back.fill(front);
        }
        if let Self::Vector(level) = self {
            let groups;
            (groups, back) = back.as_chunks_mut();
            dispatch!(level, simd => for group in groups {
                Lanes::splat(simd, front).over(group);
            });
        }
        for pixel in back {
            *pixel = colour::over(front, *pixel);
        }
    }

    /// Lays `front` over `back`.
    #[inline]
    pub fn over(self, back: &mut [Pixel], front: &[Pixel]) {
        let mut done = 0;
        if let Self::Vector(level) = self {
            done = back.len() / LANES * LANES;
            let groups = back.as_chunks_mut().0.iter_mut().zip(front.as_chunks().0);
            dispatch!(level, simd => for (back, front) in groups {
                Lanes::load(simd, front).over(back);
            });
        }
        for (back, front) in back[done..].iter_mut().zip(&front[done..]) {
            *back = colour::over(*front, *back);
        }
    }

    /// Overwrites `out` with `from`, moved towards `to` by `weight`.
    #[inline]
    pub fn mix(self, out: &mut [Pixel], from: &[Pixel], to: &[Pixel], weight: u16) {
        let mut done = 0;
        if let Self::Vector(level) = self {
            done = out.len() / LANES * LANES;
            let sources = from.as_chunks().0.iter().zip(to.as_chunks().0);
            let groups = out.as_chunks_mut().0.iter_mut().zip(sources);
            dispatch!(level, simd => for (out, (from, to)) in groups {
                let weights = u32x8::splat(simd, weight.into());
                Lanes::load(simd, from).mix(Lanes::load(simd, to), weights).store(out);
            });
        }
        for i in done..out.len() {
            out[i] = colour::mix(from[i], to[i], weight);
        }
    }
}
