"""Square tiles whose edges must match in colour."""

from itertools import product
from random import Random
from string import ascii_letters, digits

from .dlx import Problem, name
from .geometry import cells

COLOURS = digits + ascii_letters
# The colours of the sides, clockwise from the top.
Tile = tuple[int, ...]


def sides(r: int, c: int) -> list[str]:
    return [name("h", r, c), name("v", r, c + 1), name("h", r + 1, c), name("v", r, c)]


def turns(tile: Tile) -> list[Tile]:
    return sorted({tile[k:] + tile[:k] for k in range(4)})


def match_edges(tiles: list[Tile], rows: int, columns: int, *, zero_inside: bool) -> Problem:
    """Tiles turned to match their neighbours, with colour 0 on the rim."""
    options = []
    for (r, c), (number, tile) in product(cells(rows, columns), enumerate(tiles)):
        on_rim = r == 0, c == columns - 1, r == rows - 1, c == 0
        for turned in turns(tile):
            edges = list(zip(sides(r, c), turned, on_rim, strict=True))
            if all(colour == 0 if outer else colour or zero_inside for _, colour, outer in edges):
                inner = [f"{side}:{COLOURS[colour]}" for side, colour, outer in edges if not outer]
                options.append([name("c", r, c), name("t", number), *inner])
    return Problem(options, "hv")


def macmahon(rows: int, columns: int) -> Problem:
    """MacMahon's 24 three-coloured squares with a border of one colour; 4 6 has 13328 x 8 solutions."""
    tiles = sorted({turns(tile)[0] for tile in cells(3, 3, 3, 3)})
    return match_edges(tiles, rows, columns, zero_inside=True)


def eternity(n: int, frame: int, inner: int, seed: int) -> Problem:
    """A planted n x n edge-matching puzzle like Eternity II, with so many frame and inner colours."""
    rng, colour = Random(seed), {}
    for along, across in cells(n, n + 1):
        for side in name("h", across, along), name("v", along, across):
            if across in (0, n):
                colour[side] = 0
            elif along in (0, n - 1):
                colour[side] = 1 + rng.randrange(frame)
            else:
                colour[side] = 1 + frame + rng.randrange(inner)
    tiles = [tuple(colour[side] for side in sides(r, c)) for r, c in cells(n, n)]
    return match_edges(rng.sample(tiles, n * n), n, n, zero_inside=False)
