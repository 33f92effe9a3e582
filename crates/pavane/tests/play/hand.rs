//! A chiral piece keeps its hand on the way from BurrTools to a picture, the page, a printer, and back.
//!
//! Each piece here has one cell in each of four layers. The steps from cell to cell span a volume, whose sign is its hand.

use std::fs;
use std::path::Path;

use crate::run::{folder_with, pavane_in};
use crate::served::Served;

/// In right-handed space: east, north and up.
type Point = [f64; 3];

const CUBES: u8 = 0;
const PRISMS: u8 = 1;
const SPHERES: u8 = 2;

fn is_right_handed(points: &[Point]) -> bool {
    assert_eq!(points.len(), 4);
    let [a, b, c] = [0, 1, 2].map(|step| [0, 1, 2].map(|axis| points[step + 1][axis] - points[step][axis]));
    let volume: f64 =
        (0..3).map(|k| a[k] * (b[(k + 1) % 3] * c[(k + 2) % 3] - b[(k + 2) % 3] * c[(k + 1) % 3])).sum();
    assert!(volume.abs() > 0.5, "{points:?}");
    volume > 0.0
}

fn mean(points: impl Iterator<Item = Point>) -> Point {
    let points = Vec::from_iter(points);
    [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64)
}

/// The piece fills the board. A spare one makes the picture label it.
fn burrtools_file(grid: u8, rows: usize, places: [[usize; 2]; 4]) -> String {
    let symbol = |n: usize| if places[n / 5 / rows] == [n % 5, n / 5 % rows] { '#' } else { '_' };
    let symbols = String::from_iter((0..5 * rows * 4).map(symbol));
    format!(
        "<puzzle version='2'><gridType type='{grid}'/><shapes><voxel x='5' y='{rows}' z='4' name='Q'>{symbols}</voxel>\
         <voxel x='1' y='1' z='1'>#</voxel></shapes><problems><problem><result id='0'/>\
         <shapes><shape id='0' count='1'/><shape id='1' min='0' max='1'/></shapes></problem></problems></puzzle>"
    )
}

fn in_burrtools(grid: u8, file: &str) -> Vec<Point> {
    let document = roxmltree::Document::parse(file).unwrap();
    let voxel = document.descendants().find(|node| node.attribute("name") == Some("Q")).unwrap();
    let [width, rows] = ["x", "y"].map(|side| voxel.attribute(side).unwrap().parse::<usize>().unwrap());
    let centre = |(n, _)| {
        let [x, y, z]: [usize; 3] = [n % width, n / width % rows, n / width / rows];
        assert!(grid != SPHERES || (x + y + z) % 2 == 0);
        // The first triangle stands on its base, and so has its centre a third of the way up its row.
        let thirds = if grid == PRISMS { 1 + (x + y) % 2 } else { 0 };
        [x as f64, y as f64 + thirds as f64 / 3.0, z as f64]
    };
    voxel.text().unwrap().match_indices('#').map(centre).collect()
}

/// The labels in the pictures of the layers, which come last, and from the bottom up.
fn in_svg(svg: &str) -> Vec<Point> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let labels =
        Vec::from_iter(document.descendants().filter(|it| it.has_tag_name("text") && it.text() == Some("Q")));
    let point = |(label, layer): (&roxmltree::Node, u8)| {
        let [x, y] = ["x", "y"].map(|axis| label.attribute(axis).unwrap().parse::<f64>().unwrap());
        [x, -y, layer.into()]
    };
    labels[labels.len() - 4..].iter().zip(0..).map(point).collect()
}

fn on_the_page(folder: &Path) -> Vec<Point> {
    let served = Served::in_folder(folder, "piece.xmpuzzle");
    let scene: serde_json::Value = serde_json::from_str(&served.get("/api/puzzle").body).unwrap();
    let centre = |tile: &serde_json::Value| {
        let layer = tile["at"][2].as_f64().unwrap();
        let corners = tile["corners"].as_array().unwrap().iter();
        mean(corners.map(|corner| [corner[0].as_f64().unwrap(), -corner[1].as_f64().unwrap(), layer]))
    };
    scene["pieces"][0]["poses"][0]["tiles"].as_array().unwrap().iter().map(centre).collect()
}

/// For cubes with a side of 10.
fn in_stl(stl: &[u8]) -> Vec<Point> {
    let number = |bytes: &[u8]| f64::from(f32::from_le_bytes(bytes[..4].try_into().unwrap()));
    let vertices = stl[84..].chunks(50).flat_map(|triangle| triangle[12..48].chunks(12));
    let vertices = vertices.map(|vertex| [0, 4, 8].map(|at| number(&vertex[at..]) / 10.0));
    (0..4).map(|layer| mean(vertices.clone().filter(|vertex| vertex[2] as u8 == layer))).collect()
}

#[test]
fn a_piece_keeps_its_hand_on_every_grid() {
    let twist = [[0, 0], [4, 1], [2, 4], [0, 3]];
    for grid in [CUBES, PRISMS, SPHERES] {
        let mut hands = Vec::new();
        // The number of rows decides where the reader puts the first.
        for (rows, places) in [(5, twist), (6, twist.map(|[x, y]| [4 - x, y]))] {
            let file = burrtools_file(grid, rows, places);
            let folder = folder_with(&[("piece.xmpuzzle", file.as_bytes())]);
            let run = |arguments| pavane_in(folder.path(), arguments);
            let read = |name| fs::read(folder.path().join(name)).unwrap();
            let hand = is_right_handed(&in_burrtools(grid, &file));

            run("solve piece.xmpuzzle --svg piece.svg").ok();
            assert_eq!(
                is_right_handed(&in_svg(str::from_utf8(&read("piece.svg")).unwrap())),
                hand,
                "grid {grid}"
            );
            assert_eq!(is_right_handed(&on_the_page(folder.path())), hand, "grid {grid}");
            let exported = run("export piece.xmpuzzle --to xmpuzzle");
            assert_eq!(is_right_handed(&in_burrtools(grid, exported.ok())), hand, "grid {grid}");
            let printed = run("export piece.xmpuzzle --to stl --out meshes");
            match grid {
                CUBES => assert_eq!(is_right_handed(&in_stl(&read("meshes/Q.stl"))), hand),
                _ => printed.refused(&["only of square and cube pieces"]),
            }
            hands.push(hand);
        }
        assert_ne!(hands[0], hands[1]);
    }
}
