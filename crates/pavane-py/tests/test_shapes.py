"""Boards and pieces as cells or as arrays."""

import numpy
import pytest

import pavane
from pavane import InputError, Puzzle

P = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]
P_ROWS = [[1, 1], [1, 1], [1, 0]]
FORMS = [
    P,
    set(P),
    tuple(P),
    [list(cell) for cell in P],
    numpy.array(P),
    [tuple(cell) for cell in numpy.array(P)],
    P_ROWS,
    numpy.array(P_ROWS),
    numpy.array(P_ROWS, bool),
    numpy.array(P_ROWS, float),
    list(numpy.array(P_ROWS)),
]


@pytest.mark.parametrize("shape", FORMS)
def test_every_form_gives_the_same_cells(shape):
    for board, piece in ((shape, P), (P, shape), (shape, "##/##/#.")):
        ((name, cells),) = pavane.solve(board, pieces={"P": piece}, turns=False)
        assert (name, sorted(cells)) == ("P", sorted(P))


def test_the_board_with_a_hole_has_scotts_65():
    board = numpy.ones((8, 8), bool)
    board[3:5, 3:5] = False
    assert pavane.count(Puzzle(board)).distinct == 65


def test_a_board_keeps_its_coordinates():
    board = ((x, -7) for x in (5, 6))
    assert dict(pavane.solve(board, pieces={"d": [(0, 0), (0, 1)]})) == {"d": ((5, -7), (6, -7))}


def test_a_solid_array_has_layers_rows_and_columns():
    solid = numpy.zeros((4, 3, 2), int)
    solid[2:, 2, 1] = 1
    assert pavane.solve(solid, pieces="dicubes")[0].cells == ((1, 2, 2), (1, 2, 3))
    assert pavane.count(numpy.ones((3, 3, 3)), pieces="soma").distinct == 240


def test_other_lattices_take_cells_too():
    hexagon = [(q, r) for q in range(-1, 2) for r in range(-1, 2) if abs(q) + abs(r) > 0 and abs(q + r) < 2]
    assert pavane.count(hexagon, pieces=[[(0, 0), (1, 0)]], copies="any", lattice="hex").total == 2


def test_pieces_of_your_own_join_sets_and_have_rules():
    square = numpy.ones((2, 2))
    assert pavane.count("2x3", pieces=["dominoes", square]).total == 2
    assert pavane.count(Puzzle.from_picture("###\n###", pieces=["dominoes", square])).total == 2
    pieces = {
        'the "square"': {"shape": square, "copies": (0, None), "cost": 0.3},
        "upright": {"shape": [[1], [1]], "copies": "any", "turns": False, "cost": 0.2},
    }
    assert pavane.count("2x4", pieces=pieces).total == 5
    [(cost, solution)] = pavane.best("2x4", pieces=pieces)
    assert (str(cost), [name for name, _ in solution]) == ("0.6", ['the "square"'] * 2)


@pytest.mark.parametrize(
    ("board", "pieces", "cause"),
    [
        ([[0, 0], [1, 0]], "dominoes", "the board may be cells or an array"),
        ("2x3", [numpy.array([[1, 0], [1, 1], [0, 1]])], "piece 1 may be cells or an array"),
        ([(0, 0), (0, 0)], "dominoes", r"^the cell \[0, 0\] is listed twice"),
        ([(0, 0), (0, 0, 1)], "dominoes", "should have 2 coordinates"),
        ([(0, 0), (0.5, 1)], "dominoes", r"\(0.5, 1\), whose coordinates are not integers"),
        ([(0.0, 0.0), (1.0, 0.0)], "dominoes", "not integers"),
        ({(1, 1, 1, 1), (1, 0, 0, 1)}, "dominoes", "two coordinates or three"),
        ([(0, 0), (2**70, 0)], "dominoes", "1180591620717411303424"),
        ([[1, 1, 1, 1], [1]], "dominoes", "rows of different lengths"),
        ([[1, 1, 1, 2]], "dominoes", r"\(3, 0\) is 2"),
        (numpy.zeros((4, 4)), "dominoes", "the board has no cells"),
        ([], "dominoes", "the board has no cells"),
        ("2x3", {"a": []}, "piece a has no cells"),
        ("2x3", {"a": {"shape": P, "copy": 2}}, "piece a has the key 'copy'"),
        ("2x3", {1: P, "1": P}, "print alike"),
        ("puzzle.toml", {"a": P}, "not a file"),
    ],
)
def test_a_faulty_shape_is_named(board, pieces, cause):
    with pytest.raises(InputError, match=cause):
        Puzzle(board, pieces=pieces)


@pytest.mark.parametrize(("board", "pieces"), [(7, None), (["##", "##"], None), ("2x3", [(0, 0), (1, 0)])])
def test_what_is_no_shape_is_refused(board, pieces):
    with pytest.raises(TypeError, match="must be cells such as"):
        Puzzle(board, pieces=pieces)


def test_a_size_serves_as_a_piece_in_a_list():
    assert pavane.count("4x4", pieces=["2x2", "1x1"], copies="any").total == 35
