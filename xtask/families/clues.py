"""Grid puzzles whose clues are those of a random solution, which need not be the only one."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, permutations
from random import Random

from .dlx import Option, Problem, name, short_name, weighted, with_totals
from .geometry import Cell, around, cells


def runs_of(white: set[Cell]) -> Iterator[list[Cell]]:
    """The longest lines of white cells, across and then down."""
    for down, across in ((0, 1), (1, 0)):
        for r, c in sorted(white):
            if (r - down, c - across) not in white:
                run: list[Cell] = [(r, c)]
                while (after := (run[-1][0] + down, run[-1][1] + across)) in white:
                    run.append(after)
                yield run


def kakuro(side: int, longest: int, seed: int) -> Problem:
    """Kakuro with runs up to a length. An option fills a run, and colours its cells."""
    rng = Random(seed)
    white = set(cells(side, side))
    while long := [run for run in runs_of(white) if len(run) > longest]:
        white.remove(rng.choice(rng.choice(long)[2:-2] or long[0]))
    runs = [run for run in runs_of(white) if len(run) > 1]
    digits: dict[Cell, int] = {}
    for cell in sorted({cell for run in runs for cell in run}):
        seen = {digits.get(other) for run in runs if cell in run for other in run}
        digits[cell] = rng.choice([digit for digit in range(1, 10) if digit not in seen] or [0])
    if 0 in digits.values():
        return kakuro(side, longest, seed + 1000)
    options = [
        [name("r", at), *(f"{name('c', *cell)}:{digit}" for cell, digit in zip(run, filling, strict=True))]
        for at, run in enumerate(runs)
        for chosen in combinations(range(1, 10), len(run))
        if sum(chosen) == sum(digits[cell] for cell in run)
        for filling in permutations(chosen)
    ]
    return Problem(options, "c")


def blocks(number: int, line: list[str], clue: list[int]) -> Iterator[Option]:
    """Each way to lay a block of a nonogram's line, with the gap before it. Its shift is a colour too."""
    slack = len(line) - sum(clue) - len(clue) + 1
    if not clue:
        yield [name("b", number, 0), *(f"{cell}:0" for cell in line)]
    for block, length in enumerate(clue):
        base = sum(clue[:block]) + block
        is_last = block == len(clue) - 1
        for before in range(slack + 1 if block else 1):
            for shift in range(before, slack + 1):
                shifts = [f"s{number}.{block - 1}:{before}"] if block else []
                shifts += [] if is_last else [f"s{number}.{block}:{shift}"]
                span = range(base + before - (block > 0), len(line) if is_last else base + shift + length)
                painted = (f"{line[at]}:{int(0 <= at - base - shift < length)}" for at in span)
                yield [name("b", number, block), *shifts, *painted]


def nonogram(side: int, percent: int, seed: int) -> Problem:
    """A nonogram of a random picture, of which this share is black."""
    rng = Random(seed)
    picture = {name("c", *cell): "#" if rng.randrange(100) < percent else " " for cell in cells(side, side)}
    rows = [[name("c", r, c) for c in range(side)] for r in range(side)]
    options: list[Option] = []
    for number, line in enumerate(rows + [list(column) for column in zip(*rows, strict=True)]):
        options += blocks(
            number, line, [len(block) for block in "".join(map(picture.__getitem__, line)).split()]
        )
    return Problem(options, "cs")


def battleships(side: int, longest: int, seed: int) -> Problem:
    """Battleships with totals for rows and columns: one ship of the longest, two of the next, and so on."""
    rng = Random(seed)

    def berths(length: int) -> list[list[Cell]]:
        return [
            [(r + at * down, c + at * across) for at in range(length)]
            for down, across in [(0, 1), (1, 0)][: 1 + (length > 1)]
            for r, c in cells(side - (length - 1) * down, side - (length - 1) * across)
        ]

    def corners(ship: list[Cell]) -> list[str]:
        return sorted({name("x", r + down, c + across) for r, c in ship for down, across in cells(2, 2)})

    def counted(ship: list[Cell]) -> Counter[str]:
        return Counter(
            [name("s", len(ship)), *(name("r", r) for r, _ in ship), *(name("c", c) for _, c in ship)]
        )

    taken: set[str] = set()
    totals = Counter({name(initial, at): 0 for initial in "rc" for at in range(side)})
    for length in range(longest, 0, -1):
        for _ in range(longest + 1 - length):
            ship = rng.choice([berth for berth in berths(length) if taken.isdisjoint(corners(berth))])
            taken.update(corners(ship))
            totals.update(counted(ship))
    ships = (ship for length in range(1, longest + 1) for ship in berths(length))
    return with_totals((weighted(counted(ship)) + corners(ship) for ship in ships), totals, "x")


def minesweeper(side: int, percent: int, seed: int) -> Problem:
    """The ways to lay mines that agree with the numbers, when this share of the safe cells is shown."""
    rng = Random(seed)
    board = cells(side, side)

    def ring(cell: Cell) -> list[Cell]:
        return [(cell[0] + r - 1, cell[1] + c - 1) for r, c in cells(3, 3) if (r, c) != (1, 1)]

    mines = {cell for cell in board if rng.random() < 0.21}
    shown = {cell for cell in board if cell not in mines and rng.randrange(100) < percent}
    options = (
        [name("n", *near) for near in ring(cell) if near in shown] for cell in board if cell not in shown
    )
    numbers = {name("n", *cell): len(mines.intersection(ring(cell))) for cell in sorted(shown)}
    return with_totals(filter(None, options), numbers)


