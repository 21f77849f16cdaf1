//! Gamepads, read on a thread of their own so that a press wakes a paused game.

use std::thread;

use gilrs_pads::{Axis, Button, EventType, Gilrs};

use crate::sim::{Key, Keys};
use crate::ui::Command;

/// How far a stick has to be pushed to count. Worn sticks rest well off centre.
const DEAD_ZONE: f32 = 0.4;

/// Calls `deliver` on every change, plugging and unplugging included. With no gamepad support in
/// the system it never does.
pub(super) fn start(deliver: impl Fn(Keys, Option<Command>) + Send + 'static) {
    thread::spawn(move || {
        let Ok(mut pads) = Gilrs::new() else { return };
        let mut held = Keys::NONE;
        loop {
            let Some(event) = pads.next_event_blocking(None) else { continue };
            let command = match event.event {
                EventType::ButtonPressed(Button::Start, _) => Some(Command::Pause),
                EventType::ButtonPressed(Button::Select, _) => Some(Command::Restart),
                EventType::ButtonPressed(Button::North, _) => Some(Command::Continue),
                _ => None,
            };
            let each = pads
                .gamepads()
                .map(|(_, pad)| keys(|button| pad.is_pressed(button), |axis| pad.value(axis)));
            let now = each.fold(Keys::NONE, Keys::with);
            if std::mem::replace(&mut held, now) != now || command.is_some() {
                deliver(now, command);
            }
        }
    });
}

fn keys(is_pressed: impl Fn(Button) -> bool, value: impl Fn(Axis) -> f32) -> Keys {
    let (x, y) = (value(Axis::LeftStickX), value(Axis::LeftStickY));
    let is_down = |key: &Key| match key {
        Key::Left => is_pressed(Button::DPadLeft) || x < -DEAD_ZONE,
        Key::Right => is_pressed(Button::DPadRight) || x > DEAD_ZONE,
        Key::Up => is_pressed(Button::DPadUp) || y > DEAD_ZONE,
        Key::Down => is_pressed(Button::DPadDown) || y < -DEAD_ZONE,
        Key::Jump => is_pressed(Button::South),
        Key::Dash => is_pressed(Button::West) || is_pressed(Button::East),
    };
    Key::ALL.into_iter().filter(is_down).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_counts_only_outside_the_dead_zone() {
        let pushed = |x| {
            keys(
                |button| button == Button::South,
                |axis| if axis == Axis::LeftStickX { x } else { -0.3 },
            )
        };
        assert_eq!(pushed(0.3), Key::Jump.into());
        assert_eq!(pushed(-0.5), Keys::from(Key::Jump).with(Key::Left));
    }
}
