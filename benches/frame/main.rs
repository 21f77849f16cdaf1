//! `cargo bench`: the cost of a frame, as ratios within one run.
//!
//! Contenders take turns, so that a busy machine slows them all alike, and each figure is a
//! median. The game plays the first level's replay at 144 Hz, so the camera moves by a fraction of
//! a pixel on every frame and no frame can be reused.

mod peers;
mod reference;
mod scenes;

use std::hint::black_box;
use std::time::Instant;

use glam::UVec2;
use hopstep::internals::{Picture, Rasteriser};

use peers::{Peer, Sampling, Through, TinySkia, Vello};
use scenes::{Play, first_level, ticks, widened};

const FULL_HD: UVec2 = UVec2::new(1920, 1080);
const ULTRA_HD: UVec2 = UVec2::new(3840, 2160);
const CROWD: usize = 2000;

type Work<'a> = Box<dyn FnMut() + 'a>;

/// The median milliseconds of each piece of work. A turn is a few calls in a row, after a few
/// more that are not counted, since they find the cache full of another's frame.
fn race<const N: usize>(turns: usize, calls: usize, mut contenders: [Work; N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..turns {
        for (work, times) in contenders.iter_mut().zip(&mut times) {
            (0..calls.div_ceil(4)).for_each(|_| work());
            times.extend((0..calls).map(|_| {
                let start = Instant::now();
                work();
                start.elapsed().as_secs_f64() * 1000.0
            }));
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

fn copy(size: UVec2) -> Work<'static> {
    let (mut from, mut to) = (Picture::new(size), Picture::new(size));
    // Pages that were never written are all one page of zeros, which would be too quick to read.
    from.rgba.fill(1);
    Box::new(move || black_box(&mut to.rgba).copy_from_slice(black_box(&from.rgba)))
}

/// Whole frames: the update, the game and the HUD.
fn whole(size: UVec2, prepare: impl FnOnce(&mut Play)) -> Work<'static> {
    let mut play = Play::new(first_level(), size);
    prepare(&mut play);
    Box::new(move || play.whole_frame())
}

/// The game's layers and sprites, with no HUD, drawn by each rasteriser and kind of sampling.
fn by_peers(extra_sprites: usize) -> [Work<'static>; 4] {
    fn by(mut peer: Through<impl Peer + 'static>, extra_sprites: usize) -> Work<'static> {
        let mut play = Play::new(first_level(), FULL_HD);
        Box::new(move || {
            play.advance();
            play.paint(&mut peer, extra_sprites);
            black_box(peer.0.finish());
        })
    }
    let [a, b] = [Sampling::Nearest, Sampling::Bilinear]
        .map(|sampling| by(Vello::target(FULL_HD, sampling), extra_sprites));
    let [c, d] = [Sampling::Nearest, Sampling::Bilinear]
        .map(|sampling| by(TinySkia::target(FULL_HD, sampling), extra_sprites));
    [a, b, c, d]
}

fn row(work: &str, ms: f64, ratio: f64, of: &str, target: Option<(f64, f64)>) {
    let verdict = target.map_or(String::new(), |(low, high)| {
        let limit = if low > 0.0 { format!("at least {low}") } else { format!("at most {high}") };
        format!("{limit}: {}", if (low..=high).contains(&ratio) { "met" } else { "MISSED" })
    });
    println!("{work:<34} {ms:>9.4} ms {ratio:>9.4} {of:<22} {verdict}");
}

fn at_most(limit: f64) -> Option<(f64, f64)> {
    Some((0.0, limit))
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

fn against_peers() {
    let [a, b, c, d] = by_peers(0);
    let [ours, peers @ ..] = race(8, 12, [whole(FULL_HD, |_| {}), a, b, c, d]);
    println!("{:<34} {ours:>9.4} ms", "First level, beside the peers");
    peer_rows(ours, peers, 0, 5.0);

    let mut play = Play::new(first_level(), FULL_HD);
    let crowded = Box::new(move || {
        play.whole_frame();
        play.crowd_over_frame(CROWD);
    });
    let [a, b, c, d] = by_peers(CROWD);
    let [ours, peers @ ..] = race(5, 2, [crowded, a, b, c, d]);
    println!("{:<34} {ours:>9.4} ms", "With 2,000 rotating sprites");
    peer_rows(ours, peers, 1, 4.0);
}

fn against_copies() {
    let four_panes = |play: &mut Play| {
        play.game.set_panes(
            &["latest", "interpolate", "extrapolate", "predict"]
                .map(|pane| pane.parse().expect("a loop's name")),
        );
    };
    let mut huge = Play::new(widened(100), FULL_HD);
    let [copied, frame, four, panel, huge, plain, tick, huge_tick] = race(
        100,
        12,
        [
            copy(FULL_HD),
            whole(FULL_HD, |_| {}),
            whole(FULL_HD, four_panes),
            whole(FULL_HD, |play| play.screen.state.panel = true),
            Box::new(move || huge.whole_frame()),
            whole(FULL_HD, |play| play.screen.rasteriser = Rasteriser::plain()),
            Box::new(ticks(first_level())),
            Box::new(ticks(widened(100))),
        ],
    );
    let [tick, huge_tick] = [tick, huge_tick].map(|ms| ms / scenes::TICKS_A_CALL as f64);
    println!("{:<34} {copied:>9.4} ms", "Copying a 1920x1080 frame");
    row("First level, HUD on", frame, frame / copied, "copies", at_most(4.0));
    row("  with no vector instructions", plain, plain / frame, "times that frame", None);
    row("Four panes", four, four / frame, "times one pane", at_most(1.5));
    row("Tuning panel open", panel, panel / frame, "times without", at_most(2.0));
    row("100 times the tiles: frame", huge, huge / frame, "times the first level", at_most(1.1));
    row(
        "100 times the tiles: tick",
        huge_tick,
        huge_tick / tick,
        "times the first level",
        at_most(1.1),
    );
    row("One tick, saving the previous", tick, tick / copied, "copies", at_most(0.005));

    let threaded = whole(ULTRA_HD, |play| play.screen.rasteriser.set_threads(2));
    let [copied, frame, threaded] =
        race(60, 10, [copy(ULTRA_HD), whole(ULTRA_HD, |_| {}), threaded]);
    println!("{:<34} {copied:>9.4} ms", "Copying a 3840x2160 frame");
    row("First level at 3840x2160", frame, frame / copied, "copies", at_most(4.0));
    row("  on two threads", threaded, threaded / copied, "copies", None);
}

fn main() {
    // `cargo test --all-targets` runs this too, and then only the pictures are checked.
    reference::check_pictures();
    if std::env::args().any(|argument| argument == "--bench") {
        against_copies();
        against_peers();
    }
}
