//! Named cells, and the choice of which of them stay open.

use crate::error::{Result, error};
use crate::{Board, Cell, Group, Puzzle, spelling};

impl Board {
    /// Puts a label on a cell. Labels must differ in more than letter case.
    pub fn with_label(mut self, cell: Cell, label: &str) -> Result<Self> {
        if label.is_empty() || label.contains(|character: char| character == ',' || character.is_whitespace())
        {
            return Err(error!(Key, "`{label}` cannot be a label: a label is one word, with no comma"));
        }
        if label.contains(char::is_control) {
            return Err(error!(Key, "a label cannot hold control characters, and `{label}` does"));
        }
        if self.index_of(cell).is_none() {
            return Err(error!(Unknown, "the label `{label}` is not on a cell of the board"));
        }
        if self.labelled.insert(label.to_lowercase(), cell).is_some() {
            return Err(error!(Duplicate, "two cells have the label `{label}`"));
        }
        match self.labels.insert(cell, label.to_owned()) {
            Some(old) => Err(error!(Duplicate, "one cell has two labels, `{old}` and `{label}`")),
            None => Ok(self),
        }
    }

    /// Has exactly one of the cells with these labels stay open.
    pub fn with_group(mut self, name: &str, labels: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        if name.contains(char::is_control) {
            return Err(error!(Key, "a group's name cannot hold control characters, and `{name}` does"));
        }
        self.group_of.resize(self.size(), None);
        let mut cells = Vec::new();
        for label in labels {
            let index = self.index_labelled(label.as_ref())?;
            if let Some(group) = self.group_of[index].replace(self.groups.len() as u32) {
                let group = self.groups.get(group as usize).map_or(name, Group::name);
                return Err(error!(Duplicate, "`{}` is in the group `{group}` already", label.as_ref()));
            }
            cells.push(index as u32);
        }
        if cells.is_empty() {
            return Err(error!(Empty, "the group `{name}` has no cells"));
        }
        self.groups.push(Group { name: name.to_owned(), cells });
        Ok(self)
    }

    /// The index of the cell with this label, in any letter case. `05` finds `5`.
    pub(crate) fn index_labelled(&self, label: &str) -> Result<usize> {
        let label = label.trim();
        let number = || self.labelled.get(&label.parse::<u32>().ok()?.to_string());
        match self.labelled.get(&label.to_lowercase()).or_else(number) {
            Some(&cell) => self.index_of(cell).ok_or_else(|| error!(Duplicate, "`{label}` is open already")),
            None if self.labels.is_empty() => {
                Err(error!(Unknown, "unknown label `{label}`: the board has no `labels`"))
            }
            None => Err(spelling::unknown("label", label, &self.labels.values().collect::<Vec<_>>())),
        }
    }

    pub(crate) fn label_at(&self, index: usize) -> Option<&str> {
        self.label(self.cells()[index])
    }

    fn labels_of<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = &'a str> {
        group.cells.iter().filter_map(|&index| self.label_at(index as usize))
    }

    /// The board less the cells with these ascending indices, and less the groups that they settle.
    fn without(&self, open: &[usize]) -> Result<Self> {
        let settled: Vec<_> = open.iter().filter_map(|&index| self.group_of(index)).collect();
        let is_settled = |index| self.group_of(index).is_some_and(|group| settled.contains(&group));
        let kept = || (0..self.size()).filter(|index| open.binary_search(index).is_err());
        let part = self.part(kept().map(|index| self.cells()[index]));
        let mut board = part.map_err(|error| error.about("the rest of the board"))?;
        // A settled group has had its one open cell.
        board.optional = kept().map(|index| self.optional[index] && !is_settled(index)).collect();
        board.labels = self.labels.clone();
        board.labelled = self.labelled.clone();
        board.left_open =
            self.left_open.iter().copied().chain(open.iter().map(|&i| self.cells()[i])).collect();
        board.left_open.sort_unstable();
        let mut unsettled = self.groups.iter().filter(|group| !is_settled(group.cells[0] as usize));
        unsettled.try_fold(board, |board, group| board.with_group(group.name(), self.labels_of(group)))
    }
}

impl Puzzle {
    /// The puzzle in which the cells with these labels stay open, in any order and letter case.
    ///
    /// The cells leave the board. A group that has one of them is settled, and its other cells must be
    /// covered. Other groups stay as they were.
    pub fn leave_open(&self, labels: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let board = self.board();
        let mut open = Vec::new();
        let mut chosen = vec![None; board.groups().len()];
        for label in labels {
            let index = board.index_labelled(label.as_ref())?;
            if let Some(group) = board.group_of(index)
                && let Some(rival) = chosen[group].replace(index).filter(|&rival| rival != index)
            {
                let [first, second] = [rival, index].map(|index| board.label_at(index).unwrap_or_default());
                let group = board.groups()[group].name();
                return Err(error!(
                    Duplicate,
                    "`{first}` and `{second}` are both in `{group}`: only one stays open"
                ));
            }
            open.push(index);
        }
        open.sort_unstable();
        if let Some(twice) = open.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(error!(
                Duplicate,
                "`{}` is given twice",
                board.label_at(twice[0]).unwrap_or_default()
            ));
        }
        let mut puzzle = self.clone();
        puzzle.board = board.without(&open)?;
        Ok(puzzle)
    }

    /// Every way to take one label from each of the board's [groups](Board::groups), with the last
    /// group changing fastest. With no groups there is one way, which is empty.
    pub fn choices(&self) -> impl Iterator<Item = Vec<&str>> {
        let board = self.board();
        let groups: Vec<Vec<&str>> =
            board.groups().iter().map(|group| board.labels_of(group).collect()).collect();
        let mut next = Some(vec![0; groups.len()]);
        std::iter::from_fn(move || {
            let mut places = next.take()?;
            let choice = groups.iter().zip(&places).map(|(labels, &place)| labels[place]).collect();
            if let Some(group) = (0..groups.len()).rfind(|&group| places[group] + 1 < groups[group].len()) {
                places[group] += 1;
                places[group + 1..].fill(0);
                next = Some(places);
            }
            Some(choice)
        })
    }
}
