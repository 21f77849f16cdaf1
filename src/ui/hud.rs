//! The bars along the top, where they hide only sky.

use egui::text::LayoutJob;
use egui::{Align, FontId, Label, Panel, TextFormat, Ui};

use super::state::{State, Status};
use super::style::{BRIGHT, DIM, GOLD, bar, coloured};
use crate::level::Home;
use crate::play::Game;
use crate::text::{printable, short};
use crate::timing::LoopKind;

const KEYS: [(&str, &str); 12] = [
    ("Arrows", "move"),
    ("Space", "jump"),
    ("X", "dash"),
    ("R", "restart"),
    ("P", "pause"),
    ("L", "loop"),
    ("[ ]", "refresh"),
    ("C", "compare"),
    ("M", "slow motion"),
    ("F", "flip"),
    ("Tab", "panel"),
    ("H", "help"),
];
/// In points. Below this the keys would leave no room for the game.
const SHORTEST_WITH_KEYS: f32 = 200.0;

/// What a loop does, and what to watch for.
pub(super) fn summary(kind: LoopKind) -> &'static str {
    match kind {
        LoopKind::Interpolate => "blends the last two ticks: smooth, but one tick behind",
        LoopKind::Latest => "draws the newest tick as it is: watch the scenery stutter",
        LoopKind::Locked => "runs one tick a frame: watch the speed follow the refresh rate",
        LoopKind::Extrapolate => "guesses ahead from velocity: watch the feet sink on landing",
        LoopKind::Variable => "steps by the frame's own time: smooth, but no run repeats exactly",
        LoopKind::Predict => "simulates the leftover on a copy: no lag and no overshoot",
    }
}

pub(super) fn bars(ui: &mut Ui, state: &State, game: &Game, status: Status) {
    let plain = |panel: Panel| {
        panel.frame(bar(!game.is_comparing())).show_separator_line(false).resizable(false)
    };
    plain(Panel::top("headline")).show(ui, |ui| headline(ui, state, game, status));
    match &state.caption {
        Some(caption) => _ = plain(Panel::top("caption")).show(ui, |ui| ui.label(caption)),
        None if ui.available_height() < SHORTEST_WITH_KEYS => {}
        None => _ = plain(Panel::top("keys")).show(ui, |ui| keys(ui, state, game)),
    }
}

fn headline(ui: &mut Ui, state: &State, game: &Game, status: Status) {
    let pane = game.first_pane();
    let (name, about) = match (state.is_blind(), game.is_comparing()) {
        (true, _) => ("blind test", "two hidden set-ups: can you tell them apart?"),
        (_, true) if game.is_on_autopilot() && status.has_window() => {
            ("compare", "playing by itself: press an arrow key to take over")
        }
        (_, true) => ("compare", "the same keys in every pane"),
        _ => (pane.spec().kind.name(), summary(pane.spec().kind)),
    };
    let mut facts = Vec::new();
    if !state.is_blind() && !game.is_comparing() {
        facts.push(format!("{} ticks/s", pane.tick_rate().hz()));
        facts.extend(pane.spec().refresh_hz.map(|hz| format!("emulating {} Hz", short(hz, 2))));
    }
    facts.extend(status.refresh_hz.map(|hz| {
        if status.has_window() {
            format!("{hz:.1} Hz measured")
        } else {
            format!("{} Hz", short(hz, 2))
        }
    }));
    let file = &game.tuner().file;
    let watched = file
        .files()
        .first()
        .filter(|_| status.has_window())
        .map(|path| format!("watching {}", tail(&path.display().to_string())));
    facts.push(watched.unwrap_or_else(|| {
        if matches!(file.home, Home::File(_)) { file.name.clone() } else { tail(&file.source.name) }
    }));

    // In a narrow window the facts go on a line of their own.
    ui.horizontal_wrapped(|ui| {
        ui.label(coloured(name, GOLD).size(16.0));
        ui.label(about);
        let facts =
            ui.painter().layout_no_wrap(facts.join("  ·  "), FontId::proportional(14.0), DIM);
        let spare = ui.available_size_before_wrap().x - facts.size().x;
        if spare > 1.0 {
            ui.add_space(spare - 1.0)
        } else {
            ui.end_row()
        }
        ui.add(Label::new(facts));
    });
}

/// The end of a long path.
fn tail(path: &str) -> String {
    match path.char_indices().nth_back(36) {
        Some((cut, _)) if cut > 3 => format!("...{}", printable(&path[cut..])),
        _ => printable(path),
    }
}

fn keys(ui: &mut Ui, state: &State, game: &Game) {
    let mut line = LayoutJob::default();
    let format = |colour| TextFormat {
        valign: Align::Center,
        ..TextFormat::simple(FontId::proportional(13.0), colour)
    };
    let has_dash = game.world().level.tuning.movement.dash_distance > 0.0;
    let blind = [("1 2", "switch"), ("Enter", "it is this one"), ("Esc", "give up")];
    let keys = if state.is_blind() { [&KEYS[..5], &blind].concat() } else { KEYS.into() };
    for (key, does) in keys.into_iter().filter(|&(_, does)| does != "dash" || has_dash) {
        // Non-breaking spaces keep each key with its meaning when the line wraps.
        line.append(&format!("{key} ").replace(' ', "\u{a0}"), 0.0, format(GOLD));
        line.append(&(does.replace(' ', "\u{a0}") + "    "), 0.0, format(BRIGHT));
    }
    ui.add(Label::new(line).wrap());
}
