//! Clips guides to the outside camera's view before the divide, as the GPU clips the picture.

use bevy::math::DVec4;

/// A point is inside where its dot product with each is not negative. The last, `z >= 0`, drops
/// what display space gives a negative w: whatever is behind the subject's eye.
const PLANES: [DVec4; 6] = [
    DVec4::new(1.0, 0.0, 0.0, 1.0),
    DVec4::new(-1.0, 0.0, 0.0, 1.0),
    DVec4::new(0.0, 1.0, 0.0, 1.0),
    DVec4::new(0.0, -1.0, 0.0, 1.0),
    DVec4::new(0.0, 0.0, -1.0, 1.0),
    DVec4::Z,
];

pub fn is_inside(point: DVec4) -> bool {
    PLANES.iter().all(|plane| plane.dot(point) >= 0.0)
}

pub fn clip_segment(ends: [DVec4; 2]) -> Option<[DVec4; 2]> {
    PLANES.iter().try_fold(ends, |[from, to], &plane| {
        match (plane.dot(from) >= 0.0, plane.dot(to) >= 0.0) {
            (true, true) => Some([from, to]),
            (true, false) => Some([from, crossing(plane, from, to)]),
            (false, true) => Some([crossing(plane, from, to), to]),
            (false, false) => None,
        }
    })
}

pub fn clip_polygon(corners: Vec<DVec4>) -> Vec<DVec4> {
    PLANES.iter().fold(corners, |corners, &plane| {
        let mut kept = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let inside = plane.dot(from) >= 0.0;
            if inside {
                kept.push(from);
            }
            if inside != (plane.dot(to) >= 0.0) {
                kept.push(crossing(plane, from, to));
            }
        }
        kept
    })
}

/// Where the line through two points meets `plane`.
pub fn crossing(plane: DVec4, from: DVec4, to: DVec4) -> DVec4 {
    from.lerp(to, plane.dot(from) / (plane.dot(from) - plane.dot(to)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_segment_that_passes_the_eye_leaves_by_its_own_side() {
        let (ahead, behind) = (
            DVec4::new(1.0, 0.0, 0.1, 3.0),
            DVec4::new(1.0, 0.0, 0.1, -1.0),
        );
        let end = DVec4::new(1.0, 0.0, 0.1, 1.0);
        assert_eq!(clip_segment([ahead, behind]), Some([ahead, end]));
        assert_eq!(clip_segment([-ahead, behind]), None);
    }

    #[test]
    fn a_polygon_gains_a_corner_where_one_is_cut_off() {
        let corners = [(0.0, 0.0), (2.0, 0.0), (0.0, 1.0)].map(|(x, y)| DVec4::new(x, y, 0.5, 1.0));
        let clipped = clip_polygon(corners.to_vec());
        assert_eq!(clipped.len(), 4);
        assert!(clipped.contains(&DVec4::new(1.0, 0.5, 0.5, 1.0)));
    }
}
