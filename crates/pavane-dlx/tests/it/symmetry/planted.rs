//! Problems with planted symmetries, and a brute force for their classes that shares no code with the engines.

use std::collections::{BTreeMap, BTreeSet};

use pavane_dlx::{Kind, OptionId, Problem};
use rand::seq::{IndexedMutRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const COLOURS: usize = 3;

/// An option: its items in order, each perhaps with a colour, and its cost.
type Line = (Vec<(usize, Option<usize>)>, i64);

/// For each item, its new name and those of its colours.
type Renaming = Vec<(usize, Vec<usize>)>;

pub struct Planted {
    kinds: Vec<Kind>,
    lines: Vec<Line>,
}

fn renamed((entries, cost): &Line, renaming: &Renaming) -> Line {
    let rename = |&(item, colour): &(usize, Option<usize>)| {
        (renaming[item].0, colour.map(|colour| renaming[item].1[colour]))
    };
    let mut entries: Vec<_> = entries.iter().map(rename).collect();
    entries.sort();
    (entries, *cost)
}

fn permutations(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |shorter, next| {
        let insert = |list: &Vec<usize>, at| [&list[..at], &[next], &list[at..]].concat();
        shorter.iter().flat_map(|list| (0..=next).map(move |at| insert(list, at))).collect()
    })
}

impl Planted {
    /// Some options and all their images under some renamings. With an odd seed, one small change then breaks some of those.
    pub fn new(seed: u64) -> Self {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let mut planted = std::iter::repeat_with(|| Self::closed(rng)).find(|it| it.is_small()).unwrap();
        if seed % 2 == 1 {
            planted.spoil(rng);
        }
        planted
    }

    fn is_small(&self) -> bool {
        self.lines.len() <= if self.kinds.iter().all(|kind| kind.bounds().1 == 1) { 45 } else { 16 }
    }

    fn closed(rng: &mut Pcg64) -> Self {
        let lower = rng.random_range(0..3);
        let more = rng.random_range(0..3);
        let other = [Kind::ONCE, Kind::Primary { lower, upper: (lower + more).max(1) }];
        let first = rng.random_range(1..=7);
        let second = rng.random_range(0..=3);
        let secondary = rng.random_range(0..=2);
        let mut kinds = vec![other[rng.random_range(0..2)]; first];
        kinds.extend([other[rng.random_range(0..2)]].repeat(second));
        kinds.extend([Kind::Secondary].repeat(secondary));
        kinds.truncate(7);

        let renaming = |rng: &mut Pcg64| -> Renaming {
            let mut names: Vec<_> = (0..kinds.len()).collect();
            names.chunk_by_mut(|&a, &b| kinds[a] == kinds[b]).for_each(|alike| alike.shuffle(rng));
            let colours = permutations(COLOURS);
            names
                .into_iter()
                .map(|name| (name, colours[rng.random_range(0..colours.len())].clone()))
                .collect()
        };
        let renamings: Vec<_> = (0..rng.random_range(1..=3)).map(|_| renaming(rng)).collect();
        let has_costs = rng.random_bool(0.3);
        let mut lines = BTreeSet::new();
        for _ in 0..rng.random_range(1..=4) {
            let mut items: Vec<_> = (0..kinds.len()).collect();
            items.shuffle(rng);
            items.truncate(rng.random_range(1..=3));
            items.sort();
            let cost = if has_costs { rng.random_range(-2..3) } else { 0 };
            let colour =
                |item: usize| (item, (!kinds[item].is_primary() && rng.random_bool(0.8)).then_some(0));
            let mut waiting = vec![(items.into_iter().map(colour).collect(), cost)];
            while let Some(line) = waiting.pop() {
                if lines.insert(line.clone()) {
                    waiting.extend(renamings.iter().map(|renaming| renamed(&line, renaming)));
                }
            }
        }
        let mut lines = Vec::from_iter(lines);
        lines.shuffle(rng);
        Self { kinds, lines }
    }

