//! Verdicts on assemblies.

use crate::building::Dismantling;
use crate::parts::Parts;
use crate::search::{Aim, GoOn, Outcome, Search};
use crate::set::{self, Set, pick};
use crate::{Axis, Building, Error, Groups, MAX_PARTS, PartId, Point};

/// The most positions that the search for one separation may reach, unless another limit is set. With twelve parts they
/// take about 150 MB.
pub const DEFAULT_POSITIONS: u32 = 1_000_000;

/// The work of trying a locked set in a group, in the unit of [`GoOn`].
const WORK_OF_GROUPING: usize = 1000;

/// Whether an assembly comes apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<T = ()> {
    /// It comes apart, except for parts that its [`Groups`] allow to stay together.
    Apart(T),
    /// Some of its parts cannot be separated by any sequence of slides.
    Locked,
    /// A search reached its limit on positions, so either may be true.
    Undecided,
}

/// Judges the assemblies of one puzzle. It remembers how each two parts meet, so keep it, one to a thread.
#[derive(Clone, Debug)]
pub struct Workbench {
    parts: Parts,
    groups: Groups,
    most_positions: usize,
}

impl Workbench {
    /// A workbench with no parts, on which they slide along these axes.
    pub fn new(axes: &[Axis]) -> Result<Self, Error> {
        Ok(Self {
            parts: Parts::new(axes)?,
            groups: Groups::default(),
            most_positions: DEFAULT_POSITIONS as usize,
        })
    }

    /// Sets the groups of parts that need not be parted.
    pub fn with_groups(self, groups: Groups) -> Self {
        Self { groups, ..self }
    }

    /// Sets the limit on the positions that the search for one separation may reach.
    pub fn with_most_positions(self, positions: u32) -> Self {
        Self { most_positions: positions as usize, ..self }
    }

    /// Adds a part on these cells. Its `kind` is any number, and matters only to [`Groups`].
    pub fn add(&mut self, kind: usize, cells: impl IntoIterator<Item = Point>) -> Result<PartId, Error> {
        self.parts.add(kind, &Vec::from_iter(cells))
    }

    /// Whether an assembly comes apart.
    pub fn judge(&mut self, assembly: &[PartId], go_on: GoOn) -> Result<Verdict, Error> {
        if assembly.len() > MAX_PARTS {
            return Err(Error::TooManyParts(assembly.len()));
        }
        if assembly.iter().any(|part| part.index() >= self.parts.len()) {
            return Err(Error::UnknownPart);
        }
        let whole = self.kinds(assembly);
        let mut waiting = vec![assembly.to_vec()];
        let mut locked = Vec::new();
        let mut is_decided = true;
        while let Some(parts) = waiting.pop() {
            if parts.len() < 2 || self.groups.admit_freely(&self.kinds(&parts), &whole) {
                continue;
            }
            // Parts that have been taken off can retrace their slides, so each search may start where they were assembled.
            match self.search(go_on).run(&parts, &[0; MAX_PARTS][..parts.len()], Aim::AnyWay)? {
                Outcome::Separable { set, .. } => waiting.extend(sides(&parts, set)),
                Outcome::Locked if self.groups.admit(&self.kinds(&parts)) => locked.push(self.kinds(&parts)),
                Outcome::Locked => return Ok(Verdict::Locked),
                Outcome::Undecided => is_decided = false,
            }
        }
        Ok(match self.groups.admit_all(&locked, &mut || go_on(WORK_OF_GROUPING)).ok_or(Error::Stopped)? {
            false => Verdict::Locked,
            true if is_decided => Verdict::Apart(()),
            true => Verdict::Undecided,
        })
    }

    /// Judges an assembly, and finds the moves that build it. The fewest moves take a wider search, so this may be undecided where
    /// [`judge`](Self::judge) is not.
    pub fn building(&mut self, assembly: &[PartId], go_on: GoOn) -> Result<Verdict<Building>, Error> {
        match self.judge(assembly, go_on)? {
            Verdict::Locked => return Ok(Verdict::Locked),
            Verdict::Undecided => return Ok(Verdict::Undecided),
            Verdict::Apart(()) => {}
        }
        let groups = self.groups.clone();
        Ok(Dismantling::new(self.search(go_on), &groups, assembly)
            .building()?
            .map_or(Verdict::Undecided, Verdict::Apart))
    }

    fn kinds(&self, parts: &[PartId]) -> Vec<usize> {
        parts.iter().map(|&part| self.parts.kind(part)).collect()
    }

    fn search<'g>(&mut self, go_on: GoOn<'g>) -> Search<'_, 'g> {
        Search { parts: &mut self.parts, most_positions: self.most_positions, go_on }
    }
}

/// A set of some parts, and the rest. The smaller is last, to be tried first.
fn sides(parts: &[PartId], set: Set) -> [Vec<PartId>; 2] {
    let mut sides = [set, set::first(parts.len()) & !set].map(|side| pick(parts, side));
    sides.sort_by_key(|side| std::cmp::Reverse(side.len()));
    sides
}
