//! Boxes along the axes, and when two of them count as touching.

use glam::DVec2;

/// Boxes that overlap by less than this slide past each other, so that seams catch nothing.
const SKIN: f64 = 1e-9;
/// A face this close, on either side, is being touched. Far above rounding, and above `SKIN`.
pub(super) const TOUCH: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Axis {
    X,
    Y,
}

impl Axis {
    pub fn of(self, vector: DVec2) -> f64 {
        vector[self as usize]
    }

    pub fn vector(self, length: f64) -> DVec2 {
        match self {
            Self::X => DVec2::new(length, 0.0),
            Self::Y => DVec2::new(0.0, length),
        }
    }

    fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: DVec2,
    pub max: DVec2,
}

impl Aabb {
    /// The box of `size` whose bottom edge has its middle at `feet`.
    pub fn standing(feet: DVec2, size: DVec2) -> Self {
        let half = size.x / 2.0;
        Self { min: feet - DVec2::new(half, size.y), max: feet + DVec2::new(half, 0.0) }
    }

    pub fn from_corner(min: DVec2, size: DVec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn moved(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, by: DVec2) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    fn overlap(self, other: Self, axis: Axis) -> f64 {
        axis.of(self.max.min(other.max) - self.min.max(other.min))
    }

    /// How far this box can go along `axis`, in the direction of `sign`, before it meets `other`.
    pub(super) fn gap_to(self, other: Self, axis: Axis, sign: f64) -> Option<f64> {
        let gap = axis.of(if sign > 0.0 { other.min - self.max } else { self.min - other.max });
        let is_in_the_way = gap >= -TOUCH && self.overlap(other, axis.other()) > SKIN;
        if is_in_the_way { Some(gap) } else { None }
    }
}
