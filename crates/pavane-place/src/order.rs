//! Orders in which to sweep a board.

use crate::transform::Transform;
use crate::{Board, Cell, Lattice};

impl Board {
    /// Orders of the cells' indices that go line by line, along each axis of the lattice in turn.
    ///
    /// Those that keep neighbours closest together, and so go along the board's long side, come first.
    pub fn sweep_orders(&self) -> Vec<Vec<u32>> {
        let lattice = self.lattice();
        let mut orders: Vec<Vec<u32>> = Vec::new();
        let mut add = |key: &dyn Fn(Cell) -> [i32; 3]| {
            let mut order: Vec<u32> = (0..self.size() as u32).collect();
            order.sort_by_cached_key(|&index| key(self.cells()[index as usize]));
            if !orders.iter().any(|known| *known == order || known.iter().rev().eq(&order)) {
                orders.push(order);
            }
        };
        if matches!(lattice, Lattice::Square | Lattice::Cube) {
            for axes in [[2, 1, 0], [2, 0, 1], [1, 2, 0], [0, 2, 1], [1, 0, 2], [0, 1, 2]] {
                add(&|cell| axes.map(|axis| cell.coordinates()[axis]));
            }
        } else {
            // Lines of cells run in three directions, and zigzags run across each of them.
            for transform in Transform::all(lattice) {
                let spot = |cell| lattice.spot(transform.apply(cell));
                add(&|cell| [spot(cell).row, spot(cell).column, 0]);
                add(&|cell| [spot(cell).column, spot(cell).row, 0]);
            }
        }
        orders.sort_by_cached_key(|order| self.frontier(order));
        orders
    }

    /// How far each cell's last neighbour lies ahead of it: the most, and the sum.
    fn frontier(&self, order: &[u32]) -> (usize, usize) {
        let mut ranks = vec![0; order.len()];
        for (rank, &index) in order.iter().enumerate() {
            ranks[index as usize] = rank;
        }
        let reach = |index| self.neighbours(index).map(|next| ranks[next].saturating_sub(ranks[index])).max();
        (0..order.len()).filter_map(reach).fold((0, 0), |(most, sum), reach| (most.max(reach), sum + reach))
    }
}
