//! The controls that change constants: a slider and a field for each.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::{DragValue, Label, Response, RichText, Slider, SliderClamping, Ui, vec2};

use crate::level::{Constant, Kind, Origin, PRESETS, Value};
use crate::play::Game;
use crate::text::short;
use crate::ui::command::Command;
use crate::ui::state::State;
use crate::ui::style::{DIM, GOLD, TEAL, coloured, dim};

pub(super) fn show(ui: &mut Ui, state: &mut State, game: &Game, constants: &'static [Constant]) {
    let tuning = game.tuner().level().tuning;
    let previewed = PRESETS
        .iter()
        .find(|preset| preset.tuning().movement == tuning.movement)
        .map(|preset| preset.name);
    for constant in constants {
        let (mut value, origin) =
            ((constant.get)(&tuning), game.tuner().overrides().origin(constant));
        let refused = Cell::new(false);
        let source = match previewed {
            Some(preset) if origin == Origin::Slider && constant.table == "movement" => preset,
            _ => origin.name(),
        };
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
        change(state, &response, &[(constant, value)]);
    }
}

/// A whole drag, or all that is typed in one field, is one step of undo.
pub(super) fn change(
    state: &mut State,
    response: &Response,
    values: &[(&'static Constant, Value)],
) {
    let continuing = response.dragged() || response.drag_stopped();
    let pressed = response.is_pointer_button_down_on()
        && response.ctx.input(|input| input.pointer.any_pressed());
    if pressed || (response.changed() && !continuing) {
        state.ask(Command::BeginEdit);
    }
    if response.changed() {
        state.ask(Command::Slide(values.to_vec()));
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
pub(super) fn typed<'a>(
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
