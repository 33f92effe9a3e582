"""Problems for other programs."""

from itertools import product

import pytest

import pavane
from pavane import Problem
from support import queens


def test_dlx_text_reads_back_with_the_same_solutions():
    problem = queens(6)
    text = pavane.export(problem)
    assert text.startswith("row,0 column,0 ")
    squares = list(product(range(6), repeat=2))
    read = [[squares[option] for option in chosen] for chosen in pavane.solutions(Problem.from_dlx(text))]
    assert sorted(read) == sorted(pavane.solutions(problem))


def test_items_get_names_that_differ_and_that_the_format_holds():
    items = [1, "1", "1_1", "", " ", "a b", "a|b", "a:b", "//", "\n"]
    problem = Problem([[item] for item in items] + [items], costs=[1] * len(items) + [2.5])
    read = Problem.from_dlx(pavane.export(problem))
    assert pavane.best(read, 3) == pavane.best(problem, 3)
    assert pavane.count(read).total == 2


def test_knuths_text_has_short_names_and_warns_of_costs_that_it_changes():
    text = pavane.export(queens(11), "knuth")
    items = next(line for line in text.splitlines() if not line.startswith("|"))
    assert max(map(len, items.split())) == 8
    assert pavane.count(Problem.from_dlx(text)).total == 2680
    with pytest.warns(UserWarning, match="raised by 1"):
        assert pavane.export(Problem([["a"]], costs=[-1]), "knuth").endswith("\na\na\n")


def test_a_row_of_zeros_keeps_its_number():
    text = pavane.export(Problem.from_matrix([[0, 0], [1, 1]]))
    assert list(pavane.solutions(Problem.from_dlx(text))) == [[1]]


def test_a_position_exports_what_is_left():
    assert pavane.count(Problem.from_dlx(pavane.export(queens(8).given([(0, 0)])))).total == 4


def test_a_formula_has_a_model_for_each_solution():
    lines = pavane.export(Problem.from_matrix([[1, 0], [0, 1], [1, 1]]), "cnf").splitlines()
    clauses = [set(map(int, line.split())) for line in lines[2:]]
    models = [set(model) for model in product(*[(-it, it) for it in (1, 2, 3)])]
    assert [model for model in models if all(clause & model for clause in clauses)] == [
        {-1, -2, 3},
        {1, 2, -3},
    ]


def test_an_unknown_format_is_refused():
    with pytest.raises(pavane.InputError, match='dlx, knuth, cnf, lp or xmpuzzle, not "mps"'):
        pavane.export("3x20", "mps")
