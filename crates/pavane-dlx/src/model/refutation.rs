//! A short proof that there is no solution, and its words.

use std::collections::BTreeMap;

use crate::model::{Certificate, ItemId};

/// A sentence lists at most so many different weights, and so many items for each.
const LISTED_WEIGHTS: usize = 6;
const LISTED_ITEMS: usize = 4;

/// What has a weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Item(ItemId),
    /// One colour of this item, as one of two tables gives it less as the other does.
    Colour(ItemId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    /// Every option weighs a multiple of the modulus, and a solution must leave another remainder.
    Remainder { modulus: i128, needed: i128 },
    /// No options together weigh as much as a solution must.
    Shortfall { most: i128, needed: i128 },
    /// The options that can be used do not cover this item often enough.
    Uncovered(ItemId),
}

/// A short proof that there is no solution, from [`Search::decide`](crate::Search::decide). [`words`](Self::words) puts it as a
/// sentence that a reader can check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    argument: Argument,
    weights: Vec<(Subject, i64)>,
    /// Whether it speaks of what is left without the options that are forced or useless.
    pub(crate) is_simplified: bool,
}

impl Refutation {
    pub(crate) fn new(argument: Argument, weights: Vec<(Subject, i64)>) -> Self {
        Self { argument, weights, is_simplified: false }
    }

    /// Gives its items other ids.
    pub(crate) fn rename(mut self, id: impl Fn(ItemId) -> ItemId) -> Self {
        for (Subject::Item(item) | Subject::Colour(item), _) in &mut self.weights {
            *item = id(*item);
        }
        if let Argument::Uncovered(item) = &mut self.argument {
            *item = id(*item);
        }
        self
    }

    /// Its weights, if it is linear and gives none to a colour. They may hold only for a simplified problem.
    pub(crate) fn on_items(&self) -> Option<Certificate> {
        let modulus = match self.argument {
            Argument::Remainder { modulus, .. } => Some(modulus as i64),
            Argument::Shortfall { .. } => None,
            Argument::Uncovered(_) => return None,
        };
        let on_item =
            |&(subject, weight)| if let Subject::Item(item) = subject { Some((item, weight)) } else { None };
        Some(Certificate { weights: self.weights.iter().map(on_item).collect::<Option<_>>()?, modulus })
    }

    /// The proof as a sentence, given what each item is called.
    pub fn words(&self, name: impl Fn(ItemId) -> String) -> String {
        let claim = match self.argument {
            Argument::Uncovered(item) => {
                return format!(
                    "{} cannot be covered: its options clash with forced ones, or leave no way to cover another item",
                    name(item)
                );
            }
            Argument::Remainder { modulus: 2, .. } => {
                "every option has an even weight, but a solution must have an odd one".to_owned()
            }
            Argument::Remainder { modulus, needed } => {
                format!(
                    "every option weighs a multiple of {modulus}, but a solution must weigh {needed} more than such a multiple"
                )
            }
            Argument::Shortfall { most, needed } => {
                format!(
                    "no options together weigh more than {most}, but a solution must weigh at least {needed}"
                )
            }
        };
        let scope = if self.is_simplified { "with forced and useless options set aside, " } else { "" };
        format!("{scope}give {}; then {claim}", self.weights_in_words(name))
    }

    fn weights_in_words(&self, name: impl Fn(ItemId) -> String) -> String {
        let mut by_weight = BTreeMap::<i64, Vec<ItemId>>::new();
        let mut colours = 0;
        for &(subject, weight) in &self.weights {
            match subject {
                Subject::Item(item) => by_weight.entry(weight).or_default().push(item),
                Subject::Colour(_) => colours += 1,
            }
        }
        let group = |(weight, items): (&i64, &Vec<ItemId>)| {
            let names: Vec<_> = items.iter().take(LISTED_ITEMS).map(|&item| name(item)).collect();
            let more = items.len() - names.len();
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            format!("weight {weight} to {}{more}", names.join(", "))
        };
        let mut groups: Vec<_> = by_weight.iter().rev().map(group).collect();
        if groups.len() > LISTED_WEIGHTS {
            groups = vec![format!("the right weights to {} items", self.weights.len() - colours)];
        }
        groups
            .extend((colours > 0).then(|| format!("weights that cancel in a solution to {colours} colours")));
        groups.join("; ")
    }
}
