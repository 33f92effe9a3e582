"""Partitions of a plain set."""

from collections import Counter
from random import Random

from .dlx import Problem, name, weighted, with_totals
from .geometry import cells


def partitions(n: int) -> Problem:
    """Partitions of an n-set (the Bell numbers)."""
    return Problem([[name("x", i) for i in range(n) if bits >> i & 1] for bits in range(1, 1 << n)])


def uniform(items: int, size: int, options: int, planted: int, seed: int) -> Problem:
    """Random options of one size, with a solution planted among them if planted is 1."""
    rng = Random(seed)
    order = rng.sample(range(items), items)
    sets = [order[first : first + size] for first in range(0, items * planted, size)]
    sets += [rng.sample(range(items), size) for _ in range(options - len(sets))]
    shuffled = [[name("x", item) for item in sorted(chosen)] for chosen in rng.sample(sets, options)]
    return Problem(shuffled, bounds={name("x", item): "" for item in range(items)})


def panel(traits: int, people: int, seed: int) -> Problem:
    """A panel with an exact quota on each trait, of which one is planted (a market split of 0 and 1)."""
    rng = Random(seed)
    names = [name("t", trait) for trait in range(traits)]
    options = [[trait for trait in names if rng.random() < 0.5] or names[:1] for _ in range(people)]
    quotas = Counter(trait for option in rng.sample(options, people // 2) for trait in option)
    return with_totals(options, {trait: quotas[trait] for trait in names})


def tomography(side: int, directions: int, seed: int) -> Problem:
    """A random black and white picture, from its sums along 2, 3 or 4 directions."""
    rng = Random(seed)
    options = [
        [name("r", r), name("c", c), name("a", r + c), name("b", r - c)][:directions]
        for r, c in cells(side, side)
    ]
    sums = Counter(line for option in options if rng.random() < 0.5 for line in option)
    return with_totals(options, {line: sums[line] for option in options for line in option})


def triplets(bins: int, seed: int) -> Problem:
    """Bin packing in which three things fill each bin of 1000 exactly (Falkenauer)."""
    rng = Random(seed)
    sizes = []
    for _ in range(bins):
        first = rng.randint(380, 490)
        second = rng.randint(250, (1000 - first) // 2)
        sizes += [first, second, 1000 - first - second]
    rng.shuffle(sizes)
    options = [
        [name("t", thing), *weighted({name("b", at): sizes[thing]})] for thing, at in cells(3 * bins, bins)
    ]
    return Problem(options, bounds={name("b", at): "0:1000" for at in range(bins)})
