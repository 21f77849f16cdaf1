use super::*;
use crate::timing::Time;

#[test]
fn no_seam_catches_a_run_from_any_fractional_start() {
    for start in 0..50 {
        let mut run = Run::flat("movement.accel_time = 0");
        run.world.player.position.x += f64::from(start) * 0.02;
        assert!(run.hold(700, &[Right]).iter().all(|p| p.is_grounded() && p.velocity.x == 9.0));
    }
}

#[test]
fn no_seam_catches_a_slide_down_a_tall_wall() {
    let rows = [&["P#"], &[".#"; 60][..], &["##"]].concat();
    let fall = |keys: &[Key]| Run::new("", &rows).until(keys, Player::is_grounded);
    assert_eq!(fall(&[Right]), fall(&[]));
}

#[test]
fn no_speed_and_no_step_passes_through_one_tile() {
    let fast = "[movement]\nrun_speed = 1000\naccel_time = 0\nmax_fall_speed = 1000\n\
         time_to_apex = 0.01\njump_height = 99";
    for millis in [1, 17, 1000] {
        let after = |rows: &[&str], key: Key| {
            let (mut world, input) =
                (Run::new(fast, rows).world, Input::default().then(key.into()));
            let path = (0..30).map(|_| {
                world.step(input, Time::from_millis(millis));
                world.player
            });
            path.collect::<Vec<_>>()
        };
        assert_near(after(&["P....#....", "##########"], Right)[29].position.x, 4.65, 1e-9);
        assert_eq!(after(&["P", ".", ".", "#", "."], Down)[29].position.y, 3.0);
        assert_eq!(after(&["P", ".", ".", "=", "."], Down)[29].position.y, 3.0);
        assert!(top(&after(&["#", ".", "P", "#"], Jump)) >= 1.9 - 1e-9);
    }
}

#[test]
fn the_maps_sides_are_walls_even_above_it() {
    let mut run = Run::new("", &["P..", "###"]);
    assert_near(run.hold(25, &[Right, Jump])[24].position.x, 2.65, 1e-9);
}

#[test]
fn the_player_fits_a_one_tile_gap() {
    assert!(
        Run::new("", &["..###...", "P.......", "########"]).hold(60, &[Right])[59].position.x > 7.0
    );
}

#[test]
fn a_start_or_a_reload_inside_a_solid_moves_to_the_nearest_free_place() {
    let wide = Run::new("player.width = 1.5", &["#....", "#P...", "#####"]);
    assert_eq!(wide.player().position.to_array(), [1.75, 2.0]);

    let mut run = Run::new("", &[".....", "..P..", "#####"]);
    run.world.change_level(Arc::new(level("", &["P.#..", "..##.", "#####"])));
    assert_near(run.player().position.x, 1.65, 1e-9);
    assert_eq!((run.player().position.y, run.world.teleports), (2.0, 1));
}

#[test]
fn feet_that_peak_just_below_a_one_way_fall_back() {
    for (height, rests_at) in [(1.99, 2.0), (2.01, 0.0)] {
        let toml = format!("[movement]\njump_height = {height}\nledge_correction = 0.5");
        assert_eq!(Run::new(&toml, &["=", "P", "#"]).hold(90, &[Jump])[89].position.y, rests_at);
    }
}

#[test]
fn down_and_jump_drops_through_one_one_way_only() {
    let mut run = Run::new("", &["P", "=", "=", "#"]);
    assert_eq!(run.hold(60, &[Down, Jump])[59].position.y, 2.0);
    assert!(Run::new("", &["P", "#"]).tick(&[Down, Jump]).has(Cue::Jump));
}

#[test]
fn a_run_over_a_hill_stays_grounded_and_keeps_its_speed() {
    let hills = [
        [
            r"........../\............",
            r"........./##\...........",
            r"P......./####\..........",
            &"#".repeat(24),
        ],
        [
            r"......../##\............",
            r"......./####\/\.........",
            r"P...../########\........",
            &"#".repeat(24),
        ],
    ];
    for (rows, speed, rate) in
        hills.iter().flat_map(|rows| [(rows, 9.0, 60), (rows, 60.0, 60), (rows, 9.0, 5)])
    {
        let toml = format!(
            "simulation.tick_rate = {rate}\n[movement]\nrun_speed = {speed}\naccel_time = 0"
        );
        let mut run = Run::new(&toml, rows);
        for key in [Right, Left] {
            let path = run.hold((20.0 / speed * f64::from(rate)) as usize, &[key]);
            assert!(
                path.iter().all(|p| p.is_grounded() && p.velocity.x.abs() == speed),
                "{speed} at {rate}"
            );
            assert!(top(&path) < 1.0);
            assert_near(run.player().position.y, 3.0, 1e-9);
        }
    }
}

#[test]
fn a_clipped_ceiling_corner_is_forgiven_only_when_asked() {
    for (toml, height) in [("", 1.1), ("movement.corner_correction = 0.3", 3.5)] {
        let mut run = Run::new(toml, &["#..", "...", ".P.", "###"]);
        run.world.player.position.x = 1.1;
        assert_near(3.0 - top(&run.hold(40, &[Jump])), height, 0.01);
    }
}

#[test]
fn a_ledge_just_missed_is_forgiven_only_when_asked() {
    for (correction, rests_at) in [(0.0, 2.0), (0.3, 0.0)] {
        let toml = format!("[movement]\njump_height = 1.8\nledge_correction = {correction}");
        let mut run = Run::new(&toml, &[".###", "P###", "####"]);
        assert_near(run.hold(60, &[Right, Jump])[59].position.y, rests_at, 1e-9);
    }
}

#[test]
fn the_way_out_of_a_corner_is_a_little_each_way() {
    let level = level("", &["...#", "P..#", "####"]);
    let way_out = Solids::at(&level.course, Time::ZERO).way_out(level.body_at([2.7, 2.1].into()));
    assert!(way_out.distance([-0.05, -0.1].into()) < 1e-9, "{way_out}");
}