    fn spoil(&mut self, rng: &mut Pcg64) {
        let mut colours: Vec<_> =
            self.lines.iter_mut().flat_map(|line| &mut line.0).filter_map(|entry| entry.1.as_mut()).collect();
        match (colours.choose_mut(rng), rng.random_range(0..6)) {
            (Some(colour), 0..3) => **colour = (**colour + 1) % COLOURS,
            (_, 0) => self.lines[0].1 += 1,
            (_, 1 | 3) => {
                // Two sets of twins are images of each other only if they are equally large.
                for line in [0, self.lines.len() - 1] {
                    self.lines.extend(vec![self.lines[line].clone(); rng.random_range(0..=3)]);
                }
            }
            (_, 2) => self.kinds[0] = Kind::Primary { lower: 0, upper: self.kinds[0].bounds().1 },
            _ => _ = self.lines.pop(),
        }
    }

    pub fn costs(&self) -> Vec<i64> {
        self.lines.iter().map(|line| line.1).collect()
    }

    pub fn problem(&self) -> Problem<usize, ()> {
        let mut builder = Problem::builder();
        for (item, kind) in self.kinds.iter().enumerate() {
            match *kind {
                Kind::Primary { lower, upper } => builder.multiple([item], lower..=upper).unwrap(),
                Kind::Secondary => builder.secondary([item]).unwrap(),
            };
        }
        for (option, (entries, cost)) in self.lines.iter().enumerate() {
            let plain = entries.iter().filter(|entry| entry.1.is_none()).map(|entry| entry.0);
            let coloured = entries.iter().filter_map(|&(item, colour)| Some((item, colour? as u32)));
            builder.coloured_option((), plain, coloured).unwrap();
            builder.cost(OptionId::new(option), *cost).unwrap();
        }
        builder.build()
    }

    /// What each renaming that keeps the problem does to the options, found by trying them all. An image is the first of equal options.
    pub fn symmetries(&self) -> BTreeSet<Vec<usize>> {
        let keeps_kinds =
            |names: &Vec<usize>| names.iter().zip(&self.kinds).all(|(&name, kind)| self.kinds[name] == *kind);
        let plain = |names: Vec<usize>| names.into_iter().map(|name| (name, Vec::new())).collect();
        let mut renamings: Vec<Renaming> =
            permutations(self.kinds.len()).into_iter().filter(keeps_kinds).map(plain).collect();
        for item in (0..self.kinds.len()).filter(|&item| !self.kinds[item].is_primary()) {
            let with = |renaming: &Renaming, colours| {
                let mut renaming = renaming.clone();
                renaming[item].1 = colours;
                renaming
            };
            renamings = renamings
                .iter()
                .flat_map(|it| permutations(COLOURS).into_iter().map(move |colours| with(it, colours)))
                .collect();
        }
        let firsts: BTreeMap<_, _> =
            self.lines.iter().enumerate().rev().map(|(option, line)| (line, option)).collect();
        let images = |renaming: &Renaming| -> Option<Vec<usize>> {
            self.lines.iter().map(|line| firsts.get(&renamed(line, renaming)).copied()).collect()
        };
        let own = sorted(self.lines.iter().map(|line| firsts[line]));
        renamings.iter().filter_map(images).filter(|images| sorted(images.iter().copied()) == own).collect()
    }

    /// The ways to swap equal options.
    pub fn swaps(&self) -> usize {
        let rank = |option| self.lines[..=option].iter().filter(|line| **line == self.lines[option]).count();
        (0..self.lines.len()).map(rank).product()
    }
}

fn sorted(options: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut options: Vec<_> = options.collect();
    options.sort();
    options
}

/// The number of each solution's class.
pub fn classes(solutions: &[Vec<usize>], symmetries: &BTreeSet<Vec<usize>>) -> BTreeMap<Vec<usize>, usize> {
    let mut numbers = BTreeMap::new();
    let mut count = 0;
    let mut number = |solution: &Vec<usize>| {
        let mut images =
            symmetries.iter().map(|images| sorted(solution.iter().map(|&option| images[option])));
        let first = images.next().unwrap();
        if !numbers.contains_key(&first) {
            numbers.extend(images.chain([first.clone()]).map(|image| (image, count)));
            count += 1;
        }
        numbers[&first]
    };
    solutions.iter().map(|solution| (solution.clone(), number(solution))).collect()
}
