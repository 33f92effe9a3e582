//! Each mistake gives its own error, and leaves the builder or the search as it was.

use std::ops::Bound;

use pavane_dlx::internal::{Event, Subtree, Tree, Walker};
use pavane_dlx::{Engine, Entry, Error, ItemId, Kind, MAX_ITEMS, Matrix, OptionId, Problem, Simd};

use crate::support::{ids, parse};

#[test]
fn mistakes_in_building() {
    let mut builder = Problem::builder();
    builder.primary(['a', 'b']).unwrap().secondary(['x']).unwrap();
    assert_eq!(builder.primary(['a']).err(), Some(Error::DeclaredTwice('a')));
    assert_eq!(builder.secondary(['b']).err(), Some(Error::DeclaredTwice('b')));
    assert_eq!(builder.multiple(['x'], 0..2).err(), Some(Error::DeclaredTwice('x')));
    assert_eq!(builder.multiple(['c'], 2..2).err(), Some(Error::EmptyBounds('c')));
    assert_eq!(builder.multiple(['c'], ..0).err(), Some(Error::EmptyBounds('c')));
    let beyond = (Bound::Excluded(u32::MAX), Bound::Unbounded);
    assert_eq!(builder.multiple(['c'], beyond).err(), Some(Error::EmptyBounds('c')));
    assert_eq!(builder.option(0, ['a', 'c']), Err(Error::UnknownItem('c')));
    assert_eq!(builder.option(0, ['a', 'b', 'b']), Err(Error::TwiceInOption('b')));
    assert_eq!(builder.coloured_option(0, ['a', 'x'], [('x', 'R')]), Err(Error::TwiceInOption('x')));
    assert_eq!(builder.coloured_option(0, ['a'], [('b', 'R')]), Err(Error::ColourOnPrimary('b')));

    assert_eq!(builder.option(7, ['a', 'b', 'x']), Ok(OptionId::new(0)));
    let problem = builder.build();
    assert_eq!((problem.items(), problem.values()), (&['a', 'b', 'x'][..], &[7][..]));
    assert_eq!(problem.count(), 1);
}

#[test]
fn mistakes_in_a_matrix() {
    let mut matrix = Matrix::new();
    let [a, x] = [Kind::ONCE, Kind::Secondary].map(|kind| matrix.add_item(kind).unwrap());
    let unknown = ItemId::new(usize::MAX);
    assert_eq!(matrix.add_option([Entry::plain(a), Entry::plain(unknown)]), Err(Error::UnknownItem(unknown)));
    assert_eq!(matrix.add_option([Entry::weighted(a, 0)]), Err(Error::BadWeight(a)));
    assert_eq!(matrix.add_option([Entry::weighted(x, 2)]), Err(Error::WeightOnSecondary(x)));
    assert_eq!((matrix.option_count(), matrix.entry_count()), (0, 0));

    let heavy = matrix.add_option([Entry::weighted(a, 2)]).unwrap();
    let mut walker = Walker::new(&matrix);
    assert_eq!(walker.start(&Subtree { taken: vec![heavy], barred: vec![] }), Err(Error::Conflict(a)));
    walker.restart();
    assert_eq!(walker.find(u64::MAX, u64::MAX), Event::Finished);
}

#[test]
fn too_many_items() {
    let mut matrix = Matrix::new();
    let error = std::iter::repeat_with(|| matrix.add_item(Kind::ONCE)).find_map(Result::err);
    assert!(matches!(error, Some(Error::TooLarge { limit: MAX_ITEMS, .. })));
    assert_eq!(matrix.item_count(), MAX_ITEMS);
}

#[test]
fn mistakes_in_assuming() {
    let problem = parse("a b 0:2|m | x; a x:R; b x:G; b x:R; x; m; m; m; a x; b");
    let mut search = problem.search();
    search.assume(ids([0, 0])).unwrap().bar(ids([8, 8, 3])).unwrap();
    let conflict = |item: &str| Error::Conflict(item.to_owned());
    let [none, idle, barred, assumed] = ids([9, 3, 8, 0]);
    let mut check = |assumed: &[OptionId], expected| {
        assert_eq!(search.assume(assumed.iter().copied()).err(), Some(expected));
        assert_eq!(search.count().unwrap(), 7);
    };
    check(&[none], Error::UnknownOption(none));
    check(&[idle], Error::NeverChosen(idle));
    check(&[barred], Error::AssumedAndBarred(barred));
    check(&ids([1]), conflict("x"));
    check(&ids([7]), conflict("a"));
    check(&ids([4, 5, 6]), conflict("m"));
    assert_eq!(search.bar([assumed]).err(), Some(Error::AssumedAndBarred(assumed)));
    assert_eq!(search.bar([none]).err(), Some(Error::UnknownOption(none)));
    assert_eq!(search.count().unwrap(), 7);
}

#[test]
fn a_search_takes_just_the_backends_that_are_available() {
    let problem = parse("a; a");
    for simd in [Simd::Avx512, Simd::Avx2, Simd::Portable] {
        let mut search = problem.search();
        let expected = (!simd.is_available()).then_some(Error::Unsupported(simd));
        assert_eq!(search.engine(Engine::Bits, simd).err(), expected);
        assert_eq!(search.count().unwrap(), 1);
    }
}
