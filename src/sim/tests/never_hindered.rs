//! Nothing slows or kills the player without cause: not a ceiling that it fits under, not the
//! roof of its own lift, and not its own jump.

use glam::DVec2;
use proptest::prelude::*;

use super::properties::any_updates;
use super::*;
use crate::level::tests::seeded;
use crate::timing::Time;

fn any_simulation() -> impl Strategy<Value = String> {
    let rate = prop_oneof![2 => Just(60), 1 => 5..30, 2 => 30..250];
    (rate, prop::sample::select(&["exact", "euler"])).prop_map(|(rate, name)| {
        format!("[simulation]\ntick_rate = {rate}\nintegrator = '{name}'\n")
    })
}

fn ticks_in(run: &Run, seconds: f64) -> usize {
    (seconds * f64::from(run.world.level.tuning.simulation.tick_rate.hz())).ceil() as usize
}

/// Round numbers put a step's end exactly on a corner, so they are picked as often as any others.
fn round_or_any(round: &'static [f64], any: std::ops::Range<f64>) -> impl Strategy<Value = f64> {
    prop_oneof![prop::sample::select(round), any]
}

/// Ground whose columns each rise by -1, 0 or 1, under the lowest ceiling that a player of `size`
/// fits under all the way. The start is in the third column.
fn tunnel(rises: &[i32], size: DVec2) -> Vec<String> {
    const ROWS: i32 = 32;
    let mut edges = vec![ROWS / 2 + 2];
    for rise in rises {
        edges.push(edges[edges.len() - 1] - rise);
    }
    let ground_at = |x: f64| {
        let column = (x.max(0.0) as usize).min(rises.len() - 1);
        f64::from(edges[column]) - f64::from(rises[column]) * (x - column as f64)
    };
    let glyph = |column: usize, row: i32| {
        // While the body is under this column, it stands on something within its width of it.
        let (from, to) = (column as f64 - size.x, column as f64 + 1.0 + size.x);
        let corners = (from.ceil() as i32..=to as i32).map(f64::from).chain([from, to]);
        let head = corners.map(ground_at).fold(f64::INFINITY, f64::min) - size.y;
        let top = edges[column].min(edges[column + 1]);
        match rises[column] {
            1 if row == top => '/',
            -1 if row == top => '\\',
            _ if row >= top || f64::from(row + 1) <= head + 1e-12 => '#',
            _ if column == 2 && row == top - 1 => 'P',
            _ => '.',
        }
    };
    (0..ROWS).map(|row| (0..rises.len()).map(|column| glyph(column, row)).collect()).collect()
}

