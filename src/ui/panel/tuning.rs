//! A slider for every constant, and what the numbers come to.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::{
    CollapsingHeader, DragValue, Label, Response, RichText, Slider, SliderClamping, Ui, vec2,
};
use egui_plot::{Line, Plot};

use crate::lab::{Port, height_and_time};
use crate::level::{BASIC_COUNT, CONSTANTS, Constant, Kind, Origin, PRESETS, Value};
use crate::play::{Game, Pane};
use crate::text::short;
use crate::ui::commands::Command;
use crate::ui::state::State;
use crate::ui::style::{DIM, GOLD, TEAL, coloured, dim};

pub(super) fn show(ui: &mut Ui, state: &mut State, game: &mut Game) {
    toolbar(ui, state, game);
    ui.add_space(4.0);
    sliders(ui, state, game, &CONSTANTS[..BASIC_COUNT]);

    let probe = state.findings(game).probe;
    ui.label(dim(format!(
        "Measured: {:.2} tiles high in {} ticks. One running jump clears a gap of {:.1} or a ledge of {:.1}.",
        probe.jump_height, probe.ticks_to_apex, probe.widest_gap, probe.highest_ledge
    )).small());
    ui.horizontal(|ui| {
        ui.checkbox(&mut state.overlays.arcs, "Jump arcs");
        ui.checkbox(&mut state.overlays.boxes, "Boxes, coyote and buffer windows");
    });
    CollapsingHeader::new("Recent speed and height")
        .default_open(true)
        .show_unindented(ui, |ui| plots(ui, game.first_pane()));
    CollapsingHeader::new("Type gravity and launch speed in pixels")
        .show_unindented(ui, |ui| in_pixels(ui, state, game));
    for group in CONSTANTS[BASIC_COUNT..].chunk_by(|a, b| a.table == b.table) {
        let title = format!(
            "{}{}",
            if group[0].table == "movement" { "More " } else { "The " },
            group[0].table
        );
        CollapsingHeader::new(title).show_unindented(ui, |ui| sliders(ui, state, game, group));
    }
}

fn toolbar(ui: &mut Ui, state: &mut State, game: &mut Game) {
    let changed = !game.tuner().unsaved().is_empty();
    ui.horizontal(|ui| {
        let flip = if game.tuner().showing_saved { "Play mine (F)" } else { "Play saved (F)" };
        let buttons = [
            ("Save (Ctrl-S)", changed, Command::Save),
            ("Undo", game.tuner().can_undo(), Command::Undo),
            (flip, changed, Command::Flip),
        ];
        for (name, enabled, command) in buttons {
            if ui.add_enabled(enabled, egui::Button::new(name)).clicked() {
                state.obey(command, game);
            }
        }
        if ui
            .add_enabled(changed, egui::Button::new("Reset"))
            .on_hover_text("Back to the saved values")
            .clicked()
        {
            game.tune(|tuner| tuner.reset());
        }
    });
    ui.horizontal(|ui| {
        ui.label(dim("Presets"));
        let movement = game.tuner().level().tuning.movement;
        for (name, summary, tuning) in
            PRESETS.iter().map(|preset| (preset.name, preset.summary, preset.tuning()))
        {
            if ui
                .add(egui::Button::new(name).selected(movement == tuning.movement))
                .on_hover_text(summary)
                .clicked()
            {
                game.tune(|tuner| tuner.adopt_movement(&tuning));
            }
        }
    });
}

fn sliders(ui: &mut Ui, state: &mut State, game: &mut Game, constants: &'static [Constant]) {
    let tuning = game.tuner().level().tuning;
    let previewed = PRESETS
        .iter()
        .find(|preset| preset.tuning().movement == tuning.movement)
        .map(|preset| preset.name);
    for constant in constants {
        let (mut value, origin) = ((constant.get)(&tuning), game.tuner().layers().origin(constant));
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

fn in_pixels(ui: &mut Ui, state: &mut State, game: &mut Game) {
    let movement = game.tuner().level().tuning.movement;
    let (mut gravity, mut speed) = Port::gravity_and_speed(&movement, state.tile_size);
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
        (
            constant,
            Value::Decimal(
                ((number * 1e4).round() / 1e4).clamp(constant.allowed.0, constant.allowed.1),
            ),
        )
    });
    change(game, &response, &values);
    ui.label(
        dim("These set jump_height and time_to_apex. The check command goes the other way.")
            .small(),
    );
}

fn plots(ui: &mut Ui, pane: &Pane) {
    const SECONDS: f64 = 2.0;
    const MOST_POINTS: usize = 60;
    let Some(newest) = pane.meter.sightings().next_back() else { return };
    let recent: Vec<_> = pane
        .meter
        .velocities()
        .take_while(|(seen, _)| seen.cuts == newest.cuts && newest.seconds - seen.seconds < SECONDS)
        .collect();
    let lowest = recent.iter().map(|(seen, _)| seen.position.y).fold(f64::MIN, f64::max);
    let movement = &pane.world().level.tuning.movement;
    ui.columns(2, |columns| {
        for (ui, is_speed) in columns.iter_mut().zip([true, false]) {
            let (title, colour, top) = if is_speed {
                ("speed, tiles/s", GOLD, movement.run_speed)
            } else {
                ("height, tiles", TEAL, movement.jump_height)
            };
            let points =
                recent.iter().step_by(1 + recent.len() / MOST_POINTS).map(|(seen, velocity)| {
                    [
                        seen.seconds - newest.seconds,
                        if is_speed { velocity.x.abs() } else { lowest - seen.position.y },
                    ]
                });
            let points: Vec<_> = points.collect();
            let peak = points.iter().map(|point| point[1]).fold(0.0, f64::max);
            ui.label(coloured(format!("{title}: up to {peak:.1}"), colour).small());
            let plot = Plot::new(title)
                .height(56.0)
                .min_size(vec2(0.0, 0.0))
                .show_axes(false)
                .show_grid(false)
                .sense(egui::Sense::empty());
            let plot = plot
                .include_x(-SECONDS)
                .include_x(0.0)
                .include_y(0.0)
                .include_y(top)
                .show_x(false)
                .show_y(false);
            plot.show(ui, |plot| plot.line(Line::new(title, points).color(colour)));
        }
    });
}
