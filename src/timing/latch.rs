//! A key press on its way to a tick.

/// Keeps a press until a tick takes it. A frame may run no tick or several, so a press that is
/// read once a frame would be lost in the first case and repeated in the second.
///
/// ```
/// use hopstep::timing::PressLatch;
///
/// let mut jump = PressLatch::new();
/// jump.press();
/// assert_eq!([jump.take(), jump.take()], [true, false]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PressLatch {
    pressed: bool,
}

impl PressLatch {
    /// A latch with no press in it.
    pub const fn new() -> Self {
        Self { pressed: false }
    }

    /// Call when the key goes down.
    pub fn press(&mut self) {
        self.pressed = true;
    }

    /// Call in each tick. Says whether the key has gone down since the last call.
    pub fn take(&mut self) -> bool {
        std::mem::take(&mut self.pressed)
    }
}
