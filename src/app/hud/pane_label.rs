//! A pane's label: its loop and rates, its figures, and a strip of its drawn speed.

use egui::{Align2, Color32, FontId, Id, Mesh, Painter, Rect, Ui, vec2};

use crate::app::context::UiContext;
use crate::app::gui::Placed;
use crate::app::gui::style::{BRIGHT, CORAL, DIM, GOLD, INK, SHADE, TEAL};
use crate::app::modes::Mode;
use crate::display::Cadence;
use crate::game_loop::Pane;
use crate::level::Integrator;
use crate::playthrough::Playthrough;
use crate::text::{counted, short};
use crate::timing::LoopKind;
use crate::view::Judder;

/// In points: the width of its title.
const NARROWEST_STRIP: f32 = 140.0;

pub struct PaneLabel {
    pub name: String,
    pub detail: String,
    /// With the colour of their verdict. `None` until there has been a steady run.
    pub figures: Option<(String, Color32)>,
    pub has_strip: bool,
    /// Whether the figures hold only if the monitor shows every frame.
    pub is_about_smoothness: bool,
}

pub fn pane_label(ui: &Ui, cx: &UiContext, index: usize, place: &Placed) {
    let (game, pane) = (cx.game, &cx.game.panes()[index]);
    let Placed { header, area, .. } = *place;
    let painter = ui.painter().with_clip_rect(area.union(header.unwrap_or(area)).expand(1.0));
    if area.left() > ui.max_rect().left() {
        painter.rect_filled(area.with_max_x(area.left() + 2.0), 0, INK);
    }
    let remark = |text, size, margin| {
        let text = painter.layout(text, FontId::proportional(size), GOLD, area.width() - 20.0);
        painter.rect_filled(Rect::from_min_size(area.min, text.size() + margin * 2.0), 0, SHADE);
        painter.galley(area.min + margin, text, GOLD);
    };
    let Some(header) = header else { return remark(pane.spec().to_string(), 12.0, vec2(2.0, 0.0)) };
    let of_symptom = match cx.modes.current() {
        Mode::Symptoms(symptoms) => symptoms.label(game, index),
        _ => None,
    };
    let mut label = of_symptom.unwrap_or_else(|| PaneLabel::of(cx, pane));
    if cx.is_missing_frames() && label.is_about_smoothness {
        // The meter knows what the pane drew, and not which of that reached the screen.
        label.figures = Some(("no figures: frames are missed".into(), CORAL));
    }
    if cx.host.has_window() && !game.clock().is_paused() {
        label.hold_figures(ui, index);
    }
    label.fill_header(&painter, header, pane);
    let is_explained = cx.modes.comparison().and_then(|it| it.slow_motion_reason(game)).is_some();
    if let Some(warning) = cadence_warning(game, pane).filter(|_| !is_explained) {
        remark(warning, 13.0, vec2(10.0, 2.0));
    }
}

impl PaneLabel {
    fn of(cx: &UiContext, pane: &Pane) -> Self {
        let (game, spec) = (cx.game, pane.spec());
        let (kind, rates) = (spec.kind.name(), rates(game, pane));
        let (name, detail) = match spec.refresh_hz {
            Some(hz) if cx.modes.comparison().is_some_and(|compare| compare.is_of_rates()) => {
                let kind = if spec.kind == LoopKind::Latest { "no interpolation" } else { kind };
                (format!("{} Hz", short(hz, 2)), kind.to_owned())
            }
            _ if game.compares_tunings() => (spec.tuning.name(), format!("{kind}, {rates}")),
            _ => (kind.to_owned(), spec.options().fold(rates, |text, it| text + ", " + &it)),
        };
        let is_about_smoothness = !game.compares_tunings();
        Self { name, detail, figures: figures(game, pane), has_strip: true, is_about_smoothness }
    }

    /// Figures that changed in every frame could not be read. A new verdict shows at once.
    fn hold_figures(&mut self, ui: &Ui, index: usize) {
        const HOLD_SECONDS: f64 = 0.25;
        let (now, id) = (ui.input(|it| it.time), Id::unique((index, &self.name, &self.detail)));
        let Some(figures) = &mut self.figures else { return };
        match ui.data(|data| data.get_temp::<(f64, (String, Color32))>(id)) {
            Some((until, held)) if now < until && held.1 == figures.1 => *figures = held,
            _ => _ = ui.data_mut(|it| it.insert_temp(id, (now + HOLD_SECONDS, figures.clone()))),
        }
    }

