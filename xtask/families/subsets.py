"""Partitions of a plain set."""

from random import Random

from .dlx import Problem, name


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
