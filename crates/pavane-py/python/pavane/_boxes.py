"""One puzzle on a range of boxes, such as "2..30x2..30"."""

import os
from typing import NamedTuple, Unpack

from pavane import _native
from pavane._errors import InputError
from pavane._options import Name, Options
from pavane._puzzle import Arrangement, Puzzle
from pavane._search import prepare_puzzle


class SolvedBox(NamedTuple):
    """A box and a solution on it. `board` is the size, such as "5x10"."""

    board: str
    solution: Arrangement


def least_box(source: Name, **options: Unpack[Options]) -> SolvedBox | None:
    """The box with the fewest cells that has a solution, among a range of sizes. None if no box has one.

    `source` is a range such as "2..30x2..30", or else a puzzle file, with the range as `board`. Every box
    with fewer cells is proved to have no solution first.
    """
    for board, solution in _solve_boxes(source, options, least_only=True):
        if solution is not None:
            puzzle, _ = _on_box(source, options, board)
            return SolvedBox(board, puzzle._solution(solution))
    return None


def solvable_boxes(source: Name, **options: Unpack[Options]) -> dict[str, bool]:
    """A dictionary from each size in a range, such as "3x5", to whether that box has a solution.

    `source` is a range such as "2..30x2..30", or else a puzzle file, with the range as `board`.
    """
    return {board: found is not None for board, found in _solve_boxes(source, options, least_only=False)}


def _on_box(source: Name, options: Options, board: str) -> tuple[Puzzle, _native.Search]:
    if options.get("board") is None:
        return prepare_puzzle(board, options)
    return prepare_puzzle(source, {**options, "board": board})


def _solve_boxes(source: Name, options: Options, least_only: bool) -> list[tuple[str, list[int] | None]]:
    text = os.fsdecode(options.get("board") or source)
    sizes = _native.sizes(text, least_only)
    if sizes is None:
        raise InputError(f"{text!r} is no range of sizes, such as '2..30x2..30'")
    boards = ["x".join(map(str, sides)) for sides in sizes]
    puzzle, search = _on_box(source, options, boards[0])
    return list(zip(boards, _native.solve_boxes(search, puzzle._input, sizes, least_only), strict=False))
