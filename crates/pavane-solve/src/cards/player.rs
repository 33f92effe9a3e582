//! The model of a person who solves a card, from which its grade comes.
//!
//! The player looks at each open cell, and at each piece of which just one more must be laid, and turns to the first that
//! has the fewest ways to be dealt with. One way is a *forced move*, and several are a *guess*. Where something has no
//! way left, the player takes pieces back to the last guess, and tries its next way. A *wrong move* is one that is taken
//! back. All of them are counted, those of the guesses that come after the right one too, so luck plays no part.
//!
//! The player thus meets every completion, and so also proves that there is only one.

use pavane_dlx::internal::Control;
use pavane_dlx::{Matrix, OptionId, Stopped};

/// A puzzle's problem has neither weights nor colours, and each of its options covers a cell.
struct Player<'a, 'c> {
    matrix: &'a Matrix,
    /// By item: how often it is covered, and how many of the options that still fit have it.
    covered: Vec<u32>,
    ways: Vec<u32>,
    /// The items that the position leaves room in.
    open: Vec<usize>,
    moves_left: usize,
    completions: usize,
    looks: &'a mut u64,
    control: &'a mut Control<'c>,
}

/// Why the player gives up on a position.
enum GivingUp {
    SecondCompletion,
    TooManyMoves,
    Stopped(Stopped),
}

impl From<Stopped> for GivingUp {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// The wrong moves from a position that `rest` more options are known to finish. `None` if there is another
/// completion, or there are more than `most`. The options that the player looks at are added to `looks`.
pub(super) fn wrong_moves(
    matrix: &Matrix,
    position: &[OptionId],
    rest: usize,
    most: usize,
    looks: &mut u64,
    control: &mut Control,
) -> Result<Option<usize>, Stopped> {
    let mut player = Player {
        matrix,
        covered: vec![0; matrix.item_count()],
        ways: vec![0; matrix.item_count()],
        open: Vec::new(),
        moves_left: rest + most,
        completions: 0,
        looks,
        control,
    };
    position.iter().for_each(|&option| player.lay(option));
    player.open = (0..matrix.item_count()).filter(|&item| player.room(item) > 0).collect();
    match player.play(&Vec::from_iter((0..matrix.option_count()).map(OptionId::new))) {
        Ok(()) => Ok(Some(most - player.moves_left)),
        Err(GivingUp::SecondCompletion | GivingUp::TooManyMoves) => Ok(None),
        Err(GivingUp::Stopped(stopped)) => Err(stopped),
    }
}

impl<'a> Player<'a, '_> {
    fn items(&self, option: OptionId) -> impl Iterator<Item = usize> + use<'a> {
        self.matrix.option(option).iter().map(|entry| entry.item().index())
    }

    /// How many more times an item must be covered.
    fn need(&self, item: usize) -> u32 {
        self.matrix.kinds()[item].bounds().0.saturating_sub(self.covered[item])
    }

    /// How many more times an item may be covered.
    fn room(&self, item: usize) -> u32 {
        self.matrix.kinds()[item].bounds().1 - self.covered[item]
    }

    fn lay(&mut self, option: OptionId) {
        self.items(option).for_each(|item| self.covered[item] += 1);
    }

    fn take_back(&mut self, option: OptionId) {
        self.items(option).for_each(|item| self.covered[item] -= 1);
    }

    /// Tries everything from here. `earlier` are the options that fitted before the last move.
    fn play(&mut self, earlier: &[OptionId]) -> Result<(), GivingUp> {
        self.control.handle(earlier.len() + self.open.len())?;
        *self.looks += earlier.len() as u64;
        let fits = |&option: &OptionId| self.items(option).all(|item| self.room(item) > 0);
        let fitting: Vec<_> = earlier.iter().copied().filter(fits).collect();
        self.open.iter().for_each(|&item| self.ways[item] = 0);
        for &option in &fitting {
            self.items(option).for_each(|item| self.ways[item] += 1);
        }
        if self.open.iter().any(|&item| self.ways[item] < self.need(item)) {
            return Ok(());
        }
        let due = self.open.iter().copied().filter(|&item| self.need(item) == 1 && self.room(item) == 1);
        let Some(item) = due.min_by_key(|&item| self.ways[item]) else {
            self.completions += 1;
            return if self.completions > 1 { Err(GivingUp::SecondCompletion) } else { Ok(()) };
        };
        for &option in &fitting {
            if self.items(option).any(|covered| covered == item) {
                self.moves_left = self.moves_left.checked_sub(1).ok_or(GivingUp::TooManyMoves)?;
                self.lay(option);
                self.play(&fitting)?;
                self.take_back(option);
            }
        }
        Ok(())
    }
}
