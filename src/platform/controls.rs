//! The keyboard and gamepads, on their way to the game.

use super::keyboard::Keyboard;
use crate::sim::Keys;

#[derive(Default)]
pub(super) struct Controls {
    pub keyboard: Keyboard,
    pub gamepad: Keys,
}

impl Controls {
    pub fn held(&self) -> Keys {
        self.keyboard.keys().with(self.gamepad)
    }
}
