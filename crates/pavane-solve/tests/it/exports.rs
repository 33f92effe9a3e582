//! BurrTools files are read back, and meshes are measured.

use std::collections::HashMap;

use pavane_drive::Driver;
use pavane_place::{Cell, Overrides, Puzzle};
use pavane_solve::{Export, Input, Packing};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::{packing, puzzle, random, total};

fn xmpuzzle(input: &Input) -> Result<Puzzle, String> {
    let mut file = Vec::new();
    input.export_to(Export::Xmpuzzle, &mut file).map_err(|error| error.to_string())?;
    Ok(Puzzle::from_xmpuzzle(&file, None, &Overrides::default()).unwrap())
}

#[test]
fn a_burrtools_file_has_the_same_solutions_or_is_refused() {
    let mut rng = Pcg64::seed_from_u64(19);
    let mut solvable = 0;
    for case in 0..1500 {
        let puzzle = match case % 5 {
            0 => random::with_most_holes(&mut rng),
            _ => random::of_any_kind(case, &mut rng),
        };
        let input = Input::from(puzzle.clone());
        match xmpuzzle(&input) {
            Ok(read) => {
                assert_eq!(total(&read.into()), total(&input), "{puzzle:?}");
                solvable += usize::from(total(&input) != 0);
            }
            Err(reason) => assert!(reason.starts_with("a BurrTools file"), "{reason}"),
        }
    }
    assert!(solvable > 150, "{solvable}");
}

#[test]
fn a_burrtools_file_keeps_names_colours_and_groups() {
    let file = "<puzzle><colors><color/><color/><color/></colors><shapes><voxel x='3' y='2' z='1'>#3#####2</voxel>\
        <voxel x='2' y='1' z='1' name='&lt;é &amp; \"'>#1#</voxel></shapes><problems><problem name='a &lt; b'>\
        <result id='0'/><shapes><shape id='1' count='3'><group group='4' count='2'/></shape></shapes>\
        <bitmap><pair piece='0' result='2'/></bitmap></problem></problems></puzzle>";
    let puzzle = Puzzle::from_xmpuzzle(file.as_bytes(), None, &Overrides::default()).unwrap();
    assert_eq!(xmpuzzle(&puzzle.clone().into()), Ok(puzzle));
    let soma = xmpuzzle(&crate::puzzle("board = '3x3x3'; pieces = 'soma'")).unwrap();
    assert_eq!(
        Driver::new().count(Packing::new(soma).question().unwrap()).unwrap().counts.distinct,
        Some(240.into())
    );
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    for (rules, word) in [("flips = false", "turned over"), ("turns = false", "turning")] {
        let refusal =
            xmpuzzle(&puzzle(&format!("board = '6x10'; pieces = 'pentominoes'; {rules}"))).unwrap_err();
        assert!(refusal.contains(word), "{refusal}");
    }
    let hexagons = packing("board = '4x7'; pieces = 'tetrahexes'");
    assert!(hexagons.meshes(10.0, 0.2).is_err() && xmpuzzle(&hexagons.into()).is_err());
    let soma = packing("board = '3x3x3'; pieces = 'soma'");
    for (size, clearance) in
        [(0.0, 0.0), (f64::NAN, 0.1), (1e9, 0.1), (10.0, -0.1), (10.0, 5.1), (10.0, f64::NAN)]
    {
        assert!(soma.meshes(size, clearance).is_err(), "{size} {clearance}");
    }
}

type Vector = [f64; 3];

/// The normal and the corners of each triangle of a binary STL file.
fn triangles(stl: &[u8]) -> Vec<[Vector; 4]> {
    assert_eq!(stl.len(), 84 + 50 * u32::from_le_bytes(stl[80..84].try_into().unwrap()) as usize);
    let number =
        |record: &[u8], at: usize| f32::from_le_bytes(record[4 * at..][..4].try_into().unwrap()).into();
    let triangle = |record| [0, 3, 6, 9].map(|first| [0, 1, 2].map(|axis| number(record, first + axis)));
    stl[84..].chunks(50).map(triangle).collect()
}

fn triple_product(a: Vector, b: Vector, c: Vector) -> f64 {
    (0..3).map(|k| a[k] * (b[(k + 1) % 3] * c[(k + 2) % 3] - b[(k + 2) % 3] * c[(k + 1) % 3])).sum()
}

