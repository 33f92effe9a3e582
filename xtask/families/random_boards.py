"""Random boards: boxes, strips, and either with a ragged rim and holes."""

from dataclasses import dataclass
from math import ceil, prod
from random import Random

from .geometry import Cell, cells

# Of the cells that an irregular board loses, this share become holes and the rest leave its rim.
HOLE_SHARE = 0.3


@dataclass
class Board:
    area: int
    # A size or a list of coordinates, as the value of the key `board`.
    toml: str


@dataclass
class Outline:
    lattice: str
    # The short sides of a strip. A box has none, and grows every way.
    section: list[int]
    # The share of the box that the board lacks.
    missing: float

    def board(self, area: int, multiple: int, rng: Random) -> Board:
        """A board of about this area, which is made a multiple of `multiple`."""
        per_place = 2 if self.lattice == "triangle" else 1
        places = area / (1 - self.missing) / per_place
        size = self.section or short_sides(places, 3 if self.lattice == "cube" else 2)
        size = [*size, ceil(places / prod(size))]
        if not self.missing:
            while prod(size) * per_place % multiple:
                size[-1] += 1
            return Board(prod(size) * per_place, '"' + "x".join(map(str, size)) + '"')
        area = max(area - area % multiple, multiple)
        kept = eroded([*size[:-1], size[-1] * per_place], area, rng)
        return Board(len(kept), str([self.coordinates(cell) for cell in kept]))

    def coordinates(self, cell: Cell) -> list[int]:
        if self.lattice == "triangle":
            row, column = cell
            return [column - row, row]
        return list(reversed(cell))


def draw_outline(lattice: str, rng: Random) -> Outline:
    section = [rng.randint(2, 3), rng.randint(2, 4)] if lattice == "cube" else [rng.randint(3, 7)]
    return Outline(lattice, rng.choice([section, []]), rng.choice([0, 0, 0, 0.08, 0.2]))


def short_sides(places: float, dimensions: int) -> list[int]:
    """All sides but the last of a box that is nearly a square or a cube."""
    sides: list[int] = []
    for left in range(dimensions, 1, -1):
        sides.append(max(2, round((places / prod(sides)) ** (1 / left) - 0.25)))
    return sides


def eroded(size: list[int], area: int, rng: Random) -> list[Cell]:
    """What is left of a box once holes, and bites from its corners inwards, bring it down to this area."""
    kept = cells(*size)
    holes = int((len(kept) - area) * HOLE_SHARE)
    for _ in range(holes):
        kept.pop(rng.randrange(len(kept)))

    def remoteness(cell: Cell) -> float:
        offsets = ((2 * at + 1 - side) / side for at, side in zip(cell, size, strict=True))
        return sum(offset * offset for offset in offsets) + rng.random() / 2

    return sorted(sorted(kept, key=remoteness)[:area])
