"""Why there is no solution."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Unpack

from pavane import _native
from pavane._options import Options
from pavane._problem import Problem
from pavane._search import Source, prepare


@dataclass(frozen=True, kw_only=True)
class Conflict:
    """Items that no choice of options satisfies together, even with every other item struck."""

    items: list[Hashable]
    """A problem's own values, or their names if it was read or unpickled. A puzzle's are as in `export`."""
    minimal: bool
    """Whether striking any one more is known to leave a solution."""
    weights: dict[Hashable, int] | None
    """A linear proof by item, if one was found."""
    modulus: int | None
    """That of the proof, if it is by remainders."""
    cells: list[tuple[int, ...]]
    """In a puzzle, the cells among the items."""


def explain(source: Source, **options: Unpack[Options]) -> Conflict | None:
    """A few items that conflict, or None if there is a solution. After `given` it is about what is left.

    Once there is known to be no solution, a time limit ends the work with a conflict that may not be minimal.
    """
    subject, search = prepare(source, options)
    found = _native.explain(search, subject._input)
    if found is None:
        return None
    names = subject._names if isinstance(subject, Problem) else None

    def own(item: tuple[int, str]) -> Hashable:
        return item[1] if names is None else names.items[item[0]]

    dimensions = 0 if isinstance(subject, Problem) else len(subject.cells[0])
    weights = found["weights"]
    return Conflict(
        items=[own(item) for item in found["items"]],
        minimal=found["minimal"],
        weights=None if weights is None else {own(item): weight for item, weight in weights},
        modulus=found["modulus"],
        cells=[tuple(cell[:dimensions]) for cell in found["cells"]],
    )
