//! One run of a beam from its first level to its last: the paths that it keeps, and how each came about.

use rustc_hash::FxHashMap;

use crate::model::OptionId;

/// The next level is narrowed once it has so many times the paths that it may keep.
const SURPLUS: usize = 2;
/// The bytes of a path in the two levels and their table.
const PATH_BYTES: usize = 600;

/// The last option of a path, and the step before that.
#[derive(Clone, Copy)]
struct Step {
    option: OptionId,
    before: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Path {
    /// Paths with the same state can go on in the same ways.
    pub state: u128,
    pub cost: i128,
    /// Whatever its user needs to find the rest of its state.
    pub tag: u32,
    /// Its latest step in the history, and an option that it has taken since.
    step: Option<u32>,
    option: Option<OptionId>,
}

impl Path {
    /// The path after one more option. It may take only one on the way to each level.
    pub fn taking(self, option: OptionId, state: u128, cost: i128) -> Self {
        Self { state, cost, option: Some(option), ..self }
    }

    fn rank(&self) -> (i128, u128) {
        (self.cost, self.state)
    }
}

pub(super) struct Pass {
    /// The most paths that the next level may have.
    pub width: usize,
    pub level: usize,
    /// The paths at this level that are yet to go on.
    pub paths: Vec<Path>,
    /// Those at the next, and where each state is among them, if only its cheapest path is kept.
    next: Vec<Path>,
    places: Option<FxHashMap<u128, u32>>,
    /// No dearer path can have a place at the next level.
    pub ceiling: i128,
    /// The least cost of a path that it has dropped for want of room.
    pub least_dropped: i128,
    history: Vec<Step>,
}

impl Pass {
    /// A pass with one path, in state 0. If it `merges`, it keeps only the cheapest path of each state.
    pub fn new(width: usize, merges: bool) -> Self {
        Self {
            width,
            level: 0,
            paths: vec![Path { state: 0, cost: 0, tag: 0, step: None, option: None }],
            next: Vec::new(),
            places: merges.then(FxHashMap::default),
            ceiling: i128::MAX,
            least_dropped: i128::MAX,
            history: Vec::new(),
        }
    }

    /// The greatest width that the memory allows, where a user has so many bytes of its own for each path.
    pub fn widest(memory: usize, levels: usize, own_bytes: usize) -> usize {
        memory / (PATH_BYTES + own_bytes + size_of::<Step>() * levels)
    }

    /// Offers a path a place at the next level.
    #[inline]
    pub fn keep(&mut self, path: Path) {
        if path.cost > self.ceiling {
            return;
        }
        let last = self.next.len() as u32;
        let place = self.places.as_mut().map_or(last, |places| *places.entry(path.state).or_insert(last));
        match self.next.get_mut(place as usize) {
            Some(other) if path.cost < other.cost => *other = path,
            Some(_) => {}
            None => self.next.push(path),
        }
        if self.next.len() > SURPLUS * self.width {
            self.narrow();
            if let Some(places) = &mut self.places {
                places.extend(self.next.iter().map(|path| path.state).zip(0..));
            }
        }
    }

    fn narrow(&mut self) {
        if self.next.len() > self.width {
            self.ceiling = self.next.select_nth_unstable_by_key(self.width, Path::rank).1.cost;
            self.least_dropped = self.least_dropped.min(self.ceiling);
            self.next.truncate(self.width);
        }
        self.places.iter_mut().for_each(FxHashMap::clear);
    }

    /// Shows the next level's paths to `admit`, from the cheapest, until it has admitted `most`. The rest are dropped. The
    /// cheapest will go on first, which soon gives a low ceiling.
    pub fn sift(&mut self, most: usize, mut admit: impl FnMut(&mut Path) -> bool) {
        self.narrow();
        self.next.sort_unstable_by_key(Path::rank);
        let mut admitted = 0;
        self.next.retain_mut(|path| {
            let is_admitted = admitted < most && admit(path);
            admitted += usize::from(is_admitted);
            is_admitted
        });
        self.next.reverse();
    }

    pub fn finish_level(&mut self) {
        self.narrow();
        debug_assert!(self.paths.is_empty());
        for path in &mut self.next {
            if let Some(option) = path.option.take() {
                self.history.push(Step { option, before: path.step.replace(self.history.len() as u32) });
            }
        }
        std::mem::swap(&mut self.paths, &mut self.next);
        self.ceiling = i128::MAX;
        self.level += 1;
    }

    /// The options of a path at this level, ascending.
    pub fn solution(&self, path: &Path) -> Vec<OptionId> {
        let steps = std::iter::successors(path.step, |&step| self.history[step as usize].before);
        let mut options: Vec<_> = steps.map(|step| self.history[step as usize].option).collect();
        options.sort_unstable();
        options
    }
}
