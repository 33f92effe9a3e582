"""From what a caller names or hands over to an input, and to a way of making a puzzle again."""

import os
import re
from typing import Any, NamedTuple

from pavane import _native
from pavane._errors import InputError
from pavane._options import Name, Rules, Shape, native_rules
from pavane._shapes import puzzle_text, sort_pieces


class Origin(NamedTuple):
    """All that a puzzle was read from. A pickle holds this, and so needs no file."""

    name: str
    content: bytes
    rules: dict[str, Any]

    def read(self) -> _native.Input:
        return _native.Input.read(*self)


def read(board: Name | Shape, rules: Rules) -> tuple[_native.Input, Origin]:
    """An input, and what it was read from.

    A problem's origin leaves out the content, which may be huge: a problem is pickled by its parts.
    """
    if isinstance(board, str) and "\n" in board:
        raise InputError(
            "this is no size or path; for text use Puzzle.from_picture, Puzzle.from_toml or Problem.from_dlx"
        )
    sets, own = sort_pieces(rules.get("pieces"))
    if not isinstance(board, str | os.PathLike):
        return _described(board, own, rules, sets)
    name = os.fsdecode(board)
    format = rules.get("format")
    if format == "size" or (format is None and _native.Input.is_size(name)):
        return _described(name, own, rules, sets) if own else _parsed(name, "size", rules, sets)
    if format in (None, "picture") and _native.Input.is_picture(name):
        return read_text(name, "picture", rules)
    _refuse_own(own)
    checked = native_rules(rules, sets)
    native, content = _native.Input.open(name, checked)
    return native, Origin(name, content, checked)


def read_text(text: str, format: str, rules: Rules) -> tuple[_native.Input, Origin]:
    sets, own = sort_pieces(rules.get("pieces"))
    if own and format == "picture":
        return _described(text, own, rules, sets)
    _refuse_own(own)
    return _parsed(text, format, rules, sets)


def _refuse_own(pieces: dict[str, Any]) -> None:
    if pieces:
        raise InputError(
            "pieces of your own go with a size, cells, an array or Puzzle.from_picture, not a file"
        )


def _parsed(text: str, format: str, rules: Rules, sets: list[str]) -> tuple[_native.Input, Origin]:
    origin = Origin("", text.encode(), {**native_rules(rules, sets), "format": format})
    return origin.read(), origin


def _described(
    board: Shape, own: dict[str, Any], rules: Rules, sets: list[str]
) -> tuple[_native.Input, Origin]:
    """Reads a board and pieces that Python values describe, by way of the text of a puzzle file."""
    if rules.get("board") is not None:
        raise InputError("this is a board already, and only a puzzle file's can be replaced")
    _, piece_files = _native.read_pieces(sets)
    if piece_files:
        _refuse_own(own)
    text = puzzle_text(board, own)
    try:
        return _parsed(text, "toml", rules, sets if sets or own else ["pentominoes"])
    except InputError as error:
        # The caller has never seen the text that a line and a column would point into.
        raise InputError(re.sub(r"^line \d+, column \d+: ", "", str(error))) from None
