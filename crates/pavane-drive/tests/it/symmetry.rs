//! Symmetries given without any geometry.

use pavane_dlx::{Aim, Costs, Engine, OptionId, Problem};
use pavane_drive::{Driver, Error, Question, Symmetry};

use crate::problems::{latin_squares, queens};

fn on_squares(n: usize, image: impl Fn(usize, usize) -> (usize, usize)) -> Vec<OptionId> {
    (0..n * n)
        .map(|square| image(square / n, square % n))
        .map(|(row, column)| OptionId::new(row * n + column))
        .collect()
}

/// OEIS A000170 and A002562.
#[test]
fn two_generators_give_the_queens_up_to_symmetry() {
    for (n, total, distinct) in
        [(1, 1, 1), (4, 2, 1), (5, 10, 2), (8, 92, 12), (11, 2680, 341), (12, 14200, 1787)]
    {
        let turn = Symmetry::rotation(on_squares(n, |row, column| (column, n - 1 - row)));
        let flip = Symmetry::reflection(on_squares(n, |row, column| (column, row)));
        let question = Question::from(&queens(n)).symmetries([turn, flip]).unwrap();
        for engine in [Engine::Links, Engine::Bits] {
            let counts = Driver::new().engine(engine).count(&question).unwrap().counts;
            assert_eq!((counts.total, counts.distinct), (total.into(), Some(distinct.into())), "{n} queens");
        }
        assert_eq!(Driver::new().list(&question).unwrap().count() as u128, distinct);
    }
}

#[test]
fn costs_need_not_share_the_given_symmetries() {
    let mut costs = Costs::default();
    for option in 0..100 {
        costs.set(OptionId::new(option), (option as i64 * option as i64 * 7919 % 101).into()).unwrap();
    }
    let plain = Question::from(&queens(10)).costs(costs);
    let turn = Symmetry::rotation(on_squares(10, |row, column| (column, 9 - row)));
    let symmetric = plain.clone().symmetries([turn]).unwrap();
    let driver = Driver::new();
    let least = |question| {
        Vec::from_iter(driver.best(question, Aim::Cheapest, 9).unwrap().iter().map(|&(cost, _)| cost))
    };
    assert_eq!(least(&symmetric), least(&plain));
    assert_eq!(driver.count_by_cost(&symmetric).unwrap(), driver.count_by_cost(&plain).unwrap());
}

/// McKay, Meynert and Myrvold, "Small Latin squares, quasigroups and loops": 22 isotopy classes, and 17 types.
#[test]
fn a_given_group_may_have_any_size() {
    const N: usize = 6;
    let on_entries = |image: &dyn Fn([usize; 3]) -> [usize; 3]| -> Vec<_> {
        let entries = (0..N * N * N).map(|at| image([at / N / N, at / N % N, at % N]));
        entries.map(|[row, column, symbol]| OptionId::new((row * N + column) * N + symbol)).collect()
    };
    let renamings = (0..3).flat_map(|part| {
        [[1, 0, 2, 3, 4, 5], [1, 2, 3, 4, 5, 0]].map(|names| {
            Symmetry::rotation(on_entries(&|mut entry| {
                entry[part] = names[entry[part]];
                entry
            }))
        })
    });
    let transposition = Symmetry::reflection(on_entries(&|[row, column, symbol]| [column, row, symbol]));
    let question = Question::from(&latin_squares(N)).symmetries(renamings.chain([transposition])).unwrap();
    let counts = Driver::new().count(&question).unwrap().counts;
    assert_eq!(
        [Some(counts.total), counts.up_to_rotation, counts.distinct],
        [812_851_200, 22, 17].map(|count| Some(count.into()))
    );
    assert_eq!(Driver::new().list(&question).unwrap().count(), 17);
    assert_eq!(Driver::new().count_symmetries(&question).unwrap(), 2 * 720 * 720 * 720);
}

#[test]
fn a_symmetry_may_swap_colours() {
    let mut builder = Problem::builder();
    builder.primary(["a", "b"]).unwrap().secondary(["x"]).unwrap();
    for (item, colour) in [("a", 'R'), ("a", 'G'), ("b", 'R'), ("b", 'G')] {
        builder.coloured_option((), [item], [("x", colour)]).unwrap();
    }
    let question = Question::from(&builder.build());
    let swapping =
        |images: [usize; 4]| question.clone().symmetries([Symmetry::reflection(images.map(OptionId::new))]);
    let counts = Driver::new().count(swapping([1, 0, 3, 2]).unwrap()).unwrap().counts;
    assert_eq!(
        [Some(counts.total), counts.up_to_rotation, counts.distinct],
        [2, 2, 1].map(|count| Some(count.into()))
    );
    assert!(matches!(swapping([1, 0, 2, 3]), Err(Error::NotASymmetry(0))));
}

#[test]
fn what_is_no_symmetry_is_refused() {
    let shifted = on_squares(6, |row, column| (row, (column + 1) % 6));
    let collapsed = on_squares(6, |row, _| (row, 0));
    let outside = on_squares(6, |row, column| (row + 1, column));
    for images in [shifted, collapsed, outside, Vec::new()] {
        let flip = Symmetry::reflection(on_squares(6, |row, column| (column, row)));
        let question = Question::from(&queens(6)).symmetries([flip, Symmetry::rotation(images)]);
        assert!(matches!(question, Err(Error::NotASymmetry(1))));
    }
}

/// The solutions that a swap keeps hold both of its options or neither, so those must be able to stand together.
#[test]
fn a_swap_keeps_no_solution_whose_options_clash() {
    for (text, total, distinct) in [
        ("0:1|a 0:1|b | x\na x:1\nb x:2", 3, 2),
        ("0:1|a 0:1|b | x\na x:1\nb x:1", 4, 3),
        ("0:1|a 0:1|b | x\na x\nb x", 3, 2),
        ("0:1|a 0:1|b 1|x\na x\nb x", 2, 1),
        ("0:1|a 0:1|b 0:2|x\na x\nb x", 4, 3),
    ] {
        let question = Question::from(&pavane_dlx::text::read(text).unwrap());
        let question = question.symmetries([Symmetry::reflection([1, 0].map(OptionId::new))]).unwrap();
        let counts = Driver::new().count(question).unwrap().counts;
        assert_eq!((counts.total, counts.distinct), (total.into(), Some(distinct.into())), "{text}");
    }
}