fn mirrored(row: &str) -> String {
    let flip = |glyph| match glyph {
        '/' => '\\',
        '\\' => '/',
        other => other,
    };
    row.chars().rev().map(flip).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_run_keeps_its_speed_through_any_sloping_tunnel_that_the_player_fits(
        rises in prop::collection::vec(-1..=1, 1..12),
        width in round_or_any(&[0.5, 0.7, 1.0], 0.1..2.0),
        height in round_or_any(&[0.9, 1.0, 1.9], 0.1..2.5),
        speed in round_or_any(&[6.0, 9.0, 15.0, 30.0], 2.0..60.0),
        simulation in any_simulation(),
        leftward: bool,
    ) {
        let rises = [&[0; 5], &rises[..], &[0; 20]].concat();
        let mut rows = tunnel(&rises, DVec2::new(width, height));
        if leftward {
            rows = rows.iter().map(|row| mirrored(row)).collect();
        }
        let toml = format!(
            "{simulation}[movement]\nrun_speed = {speed}\naccel_time = 0\n\
             [player]\nwidth = {width}\nheight = {height}\n"
        );
        let mut run = Run::new(&toml, &rows.iter().map(String::as_str).collect::<Vec<_>>());
        let ticks = ticks_in(&run, (rises.len() - 20) as f64 / speed);
        for player in run.hold(ticks, &[if leftward { Left } else { Right }]) {
            prop_assert!(player.velocity.x.abs() == speed, "{player:?}\n{}", rows.join("\n"));
        }
    }

    #[test]
    fn a_cage_of_platforms_never_crushes_its_rider(
        sides in Just(vec![0, 1, 2, 3]).prop_shuffle(),
        spare in round_or_any(&[0.0, 0.1], 0.0..0.6),
        legs in prop::collection::vec((-2..=2, -2..=2), 1..4),
        speed in round_or_any(&[3.0, 7.0], 0.5..80.0),
        simulation in any_simulation(),
        keys in prop::collection::vec(prop::sample::subsequence(&[Left, Right, Jump], 0..3), 1..8),
    ) {
        // The floor, the roof and the two walls, round feet that start at (20.5, 20).
        let (width, height) = (0.7 + 2.0 * spare, 0.9 + spare);
        let (left, top) = (20.5 - width / 2.0, 20.0 - height);
        let boxes = [
            ([left - 0.5, 20.0], [width + 1.0, 0.5]),
            ([left - 0.5, top - 0.5], [width + 1.0, 0.5]),
            ([left - 0.5, top], [0.5, height]),
            ([left + width, top], [0.5, height]),
        ];
        let mut toml = simulation;
        for ([x, y], size) in sides.iter().map(|&side| boxes[side]) {
            let stops = [(0, 0)].iter().chain(&legs);
            let path: Vec<_> =
                stops.map(|&(dx, dy)| [x + f64::from(4 * dx), y + f64::from(4 * dy)]).collect();
            toml += &format!("[[platform]]\nsize = {size:?}\npath = {path:?}\nspeed = {speed}\n");
        }
        let (sky, start) = (".".repeat(40), ".".repeat(20) + "P");
        let rows = [vec![&sky[..]; 19], vec![&start[..]], vec![&sky[..]; 20]].concat();
        let mut run = Run::new(&toml, &rows);
        for keys in keys {
            run.hold(ticks_in(&run, 0.5), &keys);
            prop_assert_eq!(run.world.progress.deaths, 0);
            let floor = sides.iter().position(|&side| side == 0).unwrap();
            let corner = run.world.level.course.platforms[floor].route.position(run.world.time);
            let inside = Aabb::from_corner(corner + DVec2::new(0.5, -height), DVec2::new(width, height));
            prop_assert!(inside.meets(run.world.level.body_at(run.player().position)));
        }
    }

    #[test]
    fn a_jump_never_lowers_upward_speed(level in any_level(), updates in any_updates()) {
        let mut world = World::new(level);
        for (input, length) in updates {
            world.step(input, length);
            let mut jumped = world.clone();
            jumped.step(Input::default().then(Jump.into()), Time::ZERO);
            let (before, after) = (world.player.velocity.y, jumped.player.velocity.y);
            prop_assert!(before >= 0.0 || after <= before * (1.0 - 1e-12), "{before} to {after}");
        }
    }

    #[test]
    fn no_presses_of_jump_take_height_from_a_spring(
        mechanic in prop::sample::select(&["air_jumps = 3", "wall_jump_height = 2"]),
        apex_gravity in round_or_any(&[1.0], 0.1..1.0),
        // Not under Euler, which loses half a step's travel from every launch.
        rate in prop_oneof![Just(60), 5..250],
        presses in prop::collection::vec((0.0..0.4, 0.001..0.2), 1..4),
    ) {
        let toml = format!(
            "simulation.tick_rate = {rate}\n[movement]\n{mechanic}\napex_gravity = {apex_gravity}"
        );
        let sprung = || {
            let mut run = Run::new(&toml, &["P", "S", "#"]);
            run.until(&[], |player| player.velocity.y < 0.0);
            run
        };
        let (mut run, mut path) = (sprung(), Vec::new());
        for (wait, hold) in presses {
            path.extend(run.hold(ticks_in(&run, wait), &[]));
            path.extend(run.hold(ticks_in(&run, hold), &[Jump]));
        }
        path.extend(run.hold(ticks_in(&run, 1.0), &[]));
        let untouched = sprung().hold(ticks_in(&run, 0.7), &[]);
        // A step's end can miss the apex by what gravity does in half a step.
        let gravity = crate::sim::forces::JumpShape::of(&run.world.level.tuning.movement).gravity;
        let half_step = 0.5 / ticks_in(&run, 1.0) as f64;
        let missed = gravity * half_step * half_step;
        prop_assert!(top(&path) <= top(&untouched) + missed, "{} {}", top(&path), top(&untouched));
    }
}

