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
    """Items that no choice of options satisfies together, even if every other item is ignored.

    Attributes:
        items: The items. They are a problem's own values, or their names if it was read from a file or
            unpickled. A puzzle's are named as in `export`.
        minimal: Whether it is known that without any one of them the rest could be satisfied.
        weights: A weight for each item that proves the conflict by a linear argument, if one was found.
        modulus: The modulus of that argument, if it goes by remainders.
        cells: In a puzzle, the cells among the items.
    """

    items: list[Hashable]
    minimal: bool
    weights: dict[Hashable, int] | None
    modulus: int | None
    cells: list[tuple[int, ...]]


def explain(source: Source, **options: Unpack[Options]) -> Conflict | None:
    """A few items that cannot all be satisfied, or None if there is a solution.

    After `given`, the conflict is in what is left. If the time limit passes once it is known that there is no
    solution, the call returns a conflict that may not be minimal.
    """
    subject, search = prepare(source, options)
    found = _native.explain(search, subject._input)
    if found is None:
        return None
    names = subject._names if isinstance(subject, Problem) else None

    def own(item: tuple[int, str]) -> Hashable:
        number, name = item
        return name if names is None else names.items[number]

    dimensions = 0 if isinstance(subject, Problem) else len(subject.cells[0])
    weights = found["weights"]
    return Conflict(
        items=[own(item) for item in found["items"]],
        minimal=found["minimal"],
        weights=None if weights is None else {own(item): weight for item, weight in weights},
        modulus=found["modulus"],
        cells=[tuple(cell[:dimensions]) for cell in found["cells"]],
    )
