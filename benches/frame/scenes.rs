//! What is drawn and stepped: the first level as its replay plays it.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use glam::UVec2;
use hopstep::internals::*;
use hopstep::timing::{TickRate, Time};

const HZ: f64 = 144.0;
pub const TICKS_A_CALL: usize = 1500;

pub fn first_level() -> LevelFile {
    BUNDLED[0].built_in().expect("the first level is valid")
}

/// The first level, with its terrain repeated to the right until it has `times` the tiles.
pub fn widened(times: usize) -> LevelFile {
    let mut file = first_level();
    let map = &file.course.map;
    let again = |&tile: &Tile| if tile == Tile::Start { Tile::Empty } else { tile };
    let tiles = map.rows().flat_map(|row| {
        row.iter().copied().chain(row.iter().map(again).cycle().take(row.len() * (times - 1)))
    });
    let map =
        Map::new(map.size().x as usize * times, tiles.collect()).expect("it is within the limits");
    Arc::make_mut(&mut file.course).map = map;
    file
}

fn game(file: LevelFile) -> Game {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/meadow.replay");
    let replay =
        Replay::read(&path, TickRate::default(), &Disk).expect("the first level has a replay");
    Game::new(Setup { replay: Some(Arc::new(replay)), ..Setup::new(file) })
}

/// Each call runs the replay's first ticks from the start, saving the previous state before each.
pub fn ticks(file: LevelFile) -> impl FnMut() {
    let (mut game, mut inputs) = (game(file), Vec::<Input>::new());
    let start: World = game.world().clone();
    let tick = game.first_pane().tick_rate().period();
    for frame in 0..=TICKS_A_CALL as u32 {
        game.frame(tick * frame, &mut |update| inputs.push(update.input));
    }
    move || {
        let (mut previous, mut current) = (start.clone(), start.clone());
        for &input in &inputs {
            black_box(&mut previous).clone_from(&current);
            black_box(current.step(input, tick));
        }
    }
}

pub struct Play {
    pub game: Game,
    pub screen: Screen,
    pub picture: Picture,
    frame: u32,
    stats: FrameStats,
}

impl Play {
    pub fn new(file: LevelFile, size: UVec2) -> Self {
        let mut game = game(file);
        game.set_monitor(Monitor { hz: HZ });
        game.keep_history();
        let (screen, picture) = (Screen::default(), Picture::new(size));
        let mut play = Self { game, screen, picture, frame: 0, stats: FrameStats::default() };
        // Until the camera is under way.
        (0..300).for_each(|_| play.advance());
        play
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.frame) / HZ
    }

    pub fn advance(&mut self) {
        self.frame += 1;
        self.game.frame(Time::from_secs_f64(self.seconds()), &mut |_| {});
        let is_moving = self.game.first_pane().is_replaying() || self.game.is_on_autopilot();
        assert!(is_moving, "the benchmark has outrun the replay");
        let draw_ms = 1.5 + self.seconds().sin();
        self.stats.push(FrameCost {
            interval_ms: 1000.0 / HZ,
            update_ms: 0.01,
            draw_ms,
            present_ms: 3.0,
        });
    }

    /// What the window does for a frame, short of presenting it.
    pub fn whole_frame(&mut self) {
        self.advance();
        let status = Status::of_window(&self.stats, false);
        let input = headless_input(self.picture.size, self.seconds());
        self.screen.draw(&self.game, status, input, &mut self.picture.canvas());
        black_box(&self.picture);
    }
}
