//! Challenges: positions with exactly one way to finish them.
//!
//! A card is made from a solution. Its pieces are taken off in a random order, and each stays off if the
//! [player] still finds one completion within the wrong moves that the grade allows.

mod draws;
mod player;

use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pavane_dlx::OptionId;
use pavane_dlx::internal::{Budget, Control};
use pavane_drive::Driver;
use pavane_drive::internal::budget;
use pavane_place::Arrangement;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use crate::model::Model;
use crate::{Apart, Error, Input, Packing};
use draws::Draws;

/// The most wrong moves on a card of each grade. Effort is felt by ratios, so each is five times the last, but for the top
/// grade, which takes all that a patient person might finish. A position that needs more is no card.
const MOST_WRONG_MOVES: [usize; 5] = [0, 5, 25, 125, 2500];
/// A grade is given up after so many solutions in a row that gave no new card of it.
const MOST_ATTEMPTS: usize = 200;
/// A grade is also given up once the player has looked at so many options in them, which takes about half a second. On a large board a grade that
/// has no card would otherwise take minutes.
const MOST_LOOKS: u64 = 50_000_000;
/// The most cells that a card leaves open. More would be a chore, and it bounds the depth of the player's calls.
const MOST_OPEN_CELLS: usize = 500;
/// Enough solutions for a varied booklet, and few enough to take apart in a moment.
const SOLUTIONS_APART: usize = 1000;

/// A position with exactly one way to finish it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// The pieces that are given.
    pub given: Arrangement,
    /// The one solution that holds the given pieces. They are first in it, so that they keep their labels in its
    /// picture.
    pub solution: Arrangement,
    /// From 1 to 5, by the wrong moves: none, or at most 5, 25, 125 or 2500.
    pub grade: u8,
    /// How many pieces are laid and taken back by someone who always turns to the cell or piece with the fewest ways,
    /// and tries them all.
    pub wrong_moves: usize,
}

/// Cards of which no two are alike, even when one is turned or mirrored. It ends when no more turn up, or after an error.
pub struct Cards {
    packing: Packing,
    /// The grades that have not been given up, the next first.
    grades: VecDeque<u8>,
    dealer: Option<Dealer>,
    budget: Budget,
}

/// Makes cards, and remembers those that it has made.
struct Dealer {
    draws: Draws,
    /// What tells the solutions that can be built, if some might not be.
    apart: Option<Apart>,
    rng: Pcg64,
    /// The options that every card keeps.
    taken: Vec<OptionId>,
    /// For enough symmetries of the board to generate the rest, the image of each cell.
    symmetries: Vec<Vec<u32>>,
    /// The hashes of the outlines of every image of every card. Should two collide, a card is only passed over.
    dealt: HashSet<u64>,
    /// The options that the player has looked at in the search for this card.
    looks: u64,
}

/// The cells of each piece of a position, in order. Cards with the same outlines are alike, whatever the pieces' names.
type Outlines = Vec<Vec<u32>>;
type Hasher = BuildHasherDefault<DefaultHasher>;

impl Packing {
    /// Cards of one grade, or else of each in turn. A seed gives the same ones on every machine. They all keep the pieces
    /// of this puzzle's position, and there are none if it has no solution. Where pieces can lock, each card's solution
    /// comes [apart](Self::apart).
    pub fn cards(&self, grade: Option<u8>, seed: u64, driver: &Driver) -> Result<Cards, Error> {
        let apart = self.may_lock().then(|| self.apart()).transpose()?;
        self.deck(apart, grade, seed, driver)
    }

