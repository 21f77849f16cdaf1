//! The framebuffer's way to the screen: pixels, or softbuffer when there is no usable GPU driver.

use std::num::NonZeroU32;
use std::sync::Arc;

use glam::UVec2;
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture, wgpu};
use winit::window::Window;

use super::failure::without_panic;
use crate::raster::Canvas;
use crate::ui::Picture;

pub(super) struct Presenter {
    backend: Backend,
    window_size: UVec2,
    /// The window's size over `divisor`.
    buffer_size: UVec2,
    divisor: u32,
}

enum Backend {
    Gpu(Box<Pixels<'static>>),
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>, Picture),
}

impl Presenter {
    /// Also returns what to tell the user, if it had to fall back.
    pub fn new(window: &Arc<Window>) -> Result<(Self, Option<String>), String> {
        let (backend, note) = match without_panic(|| gpu(window)) {
            Ok(pixels) => (Backend::Gpu(Box::new(pixels)), None),
            Err(why) => {
                let surface = without_panic(|| {
                    softbuffer::Surface::new(
                        &softbuffer::Context::new(window.clone())?,
                        window.clone(),
                    )
                })?;
                let note = format!(
                    "No usable GPU driver ({}), so frames are presented through softbuffer.",
                    why.trim_end_matches('.')
                );
                (Backend::Software(surface, Picture::new(UVec2::ONE)), Some(note))
            }
        };
        Ok((Self { backend, window_size: UVec2::ZERO, buffer_size: UVec2::ONE, divisor: 1 }, note))
    }

    /// Follows the window, which is at least 1x1, with a framebuffer `divisor` times smaller.
    pub fn resize(&mut self, window_size: UVec2, divisor: u32) -> Result<(), String> {
        if (window_size, divisor) == (self.window_size, self.divisor) {
            return Ok(());
        }
        let mut size = (window_size + (divisor - 1)) / divisor;
        match &mut self.backend {
            Backend::Gpu(pixels) => {
                let most = UVec2::splat(pixels.device().limits().max_texture_dimension_2d);
                let surface = window_size.min(most);
                size = size.min(most);
                let resized = pixels
                    .resize_buffer(size.x, size.y)
                    .and_then(|()| pixels.resize_surface(surface.x, surface.y));
                resized.map_err(|error| error.to_string())?;
            }
            Backend::Software(surface, picture) => {
                let [width, height] = window_size
                    .to_array()
                    .map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
                surface.resize(width, height).map_err(|error| error.to_string())?;
                *picture = Picture::new(size);
            }
        }
        (self.window_size, self.buffer_size, self.divisor) = (window_size, size, divisor);
        Ok(())
    }

    pub fn canvas(&mut self) -> Canvas<'_> {
        match &mut self.backend {
            Backend::Gpu(pixels) => {
                Canvas::new(pixels.frame_mut(), self.buffer_size.x, self.buffer_size.y)
            }
            Backend::Software(_, picture) => picture.canvas(),
        }
    }

    /// Waits for vsync, where there is any. Returns whether the frame got there: one can be lost
    /// to a resize, and the next will do.
    pub fn present(&mut self) -> bool {
        match &mut self.backend {
            Backend::Gpu(pixels) => pixels.render().is_ok(),
            Backend::Software(surface, picture) => {
                let Ok(mut target) = surface.buffer_mut() else { return false };
                magnify(picture, self.divisor as usize, &mut target, self.window_size.x as usize);
                target.present().is_ok()
            }
        }
    }
}

/// Into rows of `width` pixels, each `0RGB` in one word, as softbuffer has them.
fn magnify(picture: &Picture, divisor: usize, target: &mut [u32], width: usize) {
    let source_rows = picture.rgba.chunks(4 * picture.size.x as usize);
    for (rows, source) in target.chunks_mut(width * divisor).zip(source_rows) {
        let (first, repeats) = rows.split_at_mut(width.min(rows.len()));
        let packed = source.as_chunks().0.iter().map(|&rgba| u32::from_be_bytes(rgba) >> 8);
        match divisor {
            1 => first.iter_mut().zip(packed).for_each(|(pixel, colour)| *pixel = colour),
            _ => first
                .chunks_mut(divisor)
                .zip(packed)
                .for_each(|(pixels, colour)| pixels.fill(colour)),
        }
        repeats.chunks_exact_mut(width).for_each(|row| row.copy_from_slice(first));
    }
}

fn gpu(window: &Arc<Window>) -> Result<Pixels<'static>, pixels::Error> {
    let size = window.inner_size();
    let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
    // The default present mode may tear.
    let mut pixels =
        PixelsBuilder::new(1, 1, surface).present_mode(wgpu::PresentMode::Fifo).build()?;
    pixels.set_scaling_mode(ScalingMode::Fill);
    // wgpu's own handler panics, even over a surface that a resize has merely outrun.
    pixels.device().on_uncaptured_error(Arc::new(|_| {}));
    Ok(pixels)
}
