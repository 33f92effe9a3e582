"""One count, broken down: by option, by cell, by cost, or by the cells that stay open."""

import math
from collections.abc import Hashable, Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, Unpack, overload

from pavane import _native
from pavane._errors import InputError
from pavane._grid import Grid, on_grid
from pavane._options import Name, Options, Shape
from pavane._problem import Key, Problem
from pavane._puzzle import Puzzle
from pavane._results import cost_of, counted
from pavane._search import Source, prepare, prepare_puzzle

CellAndPiece = tuple[tuple[int, ...], str | None]


class OptionShares(dict[Key, int]):
    """A dictionary from each option's key to the number of solutions that hold that option.

    Attributes:
        total: The number of all solutions.
    """

    __module__ = "pavane"

    total: int

    @property
    def in_all(self) -> list[Key]:
        """The options that every solution holds. With no solution there are none."""
        return [key for key, count in self.items() if count == self.total != 0]

    @property
    def in_none(self) -> list[Key]:
        """The options that no solution holds."""
        return [key for key, count in self.items() if count == 0]


class CellShares(Mapping[CellAndPiece, int]):
    """A mapping from a cell and a piece's name to the number of solutions that have that piece on that cell.

    A key looks like `((0, 2), "U")`. A cell that may stay empty also has a count with None for the name. A
    notebook shows the mapping as a heat map.
    """

    __module__ = "pavane"

    def __init__(self, puzzle: Puzzle, native: _native.CellShares) -> None:
        self._puzzle = puzzle
        self._native = native

    @property
    def total(self) -> int:
        """The number of all solutions."""
        return self._native.total()

    def chances(self, piece: str | None = None) -> Grid:
        """For each cell, the fraction of all solutions that cover it with `piece`, or by default with any
        piece.

        The result is a numpy array indexed [y, x] or [z, y, x], with NaN where the board has no cell.
        """
        if piece is not None and piece not in self._puzzle.pieces:
            raise InputError(f"there is no piece {piece!r}")
        index = None if piece is None else self._puzzle.pieces.index(piece)
        return on_grid(self._puzzle.cells, self._native.chances(index), math.nan)

    def svg(self) -> str:
        """An SVG heat map of how often each cell is covered, by any piece and by each."""
        return self._native.svg()

    def _repr_svg_(self) -> str:
        return self.svg()

    @cached_property
    def _counts(self) -> dict[CellAndPiece, int]:
        cells, pieces = self._puzzle.cells, self._puzzle.pieces
        rows = self._native.rows()
        return {(cells[cell], None if piece is None else pieces[piece]): count for cell, piece, count in rows}

    def __getitem__(self, key: CellAndPiece) -> int:
        return self._counts[key]

    def __iter__(self) -> Iterator[CellAndPiece]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __repr__(self) -> str:
        return f"<CellShares of {counted(self.total, 'solution')}>"


@overload
def count_by_option(source: Problem[Key], **options: Unpack[Options]) -> OptionShares[Key]: ...
@overload
def count_by_option(source: Name, **options: Unpack[Options]) -> OptionShares[int]: ...
def count_by_option(source: Problem[Any] | Name, **options: Unpack[Options]) -> OptionShares[Any]:
    """For each option of a problem, the number of solutions that hold it.

    This usually takes as long as a few counts. For a puzzle, use `count_by_cell`.
    """
    subject, search = prepare(source, options)
    if not isinstance(subject, Problem):
        raise TypeError("a puzzle has no options of its own: use count_by_cell")
    total, counts = _native.count_by_option(search, subject._input)
    shares: OptionShares[Hashable] = OptionShares(zip(subject._keys, counts, strict=True))
    shares.total = total
    return shares


def count_by_cell(source: Puzzle | Name | Shape, **options: Unpack[Options]) -> CellShares:
    """For each cell and piece of a puzzle, the number of solutions that have the piece on the cell.

    Rotations and reflections count as solutions of their own. This usually takes as long as a few counts.
    """
    puzzle, search = prepare_puzzle(source, options)
    return CellShares(puzzle, _native.count_by_cell(search, puzzle._input))


def count_by_cost(source: Source, **options: Unpack[Options]) -> dict[int | Decimal, int]:
    """A dictionary from each cost that some solution has, in ascending order, to the number that have it."""
    subject, search = prepare(source, options)
    return {cost_of(cost): count for cost, count in _native.count_by_cost(search, subject._input)}


@overload
def each(
    source: Puzzle | Name, *, solvable: Literal[True], **options: Unpack[Options]
) -> dict[tuple[str, ...], bool]: ...
@overload
def each(
    source: Puzzle | Name, *, solvable: bool = False, **options: Unpack[Options]
) -> dict[tuple[str, ...], int]: ...
def each(source: Puzzle | Name, *, solvable: bool = False, **options: Unpack[Options]) -> Any:
    """Counts a puzzle once for each choice of labelled cells to leave open, such as each date of a calendar.

    The result is a dictionary from the labels, such as `("Dec", "25")`, to the total. With `solvable=True` it
    says only whether there is a solution, which is far quicker.
    """
    puzzle, search = prepare_puzzle(source, options)
    rows = _native.each(search, puzzle._input, solvable)
    return {tuple(labels): total != 0 if solvable else total for labels, total in rows}
