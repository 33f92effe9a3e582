//! The formula and the integer program have just the problem's solutions. The readers here share no code with them.

use pavane_dlx::text::{WriteError, write_cnf, write_lp};
use pavane_dlx::{Entry, Kind, Matrix};

use crate::oracle::{brute_force, random_matrix};
use crate::support::{Solutions, parse, sorted};

/// Some variables with their coefficients, and the least that they may add up to.
type Row = (Vec<(usize, i64)>, i64);

fn read_cnf(matrix: &Matrix) -> (usize, Vec<Row>) {
    let mut text = Vec::new();
    write_cnf(matrix, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let mut lines = text
        .lines()
        .skip(1)
        .map(|line| line.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<i64>>());
    let header = lines.next().unwrap();
    let row = |clause: Vec<i64>| {
        let terms: Vec<_> = clause
            .iter()
            .filter(|&&it| it != 0)
            .map(|it| (it.unsigned_abs() as usize - 1, it.signum()))
            .collect();
        (terms, 1 - clause.iter().filter(|&&it| it < 0).count() as i64)
    };
    let rows: Vec<_> = lines.map(row).collect();
    assert_eq!(rows.len() as i64, header[1]);
    (header[0] as usize, rows)
}

fn read_lp(matrix: &Matrix) -> (usize, Vec<Row>) {
    let mut text = Vec::new();
    write_lp(matrix, &Default::default(), &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let (body, binaries) = text.split_once("Subject To").unwrap().1.split_once("Binary").unwrap();
    let mut rows = Vec::new();
    let mut terms = Vec::new();
    let mut coefficient = 1;
    let mut words = body.split_whitespace();
    while let Some(word) = words.next() {
        match word {
            "+" | "-" => coefficient = if word == "+" { 1 } else { -1 },
            ">=" | "<=" => {
                let sign = if word == ">=" { 1 } else { -1 };
                let bound = words.next().unwrap().parse::<i64>().unwrap();
                rows.push((
                    terms.drain(..).map(|(variable, it)| (variable, sign * it)).collect(),
                    sign * bound,
                ));
            }
            _ => match word.strip_prefix('x') {
                Some(variable) => terms.push((variable.parse().unwrap(), coefficient)),
                None => coefficient *= word.parse::<i64>().unwrap(),
            },
        }
    }
    (binaries.matches('x').count(), rows)
}

/// Adds the options of each way to go on from some values. It gives up on one as soon as a row is out of reach.
fn models(values: &mut Vec<bool>, program: &(usize, Vec<Row>), options: usize, found: &mut Solutions) {
    let (variables, rows) = program;
    let most = |&(variable, it): &(usize, i64)| {
        values.get(variable).map_or(it.max(0), |&value| it * i64::from(value))
    };
    if rows.iter().any(|(terms, least)| terms.iter().map(most).sum::<i64>() < *least) {
        return;
    }
    if values.len() == *variables {
        return found.push((0..options).filter(|&option| values[option]).collect());
    }
    for value in [false, true] {
        values.push(value);
        models(values, program, options, found);
        values.pop();
    }
}

#[test]
fn both_have_a_model_for_each_solution_and_no_other() {
    for seed in 0..320 {
        let matrix = random_matrix(seed);
        if matrix.option_count() <= 8 {
            for read in [read_cnf, read_lp] {
                let mut found = Vec::new();
                models(&mut Vec::new(), &read(&matrix), matrix.option_count(), &mut found);
                assert!(sorted(found) == brute_force(&matrix), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_long_group_is_linear_in_a_formula() {
    let (_, clauses) = read_cnf(parse(&format!("a{}", ";a".repeat(1000))).matrix());
    assert!((3000..8002).contains(&clauses.len()), "{}", clauses.len());
}

#[test]
fn huge_bounds_are_refused_for_a_formula() {
    let mut matrix = Matrix::new();
    let item = matrix.add_item(Kind::Primary { lower: 0, upper: 1 << 30 }).unwrap();
    (0..8).for_each(|_| _ = matrix.add_option([Entry::weighted(item, 1 << 28)]).unwrap());
    assert!(matches!(write_cnf(&matrix, Vec::new()), Err(WriteError::LargeBounds)));
}
