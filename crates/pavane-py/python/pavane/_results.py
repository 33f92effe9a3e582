"""What the functions return, apart from solutions."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

Solution = TypeVar("Solution")


def digits(number: int | None) -> str:
    """Like `str`, which refuses integers of more than 4300 digits."""
    return "None" if number is None else str(Decimal(number))


@dataclass(frozen=True, kw_only=True, repr=False)
class Count:
    """A finished count. It is true if there is a solution, and two are equal if their numbers are."""

    total: int
    """Every solution."""
    distinct: int | None
    """The classes of solutions under the board's rotations and reflections, where those apply."""
    up_to_rotation: int | None
    """The classes under its rotations alone."""
    engine: str = field(compare=False)
    nodes: int = field(compare=False)
    reason: str | None = field(default=None, compare=False)
    """Why there is no solution, if a short argument showed it."""
    comes_apart: int | None = None
    """How many of the distinct solutions can be taken apart by sliding, if that was asked."""

    def __bool__(self) -> bool:
        return self.total != 0

    def __repr__(self) -> str:
        counts = {"total": self.total, "distinct": self.distinct, "up_to_rotation": self.up_to_rotation}
        if self.comes_apart is not None:
            counts["comes_apart"] = self.comes_apart
        return f"Count({', '.join(f'{name}={digits(count)}' for name, count in counts.items())})"

    def __str__(self) -> str:
        if self.comes_apart is not None:
            verb = "comes" if self.comes_apart == 1 else "come"
            return f"{replace(self, comes_apart=None)}, of which {digits(self.comes_apart)} {verb} apart"
        if self.distinct is None:
            return f"{digits(self.total)} solution{'s' * (self.total != 1)}"
        classes = f"{digits(self.distinct)} distinct solution{'s' * (self.distinct != 1)}"
        how = "in all" if self.up_to_rotation is None else "with rotations and reflections"
        return f"{classes} ({digits(self.total)} {how})"


class Guess(NamedTuple):
    """An estimated number, and the range that it is likely to lie in.

    `high` is `sys.float_info.max` if the range has no upper end.
    """

    value: float
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """What a count would find, and what it would cost on this machine."""

    total: Guess
    nodes: Guess
    seconds: Guess
    out_of_reach: bool = False
    """Whether every engine would take over a year, or outgrow the memory."""


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far a search has come."""

    planning: bool
    """Whether it is still choosing a method."""
    share: float
    """The estimated share of the work that is done, from 0 to 1."""
    at_least: int | None
    """A lower bound on the total, unless nothing is known."""
    nodes: int
    seconds_left: float | None
    best: int | Decimal | None = None
    """In a search for the best, the best cost so far."""
    bound: int | Decimal | None = None
    """And a cost that no solution can beat."""


def cost_of(text: str) -> int | Decimal:
    return Decimal(text) if "." in text else int(text)


class Ranked(NamedTuple, Generic[Solution]):
    """A solution and what the goal measures of it. That is exact, so it is a `Decimal` unless it is whole."""

    cost: int | Decimal
    solution: Solution
