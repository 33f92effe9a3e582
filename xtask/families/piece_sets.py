"""The built-in sets that random puzzles draw on. Their pieces keep these names in every release."""

from collections.abc import Sequence
from typing import NamedTuple


class PieceSet(NamedTuple):
    name: str
    cells: int
    pieces: Sequence[str]


def numbered(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]


# For each lattice, from the smallest pieces to the largest.
SETS = {
    "square": [
        PieceSet("trominoes", 3, "IL"),
        PieceSet("tetrominoes", 4, "ILOST"),
        PieceSet("one-sided-tetrominoes", 4, "IJLOSTZ"),
        PieceSet("pentominoes", 5, "FILNPTUVWXYZ"),
        PieceSet("one-sided-pentominoes", 5, "FfILlNnPpTUVWXYyZz"),
        PieceSet("hexominoes", 6, numbered(35)),
    ],
    "cube": [
        PieceSet("tricubes", 3, "IL"),
        PieceSet("tetracubes", 4, "ILOSTABP"),
        PieceSet("pentominoes", 5, "FILNPTUVWXYZ"),
        PieceSet("pentacubes", 5, [*"FILNPTUVWXYZ", *numbered(17)]),
    ],
    "hex": [
        PieceSet("trihexes", 3, "AIV"),
        PieceSet("tetrahexes", 4, "IJOPSUY"),
        PieceSet("one-sided-tetrahexes", 4, "BDIJLNOSYZ"),
        PieceSet("pentahexes", 5, numbered(22)),
    ],
    "triangle": [
        PieceSet("tetriamonds", 4, "CIT"),
        PieceSet("pentiamonds", 5, "CILP"),
        PieceSet("hexiamonds", 6, "CEFGHIJOPSVX"),
        PieceSet("one-sided-hexiamonds", 6, "CEFfGgHhIiJjOPpSsVX"),
        PieceSet("heptiamonds", 7, numbered(24)),
    ],
}
# A piece that fits almost anywhere, to mix with the others.
FILLERS = {"square": "dominoes", "cube": "dicubes", "hex": "dihexes", "triangle": "diamonds"}
