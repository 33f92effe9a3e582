"""Sequences, and pieces on a chessboard."""

from .dlx import Problem, name, weighted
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


def skolem(n: int) -> Problem:
    """Skolem sequences (A004075): the two copies of k are k apart."""
    places = ((k, at) for k in range(1, n + 1) for at in range(2 * n - k))
    return Problem([[name("k", k), name("p", at), name("p", at + k)] for k, at in places])


def intervals(n: int) -> Problem:
    """All-interval series: an order of 0 to n - 1 whose steps all differ in size (CSPLib 7)."""
    notes = [[name("p", at), name("v", value), f"x{at}:{value}"] for at, value in cells(n, n)]
    steps = [
        [name("s", at), name("d", abs(a - b)), f"x{at}:{a}", f"x{at + 1}:{b}"]
        for at, a, b in cells(n - 1, n, n)
        if a != b
    ]
    return Problem(notes + steps, "x")


def magic(n: int) -> Problem:
    """Magic squares, with each number as a weight on its lines (CSPLib 19)."""
    options = []
    for row, column, below in cells(n, n, n * n):
        diagonals = ["d0"] * (row == column) + ["d1"] * (row + column == n - 1)
        lines = dict.fromkeys([name("r", row), name("c", column), *diagonals], below + 1)
        options.append([name("p", row, column), name("v", below), *weighted(lines)])
    every_line = [name(initial, at) for initial in "rc" for at in range(n)] + ["d0", "d1"]
    return Problem(options, bounds=dict.fromkeys(every_line, str(n * (n * n + 1) // 2)))
