"""Packings of polyominoes, polycubes and squares."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from .dlx import Problem, name
from .geometry import Cell, Shape, around, cells, connected_sets, normal, pack, placements, polyforms

DOMINO = ((0, 0), (0, 1))
Y_PENTACUBE = ((0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 0, 0), (1, 1, 0))


def mutilated(n: int) -> Problem:
    """Dominoes on an n x n board without two opposite corners."""
    return Problem(list(placements(DOMINO, cells(n, n)[1:-1])))


def ypentacubes(*size: int) -> Problem:
    """A box of Y pentacubes; 5 5 5 has 1264 x 48 solutions."""
    return Problem(list(placements(Y_PENTACUBE, cells(*size))))


def hexominoes() -> Problem:
    """The 35 hexominoes in a 15 x 15 square with a central 3 x 5 hole."""
    board = [cell for cell in cells(15, 15) if abs(cell[0] - 7) > 1 or abs(cell[1] - 7) > 2]
    return Problem(pack(polyforms(6, 2), board))


def heptominoes() -> Problem:
    """The 107 heptominoes without a hole, in a 107 x 7 rectangle."""
    hole = (1, 1)
    solid = [shape for shape in polyforms(7, 2) if hole in shape or not set(around(hole)) <= set(shape)]
    return Problem(pack(solid, cells(107, 7)))


def pentacubes(*size: int) -> Problem:
    """The 28 pentacubes other than the straight one, in a box of 140 cells."""
    return Problem(pack([shape for shape in polyforms(5, 3) if max(map(max, shape)) < 4], cells(*size)))


def partridge(n: int) -> Problem:
    """k squares of side k, for each k up to n, in one square (TAOCP 7.2.2.1); the least n is 8."""
    side = n * (n + 1) // 2
    options = [
        [name("k", k)] + [name("c", top + r, left + c) for r, c in cells(k, k)]
        for k in range(n, 0, -1)
        for top, left in cells(side - k + 1, side - k + 1)
    ]
    return Problem(options, bounds={name("k", k): str(k) for k in range(1, n + 1)})


def rectangles(width: int, height: int, count: int, seed: int) -> Problem:
    """A sheet cut at random into rectangles, which may turn (after Hopper and Turton)."""
    random = Random(seed)
    pieces = [(width, height)]
    while len(pieces) < count:
        pieces.sort(key=lambda piece: piece[0] * piece[1] * random.uniform(0.5, 1))
        short, long = sorted(pieces.pop())
        cut = random.randint(max(1, long // 5), long // 2)
        pieces += [(short, cut), (short, long - cut)]
    copies = Counter((min(piece), max(piece)) for piece in pieces)
    options = [
        [name("p", *piece)] + [name("c", left + x, top + y) for x, y in cells(across, down)]
        for piece in copies
        for across, down in sorted({piece, piece[::-1]})
        for left, top in cells(width - across + 1, height - down + 1)
    ]
    return Problem(options, bounds={name("p", *piece): str(number) for piece, number in copies.items()})


def rectify(arm: int, rows: int, columns: int) -> Problem:
    """A rectangle of copies of one polyomino: a bar of `arm` cells with one more beside its second."""
    return Problem(list(placements((*((0, at) for at in range(arm)), (1, 1)), cells(rows, columns))))


def floor(side: int, holes: int, seed: int) -> Problem:
    """Dominoes on a square from which some have been taken at random."""
    taken = set(Random(seed).sample(cells(side, side // 2), holes))
    return Problem(
        list(placements(DOMINO, [(r, c) for r, c in cells(side, side) if (r, c // 2) not in taken]))
    )


def lozenges(side: int) -> Problem:
    """Lozenges in a regular hexagon, which MacMahon's formula counts (OEIS A008793)."""
    spots = cells(2 * side, 2 * side)
    ups = [spot for spot in spots if side <= sum(spot) < 3 * side]
    downs = {spot for spot in spots if side <= sum(spot) + 1 < 3 * side}
    pairs = [((x, y), down) for x, y in ups for down in ((x, y), (x - 1, y), (x, y - 1)) if down in downs]
    return Problem([[name("u", *up), name("d", *down)] for up, down in pairs])


def polyhexes(order: int, rows: int, columns: int) -> Problem:
    """Every polyhex of an order in a parallelogram: 5 10 11 has the 22 pentahexes."""

    def images(shape: Sequence[Cell]) -> list[Shape]:
        turned = [normal(shape)]
        for _ in range(5):
            turned.append(normal([(-y, x + y) for x, y in turned[-1]]))
        return sorted({*turned, *(normal([(y, x) for x, y in image]) for image in turned)})

    def later_neighbours(cell: Cell) -> list[Cell]:
        x, y = cell
        return [near for near in [*around(cell), (x + 1, y - 1), (x - 1, y + 1)] if near > (0, 0)]

    origin: Cell = (0, 0)
    fixed = connected_sets(origin, later_neighbours, order)
    shapes = sorted({images(shape)[0] for shape in fixed if len(shape) == order})
    options = [
        [name("p", piece), *(name("c", left + x, top + y) for x, y in image)]
        for piece, shape in enumerate(shapes)
        for image in images(shape)
        for left, top in cells(columns - max(x for x, _ in image), rows - max(y for _, y in image))
    ]
    return Problem(options)


def squared(which: int) -> Problem:
    """Perfect squared rectangles: Moron's 33 x 32 (1) and 65 x 47 (2), and 57 x 55 (3)."""
    width, height, sides = [
        (33, 32, [18, 15, 14, 10, 9, 8, 7, 4, 1]),
        (65, 47, [25, 24, 23, 22, 19, 17, 11, 6, 5, 3]),
        (57, 55, [30, 27, 25, 17, 15, 13, 11, 8, 3, 2]),
    ][which - 1]
    options = [
        [name("p", side)] + [name("c", left + x, top + y) for x, y in cells(side, side)]
        for side in sides
        for left, top in cells(width - side + 1, height - side + 1)
    ]
    return Problem(options)
