//! Keys to the player's input and to commands.

use winit::keyboard::{Key as Logical, KeyCode, ModifiersState, PhysicalKey};

use crate::sim::{Key, Keys};
use crate::ui::Command;

#[derive(Default)]
pub(super) struct Keyboard {
    pub modifiers: ModifiersState,
    /// Two keys can mean the same, and letting go of one must not release the other.
    down: Vec<KeyCode>,
}

impl Keyboard {
    pub fn keys(&self) -> Keys {
        self.down.iter().copied().filter_map(movement).collect()
    }

    /// Ctrl, or Cmd on a Mac.
    pub fn is_command_held(&self) -> bool {
        self.modifiers.control_key() || self.modifiers.super_key()
    }

    pub fn press(
        &mut self,
        physical: PhysicalKey,
        logical: &Logical,
        repeat: bool,
    ) -> Option<Command> {
        let PhysicalKey::Code(code) = physical else { return None };
        let letter = logical
            .to_text()
            .and_then(|text| text.chars().next())
            .map(|letter| letter.to_ascii_lowercase());
        let command = if self.is_command_held() {
            match letter.filter(char::is_ascii).or(us_letter(code))? {
                's' => Command::Save,
                'z' => Command::Undo,
                _ => return None,
            }
        } else if self.modifiers.alt_key() {
            return (matches!(code, KeyCode::Enter | KeyCode::NumpadEnter) && !repeat)
                .then_some(Command::Fullscreen);
        } else if movement(code).is_some() {
            if !repeat && !self.down.contains(&code) {
                self.down.push(code);
            }
            return None;
        } else {
            // By what the key says, or on a layout that has no such key, by where it is.
            letter.and_then(command).or(us_letter(code).and_then(command))?
        };
        (!repeat || matches!(command, Command::Step | Command::Undo)).then_some(command)
    }

    pub fn release(&mut self, physical: PhysicalKey) {
        self.down.retain(|&code| physical != code);
    }

    /// Not every system sends releases when the focus goes.
    pub fn release_all(&mut self) {
        self.down.clear();
    }
}

/// By position, so that WASD is the same shape on every layout.
fn movement(code: KeyCode) -> Option<Key> {
    use KeyCode::*;
    Some(match code {
        ArrowLeft | KeyA => Key::Left,
        ArrowRight | KeyD => Key::Right,
        ArrowUp | KeyW => Key::Up,
        ArrowDown | KeyS => Key::Down,
        Space | KeyZ => Key::Jump,
        KeyX | ShiftLeft | ShiftRight => Key::Dash,
        _ => return None,
    })
}

fn command(letter: char) -> Option<Command> {
    Some(match letter {
        'r' => Command::Restart,
        'p' => Command::Pause,
        '.' => Command::Step,
        'l' => Command::NextLoop,
        '[' => Command::LowerRefresh,
        ']' => Command::HigherRefresh,
        'c' => Command::Compare,
        'm' => Command::SlowMotion,
        'f' => Command::Flip,
        'h' => Command::Help,
        '1' => Command::Slot(0),
        '2' => Command::Slot(1),
        '\t' => Command::Panel,
        '\r' => Command::Continue,
        '\x1b' => Command::Close,
        _ => return None,
    })
}

fn us_letter(code: KeyCode) -> Option<char> {
    use KeyCode::*;
    let codes = [
        KeyR,
        KeyP,
        Period,
        KeyL,
        BracketLeft,
        BracketRight,
        KeyC,
        KeyM,
        KeyF,
        KeyH,
        KeyS,
        KeyZ,
        Digit1,
        Digit2,
    ];
    codes.into_iter().zip("rp.l[]cmfhsz12".chars()).find(|pair| pair.0 == code).map(|pair| pair.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(keyboard: &mut Keyboard, code: KeyCode, text: &str) -> Option<Command> {
        keyboard.press(code.into(), &Logical::Character(text.into()), false)
    }

    #[test]
    fn a_direction_is_held_while_either_of_its_keys_is_and_released_with_the_focus() {
        let mut keyboard = Keyboard::default();
        press(&mut keyboard, KeyCode::KeyD, "d");
        press(&mut keyboard, KeyCode::ArrowRight, "");
        keyboard.release(KeyCode::KeyD.into());
        assert_eq!(keyboard.keys(), Key::Right.into());
        keyboard.release_all();
        assert_eq!(keyboard.keys(), Keys::NONE);
    }

    #[test]
    fn commands_work_on_other_layouts_and_saving_does_not_press_down() {
        let mut keyboard = Keyboard::default();
        assert_eq!(press(&mut keyboard, KeyCode::KeyP, "l"), Some(Command::NextLoop));
        assert_eq!(press(&mut keyboard, KeyCode::BracketLeft, "ü"), Some(Command::LowerRefresh));
        keyboard.modifiers = ModifiersState::CONTROL;
        assert_eq!(press(&mut keyboard, KeyCode::KeyS, "ы"), Some(Command::Save));
        assert_eq!(keyboard.keys(), Keys::NONE);
    }
}
