use std::sync::Arc;

use super::section::{about_the_coins, about_the_goal};
use super::*;
use crate::app::gui::minimap::Block;
use crate::level::tests::level;

/// The default jump clears the wall, and one of 2 tiles does not.
const WALL: [&str; 5] = ["........", "...#..o.", "...#....", "Po.#...G", "########"];

fn jumping(tiles: f64) -> Arc<Level> {
    Arc::new(level(&format!("movement.jump_height = {tiles}"), &WALL))
}

fn switched_on(level: &Arc<Level>) -> Reach {
    let mut reach = Reach::default();
    reach.obey(ReachCommand::Switch(true));
    reach.update(level, Time::ZERO);
    reach
}

fn finish(reach: &mut Reach) {
    (0..50_000).for_each(|_| reach.work());
    assert!(!reach.has_work());
}

/// The headline, and the line about the coins.
fn words(reach: &Reach) -> (String, String) {
    let answer = reach.answer.as_ref().unwrap();
    (about_the_goal(answer).0, about_the_coins(answer).unwrap_or_default().0)
}

fn map(reach: &Reach) -> Vec<String> {
    let glyph = |block: &Block| match block {
        Block { is_marked: true, .. } => '+',
        Block { has_ground: true, .. } => '#',
        _ => '.',
    };
    let rows = reach.answer.as_ref().unwrap().minimap.rows();
    rows.map(|row| row.iter().map(glyph).collect()).collect()
}

#[test]
fn it_does_nothing_while_it_is_off() {
    let mut reach = Reach::default();
    reach.update(&jumping(3.5), Time::ZERO);
    assert!(!reach.has_work());

    let mut reach = switched_on(&jumping(2.0));
    (0..5).for_each(|_| reach.work());
    reach.obey(ReachCommand::Switch(false));
    reach.update(&jumping(3.5), Time::ZERO);
    finish(&mut reach);
    assert!(reach.answer.is_none());
}

#[test]
fn a_level_is_broken_and_mended_and_no_old_answer_outlives_a_change() {
    let mut reach = switched_on(&jumping(3.5));
    finish(&mut reach);
    let solved = words(&reach);
    assert!(solved.0.starts_with("Yes, in ") && solved.1 == "Every coin can be reached (2).");

    reach.update(&jumping(3.5), Time::ZERO);
    assert!(!reach.has_work(), "an equal level is no change");

    reach.update(&jumping(2.0), Time::ZERO);
    assert_eq!(
        words(&reach),
        ("No route yet: 7 tiles short of the goal.".into(), "Reached so far: 0 of 2 coins.".into())
    );
    assert_eq!(map(&reach)[4], "+#######", "only the start has been stood on");
    finish(&mut reach);
    assert_eq!(
        words(&reach),
        ("No route found: 5 tiles short of the goal.".into(), "Not reached: 1 of 2 coins.".into())
    );
    assert_eq!(map(&reach), ["........", "...#....", "...#....", "...#....", "+++#####"]);

    reach.update(&jumping(3.5), Time::ZERO);
    finish(&mut reach);
    assert_eq!(words(&reach), solved);
    assert!(!solved.0.contains("dash"));

    let dashing = level("[movement]\njump_height = 2\ndash_distance = 4", &WALL);
    reach.update(&Arc::new(dashing), Time::ZERO);
    finish(&mut reach);
    assert!(words(&reach).0.ends_with(" s, using dash."));
}

#[test]
fn ground_that_shares_a_block_with_a_coin_still_shows() {
    let (top, floor) = (format!("P{}", ".".repeat(359)), format!("#{}#o", ".".repeat(357)));
    let reach = switched_on(&Arc::new(level("", &[&top, &floor])));
    assert_eq!(&map(&reach)[1][178..], ".#");
}

#[test]
fn an_edited_map_is_read_again_and_a_large_one_is_shown_whole() {
    let mut reach = switched_on(&jumping(3.5));
    finish(&mut reach);
    let (air, floor) = (".".repeat(3600), ".".repeat(3599) + "#");
    let rows = [&["P", "#"], &[&air[..]; 157][..], &[&floor]].concat();
    reach.update(&Arc::new(level("", &rows)), Time::ZERO);
    finish(&mut reach);
    assert_eq!(words(&reach), ("This level has no goal.".into(), String::new()));
    let map = map(&reach);
    assert_eq!((map.len(), &map[0][..2], &map[79][178..]), (80, "+.", ".#"));
}

#[test]
fn the_ghost_runs_to_the_goal_smoothly_and_then_leaves() {
    let level = jumping(3.5);
    let mut reach = switched_on(&level);
    reach.obey(ReachCommand::PlayGhost);
    assert!(reach.followed().is_none(), "there is no route yet");
    finish(&mut reach);
    reach.obey(ReachCommand::PlayGhost);

    let (mut seconds, mut has_finished) = (Vec::new(), false);
    for frame in 0..2000 {
        reach.update(&level, Time::from_secs_f64(100.0 + f64::from(frame) / 144.0));
        let Some(ghost) = reach.followed() else { break };
        let (scene, world) = (ghost.scene(), ghost.world());
        seconds.push(scene.seconds);
        has_finished = world.progress.finished_at.is_some();
    }
    assert!(has_finished && reach.followed().is_none());
    assert!(seconds[4..].windows(2).all(|pair| ((pair[1] - pair[0]) * 144.0 - 1.0).abs() < 0.01));
}

#[test]
fn the_ghost_of_an_old_route_goes_when_the_level_changes() {
    let mut reach = switched_on(&jumping(3.5));
    finish(&mut reach);
    reach.obey(ReachCommand::PlayGhost);
    assert!(reach.followed().is_some());
    reach.update(&jumping(3.6), Time::ZERO);
    assert!(reach.followed().is_none());
}

#[test]
fn the_tightest_jump_follows_the_constants_and_the_ghost_repeats_it() {
    let gap = |coyote_time: f64| {
        let toml = format!("movement.coyote_time = {coyote_time}");
        Arc::new(level(&toml, &["P........................G", "################......####"]))
    };
    let detail = |reach: &Reach| about_the_goal(reach.answer.as_ref().unwrap()).2;
    let mut reach = switched_on(&gap(0.0));
    finish(&mut reach);
    assert!(detail(&reach).ends_with("ms, frame-perfect"), "{}", detail(&reach));
    let level = gap(0.25);
    reach.update(&level, Time::ZERO);
    finish(&mut reach);
    assert!(detail(&reach).ends_with("ms, easy"), "{}", detail(&reach));

    reach.obey(ReachCommand::ShowTightest);
    let is_grounded: Vec<bool> = (0..480)
        .map(|frame| {
            reach.update(&level, Time::from_secs_f64(f64::from(frame) / 60.0));
            reach.followed().unwrap().world().player.is_grounded()
        })
        .collect();
    assert!(is_grounded.windows(2).filter(|pair| pair == &[true, false]).count() >= 3);
}
