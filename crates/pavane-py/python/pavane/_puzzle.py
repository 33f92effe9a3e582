"""Packing puzzles, and pieces that lie on their boards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias, Unpack, overload

from pavane import _native
from pavane._errors import InputError
from pavane._grid import EMPTY, OFF_BOARD, Grid, on_grid
from pavane._options import Name, Rules, Shape
from pavane._reading import Origin, read, read_text

Cells: TypeAlias = Iterable[Sequence[int]]
Position: TypeAlias = Mapping[str, Cells] | Iterable[tuple[str, Cells]] | str
"""Pieces on a board: each one's name and cells, as in an `Arrangement`, or a drawing of them."""
_Laid: TypeAlias = tuple[str, Sequence[Sequence[int]], Sequence[str]]
"""A piece's name, its cells and its colours, as the native code has them."""
_Step: TypeAlias = bytes | list[_Laid]
"""What was given. A text is kept as it is, since it may also choose the cells that stay open."""


class Placement(NamedTuple):
    """A piece where it lies.

    Attributes:
        name: The name of the piece.
        cells: The cells that it covers, each (x, y) or (x, y, z), with y running down the page.
    """

    name: str
    cells: tuple[tuple[int, ...], ...]


class Puzzle:
    """A board, its pieces and its rules. It never changes, so threads can share it, and it can be pickled."""

    __module__ = "pavane"

    def __init__(self, name: Name | Shape, **rules: Unpack[Rules]) -> None:
        """Takes a size such as "6x10", the path of a TOML file, a picture or a BurrTools file, or a board.

        A board is a picture on one line such as "####/.#..", cells as tuples (x, y) or (x, y, z), or an array
        of 0 and 1 whose last index is x. These keywords replace what a file says:

            pieces   a built-in set such as "soma" or "pentominoes:F,Y", a puzzle file, a list of those and
                     of shapes, or a dictionary of names and shapes; by default the pentominoes
            board    a size, a named board such as "aztec-4", or a picture's file
            copies   how often each piece is used: 2, "any", or the least and the most such as (0, 1)
            flips    whether pieces may be mirrored
            turns    whether pieces may be turned
            gaps     whether cells may stay empty
            lattice  "square", "cube", "hex", "triangle", "sphere" or "prism"
            wrap     the axes along which a box closes on itself, such as "x" or "xy"
            rules    further rules, such as "no-touching" or ["fault-free", "on-edge"]
            leave    the labelled cells that stay open, such as "Dec,25"
            problem  which problem of a BurrTools file, from 1
            format   how to read a file, if not by its name and content
        """
        self._input, self._origin = read(name, rules)
        self._steps: tuple[_Step, ...] = ()
        if not self._input.is_puzzle():
            raise InputError(f"{name} is read as DLX text or the like, which is no puzzle: use pavane.load")

    @classmethod
    def _wrap(cls, native: _native.Input, origin: Origin, steps: tuple[_Step, ...] = ()) -> Self:
        puzzle = cls.__new__(cls)
        puzzle._input = native
        puzzle._origin = origin
        puzzle._steps = steps
        return puzzle

    @classmethod
    def from_toml(cls, text: str, **rules: Unpack[Rules]) -> Self:
        """Reads the text of a puzzle file."""
        return cls._wrap(*read_text(text, "toml", rules))

    @classmethod
    def from_picture(cls, text: str, **rules: Unpack[Rules]) -> Self:
        """Reads a picture of a board, with `#` for a cell."""
        return cls._wrap(*read_text(text, "picture", rules))

    def given(self, position: Position) -> Self:
        """A new puzzle, with these pieces laid on the board as well.

        `position` is an `Arrangement`, a dictionary or pairs of names and cells, or a drawing as `print`
        gives one. A piece that breaks a rule raises `InputError`. The board's symmetries no longer apply to
        the new puzzle, so its count has no `distinct` unless that is asked for.
        """
        if isinstance(position, str):
            return self._with_text(position.encode())
        pairs = position.items() if isinstance(position, Mapping) else position
        added = (pairs if isinstance(pairs, Arrangement) else Arrangement(self, pairs))._laid()
        # Pieces that are laid one call after another need only one step.
        steps = self._steps[:-1] if self._steps and isinstance(self._steps[-1], list) else self._steps
        native = self._input.with_position(added)
        return self._wrap(native, self._origin, (*steps, native.position()))

    def _with_text(self, text: bytes) -> Self:
        return self._wrap(self._input.with_text(text), self._origin, (*self._steps, text))

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value for name, value in vars(self).items() if name not in ("_input", "cells", "pieces")
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        native = self._origin.read()
        for step in self._steps:
            native = native.with_text(step) if isinstance(step, bytes) else native.with_position(step)
        self._input = native

    @cached_property
    def cells(self) -> tuple[tuple[int, ...], ...]:
        """The board's cells in reading order, each (x, y) or (x, y, z)."""
        return tuple(map(tuple, self._input.cells()))

    @cached_property
    def pieces(self) -> tuple[str, ...]:
        """The names of the pieces."""
        return tuple(self._input.piece_names())

    @property
    def position(self) -> Arrangement:
        """The pieces that `given` has laid."""
        return Arrangement._of(self, self._input.position())

    @property
    def notes(self) -> list[str]:
        """Warnings of likely mistakes, and the reason if a short argument shows that there is no solution."""
        return self._input.notes()

    def svg(self, arrangements: Iterable[Arrangement] = ()) -> str:
        """An SVG document: a numbered sheet of the arrangements, or with none the board as it stands."""
        return self._input.svg([one._laid() for one in list(arrangements) or [self.position]])

    def _solution(self, options: list[int]) -> Arrangement:
        return Arrangement._of(self, self._input.placements(options))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        laid = f"\n\n{self.position}" if self.position else ""
        return self._input.show().rstrip("\n") + laid


