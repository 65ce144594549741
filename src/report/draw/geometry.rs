//! Positions in a picture, in pixels from its top left corner.

/// A position or a size.
#[derive(Clone, Copy, Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy)]
pub struct Rectangle {
    pub centre: Point,
    pub size: Point,
}

pub struct Arrow {
    /// From the bottom of one box to the top of another.
    pub points: Vec<Point>,
    pub label: Rectangle,
}

impl Point {
    /// The point at `distance` on the way to `other`, but no further than half way.
    pub fn towards(self, other: Self, distance: f64) -> Self {
        let (x, y) = (other.x - self.x, other.y - self.y);
        let share = (distance / x.hypot(y)).min(0.5);
        Self { x: self.x + x * share, y: self.y + y * share }
    }
}

impl Rectangle {
    pub fn corner(self) -> Point {
        Point { x: self.centre.x - self.size.x / 2.0, y: self.centre.y - self.size.y / 2.0 }
    }

    pub fn far_corner(self) -> Point {
        Point { x: self.centre.x + self.size.x / 2.0, y: self.centre.y + self.size.y / 2.0 }
    }
}
