//! The two states between which a frame is drawn.

/// A game's state before and after its newest tick.
///
/// ```
/// use hopstep::timing::States;
///
/// let mut x = States::new(0);
/// x.advance(|x| *x += 3);
/// assert_eq!((x.previous(), x.current()), (&0, &3));
/// x.teleport(100);
/// assert_eq!((x.previous(), x.current()), (&100, &100));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct States<T> {
    previous: T,
    current: T,
}

impl<T: Clone> States<T> {
    /// Both states start as `state`.
    pub fn new(state: T) -> Self {
        Self { previous: state.clone(), current: state }
    }

    /// Saves the current state as the previous one, then lets `step` change it.
    pub fn advance<R>(&mut self, step: impl FnOnce(&mut T) -> R) -> R {
        self.previous.clone_from(&self.current);
        step(&mut self.current)
    }

    /// Makes both states `state`, so that no frame is drawn on the way there.
    pub fn teleport(&mut self, state: T) {
        self.previous.clone_from(&state);
        self.current = state;
    }

    /// The state before the newest tick.
    pub fn previous(&self) -> &T {
        &self.previous
    }

    /// The state after the newest tick.
    pub fn current(&self) -> &T {
        &self.current
    }

    /// For a change between ticks. It is blended in like one of the newest tick's own.
    pub fn current_mut(&mut self) -> &mut T {
        &mut self.current
    }
}
