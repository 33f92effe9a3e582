//! The group that some symmetries generate.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::Permutation;
use super::chain::Generated;
use super::checker::Checker;
use super::label::{Allowance, Graph, Labelling};
use crate::model::{Matrix, OptionId};
use crate::run::{Control, Halt, Stopped};

/// A group of up to so many elements is listed too. Stored fingerprints depend on this number.
const MOST_LISTED: usize = 1024;
/// A sweep is offered at most so many reflections.
const MOST_REFLECTIONS: usize = 4;

/// Why there is no group.
#[derive(Debug)]
pub enum GroupError {
    /// The permutation with this index does not map the problem onto itself.
    NotASymmetry(usize),
    /// A limit was reached.
    Stopped(Stopped),
}

impl From<Stopped> for GroupError {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// Symmetries that are checked against a matrix, and all their products.
#[derive(Debug)]
pub struct Group {
    options: usize,
    /// Elements whose products give all the others.
    pub generators: Vec<Permutation>,
    /// Every element with the identity first, unless there are too many.
    elements: Option<IndexSet<Permutation, FxBuildHasher>>,
    /// The number of the matrix's symmetries, if a search has found them all. Some may differ only on options that no solution has.
    pub found: Option<BigUint>,
}

impl Group {
    fn trivial(options: usize) -> Self {
        let identity = Permutation::rotation((0..options).map(OptionId::new).collect());
        Self {
            options,
            generators: Vec::new(),
            elements: Some([identity].into_iter().collect()),
            found: None,
        }
    }

    /// Checks some symmetries, and makes their group. Each comes with the index by which an error names it.
    pub fn generate(
        matrix: &Matrix,
        given: impl Iterator<Item = (usize, Permutation)>,
        control: &mut Control,
    ) -> Result<Self, GroupError> {
        let mut group = Self::trivial(matrix.option_count());
        let mut checker = None;
        let options = matrix.options().map(|(option, _)| option);
        let unusable: Vec<_> = options.filter(|&option| !matrix.is_usable(option)).collect();
        for (index, mut symmetry) in given {
            // An option that is in no solution stays put, whatever image it was given.
            for &option in &unusable {
                if let Some(image) = symmetry.images.get_mut(option.index()) {
                    *image = option;
                }
            }
            control.handle(symmetry.images.len())?;
            if group.lists(&symmetry) {
                continue;
            }
            let checker = match &mut checker {
                Some(checker) => checker,
                none => none.insert(Checker::new(matrix, control)?),
            };
            if !checker.accepts(&symmetry, control)? {
                return Err(GroupError::NotASymmetry(index));
            }
            group.add(symmetry, control)?;
        }
        Ok(group)
    }

    /// Every symmetry of a matrix whose options have these costs, unless their generators outgrow the memory.
    pub(crate) fn of(
        matrix: &Matrix,
        costs: &[i64],
        memory: usize,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let allowance = Allowance { work: f64::INFINITY, memory };
        let labelling = Graph::new(matrix, costs, None, control)?.symmetries(allowance, control)?;
        match labelling.symmetries {
            Some(_) => Self::checked(matrix, labelling, control),
            None => Err(Stopped::SymmetryMemory.into()),
        }
    }

    /// The symmetries that keep some labels of the options, as far as a search finds them within its allowance.
    pub(crate) fn found_within(
        matrix: &Matrix,
        labels: &[i64],
        allowance: Allowance,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let labelling = Graph::new(matrix, labels, None, control)?.symmetries(allowance, control)?;
        Self::checked(matrix, labelling, control)
    }

    /// The group of as many generators as keep it small enough to list.
    pub(crate) fn listed_subgroup(&self, control: &mut Control) -> Result<Self, Stopped> {
        let mut group = Self::trivial(self.options);
        for generator in &self.generators {
            let mut larger = Self {
                generators: group.generators.clone(),
                elements: group.elements.clone(),
                ..Self::trivial(self.options)
            };
            larger.add(generator.clone(), control)?;
            if larger.elements.is_none() {
                break;
            }
            group = larger;
        }
        Ok(group)
    }

    /// The group of the symmetries that a search of a matrix's graph has found.
    pub(crate) fn checked(
        matrix: &Matrix,
        labelling: Labelling,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let rotations = labelling.generators.into_iter().map(Permutation::rotation);
        match Self::generate(matrix, rotations.enumerate(), control) {
            Ok(group) => Ok(Self { found: labelling.symmetries, ..group }),
            Err(GroupError::Stopped(stopped)) => Err(stopped.into()),
            Err(GroupError::NotASymmetry(_)) => Err(Halt::Inconsistent),
        }
    }

