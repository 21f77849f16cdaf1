//! The tour, rewinding and playing on a capture, from the real keys and flags.

use crate::SMALL;
use crate::desktop::{Desktop, Playing, wait_for};
use crate::support::column;

/// Ticks in each second of real time, over the next 90 frames.
fn tick_rate(game: &Playing) -> f64 {
    let start = game.logged("time").len();
    game.frames(90);
    let (time, updates) = (game.logged("time"), game.logged("updates"));
    updates[start + 1..time.len()].iter().sum::<f64>() / (time[time.len() - 1] - time[start])
}

#[track_caller]
fn assert_recording_ends_on_its_hash(desktop: &Desktop) {
    let ticks = desktop.folder.output("trace flat.toml --replay run.replay --per tick");
    let hash = column::<String>(&ticks, "hash").pop().unwrap();
    assert!(desktop.folder.read("run.replay").ends_with(&format!("{hash}\n")));
}

#[test]
#[ignore = "needs a desktop"]
fn the_tour_slows_the_ticks_and_leaving_it_puts_the_run_back() {
    let desktop = Desktop::x11();
    for (command, key) in [("", "e"), ("explain", "Escape")] {
        let game = desktop.play(&format!("{command} {SMALL} --record run.replay"));
        let start = game.logged("x")[0];
        if command.is_empty() {
            game.act("key e");
        }
        wait_for("the autopilot", || (game.logged("x").last() > Some(&start)).then_some(()));
        assert!(tick_rate(&game) < 20.0);
        game.act(&format!("key Return sleep 0.2 key Return sleep 0.2 key {key}"));
        wait_for("the run", || (game.logged("x").last() == Some(&start)).then_some(()));
        assert!(tick_rate(&game) > 40.0);
        game.close();
        assert_recording_ends_on_its_hash(&desktop);
    }
}

#[test]
#[ignore = "needs a desktop"]
fn holding_backspace_goes_back_and_play_goes_on_from_there() {
    let desktop = Desktop::x11();
    let game = desktop.play(&format!("{SMALL} --record run.replay"));
    game.act("keydown Right");
    wait_for("a long run", || (game.logged("x").last() > Some(&40.0)).then_some(()));
    game.act("keyup Right keydown BackSpace sleep 1 keyup BackSpace");
    game.idles();
    let before = game.logged("x");
    game.act("key p");
    game.frames(5);
    // A second's hold goes back 1.5 s, at 9 tiles a second.
    let back = before[before.len() - 1] - game.logged("x")[before.len()];
    assert!((5.0..30.0).contains(&back), "{back}");
    game.act("keydown Left");
    game.runs_at(-9.0);
    game.act("keyup Left");
    game.close();
    assert_recording_ends_on_its_hash(&desktop);
}

#[test]
#[ignore = "needs a desktop"]
fn play_and_compare_run_on_a_captures_frames_and_never_write_over_it() {
    let desktop = Desktop::x11();
    let capture = format!("Application,MsBetweenPresents\n{}", "game.exe,100\n".repeat(100));
    desktop.folder.write("slow.csv", &capture);
    for command in ["", "compare"] {
        let game = desktop.play(&format!("{command} {SMALL} --frame-times slow.csv"));
        game.frames(10);
        let mut updates = game.logged("updates");
        updates.sort_by(f64::total_cmp);
        assert_eq!(updates[updates.len() / 2], 6.0, "{command}");
        game.close();
    }
    let refused = desktop.hopstep("--frame-times slow.csv --frame-log slow.csv").output().unwrap();
    assert!(!refused.status.success() && desktop.folder.read("slow.csv") == capture);
}
