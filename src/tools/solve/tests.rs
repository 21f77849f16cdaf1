use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::level::tests::{level, seeded};
use crate::level::{BUNDLED, Level, Map, PRESETS, Tile};
use crate::sim::World;
use crate::sim::tests::any_level;
use crate::tools::measure::Probe;

/// Far more than any search here needs, so that one which would never end fails instead.
const MOST_WORK: u32 = 30_000_000;

pub(super) fn searched(level: Level, aim: Aim) -> Search {
    let mut search = Search::new(Arc::new(level), aim);
    search.run(MOST_WORK);
    search
}

#[track_caller]
pub(super) fn assert_finishes(level: Level, solution: &Solution) {
    let tick = level.tuning.simulation.tick_rate.period();
    let mut world = World::new(Arc::new(level));
    for &input in solution.inputs() {
        assert_eq!(world.progress.finished_at, None, "the route goes on past the goal");
        world.step(input, tick);
    }
    assert!(world.progress.finished_at.is_some() && world.progress.deaths == 0);
    assert_eq!(world.time, solution.duration());
}

/// Whether a route is found. Fails unless that route works, or the places ran out.
#[track_caller]
fn is_solved(level: Level) -> bool {
    let search = searched(level.clone(), Aim::Goal);
    match search.solution() {
        Some(solution) => assert_finishes(level, solution),
        None => assert_eq!(search.ending(), Some(Ending::Exhausted)),
    }
    search.solution().is_some()
}