    fn lists(&self, symmetry: &Permutation) -> bool {
        self.elements.as_ref().is_some_and(|elements| elements.contains(symmetry))
    }

    fn add(&mut self, symmetry: Permutation, control: &mut Control) -> Result<(), Stopped> {
        if self.lists(&symmetry) {
            return Ok(());
        }
        self.generators.push(symmetry);
        let mut next = 0;
        while let Some(elements) = self.elements.as_mut().filter(|elements| next < elements.len()) {
            for generator in &self.generators {
                control.handle(self.options)?;
                elements.insert(elements[next].then(generator));
            }
            self.elements.take_if(|elements| elements.len() > MOST_LISTED);
            next += 1;
        }
        Ok(())
    }

    /// Every element with the identity first, unless there are too many.
    pub fn elements(&self) -> Option<Vec<&Permutation>> {
        self.elements.as_ref().map(|elements| elements.iter().collect())
    }

    /// These symmetries on some of the options, which ascend and are numbered anew. `None` unless they keep those.
    pub(crate) fn on(&self, kept: &[OptionId], control: &mut Control) -> Result<Option<Self>, Stopped> {
        let mut ids = vec![None; self.options];
        let mut group = Self::trivial(kept.len());
        (0..).zip(kept).for_each(|(id, option)| ids[option.index()] = Some(OptionId(id)));
        for generator in &self.generators {
            let images = kept.iter().map(|&option| ids[generator.image(option).index()]).collect();
            let Some(images) = images else { return Ok(None) };
            group.add(Permutation { images, is_reflection: generator.is_reflection }, control)?;
        }
        Ok(Some(group))
    }

    /// The elements that pass a test, which their products must pass too. `None` if there are too many to list.
    pub(crate) fn keeping(
        &self,
        test: impl Fn(&Permutation) -> bool,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let Some(elements) = &self.elements else { return Ok(None) };
        let mut group = Self::trivial(self.options);
        for element in elements {
            control.handle(self.options)?;
            if test(element) {
                group.add(element.clone(), control)?;
            }
        }
        Ok(Some(group))
    }

    /// One reflection, if it has any.
    pub(crate) fn reflection(&self) -> Option<&Permutation> {
        self.generators.iter().find(|generator| generator.is_reflection)
    }

    /// The elements that are no reflections, unless that is all of them.
    pub(crate) fn rotations(&self, control: &mut Control) -> Result<Option<Self>, Stopped> {
        let Some(mirror) = self.reflection() else { return Ok(None) };
        let mut group = Self::trivial(self.options);
        // These are Schreier's generators of a subgroup of index 2.
        for generator in &self.generators {
            let pair = match generator.is_reflection {
                true => [generator.then(mirror), mirror.then(generator)],
                false => [generator.clone(), mirror.then(generator).then(mirror)],
            };
            pair.into_iter().try_for_each(|rotation| group.add(rotation, control))?;
        }
        Ok(Some(group))
    }

    /// The group on points: the options, and two more that the reflections swap.
    pub(crate) fn on_points(&self, control: &mut Control) -> Result<Generated, Stopped> {
        let points = |generator: &Permutation| {
            let sides = [generator.is_reflection, !generator.is_reflection]
                .map(|it| self.options as u32 + u32::from(it));
            generator.images.iter().map(|image| image.0).chain(sides).collect()
        };
        Generated::new(self.generators.iter().map(points).collect(), self.found.as_ref(), control)
    }

    /// The number of elements.
    pub fn order(&self, control: &mut Control) -> Result<BigUint, Stopped> {
        match &self.elements {
            Some(elements) => Ok(elements.len().into()),
            None => Ok(self.on_points(control)?.order),
        }
    }

    /// A few reflections, among which a sweep may find one that swaps pieces with their twins.
    pub(crate) fn some_reflections(&self) -> Vec<Vec<OptionId>> {
        let known = self.elements().unwrap_or_else(|| self.generators.iter().collect());
        known
            .into_iter()
            .filter(|it| it.is_reflection)
            .map(|it| it.images.clone())
            .take(MOST_REFLECTIONS)
            .collect()
    }

    /// Every image of some options, once each and in order.
    pub(crate) fn images_of(&self, options: &[OptionId]) -> Vec<Vec<OptionId>> {
        let mut first: Vec<_> = options.iter().copied().filter(|it| it.index() < self.options).collect();
        first.sort_unstable();
        let mut images = BTreeSet::from([first.clone()]);
        let mut waiting = vec![first];
        while let Some(options) = waiting.pop() {
            let next = self.generators.iter().map(|generator| generator.image_of(&options));
            waiting.extend(next.filter(|image| images.insert(image.clone())));
        }
        images.into_iter().collect()
    }
}
