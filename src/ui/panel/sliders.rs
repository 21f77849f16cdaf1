//! The controls that change constants: a slider and a field for each, and the jump in pixels.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::{DragValue, Label, Response, RichText, Slider, SliderClamping, Ui, vec2};

use crate::lab::{gravity_and_speed, height_and_time};
use crate::level::{Constant, Kind, Origin, PRESETS, Value};
use crate::play::Game;
use crate::text::short;
use crate::ui::state::State;
use crate::ui::style::{DIM, GOLD, TEAL, coloured, dim};

pub(super) fn show(
    ui: &mut Ui,
    state: &mut State,
    game: &mut Game,
    constants: &'static [Constant],
) {
    let tuning = game.tuner().level().tuning;
    let previewed = PRESETS
        .iter()
        .find(|preset| preset.tuning().movement == tuning.movement)
        .map(|preset| preset.name);
    for constant in constants {
        let (mut value, origin) =
            ((constant.get)(&tuning), game.tuner().overrides().origin(constant));
        let refused = Cell::new(false);
        let source = previewed
            .filter(|_| origin == Origin::Slider && constant.table == "movement")
            .unwrap_or(origin.name());
        let source = coloured(source, if origin == Origin::Slider { GOLD } else { TEAL });
        let response = ui
            .push_id(constant.key, |ui| {
                row(ui, constant, source, |ui| editor(ui, constant, &mut value, &refused))
            })
            .inner;
        if refused.get() {
            state.notify(format!(
                "{} takes just a number: {} {}",
                constant.key,
                constant.allowed_text(),
                constant.unit
            ));
        }
        change(game, &response, &[(constant, value)]);
    }
}

/// A whole drag, or all that is typed in one field, is one step of undo.
fn change(game: &mut Game, response: &Response, values: &[(&'static Constant, Value)]) {
    let continuing = response.dragged() || response.drag_stopped();
    let pressed = response.is_pointer_button_down_on()
        && response.ctx.input(|input| input.pointer.any_pressed());
    if pressed || (response.changed() && !continuing) {
        game.tune(|tuner| tuner.checkpoint());
    }
    if response.changed() {
        game.tune(|tuner| {
            values.iter().for_each(|&(constant, value)| tuner.slide(constant, value))
        });
    }
}

fn row(
    ui: &mut Ui,
    constant: &Constant,
    source: RichText,
    editor: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
    ui.spacing_mut().slider_width = 112.0;
    let response = ui.horizontal(|ui| {
        let (name, _) = ui.allocate_exact_size(vec2(122.0, 18.0), egui::Sense::hover());
        ui.painter().text(
            name.left_center(),
            egui::Align2::LEFT_CENTER,
            constant.key,
            egui::FontId::proportional(14.0),
            ui.visuals().text_color(),
        );
        let response = editor(ui);
        ui.label(dim(constant.unit).small());
        response
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.label(source.small());
        ui.add(Label::new(coloured(constant.help, DIM).small()).wrap());
    });
    ui.add_space(3.0);
    response.inner
}

/// The slider covers the usual range. A typed value may be anything that a file allows.
fn editor(ui: &mut Ui, constant: &Constant, value: &mut Value, refused: &Cell<bool>) -> Response {
    let (usual, allowed) =
        (constant.usual.0..=constant.usual.1, constant.allowed.0..=constant.allowed.1);
    let mut number = match (*value, constant.kind) {
        (Value::Decimal(number), _) => number,
        (Value::Whole(number), _) => number as f64,
        (Value::Choice(_), Kind::Choice(names)) => {
            let buttons =
                names.iter().map(|&name| ui.selectable_value(value, Value::Choice(name), name));
            return buttons.reduce(|a, b| a | b).unwrap_or_else(|| ui.response());
        }
        (Value::Choice(_), _) => return ui.response(),
    };
    let decimals = if constant.kind == Kind::Whole { 0 } else { 3 };
    let speed = (constant.usual.1 - constant.usual.0) / 200.0;
    let response = ui.add(
        Slider::new(&mut number, usual)
            .clamping(SliderClamping::Edits)
            .show_value(false)
            .max_decimals(decimals),
    ) | ui
        .add_sized([58.0, 18.0], typed(&mut number, decimals, allowed, refused).speed(speed));
    if response.changed() {
        *value = if constant.kind == Kind::Whole {
            Value::Whole(number.round() as u64)
        } else {
            Value::Decimal(number)
        };
    }
    response
}

/// Sets `refused` if what was typed is not a number in the `allowed` range.
fn typed<'a>(
    number: &'a mut f64,
    decimals: usize,
    allowed: RangeInclusive<f64>,
    refused: &'a Cell<bool>,
) -> DragValue<'a> {
    DragValue::new(number)
        .range(allowed.clone())
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .custom_formatter(move |number, _| short(number, decimals + usize::from(decimals > 0)))
        .custom_parser(move |text| {
            let number = text
                .trim()
                .replace(',', ".")
                .parse()
                .ok()
                .filter(|number| allowed.contains(number));
            refused.set(number.is_none());
            number
        })
}

pub(super) fn in_pixels(ui: &mut Ui, state: &mut State, game: &mut Game) {
    let movement = game.tuner().level().tuning.movement;
    let (mut gravity, mut speed) = gravity_and_speed(&movement, state.tile_size);
    let refused = Cell::new(false);
    let mut field = |number: &mut f64, text: &str| {
        let add = |ui: &mut Ui| {
            (ui.add_sized([80.0, 18.0], typed(number, 1, 0.1..=1e7, &refused)), ui.label(text)).0
        };
        ui.horizontal(add).inner
    };
    field(&mut state.tile_size, "pixels a tile");
    let response =
        field(&mut gravity, "gravity when rising, px/s²") | field(&mut speed, "launch speed, px/s");
    if refused.get() {
        state.notify("That takes just a number, from 0.1 to 10,000,000");
    }
    let (height, time) = height_and_time(gravity, speed, state.tile_size);
    let values = [("jump_height", height), ("time_to_apex", time)].map(|(key, number)| {
        let constant = Constant::named("movement", key);
        (constant, Value::Decimal(number.clamp(constant.allowed.0, constant.allowed.1)))
    });
    change(game, &response, &values);
    ui.label(
        dim("These set jump_height and time_to_apex. The check command goes the other way.")
            .small(),
    );
}
