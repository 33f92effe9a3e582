//! Built-in sets, and identifying their pieces.

use std::collections::HashSet;

use pavane_place::{Lattice, PieceSet, Shape, honeycomb_letter};

use crate::{names, read, shape};

fn all_sets() -> impl Iterator<Item = PieceSet> {
    PieceSet::catalogue().chain(PieceSet::catalogue().filter_map(PieceSet::one_sided))
}

/// The stated counts are those of the OEIS. The digest holds every name and drawn position, which
/// puzzle files rely on: it must never change.
#[test]
fn every_set_is_complete_and_never_changes() {
    let mut digest: u64 = 0;
    for set in all_sets() {
        let pieces = set.pieces();
        assert_eq!(pieces.len(), set.count(), "{set}");
        let shapes: HashSet<_> =
            pieces.iter().map(|piece| piece.shape().normal_form(piece.flips())).collect();
        let names: HashSet<_> = pieces.iter().map(|piece| piece.name()).collect();
        assert_eq!((shapes.len(), names.len()), (set.count(), set.count()), "{set}");
        for piece in &pieces {
            assert!(piece.shape().is_connected() && set.piece_size().is_none_or(|size| size == piece.size()));
            let cells = piece.shape().cells().iter().flat_map(|cell| cell.coordinates());
            for number in piece.name().bytes().map(i32::from).chain(cells) {
                digest = (digest ^ number as u64).wrapping_mul(0x100_0000_01b3);
            }
        }
    }
    assert_eq!(digest, 12_515_496_646_927_552_522);
}

#[test]
fn sets_are_read_by_either_name() {
    for set in all_sets() {
        for name in set.systematic_name().into_iter().chain([set.to_string().to_uppercase()]) {
            assert_eq!(name.parse(), Ok(set));
        }
    }
}

#[test]
fn pieces_have_their_customary_letters() {
    for (sets, expected) in [
        ("pentominoes", "F I L N P T U V W X Y Z"),
        ("one-sided-pentominoes", "F f I L l N n P p T U V W X Y y Z z"),
        ("one-sided-tetrominoes", "I J L O S T Z"),
        ("hexiamonds", "C E F G H I J O P S V X"),
        ("tetrahexes", "I J O P S U Y"),
        ("soma", "V L T Z A B P"),
        ("Pentominoes: y, f", "Y F"),
        ("tetrominoes, pentominoes:L,X", "I L4 O S T L5 X"),
        ("hexominoes:1,2 + heptominoes:2", "1 2-hexominoes 2-heptominoes"),
        ("one-sided-hexominoes:3,3m", "3 3m"),
    ] {
        assert_eq!(names(&read(&format!("board='4x4'\npieces='{sets}'"))), expected);
    }
}

fn members(shape: &Shape) -> Vec<String> {
    let members = shape.identify().members.into_iter();
    members
        .map(|member| format!("{} {} {}", member.set, member.name, member.twin.unwrap_or_default()))
        .collect()
}

#[test]
fn shapes_are_identified() {
    assert_eq!(members(&shape("RDRdL")), ["pentominoes F ", "one-sided-pentominoes f F"]);
    assert_eq!(members(&shape("RDF")), ["tetracubes A B", "soma A B", "bedlam M "]);
    assert_eq!(members(&shape("RDB")), ["tetracubes B A", "soma B A"]);
    assert_eq!(members(&shape("RlDuF"))[1], "soma P ");
    assert_eq!(members(&shape("v^v/^v^"))[0], "hexiamonds X ");
    assert_eq!(members(&Shape::parse("#/ # #/#", Some(Lattice::Hex)).unwrap())[0], "tetrahexes Y ");
    assert!(members(&shape("#.#")).is_empty() && members(&shape("4x4")).is_empty());
    let identity = shape("DDDR").identify();
    assert_eq!((identity.orientations, identity.orientations_with_flips), (4, 8));
    assert_eq!(identity.twin, Some(shape(".#/.#/.#/##")));
    assert_eq!(shape("RRdLD").identify().twin, None);
}

#[test]
fn the_honeycomb_names_one_sided_tetrahexes() {
    let cells = "glmq glpq eimq dhkl glqr lmpr hlmq cglp glmp chlq QMLG stuv abcd";
    assert_eq!(cells.split(' ').filter_map(honeycomb_letter).collect::<String>(), "BDIJLNOSYZBII");
    for other in ["fhoq", "", "glm", "glmm", "glmqq", "glmx", "cdef", "glmé"] {
        assert_eq!(honeycomb_letter(other), None, "{other}");
    }
}

/// OEIS A000104, A018190 and A070765.
#[test]
fn a_set_can_be_had_without_its_holed_pieces() {
    let whole = [
        ("pentominoes", 12),
        ("heptominoes", 107),
        ("octominoes", 363),
        ("hexahexes", 81),
        ("polyiamonds-9", 159),
    ];
    for (set, count) in whole {
        assert_eq!(read(&format!("board='9x9'\npieces='{set}:no-holes'")).pieces().len(), count, "{set}");
    }
}
