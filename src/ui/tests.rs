//! The interface, driven without a window.

use glam::UVec2;

use super::command::Leaving;
use super::state::Tab;
use super::*;
use crate::level::{BUNDLED, CONSTANTS, Value};
use crate::net::LinkSettings;
use crate::play::tests::{Window, parse_replay};
use crate::play::{BlindTest, Game, Monitor, Setup};
use crate::sim::tests::{Jump, Right};
use crate::timing::LoopKind;

fn draw(screen: &mut Screen, game: &Game, size: UVec2) -> Picture {
    let mut picture = Picture::new(size);
    for _ in 0..Picture::PASSES_TO_SETTLE {
        screen.draw(game, Status::default(), headless_input(size, 0.0), &mut picture.canvas());
    }
    picture
}

#[test]
fn every_view_covers_a_picture_of_any_size() {
    let mut window = Window::open("", LoopKind::Interpolate, 144.0);
    window.game.set_monitor(Monitor { hz: 144.0 });
    window.game.set_link(Some(LinkSettings::default()));
    window.hold(&[Right, Jump]).frames(60);
    let mut screen = Screen::default();
    screen.state.overlays = state::Overlays { ghosts: true, trail: true, boxes: true, arcs: true };
    for (index, tab) in [Tab::Tuning, Tab::Loops, Tab::Network, Tab::Game].into_iter().enumerate() {
        window.game.set_panes(&vec!["latest@50".parse().unwrap(); index + 1]);
        (screen.state.tab, screen.state.help) = (tab, index == 1);
        for (size, panel) in [[1, 1], [3, 700], [900, 2], [333, 222], [1281, 721], [2001, 1127]]
            .into_iter()
            .flat_map(|s| [(s, true), (s, false)])
        {
            screen.state.panel = panel;
            let picture = draw(&mut screen, &window.game, size.into());
            let missed = picture.rgba.chunks(4).position(|pixel| pixel[3] != 255);
            assert_eq!(missed, None, "{size:?} with {} panes, panel {panel}", index + 1);
        }
    }
}

#[test]
fn drawing_never_changes_the_game_and_a_paused_picture_never_changes() {
    let mut window = Window::open("movement.run_speed = 99.12345", LoopKind::Predict, 144.0);
    window.hold(&[Right, Jump]).frames(31);
    let mut screen = Screen::default();
    screen.state.panel = true;
    screen.state.obey(Command::Pause, &mut window.game);
    let world = window.pane().world().clone();
    let first = draw(&mut screen, &window.game, UVec2::new(900, 700));
    window.frames(50);
    assert!(first == draw(&mut screen, &window.game, UVec2::new(900, 700)));
    assert!(*window.pane().world() == world && window.game.tuner().unsaved().is_empty());
}

#[test]
fn keys_step_through_loops_rates_and_speeds() {
    let (mut game, mut state) =
        (Window::open("", LoopKind::Interpolate, 60.0).game, state::State::default());
    game.set_monitor(Monitor { hz: 144.0 });
    let mut after = |command| {
        state.obey(command, &mut game);
        format!("{} /{}", game.specs()[0], game.clock.slowdown)
    };
    assert_eq!(after(Command::NextLoop), "latest /1");
    assert_eq!(
        [const { Command::LowerRefresh }; 2].map(&mut after),
        ["latest@72 /1", "latest@48 /1"]
    );
    assert_eq!(
        [const { Command::HigherRefresh }; 3].map(&mut after),
        ["latest@72 /1", "latest /1", "latest@165 /1"]
    );
    assert_eq!(
        [const { Command::SlowMotion }; 5].map(&mut after)[3..],
        ["latest@165 /16", "latest@165 /1"]
    );
    assert_eq!([const { Command::NextLoop }; 5].map(&mut after)[4], "interpolate@165 /1");
}

#[test]
fn unsaved_changes_hold_up_quitting_and_leaving_unless_they_are_carried() {
    let (mut game, mut state) =
        (Window::open("", LoopKind::Interpolate, 60.0).game, state::State::default());
    game.tune(|tuner| tuner.slide(&CONSTANTS[0], Value::Decimal(4.0)));
    assert_eq!(state.obey(Command::Quit, &mut game), None);
    assert_eq!(state.leaving, Some(Leaving::Quit));
    state.obey(Command::Close, &mut game);
    let leave = Command::Leave(Leaving::For(&BUNDLED[1]));
    assert_eq!(state.obey(leave.clone(), &mut game), None);
    assert_eq!(state.leaving, Some(Leaving::For(&BUNDLED[1])));

    state.carry_tuning = true;
    assert_eq!(state.obey(leave, &mut game), Some(Effect::Open(&BUNDLED[1])));
    state.opened(BUNDLED[1].built_in(), &mut game);
    assert_eq!((state.leaving, game.tuner().file.theme.name()), (None, "works"));
    assert_eq!(game.world().level.tuning.movement.run_speed, 4.0);
}

#[test]
fn each_bundled_level_has_a_replay_that_reaches_the_goal_which_leads_to_the_next() {
    for level in &BUNDLED {
        let text = std::fs::read_to_string(format!("levels/{}.replay", level.name)).unwrap();
        let mut setup = Setup::new(level.built_in().unwrap());
        setup.play_back(parse_replay(&text)).unwrap();
        let (mut window, mut state) =
            (Window::new(Game::new(setup), 144.0), state::State::default());
        state.obey(Command::Continue, &mut window.game);
        while window.pane().is_replaying() {
            window.frames(1);
        }
        let progress = &window.pane().world().progress;
        assert!(progress.finished_at.is_some() && progress.deaths == 0, "{}", level.name);
        let effect = state.obey(Command::Continue, &mut window.game);
        assert_eq!(effect, Some(Effect::Open(level.next())));
        state.opened(level.next().built_in(), &mut window.game);
        assert_eq!(window.pane().world().level.theme.name(), level.next().name);
    }
}

#[test]
fn nothing_in_the_picture_gives_a_blind_test_away() {
    let mut game = Window::open("", LoopKind::Interpolate, 60.0).game;
    game.set_monitor(Monitor { hz: 60.0 });
    game.set_panes(&["latest@50,tick=7", "predict"].map(|spec| spec.parse().unwrap()));
    let mut screen = Screen::default();
    (screen.state.panel, screen.state.overlays.ghosts) = (true, true);
    screen.state.blind = Some(BlindTest::start(&mut game, 0));
    let [a, b] = screen.state.blind.as_ref().unwrap().setups.map(|spec| {
        game.set_panes(&[spec]);
        draw(&mut screen, &game, UVec2::new(1280, 720))
    });
    assert!(a == b);
}
