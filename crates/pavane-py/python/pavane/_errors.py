"""The package's exceptions."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from pavane._results import Ranked


class Error(Exception):
    """The base of Pavane's own exceptions."""

    __module__ = "pavane"


class InputError(Error, ValueError):
    """A puzzle, problem, position, setting or saved file is faulty. The message names the cause."""

    __module__ = "pavane"


class IncompleteError(Error):
    """A search ended without an answer.

    `at_least` is a lower bound on the total number of solutions, or None if none is known. `at_most` is the
    same number if the total was finished and only the classes were not, and otherwise None.
    """

    __module__ = "pavane"

    def __init__(self, message: str, at_least: int | None = None, at_most: int | None = None) -> None:
        super().__init__(message)
        self.at_least = at_least
        self.at_most = at_most


class TimeLimitError(IncompleteError):
    """The time limit was reached."""

    __module__ = "pavane"


class UnprovenError(TimeLimitError):
    """The time limit was reached in a search for the best.

    `found` has the best so far, the best first, and it is proved that no solution beats `bound`.
    """

    __module__ = "pavane"

    def __init__(self, message: str, found: Sequence[Ranked[Any]] = (), bound: int | Decimal = 0) -> None:
        super().__init__(message)
        self.found = list(found)
        self.bound = bound
