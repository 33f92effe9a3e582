//! The Pfaffian of a graph's skew-symmetric matrix, by elimination within a band.

use super::graph::Graph;
use super::modulus::Modulus;
use crate::run::{Control, Stopped, TUNING};
use crate::util::Lists;

pub(super) enum Failure {
    Stopped(Stopped),
    TooLarge,
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// The matrix, with its vertices in an order that keeps neighbours close.
pub(super) struct Band {
    /// By row, the entries right of the diagonal that are not 0.
    pub rows: Lists<EdgeEntry>,
    /// A forecast for one modulus.
    pub work: f64,
}

#[derive(Clone, Copy)]
pub(super) struct EdgeEntry {
    pub column: u32,
    pub edge: u32,
    pub value: i64,
}

/// One step of elimination, which takes two vertices out.
pub(super) struct Pivot {
    pub first: usize,
    pub partner: usize,
    /// The inverse of the entry between them.
    pub inverse: u64,
    /// The rest of their rows.
    pub own: Sparse,
    pub theirs: Sparse,
}

impl Band {
    pub fn new(graph: &Graph, is_forward: &[bool]) -> Self {
        let leaving = graph.by_tail(graph.darts());
        // A search ends far from where it began, and from there its fronts are narrower.
        let first_try = breadth_first(graph, &leaving, 0..graph.vertices as u32);
        let order = breadth_first(graph, &leaving, first_try.into_iter().rev());
        let mut places = vec![0; graph.vertices];
        (0..).zip(&order).for_each(|(place, &vertex)| places[vertex as usize] = place);

        let entry = |dart: u32| {
            let edge = dart as usize / 2;
            let [row, column] = [graph.tail(dart), graph.head(dart)].map(|vertex| places[vertex as usize]);
            let sign = if is_forward[edge] == dart.is_multiple_of(2) { 1 } else { -1 };
            let value = sign * i64::from(graph.weights[edge]);
            (row < column).then_some((row as usize, EdgeEntry { column, edge: edge as u32, value }))
        };
        let rows = Lists::grouped(graph.vertices, graph.darts().filter_map(entry));
        let mut reach = 0;
        let mut work = TUNING.pivot_work;
        for (row, entries) in (0..).zip(rows.iter()) {
            reach = entries.iter().map(|entry| entry.column).fold(reach.max(row), u32::max);
            let width = f64::from(reach - row);
            work += (TUNING.pivot_work + TUNING.band_entry_work * width * width) / 2.0;
        }
        Self { rows, work }
    }

    /// `None` if a pivot has no inverse. It keeps the pivots if it is given a list for them.
    pub fn pfaffian(
        &self,
        modulus: Modulus,
        memory: usize,
        mut pivots: Option<&mut Vec<Pivot>>,
        control: &mut Control,
    ) -> Result<Option<u64>, Failure> {
        let mut front = Front { band: self, modulus, rows: Vec::new(), entries: 0 };
        let mut pfaffian = 1;
        for first in 0..self.rows.len() {
            let Some(mut own) = front.remove_row(first, first) else { continue };
            if own.is_empty() {
                return Ok(Some(0));
            }
            let (partner, pivot) = own.remove(0);
            let Some(inverse) = modulus.invert(pivot) else { return Ok(None) };
            let theirs = front.remove_row(partner, first).expect("only live rows have entries");
            let between = front.rows[first..partner].iter().flatten().count();
            let factor = if between.is_multiple_of(2) { pivot } else { modulus.negate(pivot) };
            pfaffian = modulus.multiply_scaled(pfaffian, modulus.scale(factor));

            if let Some(pivots) = &mut pivots {
                front.entries += 2 * (own.len() + theirs.len());
                pivots.push(Pivot { first, partner, inverse, own: own.clone(), theirs: theirs.clone() });
            }

            // What is left is the Schur complement of the two rows.
            let twice_scaled = modulus.scale(modulus.scale(inverse));
            own.iter_mut().for_each(|(_, entry)| *entry = modulus.multiply_scaled(*entry, twice_scaled));
            front.subtract_products(&own, &theirs, control)?;
            own.iter_mut().for_each(|(_, entry)| *entry = modulus.negate(*entry));
            front.subtract_products(&theirs, &own, control)?;
            control.spend(TUNING.pivot_work as usize)?;
            if front.entries * size_of::<u64>() > memory {
                return Err(Failure::TooLarge);
            }
        }
        control.visited(self.rows.len() as u64 / 2);
        Ok(Some(pfaffian))
    }
}

/// Every vertex, in the order of searches that begin at these.
fn breadth_first(graph: &Graph, leaving: &Lists<u32>, roots: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut is_reached = vec![false; graph.vertices];
    let mut is_new = |&vertex: &u32| !std::mem::replace(&mut is_reached[vertex as usize], true);
    let mut order = Vec::new();
    let mut next = 0;
    for root in roots {
        order.extend(Some(root).filter(&mut is_new));
        while let Some(&vertex) = order.get(next) {
            order.extend(leaving[vertex as usize].iter().map(|&dart| graph.head(dart)).filter(&mut is_new));
            next += 1;
        }
    }
    order
}

/// The entries of a row that are not 0, by ascending columns.
pub(super) type Sparse = Vec<(usize, u64)>;

/// The rows that elimination has reached.
struct Front<'a> {
    band: &'a Band,
    modulus: Modulus,
    /// Each from its diagonal to its last entry, or `None` once it is eliminated.
    rows: Vec<Option<Vec<u64>>>,
    /// The sum of their lengths, and the words of the pivots that are kept.
    entries: usize,
}

impl Front<'_> {
    fn reach(&mut self, last: usize) {
        for row in self.rows.len()..=last {
            let mut dense = Vec::new();
            for &EdgeEntry { column, value, .. } in &self.band.rows[row] {
                let offset = column as usize - row;
                dense.resize(dense.len().max(offset + 1), 0);
                dense[offset] = value.rem_euclid(self.modulus.value() as i64) as u64;
            }
            self.entries += dense.len();
            self.rows.push(Some(dense));
        }
    }

    /// Takes a row and its column out, unless that has been done. No row before `first` is live.
    fn remove_row(&mut self, row: usize, first: usize) -> Option<Sparse> {
        self.reach(row);
        let right = self.rows[row].take()?;
        self.entries -= right.len();
        let mut entries = Vec::with_capacity(row - first + right.len());
        for (above, dense) in (first..).zip(&mut self.rows[first..row]) {
            let entry = dense.as_mut().and_then(|dense| dense.get_mut(row - above)).map_or(0, std::mem::take);
            entries.push((above, self.modulus.negate(entry)));
        }
        entries.extend((row..).zip(right));
        entries.retain(|&(_, entry)| entry != 0);
        Some(entries)
    }

    /// Takes the products of two vectors' entries from those right of the diagonal. One of the two is scaled.
    fn subtract_products(
        &mut self,
        down: &Sparse,
        across: &Sparse,
        control: &mut Control,
    ) -> Result<(), Stopped> {
        let modulus = self.modulus;
        for &(row, factor) in down {
            let right = &across[across.partition_point(|&(column, _)| column <= row)..];
            let Some(&(last, _)) = right.last() else { break };
            self.reach(row);
            let dense = self.rows[row].as_mut().expect("only live rows have entries");
            let length = dense.len().max(last - row + 1);
            self.entries += length - dense.len();
            dense.resize(length, 0);
            for &(column, entry) in right {
                let target = &mut dense[column - row];
                *target = modulus.subtract(*target, modulus.multiply_scaled(factor, entry));
            }
            control.spend(2 * right.len())?;
        }
        Ok(())
    }
}
