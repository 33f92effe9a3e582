//! What is left in a subtree: its canonical form, and how to branch on it.

use super::OptionOrbits;
use crate::engines::walk::Walker;
use crate::model::{Error, ItemId, Kind, Matrix, OptionId, Part, Subtree};
use crate::run::{Control, Halt, TUNING};
use crate::symmetry::label::{Allowance, Form, Graph};

pub(super) struct Examiner {
    walker: Walker,
    /// By option, or none if all are free.
    costs: Vec<i64>,
    pub work: f64,
}

/// A subtree that may have solutions.
pub(super) struct Examined {
    /// With its forced options taken.
    pub subtree: Subtree,
    /// What those taken cost.
    pub cost: i128,
    /// `None` if no option is left, or none of the pinned item.
    pub split: Option<Split>,
}

/// An item to branch on.
pub(super) struct Split {
    pub item: ItemId,
    /// What it still asks.
    pub kind: Kind,
    /// One of its options from each orbit, with how many of them that stands for.
    pub orbits: Vec<(OptionId, usize)>,
    /// All its options, if it is pinned.
    pub options: Vec<OptionId>,
}

impl Examiner {
    pub(super) fn new(matrix: &Matrix, costs: Vec<i64>, control: &mut Control) -> Result<Self, Halt> {
        Ok(Self { walker: Walker::on_links(matrix, control)?, costs, work: 0.0 })
    }

    /// `None` if it plainly has no solution. With a pinned item, nothing is forced, the symmetries keep that item, and
    /// the split is on it.
    pub(super) fn examine(
        &mut self,
        mut subtree: Subtree,
        pinned: Option<ItemId>,
        allowance: Allowance,
        control: &mut Control,
    ) -> Result<Option<(Form, Examined)>, Halt> {
        let Some(left) = self.left_by(&mut subtree, pinned.is_none(), control)? else { return Ok(None) };
        let cost_of = |option: &OptionId| self.costs.get(option.index()).copied();
        let costs: Vec<_> = left.options.iter().filter_map(cost_of).collect();
        let local = left.items.iter().position(|&item| Some(item) == pinned).map(ItemId::new);
        let graph = Graph::new(&left.matrix, &costs, local, control)?;
        let labelling = graph.label(allowance, control)?;
        self.work += labelling.work + TUNING.form_work * left.matrix.entry_count() as f64;
        control.visited(1);

        let generators = labelling.generators.iter().map(|images| images.iter().map(|image| image.index()));
        let mut orbits = OptionOrbits::new(left.options.len(), generators);
        let columns = left.matrix.columns(control)?;
        let kinds = left.matrix.kinds();
        let is_open = |&item: &usize| kinds[item].is_primary() && !columns[item].is_empty();
        let item = match pinned {
            Some(_) => local.map(ItemId::index).filter(is_open),
            None => (0..kinds.len()).filter(is_open).min_by_key(|&item| {
                // Ties keep to the items' own order, so that subtrees fill the same part of the problem and merge.
                let branches = orbits.meeting(&columns[item]).len();
                (kinds[item] != Kind::ONCE, kinds[item].bounds().0 == 0, branches, left.items[item])
            }),
        };
        let whole = |option: OptionId| left.options[option.index()];
        let split = item.map(|item| Split {
            item: left.items[item],
            kind: kinds[item],
            orbits: orbits.meeting(&columns[item]).iter().map(|it| (whole(it.first), it.shared)).collect(),
            options: columns[item]
                .iter()
                .filter(|_| pinned.is_some())
                .map(|&(option, _)| whole(option))
                .collect(),
        });
        let cost = subtree.taken.iter().filter_map(cost_of).map(i128::from).sum();
        Ok(Some((graph.form(&labelling.order), Examined { subtree, cost, split })))
    }

    /// `None` if an item is short of options.
    fn left_by(
        &mut self,
        subtree: &mut Subtree,
        takes_forced: bool,
        control: &mut Control,
    ) -> Result<Option<Part>, Halt> {
        loop {
            let left = match self.walker.residual(subtree) {
                Err(Error::Conflict(_)) => return Ok(None),
                left => left?,
            };
            self.work += TUNING.residual_work * (left.matrix.entry_count() + subtree.taken.len() + 1) as f64;
            control.handle(left.matrix.entry_count())?;
            let supplies = left.matrix.supplies();
            let need = |item: usize| u64::from(left.matrix.kinds()[item].bounds().0);
            if (0..supplies.len()).any(|item| supplies[item] < need(item)) {
                return Ok(None);
            }
            let before = subtree.taken.len();
            for (option, entries) in left.matrix.options().filter(|_| takes_forced) {
                if entries.iter().any(|entry| supplies[entry.item().index()] == need(entry.item().index())) {
                    subtree.taken.push(left.options[option.index()]);
                }
            }
            if subtree.taken.len() == before {
                return Ok(Some(left));
            }
        }
    }
}
