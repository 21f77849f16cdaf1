//! The tuning in another engine's units.

use std::cell::Cell;

use egui::Ui;

use super::sliders::{change, typed};
use crate::lab::{gravity_and_speed, height_and_time};
use crate::level::{Constant, Value};
use crate::play::Game;
use crate::ui::state::State;
use crate::ui::style::dim;

/// What the form remembers from frame to frame.
pub struct EngineForm {
    tile_size: f64,
}

impl Default for EngineForm {
    fn default() -> Self {
        Self { tile_size: 16.0 }
    }
}

pub(super) fn show(ui: &mut Ui, state: &mut State, game: &Game) {
    let movement = game.tuner().level().tuning.movement;
    let (mut gravity, mut speed) = gravity_and_speed(&movement, state.engine.tile_size);
    let refused = Cell::new(false);
    let mut field = |number: &mut f64, text: &str| {
        let add = |ui: &mut Ui| {
            (ui.add_sized([80.0, 18.0], typed(number, 1, 0.1..=1e7, &refused)), ui.label(text)).0
        };
        ui.horizontal(add).inner
    };
    field(&mut state.engine.tile_size, "pixels a tile");
    let response =
        field(&mut gravity, "gravity when rising, px/s²") | field(&mut speed, "launch speed, px/s");
    if refused.get() {
        state.notify("That takes just a number, from 0.1 to 10,000,000");
    }
    let (height, time) = height_and_time(gravity, speed, state.engine.tile_size);
    let values = [("jump_height", height), ("time_to_apex", time)].map(|(key, number)| {
        let constant = Constant::named("movement", key);
        (constant, Value::Decimal(number.clamp(constant.allowed.0, constant.allowed.1)))
    });
    change(state, &response, &values);
    ui.label(
        dim("These set jump_height and time_to_apex. The check command goes the other way.")
            .small(),
    );
}
