"""Random problems with a planted solution.

The seed alone decides the style, so that one seed gives problems of a kind at every size.
"""

from dataclasses import dataclass
from random import Random

from .dlx import Option, Problem, name

# Lower and upper bounds. A problem draws those of its bounded items from one of these lists.
MULTIPLICITIES = [(2, 2), (2, 2), (3, 3)]
RANGES = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)]


@dataclass
class Style:
    # The fewest and most primary items of an option that is not planted.
    lengths: tuple[int, int]
    options_per_item: float
    secondary_per_item: float
    colours: int
    bounded_share: float
    bounds: list[tuple[int, int]]
    # Whether the order of the text hides which items lie near each other.
    shuffled: bool


def draw_style(rng: Random) -> Style:
    shortest = rng.randint(2, 4)
    return Style(
        lengths=(shortest, shortest + rng.randint(0, 2)),
        options_per_item=shortest * rng.uniform(0.6, 2.2),
        secondary_per_item=rng.choice([0, 0, 0.3, 1]),
        colours=rng.choice([0, 2, 3]),
        bounded_share=rng.choice([0, 0, 0.1, 0.4]),
        bounds=rng.choice([MULTIPLICITIES, RANGES, MULTIPLICITIES + RANGES]),
        shuffled=rng.random() < 0.5,
    )


def plant(needs: list[int], band: int, style: Style, rng: Random) -> list[list[int]]:
    """Sets of items, each within a band, that together hold every item as often as it needs."""
    sets = []
    for first in range(len(needs)):
        while needs[first]:
            others = [item for item in range(first + 1, min(first + band, len(needs))) if needs[item]]
            chosen = [first, *rng.sample(others, min(rng.randint(*style.lengths) - 1, len(others)))]
            for item in chosen:
                needs[item] -= 1
            sets.append(chosen)
    return sets


def within_band(items: int, band: int, style: Style, rng: Random) -> Problem:
    band = min(band, items)
    bounds = [
        rng.choice(style.bounds) if rng.random() < style.bounded_share else (1, 1) for _ in range(items)
    ]
    planted = plant([rng.randint(*bound) for bound in bounds], band, style, rng)
    options: list[Option] = [[name("p", item) for item in sorted(chosen)] for chosen in planted]
    for _ in range(round(style.options_per_item * items)):
        start = rng.randrange(items - band + 1)
        window = range(start, start + band)
        chosen = rng.sample(window, min(rng.randint(*style.lengths), band))
        option = [name("p", item) for item in sorted(chosen)]
        if style.secondary_per_item:
            near = {int(item * style.secondary_per_item) for item in rng.choices(window, k=rng.randint(0, 2))}
            for item in sorted(near):
                option.append(name("s", item) + (f":{rng.randrange(style.colours)}" if style.colours else ""))
        options.append(option)
    declared = [(name("p", item), written(*bound)) for item, bound in enumerate(bounds)]
    if style.shuffled:
        rng.shuffle(declared)
        rng.shuffle(options)
    return Problem(options, "s", dict(declared))


def written(low: int, high: int) -> str:
    if low != high:
        return f"{low}:{high}"
    return "" if low == 1 else str(low)


def banded(items: int, seed: int) -> Problem:
    """Random options, each within a short run of the items; maybe with colours, multiplicities or ranges."""
    rng = Random(seed)
    return within_band(items, rng.randint(6, 28), draw_style(rng), rng)


def unstructured(items: int, seed: int) -> Problem:
    """Random options, each from all the items; maybe with colours, multiplicities or ranges."""
    rng = Random(seed)
    return within_band(items, items, draw_style(rng), rng)
