//! Numbers and path data.

use std::fmt::{self, Write};

use super::PIXELS_PER_CELL;
use crate::outline::triples;

pub(super) type Point = [f64; 2];

/// A length in cells. It displays in pixels, to a tenth.
#[derive(Clone, Copy)]
pub(super) struct Number(pub f64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0 * PIXELS_PER_CELL * 10.0).round() as i64;
        if tenths < 0 {
            f.write_char('-')?;
        }
        (tenths.unsigned_abs() / 10).fmt(f)?;
        match tenths.unsigned_abs() % 10 {
            0 => Ok(()),
            tenth => f.write_char('.').and_then(|()| tenth.fmt(f)),
        }
    }
}

fn add_step(data: &mut String, command: char, [x, y]: Point) {
    write!(data, "{command}{} {}", Number(x), Number(y)).expect("a string takes any text");
}

/// Separate straight lines.
pub(super) fn segments(ends: impl Iterator<Item = [Point; 2]>) -> String {
    let mut data = String::new();
    for [from, to] in ends {
        add_step(&mut data, 'M', from);
        add_step(&mut data, 'L', to);
    }
    data
}

/// Closed loops with sharp corners.
pub(super) fn polygons(loops: &[Vec<Point>]) -> String {
    let mut data = String::new();
    for corners in loops {
        for (index, &corner) in corners.iter().enumerate() {
            add_step(&mut data, if index == 0 { 'M' } else { 'L' }, corner);
        }
        data.push('Z');
    }
    data
}

/// Closed loops moved inwards by `inset`, with corners that would have this radius at no inset.
pub(super) fn rounded(loops: &[Vec<Point>], inset: f64, radius: f64) -> String {
    let direction = |from: Point, to: Point| {
        let [x, y] = [to[0] - from[0], to[1] - from[1]];
        [x / x.hypot(y), y / x.hypot(y)]
    };
    let moved = |[x, y]: Point, by: Point, length: f64| [x + by[0] * length, y + by[1] * length];
    let mut data = String::new();
    for corners in loops {
        for (index, [before, corner, after]) in triples(corners).enumerate() {
            let arriving = direction(before, corner);
            let leaving = direction(corner, after);
            let cosine = arriving[0] * leaving[0] + arriving[1] * leaving[1];
            let sine = arriving[0] * leaving[1] - arriving[1] * leaving[0];
            // The inside is on the right, and the two moved sides cross on the sum of their normals.
            let normals = [-arriving[1] - leaving[1], arriving[0] + leaving[0]];
            let corner = moved(corner, normals, inset / (1.0 + cosine));
            // Bends at different insets share a centre, so the line between them keeps its width.
            let rounding = (radius * sine.abs() - inset * sine) / (1.0 + cosine);
            add_step(&mut data, if index == 0 { 'M' } else { 'L' }, moved(corner, arriving, -rounding));
            add_step(&mut data, 'Q', corner);
            add_step(&mut data, ' ', moved(corner, leaving, rounding));
        }
        data.push('Z');
    }
    data
}

/// The top left corner of the box around some points, and its width and height.
pub(super) fn extent(points: impl Iterator<Item = Point>) -> (Point, [f64; 2]) {
    let (least, most) = points.fold(([f64::MAX; 2], [f64::MIN; 2]), |(least, most), [x, y]| {
        ([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)])
    });
    (least, [most[0] - least[0], most[1] - least[1]])
}

/// The point this share of the way from one to another.
pub(super) fn towards(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

/// The mean of some points.
pub(super) fn centre(points: impl Iterator<Item = Point>) -> Point {
    let (count, x, y) =
        points.fold((0.0, 0.0, 0.0), |(count, x, y), point| (count + 1.0, x + point[0], y + point[1]));
    [x / count, y / count]
}

/// Of some points, the first that lies nearest to their mean.
pub(super) fn middlemost(points: &[Point]) -> Option<Point> {
    let [x, y] = centre(points.iter().copied());
    // Rounded, so that ties go to the first point on every machine.
    points.iter().copied().min_by_key(|point| ((point[0] - x).hypot(point[1] - y) * 1000.0).round() as i64)
}
