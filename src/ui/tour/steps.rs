//! What each step of the tour says, shows and offers.

use crate::timing::LoopKind::{self, Interpolate, Latest};

pub(super) struct Step {
    pub title: &'static str,
    pub text: &'static str,
    /// What to try, leading into the choices.
    pub invitation: &'static str,
    pub choices: &'static [(&'static str, Action)],
    pub exhibit: Exhibit,
    pub settings: Settings,
    /// Whether the autopilot keeps jumping.
    pub hops: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Exhibit {
    Ticks,
    TicksAndFrames,
    Repeats,
    TwoStates,
    Lag,
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Set(Settings),
    Teleport,
    TeleportAndBlend,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Settings {
    pub kind: LoopKind,
    /// A second.
    pub ticks: u32,
    /// `None` is the monitor's own rate.
    pub refresh_hz: Option<f64>,
    pub slowdown: f64,
}

const fn unblended(ticks: u32) -> Settings {
    Settings { kind: Latest, ticks, refresh_hz: None, slowdown: 1.0 }
}

/// The real rates, slowed until each frame can be seen.
const fn on_monitor(kind: LoopKind, hz: f64) -> Settings {
    Settings { kind, ticks: 60, refresh_hz: Some(hz), slowdown: 24.0 }
}

/// Few ticks, so that the two states stand well apart.
const fn far_apart(slowdown: f64) -> Settings {
    Settings { kind: Interpolate, ticks: 6, refresh_hz: None, slowdown }
}

/// One frame in a second and a half, so that the eye can follow the lines.
const fn line_by_line(hz: f64) -> Settings {
    Settings { kind: Interpolate, ticks: 10, refresh_hz: Some(hz), slowdown: 1.5 * hz }
}

pub(super) const STEPS: [Step; 6] = [
    Step {
        title: "Physics moves in ticks",
        text: "A game moves its world in steps of a fixed length, called ticks, so that it plays \
               the same on every machine. There are usually 60 a second. With fewer you can see \
               each one: between two ticks, nothing moves.",
        invitation: "Run and jump, with",
        choices: &[
            ("6 ticks a second", Action::Set(unblended(6))),
            ("15", Action::Set(unblended(15))),
            ("60", Action::Set(unblended(60))),
        ],
        exhibit: Exhibit::Ticks,
        settings: unblended(6),
        hops: false,
    },
    Step {
        title: "The monitor has a beat of its own",
        text: "A monitor shows pictures, called frames, at its own rate. It does not wait for \
               ticks. At 60 Hz each frame happens to get one new tick. At 144 Hz the two beats \
               do not line up.",
        invitation: "Try a monitor of",
        choices: &[
            ("60 Hz", Action::Set(on_monitor(Latest, 60.0))),
            ("144 Hz", Action::Set(on_monitor(Latest, 144.0))),
            ("165 Hz", Action::Set(on_monitor(Latest, 165.0))),
        ],
        exhibit: Exhibit::TicksAndFrames,
        settings: on_monitor(Latest, 144.0),
        hops: false,
    },
    Step {
        title: "Drawing the newest tick stutters",
        text: "At 144 Hz, most frames have no new tick to draw, so they repeat the last. One tick \
               is shown twice and the next three times: the motion stops and jumps, unevenly. \
               Your 144 Hz players see this stutter. At 60 Hz you do not.",
        invitation: "Try the cure:",
        choices: &[
            ("Newest tick", Action::Set(on_monitor(Latest, 144.0))),
            ("Blend two ticks", Action::Set(on_monitor(Interpolate, 144.0))),
        ],
        exhibit: Exhibit::Repeats,
        settings: on_monitor(Latest, 144.0),
        hops: false,
    },
    Step {
        title: "The cure: keep two states, and blend them",
        text: "Keep the world as it was after each of the last two ticks: previous and current. \
               Time collects in the accumulator until it pays for a tick. Alpha is how full that \
               is, from 0 to 1. Each frame is drawn alpha of the way from previous to current.",
        invitation: "Jump and turn, at",
        choices: &[
            ("1/2 speed", Action::Set(far_apart(2.0))),
            ("1/8", Action::Set(far_apart(8.0))),
            ("1/24", Action::Set(far_apart(24.0))),
        ],
        exhibit: Exhibit::TwoStates,
        settings: far_apart(8.0),
        hops: true,
    },
    Step {
        title: "What it costs, and where it must be off",
        text: "Both states are already in the past, so the picture is one tick late: 17 ms at 60 \
               ticks a second. And after a teleport, previous is somewhere else, so blending \
               would streak across the level. A teleport has to set both states.",
        invitation: "Try it:",
        choices: &[
            ("Teleport", Action::Teleport),
            ("Teleport, but blend", Action::TeleportAndBlend),
        ],
        exhibit: Exhibit::Lag,
        settings: far_apart(4.0),
        hops: false,
    },
    Step {
        title: "The whole loop",
        text: "Once a frame: add the time that has passed to the accumulator, spend it on whole \
               ticks, and blend by what is left. This game's own is in src/play/frame.rs, and \
               examples/minimal.rs is one to copy.",
        invitation: "Try frames that are",
        choices: &[
            ("faster than ticks", Action::Set(line_by_line(24.0))),
            ("slower", Action::Set(line_by_line(4.0))),
        ],
        exhibit: Exhibit::Code,
        settings: line_by_line(24.0),
        hops: false,
    },
];