def numberlink(side: int, length: int, seed: int) -> Problem:
    """Numberlink that fills the board, loops allowed. An option gives a cell a colour and its links."""
    rng = Random(seed)
    board = set(cells(side, side))
    near = {cell: [other for other in around(cell) if other in board] for cell in sorted(board)}
    path: list[Cell] = [(r, side - 1 - c if r % 2 else c) for r, c in cells(side, side)]
    for _ in range(20 * side * side):
        path.reverse()
        at = path.index(rng.choice(near[path[0]]))
        path[:at] = reversed(path[:at])
    paths = [path[start : start + length] for start in range(0, len(path), length)]
    ends = {cell: colour for colour, own in enumerate(paths, 1) for cell in (own[0], own[-1])}
    options = []
    for cell, others in near.items():
        edges = {other: short_name("e", *min(cell, other), *max(cell, other)) for other in others}
        for links in combinations(others, 1 if cell in ends else 2):
            for colour in [ends[cell]] if cell in ends else range(1, len(paths) + 1):
                options.append(
                    [name("c", *cell), *(f"{edges[it]}:{colour * (it in links)}" for it in others)]
                )
    return Problem(options, "e")


def dominosa(n: int, seed: int) -> Problem:
    """Dominosa: find the double-n set in a grid of numbers."""
    rng = Random(seed)
    mates: dict[Cell, Cell] = {(r, c): (r ^ 1, c) if n % 2 else (r, c ^ 1) for r, c in cells(n + 1, n + 2)}
    for _ in range(50 * n * n):
        r, c = rng.randrange(n), rng.randrange(n + 1)
        a, b, d, e = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
        if mates[a] == b and mates[d] == e:
            mates.update({a: d, d: a, b: e, e: b})
        elif mates[a] == d and mates[b] == e:
            mates.update({a: b, b: a, d: e, e: d})
    stones = [rng.sample(pair, 2) for pair in cells(n + 1, n + 1) if pair[0] <= pair[1]]
    rng.shuffle(stones)
    pips = {}
    for cell in sorted(cell for cell in mates if cell < mates[cell]):
        pips[cell], pips[mates[cell]] = stones.pop()
    options = [
        [name("c", *cell), name("c", *other), name("s", *sorted((pips[cell], pips[other])))]
        for cell in sorted(pips)
        for other in around(cell)
        if other > cell and other in pips
    ]
    return Problem(options)


def shikaku(side: int, largest: int, seed: int) -> Problem:
    """Shikaku: cut the grid into rectangles, each of which holds one number, its area."""
    rng = Random(seed)
    areas: dict[Cell, int] = {}
    uncut = [(0, 0, side, side)]
    while uncut:
        top, left, height, width = uncut.pop()
        if height * width <= largest:
            areas[top + rng.randrange(height), left + rng.randrange(width)] = height * width
        elif (cut := rng.randrange(1, height + width - 1)) < height:
            uncut += [(top, left, cut, width), (top + cut, left, height - cut, width)]
        else:
            cut -= height - 1
            uncut += [(top, left, height, cut), (top, left + cut, height, width - cut)]
    board = set(cells(side, side))
    options = []
    for (r, c), area in areas.items():
        for height in (height for height in range(1, area + 1) if area % height == 0):
            shape = cells(height, area // height)
            for up, back in shape:
                covered = [(r - up + down, c - back + across) for down, across in shape]
                if board.issuperset(covered) and len(areas.keys() & covered) == 1:
                    options.append([name("c", *cell) for cell in covered])
    return Problem(options)


def akari(side: int, percent: int, seed: int) -> Problem:
    """Light Up: lamps light every white cell and no lamp. This share of the walls counts those beside it."""
    rng = Random(seed)
    white = {cell for cell in cells(side, side) if rng.random() > 0.2}
    runs = list(runs_of(white))
    lines: dict[Cell, list[int]] = {cell: [] for cell in sorted(white)}
    for at, run in enumerate(runs):
        for cell in run:
            lines[cell].append(at)
    lamps: set[Cell] = set()
    for cell in rng.sample(list(lines), len(lines)):
        if all(lamps.isdisjoint(runs[at]) for at in lines[cell]):
            lamps.add(cell)
    walls = [cell for cell in cells(side, side) if cell not in white and rng.randrange(100) < percent]
    numbers = {name("n", *wall): len(lamps.intersection(around(wall))) for wall in walls}
    options = [
        [name("c", *lit) for lit in sorted({lit for at in own for lit in runs[at]})]
        + [name("x", at) for at in own]
        + [wall for near in around(cell) if (wall := name("n", *near)) in numbers]
        for cell, own in lines.items()
    ]
    problem = with_totals(options, numbers, "x")
    problem.bounds |= {name("c", *cell): "1:2" for cell in lines}
    return problem
