//! Where each pane goes, and its label, figures and speed strip.

use egui::{Align2, FontId, Mesh, Pos2, Ui, pos2, vec2};
use glam::{DVec2, UVec2};

use super::gui::in_pixels;
use super::style::{BRIGHT, CORAL, DIM, GOLD, INK, SHADE, TEAL};
use crate::level::Integrator;
use crate::play::{Game, Pane, Screening, Steadiness};
use crate::raster::Rect;
use crate::scene::View;
use crate::text::short;

/// In points.
pub(super) const HEADER_HEIGHT: f32 = 46.0;

pub(super) struct Placed {
    /// In points, and `None` if there is no call or no room for one.
    pub header: Option<egui::Rect>,
    /// In points.
    pub area: egui::Rect,
    pub viewport: Rect,
    pub view: View,
    pixels_per_point: f32,
}

impl Placed {
    /// Where a place in the world is, in points.
    pub fn at(&self, place: DVec2) -> Pos2 {
        let pixels = self.view.to_pixels(place).as_vec2();
        pos2(self.viewport.x as f32 + pixels.x, self.viewport.y as f32 + pixels.y)
            / self.pixels_per_point
    }
}

/// Up to three panes are stacked, so that their sideways motion lines up. Four make a grid.
pub(super) fn place(
    game: &Game,
    area: egui::Rect,
    pixels_per_point: f32,
    canvas: Rect,
    labelled: bool,
) -> Vec<Placed> {
    let count = game.panes().len();
    let (columns, rows) = if count == 4 { (2, 2) } else { (1, count) };
    let size = area.size() / vec2(columns as f32, rows as f32);
    let placed = game.panes().iter().enumerate().map(|(index, pane)| {
        let corner = |right: usize, down: usize| {
            area.min
                + size * vec2((index % columns + right) as f32, (index / columns + down) as f32)
        };
        let area = egui::Rect::from_min_max(corner(0, 0), corner(1, 1));
        let has_header = labelled && count > 1 && area.height() > 2.5 * HEADER_HEIGHT;
        let header = has_header.then(|| area.with_max_y(area.top() + HEADER_HEIGHT));
        let area = area.with_min_y(header.map_or(area.top(), |header| header.bottom()));
        let viewport = in_pixels(area, pixels_per_point).intersect(canvas);
        let view = View::frame(
            &pane.scene,
            &pane.world().level,
            UVec2::new(viewport.width, viewport.height),
            count > 1,
        );
        Placed { header, area, viewport, view, pixels_per_point }
    });
    placed.collect()
}

/// `144 Hz, 60 ticks/s`.
fn rates(game: &Game, pane: &Pane) -> String {
    let hz = game.refresh_hz(pane.spec());
    let hz = hz.map(|hz| format!("{} Hz, ", short(hz, 2))).unwrap_or_default();
    let euler = pane.world().level.tuning.simulation.integrator == Integrator::Euler;
    format!("{hz}{} ticks/s{}", pane.tick_rate().hz(), if euler { ", euler" } else { "" })
}

/// Why the monitor cannot show this pane's rate faithfully, if it cannot.
pub(super) fn screening_warning(game: &Game, pane: &Pane) -> Option<String> {
    let (monitor, hz) = (game.monitor?, pane.spec().refresh_hz?);
    let (own, hz_text) = (short(monitor.hz, 0), short(hz, 2));
    match monitor.screening(hz, game.slowdown) {
        Screening::Held(_) => None,
        Screening::Uneven(frames) => Some(format!(
            "{hz_text} Hz does not divide this {own} Hz monitor: frames stay for {} or {} refreshes",
            frames.floor(),
            frames.ceil()
        )),
        Screening::TooFast => Some(format!(
            "This {own} Hz monitor cannot show every frame of {hz_text} Hz: press M to slow down"
        )),
    }
}

pub(super) fn label(ui: &Ui, game: &Game, pane: &Pane, &Placed { header, area, .. }: &Placed) {
    let painter = ui.painter().with_clip_rect(area.union(header.unwrap_or(area)).expand(1.0));
    painter.rect_filled(area.with_min_x(area.right() - 2.0), 0, INK);
    let Some(card) = header else {
        let name =
            painter.layout_no_wrap(pane.spec().to_string(), FontId::proportional(12.0), GOLD);
        painter.rect_filled(egui::Rect::from_min_size(area.min, name.size()), 0, SHADE);
        return painter.galley(area.min, name, GOLD);
    };
    let steadiness = pane.meter.steadiness();
    let judder = steadiness.judder_percent();
    let figures = match (judder, steadiness.lag_ms()) {
        (None, _) => "run to measure judder and lag".to_owned(),
        (Some(judder), None) => format!("judder {judder:.1}%"),
        (Some(judder), Some(lag)) => format!("judder {judder:.1}%   lag {:.1} ms", lag.max(0.0)),
    };
    let verdict =
        judder.map_or(DIM, |judder| if judder < Steadiness::SMOOTH_PERCENT { TEAL } else { CORAL });
    let text = |text: String, size, colour| {
        painter.layout_no_wrap(text, FontId::proportional(size), colour)
    };
    let (name, rates, figures) = (
        text(pane.spec().kind.name().into(), 18.0, GOLD),
        text(rates(game, pane), 13.0, BRIGHT),
        text(figures, 14.0, verdict),
    );
    let text_width = (name.size().x + 8.0 + rates.size().x).max(200.0) + 20.0;
    let strip_width = (area.width() - text_width - 12.0).clamp(0.0, 300.0);

    painter.rect_filled(card, 0, INK);
    painter.galley(card.min + vec2(name.size().x + 18.0, 8.0), rates, BRIGHT);
    painter.galley(card.min + vec2(10.0, 3.0), name, BRIGHT);
    painter.galley(card.min + vec2(10.0, 25.0), figures, BRIGHT);

    let strip = egui::Rect::from_min_size(
        card.min + vec2(text_width, 16.0),
        vec2(strip_width, HEADER_HEIGHT - 20.0),
    );
    painter.text(
        strip.left_top(),
        Align2::LEFT_BOTTOM,
        "drawn speed, frame by frame",
        FontId::proportional(11.0),
        DIM,
    );
    let full_scale = 2.6 * pane.world().level.tuning.movement.run_speed;
    let mut bars = Mesh::default();
    for (age, (_, velocity)) in
        pane.meter.velocities().take((strip_width / 4.0) as usize).enumerate()
    {
        let height = ((velocity.x.abs() / full_scale).min(1.0) as f32 * strip.height()).max(1.0);
        let right = (strip.right() - 4.0 * age as f32).round();
        bars.add_colored_rect(
            egui::Rect::from_x_y_ranges(
                right - 3.0..=right,
                strip.bottom() - height..=strip.bottom(),
            ),
            verdict,
        );
    }
    painter.add(bars);

    if let Some(warning) = screening_warning(game, pane) {
        let warning =
            painter.layout(warning, FontId::proportional(13.0), GOLD, area.width() - 20.0);
        painter.rect_filled(
            egui::Rect::from_min_size(card.left_bottom(), warning.size() + vec2(20.0, 4.0)),
            0,
            SHADE,
        );
        painter.galley(card.left_bottom() + vec2(10.0, 0.0), warning, GOLD);
    }
}
