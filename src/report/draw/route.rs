//! Makes the arrows of a layout easy to follow.

use rustc_hash::FxHashMap;

use super::geometry::{Arrow, Point, Rectangle};
use super::scene::SceneEdge;

/// The least length of the straight pieces at the start and at the end of an arrow.
const TAIL: f64 = 2.0;
const HEAD: f64 = 9.0;

/// Moves rows apart where arrows run far sideways between them, and would lie flat on each other.
pub fn spread_rows(edges: &[SceneEdge], boxes: &mut [Rectangle], arrows: &mut [Arrow]) {
    /// An arrow that runs this far sideways is steep enough as it is.
    const EASY_RUN: f64 = 120.0;
    const SLOPE: f64 = 0.12;
    const MOST_ADDED: f64 = 120.0;
    // For each piece of an arrow, the row that it leaves and the room that it lacks below that.
    let mut needs = Vec::new();
    for (edge, arrow) in edges.iter().zip(&*arrows) {
        let [_, bends @ .., _] = &arrow.points[..] else { continue };
        let centres = [&[boxes[edge.from].centre], bends, &[boxes[edge.to].centre]].concat();
        for piece in centres.windows(2) {
            let run = (piece[1].x - piece[0].x).abs();
            needs.push((piece[0].y, ((run - EASY_RUN) * SLOPE).clamp(0.0, MOST_ADDED)));
        }
    }
    needs.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)));
    needs.dedup_by_key(|&mut (row, _)| row);

    let bends = arrows
        .iter_mut()
        .flat_map(|Arrow { points, label }| points.iter_mut().chain([&mut label.centre]));
    for point in boxes.iter_mut().map(|place| &mut place.centre).chain(bends) {
        let above = needs.iter().take_while(|&&(row, _)| row < point.y);
        point.y += above.map(|(_, room)| room).sum::<f64>();
    }
}

/// Makes arrows leave at the bottom, arrive at the top, and slant only between rows.
///
/// The layout aims each arrow at the centre of its box, so an arrow that comes from far to one side
/// would run behind the neighbouring boxes.
pub fn reroute(edges: &[SceneEdge], boxes: &[Rectangle], arrows: &mut [Arrow]) {
    // The boxes of a row are centred on one line.
    let mut row_heights = FxHashMap::<u64, f64>::default();
    for Rectangle { centre, size } in boxes {
        let height = row_heights.entry(centre.y.to_bits()).or_default();
        *height = height.max(size.y);
    }
    let row_at = |y: f64| {
        let half = row_heights.get(&y.to_bits()).map_or(0.0, |height| height / 2.0);
        (y - half, y + half)
    };

    let bend = |arrow: &Arrow, at: usize| arrow.points.get(at).map_or(0.0, |point| point.x);
    let pairs = || edges.iter().zip(&*arrows);
    let exits = ports(boxes, pairs().map(|(edge, arrow)| (edge.from, bend(arrow, 1))));
    let last_bend = |arrow: &Arrow| bend(arrow, arrow.points.len().saturating_sub(2));
    let entries = ports(boxes, pairs().map(|(edge, arrow)| (edge.to, last_bend(arrow))));

    for (position, (edge, arrow)) in edges.iter().zip(arrows).enumerate() {
        let [_, bends @ .., _] = &arrow.points[..] else { continue };
        let (from, to) = (boxes[edge.from], boxes[edge.to]);
        let mut points = Vec::new();
        let mut descend =
            |x, top, bottom| points.extend([Point { x, y: top }, Point { x, y: bottom }]);
        descend(exits[position], from.far_corner().y, row_at(from.centre.y).1 + TAIL);
        for bend in bends {
            let (top, bottom) = row_at(bend.y);
            descend(bend.x, top, bottom);
        }
        descend(entries[position], row_at(to.centre.y).0 - HEAD, to.corner().y);
        points.dedup_by(|a, b| (a.x, a.y) == (b.x, b.y));
        arrow.points = points;
    }
}

/// Where each arrow meets its box, given the box and the x from which the arrow comes.
///
/// That is straight on if possible. Arrows keep their order and a gap, so that none cross.
fn ports(boxes: &[Rectangle], ends: impl Iterator<Item = (usize, f64)>) -> Vec<f64> {
    let mut ends: Vec<_> = ends.enumerate().map(|(arrow, (node, x))| (node, x, arrow)).collect();
    ends.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut ports = vec![0.0; ends.len()];
    for group in ends.chunk_by(|a, b| a.0 == b.0) {
        let place = boxes[group[0].0];
        let gap = (place.size.x / (group.len() + 1) as f64).min(18.0);
        let mut least = place.corner().x + gap;
        for (position, &(_, x, arrow)) in group.iter().enumerate() {
            let most = place.far_corner().x - gap * (group.len() - position) as f64;
            ports[arrow] = x.min(most).max(least);
            least = ports[arrow] + gap;
        }
    }
    ports
}
