"""The package's exceptions."""


class Error(Exception):
    """The base of Pavane's own exceptions."""

    __module__ = "pavane"


class InputError(Error, ValueError):
    """A puzzle, problem, position, setting or saved file is faulty. The message names the cause."""

    __module__ = "pavane"


class IncompleteError(Error):
    """A search ended without an answer.

    `at_least` is a lower bound on the total number of solutions, or None if none is known.
    """

    __module__ = "pavane"

    def __init__(self, message: str, at_least: int | None = None) -> None:
        super().__init__(message)
        self.at_least = at_least


class TimeLimitError(IncompleteError):
    """The time limit was reached."""

    __module__ = "pavane"
