"""What the functions return, apart from solutions."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

Solution = TypeVar("Solution")


def digits(number: int | None) -> str:
    """Like `str`, which refuses integers of more than 4300 digits."""
    return "None" if number is None else str(Decimal(number))


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 solution" or "2 solutions"."""
    return f"{digits(number)} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True, kw_only=True, repr=False)
class Count:
    """A finished count. It is true if there is a solution, and two are equal if their numbers are.

    Attributes:
        total: The number of all solutions.
        distinct: Their number if those that differ only by a symmetry count as one: a rotation or reflection
            of the board, or with `distinct=True` any symmetry of a problem. None if that was not counted.
        up_to_rotation: Their number if only rotations make solutions alike. None if that was not counted.
        engine: The most specialised engine that took part.
        nodes: The nodes that the search visited.
        reason: Why there is no solution, if a short argument showed it.
        comes_apart: How many of the distinct solutions can be taken apart by sliding, if that was asked.
    """

    total: int
    distinct: int | None
    up_to_rotation: int | None
    engine: str = field(compare=False)
    nodes: int = field(compare=False)
    reason: str | None = field(default=None, compare=False)
    comes_apart: int | None = None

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
            return counted(self.total, "solution")
        classes = counted(self.distinct, "distinct solution")
        how = "in all" if self.up_to_rotation is None else "with rotations and reflections"
        return f"{classes} ({digits(self.total)} {how})"


class Guess(NamedTuple):
    """An estimated `value`, and the range from `low` to `high` that holds the true one nine times in ten.

    `high` is `sys.float_info.max` if the range has no upper end.
    """

    value: float
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """What a count would find, and what it would cost on this machine.

    Attributes:
        total: The number of all solutions.
        nodes: The nodes that the count would visit.
        seconds: How long it would take.
        out_of_reach: Whether every engine would take over a year, or outgrow the memory.
    """

    total: Guess
    nodes: Guess
    seconds: Guess
    out_of_reach: bool = False


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far a search has come.

    Attributes:
        planning: Whether it is still choosing a method.
        share: The estimated share of the work that is done, from 0 to 1.
        at_least: A lower bound on the total, or None if nothing is known.
        nodes: The nodes that it has visited.
        seconds_left: A rough estimate of the time that remains, or None if there is none yet.
        best: In a search for the best, the best cost so far.
        bound: In a search for the best, a cost that no solution can beat.
    """

    planning: bool
    share: float
    at_least: int | None
    nodes: int
    seconds_left: float | None
    best: int | Decimal | None = None
    bound: int | Decimal | None = None


def cost_of(text: str) -> int | Decimal:
    return Decimal(text) if "." in text else int(text)


class Ranked(NamedTuple, Generic[Solution]):
    """A solution that `best` found.

    Attributes:
        cost: What the goal measures, such as the cost or the number of pieces. It is exact, so it is a
            `Decimal` unless it is whole.
        solution: The solution, as `solve` would give it.
    """

    cost: int | Decimal
    solution: Solution
