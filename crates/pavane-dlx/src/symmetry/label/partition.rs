//! The vertices of a graph in cells, which are split until neighbours tell no more of them apart.
//!
//! # Invariants
//!
//! - A cell is a range of `order`, and is known by where it starts.
//! - Where cells start, and the trace, depend on no vertex's number. So two vertices that an automorphism swaps give the
//!   same cells when each is singled out.

use std::collections::VecDeque;
use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::graph::Graph;
use crate::run::{Control, Stopped};

pub(super) struct Partition<'g> {
    graph: &'g Graph,
    pub order: Vec<u32>,
    vertices: Vec<Vertex>,
    /// By start. Other places mean nothing.
    cells: Vec<Cell>,
    /// Each cell that was split off, after the one that it came from.
    splits: Vec<(u32, u32)>,
    first_cells: usize,
    /// The cells whose neighbours are yet to be counted.
    queue: VecDeque<u32>,
    /// The cells with a neighbour of the one that is being counted.
    touched: Vec<u32>,
    trace: FxHasher,
    /// The vertices and edges looked at.
    pub steps: u64,
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    place: u32,
    cell: u32,
    /// Its neighbours in the cell that is being counted.
    hits: u32,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    end: u32,
    /// So many of its vertices have hits. They stand last.
    touched: u32,
    is_queued: bool,
}

impl<'g> Partition<'g> {
    /// The cells of equal labels, refined.
    pub fn new(graph: &'g Graph, control: &mut Control) -> Result<Self, Stopped> {
        let label = |vertex: &u32| graph.labels[*vertex as usize];
        let mut order: Vec<_> = (0..graph.len() as u32).collect();
        order.sort_by_key(label);
        let mut vertices = vec![Vertex::default(); order.len()];
        let mut cells = vec![Cell::default(); order.len()];
        let mut queue = VecDeque::new();
        let mut start = 0;
        for run in order.chunk_by(|a, b| label(a) == label(b)) {
            for (place, &vertex) in (start..).zip(run) {
                vertices[vertex as usize] = Vertex { place, cell: start, hits: 0 };
            }
            cells[start as usize] = Cell { end: start + run.len() as u32, touched: 0, is_queued: true };
            queue.push_back(start);
            start += run.len() as u32;
        }
        let mut partition = Self {
            graph,
            order,
            vertices,
            cells,
            splits: Vec::new(),
            first_cells: queue.len(),
            queue,
            touched: Vec::new(),
            trace: FxHasher::default(),
            steps: graph.size(),
        };
        partition.refine(control)?;
        Ok(partition)
    }

    fn is_discrete(&self) -> bool {
        self.first_cells + self.splits.len() == self.order.len()
    }

    fn cell(&self, start: u32) -> &[u32] {
        &self.order[start as usize..self.cells[start as usize].end as usize]
    }

    /// The vertices to single out next, or none if each is alone. A large cell keeps the tree shallow. Options come
    /// last, since they are apart once all else is, unless some are equal.
    pub fn target(&mut self) -> Vec<u32> {
        let mut start = 0;
        let mut largest = &[][..];
        let first_option = self.order.len() - self.graph.options;
        while !self.is_discrete() && (start < first_option || largest.len() < 2) {
            let cell = self.cell(start as u32);
            start += cell.len();
            largest = if cell.len() > largest.len() { cell } else { largest };
        }
        let target = largest.to_vec();
        self.steps += start as u64 / 4;
        target
    }

    /// Puts a vertex in a cell of its own and refines. Returns the *trace*, a hash of all that this did.
    pub fn single_out(&mut self, vertex: u32, control: &mut Control) -> Result<u64, Stopped> {
        self.trace = FxHasher::default();
        self.hit(vertex);
        self.split_touched();
        self.refine(control)?;
        Ok(self.trace.finish())
    }

    /// Where [`Self::undo`] can go back to.
    pub fn mark(&self) -> usize {
        self.splits.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for (from, start) in self.splits.drain(mark..).rev() {
            let end = self.cells[start as usize].end;
            for &vertex in &self.order[start as usize..end as usize] {
                self.vertices[vertex as usize].cell = from;
            }
            self.cells[from as usize].end = self.cells[from as usize].end.max(end);
        }
    }

    fn refine(&mut self, control: &mut Control) -> Result<(), Stopped> {
        let graph = self.graph;
        while let Some(start) = self.queue.pop_front() {
            self.cells[start as usize].is_queued = false;
            if self.is_discrete() {
                continue;
            }
            // No edge lies within a cell, so hits do not reorder this one.
            let before = self.steps;
            for place in start..self.cells[start as usize].end {
                let neighbours = &graph.neighbours[self.order[place as usize] as usize];
                neighbours.iter().for_each(|&neighbour| self.hit(neighbour));
                self.steps += 1 + neighbours.len() as u64;
            }
            self.split_touched();
            control.handle((self.steps - before) as usize)?;
        }
        Ok(())
    }

    #[inline]
    fn hit(&mut self, vertex: u32) {
        let Vertex { place, cell: start, hits } = self.vertices[vertex as usize];
        let cell = &mut self.cells[start as usize];
        if cell.end - start == 1 {
            return;
        }
        self.vertices[vertex as usize].hits = hits + 1;
        if hits == 0 {
            if cell.touched == 0 {
                self.touched.push(start);
            }
            cell.touched += 1;
            let last = cell.end - cell.touched;
            let other = std::mem::replace(&mut self.order[last as usize], vertex);
            self.order[place as usize] = other;
            self.vertices[other as usize].place = place;
            self.vertices[vertex as usize].place = last;
        }
    }

    fn split_touched(&mut self) {
        let mut touched = std::mem::take(&mut self.touched);
        touched.sort_unstable();
        touched.drain(..).for_each(|start| self.split(start));
        self.touched = touched;
    }

    /// Splits a cell by hits. The counts of its largest part follow from the others', so that part need not be queued.
    fn split(&mut self, start: u32) {
        let Cell { end, touched, is_queued } = self.cells[start as usize];
        let mut part = end - touched;
        let first_split = self.splits.len();
        let Self { order, vertices, cells, .. } = self;
        order[part as usize..end as usize].sort_unstable_by_key(|&vertex| vertices[vertex as usize].hits);
        cells[start as usize] = Cell { end: part, touched: 0, is_queued };
        let mut largest = (part - start, start);
        while part < end {
            let hits = vertices[order[part as usize] as usize].hits;
            let mut next = part;
            while next < end && vertices[order[next as usize] as usize].hits == hits {
                vertices[order[next as usize] as usize] = Vertex { place: next, cell: part, hits: 0 };
                next += 1;
            }
            cells[part as usize].end = next;
            self.trace.write_u64(u64::from(part) << 32 | u64::from(hits));
            if part != start {
                self.splits.push((start, part));
            }
            largest = largest.max((next - part, part));
            part = next;
        }
        let spared = if is_queued { start } else { largest.1 };
        for part in self.splits[first_split..].iter().map(|&(_, part)| part).chain([start]) {
            if part != spared {
                cells[part as usize].is_queued = true;
                self.queue.push_back(part);
            }
        }
        self.steps += 2 + u64::from(touched);
    }
}
