//! A matrix as a graph, whose automorphisms are the matrix's symmetries.
//!
//! ```text
//! option ───────────── item      a plain entry
//! option ── colour ─── item      one vertex for each colour of each item
//! option ── weight ─── item      one for each weight above 1 of each item
//! ```
//!
//! Items that ask the same of the same options are one vertex. So an automorphism that moves no option moves nothing.

use rustc_hash::FxHashMap;

use crate::model::{ItemId, Matrix, OptionId};
use crate::run::{Control, Stopped};
use crate::symmetry::columns::{Column, columns};
use crate::util::Lists;

/// What an automorphism must keep of a vertex. Options sort last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Item { bounds: (u32, u32), is_primary: bool, is_pinned: bool, twins: u32 },
    Colour,
    Weight(u32),
    Option { cost: i64 },
}

/// The options are the first vertices, in their own order.
pub(crate) struct Graph {
    pub(super) options: usize,
    pub(super) labels: Vec<Label>,
    pub(super) neighbours: Lists<u32>,
}

/// A whole graph, with its vertices in some order. Two matrices with equal forms differ only in names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Form {
    /// It is first so that a larger problem has a greater form.
    options: usize,
    /// Runs of equal labels, with their lengths.
    labels: Box<[(Label, usize)]>,
    /// For each vertex but the items, the gaps between its neighbours, seven bits to a byte, and then a 0.
    edges: Box<[u8]>,
}

impl Graph {
    /// An option that `costs` lacks is free. The pinned item is kept apart from all others.
    pub fn new(
        matrix: &Matrix,
        costs: &[i64],
        pinned: Option<ItemId>,
        control: &mut Control,
    ) -> Result<Self, Stopped> {
        let options = matrix.option_count();
        let mut labels: Vec<_> = (0..options)
            .map(|option| Label::Option { cost: costs.get(option).copied().unwrap_or(0) })
            .collect();
        let columns = columns(matrix, matrix.options().map(|(option, _)| option), control)?;
        let is_pinned = (0..).map(|item| Some(ItemId(item)) == pinned);
        let mut columns: Vec<_> = columns.into_iter().zip(is_pinned).collect();
        columns.retain(|(column, _)| !column.entries.is_empty() || column.bounds.0 > 0);
        columns.sort_unstable();

        let mut edges = Vec::with_capacity(matrix.entry_count());
        let mut tags = FxHashMap::default();
        for twins in columns.chunk_by(|a, b| a == b) {
            let (column, is_pinned) = &twins[0];
            let item = labels.len() as u32;
            let Column { bounds, is_primary, .. } = *column;
            labels.push(Label::Item { bounds, is_primary, is_pinned: *is_pinned, twins: twins.len() as u32 });
            control.handle(column.entries.len())?;
            for &(option, tag) in &column.entries {
                let between = || {
                    labels.push(if is_primary { Label::Weight(tag) } else { Label::Colour });
                    edges.push((labels.len() as u32 - 1, item));
                    labels.len() as u32 - 1
                };
                let end = if tag == 1 { item } else { *tags.entry((item, tag)).or_insert_with(between) };
                edges.push((option, end));
            }
        }
        let both_ways = edges.iter().flat_map(|&(a, b)| [(a as usize, b), (b as usize, a)]);
        Ok(Self { options, neighbours: Lists::grouped(labels.len(), both_ways), labels })
    }

    pub(super) fn len(&self) -> usize {
        self.labels.len()
    }

    /// The steps of reading it once.
    pub(super) fn size(&self) -> u64 {
        (self.len() + self.neighbours.values.len()) as u64
    }

    /// The permutation that takes one leaf's order of the vertices to another's, if it is an automorphism.
    pub(super) fn automorphism_between(&self, from: &[u32], to: &[u32]) -> Option<Vec<u32>> {
        let mut images = vec![0; self.len()];
        from.iter().zip(to).for_each(|(&vertex, &image)| images[vertex as usize] = image);
        self.is_automorphism(&images).then_some(images)
    }

    /// What an automorphism does to the options.
    pub(super) fn on_options(&self, images: &[u32]) -> Vec<OptionId> {
        images[..self.options].iter().copied().map(OptionId).collect()
    }

    /// Whether a permutation that keeps the labels keeps the edges too.
    fn is_automorphism(&self, images: &[u32]) -> bool {
        // By vertex, the last vertex whose image it was seen to be a neighbour of.
        let mut beside = vec![u32::MAX; self.len()];
        (0..).zip(images).filter(|&(vertex, &image)| vertex != image).all(|(vertex, &image)| {
            let own = &self.neighbours[vertex as usize];
            let theirs = &self.neighbours[image as usize];
            theirs.iter().for_each(|&neighbour| beside[neighbour as usize] = vertex);
            own.len() == theirs.len() && own.iter().all(|&it| beside[images[it as usize] as usize] == vertex)
        })
    }

    /// The graph with its vertices in this order.
    pub fn form(&self, order: &[u32]) -> Form {
        let mut places = vec![0; self.len()];
        (1..).zip(order).for_each(|(place, &vertex)| places[vertex as usize] = place);
        let mut edges = Vec::with_capacity(self.neighbours.values.len());
        let mut ends = Vec::<u32>::new();
        let label = |vertex: &u32| self.labels[*vertex as usize];
        for &vertex in order.iter().filter(|vertex| !matches!(label(vertex), Label::Item { .. })) {
            ends.extend(self.neighbours[vertex as usize].iter().map(|&it| places[it as usize]));
            ends.sort_unstable();
            let mut last = 0;
            for end in ends.drain(..) {
                let mut gap = end - std::mem::replace(&mut last, end);
                while gap > 0x7f {
                    edges.push(gap as u8 | 0x80);
                    gap >>= 7;
                }
                edges.push(gap as u8);
            }
            edges.push(0);
        }
        let labels = order.chunk_by(|a, b| label(a) == label(b)).map(|run| (label(&run[0]), run.len()));
        Form { options: self.options, labels: labels.collect(), edges: edges.into() }
    }
}

impl Form {
    /// What it takes on the heap.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.labels) + self.edges.len()
    }
}
