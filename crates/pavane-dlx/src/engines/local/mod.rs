//! Local search. It changes one set of options a little at a time, and so finds a solution soonest where there are many. It never
//! shows that there is none.
//!
//! | Search | Keeps | A step takes a faulty item, and | Suits |
//! |---|---|---|---|
//! | [`Flips`] | any set of options | takes or drops one of its options | items with large bounds |
//! | [`Ejections`] | a packing | takes one of its options, and drops those that clash | items that are covered once |
//!
//! Both give each item a *penalty*, which grows while the item stays faulty. That is how they leave a local minimum.

mod ejections;
mod flips;
mod layout;

use crate::model::OptionId;
pub(crate) use ejections::Ejections;
pub(crate) use flips::Flips;

/// A search that moves from one set of options to the next.
pub(crate) trait LocalSearch: Send {
    /// Takes a step, unless it stands at a solution that is worth having and has not said so yet. Then it returns that, ascending.
    fn step(&mut self) -> Option<Vec<OptionId>>;
    /// The cost so far.
    fn work(&self) -> u64;
    /// The fewest faulty items that it has had.
    fn fewest_faults(&self) -> usize;
    /// The number of faulty items from which it is likely to come to a solution.
    fn few_faults(&self) -> f64;
}