pub(super) fn of_rows(toml: &str, rows: &[String]) -> Level {
    level(toml, &rows.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Room for the slowest preset to reach its top speed.
const RUN_UP: usize = 30;

fn gap(toml: &str, tiles: usize) -> Level {
    let (air, floor) = (".".repeat(tiles), "#".repeat(RUN_UP));
    let start = ".".repeat(RUN_UP - 2) + "P.";
    of_rows(toml, &[format!("{start}{air}.......G"), format!("{floor}{air}########")])
}

fn ledge(toml: &str, tiles: usize) -> Level {
    let air = ".".repeat(RUN_UP - 1);
    let mut rows = vec![format!("{air}....G")];
    rows.extend(vec![format!("{air}.####"); tiles - 1]);
    rows.extend([format!("{air}P####"), "#".repeat(RUN_UP + 4)]);
    of_rows(toml, &rows)
}

#[test]
fn every_bundled_level_is_solved() {
    for bundled in &BUNDLED {
        assert!(is_solved(bundled.built_in().unwrap().as_written()), "{}", bundled.name);
    }
}

#[test]
fn one_gap_or_one_ledge_is_solved_as_far_as_check_says_and_no_further() {
    let one_jump = "air_jumps = 0\nwall_jump_height = 0\ndash_distance = 0";
    let presets = PRESETS.iter().map(|preset| format!("preset = '{}'\n{one_jump}", preset.name));
    let others = [
        "",
        "run_speed = 25\njump_height = 1.5\ncoyote_time = 0",
        "[simulation]\ntick_rate = 15\nintegrator = 'euler'",
        "[simulation]\ntick_rate = 144",
    ];
    for constants in presets.chain(others.map(String::from)) {
        let toml = format!("[movement]\n{constants}");
        let probe = Probe::of(&gap(&toml, 1));
        let (widest, highest) = (probe.widest_gap, probe.highest_ledge);
        assert!(is_solved(gap(&toml, (widest - 0.4) as usize)), "{widest} with {toml}");
        assert!(!is_solved(gap(&toml, (widest + 1.0).ceil() as usize)), "{widest} with {toml}");
        assert!(is_solved(ledge(&toml, (highest - 0.05) as usize)), "{highest} with {toml}");
        assert!(!is_solved(ledge(&toml, highest as usize + 1)), "{highest} with {toml}");
    }
}

#[test]
fn each_mechanic_is_used_where_the_level_needs_it() {
    let ferry = "[[platform]]\nsize = [2, 0.5]\npath = [[32, 1], [52, 1]]\noffset = 0.4";
    for (toml, tiles) in
        [("movement.air_jumps = 2", 15), ("movement.dash_distance = 5", 12), (ferry, 26)]
    {
        assert!(is_solved(gap(toml, tiles)) && !is_solved(gap("", tiles)), "{toml}");
    }
    let lift = "[[platform]]\nsize = [2, 0.5]\npath = [[24, 2], [24, 12]]\npause = 2";
    for (toml, tiles) in [("movement.run_jump_bonus = 2", 5), (lift, 12)] {
        assert!(is_solved(ledge(toml, tiles)) && !is_solved(ledge("", tiles)), "{toml}");
    }

    let shaft = [&["....G"], &["...##"; 12][..], &["P..##", "#####"]].concat();
    assert!(is_solved(level("movement.wall_jump_height = 3", &shaft)));
    assert!(!is_solved(level("", &shaft)));

    let spring = [&["....G"], &["...##"; 5][..], &["S.P##", "#####"]].concat();
    assert!(is_solved(level("", &spring)));
    assert!(!is_solved(level("movement.spring_height = 5", &spring)));

    assert!(is_solved(level("", &["P..", "==#", "..G", "###"])));
    assert!(!is_solved(level("", &["P..", "###", "..G", "###"])));
}

#[test]
fn it_waits_for_a_saw_to_move_out_of_the_way() {
    let corridor = ["############", "P..........G", "############"];
    let saw = |path: &str| format!("[[saw]]\npath = {path}\npause = 3");
    let in_the_way = saw("[[6, -2], [6, 1.5]]") + "\noffset = 0.15";
    let search = searched(level(&in_the_way, &corridor), Aim::Goal);
    assert!(search.solution().unwrap().duration().as_secs_f64() > 3.5);
    assert!(!is_solved(level(&saw("[[6, 1.5], [7, 1.5]]"), &corridor)));
}

#[test]
fn it_rides_a_ferry_however_slow() {
    let ferry = "[[platform]]\nsize = [2, 0.5]\npath = [[3, 1], [35, 1]]\nspeed = 0.2";
    let air = ".".repeat(34);
    assert!(is_solved(of_rows(ferry, &[format!("P..{air}..G"), format!("###{air}###")])));
}

#[test]
fn a_goal_under_a_lid_has_no_route() {
    let rows = ["P....", "##.##", "##G##", "#####"];
    assert!(!is_solved(level("[[platform]]\nsize = [1, 1]\npath = [[2, 1]]", &rows)));
}

fn mirrored(rows: &[String]) -> Vec<String> {
    let flip = |glyph| match glyph {
        '/' => '\\',
        '\\' => '/',
        other => other,
    };
    rows.iter().map(|row| row.chars().rev().map(flip).collect()).collect()
}

#[test]
fn it_goes_finer_before_it_gives_up() {
    let rows = [
        r".....................",
        r".....................",
        r"..........#..........",
        r".....................",
        r".............#.......",
        r"...........=.........",
        r".G..........^........",
        r".....................",
        r"............/........",
        r".....................",
        r".....................",
        r"...........\.........",
        r"..............^....P.",
        r"................#..#.",
    ]
    .map(String::from);
    assert!(is_solved(of_rows("", &rows)) && is_solved(of_rows("", &mirrored(&rows))));
}

/// A few tiles in the air, so that a route, if there is one, is seldom easy.
pub(super) fn scattered(seed: u64) -> Vec<String> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut rows = [[b'.'; 21]; 14];
    for &glyph in br"######==/\^^" {
        rows[random.random_range(2..14)][random.random_range(0..21)] = glyph;
    }
    rows[random.random_range(2..12)][1] = b'G';
    (rows[12][19], rows[13][19]) = (b'P', b'#');
    rows.iter().map(|row| String::from_utf8_lossy(row).into()).collect()
}

/// Going on to the end on each of many levels that have no route would take minutes.
pub(super) fn is_soon_solved(level: &Level) -> bool {
    let mut search = Search::new(Arc::new(level.clone()), Aim::Goal);
    search.run(60_000);
    search.solution().is_some()
}

#[test]
fn a_level_and_its_mirror_image_get_the_same_answer() {
    let mut solved = 0;
    for seed in 0..300 {
        let rows = scattered(seed);
        let pair = [of_rows("", &rows), of_rows("", &mirrored(&rows))];
        if pair.iter().any(is_soon_solved) {
            assert!(pair.into_iter().all(is_solved), "seed {seed}: {rows:#?}");
            solved += 1;
        }
    }
    assert!(solved > 90, "{solved}");
}

#[test]
fn ground_that_can_be_run_along_is_reached_with_no_holes() {
    for toml in ["", "movement.run_speed = 40", "movement.dash_distance = 6"] {
        let rows = [format!("{:.^60}", "PG"), "#".repeat(60)];
        assert_eq!(searched(of_rows(toml, &rows), Aim::Everything).ground().len(), 60, "{toml}");
    }
}

#[test]
fn it_finds_a_way_round_that_leads_far_from_the_goal() {
    let (air, floor) = (".".repeat(150), "#".repeat(150));
    let rows = [format!("P{air}"), floor.clone(), format!("G{air}"), floor + "#"];
    assert!(is_solved(of_rows("", &rows)));
}

#[test]
fn climbing_the_maps_side_for_ever_still_runs_out_of_places() {
    let toml = "[movement]\nwall_jump_height = 3\nair_jumps = 1000";
    assert!(!is_solved(level(toml, &["P..", "###", "..G"])));
}

const ISLANDS: [&str; 4] = [
    r"o...............................",
    r"#.......o.......................",
    r"#.P..G./#...................o...",
    r"####==###................#######",
];

#[test]
fn it_goes_on_for_the_coins_only_if_asked_and_shows_what_it_reached() {
    assert_eq!(searched(level("", &ISLANDS), Aim::Goal).ending(), Some(Ending::Complete));

    let search = searched(level("", &ISLANDS), Aim::GoalAndCoins);
    assert!(search.solution().is_some());
    assert_eq!((search.ending(), search.coins_reached()), (Some(Ending::Exhausted), 2));
    let coins = [(0, 0), (8, 1), (28, 2)].map(|cell| search.has_reached_coin(cell.into()));
    assert_eq!(coins, [true, true, false]);
    let mut ground: Vec<(i32, i32)> = search.ground().iter().map(|&cell| cell.into()).collect();
    ground.sort();
    assert_eq!(ground, [(0, 1), (1, 3), (2, 3), (3, 3), (4, 3), (5, 3), (6, 3), (7, 2), (8, 2)]);
    assert!(search.has_stood_on(IVec2::new(7, 2)) && !search.has_stood_on(IVec2::new(7, 3)));

    let search = searched(level("movement.run_speed = 30", &ISLANDS), Aim::GoalAndCoins);
    assert_eq!((search.ending(), search.coins_reached()), (Some(Ending::Complete), 3));
}

#[test]
fn once_it_has_the_goal_it_makes_for_the_coins_that_it_missed() {
    let (air, floor) = (".".repeat(300), "#".repeat(302));
    let rows =
        [format!("o{air}."), ".".into(), ".".into(), ".".into(), format!(".{air}PG"), floor + "#"];
    let search = searched(of_rows("", &rows), Aim::GoalAndCoins);
    assert_eq!(search.ending(), Some(Ending::Complete));
    // Spreading out from the goal would try some ten places for each tile on the way.
    assert!(search.places_tried() < 900, "{}", search.places_tried());
}

#[test]
fn it_is_stuck_only_after_long_reaching_no_new_ground() {
    let mut search = Search::new(Arc::new(gap("movement.air_jumps = 3", 400)), Aim::Goal);
    search.run(1_000_000);
    assert!(!search.is_stuck());
    search.run(1_000_000);
    assert!(search.is_stuck() && search.ending().is_none());
}

#[test]
fn with_no_goal_it_says_so_and_can_still_look_for_coins() {
    for (aim, coins) in [(Aim::Goal, 0), (Aim::GoalAndCoins, 1)] {
        let search = searched(level("", &["P...o", "#####"]), aim);
        assert_eq!((search.ending(), search.has_goal()), (Some(Ending::NoGoal), false));
        assert_eq!((search.coins_reached(), search.furthest()), (coins, None));
    }
}

#[test]
fn the_furthest_place_is_one_that_was_stood_on() {
    let feet = searched(gap("", 20), Aim::Goal).furthest().unwrap();
    assert!(feet.y == 1.0 && (30.0..30.35).contains(&feet.x), "{feet}");
    assert_eq!(searched(level("", &["P#G", ".##"]), Aim::Goal).furthest(), None);
}

#[test]
fn slices_of_any_size_give_the_same_route() {
    let whole = searched(gap("", 7), Aim::Goal);
    for work in [1, 777] {
        let mut search = Search::new(Arc::new(gap("", 7)), Aim::Goal);
        while search.ending().is_none() {
            let before = search.work_done;
            search.run(work);
            assert!(search.work_done <= before + u64::from(work) + 1);
        }
        assert!(search.solution().is_some());
        assert_eq!(
            (search.solution(), search.places_tried()),
            (whole.solution(), whole.places_tried())
        );
    }
}

#[test]
fn a_search_in_the_last_ones_memory_gives_the_same_route_and_takes_little_more() {
    let (fresh, used) = (searched(gap("", 7), Aim::Goal), searched(gap("", 20), Aim::Goal));
    let level = Arc::new(gap("", 7));
    let bytes_to_end =
        |search: &mut Search| allocation_counter::measure(|| search.run(MOST_WORK)).bytes_total;
    let mut again = used.again(level.clone());
    let (reusing, anew) =
        (bytes_to_end(&mut again), bytes_to_end(&mut Search::new(level, Aim::Goal)));
    assert!(again.solution().is_some() && 2 * reusing < anew, "{reusing} against {anew}");
    assert_eq!((again.solution(), again.places_tried()), (fresh.solution(), fresh.places_tried()));
}

#[test]
fn it_stops_at_its_memory_cap() {
    const CAP: usize = 5 << 20;
    let level = Arc::new(gap("[movement]\nair_jumps = 5\ndash_distance = 3", 400));
    let mut search = Search::new(level, Aim::Goal);
    search.most_bytes = CAP;
    let held = allocation_counter::measure(|| search.run(MOST_WORK)).bytes_max as usize;
    assert_eq!(search.ending(), Some(Ending::OutOfMemory));
    assert!((CAP * 9 / 10..CAP * 11 / 10).contains(&held), "{held}");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn on_any_level_a_route_that_is_found_works(level in any_level(), goal in 12..144usize) {
        let mut level = Level::clone(&level);
        let map = &mut Arc::make_mut(&mut level.course).map;
        let mut tiles: Vec<Tile> = map.rows().flatten().copied().collect();
        tiles[goal] = Tile::Goal;
        *map = Map::new(map.size().x as usize, tiles).unwrap();
        let mut search = Search::new(Arc::new(level.clone()), Aim::Goal);
        search.run(30_000);
        if let Some(solution) = search.solution() {
            assert_finishes(level, solution);
        }
    }
}

#[test]
fn a_jump_is_cut_short_to_pass_under_spikes() {
    let rows = ["#######", "^^^^^^^", ".......", ".......", ".......", "P..^..G", "#######"];
    let fixed = "[movement]\njump_height = 6\nmin_jump_height = 6\n";
    let cuts = ["", "jump_cut_velocity = 0.4", "jump_cut_gravity = 5", "jump_cut_speed = 12"];
    assert_eq!(
        cuts.map(|cut| is_solved(level(&format!("{fixed}{cut}"), &rows))),
        [false, true, true, true]
    );
}

#[test]
fn no_bundled_level_has_a_hole_in_the_ground_that_was_reached() {
    for bundled in &crate::level::BUNDLED {
        let level = bundled.built_in().unwrap().as_written();
        let (course, mut search) =
            (level.course.clone(), Search::new(Arc::new(level), Aim::Everything));
        search.run(u32::MAX);
        let is_clear =
            |cell: IVec2| [1, 2].map(|up| course.map.get(cell - up * IVec2::Y)) == [Tile::Empty; 2];
        let is_open_floor = |cell: IVec2| course.map.get(cell).is_floor() && is_clear(cell);
        let open = search.ground().iter().filter(|&&cell| is_open_floor(cell));
        let beside = open.flat_map(|&cell| [cell - IVec2::X, cell + IVec2::X]);
        let holes: Vec<_> =
            beside.filter(|&it| is_open_floor(it) && !search.has_stood_on(it)).collect();
        assert!(search.ground().len() > 50 && holes.is_empty(), "{}: {holes:?}", bundled.name);
    }
}