class Arrangement(Sequence[Placement]):
    """A solution or a position, as a sequence of `Placement`s. It prints as a drawing of the board.

    Two are equal if they have the same placements in the same colours, in any order.
    """

    __module__ = "pavane"

    def __init__(self, puzzle: Puzzle, placements: Iterable[tuple[str, Cells]]) -> None:
        self._puzzle = puzzle
        self._placements = tuple(Placement(name, tuple(map(tuple, cells))) for name, cells in placements)
        self._colours: tuple[tuple[str, ...], ...] = ((),) * len(self._placements)

    @classmethod
    def _of(cls, puzzle: Puzzle, laid: Sequence[_Laid]) -> Self:
        arrangement = cls(puzzle, ((name, cells) for name, cells, _ in laid))
        arrangement._colours = tuple(tuple(colours) for _, _, colours in laid)
        return arrangement

    def _laid(self) -> list[_Laid]:
        return [(name, cells, colours) for (name, cells), colours in zip(self, self._colours, strict=True)]

    @property
    def colours(self) -> tuple[tuple[str, ...], ...]:
        """For each placement, the piece's colour on each of its cells.

        A placement has none unless the piece could cover those cells with its colours in several ways.
        """
        return self._colours

    def grid(self, *, by_copy: bool = False) -> Grid:
        """A numpy array, indexed [y, x] or [z, y, x], of the piece on each cell.

        A piece is given by its index in `Puzzle.pieces`. With `by_copy=True` it is given by its index in this
        arrangement, which tells its copies apart. An empty cell is -1, and a place off the board is -2.
        """
        import numpy

        puzzle = self._puzzle
        pieces = {name: index for index, name in enumerate(puzzle.pieces)}
        numbers = range(len(self)) if by_copy else (pieces[name] for name, _ in self)
        owners = {cell: number for number, (_, cells) in zip(numbers, self, strict=True) for cell in cells}
        values = numpy.array([owners.get(cell, EMPTY) for cell in puzzle.cells], numpy.int32)
        return on_grid(puzzle.cells, values, OFF_BOARD)

    def svg(self) -> str:
        """An SVG document of the board with these pieces on it."""
        return self._puzzle.svg([self])

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._puzzle._input.text(self._laid()).rstrip("\n")

    def __repr__(self) -> str:
        return f"<Arrangement\n{self}\n>"

    @overload
    def __getitem__(self, index: int) -> Placement: ...
    @overload
    def __getitem__(self, index: slice) -> Arrangement: ...
    def __getitem__(self, index: int | slice) -> Placement | Arrangement:
        if isinstance(index, slice):
            return Arrangement._of(self._puzzle, self._laid()[index])
        return self._placements[index]

    def __iter__(self) -> Iterator[Placement]:
        return iter(self._placements)

    def __len__(self) -> int:
        return len(self._placements)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Arrangement) and set(self._laid()) == set(other._laid())

    def __hash__(self) -> int:
        return hash(frozenset(self._laid()))
