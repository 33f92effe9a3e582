"""Times small calls of the Python package beside `xcover` and `exact_cover`: `python3 calls.py [WORD...]`.

It prints microseconds, each the least of several rounds. With words it keeps to the rows that have one.
"""

import pickle
import sys
import timeit
from collections.abc import Callable
from itertools import product
from random import Random
from typing import Any

import exact_cover  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy
import xcover  # type: ignore[import-not-found, import-untyped, unused-ignore]

import pavane

Options = list[list[Any]]
Call = Callable[[], object]

SIX: Options = [list(items) for items in ("cef", "adg", "bcf", "ad", "bg", "deg")]
EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def sudoku(givens: str) -> Options:
    return [
        [("cell", r, c), ("row", r, digit), ("column", c, digit), ("box", r // 3, c // 3, digit)]
        for r, c, digit in product(range(9), range(9), "123456789")
        if givens[9 * r + c] in (".", digit)
    ]


def many(count: int) -> Options:
    """Each of 1000 items has an option to itself, which comes first, so a solution takes no search."""
    rng = Random(1)
    return [[item] for item in range(1000)] + [rng.sample(range(1000), 4) for _ in range(count - 1000)]


def queens(n: int) -> tuple[Options, list[str]]:
    options = [[f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c}"] for r, c in product(range(n), repeat=2)]
    return options, sorted({item for option in options for item in option[2:]})


def as_matrix(options: Options) -> Any:
    columns = {
        item: at for at, item in enumerate(dict.fromkeys(item for option in options for item in option))
    }
    matrix = numpy.zeros((len(options), len(columns)), dtype=bool)
    for row, option in enumerate(options):
        matrix[row, [columns[item] for item in option]] = True
    return matrix


def microseconds(call: Call) -> float:
    """The first call is not counted, since a peer compiles itself in it."""
    call()
    timer = timeit.Timer(call)
    number, _ = timer.autorange()
    return min(timer.repeat(3, number)) / number * 1e6


def first_solutions(options: Options, with_matrix: bool = True) -> dict[str, Call]:
    """Each starts from the same lists."""
    calls: dict[str, Call] = {
        "pavane": lambda: pavane.solve(pavane.Problem(options)),
        "xcover": lambda: next(xcover.covers(options)),
    }
    if with_matrix:
        calls["exact_cover"] = lambda: exact_cover.get_exact_cover(as_matrix(options))
    return calls


def listings(n: int) -> dict[str, Call]:
    options, diagonals = queens(n)
    return {
        "pavane": lambda: sum(1 for _ in pavane.solutions(pavane.Problem(options, secondary=diagonals))),
        "xcover": lambda: sum(1 for _ in xcover.covers(options, secondary=diagonals)),
    }


def permutations(n: int) -> dict[str, Call]:
    options: Options = [[("from", a), ("to", b)] for a, b in product(range(n), repeat=2)]
    return {
        "pavane": lambda: sum(1 for _ in pavane.solutions(pavane.Problem(options))),
        "xcover": lambda: sum(1 for _ in xcover.covers(options)),
    }


def every_function(options: Options) -> dict[str, Call]:
    problem = pavane.Problem(options, costs=range(len(options)))
    solution, text, stored = pavane.solve(problem) or [], pavane.export(problem), pickle.dumps(problem)
    return {
        "Problem": lambda: pavane.Problem(options),
        "from_dlx": lambda: pavane.Problem.from_dlx(text),
        "given": lambda: problem.given(solution[:1]),
        "solve": lambda: pavane.solve(problem),
        "solutions": lambda: next(pavane.solutions(problem)),
        "is_unique": lambda: pavane.is_unique(problem),
        "why_unsolvable": lambda: pavane.why_unsolvable(problem),
        "check": lambda: pavane.check(problem, solution),
        "export": lambda: pavane.export(problem),
        "pickle.dumps": lambda: pickle.dumps(problem),
        "pickle.loads": lambda: pickle.loads(stored),
    }


def hard_functions() -> dict[str, Call]:
    """Those that only a small problem allows."""
    problem, matrix = pavane.Problem(SIX, costs=range(6)), as_matrix(SIX)
    puzzle = pavane.Puzzle("2x3", pieces="dominoes", copies=3)
    return {
        "from_matrix": lambda: pavane.Problem.from_matrix(matrix),
        "count": lambda: pavane.count(problem),
        "count_symmetries": lambda: pavane.count_symmetries(problem),
        "estimate": lambda: pavane.estimate(problem),
        "sample": lambda: pavane.sample(problem, seed=1),
        "best": lambda: pavane.best(problem),
        "Puzzle": lambda: pavane.Puzzle("2x3", pieces="dominoes", copies=3),
        "count of a puzzle": lambda: pavane.count(puzzle),
        "hint": lambda: pavane.hint(puzzle),
    }


# Each has the number to divide its times by.
ROWS: dict[str, tuple[Callable[[], dict[str, Call]], int]] = {
    "six options": (lambda: first_solutions(SIX), 1),
    "an easy sudoku": (lambda: first_solutions(sudoku(EASY)), 1),
    "a hard sudoku": (lambda: first_solutions(sudoku(HARD)), 1),
    "a million options": (lambda: first_solutions(many(1_000_000), with_matrix=False), 1),
    "list each permutation of 9": (lambda: permutations(9), 362_880),
    "list each way to place 11 queens": (lambda: listings(11), 2680),
    "each function on six options": (lambda: every_function(SIX) | hard_functions(), 1),
    "each function on 200,000 options": (lambda: every_function(many(200_000)), 1),
}


def main(words: list[str]) -> None:
    for row, (calls, parts) in ROWS.items():
        if not words or any(word in row for word in words):
            times = (f"{name} {microseconds(call) / parts:.3g}" for name, call in calls().items())
            print(f"{row}: {', '.join(times)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
