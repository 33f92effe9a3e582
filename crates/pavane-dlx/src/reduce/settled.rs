//! Options that every solution has, and those that none has.
//!
//! An option is *forced* if an item needs all that it has left. It is *useless* if it clashes with a forced one, or
//! if it *strands* an item: it clashes with all of that item's options (as in Knuth's DLX-PRE).

use crate::engines::columns::Columns;
use crate::model::{Entry, ItemId, Kind, Matrix, OptionId, Subtree};
use crate::run::{Control, Stopped, TUNING};
use crate::symmetry::Group;

/// The most steps, for each entry, in finding options that strand an item.
const STRANDING_STEPS: usize = 400;
/// The search for options that strand an item also ends after so many steps for each entry without finding one.
const FRUITLESS_STEPS: usize = 8;

/// What the options put on one item.
#[derive(Clone, Copy, Default)]
struct Stock {
    /// The weight of its forced options.
    load: u64,
    /// The weight of its open options, which are neither forced nor useless.
    supply: u64,
    /// The most that one option weighs on it.
    heaviest: u32,
    /// Whether a forced option has given it a colour.
    is_coloured: bool,
}

struct Settler<'a> {
    matrix: &'a Matrix,
    columns: &'a Columns,
    stocks: Vec<Stock>,
    is_open: Vec<bool>,
    settled: Subtree,
    /// The items whose supply has fallen, and which are yet to be looked at.
    pending: Vec<ItemId>,
    /// By item, its entry in the option that others are being compared with.
    marks: Vec<Option<Entry>>,
    /// By option, the last comparison in which it was found to clash, and the number of the latest.
    stamps: Vec<u64>,
    stamp: u64,
    /// The entries looked at.
    steps: usize,
}

/// A subtree that has every solution, or an item that cannot be covered. The group's symmetries keep the subtree.
pub(super) fn settle(
    matrix: &Matrix,
    columns: &Columns,
    group: Option<&Group>,
    control: &mut Control,
) -> Result<Result<Subtree, ItemId>, Stopped> {
    let mut settler = Settler::new(matrix, columns);
    let mut items: Vec<_> = settler.pending.iter().copied().filter(|&item| settler.need(item) > 0).collect();
    items.sort_by_key(|item| columns[item.index()].len());
    let entries = matrix.entry_count();
    let mut fruitful_steps = 0;
    let mut fruitless_items = 0;
    // What one item rules out may strand more, so they go round until none has found any.
    for &item in items.iter().cycle() {
        if let Some(uncovered) = settler.propagate(control)? {
            return Ok(Err(uncovered));
        }
        let is_spent = settler.steps > STRANDING_STEPS * entries
            || settler.steps - fruitful_steps > FRUITLESS_STEPS * entries;
        if is_spent || fruitless_items == items.len() {
            break;
        }
        let stranders = settler.stranders(item, control)?;
        fruitless_items = if stranders.is_empty() { fruitless_items + 1 } else { 0 };
        for option in stranders {
            if settler.is_open[option.index()] {
                let images = group.map_or_else(|| vec![vec![option]], |group| group.images_of(&[option]));
                images.into_iter().flatten().for_each(|image| settler.bar(image));
            }
            fruitful_steps = settler.steps;
        }
    }
    Ok(Ok(settler.settled))
}

impl<'a> Settler<'a> {
    fn new(matrix: &'a Matrix, columns: &'a Columns) -> Self {
        let stock = |column: &[(OptionId, Entry)]| {
            let weights = column.iter().map(|(_, entry)| entry.weight());
            let supply = weights.clone().map(u64::from).sum();
            let heaviest = weights.max().unwrap_or(0);
            Stock { supply, heaviest, ..Stock::default() }
        };
        Self {
            matrix,
            columns,
            stocks: columns.iter().map(stock).collect(),
            is_open: matrix.options().map(|(option, _)| matrix.is_usable(option)).collect(),
            settled: Subtree::default(),
            pending: (0..matrix.item_count()).map(ItemId::new).collect(),
            marks: vec![None; matrix.item_count()],
            stamps: vec![0; matrix.option_count()],
            stamp: 0,
            steps: 0,
        }
    }

    fn need(&self, item: ItemId) -> u64 {
        u64::from(self.matrix.kinds()[item.index()].bounds().0).saturating_sub(self.stocks[item.index()].load)
    }

    #[inline]
    fn room(&self, item: ItemId) -> u64 {
        match self.matrix.kinds()[item.index()].bounds().1 {
            Kind::UNBOUNDED => u64::MAX,
            upper => u64::from(upper) - self.stocks[item.index()].load,
        }
    }

    /// Takes an option out of the supplies, and says whether it was open.
    fn close(&mut self, option: OptionId) -> bool {
        let was_open = std::mem::take(&mut self.is_open[option.index()]);
        for entry in self.matrix.option(option).iter().filter(|_| was_open) {
            self.stocks[entry.item().index()].supply -= u64::from(entry.weight());
            if self.stocks[entry.item().index()].supply <= self.need(entry.item()) {
                self.pending.push(entry.item());
            }
        }
        was_open
    }

    fn bar(&mut self, option: OptionId) {
        if self.close(option) {
            self.settled.barred.push(option);
        }
    }

