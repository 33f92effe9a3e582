//! Dancing links as a walker drives it.

use super::Links;
use super::choose::Choice;
use crate::engines::stepper::{Branch, Opened, Request, Shape, Stepper};
use crate::model::OptionId;

/// A shuffled search takes or bars one of an item's first so many options.
const LINKS_SHUFFLED_OPTIONS: usize = 256;

impl Stepper for Links {
    #[inline(always)]
    fn open(&mut self, request: Request, branches: &mut Vec<OptionId>) -> Opened {
        self.visited += 1;
        match self.choose() {
            Choice::Dead => Opened::Solutions(0),
            Choice::Solved => Opened::Solutions(1),
            Choice::OneOf(item) => {
                let first = branches.len();
                self.branch_on(item, branches);
                let count = (branches.len() - first) as u32;
                if count == 0 {
                    self.unbranch(item);
                    return Opened::Solutions(0);
                }
                Opened::Branches(Shape::OneOf { count, covered: Some(item) })
            }
            Choice::Either { item, among } => {
                let offered = if request.shuffled { LINKS_SHUFFLED_OPTIONS } else { 1 };
                branches.extend(self.options_of(item).take(offered));
                Opened::Branches(Shape::Either { among })
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, branch: Branch) -> bool {
        match branch {
            Branch::Take { option, covered: Some(item) } => self.take_branch(option, item),
            Branch::Take { option, covered: None } if self.is_too_heavy(option) => return false,
            Branch::Take { option, covered: None } => self.take(option),
            Branch::Bar(option) => self.bar(option),
        }
        true
    }

    #[inline(always)]
    fn leave(&mut self, branch: Branch) {
        match branch {
            Branch::Take { option, covered: Some(item) } => self.untake_branch(option, item),
            Branch::Take { option, covered: None } => self.untake(option),
            Branch::Bar(option) => self.unbar(option),
        }
    }

    #[inline(always)]
    fn close(&mut self, shape: Shape) {
        if let Shape::OneOf { covered: Some(item), .. } = shape {
            self.unbranch(item);
        }
    }
}
