//! Our rasteriser against vello_cpu and tiny-skia, which are built only with `--features peers`.

mod crowd;
mod rasterisers;
mod reference;

use std::hint::black_box;

use crowd::Crowded;
use rasterisers::{Peer, Sampling, Through, TinySkia, Vello};
pub use reference::check_pictures;

use crate::{FULL_HD, Work, race, row, whole};

const CROWD: usize = 2000;

/// The game's layers and sprites, with no HUD, drawn by each rasteriser and kind of sampling.
fn by_peers(extra_sprites: usize) -> [Work<'static>; 4] {
    fn by(mut peer: Through<impl Peer + 'static>, extra_sprites: usize) -> Work<'static> {
        let mut scene = Crowded::new();
        Box::new(move || {
            scene.play.advance();
            scene.paint(&mut peer, extra_sprites);
            black_box(peer.0.finish());
        })
    }
    let [a, b] = [Sampling::Nearest, Sampling::Bilinear]
        .map(|sampling| by(Vello::target(FULL_HD, sampling), extra_sprites));
    let [c, d] = [Sampling::Nearest, Sampling::Bilinear]
        .map(|sampling| by(TinySkia::target(FULL_HD, sampling), extra_sprites));
    [a, b, c, d]
}

fn peer_rows(ours: f64, peers: [f64; 4], judged: usize, least: f64) {
    let names =
        ["vello_cpu, nearest", "vello_cpu, bilinear", "tiny-skia, nearest", "tiny-skia, bilinear"];
    for (index, (name, ms)) in names.into_iter().zip(peers).enumerate() {
        row(
            &format!("  {name}"),
            ms,
            ms / ours,
            "times ours",
            (index == judged).then_some((least, f64::INFINITY)),
        );
    }
}

pub fn run() {
    let [a, b, c, d] = by_peers(0);
    let [ours, peers @ ..] = race(8, 12, [whole(FULL_HD, |_| {}), a, b, c, d]);
    println!("{:<34} {ours:>9.4} ms", "First level, beside the peers");
    peer_rows(ours, peers, 0, 5.0);

    let mut scene = Crowded::new();
    let ours = Box::new(move || {
        scene.play.whole_frame();
        scene.crowd_over_frame(CROWD);
    });
    let [a, b, c, d] = by_peers(CROWD);
    let [ours, peers @ ..] = race(5, 2, [ours, a, b, c, d]);
    println!("{:<34} {ours:>9.4} ms", "With 2,000 rotating sprites");
    peer_rows(ours, peers, 1, 4.0);
}