    fn take(&mut self, option: OptionId, control: &mut Control) -> Result<(), Stopped> {
        if !self.close(option) {
            return Ok(());
        }
        self.settled.taken.push(option);
        for &entry in self.matrix.option(option) {
            let item = entry.item();
            let columns = self.columns;
            let Stock { heaviest, is_coloured, .. } = self.stocks[item.index()];
            if !is_coloured && u64::from(heaviest) + u64::from(entry.weight()) > self.room(item) {
                control.handle(columns[item.index()].len())?;
                for &(rival, theirs) in &columns[item.index()] {
                    if clash(entry, theirs, self.room(item)) {
                        self.bar(rival);
                    }
                }
            }
            let stock = &mut self.stocks[item.index()];
            stock.is_coloured = entry.colour().is_some();
            stock.load += if stock.is_coloured { 0 } else { entry.weight().into() };
        }
        Ok(())
    }

    /// Takes all that is forced. Returns an item that cannot be covered, if it meets one.
    fn propagate(&mut self, control: &mut Control) -> Result<Option<ItemId>, Stopped> {
        // Such an item is a better reason than any that forced moves would lead to from it.
        let is_short =
            |settler: &Self, item: ItemId| settler.stocks[item.index()].supply < settler.need(item);
        if let Some(&item) = self.pending.iter().find(|&&item| is_short(self, item)) {
            return Ok(Some(item));
        }
        while let Some(item) = self.pending.pop() {
            if is_short(self, item) {
                return Ok(Some(item));
            }
            if self.need(item) > 0 && self.stocks[item.index()].supply == self.need(item) {
                let columns = self.columns;
                control.handle(columns[item.index()].len())?;
                columns[item.index()].iter().try_for_each(|&(option, _)| self.take(option, control))?;
            }
        }
        Ok(None)
    }

    /// The open options that strand an item. Those that clash with one of its options are sifted by the others.
    fn stranders(&mut self, item: ItemId, control: &mut Control) -> Result<Vec<OptionId>, Stopped> {
        let column = if self.need(item) > 0 { &self.columns[item.index()] } else { &[] };
        let own: Vec<_> =
            column.iter().map(|&(option, _)| option).filter(|it| self.is_open[it.index()]).collect();
        self.steps += column.len() + 1;
        let Some(&first) = own.first() else { return Ok(Vec::new()) };
        // Its own options are no suspects.
        self.stamp += 1;
        own.iter().for_each(|option| self.stamps[option.index()] = self.stamp);
        let mut suspects = Vec::new();
        self.stamp_rivals(first, item, |rival| suspects.push(rival));
        suspects.retain(|suspect| self.is_open[suspect.index()]);

        // Neighbours in a list are often alike, so the order that reverses the bits sifts soonest.
        let bits = own.len().next_power_of_two().ilog2();
        for &option in
            (1..1_u32 << bits).filter_map(|at| own.get((at.reverse_bits() >> (32 - bits)) as usize))
        {
            if suspects.is_empty() {
                break;
            }
            let before = self.steps;
            self.sift(&mut suspects, option, item);
            control.spend(4 * (self.steps - before))?;
        }
        Ok(suspects)
    }

    /// Stamps the options that clash with this one on any item but `shared`, and shows each that is newly stamped.
    #[inline]
    fn stamp_rivals(&mut self, option: OptionId, shared: ItemId, mut visit: impl FnMut(OptionId)) {
        for &entry in self.matrix.option(option).iter().filter(|entry| entry.item() != shared) {
            let column = &self.columns[entry.item().index()];
            let room = self.room(entry.item());
            self.steps += column.len();
            for &(rival, theirs) in column {
                if clash(entry, theirs, room)
                    && std::mem::replace(&mut self.stamps[rival.index()], self.stamp) != self.stamp
                {
                    visit(rival);
                }
            }
        }
    }

    /// Keeps the suspects that clash with an option. It reads either them or the option's items, whichever is less.
    fn sift(&mut self, suspects: &mut Vec<OptionId>, option: OptionId, shared: ItemId) {
        let entries = self.matrix.option(option);
        let reach: usize = entries.iter().map(|entry| self.columns[entry.item().index()].len()).sum();
        let reading = (TUNING.suspect_steps * suspects.len() + 1) * entries.len();
        if reach < reading {
            self.stamp += 1;
            self.stamp_rivals(option, shared, |_| {});
            return suspects.retain(|suspect| self.stamps[suspect.index()] == self.stamp);
        }
        entries.iter().for_each(|&entry| self.marks[entry.item().index()] = Some(entry));
        let clashes = |&it: &Entry| {
            self.marks[it.item().index()].is_some_and(|own| clash(own, it, self.room(it.item())))
        };
        suspects.retain(|&suspect| self.matrix.option(suspect).iter().any(clashes));
        entries.iter().for_each(|entry| self.marks[entry.item().index()] = None);
        self.steps += reading;
    }
}

/// Whether two entries of open options cannot stand together on an item with so much room.
#[inline]
fn clash(a: Entry, b: Entry, room: u64) -> bool {
    (a.colour().is_none() || a != b) && u64::from(a.weight()) + u64::from(b.weight()) > room
}
