"""A board as a numpy array. Only these functions need numpy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Grid: TypeAlias = "NDArray[Any]"

EMPTY = -1
OFF_BOARD = -2
_WIDEST_MARGIN = 32


def on_grid(cells: Sequence[Sequence[int]], values: Any, off_board: float) -> Grid:
    """Spreads the last axis of `values`, which has a value for each cell, over [y, x] or [z, y, x].

    As in a drawing, an axis starts at 0 unless the board lies before that or far beyond it.
    """
    import numpy

    by_cell: Grid = numpy.asarray(values)
    places = numpy.array(cells)[:, ::-1]
    least = places.min(axis=0)
    places -= numpy.where((least >= 0) & (least <= _WIDEST_MARGIN), 0, least)
    sides = tuple(places.max(axis=0) + 1)
    if numpy.prod(sides) == len(cells):
        return by_cell.reshape(by_cell.shape[:-1] + sides)
    grid = numpy.full(by_cell.shape[:-1] + sides, off_board, by_cell.dtype)
    grid[(..., *places.T)] = by_cell
    return grid
