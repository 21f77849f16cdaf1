//! The same layers and sprites through vello_cpu and tiny-skia, on one thread. Each converts an
//! image once, reuses its buffers, draws a backdrop as one repeating pattern without its empty top,
//! and is told which images are opaque where it asks.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DAffine2, DVec2, UVec2};
use hopstep::internals::{Colour, Image, Layer, Sprite, Target};
use vello_cpu::kurbo;
use vello_cpu::peniko::{Extend, ImageQuality, ImageSampler};

#[derive(Clone, Copy, PartialEq)]
pub enum Sampling {
    Nearest,
    Bilinear,
}

/// A rectangle, in an image's texels, filled with that image.
pub struct Patch<'a> {
    /// Tells one image from another.
    pub identity: (usize, u16),
    pub image: &'a dyn Fn() -> Image,
    pub to_viewport: DAffine2,
    pub min: DVec2,
    pub max: DVec2,
    /// Left to right. Rows beyond the image repeat its first and last.
    pub repeats: bool,
}

/// A general rasteriser, which draws everything as patches.
pub trait Peer {
    fn size(&self) -> UVec2;
    fn patch(&mut self, patch: Patch);
    /// The frame as RGBA bytes.
    fn finish(&mut self) -> &[u8];
}

pub struct Through<P>(pub P);

impl<P: Peer> Target for Through<P> {
    fn layers(&mut self, scale: u32, layers: &[Layer]) {
        let scale = f64::from(scale);
        let at = |origin| DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, origin);
        for layer in layers {
            match *layer {
                Layer::Backdrop { image, origin } => {
                    let image = image.image();
                    let (mut min, max) =
                        (-origin / scale, (self.0.size().as_dvec2() - origin) / scale);
                    let is_empty = |&y: &u32| {
                        (0..image.width()).step_by(2).all(|x| image.get(x, y) == Colour::CLEAR)
                    };
                    if let Some(last_empty) =
                        (0..image.height()).step_by(8).take_while(is_empty).last()
                    {
                        min.y = min.y.max(f64::from(last_empty));
                    }
                    let identity = (std::ptr::from_ref(image).addr(), 0);
                    self.0.patch(Patch {
                        identity,
                        image: &|| image.clone(),
                        to_viewport: at(origin),
                        min,
                        max,
                        repeats: true,
                    });
                }
                Layer::Tiles { set, cells, columns, origin } => {
                    for (index, number) in
                        cells.iter().enumerate().filter_map(|(index, cell)| Some((index, (*cell)?)))
                    {
                        let corner = DVec2::new((index % columns) as f64, (index / columns) as f64)
                            * 16.0
                            * scale;
                        self.0.patch(Patch {
                            identity: (std::ptr::from_ref(set).addr(), number),
                            image: &|| set.tile(number).expect("the cell names a tile"),
                            to_viewport: at(origin + corner),
                            min: DVec2::ZERO,
                            max: DVec2::splat(16.0),
                            repeats: false,
                        });
                    }
                }
            }
        }
    }

    fn sprite(&mut self, &Sprite { image, to_viewport, .. }: &Sprite) {
        let (size, address) =
            (UVec2::new(image.width(), image.height()), std::ptr::from_ref(image).addr());
        let (identity, max) = ((address, size.x as u16), size.as_dvec2());
        self.0.patch(Patch {
            identity,
            image: &|| image.clone(),
            to_viewport,
            min: DVec2::ZERO,
            max,
            repeats: false,
        });
    }
}

fn bytes(image: &Image) -> Vec<u8> {
    (0..image.height())
        .flat_map(|y| (0..image.width()).flat_map(move |x| image.get(x, y).bytes()))
        .collect()
}

pub struct Vello {
    context: vello_cpu::RenderContext,
    resources: vello_cpu::Resources,
    frame: vello_cpu::Pixmap,
    images: HashMap<(usize, u16), Arc<vello_cpu::Pixmap>>,
    quality: ImageQuality,
}

