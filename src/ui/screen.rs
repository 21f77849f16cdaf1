//! One whole frame: lay out the interface, paint each pane, then paint the interface over them.

use std::time::Duration;

use egui::{Context, PlatformOutput, RawInput, Ui};

use super::command::Command;
use super::gui::Gui;
use super::panes::{self, Placed};
use super::state::{State, Status};
use super::{cards, dialogs, hud, overlays, pane_label, panel};
use crate::draw::{Painter, Stage};
use crate::play::Game;
use crate::raster::{Canvas, Colour, Rasteriser, Rect, Viewport};

/// In points.
const NARROWEST_WITH_HUD: f32 = 200.0;

pub struct Screen {
    pub state: State,
    pub rasteriser: Rasteriser,
    painter: Painter,
    gui: Gui,
}

/// What drawing a frame leaves to its caller.
pub struct Drawn {
    /// What the user's clicks and drags asked for.
    pub commands: Vec<Command>,
    /// How soon the interface needs another frame, if the game does not.
    pub repaint_delay: Duration,
    /// The pointer's shape, and any text to copy.
    pub platform_output: PlatformOutput,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            state: State::default(),
            rasteriser: Rasteriser::new(),
            painter: Painter::default(),
            gui: Gui::new(),
        }
    }
}

impl Screen {
    pub fn context(&self) -> &Context {
        &self.gui.context
    }

    /// Draws the game and the interface into `canvas`.
    pub fn draw(
        &mut self,
        game: &Game,
        status: Status,
        input: RawInput,
        canvas: &mut Canvas,
    ) -> Drawn {
        let (state, mut placed) = (&mut self.state, Vec::new());
        let whole = Rect { x: 0, y: 0, width: canvas.width(), height: canvas.height() };
        let mut output =
            self.gui.context.run_ui(input, |ui| placed = lay_out(ui, state, game, status, whole));

        for (pane, place) in game.panes().iter().zip(placed) {
            let target =
                &mut Viewport { rasteriser: &mut self.rasteriser, canvas, area: place.viewport };
            let mut stage = Stage { painter: &mut self.painter, target, view: place.view };
            stage.paint(&pane.scene, pane.world());
            overlays::paint_ghosts(&mut stage, state, pane);
            stage.figure(
                &pane.scene.player,
                pane.scene.seconds,
                &pane.world().level,
                Colour::WHITE,
            );
        }
        self.gui.paint(&mut output, &mut self.rasteriser, canvas);
        let delays = output.viewport_output.values().map(|viewport| viewport.repaint_delay);
        Drawn {
            commands: std::mem::take(&mut self.state.commands),
            repaint_delay: delays.min().unwrap_or(Duration::MAX),
            platform_output: output.platform_output,
        }
    }
}

fn lay_out(
    ui: &mut Ui,
    state: &mut State,
    game: &Game,
    status: Status,
    canvas: Rect,
) -> Vec<Placed> {
    let has_panel = state.panel && !state.is_blind();
    if has_panel {
        panel::show(ui, state, game, status);
    }
    if std::mem::take(&mut state.save_after_panel) {
        state.ask(Command::Save);
    }
    let beside_panel = ui.available_rect_before_wrap();
    // A small window has room for the panel or the HUD, but not for both.
    let crowded = has_panel && beside_panel.width() < NARROWEST_WITH_HUD;
    let hud = state.hud && !crowded;
    if hud {
        hud::bars(ui, state, game, status);
    }
    let below_bars = ui.available_rect_before_wrap();
    // Alone, the game runs on under the bars. Panes need all of their height to be seen.
    let area = if game.is_comparing() { below_bars } else { beside_panel };
    let placed = panes::place(game, area, ui.pixels_per_point(), canvas, hud);
    for (index, (pane, place)) in game.panes().iter().zip(&placed).enumerate() {
        if crowded {
            break;
        }
        overlays::show(&ui.painter().with_clip_rect(place.area), state, pane, place, index == 0);
        if hud && game.is_comparing() {
            pane_label::show(ui, game, pane, place);
        }
    }
    if hud {
        cards::show(ui, below_bars, state, game, status);
    }
    if state.hud {
        dialogs::show(ui, if hud { below_bars } else { ui.max_rect() }, state, game);
    }
    placed
}
