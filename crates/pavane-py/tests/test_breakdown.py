"""Shares, polynomials, conflicts, rules, ranges of boxes, and arrays."""

import pickle
from collections import Counter
from decimal import Decimal
from pathlib import Path

import numpy
import pytest

import pavane
from support import queens

CALENDAR = Path(__file__).parents[3] / "data/puzzles/calendar.toml"
MENU = {"a": [1], "b": [2], "ab": [1, 2], "c": [3], "abc": [1, 2, 3], "none": [1, 3, 4], "d": [4, 5]}


def test_shares_are_those_of_the_listing():
    problem = queens(8)
    listed = Counter(key for solution in pavane.solutions(problem) for key in solution)
    shares = pavane.count_by_option(problem)
    assert (shares.total, shares) == (92, listed)
    shares = pavane.count_by_option(pavane.Problem(MENU))
    assert (shares.in_all, shares.in_none) == (["d"], ["none"])
    with pytest.raises(TypeError, match="count_by_cell"):
        pavane.count_by_option("6x10")


def test_costs_are_exact_and_ascend():
    problem = pavane.Problem(MENU, costs={"a": 0.1, "b": 0.2, "abc": -1})
    assert list(pavane.count_by_cost(problem).items()) == [(-1, 1), (0, 1), (Decimal("0.3"), 1)]


def test_barred_options_stay_barred():
    problem = pavane.Problem(MENU).bar(["abc"])
    for same in problem, pickle.loads(pickle.dumps(problem)), pavane.Problem.from_dlx(pavane.export(problem)):
        assert pavane.count(same).total == 2
    assert list(pavane.solutions(problem.bar({"a"}).given(["c"]))) == [["ab", "c", "d"]]
    with pytest.raises(pavane.InputError, match="is barred"):
        problem.given(["abc"])
    with pytest.raises(pavane.InputError, match="chosen already"):
        problem.given(["c"]).bar(["c"])
    with pytest.raises(pavane.InputError, match="no option 'z'"):
        problem.bar(["z"])


def test_a_conflict_has_the_callers_own_items():
    conflict = pavane.explain(pavane.Problem([[(1,), 2], [2, "c"], ["c", (1,)], ["free"]]))
    assert (conflict.items, conflict.minimal) == ([(1,), 2, "c"], True)
    assert (conflict.weights, conflict.modulus) == ({(1,): 1, 2: 1, "c": 1}, 2)
    assert pavane.explain(queens(8)) is None
    assert len(pavane.explain("###/.#.", pieces="dominoes", copies="any").cells) == 3


def test_the_heat_of_each_cell_is_that_of_the_grids():
    puzzle = pavane.Puzzle("####/.###/####", pieces={"L": "##/#.", "D": "##"}, gaps=True)
    grids = pavane.solution_array(puzzle, with_symmetric=True)
    shares = pavane.count_by_cell(puzzle)
    assert grids.shape == (shares.total, 3, 4)
    assert shares[(3, 2), "D"] == (grids[:, 2, 3] == 1).sum()
    assert shares[(0, 0), None] == (grids[:, 0, 0] == -1).sum()
    expected = numpy.where(grids[0] == -2, numpy.nan, (grids == 0).mean(axis=0))
    numpy.testing.assert_allclose(shares.chances("L"), expected)
    assert shares._repr_svg_().startswith("<svg")
    assert len(shares) == 11 * 3


@pytest.mark.parametrize("by_copy", [False, True])
def test_an_array_holds_the_grids_of_the_listing(by_copy):
    puzzle = pavane.Puzzle("2x2x3", pieces="dominoes", copies="any")
    grids = [solution.grid(by_copy=by_copy) for solution in pavane.solutions(puzzle)]
    assert numpy.array_equal(pavane.solution_array(puzzle, by_copy=by_copy), grids)
    assert pavane.solution_array(puzzle, 2).shape == (2, *grids[0].shape)
    assert pavane.solution_array("3x3", pieces="dominoes", copies="any").shape == (0, 3, 3)


def test_a_problems_array_is_padded_and_keeps_to_the_memory():
    rows = pavane.solution_array(pavane.Problem(MENU)).tolist()
    assert sorted(rows) == [[0, 1, 3, 6], [2, 3, 6, -1], [4, 6, -1, -1]]
    with pytest.raises(pavane.InputError, match="give a `limit`"):
        pavane.solution_array("10x10", pieces="dominoes", copies="any", memory=1 << 20)


def test_rules_reach_counts_and_pickles():
    puzzle = pavane.Puzzle("6x10", rules="no-crossroads")
    assert pavane.count(pickle.loads(pickle.dumps(puzzle))).distinct == 563
    own = {"A": {"shape": "#", "rules": ["on-edge"]}}
    assert pavane.count("3x3", pieces=own, gaps=True).total == 8
    with pytest.raises(pavane.InputError, match="unknown rule"):
        pavane.Puzzle("6x10", rules=["tatami"])


def test_totals_by_pieces_are_those_with_classes():
    rules = {"pieces": "tetrominoes", "copies": "any"}
    totals = pavane.count_by_pieces("4x5", total=True, **rules)
    assert [(it.pieces, it.total) for it in totals] == [
        (it.pieces, it.total) for it in pavane.count_by_pieces("4x5", **rules)
    ]
    assert {it.distinct for it in totals} == {None}


def test_each_date_has_the_count_that_it_has_alone():
    dates = pavane.each(CALENDAR)
    assert len(dates) == 12 * 31
    assert dates["Dec", "25"] == pavane.count(CALENDAR, leave="Dec,25").total
    assert set(pavane.each(CALENDAR, solvable=True).values()) == {True}
    with pytest.raises(pavane.InputError, match="groups"):
        pavane.each("6x10")


def test_ranges_of_boxes():
    board, solution = pavane.least_box("2..30x2..30", pieces="####/.#..", copies="any")
    assert board == "5x10"
    assert pavane.check(board, solution, pieces="####/.#..", copies="any")
    assert pavane.least_box("2..5x2..5", pieces="##./.##", copies="any") is None
    assert pavane.solvable_boxes("2..3x3", pieces="##/#.", copies="any") == {"2x3": True, "3x3": False}
    with pytest.raises(pavane.InputError, match="no range"):
        pavane.least_box("6x10")


def test_a_time_limit_gives_no_table():
    with pytest.raises(pavane.TimeLimitError):
        pavane.count_by_cell("20x20", copies="any", time_limit=0.1)
