"""The best solutions."""

import pickle
from decimal import Decimal
from itertools import permutations
from random import Random

import pytest

import pavane


def test_the_best_assignments_are_those_found_by_trying_all():
    rng = Random(1)
    costs = {(worker, job): rng.randrange(-50, 100) / 10 for worker in range(6) for job in range(6)}
    problem = pavane.Problem({key: [("worker", key[0]), ("job", key[1])] for key in costs}, costs=costs)
    totals = sorted(
        sum(Decimal(str(costs[pair])) for pair in enumerate(jobs)) for jobs in permutations(range(6))
    )
    assert [cost for cost, _ in pavane.best(problem, 5)] == totals[:5]
    [dearest] = pavane.best(problem, goal="dearest", threads=1)
    assert dearest.cost == totals[-1] == sum(Decimal(str(costs[key])) for key in dearest.solution)
    assert pavane.best(problem.given([dearest.solution[0]]), goal="dearest")[0].cost == dearest.cost


def test_costs_may_be_listed_and_add_up_exactly():
    assert pavane.best(pavane.Problem([["a"], ["b"]], costs=[0.1, 0.2])) == [(Decimal("0.3"), [0, 1])]
    assert pavane.best(pavane.Problem([["a"]], primary=["a", "b"], costs=[1])) == []
    with pytest.raises(pavane.InputError, match="nothing has a cost"):
        pavane.best("3x20")


@pytest.mark.parametrize(
    ("costs", "message"),
    [
        ([1], "1 costs for 2"),
        ({7: 1}, "no such option"),
        ([1, "x"], "a number"),
        ([1, float("nan")], "18 digits"),
    ],
)
def test_a_faulty_cost_is_named(costs, message):
    with pytest.raises(pavane.InputError, match=message):
        pavane.Problem([["a"], ["b"]], costs=costs)


def test_a_puzzle_has_goals_of_its_own():
    [best] = pavane.best("6x6", pieces="pentominoes:V", copies="any", gaps=True, goal="most-pieces")
    assert best.cost == 6
    with pytest.raises(pavane.InputError, match="goal must be"):
        pavane.best("6x10", goal="nicest")


def test_a_file_of_the_or_library_is_read(tmp_path):
    (tmp_path / "cover.txt").write_text("2 3\n1 1 3\n2 1 3\n2 2 3\n")
    assert pavane.best(tmp_path / "cover.txt", format="scp") == [(2, [0, 1])]


def test_a_time_limit_gives_the_best_so_far_as_an_error():
    seen = []
    rules = {"pieces": "pentominoes:V", "copies": "any", "gaps": True}
    with pytest.raises(pavane.UnprovenError) as raised:
        pavane.best("40x40", goal="most-pieces", time_limit=2, progress=seen.append, **rules)
    assert raised.value.found[0].cost < raised.value.bound
    assert seen[-1].bound >= raised.value.bound
    assert pickle.loads(pickle.dumps(pavane.UnprovenError("late", [], 5))).bound == 5
