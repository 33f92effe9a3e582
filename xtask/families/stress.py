"""Plain problems that are hard only by their size."""

from .dlx import Problem, name


def choose(n: int, k: int) -> Problem:
    """k of n equal options."""
    return Problem([["a"]] * n, bounds={"a": str(k)})


def independent(items: int, options: int) -> Problem:
    """Items that share no option, with so many options each."""
    return Problem([[name("x", item)] for item in range(items) for _ in range(options)])
