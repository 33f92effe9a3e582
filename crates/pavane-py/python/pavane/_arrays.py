"""Many solutions as one numpy array."""

import sys
from typing import Unpack

from pavane import _native
from pavane._grid import OFF_BOARD, Grid, on_grid
from pavane._options import Options, whole_number
from pavane._puzzle import Puzzle
from pavane._search import Source, check_listing, prepare


def solution_array(
    source: Source,
    limit: int | None = None,
    *,
    with_symmetric: bool = False,
    distinct: bool = False,
    by_copy: bool = False,
    **options: Unpack[Options],
) -> Grid:
    """The first `limit` solutions, or all of them, as one numpy array whose first index is the solution.

    For a puzzle, each solution is a grid of pieces, as from `Arrangement.grid`, which also explains
    `by_copy`. For a problem, each is a row of the numbers of its options, counted from 0 in the order given,
    and padded with -1.

    `with_symmetric` and `distinct` are as in `solutions`. An array that would take more than `memory`, or by
    default 2 GiB, raises `InputError`.
    """
    import numpy

    check_listing(with_symmetric, distinct)
    most = sys.maxsize if limit is None else whole_number("limit", limit, 0, sys.maxsize)
    subject, search = prepare(source, options)
    content, count = _native.solution_rows(search, subject._input, with_symmetric, distinct, by_copy, most)
    values = numpy.frombuffer(content, numpy.int32)
    if isinstance(subject, Puzzle):
        return on_grid(subject.cells, values.reshape(count, len(subject.cells)), OFF_BOARD)
    return values.reshape(count, len(values) // max(count, 1))
