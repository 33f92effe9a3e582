"""Many solutions as one numpy array."""

import sys
from typing import Unpack

from pavane import _native
from pavane._grid import OFF_BOARD, Grid, on_grid
from pavane._options import Options, bytes_in, whole_number
from pavane._puzzle import Puzzle
from pavane._search import Source, check_listing, prepare

_USUAL_BYTES = 2**31


def solution_array(
    source: Source,
    limit: int | None = None,
    *,
    with_symmetric: bool = False,
    distinct: bool = False,
    by_copy: bool = False,
    **options: Unpack[Options],
) -> Grid:
    """The first `limit` of `solutions`, or all, in one array whose first index is the solution.

    Each of a puzzle's is its `Arrangement.grid`. Each of a problem's is a row of its options' numbers, from 0
    in the order given, with -1 after the last. The array may take up to `memory`, or 2 GiB.
    """
    import numpy

    check_listing(with_symmetric, distinct)
    most = sys.maxsize if limit is None else whole_number("limit", limit, 0, sys.maxsize)
    subject, search = prepare(source, options)
    memory = options.get("memory")
    most_bytes = _USUAL_BYTES if memory is None else bytes_in(memory)
    modes = (with_symmetric, distinct, by_copy)
    content, count = _native.solution_rows(search, subject._input, modes, most, most_bytes)
    values = numpy.frombuffer(content, numpy.int32)
    if isinstance(subject, Puzzle):
        return on_grid(subject.cells, values.reshape(count, len(subject.cells)), OFF_BOARD)
    return values.reshape(count, len(values) // max(count, 1))
