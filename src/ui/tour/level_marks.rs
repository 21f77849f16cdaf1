//! What the tour draws in the level: ghosts, their labels, and trails.

use egui::{Align2, Color32, Painter, Stroke, pos2, vec2};
use glam::DVec2;

use super::Tour;
use super::steps::Exhibit;
use crate::play::Pane;
use crate::sim::World;
use crate::ui::marks::{dot_of_size, tag};
use crate::ui::panes::Placed;
use crate::ui::style::{CORAL, GOLD, LILAC, TEAL};

/// In tiles above the feet.
const HEAD: f64 = 1.15;
const WAIST: f64 = 0.45;
/// In tiles: a little less than a tick's run.
const DOT_SIZE: f64 = 0.125;
/// In points.
const LABEL_HEIGHT: f32 = 19.0;

impl Tour {
    pub fn ghosts(&self, pane: &Pane) -> Vec<(World, Color32)> {
        match self.step().exhibit {
            Exhibit::TwoStates | Exhibit::Code => {
                vec![(pane.previous_world().clone(), CORAL), (pane.world().clone(), TEAL)]
            }
            Exhibit::Lag => vec![(pane.true_world(), LILAC)],
            _ => Vec::new(),
        }
    }

    pub fn mark_level(&self, painter: &Painter, pane: &Pane, place: &Placed) {
        let drawn = ("drawn", pane.scene.player.position(), GOLD);
        match self.step().exhibit {
            Exhibit::Ticks | Exhibit::TicksAndFrames => self.tick_trail(painter, pane, place),
            Exhibit::Repeats => self.frame_trail(painter, pane, place),
            Exhibit::TwoStates | Exhibit::Code => {
                let previous = ("previous", pane.previous_world().player.position, CORAL);
                let current = ("current", pane.world().player.position, TEAL);
                labels(painter, place, &[previous, current, drawn]);
            }
            Exhibit::Lag => {
                self.streak(painter, pane, place);
                labels(painter, place, &[("now", pane.true_world().player.position, LILAC), drawn]);
            }
        }
    }

    /// Where the player was drawn in each frame since the last teleport, oldest first, and
    /// whether that frame was a repeat.
    fn trail(&self, pane: &Pane) -> Vec<(DVec2, bool)> {
        let this_life =
            self.frames(pane).take_while(|frame| frame.teleports == pane.scene.teleports);
        let mut frames: Vec<_> = this_life.collect();
        frames.reverse();
        let mut last_moment = None;
        let marks = frames.into_iter().map(|frame| {
            let repeats = last_moment.replace(frame.scene_seconds) == Some(frame.scene_seconds);
            (frame.position - DVec2::Y * WAIST, repeats)
        });
        marks.collect()
    }

    fn tick_trail(&self, painter: &Painter, pane: &Pane, place: &Placed) {
        let ticks = self.trail(pane).into_iter().filter(|&(_, repeats)| !repeats);
        ticks.for_each(|(at, _)| dot(painter, place, at, GOLD));
        caption(painter, place, "one dot for each tick", GOLD);
    }

    /// A repeat is at the very place of the frame before it, so it is stacked on that.
    fn frame_trail(&self, painter: &Painter, pane: &Pane, place: &Placed) {
        let mut stacked = 0.0;
        for (at, repeats) in self.trail(pane) {
            stacked = if repeats { stacked + DOT_SIZE } else { 0.0 };
            dot(painter, place, at - DVec2::Y * stacked, if repeats { CORAL } else { TEAL });
        }
        caption(painter, place, "one dot for each frame; repeats are stacked in red", TEAL);
    }

    /// The frames that were drawn on the way through a teleport.
    fn streak(&self, painter: &Painter, pane: &Pane, place: &Placed) {
        // The world's clock goes back at a restart, and is blended along with everything else.
        let frames: Vec<_> = self.frames(pane).collect();
        let backwards = frames.windows(2).filter(|pair| {
            pair[0].scene_seconds < pair[1].scene_seconds
                && pair.iter().all(|frame| frame.teleports == pane.scene.teleports)
        });
        let mut has_streak = false;
        for pair in backwards {
            dot(painter, place, pair[0].position - DVec2::Y * WAIST, CORAL);
            has_streak = true;
        }
        if has_streak {
            caption(painter, place, "red: drawn where the player never was", CORAL);
        }
    }
}

fn dot(painter: &Painter, place: &Placed, at: DVec2, colour: Color32) {
    let size = place.at(at + DVec2::X * DOT_SIZE).x - place.at(at).x;
    dot_of_size(painter, place.at(at), size.round().max(4.0), colour);
}

fn caption(painter: &Painter, place: &Placed, text: &str, colour: Color32) {
    let at = place.area.center_bottom() - vec2(0.0, 8.0);
    tag(painter, at, Align2::CENTER_BOTTOM, text.into(), colour);
}

/// One row each, so that they never collide: above the heads, or where there is no room, below.
fn labels(painter: &Painter, place: &Placed, named: &[(&str, DVec2, Color32)]) {
    let heights = |up: f64| named.iter().map(move |(_, feet, _)| place.at(*feet - DVec2::Y * up).y);
    let top = heights(HEAD).fold(f32::MAX, f32::min) - 6.0;
    let is_above = top - LABEL_HEIGHT * named.len() as f32 > place.area.top();
    let (first, step, up, anchor) = if is_above {
        (top, -LABEL_HEIGHT, HEAD, Align2::CENTER_BOTTOM)
    } else {
        (heights(0.0).fold(f32::MIN, f32::max) + 6.0, LABEL_HEIGHT, 0.0, Align2::CENTER_TOP)
    };
    let ends = |row: usize| {
        let body = place.at(named[row].1 - DVec2::Y * up);
        [body, pos2(body.x, first + step * row as f32)]
    };
    for (row, &(_, _, colour)) in named.iter().enumerate() {
        painter.line_segment(ends(row), Stroke::new(1.5, colour));
    }
    for (row, &(name, _, colour)) in named.iter().enumerate() {
        tag(painter, ends(row)[1], anchor, name.into(), colour);
    }
}
