//! Nobody may win by drawing less: every picture is held against a supersampled one.

use glam::{DVec2, UVec2};
use hopstep::internals::{Picture, Rasteriser, Viewport};

use super::crowd::{Crowded, whole};
use super::rasterisers::{Patch, Peer, Sampling, Through, TinySkia, Vello};

/// Samples along each side of a pixel.
const SAMPLES: u32 = 4;

/// Looks up one texel for every sample, with no cleverness at all.
struct Reference {
    size: UVec2,
    samples: Vec<[u8; 4]>,
    frame: Vec<u8>,
}

impl Peer for Reference {
    fn size(&self) -> UVec2 {
        self.size
    }

    fn patch(&mut self, Patch { image, to_viewport, min, max, .. }: Patch) {
        let (image, to_image, grid) = (image(), to_viewport.inverse(), self.size * SAMPLES);
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)]
            .map(|corner| to_viewport.transform_point2(corner) * f64::from(SAMPLES));
        let first = corners.into_iter().fold(DVec2::INFINITY, DVec2::min).as_uvec2();
        let end = corners.into_iter().fold(DVec2::ZERO, DVec2::max).ceil().as_uvec2().min(grid);
        for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
            let texel =
                to_image.transform_point2((UVec2::new(x, y).as_dvec2() + 0.5) / f64::from(SAMPLES));
            if texel.cmpge(min).all() && texel.cmplt(max).all() {
                let front = image
                    .get(
                        texel.x.rem_euclid(image.width().into()) as u32,
                        (texel.y as u32).min(image.height() - 1),
                    )
                    .bytes();
                let back = &mut self.samples[(y * grid.x + x) as usize];
                *back = std::array::from_fn(|c| {
                    front[c] + (u32::from(back[c]) * u32::from(255 - front[3]) / 255) as u8
                });
            }
        }
    }

    fn finish(&mut self) -> &[u8] {
        let width = self.size.x;
        let mean = |pixel: u32, channel: usize| {
            let corner = (pixel / width * width * SAMPLES + pixel % width) * SAMPLES;
            let sample = |n: u32| {
                u32::from(
                    self.samples[(corner + n / SAMPLES * width * SAMPLES + n % SAMPLES) as usize]
                        [channel],
                )
            };
            (((0..SAMPLES * SAMPLES).map(sample).sum::<u32>() + SAMPLES * SAMPLES / 2)
                / (SAMPLES * SAMPLES)) as u8
        };
        self.frame = (0..self.size.element_product())
            .flat_map(|pixel| [0, 1, 2, 3].map(|channel| mean(pixel, channel)))
            .collect();
        &self.frame
    }
}

/// Panics unless our picture is at least as close to the reference as each peer's.
pub fn check_pictures() {
    let size = crate::FULL_HD;
    for (scene, extra_sprites) in [("First level", 0), ("With 2,000 sprites", super::CROWD)] {
        let mut play = Crowded::new();
        let samples = vec![[0; 4]; (size * SAMPLES).element_product() as usize];
        let truth = drawn(
            &mut play,
            Through(Reference { size, samples, frame: Vec::new() }),
            extra_sprites,
        );
        let error = |picture: &[u8]| {
            let differences = picture.iter().zip(&truth).map(|(a, b)| f64::from(a.abs_diff(*b)));
            differences.sum::<f64>() / f64::from(3 * size.element_product())
        };

        let (mut picture, rasteriser) = (Picture::new(size), &mut Rasteriser::new());
        play.paint(
            &mut Viewport { rasteriser, canvas: &mut picture.canvas(), area: whole(size) },
            extra_sprites,
        );
        let ours = error(&picture.rgba);
        let vello = error(&drawn(&mut play, Vello::target(size, Sampling::Nearest), extra_sprites));
        let skia =
            error(&drawn(&mut play, TinySkia::target(size, Sampling::Nearest), extra_sprites));
        println!(
            "{scene}: mean error in 255ths: ours {ours:.3}, vello_cpu {vello:.3}, tiny-skia \
             {skia:.3}"
        );
        assert!(ours <= vello && ours <= skia, "our picture is worse than a peer's");
        assert!(vello.max(skia) < 8.0, "a peer is not drawing the same scene");
    }
}

fn drawn(play: &mut Crowded, mut peer: Through<impl Peer>, extra_sprites: usize) -> Vec<u8> {
    play.paint(&mut peer, extra_sprites);
    peer.0.finish().to_vec()
}
