"""Pencil puzzles."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from .dlx import Problem, name
from .geometry import around, cells, connected_sets


def words(rows: int, columns: int, most: int) -> Problem:
    """Word rectangles (TAOCP 7.2.2.1) from at most so many words of each length. Reads the list $WORDS."""
    dictionary = Path(os.environ.get("WORDS", "/usr/share/dict/words")).read_text(encoding="utf-8")
    every = sorted(set(re.findall("^[a-z]+$", dictionary, re.MULTILINE)))

    def some(length: int) -> list[str]:
        found = [word for word in every if len(word) == length]
        return sorted(Random(0).sample(found, min(most, len(found))))

    across = [
        [name("a", r)] + [f"x{r}.{c}:{letter}" for c, letter in enumerate(word)]
        for r in range(rows)
        for word in some(columns)
    ]
    down = [
        [name("d", c)] + [f"x{r}.{c}:{letter}" for r, letter in enumerate(word)]
        for c in range(columns)
        for word in some(rows)
    ]
    return Problem(across + down, "x")


def planted_regions(near: list[list[int]], largest: int, rng: Random) -> dict[int, set[int]]:
    """The region of each cell, such that no two regions of one size touch."""
    region = {v: {v} for v in range(len(near))}
    pending = rng.sample(range(len(near)), len(near))
    while pending:
        u = pending.pop(rng.randrange(len(pending)))
        outside = [v for v in near[u] if v not in region[u]]
        if any(len(region[u]) == len(region[v]) for v in outside):
            # Merge the region with a neighbour, or failing that break it up.
            fitting = [both for v in outside if len(both := region[u] | region[v]) <= largest]
            changed = rng.choice(fitting) if fitting else region[u]
            region |= {v: changed if fitting else {v} for v in changed}
            pending += sorted(changed)
    return region


def fillomino(n: int, largest: int, percent: int, seed: int) -> Problem:
    """An n x n fillomino with regions up to a size, and a share of a planted solution given as clues."""
    rng = Random(seed)
    index = {cell: at for at, cell in enumerate(cells(n, n))}
    near = [[index[other] for other in around(cell) if other in index] for cell in index]
    region = planted_regions(near, largest, rng)
    clue = {v: len(region[v]) for v in range(n * n) if rng.randrange(100) < percent}

    def regions_from(first: int) -> Iterator[list[int]]:
        return connected_sets(first, lambda w: [v for v in near[w] if v > first], largest)

    options = []
    for part in (part for first in range(n * n) for part in regions_from(first)):
        size = len(part)
        rim = [(v, w) for v in part for w in near[v] if w not in part]
        if all(clue.get(v, size) == size for v in part) and all(clue.get(w) != size for _, w in rim):
            borders = [name("v" if abs(v - w) == 1 else "h", min(v, w), size) for v, w in rim]
            options.append([name("c", v) for v in part] + borders)
    return Problem(options, "hv")
