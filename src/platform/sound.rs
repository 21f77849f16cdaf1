//! A short sound for each cue, played on a thread of its own, because opening a device is slow.

use std::io::Cursor;
use std::sync::mpsc;
use std::thread;

use rodio_sound::{Decoder, DeviceSinkBuilder};

use crate::sim::{Cue, Cues};

const SOUNDS: [(Cue, &[u8]); 8] = [
    (Cue::Jump, include_bytes!("../../assets/sounds/jump.wav")),
    (Cue::Land, include_bytes!("../../assets/sounds/land.wav")),
    (Cue::Dash, include_bytes!("../../assets/sounds/dash.wav")),
    (Cue::Spring, include_bytes!("../../assets/sounds/spring.wav")),
    (Cue::Coin, include_bytes!("../../assets/sounds/coin.wav")),
    (Cue::Checkpoint, include_bytes!("../../assets/sounds/checkpoint.wav")),
    (Cue::Goal, include_bytes!("../../assets/sounds/goal.wav")),
    (Cue::Death, include_bytes!("../../assets/sounds/death.wav")),
];

/// With no sound device, what is sent here goes nowhere, and the game is silent.
pub(super) fn start() -> mpsc::Sender<Cues> {
    let (sender, receiver) = mpsc::channel::<Cues>();
    thread::spawn(move || {
        let Ok(mut device) = DeviceSinkBuilder::open_default_sink() else { return };
        device.log_on_drop(false);
        for cues in receiver {
            let wanted = SOUNDS.into_iter().filter(|&(cue, _)| cues.has(cue));
            wanted
                .flat_map(|(_, wav)| Decoder::new_wav(Cursor::new(wav)))
                .for_each(|sound| device.mixer().add(sound));
        }
    });
    sender
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_decodes_and_is_audible() {
        for (cue, wav) in SOUNDS {
            let peak =
                Decoder::new_wav(Cursor::new(wav)).unwrap().map(f32::abs).fold(0.0, f32::max);
            assert!((0.1..0.5).contains(&peak), "{cue:?}");
        }
    }
}