    fn fill_header(self, painter: &Painter, header: Rect, pane: &Pane) {
        let (figures, verdict) = self.figures.unwrap_or(("run steadily to measure".into(), DIM));
        let text = |text: String, size, colour| {
            painter.layout_no_wrap(text, FontId::proportional(size), colour)
        };
        let (name, detail, figures) = (
            text(self.name, 18.0, GOLD),
            text(self.detail, 13.0, BRIGHT),
            text(figures, 14.0, verdict),
        );
        // It does not follow the figures, or the strip would move whenever they change.
        let least_width = if pane.spec().options().next().is_some() { 400.0 } else { 200.0 };
        let text_width = (name.size().x + 8.0 + detail.size().x).max(least_width) + 20.0;
        painter.rect_filled(header, 0, INK);
        painter.galley(header.min + vec2(name.size().x + 18.0, 8.0), detail, BRIGHT);
        painter.galley(header.min + vec2(10.0, 3.0), name, BRIGHT);
        painter.galley(header.min + vec2(10.0, 25.0), figures, BRIGHT);
        let strip =
            vec2((header.width() - text_width - 12.0).clamp(0.0, 300.0), header.height() - 20.0);
        if self.has_strip && strip.x >= NARROWEST_STRIP {
            let strip = Rect::from_min_size(header.min + vec2(text_width, 16.0), strip);
            speed_strip(painter, strip, pane, verdict);
        }
    }
}

fn figures(game: &Playthrough, pane: &Pane) -> Option<(String, Color32)> {
    if game.compares_tunings() {
        let world = pane.world();
        let (movement, deaths) = (&world.level.tuning.movement, world.progress.deaths as usize);
        let (speed, height) = (short(movement.run_speed, 2), short(movement.jump_height, 2));
        return Some((format!("runs {speed}, jumps {height}, {}", counted(deaths, "death")), TEAL));
    }
    let recent = pane.meter().recent();
    let judder = recent.judder_percent()?;
    let (text, is_smooth) = if pane.spec().options().next().is_none() {
        let lag = recent.lag_ms().map(|lag| format!("   lag {:.1} ms", lag.max(0.0)));
        (format!("judder {judder:.1}%{}", lag.unwrap_or_default()), true)
    } else {
        let (scroll, shake) = (recent.scroll_judder_percent()?, recent.shake_px()?);
        let (lag, lost) = (recent.camera_lag_ms()?, pane.simulation().input.jumps.lost);
        let lost = if lost > 0 { format!(", {lost} lost") } else { String::new() };
        let text =
            format!("scroll judder {scroll:.0}%, shake {shake:.1} px, camera lag {lag:.0} ms");
        (text + &lost, scroll < Judder::SMOOTH_PERCENT && shake < 0.05 && lost.is_empty())
    };
    Some((text, if is_smooth && judder < Judder::SMOOTH_PERCENT { TEAL } else { CORAL }))
}

fn speed_strip(painter: &Painter, strip: Rect, pane: &Pane, colour: Color32) {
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
        pane.meter().velocities().take((strip.width() / 4.0) as usize).enumerate()
    {
        let height = ((velocity.x.abs() / full_scale).min(1.0) as f32 * strip.height()).max(1.0);
        let right = (strip.right() - 4.0 * age as f32).round();
        bars.add_colored_rect(
            Rect::from_x_y_ranges(right - 3.0..=right, strip.bottom() - height..=strip.bottom()),
            colour,
        );
    }
    painter.add(bars);
}

/// `144 Hz, 60 ticks/s`.
fn rates(game: &Playthrough, pane: &Pane) -> String {
    let hz = game.displays.refresh_hz(pane.spec());
    let hz = hz.map(|hz| format!("{} Hz, ", short(hz, 2))).unwrap_or_default();
    let hz = if game.displays.is_on_capture(pane.spec()) { "captured frames, " } else { &hz };
    let euler = pane.world().level.tuning.simulation.integrator == Integrator::Euler;
    format!(
        "{hz}{} ticks/s{}",
        pane.simulation().tick_rate().hz(),
        if euler { ", euler" } else { "" }
    )
}

/// Why the monitor cannot show this pane's rate faithfully, if it cannot.
pub(super) fn cadence_warning(game: &Playthrough, pane: &Pane) -> Option<String> {
    let (monitor, hz) = (game.displays.monitor?, pane.spec().refresh_hz?);
    let (own, hz_text) = (short(monitor.hz, 0), short(hz, 2));
    match monitor.cadence(hz, game.clock().slowdown) {
        Cadence::Held(_) => None,
        Cadence::Uneven(frames) => Some(format!(
            "{hz_text} Hz does not divide this {own} Hz monitor: frames stay for {} or {} \
             refreshes",
            frames.floor(),
            frames.ceil()
        )),
        Cadence::TooFast => Some(format!(
            "This {own} Hz monitor cannot show every frame of {hz_text} Hz: press M to slow down"
        )),
    }
}