    /// Solutions to make cards from, unless there are none.
    fn draws(&self, apart: Option<&Apart>, driver: &Driver) -> Result<Option<Draws>, Error> {
        // On one thread the first solution is the same in every run.
        let first = Input::from(self.clone()).solve_with(&driver.clone().threads(1))?;
        let Some(first) = first.solved() else { return Ok(None) };
        match apart {
            // Then those that come apart may be too rare for a random search to meet.
            Some(apart) if !apart.is_proved(&first, &mut budget(driver).control())? => {
                Ok(Draws::among(apart.first(SOLUTIONS_APART, driver)?))
            }
            _ => {
                // Of the ways that a given piece's colours may lie, cards keep to one.
                let question = self.model()?.plain_question().assume(self.taken()?);
                Ok(Some(Draws::searching(first, question, driver)))
            }
        }
    }

    fn deck(
        &self,
        apart: Option<Apart>,
        grade: Option<u8>,
        seed: u64,
        driver: &Driver,
    ) -> Result<Cards, Error> {
        let all = 1..=MOST_WRONG_MOVES.len() as u8;
        if grade.is_some_and(|grade| !all.contains(&grade)) {
            return Err(Error::Inapplicable("a grade is from 1 to 5"));
        }
        let driver = &driver.started();
        let budget = budget(driver);
        let dealer = match self.draws(apart.as_ref(), driver)? {
            None => None,
            Some(draws) => Some(Dealer {
                draws,
                apart,
                rng: Pcg64::seed_from_u64(seed),
                taken: self.taken()?,
                symmetries: self.cell_symmetries(&mut budget.control())?,
                dealt: HashSet::new(),
                looks: 0,
            }),
        };
        let grades = grade.map_or(all, |grade| grade..=grade).collect();
        Ok(Cards { packing: self.clone(), grades, dealer, budget })
    }

    fn cell_symmetries(&self, control: &mut Control) -> Result<Vec<Vec<u32>>, Error> {
        let placements = &self.model()?.placements;
        let symmetries = self.puzzle().symmetry_generators(placements).into_iter().flatten();
        symmetries.map(|it| Ok(control.handle(placements.len()).map(|()| it.cells().to_vec())?)).collect()
    }
}

impl Apart {
    /// The cards that [`Packing::cards`] makes, with solutions taken apart under this [limit on
    /// positions](Self::most_positions).
    pub fn cards(&self, grade: Option<u8>, seed: u64, driver: &Driver) -> Result<Cards, Error> {
        self.packing.deck(self.packing.may_lock().then(|| self.clone()), grade, seed, driver)
    }
}

impl Cards {
    /// Whether the puzzle has a solution that can be built, and so might have a card.
    pub fn is_solvable(&self) -> bool {
        self.dealer.is_some()
    }

    fn deal(&mut self) -> Result<Option<Card>, Error> {
        let Some(dealer) = &mut self.dealer else { return Ok(None) };
        let model = self.packing.model()?;
        let control = &mut self.budget.control();
        while let Some(grade) = self.grades.pop_front() {
            dealer.looks = 0;
            for _ in 0..MOST_ATTEMPTS {
                if let Some(card) = dealer.attempt(model, grade, control)? {
                    self.grades.push_back(grade);
                    return Ok(Some(card));
                }
                if dealer.looks > MOST_LOOKS {
                    break;
                }
            }
        }
        Ok(None)
    }
}

impl Iterator for Cards {
    type Item = Result<Card, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.deal().inspect_err(|_| self.grades.clear()).transpose()
    }
}

impl Dealer {
    /// Of the new cards of a grade that one solution leads to, that with the fewest pieces.
    fn attempt(&mut self, model: &Model, grade: u8, control: &mut Control) -> Result<Option<Card>, Error> {
        control.check()?;
        let mut solution = self.draws.next(self.apart.as_ref(), &mut self.rng, control)?;
        solution.sort_unstable();
        let mut cards = self.thin_out(model, &solution, MOST_WRONG_MOVES[usize::from(grade) - 1], control)?;
        cards.retain(|&(_, wrong_moves)| grade_of(wrong_moves) == grade);
        for (given, wrong_moves) in cards.into_iter().rev() {
            if self.is_new(model, &given, control)? {
                let rest = solution.iter().filter(|option| given.binary_search(option).is_err());
                let solution = model.placements.arrangement(model.placements_among(given.iter().chain(rest)));
                let given = model.placements.arrangement(model.placements_among(&given));
                return Ok(Some(Card { given, solution, grade, wrong_moves }));
            }
        }
        Ok(None)
    }

