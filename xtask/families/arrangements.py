"""Sequences, and pieces on a chessboard."""

from .dlx import Problem, name
from .geometry import Cell, cells


def langford(n: int) -> Problem:
    """Langford pairs (A014552), without reversals; there are none unless n mod 4 is 0 or 3."""
    kept_left = n - 1 + n % 2
    options = [
        [name("d", digit), name("s", slot), name("s", slot + digit + 1)]
        for digit in range(1, n + 1)
        for slot in range(2 * n - digit - 1)
        if digit != kept_left or 2 * slot < 2 * n - digit - 2
    ]
    return Problem(options)


def queens(n: int) -> Problem:
    """n queens (A000170), with the ranks and files in organ-pipe order."""
    order = sorted(range(n), key=lambda line: abs(2 * line - n + 1))
    options = [
        [name("r", r), name("c", c), name("a", r + c), name("b", r - c + n)] for r in order for c in order
    ]
    return Problem(options, "ab", {name(way, line): "" for line in order for way in "rc"})


def knights(n: int, k: int) -> Problem:
    """Exactly k knights that occupy or attack every square of an n x n board (A006075, A006076)."""

    def reaches(a: Cell, b: Cell) -> bool:
        return a == b or abs((a[0] - b[0]) * (a[1] - b[1])) == 2

    board = cells(n, n)
    options = [["k"] + [name("c", *b) for b in board if reaches(a, b)] for a in board]
    return Problem(options, bounds={"k": str(k)} | {name("c", *cell): "1:9" for cell in board})


def pigeons(n: int) -> Problem:
    """n + 1 pigeons in n holes."""
    return Problem([[name("p", pigeon), name("h", hole)] for pigeon, hole in cells(n + 1, n)], "h")
