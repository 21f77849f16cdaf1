//! What one cell of a map can be, and its glyph.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    #[default]
    Empty,
    Solid,
    Start,
    OneWay,
    /// Rises to the right.
    SlopeUp,
    SlopeDown,
    Spikes,
    Coin,
    Spring,
    Checkpoint,
    Goal,
}

impl Tile {
    pub const GLYPHS: [(char, Self, &str); 11] = [
        ('.', Self::Empty, "empty"),
        ('#', Self::Solid, "solid"),
        ('P', Self::Start, "start"),
        ('=', Self::OneWay, "one-way"),
        ('/', Self::SlopeUp, "slope up"),
        ('\\', Self::SlopeDown, "slope down"),
        ('^', Self::Spikes, "spikes"),
        ('o', Self::Coin, "coin"),
        ('S', Self::Spring, "spring"),
        ('C', Self::Checkpoint, "checkpoint"),
        ('G', Self::Goal, "goal"),
    ];

    pub fn from_glyph(glyph: char) -> Option<Self> {
        let glyph = if glyph == ' ' { '.' } else { glyph };
        Self::GLYPHS.iter().find(|entry| entry.0 == glyph).map(|entry| entry.1)
    }

    pub fn glyph(self) -> char {
        Self::GLYPHS[self as usize].0
    }

    pub fn meaning(self) -> &'static str {
        Self::GLYPHS[self as usize].2
    }

    /// Level ground, which a player can stand on.
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay)
    }

    pub fn is_slope(self) -> bool {
        matches!(self, Self::SlopeUp | Self::SlopeDown)
    }

    pub fn is_ground(self) -> bool {
        self.is_floor() || self.is_slope()
    }

    /// Every glyph and its meaning, on one line.
    pub fn legend() -> String {
        Self::GLYPHS.map(|(glyph, _, meaning)| format!("{glyph} {meaning}")).join(", ")
    }
}
