"""Cells and shapes on the square and cube lattices."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations, product
from math import prod
from typing import TypeVar

from .dlx import Option, name

Cell = tuple[int, ...]
Shape = tuple[Cell, ...]
Vertex = TypeVar("Vertex")


def cells(*size: int) -> list[Cell]:
    return list(product(*map(range, size)))


def around(cell: Cell) -> list[Cell]:
    return [(*cell[:axis], at + step, *cell[axis + 1 :]) for axis, at in enumerate(cell) for step in (-1, 1)]


def connected_sets(
    start: Vertex, near: Callable[[Vertex], list[Vertex]], limit: int
) -> Iterator[list[Vertex]]:
    """Every connected set of at most `limit` vertices that holds `start`, once each (Redelmeier)."""

    def grow(part: list[Vertex], untried: list[Vertex], seen: set[Vertex]) -> Iterator[list[Vertex]]:
        while untried:
            bigger = [*part, untried.pop()]
            yield bigger
            if len(bigger) < limit:
                new = [vertex for vertex in near(bigger[-1]) if vertex not in seen]
                yield from grow(bigger, untried + new, seen | set(new))

    return grow([], [start], {start})


def relative(cell: Cell, origin: Cell) -> Cell:
    return tuple(at - zero for at, zero in zip(cell, origin, strict=True))


def normal(shape: Sequence[Cell]) -> Shape:
    corner = tuple(min(axis) for axis in zip(*shape, strict=True))
    return tuple(sorted(relative(cell, corner) for cell in shape))


def orientations(shape: Sequence[Cell]) -> list[Shape]:
    """With flips in the plane, and without in space."""
    dimensions = len(shape[0])
    found = set()
    for axes, signs in product(permutations(range(dimensions)), product((1, -1), repeat=dimensions)):
        is_rotation = prod(signs) == (-1) ** sum(a > b for a, b in combinations(axes, 2))
        if dimensions == 2 or is_rotation:
            moves = list(zip(axes, signs, strict=True))
            found.add(normal([tuple(cell[axis] * sign for axis, sign in moves) for cell in shape]))
    return sorted(found)


def polyforms(order: int, dimensions: int) -> list[Shape]:
    origin = (0,) * dimensions
    fixed = connected_sets(origin, lambda cell: [near for near in around(cell) if near > origin], order)
    return sorted({orientations(shape)[0] for shape in fixed if len(shape) == order})


def placements(shape: Shape, board: list[Cell]) -> Iterator[Option]:
    names = {cell: name("c", *cell) for cell in board}
    for turned in orientations(shape):
        steps = [relative(cell, turned[0]) for cell in turned]
        for at in board:
            placed = [names.get(tuple(map(int.__add__, at, step)), "") for step in steps]
            if all(placed):
                yield placed


def pack(shapes: list[Shape], board: list[Cell]) -> list[Option]:
    """The options for placing each shape once."""
    return [
        [name("p", at), *placed] for at, shape in enumerate(shapes) for placed in placements(shape, board)
    ]
