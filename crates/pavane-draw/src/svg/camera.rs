//! How balls and prisms are seen whole: from the front and above, turned a little so that no row hides another.

use super::path::Point;

struct Angle {
    sine: f64,
    cosine: f64,
}

/// About 16 degrees.
const TURN: Angle = Angle { sine: 0.28, cosine: 0.96 };
/// About 37 degrees.
const TILT: Angle = Angle { sine: 0.6, cosine: 0.8 };

/// A point as the camera sees it.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub on_page: Point,
    /// Greater for what is nearer to the camera.
    pub nearness: f64,
}

/// How a point of a layer's plan is seen, at a height.
pub(super) fn view([across, down]: Point, height: f64) -> Seen {
    let forward = across * TURN.sine + down * TURN.cosine;
    Seen {
        on_page: [across * TURN.cosine - down * TURN.sine, forward * TILT.sine - height * TILT.cosine],
        nearness: forward * TILT.cosine + height * TILT.sine,
    }
}
