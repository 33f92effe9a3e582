"""Finds the ones of a matrix: nested lists, or what numpy, scipy or pandas holds.

None of those is imported here. Whoever has one of their values has imported them already.
"""

import sys
from array import array
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pavane import _native
from pavane._errors import InputError

_CELLS_AT_ONCE = 1 << 20


class Ones(NamedTuple):
    """A matrix by rows, as buffers of 32-bit numbers."""

    width: int
    lengths: Any
    """How many ones each row has."""
    columns: Any
    """The column of each of them."""


def is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and bool(sys.modules["scipy.sparse"].issparse(value))


def is_frame(value: object) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def is_array(value: object) -> bool:
    return "numpy" in sys.modules and hasattr(value, "__array__") and hasattr(value, "shape")


def names_of(matrix: Any, ones: Ones) -> tuple[Sequence[Hashable], Sequence[Hashable]]:
    """The names of the rows and of the columns: a frame's labels, or else numbers from 0."""
    if not is_frame(matrix):
        return range(len(ones.lengths)), range(ones.width)
    for what, labels in (("rows", matrix.index), ("columns", matrix.columns)):
        if labels.has_duplicates:
            raise InputError(f"two {what} have the label {labels[labels.duplicated()].tolist()[0]!r}")
    return matrix.index.tolist(), matrix.columns.tolist()


def ones_of(matrix: Any) -> Ones:
    if not (is_sparse(matrix) or is_array(matrix)):
        return _of_lists(matrix)
    if len(matrix.shape) != 2:
        raise InputError(f"a matrix has two dimensions, and this has the shape {tuple(matrix.shape)}")
    height, width = matrix.shape
    for what, size, most in (("rows", height, _native.MAX_OPTIONS), ("columns", width, _native.MAX_ITEMS)):
        if size > most:
            raise InputError(f"a matrix has at most {most} {what}, not {size}")
    return _of_sparse(matrix) if is_sparse(matrix) else _of_dense(matrix)


def _stray(row: int, column: int, value: object) -> InputError:
    return InputError(f"row {row}, column {column} of the matrix is {value!r}, not 0 or 1")


def _listed(what: str, values: object) -> Iterable[Any]:
    # These iterate too, but not over cells in order.
    if isinstance(values, str | bytes | Mapping | set | frozenset) or not isinstance(values, Iterable):
        raise TypeError(f"{what} must be a list or the like, not {type(values).__name__}")
    return values


def _of_lists(matrix: object) -> Ones:
    width = 0
    lengths = array("I")
    columns = array("I")
    for number, row in enumerate(_listed("a matrix", matrix)):
        cells = list(_listed(f"row {number} of the matrix", row))
        before = len(columns)
        if number > 0 and len(cells) != width:
            raise InputError(f"row {number} of the matrix has {len(cells)} columns, and row 0 has {width}")
        for column, cell in enumerate(cells):
            if not isinstance(cell, Hashable) or cell not in {0, 1}:
                raise _stray(number, column, cell)
            if cell:
                columns.append(column)
        width = len(cells)
        lengths.append(len(columns) - before)
    return Ones(width, lengths, columns)


def _of_dense(matrix: Any) -> Ones:
    numpy = sys.modules["numpy"]
    height, width = matrix.shape
    # A masked cell is then None, and not the value that it hides.
    is_masked = isinstance(matrix, numpy.ma.MaskedArray) and matrix.mask.any()
    cells = numpy.asarray(matrix.tolist() if is_masked else matrix)
    if cells.dtype.kind not in "biuf":
        return _of_lists(cells.tolist())._replace(width=width)
    lengths = array("I")
    columns = array("I")
    step = max(_CELLS_AT_ONCE // max(width, 1), 1)
    for start in range(0, height, step):
        block = cells[start : start + step]
        rows, places = block.nonzero()
        _refuse_strays(rows + start, places, block[rows, places])
        lengths.frombytes(numpy.bincount(rows, minlength=len(block)).astype("uint32").tobytes())
        columns.frombytes(places.astype("uint32").tobytes())
    return Ones(width, lengths, columns)


def _of_sparse(matrix: Any) -> Ones:
    # Both steps work in place, so they need a copy.
    rows = matrix.tocsr(copy=True)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    if (rows.data != 1).any():
        listed = rows.tocoo()
        _refuse_strays(listed.row, listed.col, listed.data)
    lengths = rows.indptr[1:] - rows.indptr[:-1]
    return Ones(matrix.shape[1], lengths.astype("uint32"), rows.indices.astype("uint32"))


def _refuse_strays(rows: Any, columns: Any, values: Any) -> None:
    """Takes the cells that are not 0, and raises for the first that is not 1 either."""
    (strays,) = (values != 1).nonzero()
    if len(strays):
        place = strays[0]
        raise _stray(rows[place], columns[place], values[place].item())
