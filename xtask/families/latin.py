"""Latin squares and sudokus."""

from random import Random

from .dlx import Option, Problem, name, remaining
from .geometry import cells

# Swaps of a cycle for each cell of a random grid: enough to hide the grid that they start from.
STIRS = 20


def entry(row: int, column: int, symbol: int, box: int = 0) -> Option:
    option = [name("p", row, column), name("r", row, symbol), name("c", column, symbol)]
    return [*option, name("b", row // box * box + column // box, symbol)] if box else option


def entries(n: int, box: int = 0) -> list[Option]:
    return [entry(row, column, symbol, box) for row, column, symbol in cells(n, n, n)]


def matched_row(free: list[set[int]], rng: Random) -> list[int]:
    """A different free symbol for each column, found by augmenting paths."""
    owner: dict[int, int] = {}

    def augment(column: int, seen: set[int]) -> bool:
        for symbol in rng.sample(sorted(free[column]), len(free[column])):
            if symbol not in seen:
                seen.add(symbol)
                if symbol not in owner or augment(owner[symbol], seen):
                    owner[symbol] = column
                    return True
        return False

    for column in rng.sample(range(len(free)), len(free)):
        augment(column, set())
    return sorted(owner, key=owner.__getitem__)


def random_grid(n: int, rng: Random, box: int = 0) -> list[list[int]]:
    """A Latin square or a sudoku grid, stirred by swaps along cycles between two rows or two columns."""
    if box:
        grid = [[(row % box * box + row // box + column) % n for column in range(n)] for row in range(n)]
    else:
        # Swaps of cycles cannot leave a cyclic square of prime order, so the start is random too.
        grid, free = [], [set(range(n)) for _ in range(n)]
        for _ in range(n):
            grid.append(matched_row(free, rng))
            for symbols, used in zip(free, grid[-1], strict=True):
                symbols.remove(used)
    for _ in range(STIRS * n * n):
        band = rng.randrange(n // (box or n)) * box
        upper, lower = (grid[band + row] for row in rng.sample(range(box or n), 2))
        cycle = [rng.randrange(n)]
        while (column := upper.index(lower[cycle[-1]])) != cycle[0]:
            cycle.append(column)
        for column in cycle:
            upper[column], lower[column] = lower[column], upper[column]
        grid = [list(line) for line in zip(*grid, strict=True)]
    return grid


def with_blanks(n: int, blanks: int, seed: int, box: int = 0) -> Problem:
    rng = Random(seed)
    grid = random_grid(n, rng, box)
    given = [entry(r, c, grid[r][c], box) for r, c in rng.sample(cells(n, n), n * n - blanks)]
    return Problem(remaining(entries(n, box), given))


def squares(n: int) -> Problem:
    """Latin squares of order n, with nothing fixed (OEIS A002860; main classes A003090)."""
    return Problem(entries(n))


def latin(n: int) -> Problem:
    """Reduced Latin squares of order n (OEIS A000315)."""
    given = [entry(0, i, i) for i in range(n)] + [entry(i, 0, i) for i in range(n)]
    return Problem(remaining(entries(n), given))


def grids(rows: int, columns: int) -> Problem:
    """Sudoku grids whose boxes have this size, with nothing fixed."""
    n = rows * columns
    return Problem(
        [[*entry(r, c, s), name("b", r // rows * rows + c // columns, s)] for r, c, s in cells(n, n, n)]
    )


def quasigroup(n: int, blanks: int, seed: int) -> Problem:
    """A Latin square with holes (Achlioptas, Gomes, Kautz and Selman); hardest near 1.6 n^1.55 blanks."""
    return with_blanks(n, blanks, seed)


def sudoku(box: int, blanks: int, seed: int) -> Problem:
    """A sudoku of side box^2, with blanks punched at random in a random grid."""
    return with_blanks(box * box, blanks, seed, box)
