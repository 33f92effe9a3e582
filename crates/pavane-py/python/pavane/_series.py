"""A count for each n, and the recurrence of those counts."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Unpack

from pavane import _native
from pavane._errors import InputError
from pavane._options import UNBOUNDED, Name, Options, Times, bounds
from pavane._puzzle import Puzzle
from pavane._search import prepare


@dataclass(frozen=True, kw_only=True)
class Recurrence:
    """A linear recurrence, a(n) = c1 a(n-1) + c2 a(n-2) + ..., that the terms of a series obey.

    Attributes:
        coefficients: c1, c2 and so on.
        start: The first n for which it holds.
        proved: Whether it is shown to hold for every later n, and not only for the terms that were counted.
        formula: The recurrence as text.
        generating_function: The sum of a(n) x^n from the first term on, as the OEIS writes it.
    """

    coefficients: list[int]
    start: int
    proved: bool
    formula: str
    generating_function: str


class Series(Iterator[tuple[int, int]]):
    """An iterator over pairs of n and its count, each counted when it is asked for.

    After an exception it tries the same term again.
    """

    __module__ = "pavane"

    def __init__(self, native: _native.Series, search: _native.Search) -> None:
        self._native = native
        self._search = search

    def __next__(self) -> tuple[int, int]:
        term = self._native.next(self._search)
        if term is None:
            raise StopIteration
        return term

    def recurrence(self) -> Recurrence | None:
        """The shortest linear recurrence of all its terms, or None if they are too few to show one.

        Terms that have not been asked for are counted first, and are then no longer given out.
        """
        for _ in self:
            pass
        found = self._native.recurrence(self._search)
        return None if found is None else Recurrence(**found)


def series(
    source: Puzzle | Name,
    n: Times,
    *,
    of: Literal["total", "distinct", "up_to_rotation"] = "total",
    **options: Unpack[Options],
) -> Series:
    """Counts a board for each n, and returns a lazy iterator over pairs of n and its count.

    `source` is a size or a name with an n in it, such as "5xn" or "aztec-n". Or it is a puzzle or its file,
    and the keyword `board` has the n. `n` is a `range`, or a pair of the first and the last. `of` says which
    number of each `Count` to give.
    """
    first, last = bounds("n", n)
    if not first <= last < UNBOUNDED:
        raise InputError(f"n must be a range that has an end and is not empty, not {n}")
    boards = options.pop("board", None)
    if boards is None:
        if isinstance(source, Puzzle):
            raise InputError('a puzzle has one board: give a series its boards with board="5xn"')
        boards = source
        source = _native.Series.smallest_board(os.fsdecode(boards))
    elif not isinstance(source, Puzzle):
        options["board"] = _native.Series.smallest_board(os.fsdecode(boards))
    subject, search = prepare(source, options)
    return Series(_native.Series(subject._input, os.fsdecode(boards), first, last, of), search)
