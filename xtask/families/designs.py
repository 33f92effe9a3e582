"""Block designs and schedules."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from .dlx import Option, Problem, name, remaining
from .geometry import cells


def pairs(initial: str, block: Iterable[int]) -> Option:
    return [name(initial, *pair) for pair in combinations(sorted(block), 2)]


def triples(n: int) -> Problem:
    """Steiner triple systems on n points, with nothing fixed (A001201; classes A030129)."""
    return Problem([pairs("e", block) for block in combinations(range(n), 3)])


def steiner(n: int) -> Problem:
    """Steiner triple systems on n points, the blocks through points 0 and 1 fixed (Kaski and Pottonen)."""
    through_0 = [(0, i, i + 1) for i in range(1, n, 2)]
    through_1 = [(1, i, i + 1) for i in range(4, n - 1, 2)] + [(1, 3, n - 1)]
    return Problem(remaining(triples(n).options, [pairs("e", block) for block in through_0 + through_1]))


def golfers(groups: int, size: int, weeks: int) -> Problem:
    """Social golfers (CSPLib 10), with the first week fixed; 5 3 7 is Kirkman's schoolgirls."""

    def meeting(week: int, group: Sequence[int]) -> Option:
        return [name("g", week, player) for player in group] + pairs("m", group)

    players = groups * size
    given = [meeting(0, range(first, first + size)) for first in range(0, players, size)]
    options = [
        meeting(week, group)
        for week in range(1, weeks)
        for group in combinations(range(players), size)
        # Golfer 0 meets the second group in order.
        if group[0] or week > size or size + week - 1 in group
    ]
    all_meet = weeks * (size - 1) == players - 1
    return Problem(remaining(options, given), "" if all_meet else "m")


def orthogonal(n: int) -> Problem:
    """A pair of orthogonal Latin squares of order n, with both first rows and one first column fixed."""

    def cell(*values: int) -> Option:
        return [name(initial, *pair) for initial, pair in zip("abcdef", combinations(values, 2), strict=True)]

    options = [cell(r, c, first, second) for r, c, first, second in cells(n, n, n, n) if c or first == r]
    return Problem(remaining(options, [cell(0, i, i, i) for i in range(n)]))
