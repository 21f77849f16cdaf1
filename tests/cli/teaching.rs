//! Pictures of the tour, the eye view, and panes with their own frames or values.

use std::collections::HashSet;

use super::{Folder, assert_refused};

fn shot(folder: &Folder, arguments: &str) -> Vec<u8> {
    folder.output(&format!("shot {arguments} --size 400x360 -o a.png"));
    std::fs::read(folder.path("a.png")).unwrap()
}

#[test]
fn each_step_of_the_tour_has_a_picture_of_its_own_and_there_are_six() {
    let folder = Folder::new();
    let steps = (1..=6).map(|step| shot(&folder, &format!("flat.toml --explain {step} --at 2")));
    assert_eq!(steps.collect::<HashSet<_>>().len(), 6);
    for step in [0, 7] {
        assert_refused(&folder, &format!("shot flat.toml --explain {step} -o a.png"), 2, "1..=6");
    }
    assert_refused(&folder, "shot flat.toml --explain 1 --loop latest -o a.png", 2, "--loop");
}

#[test]
fn a_gif_of_the_tour_keeps_real_time() {
    let folder = Folder::new();
    folder.output("shot flat.toml --explain 4 --duration 0.2 --size 300x300 -o a.gif");
    let file = std::fs::File::open(folder.path("a.gif")).unwrap();
    let frames = gif::DecodeOptions::new().read_info(file).unwrap().into_iter();
    assert_eq!(frames.map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), [4; 6]);
}

#[test]
fn the_eye_sees_latest_otherwise_than_one_frame_shows_it() {
    let folder = Folder::new();
    let panes = "flat.toml --pane latest@144 --pane interpolate@144 --no-hud --at 1";
    assert_ne!(shot(&folder, panes), shot(&folder, &format!("{panes} --eye")));
    assert_refused(&folder, "shot flat.toml --eye --duration 1 -o a.gif", 2, "--duration");
}

#[test]
fn panes_take_a_capture_and_values_of_their_own() {
    let folder = Folder::new();
    folder.write("frames.txt", "10\n30\n".repeat(50));
    let with =
        |rest: &str| shot(&folder, &format!("flat.toml --no-hud --at 1.03 --pane latest {rest}"));
    let pictures = [
        with("--pane interpolate"),
        with("--pane interpolate --frame-times frames.txt"),
        with("--pane preset=floaty"),
        with("--pane interpolate,movement.run_speed=3"),
    ];
    assert_eq!(pictures.into_iter().collect::<HashSet<_>>().len(), 4);
    assert_refused(&folder, "shot flat.toml --pane preset=flaoty -o a.png", 2, "floaty");
}