/// How many times a closed surface winds around a point, by the solid angles of its triangles.
fn winding(triangles: &[[Vector; 4]], point: Vector) -> i64 {
    let dot = |a: Vector, b: Vector| (0..3).map(|k| a[k] * b[k]).sum::<f64>();
    let half_angle = |[_, corners @ ..]: &[Vector; 4]| {
        let [a, b, c] = corners.map(|corner| [0, 1, 2].map(|k| corner[k] - point[k]));
        let [la, lb, lc] = [a, b, c].map(|side| dot(side, side).sqrt());
        triple_product(a, b, c).atan2(la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb)
    };
    (triangles.iter().map(half_angle).sum::<f64>() / std::f64::consts::TAU).round() as i64
}

#[test]
fn a_mesh_is_closed_and_holds_just_what_is_half_the_clearance_inside_its_piece() {
    let mut rng = Pcg64::seed_from_u64(19);
    for case in 0..40 {
        // Scattered cells meet in edges and corners, and may seal a hollow.
        let mut cells = Vec::from_iter((0..27).map(|n| [n % 3, n / 3 % 3, n / 9]));
        cells.retain(|cell| {
            cell == &[0; 3] || cell == &[2; 3] || rng.random_bool(0.3 + 0.017 * f64::from(case))
        });
        let packing = packing(&format!("board = '3x3x3'; piece.A.shape = {cells:?}"));
        let clearance = 2.0;
        let mesh = triangles(&packing.meshes(10.0, clearance).unwrap().files().next().unwrap().2);

        let mut edges = HashMap::<_, usize>::new();
        for [normal, a, b, c] in mesh.iter().copied() {
            let [along, across] = [b, c].map(|corner| [0, 1, 2].map(|k| corner[k] - a[k]));
            assert!(triple_product(normal, along, across) > 0.0);
            let [a, b, c] = [a, b, c].map(|corner| corner.map(f64::to_bits));
            [(a, b), (b, c), (c, a)].into_iter().for_each(|edge| *edges.entry(edge).or_default() += 1);
        }
        assert!(edges.iter().all(|(&(a, b), &uses)| uses == 1 && edges.contains_key(&(b, a))), "{cells:?}");

        let shape = packing.puzzle().pieces()[0].shape();
        for _ in 0..100 {
            let point = [(); 3].map(|()| rng.random_range(-2.0..30.0));
            // The mesh starts at 0, so the cube of half the clearance around a point starts at that point.
            let cell = |n: usize| {
                [0, 1, 2].map(|k| ((point[k] + clearance * (n >> k & 1) as f64) / 10.0).floor() as i32)
            };
            let is_inside = (0..8).map(cell).all(|[x, y, z]| shape.contains(Cell::new(x, 2 - y, z)));
            assert_eq!(winding(&mesh, point), i64::from(is_inside), "{point:?} in {cells:?}");
        }
    }
}

#[test]
fn a_plate_has_each_piece_once_and_apart() {
    let meshes = packing("board = '6x10'; pieces = 'pentominoes'").meshes(2.0, 0.0).unwrap();
    let plate = triangles(&meshes.plate().unwrap());
    let centres = (0..900).map(|n| [f64::from(n % 30 * 2 + 1), f64::from(n / 30 * 2 + 1), 1.0]);
    let windings = Vec::from_iter(centres.map(|centre| winding(&plate, centre)).filter(|&it| it != 0));
    assert_eq!(windings, [1; 60]);
}

#[test]
fn weights_outlast_each_dlx_export_and_a_position() {
    let coins = "8|pence 0:1|gift\n1|pence\n2|pence\n5|pence gift\n6|pence\n3|pence\n";
    let whole = Input::from(pavane_dlx::text::read(coins).unwrap());
    let begun = whole.starting_from("gift 5|pence").unwrap();
    for (input, ways) in [(whole, 3), (begun, 2)] {
        for format in [Export::Dlx, Export::Knuth] {
            let mut text = Vec::new();
            input.export_to(format, &mut text).unwrap();
            assert_eq!(pavane_dlx::text::read_bytes(&text).unwrap().count(), ways, "{format}");
        }
    }
}
