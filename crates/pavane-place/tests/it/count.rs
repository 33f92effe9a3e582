//! A plain search over placements, and a sorting of its solutions into classes.

use std::collections::BTreeSet;

use pavane_place::{Placements, Puzzle, Symmetry};

struct Search<'a> {
    puzzle: &'a Puzzle,
    placements: &'a Placements,
    by_first_cell: Vec<Vec<usize>>,
    covered: Vec<bool>,
    used: Vec<u32>,
    chosen: Vec<usize>,
    solutions: BTreeSet<Vec<usize>>,
}

impl Search<'_> {
    fn fill(&mut self, from: usize, holes: u32) {
        let pieces = self.puzzle.pieces();
        let Some(cell) = (from..self.covered.len()).find(|&cell| !self.covered[cell]) else {
            if pieces.iter().zip(&self.used).all(|(piece, &used)| piece.copies().allows(used)) {
                let mut solution = self.chosen.clone();
                solution.sort_unstable();
                self.solutions.insert(solution);
            }
            return;
        };
        if self.puzzle.board().may_stay_empty(cell) && holes > 0 {
            self.fill(cell + 1, holes - 1);
        }
        for place in 0..self.by_first_cell[cell].len() {
            let placement = self.by_first_cell[cell][place];
            let piece = self.placements.piece(placement);
            let cells = self.placements.cells(placement);
            if pieces[piece].copies().max() == Some(self.used[piece])
                || cells.iter().any(|&cell| self.covered[cell as usize])
            {
                continue;
            }
            cells.iter().for_each(|&cell| self.covered[cell as usize] = true);
            self.used[piece] += 1;
            self.chosen.push(placement);
            self.fill(cell + 1, holes);
            self.chosen.pop();
            self.used[piece] -= 1;
            cells.iter().for_each(|&cell| self.covered[cell as usize] = false);
        }
    }
}

/// `total`, `up_to_rotation` and `distinct`.
pub fn counts(puzzle: &Puzzle) -> [usize; 3] {
    let placements = Placements::new(puzzle).unwrap();
    let cells = puzzle.board().size();
    let pieces = puzzle.pieces();
    let mut by_first_cell = vec![Vec::new(); cells];
    for (placement, (_, cells)) in placements.iter().enumerate() {
        by_first_cell[cells[0] as usize].push(placement);
    }
    let mut search = Search {
        puzzle,
        placements: &placements,
        by_first_cell,
        covered: vec![false; cells],
        used: vec![0; pieces.len()],
        chosen: Vec::new(),
        solutions: BTreeSet::new(),
    };
    let least_area: usize = pieces.iter().map(|piece| piece.size() * piece.copies().min() as usize).sum();
    search.fill(0, puzzle.max_holes().unwrap_or(u32::MAX).min(cells.saturating_sub(least_area) as u32));
    let solutions = search.solutions;

    let symmetries = puzzle.symmetries(&placements).unwrap_or_default();
    let image = |symmetry: &Symmetry, solution: &[usize]| {
        let mut image =
            solution.iter().map(|&placement| symmetry.image(placement)).collect::<Option<Vec<_>>>()?;
        image.sort_unstable();
        solutions.contains(&image).then_some(image)
    };
    let classes = |reflections: bool| {
        let group = || symmetries.iter().filter(|symmetry| reflections || !symmetry.is_reflection());
        let is_least = |solution: &&Vec<usize>| {
            group().filter_map(|g| image(g, solution)).all(|other| other >= **solution)
        };
        solutions.iter().filter(is_least).count()
    };
    [solutions.len(), classes(false), classes(true)]
}
