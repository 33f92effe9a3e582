"""Block designs and schedules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from .dlx import Option, Problem, name, remaining, short_name, weighted
from .geometry import cells

Block = tuple[int, ...]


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


def design(t: int, v: int, k: int, index: int) -> Problem:
    """Simple t-(v, k, index) designs, with no group: 3 v 4 1 are Steiner quadruple systems."""
    options = [
        [short_name("t", *part) for part in combinations(block, t)] for block in combinations(range(v), k)
    ]
    return Problem(options, bounds={short_name("t", *part): str(index) for part in combinations(range(v), t)})


def orbits(blocks: Iterable[Block], generators: list[list[int]]) -> list[list[Block]]:
    seen: set[Block] = set()
    found = []
    for first in blocks:
        if first in seen:
            continue
        seen.add(first)
        orbit = [first]
        for block in orbit:
            images = {tuple(sorted(generator[point] for point in block)) for generator in generators}
            orbit += sorted(images - seen)
            seen |= images
        found.append(orbit)
    return found


def kramer(t: int, v: int, k: int, index: int, multiplier: int) -> Problem:
    """Simple t-(v, k, index) designs that x + 1 and multiplier * x keep, with weights (Kramer and Mesner)."""
    generators = [[(x + 1) % v for x in range(v)], [multiplier * x % v for x in range(v)]]
    rows = orbits(combinations(range(v), t), generators)
    row_of = {part: row for row, orbit in enumerate(rows) for part in orbit}
    options = []
    for orbit in orbits(((0, *rest) for rest in combinations(range(1, v), k - 1)), generators):
        met = Counter(row_of[part] for part in combinations(orbit[0], t))
        weights = {name("t", row): times * len(orbit) // len(rows[row]) for row, times in met.items()}
        if max(weights.values()) <= index:
            options.append(weighted(weights))
    return Problem(options, bounds={name("t", row): str(index) for row in range(len(rows))})


def perfectcode(letters: int, length: int) -> Problem:
    """Perfect codes that correct one error: Hamming balls that tile the words of a length."""
    names = {word: name("w", number) for number, word in enumerate(cells(*[letters] * length))}

    def ball(word: Block) -> Option:
        changes = ((at, letter) for at, letter in cells(length, letters) if letter != word[at])
        return [names[word]] + [names[(*word[:at], letter, *word[at + 1 :])] for at, letter in changes]

    return Problem([ball(word) for word in names])


def tournament(teams: int) -> Problem:
    """A round robin in which each team plays once a week, and at most twice in a period (CSPLib 26)."""
    options = [
        [name("g", *game), name("s", week, period)]
        + [word for team in game for word in (name("w", week, team), name("p", period, team))]
        for game in combinations(range(teams), 2)
        for week, period in cells(teams - 1, teams // 2)
    ]
    return Problem(options, bounds={name("p", *key): "1:2" for key in cells(teams // 2, teams)})
