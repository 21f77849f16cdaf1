//! `hopstep::timing` in a game of your own, with a terminal standing in for the window.
//! `cargo run --example adopt` prints where each frame draws one jump.

use std::time::{Duration, Instant};

use hopstep::timing::{FixedStep, PressLatch, States};

#[derive(Clone, Default)]
struct Player {
    height: f32,
    speed: f32,
}

impl Player {
    fn step(&mut self, jump: bool, seconds: f32) {
        self.speed = if jump { 20.0 } else { self.speed - 120.0 * seconds };
        self.height = (self.height + self.speed * seconds).max(0.0);
    }
}

fn main() {
    let mut fixed = FixedStep::default(); // 60 ticks a second
    let mut player = States::new(Player::default());
    let mut jump = PressLatch::new();
    let mut last_frame = Instant::now();

    jump.press(); // In your key handler.
    for _ in 0..50 {
        let now = Instant::now();
        let alpha = fixed.advance(now - last_frame, |tick| {
            player.advance(|player| player.step(jump.take(), tick.as_secs_f32()));
        });
        last_frame = now;
        let (from, to) = (player.previous().height, player.current().height);
        draw(from + (to - from) * alpha, alpha);
    }
}

fn draw(height: f32, alpha: f32) {
    println!("alpha {alpha:.2} |{}o", " ".repeat((height * 30.0) as usize));
    std::thread::sleep(Duration::from_secs(1) / 144); // As waiting for vsync would.
}
