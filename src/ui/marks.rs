//! Dots and labels that stand out on any backdrop.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, vec2};

use super::style::{INK, SHADE};

pub(super) fn dot(painter: &Painter, at: Pos2, colour: Color32) {
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(Rect::from_center_size(at.round(), vec2(6.0, 6.0)), INK);
    mesh.add_colored_rect(Rect::from_center_size(at.round(), vec2(4.0, 4.0)), colour);
    painter.add(mesh);
}

pub(super) fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: String, colour: Color32) {
    let text = painter.layout_no_wrap(text, FontId::proportional(13.0), colour);
    let frame = anchor.anchor_size(at, text.size() + vec2(8.0, 2.0));
    painter.rect_filled(frame, 0, SHADE);
    painter.galley(frame.min + vec2(4.0, 1.0), text, colour);
}
