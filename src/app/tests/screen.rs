//! What is on the screen.

use super::super::context::Overlays;
use super::super::gui::style::CORAL;
use super::super::panel::Tab;
use super::*;

fn assert_covered(session: &mut Session, size: [u32; 2], what: &str) {
    let missed = session.picture(size.into()).rgba.chunks(4).position(|pixel| pixel[3] != 255);
    assert_eq!(missed, None, "{what} at {size:?}");
}

#[test]
fn every_view_covers_a_picture_of_any_size() {
    let mut session = Session::open(144.0);
    let interface = &mut session.app.interface;
    interface.remotes.is_on = true;
    interface.settings.overlays = Overlays { ghosts: true, trail: true, boxes: true, arcs: true };
    session.hold(&[Right, Jump]).frames(60);
    let sizes = [[1, 1], [3, 700], [900, 2], [333, 222], [1281, 721], [2001, 1127]];
    for (index, tab) in Tab::ALL.into_iter().enumerate() {
        let interface = &mut session.set_panes(&vec!["latest@50"; index + 1]).app.interface;
        (interface.panel.tab, interface.dialogs.help) = (tab, index == 1);
        for size in sizes.into_iter().flat_map(|size| [size; 2]) {
            assert_covered(session.obey(Command::Panel), size, &format!("{tab:?}"));
        }
    }
    session.drop_file("a.txt", &capture_with_hitches());
    sizes.into_iter().for_each(|size| assert_covered(&mut session, size, "a report"));
    for step in 1..=TOUR_STEPS {
        for size in [[1, 1], [3, 700], [900, 2], [360, 640], [800, 450]] {
            session.enter(ModeCommand::TourStep(step)).frames(100);
            assert_covered(&mut session, size, &format!("step {step}"));
        }
    }
}

#[test]
fn whole_frames_of_a_paused_game_change_neither_it_nor_the_picture() {
    // A slider that wrote back what it shows would round this value, and hold it to its range.
    let mut session = Session::of(setup("movement.run_speed = 99.12345"), 144.0);
    session.hold(&[Right, Jump]).frames(31);
    let world = session.obey(Command::Panel).obey(Command::Pause).game().world().clone();
    let first = session.picture(UVec2::new(900, 700));
    for _ in 0..5 {
        session.headless.seconds += 0.3;
        session.headless.frame(&mut session.app);
    }
    assert!(first == session.headless.picture);
    assert!(*session.game().world() == world && session.game().tuner().unsaved().is_empty());
}

#[test]
fn nothing_in_the_picture_gives_a_blind_test_away() {
    let mut session = Session::open(60.0);
    session.set_panes(&["latest@50,tick=7", "predict"]).obey(Command::Panel);
    session.app.interface.settings.overlays.ghosts = true;
    session.enter(ModeCommand::BlindTest).obey(Command::Help);
    session.app.interface.settings.details = true;
    let [a, b] = ["latest@50,tick=7", "predict"].map(|spec| {
        session.app.game.set_exhibit(spec.parse().unwrap());
        session.picture(UVec2::new(1280, 720))
    });
    assert!(a == b);
}

#[test]
fn a_command_that_is_refused_says_why_in_the_colour_of_a_refusal() {
    let refusals = [
        (None, Command::Tune(Tune::Flip), "Nothing to flip"),
        (None, Command::File(FileCommand::Save), "nothing to save"),
        (Some(ModeCommand::Tour), Command::Timing(Timing::NextLoop), "Not during the tour"),
        (Some(ModeCommand::BlindTest), Command::Step, "Not during the blind test"),
    ];
    for (mode, command, why) in refusals {
        let mut session = Session::open(60.0);
        mode.into_iter().for_each(|mode| _ = session.enter(mode));
        let is_coral = |pixel: &&[u8]| **pixel == CORAL.to_array();
        let coral = |it: &mut Session| {
            it.picture(UVec2::new(2560, 1440)).rgba.chunks(4).filter(is_coral).count()
        };
        let (before, specs) = (coral(&mut session), session.game().specs());
        assert!(session.obey(command).shows(why) && coral(&mut session) > before, "{why}");
        assert!(session.game().specs() == specs && !session.is_paused(), "{why}");
    }
}

#[test]
fn a_pane_claims_no_judder_while_the_machine_is_missing_frames() {
    for (frames_a_second, claims) in [(60.0, true), (40.0, false)] {
        let mut session = Session::open(60.0);
        session.enter(ModeCommand::Compare).headless.picture = Picture::new(UVec2::ONE);
        for _ in 0..60 {
            session.headless.seconds += 1.0 / frames_a_second;
            session.headless.frame(&mut session.app);
        }
        session.headless.picture = Picture::new(UVec2::new(960, 540));
        assert_eq!(
            (session.shows("judder 0.0%"), session.shows("frames are missed")),
            (claims, !claims)
        );
    }
}

#[test]
fn the_eye_view_smears_an_edge_by_speed_times_frame_times() {
    // Too narrow to scroll, so only the player moves.
    let rows = ["P.................", "##################"];
    let smear_pixels = |kind| {
        let setup = Setup::new(crate::level::tests::file("movement.run_speed = 24", &rows));
        let mut session = Session::of(Setup { spec: PaneSpec::of(kind), ..setup }, 144.0);
        let size = UVec2::new(1408, 1024);
        session.app.interface.settings.hides_hud = true;
        let empty = session.picture(size);
        session.hold(&[Right]).frames(73);
        // The columns in which the rows of the player's head differ from the picture without it.
        let width_of_head = |picture: Picture| {
            let columns = (400..size.x as usize).filter(|x| {
                let differs = |y: usize| {
                    let pixel = 4 * (y * size.x as usize + x);
                    picture.rgba[pixel..pixel + 3] != empty.rgba[pixel..pixel + 3]
                };
                (900..925).any(differs)
            });
            columns.count() as f64
        };
        let sharp = width_of_head(session.picture(size));
        session.enter(ModeCommand::EyeView);
        width_of_head(session.picture(size)) - sharp
    };
    let pixels_a_second = 24.0 * 64.0;
    assert_near(smear_pixels(LoopKind::Interpolate), pixels_a_second / 144.0, 2.0);
    // Frames are held for 1/144 s and start up to 11/12 of a tick behind, in steps of 1/720 s. The
    // 24 pictures leave out the faintest 1/48 of the light at each end, where two holds overlap.
    let faint_end = (1.0 / 144.0 / 4.0 + 1.0 / 720.0) / 2.0;
    let seconds = 11.0 / 12.0 / 60.0 + 1.0 / 144.0 - 2.0 * faint_end;
    assert_near(smear_pixels(LoopKind::Latest), pixels_a_second * seconds, 2.0);
}

#[test]
fn a_panes_figures_stay_long_enough_to_read_but_are_exact_in_a_pause() {
    let mut session = Session::open(144.0);
    session.set_panes(&["latest,tick=7", "interpolate"]).hold(&[Right]).frames(300);
    let shown = |session: &mut Session| {
        let mut texts = session.texts().into_iter().map(|(text, _)| text);
        texts.find(|text| text.starts_with("judder")).unwrap()
    };
    let after_a_frame = |_| {
        session.frames(1);
        shown(&mut session)
    };
    let mut in_a_second: Vec<_> = (0..144).map(after_a_frame).collect();
    in_a_second.dedup();
    assert!((2..=5).contains(&in_a_second.len()), "{in_a_second:?}");

    session.obey(Command::Pause);
    let exact = session.pane().meter().recent().judder_percent().unwrap();
    assert!(shown(&mut session).starts_with(&format!("judder {exact:.1}%")));
}
