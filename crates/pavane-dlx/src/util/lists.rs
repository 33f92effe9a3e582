//! Many short lists in one array.

/// Lists numbered from 0.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    /// List `i` is `values[starts[i]..starts[i + 1]]`.
    pub starts: Vec<u32>,
    pub values: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], values: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// Sorts `(list, value)` pairs into `count` lists, keeping their order within each.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // A counting sort. Each start is kept one place late, where filling its list moves it on to the next one.
        let mut starts = vec![0u32; count + 2];
        pairs.clone().for_each(|(list, _)| starts[list + 2] += 1);
        (2..count + 2).for_each(|list| starts[list] += starts[list - 1]);
        let mut values =
            pairs.clone().next().map_or(Vec::new(), |(_, any)| vec![any; starts[count + 1] as usize]);
        pairs.for_each(|(list, value)| {
            values[starts[list + 1] as usize] = value;
            starts[list + 1] += 1;
        });
        starts.pop();
        Self { starts, values }
    }

    /// Sorts the values into `count` new lists, keeping their order. Given a value and the number of its list,
    /// `place` says which new list gets what.
    pub(crate) fn regrouped<U: Copy>(
        &self,
        count: usize,
        place: impl Fn(u32, T) -> (usize, U) + Copy,
    ) -> Lists<U> {
        let lists = self.iter().zip(0..);
        Lists::grouped(
            count,
            lists.flat_map(move |(values, list)| values.iter().map(move |&value| place(list, value))),
        )
    }

    /// Adds a list, which begins with whatever has been put in `values` since the last one.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    pub fn append(&mut self, other: &Self) {
        let offset = self.values.len() as u32;
        self.values.extend_from_slice(&other.values);
        self.starts.extend(other.starts[1..].iter().map(|start| offset + start));
    }

    /// Leaves no list, and keeps the memory.
    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.values.clear();
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn range(&self, list: usize) -> std::ops::Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| &self[list])
    }
}

impl Lists<u32> {
    /// For each value below `count`, the lists that hold it, in order.
    pub fn transposed(&self, count: usize) -> Self {
        self.regrouped(count, |list, value| (value as usize, list))
    }
}

impl<T: Copy> std::ops::Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.values[self.range(list)]
    }
}