impl Vello {
    pub fn target(size: UVec2, sampling: Sampling) -> Through<Self> {
        Through(Self {
            context: vello_cpu::RenderContext::new(size.x as u16, size.y as u16),
            resources: vello_cpu::Resources::new(),
            frame: vello_cpu::Pixmap::new(size.x as u16, size.y as u16),
            images: HashMap::new(),
            quality: if sampling == Sampling::Nearest {
                ImageQuality::Low
            } else {
                ImageQuality::Medium
            },
        })
    }
}

impl Peer for Vello {
    fn size(&self) -> UVec2 {
        UVec2::new(self.frame.width().into(), self.frame.height().into())
    }

    fn patch(&mut self, patch: Patch) {
        let pixmap = self.images.entry(patch.identity).or_insert_with(|| {
            let image = (patch.image)();
            let mut pixmap = vello_cpu::Pixmap::new(image.width() as u16, image.height() as u16);
            pixmap.data_as_u8_slice_mut().copy_from_slice(&bytes(&image));
            pixmap.recompute_may_have_transparency();
            Arc::new(pixmap)
        });
        let x_extend = if patch.repeats { Extend::Repeat } else { Extend::Pad };
        let sampler = ImageSampler { x_extend, quality: self.quality, ..ImageSampler::default() };
        self.context.set_transform(kurbo::Affine::new(patch.to_viewport.to_cols_array()));
        self.context.set_paint(vello_cpu::Image {
            image: vello_cpu::ImageSource::Pixmap(pixmap.clone()),
            sampler,
        });
        self.context.fill_rect(&kurbo::Rect::new(
            patch.min.x,
            patch.min.y,
            patch.max.x,
            patch.max.y,
        ));
    }

    fn finish(&mut self) -> &[u8] {
        self.context.flush();
        self.context.render(&mut self.frame, &mut self.resources);
        self.context.reset();
        self.frame.data_as_u8_slice()
    }
}

pub struct TinySkia {
    frame: tiny_skia::Pixmap,
    images: HashMap<(usize, u16), tiny_skia::Pixmap>,
    quality: tiny_skia::FilterQuality,
}

impl TinySkia {
    pub fn target(size: UVec2, sampling: Sampling) -> Through<Self> {
        use tiny_skia::FilterQuality::{Bilinear, Nearest};
        let frame = tiny_skia::Pixmap::new(size.x, size.y).expect("a frame has a size");
        Through(Self {
            frame,
            images: HashMap::new(),
            quality: if sampling == Sampling::Nearest { Nearest } else { Bilinear },
        })
    }
}

impl Peer for TinySkia {
    fn size(&self) -> UVec2 {
        UVec2::new(self.frame.width(), self.frame.height())
    }

    fn patch(&mut self, patch: Patch) {
        use tiny_skia::{IntSize, Paint, Pattern, Pixmap, Rect, SpreadMode, Transform};
        let pixmap = self.images.entry(patch.identity).or_insert_with(|| {
            let image = (patch.image)();
            // It repeats both ways or neither, so a backdrop gets its last row again below.
            let below = if patch.repeats { image.height() } else { 0 };
            let row =
                |y: u32| if y < image.height() + below / 2 { y.min(image.height() - 1) } else { 0 };
            let image =
                Image::from_fn(image.width(), image.height() + below, |x, y| image.get(x, row(y)));
            IntSize::from_wh(image.width(), image.height())
                .and_then(|size| Pixmap::from_vec(bytes(&image), size))
                .expect("an image has a size")
        });
        let spread = if patch.repeats { SpreadMode::Repeat } else { SpreadMode::Pad };
        let shader =
            Pattern::new(pixmap.as_ref(), spread, self.quality, 1.0, Transform::identity());
        let [a, b, c, d, e, f] = patch.to_viewport.to_cols_array().map(|number| number as f32);
        let (min, max) = (patch.min.as_vec2(), patch.max.as_vec2());
        if let Some(area) = Rect::from_ltrb(min.x, min.y, max.x, max.y) {
            let paint = Paint { shader, anti_alias: false, ..Paint::default() };
            self.frame.fill_rect(area, &paint, Transform::from_row(a, b, c, d, e, f), None);
        }
    }

    fn finish(&mut self) -> &[u8] {
        self.frame.data()
    }
}
