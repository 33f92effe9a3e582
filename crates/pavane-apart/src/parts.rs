//! The parts of a workbench, and how far one can slide before it hits another.
//!
//! For each axis a part has its cells as a sorted list of packed `[place, lane, lane]`. When the lists of two parts are
//! merged, neighbours from different parts in one lane are what can collide:
//!
//! ```text
//! lane    A A . . B . A        A can go 2 forward and 1 back
//! ```

use rustc_hash::FxHashMap;

use crate::axis::Direction;
use crate::packed::{HALF_RANGE, Packed, pack, unpack};
use crate::{Axis, Error, MAX_AXES, MAX_SPAN, Point};

/// A part of a [`Workbench`](crate::Workbench).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId(pub(crate) u32);

impl PartId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// For each direction, the steps that one part can take before it hits another.
pub(crate) type Gaps = [u16; 2 * MAX_AXES];
/// The gap where it never does.
pub(crate) const FREE: u16 = u16::MAX;

/// The cache starts afresh at this size, which with its table's spare room is about 35 MB.
const MOST_CACHED: usize = 900_000;

#[derive(Clone, Debug)]
struct Part {
    kind: usize,
    lanes: Vec<Vec<Packed>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Parts {
    pub(crate) axes: Vec<Axis>,
    /// The first cell that was added. Cells are packed from here, so that a board may lie anywhere.
    origin: Option<Point>,
    parts: Vec<Part>,
    /// By the two parts, and how far the second has moved from the first.
    cache: FxHashMap<(PartId, PartId, Packed), Gaps>,
    /// The cells handled since this was last taken.
    pub(crate) work: usize,
}

impl Parts {
    pub(crate) fn new(axes: &[Axis]) -> Result<Self, Error> {
        if !(1..=MAX_AXES).contains(&axes.len()) {
            return Err(Error::Axes);
        }
        Ok(Self {
            axes: axes.to_vec(),
            origin: None,
            parts: Vec::new(),
            cache: FxHashMap::default(),
            work: 0,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.parts.len()
    }

    pub(crate) fn add(&mut self, kind: usize, cells: &[Point]) -> Result<PartId, Error> {
        let origin = *self.origin.get_or_insert(*cells.first().ok_or(Error::EmptyPart)?);
        if cells.iter().any(|cell| cell.iter().zip(origin).any(|(own, first)| own.abs_diff(first) > MAX_SPAN))
        {
            return Err(Error::TooWide);
        }
        let lanes = self.axes.iter().map(|axis| {
            let start = axis.locate(origin);
            let from_start = |located: Point| pack([0, 1, 2].map(|which| located[which] - start[which]));
            let mut located: Vec<_> = cells.iter().map(|&cell| from_start(axis.locate(cell))).collect();
            located.sort_unstable();
            located
        });
        self.parts.push(Part { kind, lanes: lanes.collect() });
        Ok(PartId(self.parts.len() as u32 - 1))
    }

    pub(crate) fn kind(&self, part: PartId) -> usize {
        self.parts[part.index()].kind
    }

    pub(crate) fn size(&self, part: PartId) -> usize {
        self.parts[part.index()].lanes[0].len()
    }

    /// How far in a direction each cell of a part lies, in cells of a lane, after it has moved by `offset`.
    pub(crate) fn places(
        &self,
        part: PartId,
        offset: Packed,
        direction: Direction,
    ) -> impl Iterator<Item = i32> {
        let shift = self.axes[direction.axis()].locate(unpack(offset))[0];
        let cells = self.parts[part.index()].lanes[direction.axis()].iter();
        cells.map(move |&cell| (unpack(cell)[0] + shift) * direction.sign())
    }

    /// How far `mover` can slide before it hits `other`, which has moved from it by `offset`.
    pub(crate) fn gaps(&mut self, mover: PartId, other: PartId, offset: Packed) -> Result<Gaps, Error> {
        if let Some(&gaps) = self.cache.get(&(mover, other, offset)) {
            return Ok(gaps);
        }
        let mut gaps = [FREE; 2 * MAX_AXES];
        let [own, others] = [mover, other].map(|part| &self.parts[part.index()].lanes);
        for (index, axis) in self.axes.iter().enumerate() {
            let distances = least_distances(&own[index], &others[index], pack(axis.locate(unpack(offset))));
            if distances.contains(&0) {
                return Err(Error::Overlap);
            }
            for (gap, distance) in gaps[Direction::forward(index).index()..].iter_mut().zip(distances) {
                if distance < HALF_RANGE {
                    *gap = ((distance as i32 - 1) / axis.stride()).min(i32::from(FREE) - 1) as u16;
                }
            }
            self.work += own[index].len() + others[index].len();
        }
        if self.cache.len() == MOST_CACHED {
            self.cache.clear();
        }
        self.cache.insert((mover, other, offset), gaps);
        Ok(gaps)
    }
}

/// The least distance from a cell of `own` up to one of `others`, and the least down to one. `others` move by `shift`.
fn least_distances(own: &[Packed], others: &[Packed], shift: Packed) -> [Packed; 2] {
    let mut ahead = Packed::MAX;
    let mut behind = Packed::MAX;
    let mut next = 0;
    for cell in own.iter().map(|cell| cell - shift) {
        while others.get(next).is_some_and(|&other| other < cell) {
            next += 1;
        }
        if let Some(other) = others.get(next) {
            ahead = ahead.min(other - cell);
        }
        if let Some(other) = others[..next].last() {
            behind = behind.min(cell - other);
        }
    }
    [ahead, behind]
}
