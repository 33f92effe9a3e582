//! The terms of Burnside's sum.

use rustc_hash::FxHashMap;

use super::Permutation;
use crate::model::OptionId;

/// One element of each conjugacy class, with the size of its class. Conjugates fix equally many
/// solutions.
pub(crate) fn conjugacy_classes<'a>(elements: &[&'a Permutation]) -> Vec<(&'a Permutation, u64)> {
    // An element is known by its kind and by what it does to a few options.
    let mut base = Vec::new();
    for element in elements {
        if base.iter().all(|&option| element.image(option) == option) {
            base.extend(
                (0..element.images.len()).map(OptionId::new).find(|&option| element.image(option) != option),
            );
        }
    }
    let product = |a: &Permutation, b: &Permutation| {
        let images: Vec<_> = base.iter().map(|&option| a.image(b.image(option))).collect();
        (images, a.is_reflection != b.is_reflection)
    };
    let identity = elements[0];
    let index: FxHashMap<_, _> = elements.iter().map(|element| product(element, identity)).zip(0..).collect();
    let times = |a: &Permutation, b: &Permutation| -> usize { index[&product(a, b)] };
    let inverse = |a| elements.iter().copied().find(|b| times(a, b) == 0).unwrap_or(identity);
    let inverses: Vec<_> = elements.iter().copied().map(inverse).collect();

    let mut classes = Vec::new();
    let mut seen = vec![false; elements.len()];
    for (position, &element) in elements.iter().enumerate() {
        if !seen[position] {
            let conjugates = elements
                .iter()
                .zip(&inverses)
                .map(|(a, inverse)| times(elements[times(a, element)], inverse));
            let size = conjugates.filter(|&other| !std::mem::replace(&mut seen[other], true)).count();
            classes.push((element, size as u64));
        }
    }
    classes
}
