//! What is left of the problem at a node, as a problem of its own.

use super::{Links, NONE};
use crate::model::{Error, ItemId, Kind, Matrix, OptionId, Part};
use crate::run::TUNING;

impl Links {
    /// The live entries on primary items, or `None` once there are more than `most`.
    pub(crate) fn live_entries(&self, most: usize) -> Option<usize> {
        let add = |sum, item| Some(sum + 1 + self.supplies[item].len as usize).filter(|&sum| sum <= most);
        self.active_items().try_fold(0, add)
    }

    /// Every live option, once.
    pub(crate) fn live_options(&self) -> impl Iterator<Item = OptionId> {
        let nodes = self.active_items().flat_map(|item| self.column(item));
        nodes
            .filter_map(|node| Some(self.option_of[node]).filter(|option| self.leads[option.index()] == node))
    }

    /// The live options that fit, and the problem that they form over the items still undecided.
    pub(crate) fn residual(&mut self) -> Result<Part, Error> {
        let mut renumbered = std::mem::take(&mut self.renumbered);
        renumbered.resize(self.loads.len(), NONE);
        let mut matrix = Matrix::new();
        let mut items = Vec::new();
        for item in self.active_items() {
            let upper = self.loads[item as usize].room();
            let kind = Kind::Primary { lower: self.supplies[item].need, upper };
            renumbered[item as usize] = matrix.add_item(kind)?.0;
            items.push(ItemId(item));
        }
        let mut options: Vec<_> = self.live_options().collect();
        options.retain(|&option| !self.is_too_heavy(option));
        options.sort();
        matrix.reserve(options.len(), options.iter().map(|&option| self.span(option).len()).sum());

        let mut entries = Vec::new();
        for &option in &options {
            for entry in self.span(option).map(|node| self.entry(node)) {
                let item = entry.item().index();
                // All live options agree with a colour that is held.
                if self.loads[item].holders > 0 {
                    continue;
                }
                if renumbered[item] == NONE {
                    renumbered[item] = matrix.add_item(Kind::Secondary)?.0;
                    items.push(entry.item());
                }
                entries.push(entry.on(ItemId(renumbered[item])));
            }
            matrix.add_option(entries.drain(..))?;
        }
        items.iter().for_each(|item| renumbered[item.index()] = NONE);
        self.renumbered = renumbered;
        self.steps += TUNING.links_residual_steps * matrix.entry_count() as u64;
        Ok(Part { matrix, items, options })
    }
}
