//! The small cards below the bars: the score, what is out of the ordinary, and the frame graph.

use egui::text::LayoutJob;
use egui::{
    Align, Color32, FontId, Label, Layout, Mesh, Rect, Sense, Stroke, TextFormat, Ui, UiBuilder,
    vec2,
};

use super::pane_label::cadence_warning;
use super::panes::HEADER_HEIGHT;
use super::state::{State, Status};
use super::style::{BRIGHT, CORAL, DIM, GOLD, LILAC, TEAL, card, coloured, dim};
use super::{FrameCost, FrameStats};
use crate::play::{Game, Monitor};
use crate::text::counted;

const NOTICE_SECONDS: f64 = 4.0;

pub(super) fn show(ui: &mut Ui, area: Rect, state: &mut State, game: &Game, status: Status) {
    // The end of a pane's header is free for cards only if the pane is wide.
    let crowded = game.panes().len() == 4 || (game.is_comparing() && area.width() < 800.0);
    let area = area.with_min_y(area.top() + if crowded { HEADER_HEIGHT } else { 0.0 }).shrink(6.0);
    let mut corner = |layout| ui.new_child(UiBuilder::new().max_rect(area).layout(layout));
    let mut right = corner(Layout::top_down(Align::Max));
    let roomy = area.width() > 760.0 && area.height() > 300.0;
    if let Some(stats) =
        status.stats.filter(|_| roomy && state.blind.is_none() && game.panes().len() < 4)
    {
        frame_graph(&mut right, stats, game);
    }

    let mut left = corner(Layout::top_down(Align::Min));
    let column = if game.is_comparing() { &mut right } else { &mut left };
    let width = if game.is_comparing() { 240.0 } else { (area.width() - 280.0).max(260.0) };
    let mut say = |text: String, colour| {
        let text = column.painter().layout(text, FontId::proportional(14.0), colour, width);
        card().show(column, |ui| ui.add(Label::new(text)));
    };
    let world = game.world();
    if !game.is_comparing() {
        let (coins, all_coins) = (world.progress.coins(), world.level.course.map.coin_count());
        let seconds = world.progress.finished_at.unwrap_or(world.time).as_secs_f64();
        say(
            format!(
                "{coins} / {all_coins} coins  ·  {}  ·  {} s",
                counted(world.progress.deaths as usize, "death"),
                seconds as u64
            ),
            BRIGHT,
        );
    }
    conditions(state, game).into_iter().for_each(|text| say(text, GOLD));
    state.findings(game).shortfalls.iter().for_each(|text| say(text.clone(), CORAL));

    let now = ui.input(|input| input.time);
    state.notices.retain_mut(|notice| {
        *notice.until_seconds.get_or_insert(now + NOTICE_SECONDS + notice.text.len() as f64 / 25.0)
            > now
    });
    for notice in &state.notices {
        say(notice.text.clone(), TEAL);
        ui.request_repaint_after_secs((notice.until_seconds.unwrap_or(now) - now) as f32 + 0.05);
    }

    let monitor = game.monitor.filter(|_| !game.is_paused());
    if monitor.zip(status.stats).is_some_and(|(monitor, stats)| stats.is_missing_frames(monitor.hz))
    {
        card().show(&mut right, |ui| {
            ui.set_max_width(224.0);
            ui.label(coloured("This machine is missing frames.", CORAL));
            if !state.half_resolution && ui.button("Draw at half resolution").clicked() {
                state.half_resolution = true;
            }
        });
    }
}

/// Whatever makes this unlike plain play.
fn conditions(state: &State, game: &Game) -> Vec<String> {
    let (pane, unsaved) = (game.first_pane(), game.tuner().unsaved().len());
    let visible = !state.is_blind();
    let conditions = [
        game.is_paused().then(|| "Paused: P resumes, . steps one tick".into()),
        (game.clock.slowdown > 1.0).then(|| format!("Slow motion, 1/{}", game.clock.slowdown)),
        game.wandering.then(|| "The refresh rate is wandering".into()),
        (pane.is_replaying() && game.monitor.is_some()).then(|| "Playing a replay".into()),
        game.tick_rate_reason(),
        cadence_warning(game, pane).filter(|_| visible && !game.is_comparing()),
        (visible && state.overlays.ghosts)
            .then(|| "Ghosts: red is the previous tick, teal the current one".into()),
        pane.remote()
            .filter(|remote| remote.ghosts[0].is_none())
            .map(|_| "Remote player: no packet has arrived yet".into()),
        (unsaved > 0).then(|| match game.tuner().showing_saved {
            true => "Playing the saved values: F goes back to yours".into(),
            false => format!("{}: Ctrl-S saves, F flips", counted(unsaved, "unsaved change")),
        }),
    ];
    conditions.into_iter().flatten().collect()
}

fn frame_graph(ui: &mut Ui, stats: &FrameStats, game: &Game) {
    type Part = (&'static str, fn(&FrameCost) -> f64, Color32);
    const PARTS: [Part; 3] = [
        ("update", |cost| cost.update_ms, GOLD),
        ("draw", |cost| cost.draw_ms, TEAL),
        ("present", |cost| cost.present_ms, LILAC),
    ];
    const WIDTH: f32 = 2.0 * FrameStats::KEPT as f32;
    card().show(ui, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 1.0;
        let (graph, _) = ui.allocate_exact_size(vec2(WIDTH, 24.0), Sense::hover());
        // The line is one refresh.
        let full_ms = 1.25 * 1000.0 / game.monitor.unwrap_or(Monitor::UNKNOWN).hz;
        let mut bars = Mesh::default();
        for (age, cost) in stats.frames.iter().rev().enumerate() {
            let (right, mut bottom) = (graph.right() - 2.0 * age as f32, graph.bottom());
            for (_, part, colour) in PARTS {
                let top =
                    (bottom - (part(cost) / full_ms) as f32 * graph.height()).max(graph.top());
                bars.add_colored_rect(
                    Rect::from_x_y_ranges(right - 2.0..=right, top..=bottom),
                    colour,
                );
                bottom = top;
            }
        }
        ui.painter().add(bars);
        ui.painter().hline(
            graph.x_range(),
            graph.bottom() - graph.height() / 1.25,
            Stroke::new(1.0, DIM),
        );

        let mut legend = LayoutJob::default();
        for (name, part, colour) in PARTS {
            legend.append(
                &format!("{name} {:.2}  ", stats.mean(part)),
                0.0,
                TextFormat::simple(FontId::proportional(12.0), colour),
            );
        }
        legend.append("ms", 0.0, TextFormat::simple(FontId::proportional(12.0), DIM));
        ui.label(legend);
        let latency = stats
            .key_to_present_ms
            .map(|ms| format!("key to present {ms:.0} ms, measured in software"));
        ui.label(dim(latency.unwrap_or("frame times; the line is one refresh".into())).size(11.5));
    });
}
