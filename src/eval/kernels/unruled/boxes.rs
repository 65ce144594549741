//! The boxes that an object detector finds.

/// Top, left, bottom and right.
pub type Corners = [f32; 4];

/// The area that two boxes share, divided by the area that they cover. It is 0 if one is empty.
pub fn overlap(first: Corners, second: Corners) -> f32 {
    let area = |[top, left, bottom, right]: Corners| (bottom - top) * (right - left);
    if area(first) <= 0.0 || area(second) <= 0.0 {
        return 0.0;
    }
    let [height, width] = [0, 1].map(|axis| {
        (first[axis + 2].min(second[axis + 2]) - first[axis].max(second[axis])).max(0.0)
    });
    height * width / (area(first) + area(second) - height * width)
}
