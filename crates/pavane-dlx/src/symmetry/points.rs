//! A group's action on *points*, which are far fewer than the options and so far cheaper to compute with.
//!
//! A point is the set of options that have some entry: an item with its colour or weight. Sets go by sums of random numbers.
//! Should two sums ever collide, a permutation is lost or is no symmetry, so nothing may rest on these but a guess.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashMap;

use super::Permutation;
use crate::model::{Matrix, OptionId};
use crate::run::{Control, Stopped};
use crate::util::Lists;

/// By point, its image.
pub(super) type PointImages = Vec<u32>;

pub(super) struct Points {
    /// The options of each point, and the points of each option.
    options: Lists<u32>,
    points: Lists<u32>,
    option_tags: Vec<u64>,
    point_tags: Vec<u64>,
    point_by_sum: FxHashMap<u64, u32>,
    /// Equal options have the same points, and go by their order among themselves.
    ranks: Vec<u32>,
    option_by_sum: FxHashMap<(u64, u32), OptionId>,
}

fn sum(members: &[u32], tag: impl Fn(usize) -> u64) -> u64 {
    members.iter().fold(0, |sum, &member| sum.wrapping_add(tag(member as usize)))
}

impl Points {
    pub fn new(matrix: &Matrix, control: &mut Control) -> Result<Self, Stopped> {
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let option_tags: Vec<u64> = (0..matrix.option_count()).map(|_| rng.random()).collect();
        let mut numbers = FxHashMap::default();
        let mut entries_of = Lists::default();
        for (_, entries) in matrix.options() {
            control.handle(entries.len())?;
            entries_of.push(entries.iter().map(|&entry| {
                let next = numbers.len() as u32;
                *numbers.entry(entry).or_insert(next)
            }));
        }
        let mut options = Lists::default();
        let mut point_by_sum = FxHashMap::default();
        for set in entries_of.transposed(numbers.len()).iter() {
            control.handle(set.len())?;
            point_by_sum.entry(sum(set, |option| option_tags[option])).or_insert_with(|| {
                options.push(set.iter().copied());
                options.len() as u32 - 1
            });
        }

        let points = options.transposed(matrix.option_count());
        let point_tags: Vec<u64> = (0..options.len()).map(|_| rng.random()).collect();
        let mut ranks = Vec::new();
        let mut equals = FxHashMap::<u64, u32>::default();
        let mut option_by_sum = FxHashMap::default();
        for (own, option) in points.iter().zip((0..).map(OptionId)) {
            control.handle(own.len())?;
            let sum = sum(own, |point| point_tags[point]);
            let rank = *equals.entry(sum).and_modify(|rank| *rank += 1).or_default();
            ranks.push(rank);
            option_by_sum.insert((sum, rank), option);
        }
        Ok(Self { options, points, option_tags, point_tags, point_by_sum, ranks, option_by_sum })
    }

    pub fn len(&self) -> usize {
        self.options.len()
    }

    pub fn on_points(&self, symmetry: &Permutation) -> Option<PointImages> {
        let image_tag = |option: usize| self.option_tags[symmetry.images[option].index()];
        self.options.iter().map(|set| self.point_by_sum.get(&sum(set, image_tag)).copied()).collect()
    }

    pub fn on_options(&self, images: &[u32]) -> Option<Permutation> {
        let image_tag = |point: usize| self.point_tags[images[point] as usize];
        let image = |(own, &rank)| self.option_by_sum.get(&(sum(own, image_tag), rank)).copied();
        let images = self.points.iter().zip(&self.ranks).map(image).collect::<Option<_>>()?;
        Some(Permutation::rotation(images))
    }
}