    /// Each position with one completion that is met as pieces are taken off, with its wrong moves.
    fn thin_out(
        &mut self,
        model: &Model,
        solution: &[OptionId],
        most_wrong_moves: usize,
        control: &mut Control,
    ) -> Result<Vec<(Vec<OptionId>, usize)>, Error> {
        // A hole is no piece, so no card can show it.
        let mut given = Vec::from_iter(model.placements_among(solution).map(OptionId::new));
        let mut loose = given.clone();
        loose.retain(|option| self.taken.binary_search(option).is_err());
        loose.shuffle(&mut self.rng);

        let mut met = Vec::new();
        // A solution need not list its holes, but the player makes a move for each.
        let covered: usize = given.iter().map(|option| model.placements.cells(option.index()).len()).sum();
        let mut open_cells = model.cell_items.len() - covered;
        let all_moves = given.len() + open_cells;
        for piece in loose {
            let size = model.placements.cells(piece.index()).len();
            if open_cells + size > MOST_OPEN_CELLS {
                continue;
            }
            let fewer = Vec::from_iter(given.iter().copied().filter(|&other| other != piece));
            let rest = all_moves - fewer.len();
            if let Some(wrong_moves) =
                player::wrong_moves(&model.matrix, &fewer, rest, most_wrong_moves, &mut self.looks, control)?
            {
                met.push((fewer.clone(), wrong_moves));
                given = fewer;
                open_cells += size;
            }
        }
        Ok(met)
    }

    /// Whether a position is unlike all earlier ones. It and its images are then known from here on.
    fn is_new(&mut self, model: &Model, given: &[OptionId], control: &mut Control) -> Result<bool, Error> {
        let outlines =
            sorted(given.iter().map(|it| sorted(model.placements.cells(it.index()).to_vec())).collect());
        let mut note = |outlines: &Outlines| self.dealt.insert(Hasher::default().hash_one(outlines));
        let is_new = note(&outlines);
        let mut waiting = VecDeque::from_iter(is_new.then_some(outlines));
        while let Some(outlines) = waiting.pop_front() {
            for images in &self.symmetries {
                control.handle(images.len())?;
                let image =
                    |cells: &Vec<u32>| sorted(cells.iter().map(|&cell| images[cell as usize]).collect());
                waiting.extend(Some(sorted(outlines.iter().map(image).collect())).filter(&mut note));
            }
        }
        Ok(is_new)
    }
}

fn grade_of(wrong_moves: usize) -> u8 {
    MOST_WRONG_MOVES.partition_point(|&most| most < wrong_moves) as u8 + 1
}

fn sorted<T: Ord>(mut list: Vec<T>) -> Vec<T> {
    list.sort_unstable();
    list
}

#[cfg(test)]
mod tests {
    use pavane_dlx::Limits;
    use pavane_place::Puzzle;

    use super::*;

    /// A solution that needed no search has no options for its holes, and serves where searches give none.
    #[test]
    fn a_hole_that_a_solution_does_not_list_is_no_wrong_move() {
        let text = "board = '##.#'\ngaps = true\npieces = 'dominoes'";
        let packing = Packing::new(Puzzle::from_toml(text, &Default::default()).unwrap());
        let solution = Input::from(packing.clone()).solve(&Limits::none()).unwrap().solved().unwrap();
        let mut cards = packing.cards(None, 0, &Driver::new()).unwrap();
        cards.dealer.as_mut().unwrap().draws = Draws::among(vec![solution]).unwrap();
        let card = cards.next().unwrap().unwrap();
        assert_eq!((card.grade, card.wrong_moves), (1, 0));
    }
}