#[test]
fn a_slope_into_a_one_tile_passage_does_not_stop_a_run() {
    let mut run = Run::new("", &["...######", ".........", "P./######", "#########"]);
    assert!(run.hold(40, &[Right])[6..].iter().all(|player| player.velocity.x == 9.0));
}

#[test]
fn a_slope_into_a_passage_that_is_too_low_is_a_wall() {
    let rows = ["...######", ".........", "P./######", "#########"];
    let end = Run::new("player.height = 1.01", &rows).hold(60, &[Right])[59];
    assert_near(end.position.x, 2.65, 1e-9);
    assert_eq!(end.velocity.x, 0.0);
}

#[test]
fn a_lifts_roof_crushes_only_if_it_is_slower_than_the_floor() {
    for (roof_speed, crushes) in [(7.0, false), (6.0, true)] {
        let lift = format!(
            "[[platform]]\nsize = [3, 0.5]\npath = [[0, 7], [0, 2]]\nspeed = 7\n\
             [[platform]]\nsize = [3, 0.5]\npath = [[0, 5.5], [0, 0.5]]\nspeed = {roof_speed}"
        );
        let mut run = Run::new(&lift, &[&["..."; 6][..], &[".P.", "...", "...", "###"]].concat());
        run.hold(300, &[]);
        assert_eq!(run.world.progress.deaths > 0, crushes);
    }
}

#[test]
fn an_air_jump_just_after_a_spring_rises_the_springs_height() {
    for held in [1, 40] {
        let mut run = Run::new("movement.air_jumps = 1", &[".P.", "...", ".S.", "###"]);
        run.until(&[], |player| player.velocity.y < 0.0);
        let path = [run.hold(held, &[Jump]), run.hold(40, &[])].concat();
        assert_near(3.0 - top(&path), 7.0, 0.01);
    }
}

#[test]
fn slope_momentum_is_the_share_of_the_climb_that_a_jump_keeps() {
    let hill = |row: usize| ".".repeat(139 - row) + "/" + &"#".repeat(row);
    let mut rows: Vec<String> = (0..60).map(hill).collect();
    rows[59].replace_range(..1, "P");
    rows.push("#".repeat(140));
    // The jump is 6.24. Its first piece, of up to half a tile, also walks up the slope.
    let cases = [(0.0, 0.0..0.5), (0.5, 1.5..2.5), (1.0, 6.24..6.74)];
    for ((share, expected), key) in cases.iter().flat_map(|case| [(case, Right), (case, Left)]) {
        let rows: Vec<_> =
            rows.iter().map(|row| if key == Left { mirrored(row) } else { row.clone() }).collect();
        let toml = format!("[movement]\npreset = 'momentum'\nslope_momentum = {share}");
        let mut run = Run::new(&toml, &rows.iter().map(String::as_str).collect::<Vec<_>>());
        run.until(&[key], |player| player.position.y < 58.0);
        let start = run.player().position;
        let above_slope = |player: &Player| {
            let moved = player.position - start;
            -moved.y - moved.x.abs()
        };
        let clearance = run.hold(60, &[key, Jump]).iter().map(above_slope).fold(0.0, f64::max);
        assert!(expected.contains(&clearance), "{share}: {clearance}");
    }
}

#[test]
fn slope_momentum_changes_no_jump_on_the_flat_or_downhill() {
    for rows in [["P", r"#\", r"##\", "###########"], ["P", "###########", "#", "#"]] {
        let [without, with] = [0, 1].map(|share| {
            let mut run = Run::new(&format!("movement.slope_momentum = {share}"), &rows);
            run.hold(14, &[Right]);
            run.hold(30, &[Right, Jump])
        });
        assert!(without == with && top(&with) < 0.0);
    }
}
