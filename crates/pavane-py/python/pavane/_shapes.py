"""Boards and pieces that are given as cells or as arrays. They become the text of a puzzle file."""

import json
import os
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any

from pavane._errors import InputError
from pavane._matrix import is_array, is_sparse
from pavane._options import Pieces, Shape, copies_text, decimal_text, in_order, rule_names

_PIECE_KEYS = ("shape", "shapes", "colours", "copies", "flips", "turns", "cost", "rules")


def sort_pieces(pieces: Pieces | None) -> tuple[list[str], dict[str, Any]]:
    """The names of built-in sets and of puzzle files, and the caller's own pieces by name."""
    if isinstance(pieces, str | os.PathLike):
        return [os.fsdecode(pieces)], {}
    if isinstance(pieces, Mapping):
        own = {str(name): piece for name, piece in pieces.items()}
        if len(own) < len(pieces):
            raise InputError("two pieces have names that print alike")
        return [], own
    listed = list(in_order("pieces", () if pieces is None else pieces))
    shapes = (piece for piece in listed if not isinstance(piece, str | os.PathLike))
    sets = [os.fsdecode(piece) for piece in listed if isinstance(piece, str | os.PathLike)]
    return sets, {str(number): shape for number, shape in enumerate(shapes, 1)}


def puzzle_text(board: Shape, pieces: Mapping[str, Any]) -> str:
    lines = [f"board = {_toml(_outline('the board', board))}"]
    for name, piece in pieces.items():
        lines.append(f"[piece.{_toml(name)}]")
        lines += (f"{key} = {_toml(value)}" for key, value in _table(f"piece {name}", piece).items())
    return "\n".join(lines)


def _toml(value: str | bool | list[str]) -> str:
    return json.dumps(value, ensure_ascii=False)


def _table(what: str, piece: Any) -> dict[str, str | bool | list[str]]:
    given = piece if isinstance(piece, Mapping) else {"shape": piece}
    for key in given.keys() - _PIECE_KEYS:
        raise InputError(f"{what} has the key {key!r}, which is none of {', '.join(_PIECE_KEYS)}")
    table = {key: value for key, value in given.items() if value is not None}
    if "shapes" in table:
        table["shapes"] = [_outline(what, shape) for shape in in_order("shapes", table["shapes"])]
    if "shape" in table or "shapes" not in table:
        table["shape"] = _outline(what, table.get("shape"))
    if "copies" in table:
        table["copies"] = copies_text(table["copies"])
    if "rules" in table:
        table["rules"] = rule_names(table["rules"])
    if "cost" in table:
        table["cost"] = decimal_text(what, table["cost"])
    return table


def _outline(what: str, shape: Any) -> str:
    if isinstance(shape, str):
        return shape
    if is_sparse(shape):
        raise TypeError(f"{what} is a sparse matrix: give its cells, or a dense array")
    rows = _nested(shape)
    if not isinstance(rows, list | tuple) or not all(isinstance(row, list | tuple) for row in rows):
        raise TypeError(f"{what} must be cells such as [(0, 0), (1, 0)], or an array of 0 and 1")
    cells = rows if isinstance(shape, Set) or _are_cells(what, rows) else _cells_of_array(what, rows)
    for cell in cells:
        if any(type(number) is not int for number in cell):
            raise InputError(f"{what} has the cell {cell}, whose coordinates are not integers")
    if not cells:
        raise InputError(f"{what} has no cells")
    return " ".join(f"[{','.join(map(str, cell))}]" for cell in cells)


def _nested(value: Any, depth: int = 3) -> Any:
    """Plain lists and numbers in place of arrays and iterators. Tuples stay tuples."""
    if isinstance(value, int | float | str | bytes):
        return value
    if is_array(value):
        return (value if hasattr(value, "tolist") else value.__array__()).tolist()
    if depth == 0 or not isinstance(value, Iterable):
        return value
    # The numbers of a cell or a row need an order.
    if isinstance(value, Set) and depth < 3:
        return None
    parts = [_nested(part, depth - 1) for part in value]
    return tuple(parts) if isinstance(value, tuple) else parts


def _are_cells(what: str, rows: Any) -> bool:
    """Whether these are coordinates, and not the rows of an array."""
    numbers = [number for row in rows for number in row]
    if any(len(row) not in (2, 3) for row in rows) or not set(map(type, numbers)) <= {int, float}:
        return False
    if all(isinstance(row, tuple) for row in rows) or not set(numbers) <= {0, 1}:
        return True
    if float in map(type, numbers):
        return False
    # Cells never repeat, and are commonly counted from 0.
    if len(set(map(tuple, rows))) == len(rows) and not any(map(min, zip(*rows, strict=False))):
        raise InputError(
            f"{what} may be cells or an array: write cells as tuples, or an array with True and False"
        )
    return False


def _cells_of_array(what: str, rows: Any) -> list[tuple[int, ...]]:
    """The last index is x."""
    has_layers = bool(rows[0]) and isinstance(rows[0][0], list | tuple)
    layers = rows if has_layers else [rows]
    cells: list[tuple[int, ...]] = []
    for z, layer in enumerate(layers):
        for y, row in enumerate(layer):
            if not isinstance(row, list | tuple) or len(row) != len(layers[0][0]):
                raise InputError(f"{what} has rows of different lengths")
            for x, value in enumerate(row):
                cell = (x, y, z) if has_layers else (x, y)
                if not isinstance(value, Hashable) or value not in {0, 1}:
                    raise InputError(
                        f"{what} is neither whole coordinates nor an array of 0 and 1: {cell} is {value!r}"
                    )
                if value:
                    cells.append(cell)
    return cells
