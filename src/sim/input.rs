//! What the player asks for during one update.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Dash,
}

impl Key {
    pub const ALL: [Self; 6] =
        [Self::Left, Self::Right, Self::Up, Self::Down, Self::Jump, Self::Dash];
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u8);

impl Keys {
    pub const NONE: Self = Self(0);

    pub fn has(self, key: Key) -> bool {
        self.0 & Self::from(key).0 != 0
    }

    pub fn with(self, other: impl Into<Self>) -> Self {
        Self(self.0 | other.into().0)
    }

    pub fn without(self, other: impl Into<Self>) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Self {
        Self(1 << key as u8)
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::NONE, Self::with)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Down now.
    pub held: Keys,
    /// Went down since the last update, however briefly.
    pub pressed: Keys,
}

impl Input {
    pub fn holding(held: Keys) -> Self {
        Self { held, pressed: Keys::NONE }
    }

    /// The input of the next update, if the keys that are down change to `held`.
    pub fn then(self, held: Keys) -> Self {
        Self { held, pressed: held.without(self.held) }
    }

    /// A tap shorter than an update counts as held for that one.
    pub fn is_down(self, key: Key) -> bool {
        self.held.with(self.pressed).has(key)
    }

    /// -1 for left, 1 for right, 0 for both or neither.
    pub fn sideways(self) -> f64 {
        self.axis(Key::Left, Key::Right)
    }

    /// -1 for up, 1 for down.
    pub fn downward(self) -> f64 {
        self.axis(Key::Up, Key::Down)
    }

    fn axis(self, negative: Key, positive: Key) -> f64 {
        f64::from(i8::from(self.is_down(positive)) - i8::from(self.is_down(negative)))
    }
}
